//! What the Windows installer runs before it replaces or deletes this program.

use std::process::ExitCode;

use foxhand_platform::Home;
use foxhand_platform::process::ProcessRecord;
use foxhand_protocol::Result;
use foxhand_setup::registration::{ClientId, Registrar};

use super::exit_code;
use crate::terminal::complain;

#[derive(clap::Subcommand)]
pub enum Action {
    /// End the bridge and the MCP servers, which keep the file locked
    Stop,
    /// Take Foxhand out of the clients' files, until the app next starts
    Unregister,
}

pub async fn run(action: Action, home: Home) -> Result<ExitCode> {
    match action {
        Action::Stop => {
            let stopped = foxhand_control::stop_bridge(&home).await;
            ProcessRecord::copies().into_iter().for_each(ProcessRecord::end_tree);
            stopped.map(|()| ExitCode::SUCCESS)
        }
        Action::Unregister => {
            let registrar = Registrar::from_env(&home)?;
            let failures = ClientId::ALL.into_iter().filter_map(|client| registrar.withdraw(client).err());
            Ok(exit_code(failures.inspect(complain).count() == 0))
        }
    }
}
