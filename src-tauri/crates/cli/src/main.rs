//! Lets Claude drive Firefox: the command line, the MCP server and the bridge.

mod commands;
mod launch;
mod logging;
mod mcp;
mod resources;
mod secret_input;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// What the bridge and the step log call the command line.
const CLIENT_NAME: &str = "terminal";

/// Lets Claude drive Firefox.
#[derive(Parser)]
#[command(
    name = "foxhand",
    version,
    after_help = "New here? `foxhand demo` shows a run, and `foxhand register` connects Claude."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    Arguments::parse().command.run().unwrap_or_else(|error| {
        terminal::complain(&error);
        ExitCode::FAILURE
    })
}
