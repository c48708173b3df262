use std::process::ExitCode;

use foxhand_platform::Home;
use foxhand_protocol::Result;
use foxhand_setup::doctor::{self, Check, Verdict};

use super::exit_code;
use crate::launch::LaunchFlags;
use crate::terminal::{BAD, BOLD, DIM, GOOD, WARN, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    launch: LaunchFlags,
}

pub async fn run(args: Args, home: Home) -> Result<ExitCode> {
    let context = args.launch.into_context()?;
    if args.json {
        let report = doctor::examine(&home, context, |_| {}).await;
        say_json(&report)?;
        return Ok(exit_code(report.first_failure().is_none()));
    }
    say!("{}", doctor::heading());
    let report = doctor::examine(&home, context, show).await;
    match report.first_failure() {
        Some(Check { name, fix, .. }) => {
            say!("\n{BAD}Mend this first:{BAD:#} {name}. {}", fix.as_deref().unwrap_or_default())
        }
        None => say!("\n{GOOD}Foxhand works.{GOOD:#}"),
    }
    Ok(exit_code(report.first_failure().is_none()))
}

fn show(check: &Check) {
    let style = match check.verdict {
        Verdict::Ok => GOOD,
        Verdict::Warning => WARN,
        Verdict::Failed => BAD,
        Verdict::Skipped => DIM,
    };
    say!("{style}{:<8}{style:#}{BOLD}{:<11}{BOLD:#}{}", check.verdict.word(), check.name, check.detail);
    if let Some(fix) = &check.fix {
        say!("{:<19}{fix}", "");
    }
}
