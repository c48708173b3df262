//! One file for each command.

mod bridge;
mod call;
mod completions;
mod demo;
mod doctor;
mod extension;
mod firefox;
mod goal;
mod installer;
mod keys;
mod log;
mod logins;
mod mcp;
mod models;
mod register;
mod routine;
mod routine_rows;
mod sites;
mod status;
mod supervise;
mod tools;

use std::process::ExitCode;

use foxhand_control::Connection;
use foxhand_platform::Home;
use foxhand_protocol::control::{Request, Role};
use foxhand_protocol::{Error, Result};

use crate::{CLIENT_NAME, logging};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve MCP on standard input and output
    Mcp(mcp::Args),
    /// Go toward a goal, showing each step
    Goal(goal::Args),
    /// Call one tool; successive calls share a tab
    Call(call::Args),
    /// Record, run and keep errands that come again
    #[command(subcommand)]
    Routine(routine::Action),
    /// Keep logins in the operating system's keychain
    #[command(subcommand)]
    Logins(logins::Action),
    /// Watch a real run in a small built-in shop
    Demo(demo::Args),
    /// Check each link between Claude and a page
    Doctor(doctor::Args),
    /// Show the bridge, its browsers and its clients
    Status(status::Args),
    /// Show what was done, step by step
    Log(log::Args),
    /// Switch the bridge on or off
    #[command(subcommand)]
    Bridge(bridge::Action),
    /// Start or close the dedicated Firefox
    #[command(subcommand)]
    Firefox(firefox::Action),
    /// Add Foxhand to an MCP client's configuration
    Register(register::Args),
    /// Keep keys in the operating system's keychain
    #[command(subcommand)]
    Keys(keys::Action),
    /// Get the language model with which the built-in decider picks its candidates
    #[command(subcommand)]
    Models(models::Action),
    /// Sign, install and pair the extension for your everyday Firefox
    #[command(subcommand)]
    Extension(extension::Action),
    /// Allow or block sites
    #[command(subcommand)]
    Sites(sites::Action),
    /// List the tools
    Tools(tools::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    #[command(hide = true)]
    Supervise(supervise::Args),
    #[command(hide = true, subcommand)]
    Installer(installer::Action),
    #[command(hide = true)]
    Keychain,
    #[command(hide = true)]
    PdfText,
    #[command(hide = true)]
    Likeness,
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        if !matches!(self, Self::Bridge(bridge::Action::Run { .. })) {
            logging::to_stderr();
        }
        match self {
            Self::Mcp(args) => in_home(args, mcp::run),
            Self::Goal(args) => in_home(args, goal::run),
            Self::Call(args) => in_home(args, call::run),
            Self::Routine(action) => in_home(action, routine::run),
            Self::Logins(action) => in_home(action, logins::run),
            Self::Demo(args) => in_home(args, demo::run),
            Self::Doctor(args) => in_home(args, doctor::run),
            Self::Status(args) => in_home(args, status::run),
            Self::Log(args) => in_home(args, log::run),
            Self::Bridge(bridge::Action::Run { on_demand, confined }) => bridge::serve(on_demand, confined),
            Self::Bridge(bridge::Action::Start) => in_home((), bridge::start),
            Self::Bridge(bridge::Action::Stop) => in_home((), bridge::stop),
            Self::Firefox(action) => in_home(action, firefox::run),
            Self::Register(args) => in_home(args, register::run),
            Self::Keys(action) => in_home(action, keys::run),
            Self::Models(action) => in_home(action, models::run),
            Self::Extension(action) => in_home(action, extension::run),
            Self::Sites(action) => in_home(action, sites::run),
            Self::Tools(args) => tools::run(&args),
            Self::Completions(args) => Ok(completions::run(&args)),
            Self::Supervise(args) => supervise::run(&args),
            Self::Installer(action) => in_home(action, installer::run),
            Self::Keychain => foxhand_platform::keychain::serve_app().map(|()| ExitCode::SUCCESS),
            Self::PdfText => Ok(foxhand_bridge::pdf_text_main()),
            Self::Likeness => Ok(foxhand_bridge::likeness_main()),
        }
    }
}

/// Runs a command on one thread, which keeps each client's `foxhand mcp` small.
fn in_home<Args>(args: Args, command: impl AsyncFnOnce(Args, Home) -> Result<ExitCode>) -> Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Error::internal)?;
    let outcome = runtime.block_on(command(args, Home::from_env()?));
    // A read of standard input cannot be cancelled, and would hold up the exit.
    runtime.shutdown_background();
    outcome
}

async fn tell_bridge_if_running(home: &Home, request: Request) -> Result<()> {
    if let Some(bridge) = Connection::open(home, Role::Observer, CLIENT_NAME).await? {
        bridge.request(request).await?;
    }
    Ok(())
}

fn exit_code(success: bool) -> ExitCode {
    if success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
