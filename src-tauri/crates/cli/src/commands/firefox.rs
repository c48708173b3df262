use std::process::ExitCode;

use foxhand_control::connect_or_start;
use foxhand_platform::Home;
use foxhand_policy::schemes;
use foxhand_protocol::Result;
use foxhand_protocol::control::{Request, Role};

use super::tell_bridge_if_running;
use crate::CLIENT_NAME;
use crate::launch::LaunchFlags;
use crate::terminal::say;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Start it, ready for Claude
    Start(Box<LaunchFlags>),
    /// Open it without automation, to sign in to a site by hand
    SignIn {
        /// The page to open
        url: Option<String>,
        #[command(flatten)]
        launch: Box<LaunchFlags>,
    },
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
        Action::SignIn { url, launch } => {
            let mut context = Box::new(launch.into_context()?);
            let url = url.or(context.launch.start_url.take());
            context.launch.start_url = url.map(|url| schemes::complete(&url).map(String::from)).transpose()?;
            let bridge = connect_or_start(&home, Role::Terminal, CLIENT_NAME).await?;
            bridge.request(Request::OpenForSigningIn { context }).await?;
            say!("Sign in, and then quit that Firefox. Claude cannot use the profile until you do.");
        }
        Action::Stop => {
            tell_bridge_if_running(&home, Request::StopFirefox).await?;
            say!("The dedicated Firefox is closed.");
        }
    }
    Ok(ExitCode::SUCCESS)
}
