//! Recognising a process later, when its id may have gone to another.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use foxhand_protocol::Error;
use serde::{Deserialize, Serialize};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System, UpdateKind};

use crate::{files, state_file};

const VERSION: u32 = 1;
/// Time for Firefox to write its cookies, before it is killed.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProcessRecord {
    pub pid: u32,
    start_time: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    process: ProcessRecord,
    owner: Option<ProcessRecord>,
}

impl ProcessRecord {
    /// `None` if no such process runs.
    pub fn of(pid: u32) -> Option<Self> {
        let pid = Pid::from_u32(pid);
        let system = look_at(ProcessesToUpdate::Some(&[pid]))?;
        system.process(pid).filter(|process| process.status() != ProcessStatus::Zombie).map(Self::from_process)
    }

    fn from_process(process: &Process) -> Self {
        Self { pid: process.pid().as_u32(), start_time: process.start_time() }
    }

    pub fn is_running(self) -> bool {
        Self::of(self.pid) == Some(self)
    }

    /// While `owner` runs, the process is no leftover to anyone else.
    pub fn save(self, file: &Path, owner: Option<Self>) -> Result<(), Error> {
        state_file::write(file, VERSION, &Stored { process: self, owner })
    }

    pub fn of_parent() -> Option<Self> {
        let own = Pid::from_u32(std::process::id());
        Self::of(look_at(ProcessesToUpdate::Some(&[own]))?.process(own)?.parent()?.as_u32())
    }

    /// The processes that have all these arguments, and run another program than this one.
    pub(super) fn started_with(arguments: &[&OsStr]) -> Vec<Self> {
        let own = std::env::current_exe().ok();
        let has_all = |process: &Process| arguments.iter().all(|wanted| process.cmd().iter().any(|it| it == wanted));
        others(|process| has_all(process) && process.exe() != own.as_deref())
    }

    /// The other processes that run this very program.
    pub fn copies() -> Vec<Self> {
        let real = |program: &Path| program.canonicalize().ok();
        let own = std::env::current_exe().ok().and_then(|program| real(&program));
        others(|process| own.is_some() && process.exe().and_then(real) == own)
    }

    /// The program that it runs.
    pub fn program(self) -> Option<PathBuf> {
        let pid = Pid::from_u32(self.pid);
        Some(look_closely(ProcessesToUpdate::Some(&[pid]))?.process(pid)?.exe()?.to_owned())
    }

    /// Ends the process and its descendants, frozen or not, and waits until they are gone.
    pub fn end_tree(self) {
        let tree = self.tree();
        if self.signal(Signal::Term) {
            wait_until_gone(&[self]);
        }
        for member in &tree {
            member.signal(Signal::Kill);
        }
        wait_until_gone(&tree);
    }

    fn tree(self) -> Vec<Self> {
        let Some(system) = look_at(ProcessesToUpdate::All) else { return vec![self] };
        let mut tree = Vec::from_iter(self.is_running().then_some(self));
        let mut next = 0;
        while let Some(&parent) = tree.get(next) {
            let children =
                system.processes().values().filter(|process| process.parent() == Some(Pid::from_u32(parent.pid)));
            // Windows keeps a dead parent's id, which a younger process may have taken since.
            let found: Vec<Self> = children
                .map(Self::from_process)
                .filter(|child| child.start_time >= parent.start_time && !tree.contains(child))
                .collect();
            tree.extend(found);
            next += 1;
        }
        tree
    }

    fn signal(self, signal: Signal) -> bool {
        let pid = Pid::from_u32(self.pid);
        let Some(system) = look_at(ProcessesToUpdate::Some(&[pid])) else { return false };
        let process = system.process(pid).filter(|process| Self::from_process(process) == self);
        process.and_then(|process| process.kill_with(signal)).unwrap_or(false)
    }
}

fn look_at(which: ProcessesToUpdate) -> Option<System> {
    look_for(which, ProcessRefreshKind::nothing())
}

/// With programs and arguments, which cost more to read.
fn look_closely(which: ProcessesToUpdate) -> Option<System> {
    look_for(which, ProcessRefreshKind::nothing().with_exe(UpdateKind::Always).with_cmd(UpdateKind::Always))
}

fn look_for(which: ProcessesToUpdate, details: ProcessRefreshKind) -> Option<System> {
    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(which, true, details.without_tasks());
    Some(system)
}

fn others(is_wanted: impl Fn(&Process) -> bool) -> Vec<ProcessRecord> {
    let Some(system) = look_closely(ProcessesToUpdate::All) else { return Vec::new() };
    let others = system.processes().values().filter(|process| process.pid().as_u32() != std::process::id());
    others.filter(|process| is_wanted(process)).map(ProcessRecord::from_process).collect()
}

fn wait_until_gone(processes: &[ProcessRecord]) {
    let deadline = Instant::now() + GRACE;
    while processes.iter().any(|process| process.is_running()) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The id of the process that was recorded in `file`, whether or not it still runs.
pub fn recorded_pid(file: &Path) -> Option<u32> {
    state_file::read(file, VERSION).ok()?.map(|stored: Stored| stored.process.pid)
}

/// Ends the process that was recorded in `file`, if it still runs and has no other owner. Says whether it did.
pub fn end_leftover(file: &Path) -> Result<bool, Error> {
    let Some(Stored { process, owner }) = state_file::read(file, VERSION)? else { return Ok(false) };
    let is_running = process.is_running();
    if is_running && owner.is_some_and(|owner| owner.pid != std::process::id() && owner.is_running()) {
        return Ok(false);
    }
    if is_running {
        process.end_tree();
    }
    files::remove_if_present(file)?;
    Ok(is_running)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_frozen_leftover_ends_with_its_children_but_a_reused_id_or_an_owned_process_is_spared() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("firefox.json");
        let mut shell =
            Command::new("sh").args(["-c", "sleep 60 & echo $!; wait"]).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(shell.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (parent, child) =
            (ProcessRecord::of(shell.id()).unwrap(), ProcessRecord::of(line.parse().unwrap()).unwrap());

        ProcessRecord { start_time: parent.start_time - 60, ..parent }.save(&file, None).unwrap();
        assert!(!end_leftover(&file).unwrap());
        assert!(parent.is_running());

        parent.save(&file, ProcessRecord::of_parent()).unwrap();
        assert!(!end_leftover(&file).unwrap());
        assert!(parent.is_running());

        parent.signal(Signal::Stop);
        parent.save(&file, None).unwrap();
        assert!(end_leftover(&file).unwrap());
        assert!(!parent.is_running() && !child.is_running() && !file.exists());
        shell.wait().unwrap();
    }
}
