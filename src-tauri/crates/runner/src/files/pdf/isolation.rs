//! Extracts text in a process of its own, since a hostile PDF can crash a parser, hang it or fill the memory.

use std::{
    io::{Read, stdin, stdout},
    process::ExitCode,
    time::{Duration, Instant},
};

use foxhand_protocol::{Code, Error, Result};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::extraction::{Obstacle, extract};
use crate::subprocess;

const LONGEST: Duration = Duration::from_secs(20);
const MOST_MEMORY: u64 = 1_000_000_000;
const CHECK_EVERY: Duration = Duration::from_millis(50);

/// The text from the start, with more than `wanted` characters if there are that many.
pub async fn text_of(bytes: Vec<u8>, wanted: u32) -> Result<String> {
    let outcome =
        match tokio::time::timeout(LONGEST, subprocess::ask("pdf-text", &[&wanted.to_le_bytes(), &bytes])).await {
            Ok(output) => serde_json::from_slice(&output?).unwrap_or(Err(Obstacle::Damaged)),
            Err(_) => Err(Obstacle::TooDemanding),
        };
    outcome.map_err(explain)
}

fn explain(obstacle: Obstacle) -> Error {
    let look = "browser_screenshot shows what Firefox makes of it, and browser_save saves it.";
    let (message, next) = match obstacle {
        Obstacle::NotPdf => {
            ("The site calls this a PDF, but sent something else.", "Log in if need be, and open it again.")
        }
        Obstacle::Encrypted => {
            ("The PDF is encrypted, and needs a password.", "browser_save saves it for the user to open.")
        }
        Obstacle::Damaged => ("The PDF is damaged, or built in a way that Foxhand cannot read.", look),
        Obstacle::NoText => ("The PDF holds no text: it is probably a scan.", look),
        Obstacle::TooDemanding => ("The PDF takes too much time or memory to read.", look),
    };
    Error::new(Code::Unsupported, message, next)
}

/// The body of `foxhand pdf-text`: a length and a PDF on standard input, and the outcome in JSON on standard output.
pub fn pdf_text_main() -> ExitCode {
    let mut input = Vec::new();
    let Some((wanted, bytes)) = stdin().read_to_end(&mut input).ok().and_then(|_| input.split_first_chunk()) else {
        return ExitCode::FAILURE;
    };
    std::thread::spawn(|| {
        wait_for_excess();
        answer(Err(Obstacle::TooDemanding));
        std::process::exit(1);
    });
    answer(extract(bytes, u32::from_le_bytes(*wanted) as usize))
}

fn answer(outcome: std::result::Result<String, Obstacle>) -> ExitCode {
    serde_json::to_writer(stdout().lock(), &outcome).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Keeps the deadline too, in case the bridge is no longer there to.
fn wait_for_excess() {
    let (started, mut system) = (Instant::now(), System::new().ok());
    while started.elapsed() < LONGEST && system.as_mut().and_then(own_memory).is_none_or(|used| used < MOST_MEMORY) {
        std::thread::sleep(CHECK_EVERY);
    }
}

fn own_memory(system: &mut System) -> Option<u64> {
    let (own, memory) = (sysinfo::Pid::from_u32(std::process::id()), ProcessRefreshKind::nothing().with_memory());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
    system.process(own).map(sysinfo::Process::memory)
}
