//! Ties Firefox's life to the bridge's. The bridge holds the supervisor's standard input, which the system closes
//! however the bridge ends.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use foxhand_protocol::Error;

use super::{ProcessRecord, foxhand_executable, hide_console, withhold_keys};
use crate::files::failure;
use crate::firefox::is_profile_locked;
use crate::locked;

const LONGEST_UPDATE: Duration = Duration::from_secs(120);

static WATCH: Mutex<Watch> = Mutex::new(Watch { pid: None, is_over: false });

struct Watch {
    /// Of the Firefox that runs.
    pid: Option<u32>,
    /// Whether the bridge has let go.
    is_over: bool,
}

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
    std::thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        let mut watch = locked(&WATCH);
        watch.is_over = true;
        // Looked up afresh, because setting the clock shifts start times.
        if let Some(record) = watch.pid.and_then(ProcessRecord::of) {
            record.end_tree();
        }
    });
    let profile = arguments.iter().skip_while(|argument| *argument != "--profile").nth(1);
    let mut was_updated = false;
    loop {
        let Some(mut child) = start(program, arguments, record_file)? else { return Ok(ExitCode::SUCCESS) };
        let status = child.wait().map_err(|cause| failure("wait for", program, &cause))?;
        // Waits while Firefox's children are being ended, and keeps the thread off an id that is free again.
        locked(&WATCH).pid = None;
        let is_updated = status.success() && profile.is_some_and(|profile| outlast_updater(profile.as_ref()));
        if !is_updated {
            end_group(&child);
        }
        if !is_updated || std::mem::replace(&mut was_updated, true) {
            return Ok(status
                .code()
                .and_then(|code| u8::try_from(code).ok())
                .map_or(ExitCode::FAILURE, ExitCode::from));
        }
    }
}

/// `None` if the bridge has gone already.
fn start(program: &Path, arguments: &[OsString], record_file: Option<&Path>) -> Result<Option<Child>, Error> {
    let mut watch = locked(&WATCH);
    if watch.is_over {
        return Ok(None);
    }
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null());
    end_with_this_process(&mut command);
    let child = command.spawn().map_err(|cause| failure("start", program, &cause))?;
    watch.pid = Some(child.id());
    // The record is only a second line of defence, so a full disk need not stop Firefox.
    if let Some((record, file)) = ProcessRecord::of(child.id()).zip(record_file)
        && let Err(error) = record.save(file, ProcessRecord::of_parent())
    {
        eprintln!("{error}");
    }
    Ok(Some(child))
}

/// On macOS and Windows, a Firefox with an update pending exits, and its updater starts it again with the same
/// arguments. Lets the update finish, and ends that Firefox, which nobody supervises. Says whether there was one.
fn outlast_updater(profile: &Path) -> bool {
    let (deadline, mut was_seen) = (Instant::now() + LONGEST_UPDATE, false);
    loop {
        let heirs = ProcessRecord::started_with(&["--remote-debugging-port".as_ref(), profile.as_ref()]);
        if heirs.is_empty() || Instant::now() > deadline {
            return was_seen;
        }
        was_seen = true;
        if is_profile_locked(profile) {
            heirs.into_iter().for_each(ProcessRecord::end_tree);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn end_group(#[cfg_attr(windows, expect(unused_variables))] child: &Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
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
