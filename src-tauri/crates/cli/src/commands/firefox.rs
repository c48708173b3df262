use std::process::ExitCode;

use foxhand_control::connect_or_start;
use foxhand_platform::Home;
use foxhand_protocol::Result;
use foxhand_protocol::control::{Request, Role};

use super::tell_bridge_if_running;
use crate::CLIENT_NAME;
use crate::launch::LaunchFlags;
use crate::terminal::say;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Start it, for instance to sign in to a site
    Start(Box<LaunchFlags>),
    /// Close every dedicated profile
    Stop,
}

pub async fn run(action: Action, home: Home) -> Result<ExitCode> {
    match action {
        Action::Start(launch) => {
            let context = Box::new(launch.into_context()?);
            let bridge = connect_or_start(&home, Role::Terminal, CLIENT_NAME).await?;
            bridge.request(Request::StartFirefox { context }).await?;
            say!("Firefox is running and connected.");
        }
        Action::Stop => {
            tell_bridge_if_running(&home, Request::StopFirefox).await?;
            say!("The dedicated Firefox is closed.");
        }
    }
    Ok(ExitCode::SUCCESS)
}
