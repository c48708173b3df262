//! Which decider a client gets.

use foxhand_platform::{
    Settings,
    credentials::{self, DeciderAccess},
};
use foxhand_protocol::{Error, Result, control::DeciderEnv, goal::DeciderKind};

/// The remote decider, or `None` for the built-in one. The keychain is read each time, so a new key counts at once.
pub async fn access(variables: &DeciderEnv, settings: &Settings) -> Result<Option<DeciderAccess>> {
    let (variables, settings) = (variables.clone(), settings.clone());
    tokio::task::spawn_blocking(move || credentials::decider(&variables, &settings)).await.map_err(Error::internal)?
}

pub fn kind(access: Option<&DeciderAccess>) -> DeciderKind {
    if access.is_some() { DeciderKind::Jev } else { DeciderKind::Builtin }
}
