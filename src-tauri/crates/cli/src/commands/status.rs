use std::process::ExitCode;

use foxhand_platform::{Home, Settings, credentials};
use foxhand_protocol::Result;
use foxhand_protocol::goal::DeciderKind;
use foxhand_protocol::status::{BridgeState, BrowserStatus, Status};
use foxhand_protocol::text::one_line;

use crate::terminal::{DIM, GOOD, WARN, decider_name, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, home: Home) -> Result<ExitCode> {
    let mut status = foxhand_control::status(&home).await?;
    // The decider is the one that a call from this terminal would get, with its variables.
    match Settings::load(&home).and_then(|settings| credentials::decider(&credentials::decider_env(), &settings)) {
        Ok(access) => status.decider = access.map_or(DeciderKind::Builtin, |_| DeciderKind::Jev),
        Err(problem) if !status.problems.contains(&problem) => status.problems.push(problem),
        Err(_) => {}
    }
    if args.json {
        say_json(&status)?;
    } else {
        show(&status);
    }
    Ok(ExitCode::SUCCESS)
}

fn show(status: &Status) {
    let row = |name: &str, value: &str| say!("{DIM}{name:<8}{DIM:#} {value}");
    let bridge = match status.bridge {
        BridgeState::Running => format!("{GOOD}running{GOOD:#} as process {}", status.pid.unwrap_or_default()),
        BridgeState::Stopped => "stopped; the first call starts it".into(),
        BridgeState::Off => format!("{WARN}off{WARN:#}; `foxhand bridge start` switches it on"),
    };
    row("Bridge", &bridge);
    match (status.port, status.port_taken) {
        (Some(port), Some(taken)) => {
            row("Port", &format!("{port}, because another program holds {taken}; the everyday Firefox cannot connect"))
        }
        (Some(port), None) => row("Port", &port.to_string()),
        (None, _) => {}
    }
    row("Firefox", &list(status.browsers.iter().map(describe)));
    row("Clients", &list(status.clients.iter().map(|client| client.name.clone())));
    row("Decider", decider_name(status.decider));
    for problem in &status.problems {
        row("Problem", &format!("{WARN}{}{WARN:#} {}", one_line(&problem.message), one_line(&problem.next)));
    }
}

fn describe(browser: &BrowserStatus) -> String {
    let mut details = vec![if browser.connected { "connected" } else { "starting" }];
    details.extend(browser.firefox_version.as_deref());
    details.extend(browser.headless.then_some("headless"));
    format!("{} ({})", browser.profile, details.join(", "))
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { "none".into() } else { one_line(&items.join(", ")) }
}
