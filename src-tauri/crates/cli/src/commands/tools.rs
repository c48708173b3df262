use std::process::ExitCode;

use foxhand_protocol::Result;
use foxhand_protocol::tools::declarations;

use crate::terminal::{BOLD, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// Print the declarations, with their JSON schemas
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if args.json {
        say_json(&declarations())?;
    } else {
        declarations().iter().for_each(|tool| say!("{BOLD}{:<19}{BOLD:#}{}", tool.name, tool.description));
    }
    Ok(ExitCode::SUCCESS)
}
