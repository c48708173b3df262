//! Work that a hidden command of `foxhand` does in a process of its own.

use std::process::{Command, Stdio};

use foxhand_platform::process::{foxhand_executable, hide_console, withhold_keys};
use foxhand_protocol::{Error, Result};
use tokio::io::AsyncWriteExt;

/// Feeds the command these parts in turn, and returns what it prints. Dropping the future ends the process.
pub async fn ask(name: &str, parts: &[&[u8]]) -> Result<Vec<u8>> {
    let mut command = Command::new(foxhand_executable()?);
    withhold_keys(hide_console(&mut command));
    command.arg(name).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = tokio::process::Command::from(command).kill_on_drop(true).spawn().map_err(Error::internal)?;
    let mut input = child.stdin.take().ok_or_else(|| Error::internal(format!("{name} has no input")))?;
    let feed = async move {
        for part in parts {
            input.write_all(part).await?;
        }
        std::io::Result::Ok(())
    };
    // A process that stops listening has crashed, which its output shows.
    Ok(tokio::join!(feed, child.wait_with_output()).1.map_err(Error::internal)?.stdout)
}
