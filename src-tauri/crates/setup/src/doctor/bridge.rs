//! The bridge, its port, and the everyday Firefox's way to it.

use std::net::{Ipv4Addr, TcpListener};

use foxhand_platform::{Home, Settings};
use foxhand_protocol::control::Role;
use foxhand_protocol::{EVERYDAY_PROFILE, Result};

use super::Finding;
use crate::signing::{self, State};

pub async fn port(home: &Home, settings: &Settings) -> Result<Finding> {
    let wanted = settings.effective_port()?;
    // A bridge that does not answer is the next check's business.
    let status = foxhand_control::status(home).await.unwrap_or_default();
    let taken = match status.port {
        Some(_) => status.port_taken,
        None => TcpListener::bind((Ipv4Addr::LOCALHOST, wanted)).err().map(|_| wanted),
    };
    Ok(match taken {
        None => Finding::Fine(status.port.unwrap_or(wanted).to_string()),
        Some(port) => Finding::Doubtful(
            format!("Another program holds {port}, so the everyday Firefox cannot connect. The dedicated one can."),
            "Close that program, or choose another port both in Foxhand's settings and in the extension's options."
                .into(),
        ),
    })
}

pub async fn answers(home: &Home) -> Result<Finding> {
    let bridge = foxhand_control::connect_or_start(home, Role::Observer, "doctor").await?;
    let problem = bridge.status().await?.problems.into_iter().next();
    Ok(problem.map_or_else(|| Finding::Fine(format!("Running as process {}.", bridge.pid())), Finding::from))
}

pub async fn everyday_extension(home: &Home) -> Result<Finding> {
    let status = foxhand_control::status(home).await?;
    let everyday = status.browsers.iter().find(|browser| browser.profile == EVERYDAY_PROFILE);
    let doubt = |detail: &str, fix: &str| Finding::Doubtful(detail.into(), fix.into());
    let outdated = || doubt("The everyday Firefox's extension is outdated.", "Run `foxhand extension install`.");
    Ok(match (everyday.and_then(|browser| browser.extension_version.as_deref()), signing::state(home)?) {
        (Some(version), _) if signing::is_outdated(version)? => outdated(),
        (Some(version), _) => Finding::Fine(format!("Version {version} is paired and on in the everyday Firefox.")),
        (None, State::Outdated) => outdated(),
        (None, State::Pending) => doubt("Signing has not finished.", "Run `foxhand extension install` to go on."),
        (None, _) if !status.pairings.is_empty() => {
            Finding::Fine("Paired, and off. Its toolbar button switches it on.".into())
        }
        (None, State::Signed { .. }) => doubt(
            "It is signed, but no everyday Firefox is paired.",
            "Run `foxhand extension install`, click its toolbar button, and run `foxhand extension pair`.",
        ),
        (None, State::Unsigned) => Finding::Fine("Not in your everyday Firefox, which is optional.".into()),
    })
}
