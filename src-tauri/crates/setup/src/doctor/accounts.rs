//! Keys, and the MCP clients that start Foxhand.

use foxhand_platform::keychain::KeyName;
use foxhand_platform::{Home, Settings, credentials};
use foxhand_protocol::{Code, Error, Result};

use super::Finding;
use crate::registration::{Registrar, Registration};
use crate::{blocking, keys, models, signing};

pub fn keychain(home: &Home) -> Result<Finding> {
    let keys = keys::list(home)?;
    if let Some(reason) = keys.all.into_iter().find_map(|key| key.mismatch) {
        return Ok(Finding::Doubtful("A stored key is not in use.".into(), reason));
    }
    Ok(keys.problem.map_or_else(|| Finding::Fine("Available.".into()), Finding::from))
}

pub async fn decider(home: &Home, settings: &Settings) -> Result<Finding> {
    let (host, settings) = (keys::decider_host(settings), settings.clone());
    Ok(Finding::Fine(match blocking(move || credentials::decider(&credentials::decider_env(), &settings)).await? {
        None if models::are_installed(home) => "Built-in, with its language model. There is no TypeSafe key.".into(),
        None => "Built-in, since there is no TypeSafe key. `foxhand models download` improves its candidates.".into(),
        Some(access) if access.key.is_none() => format!("{host}, with no key. It was not contacted."),
        Some(_) => keys::check(home, KeyName::Typesafe).await?,
    }))
}

/// Only signing needs them, so a fault is a warning.
pub async fn amo() -> Result<Finding> {
    Ok(match signing::check_keys().await {
        Ok(()) => Finding::Fine("Accepted.".into()),
        Err(error) if error.code == Code::NotFound => {
            Finding::Fine("None. Only signing the extension needs them.".into())
        }
        Err(error) => error.into(),
    })
}

pub fn clients(home: &Home) -> Result<Finding> {
    let mut states = Vec::new();
    let mut is_reachable = false;
    for client in Registrar::from_env(home)?.clients() {
        let state = match client.state {
            Registration::NotInstalled => continue,
            Registration::Registered => "registered",
            Registration::OtherCopy => "starts another copy of Foxhand",
            Registration::Unregistered => "not registered",
            Registration::Broken | Registration::Unreadable => {
                let what = format!("{}'s entry in {} names a program that is gone.", client.name, client.file);
                let gone = Error::new(Code::BadSettings, what, format!("Run `foxhand register {}`.", client.id.slug()));
                return Err(client.problem.unwrap_or(gone));
            }
        };
        is_reachable |= client.state != Registration::Unregistered;
        states.push(format!("{}: {state}.", client.name));
    }
    let detail = if states.is_empty() { "No known MCP client is installed.".into() } else { states.join(" ") };
    let fix = "Run `foxhand register`, or have your client start `foxhand mcp`.";
    Ok(if is_reachable { Finding::Fine(detail) } else { Finding::Doubtful(detail, fix.into()) })
}
