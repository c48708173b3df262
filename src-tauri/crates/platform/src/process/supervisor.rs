//! Ties Firefox's life to the bridge's. The bridge holds the supervisor's standard input, which the system closes
//! however the bridge ends.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::Mutex;

use foxhand_protocol::Error;

use super::{ProcessRecord, foxhand_executable, hide_console, withhold_keys};
use crate::files::failure;

/// The command that runs Firefox under a supervisor. Firefox inherits its environment and standard error.
///
/// Keep the child's standard input open: closing it ends Firefox. `record` is for [`super::end_leftover`].
pub fn supervised(
    firefox: &Path,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    record: &Path,
) -> Result<Command, Error> {
    let mut command = Command::new(foxhand_executable()?);
    command.arg("supervise").arg("--record").arg(record).arg("--").arg(firefox).args(arguments);
    if cfg!(windows) {
        // Otherwise firefox.exe starts the real browser and exits.
        command.arg("--wait-for-browser");
    }
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    withhold_keys(hide_console(&mut command));
    // Ctrl-C in the bridge's terminal must not end the supervisor before its work is done.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

/// The body of `foxhand supervise`. Call it on the main thread. Returns Firefox's exit code.
pub fn supervise(program: &Path, arguments: &[OsString], record_file: Option<&Path>) -> Result<ExitCode, Error> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null());
    end_with_this_process(&mut command);
    let mut child = command.spawn().map_err(|cause| failure("start", program, &cause))?;

    let pid = child.id();
    // The record is only a second line of defence, so a full disk need not stop Firefox.
    if let Some((record, file)) = ProcessRecord::of(pid).zip(record_file)
        && let Err(error) = record.save(file, ProcessRecord::of_parent())
    {
        eprintln!("{error}");
    }
    static ENDING: Mutex<()> = Mutex::new(());
    std::thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        let _busy = ENDING.lock();
        // Looked up afresh, because setting the clock shifts start times.
        if let Some(record) = ProcessRecord::of(pid) {
            record.end_tree();
        }
    });
    let status = child.wait().map_err(|cause| failure("wait for", program, &cause))?;
    // Waits while Firefox's children are being ended, and keeps the thread off an id that is free again.
    std::mem::forget(ENDING.lock());
    #[cfg(unix)]
    let _ =
        rustix::process::kill_process_group(rustix::process::Pid::from_child(&child), rustix::process::Signal::KILL);
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}

/// Gives the child a process group to be ended by, and on Linux covers a supervisor that is itself killed.
fn end_with_this_process(#[cfg_attr(windows, expect(unused_variables))] command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::process::CommandExt;

        use rustix::process::{Signal, set_parent_process_death_signal};
        // SAFETY: `prctl` is one system call, which is safe between fork and exec.
        #[expect(unsafe_code)]
        unsafe {
            command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
        }
    }
}
