//! The preferences of a dedicated profile.

use std::path::Path;

use foxhand_platform::files::{read_if_present, write_atomically};
use foxhand_protocol::{Pref, Result};
use serde_json::Value;

const BEGIN: &str = "// Foxhand writes the lines from here on at each start.";
const END: &str = "// Foxhand's lines end here.";

/// Safe Browsing, updates and the popup blocker stay as Firefox ships them, since people log in here.
const DEFAULTS: &str = include_str!("default.prefs");
const HEADLESS: &str = include_str!("headless.prefs");

/// Replaces Foxhand's block in user.js, and keeps what else stands there.
pub fn write(profile: &Path, headless: bool, extra: &[Pref]) -> Result<()> {
    let read =
        |name| Ok(String::from_utf8_lossy(&read_if_present(&profile.join(name))?.unwrap_or_default()).into_owned());
    let (user_js, prefs_js): (String, String) = (read("user.js")?, read("prefs.js")?);
    let (theirs, old_block) = split(&user_js);
    let lines = extra.iter().map(|pref| format!("user_pref({}, {});\n", Value::from(pref.name.as_str()), pref.value));
    let block = DEFAULTS.to_owned() + if headless { HEADLESS } else { "" } + &lines.collect::<String>();

    // Firefox copies user.js into prefs.js, where a --pref of an earlier start would live on.
    let dropped: Vec<_> = names(old_block).filter(|old| !names(&block).any(|name| name == *old)).collect();
    if !dropped.is_empty() {
        let kept = prefs_js.split_inclusive('\n').filter(|line| !names(line).any(|name| dropped.contains(&name)));
        write_atomically(&profile.join("prefs.js"), kept.collect::<String>().as_bytes())?;
    }
    let wanted = format!("{theirs}{BEGIN}\n{block}{END}\n");
    if wanted == user_js { Ok(()) } else { write_atomically(&profile.join("user.js"), wanted.as_bytes()) }
}

/// What others wrote, ending in a line break, and Foxhand's block.
fn split(user_js: &str) -> (String, &str) {
    let (before, rest) = user_js.split_once(BEGIN).unwrap_or((user_js, ""));
    let (block, after) = rest.split_once(END).unwrap_or((rest, ""));
    let parts = [before, after].map(str::trim).into_iter().filter(|part| !part.is_empty());
    (parts.map(|part| format!("{part}\n")).collect(), block)
}

fn names(prefs: &str) -> impl Iterator<Item = &str> {
    prefs.lines().filter_map(|line| Some(line.strip_prefix("user_pref(\"")?.split_once("\",")?.0))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_pref_lasts_one_start_and_the_users_own_lines_stay() {
        let profile = tempfile::tempdir().unwrap();
        let (user_js, prefs_js) = (profile.path().join("user.js"), profile.path().join("prefs.js"));
        fs::write(&user_js, "user_pref(\"mine\", 1);").unwrap();
        write(profile.path(), true, &["once=a\"b".parse().unwrap()]).unwrap();
        assert!(fs::read_to_string(&user_js).unwrap().contains(r#"user_pref("once", "a\"b");"#));

        fs::write(&prefs_js, "user_pref(\"once\", \"a\\\"b\");\nuser_pref(\"kept\", true);\n").unwrap();
        write(profile.path(), false, &[]).unwrap();
        let written = fs::read_to_string(&user_js).unwrap();
        assert!(written.starts_with("user_pref(\"mine\", 1);\n") && !written.contains("\"once\""));
        assert!(!written.contains("permissions.default"));
        assert_eq!(fs::read_to_string(&prefs_js).unwrap(), "user_pref(\"kept\", true);\n");
    }
}
