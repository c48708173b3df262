//! Recognising a process later, when its id may have gone to another.

use std::path::Path;
use std::time::{Duration, Instant};

use foxhand_protocol::Error;
use serde::{Deserialize, Serialize};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System};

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

    pub fn save(self, file: &Path) -> Result<(), Error> {
        state_file::write(file, VERSION, &self)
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
    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(which, true, ProcessRefreshKind::nothing().without_tasks());
    Some(system)
}

fn wait_until_gone(processes: &[ProcessRecord]) {
    let deadline = Instant::now() + GRACE;
    while processes.iter().any(|process| process.is_running()) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Ends the process that was recorded in `file`, if it still runs. Says whether it did.
pub fn end_leftover(file: &Path) -> Result<bool, Error> {
    let leftover = state_file::read::<ProcessRecord>(file, VERSION)?.filter(|record| record.is_running());
    if let Some(record) = leftover {
        record.end_tree();
    }
    files::remove_if_present(file)?;
    Ok(leftover.is_some())
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_frozen_leftover_ends_with_its_children_but_a_reused_id_is_spared() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("firefox.json");
        let mut shell =
            Command::new("sh").args(["-c", "sleep 60 & echo $!; wait"]).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(shell.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (parent, child) =
            (ProcessRecord::of(shell.id()).unwrap(), ProcessRecord::of(line.parse().unwrap()).unwrap());

        ProcessRecord { start_time: parent.start_time - 60, ..parent }.save(&file).unwrap();
        assert!(!end_leftover(&file).unwrap());
        assert!(parent.is_running());

        parent.signal(Signal::Stop);
        parent.save(&file).unwrap();
        assert!(end_leftover(&file).unwrap());
        assert!(!parent.is_running() && !child.is_running() && !file.exists());
        shell.wait().unwrap();
    }
}
