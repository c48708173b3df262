use std::process::ExitCode;

use foxhand_platform::Home;
use foxhand_platform::desktop::Desktop;
use foxhand_protocol::control::{Request, Role};
use foxhand_protocol::{Error, Result};

use crate::terminal::say;
use crate::{CLIENT_NAME, logging};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Switch it on, and keep it running in the background
    Start,
    /// Switch it off: it closes the dedicated Firefox, and no client can start it
    Stop,
    /// Switch it on, and run it in the foreground
    Run {
        /// Respect the off switch, and exit when idle
        #[arg(long, hide = true)]
        on_demand: bool,
        /// It runs inside a client's package, which cannot restart until it has exited
        #[arg(long, hide = true)]
        confined: bool,
    },
}

pub async fn start((): (), home: Home) -> Result<ExitCode> {
    home.switch_on()?;
    if Desktop::current().has_display() {
        Desktop::save(&home)?;
    }
    let bridge = foxhand_control::connect_or_start(&home, Role::Observer, CLIENT_NAME).await?;
    bridge.request(Request::Stay).await?;
    say!("The bridge is running, as process {}.", bridge.pid());
    Ok(ExitCode::SUCCESS)
}

pub async fn stop((): (), home: Home) -> Result<ExitCode> {
    // Even if the switch cannot be stored, the bridge must stop.
    let switched = home.switch_off();
    foxhand_control::stop_bridge(&home).await?;
    switched?;
    say!("The bridge is off, and stays off until `foxhand bridge start`.");
    Ok(ExitCode::SUCCESS)
}

pub fn serve(on_demand: bool, confined: bool) -> Result<ExitCode> {
    let home = Home::from_env()?;
    if !on_demand {
        home.switch_on()?;
    } else if home.is_switched_off() {
        return Ok(ExitCode::SUCCESS);
    }
    logging::to_file(&home, !on_demand);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let runtime = runtime.map_err(Error::internal)?;
    let outcome = runtime.block_on(foxhand_bridge::run(home, on_demand, confined));
    runtime.shutdown_background();
    outcome.map(|()| ExitCode::SUCCESS)
}
