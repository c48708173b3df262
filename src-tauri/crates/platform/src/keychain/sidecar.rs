//! The app leaves the keychain to `foxhand`. On macOS an entry trusts only the program that made it, and any other
//! would raise a password prompt.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use foxhand_protocol::{Code, Error};

use super::store::{self, Fault, Task};
use crate::process::{ProcessRecord, foxhand_executable, hide_console};

static IS_APP: AtomicBool = AtomicBool::new(false);

/// The app calls this once.
pub fn leave_to_sidecar() {
    IS_APP.store(foxhand_executable().ok() != std::env::current_exe().ok(), Ordering::Relaxed);
}

pub fn run(account: &str, task: Task) -> Result<Option<String>, Fault> {
    if !IS_APP.load(Ordering::Relaxed) {
        return store::run(account.into(), task);
    }
    ask_sidecar(account, &task).unwrap_or_else(|cause| Err(Fault::Failed(format!("foxhand did not answer ({cause})"))))
}

fn ask_sidecar(account: &str, task: &Task) -> io::Result<Result<Option<String>, Fault>> {
    let mut command = Command::new(foxhand_executable().map_err(io::Error::other)?);
    let mut child = hide_console(&mut command).arg("keychain").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let sent = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?.write_all(&serde_json::to_vec(&(account, task))?);
    let output = child.wait_with_output()?;
    sent.and_then(|()| Ok(serde_json::from_slice(&output.stdout)?))
}

/// The body of `foxhand keychain`. It serves only the app beside it, or any program could read the keys through it.
pub fn serve_app() -> Result<(), Error> {
    let app = foxhand_executable()?.with_file_name(format!("foxhand-tray{}", std::env::consts::EXE_SUFFIX));
    let parent = ProcessRecord::of_parent().and_then(ProcessRecord::program).and_then(|it| it.canonicalize().ok());
    if parent.is_none() || parent != app.canonicalize().ok() {
        return Err(Error::new(Code::NotAllowed, "This command is for the Foxhand app alone.", "Use `foxhand keys`."));
    }
    let (account, task) = serde_json::from_reader(io::stdin()).map_err(Error::internal)?;
    let answer = serde_json::to_string(&store::run(account, task)).map_err(Error::internal)?;
    writeln!(io::stdout(), "{answer}").map_err(Error::internal)
}
