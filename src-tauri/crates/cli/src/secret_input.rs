//! Reads what must not stand among a command's arguments.

use std::io::{self, IsTerminal, Read};
use std::process::Command;

use foxhand_platform::text_file::TextFile;
use foxhand_protocol::{Error, Result};

/// Far more than any key, in case a large file is piped in by mistake.
const MOST_INPUT: u64 = 64 * 1024;

/// All of standard input or, at a terminal, a line for each prompt.
pub fn read_secret(prompts: &[&str]) -> Result<String> {
    let unreadable = || Error::bad_argument("Standard input is not text.", "Pipe it in, or paste it.");
    if !io::stdin().is_terminal() {
        let mut bytes = Vec::new();
        io::stdin().take(MOST_INPUT).read_to_end(&mut bytes).map_err(|_| unreadable())?;
        return Ok(TextFile::decode(&bytes).map_err(|_| unreadable())?.text);
    }
    // Where there is no stty, it shows as it is pasted.
    let stty = |mode| drop(Command::new("stty").arg(mode).status());
    let mut lines = String::new();
    stty("-echo");
    let outcome = prompts.iter().try_for_each(|prompt| {
        eprint!("{prompt}");
        io::stdin().read_line(&mut lines).map(|_| eprintln!())
    });
    stty("echo");
    outcome.map(|()| lines).map_err(|_| unreadable())
}
