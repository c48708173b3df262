//! Starting processes, and ending those that Foxhand started.

mod record;
mod supervisor;

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use foxhand_protocol::Error;
pub use record::{ProcessRecord, end_leftover, recorded_pid};
pub use supervisor::{supervise, supervised};

use crate::files::failure;
use crate::keychain::KeyName;

#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// The `foxhand` binary, which is this one or sits beside it.
pub fn foxhand_executable() -> Result<PathBuf, Error> {
    let current = std::env::current_exe().map_err(|cause| failure("find", "foxhand".as_ref(), &cause))?;
    let beside = current.with_file_name(format!("foxhand{}", std::env::consts::EXE_SUFFIX));
    Ok(if beside.is_file() { beside } else { current })
}

/// Keeps the user's keys out of a child's environment.
pub fn withhold_keys(command: &mut Command) {
    for name in KeyName::ALL {
        command.env_remove(name.variable());
    }
}

/// Keeps a console program from opening a window on Windows.
pub fn hide_console(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    command
}

/// Starts a process that outlives this one, its terminal and its process group. Standard error is the caller's to set.
///
/// On Windows the job of a packaged app keeps its children. Such a child gets the further arguments `if_confined`.
pub fn spawn_detached(
    command: &mut Command,
    #[cfg_attr(unix, expect(unused_variables))] if_confined: &[&str],
) -> io::Result<Child> {
    command.stdin(Stdio::null()).stdout(Stdio::null());
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        // SAFETY: `setsid` is one system call, which is safe between fork and exec.
        #[expect(unsafe_code)]
        unsafe {
            command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?));
        }
        command.spawn()
    }
    #[cfg(windows)]
    {
        use std::os::windows::process::CommandExt;
        const NEW_PROCESS_GROUP: u32 = 0x0000_0200;
        const BREAKAWAY_FROM_JOB: u32 = 0x0100_0000;
        let flags = CREATE_NO_WINDOW | NEW_PROCESS_GROUP;
        withhold_standard_handles();
        let free = command.creation_flags(flags | BREAKAWAY_FROM_JOB).spawn();
        free.or_else(|_| command.args(if_confined).creation_flags(flags).spawn())
    }
}

/// On Windows a child inherits these even if it is given others, and whoever reads our output would wait for its end.
#[cfg(windows)]
#[expect(unsafe_code)]
fn withhold_standard_handles() {
    use std::os::windows::io::{AsRawHandle, RawHandle};
    const HANDLE_FLAG_INHERIT: u32 = 1;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    }
    for handle in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: it takes no memory of ours, and merely fails on a handle that is absent.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// Lets a child run on, and leaves no zombie when it ends.
pub fn release(mut child: Child) {
    std::thread::spawn(move || child.wait());
}

/// What a short command prints. It is ended if it takes longer than `limit`.
pub(crate) fn output_within(mut command: Command, limit: Duration) -> io::Result<String> {
    let mut child =
        hide_console(&mut command).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(io::read_to_string(stdout.take(1 << 20))));
    let output = receiver.recv_timeout(limit);
    let _ = child.kill();
    child.wait()?;
    output.map_err(|_| io::ErrorKind::TimedOut)?
}
