//! Claude Code's `/firefox` skill.

use std::path::Path;

use foxhand_platform::files::{read_if_present, remove_if_present, write_atomically};
use foxhand_protocol::{GUIDANCE, Result};

/// Tells Foxhand's skill from one of the same name that the user wrote or installed.
const SIGNATURE: &str = "<!-- Foxhand keeps this file up to date. Delete this line to make it your own. -->";
const DESCRIPTION: &str = "Use Firefox through the Foxhand MCP tools. For opening or reading a web page, finding \
    something on a site, filling in a form, downloading a file, or checking a web app in a real browser.";

/// Says whether the skill is Foxhand's; someone else's is left alone.
pub fn install(file: &Path) -> Result<bool> {
    let text = format!("---\nname: firefox\ndescription: {DESCRIPTION}\n---\n\n{SIGNATURE}\n\n{GUIDANCE}");
    match read_if_present(file)? {
        Some(old) if !is_ours(&old) => Ok(false),
        Some(old) if old == text.as_bytes() => Ok(true),
        _ => write_atomically(file, text.as_bytes()).map(|()| true),
    }
}

pub fn remove(file: &Path) -> Result<()> {
    if read_if_present(file)?.is_some_and(|old| is_ours(&old)) {
        remove_if_present(file)?;
        // This fails, as it should, if the user keeps other files there.
        let _ = file.parent().map(std::fs::remove_dir);
    }
    Ok(())
}

fn is_ours(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains(SIGNATURE)
}
