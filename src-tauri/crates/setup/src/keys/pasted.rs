//! Finds the key in what was pasted.

use foxhand_platform::keychain::{KeyName, Secret};
use foxhand_protocol::{Error, Result};

use super::env_file;

/// Windows refuses secrets of more than 1,280 characters, and real keys are far shorter.
const LONGEST_KEY: usize = 1024;

/// Drops what comes along when a key is copied: spaces, line breaks, invisible marks, quotes, or its `NAME=`.
pub fn tidy(name: KeyName, pasted: &str) -> Result<Secret> {
    let refuse = |what: &str| Err(Error::bad_argument(what, "Copy the key again, and nothing else."));
    let visible = pasted.replace(['\u{feff}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}'], "");
    let assigned = env_file::parse(&visible).ok().and_then(|mut variables| variables.remove(name.variable()));
    let key = assigned.as_ref().map_or(visible.as_str(), |variable| &variable.value).trim();
    let mut inner = key.chars();
    let unquoted = inner.next().and_then(env_file::closing_quote).and_then(|quote| inner.as_str().strip_suffix(quote));
    let key: String = unquoted.unwrap_or(key).trim_start_matches("Bearer ").split_whitespace().collect();
    match key.len() {
        0 => refuse("The key is empty."),
        length if length > LONGEST_KEY => refuse("That is too long to be a key."),
        _ if !key.bytes().all(|byte| byte.is_ascii_graphic()) => refuse("The key holds a character that no key has."),
        _ if key.starts_with('$') => refuse("That is the name of a variable, not a key."),
        _ => Ok(Secret::new(key)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_key_loses_what_came_along() {
        for pasted in [
            " ts_a=b \n",
            "\u{feff}ts_\u{200b}a=b\u{a0}",
            "ts_\r\n  a=b",
            "\"ts_a=b\"",
            "Bearer ts_a=b",
            "export TYPESAFE_API_KEY='ts_a=b'",
        ] {
            assert_eq!(tidy(KeyName::Typesafe, pasted).unwrap().expose(), "ts_a=b", "{pasted:?}");
        }
    }

    #[test]
    fn what_cannot_be_a_key_is_refused_without_being_repeated() {
        for pasted in [" \n", "\"\"", "ts_abc…", "${ts_abc}", &"ts_abc".repeat(200)] {
            assert!(!tidy(KeyName::Typesafe, pasted).unwrap_err().to_string().contains("ts_abc"), "{pasted:?}");
        }
    }
}
