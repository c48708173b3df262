//! Keys as people write them: "Control+A", "esc", "ctrl+shift+Tab".

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, text::shorten};

const NAMED_KEYS: &str = "Backspace Tab Enter Shift Control Alt Meta Escape PageUp PageDown End Home ArrowLeft ArrowUp \
                          ArrowRight ArrowDown Insert Delete F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub enum Modifier {
    Shift,
    Control,
    Alt,
    Meta,
}

impl Modifier {
    /// Reads a list such as `Control+Shift`.
    pub fn parse_all(text: &str) -> Option<Vec<Self>> {
        let parse = |part| serde_json::from_value(key_named(part)?.into()).ok();
        let mut modifiers = text.split('+').map(parse).collect::<Option<Vec<Self>>>()?;
        modifiers.sort();
        modifiers.dedup();
        Some(modifiers)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Chord {
    /// As in `KeyboardEvent.key`: one character, or a name such as `Enter`.
    pub key: String,
    pub modifiers: Vec<Modifier>,
}

impl Chord {
    pub fn of(key: &str) -> Self {
        Self { key: key.into(), modifiers: Vec::new() }
    }

    /// Whether it presses the button that has the focus.
    pub fn activates(&self) -> bool {
        matches!(self.key.as_str(), "Enter" | " ")
    }
}

fn key_named(text: &str) -> Option<&str> {
    let text = text.trim();
    if text.chars().count() == 1 {
        return Some(text);
    }
    Some(match text.to_lowercase().replace([' ', '_', '-'], "").as_str() {
        "controlormeta" if cfg!(target_os = "macos") => "Meta",
        "ctrl" | "controlormeta" => "Control",
        "cmd" | "command" | "super" | "win" => "Meta",
        "option" => "Alt",
        "esc" => "Escape",
        "return" => "Enter",
        "del" => "Delete",
        "space" | "spacebar" => " ",
        "plus" => "+",
        "up" => "ArrowUp",
        "down" => "ArrowDown",
        "left" => "ArrowLeft",
        "right" => "ArrowRight",
        "pgup" => "PageUp",
        "pgdn" => "PageDown",
        name => NAMED_KEYS.split(' ').find(|key| key.eq_ignore_ascii_case(name))?,
    })
}

impl FromStr for Chord {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let text = if text == " " { "Space" } else { text.trim() };
            // The last character belongs to the key, even if it is a plus.
            let last = text.char_indices().last()?.0;
            let Some(plus) = text[..last].rfind('+') else { return key_named(text).map(Self::of) };
            let (modifiers, key) = (Modifier::parse_all(&text[..plus])?, key_named(&text[plus + 1..])?);
            // "Control+A" means the A key, not a capital.
            let key = match key.len() {
                1 if modifiers.contains(&Modifier::Shift) => key.to_ascii_uppercase(),
                1 => key.to_ascii_lowercase(),
                _ => key.into(),
            };
            Some(Self { key, modifiers })
        };
        parse().ok_or_else(|| {
            Error::bad_argument(
                format!("{:?} is not a key.", shorten(text, 60)),
                r#"Give one key with any modifiers, such as "Enter", "ArrowDown" or "Control+A". To enter text, use the type action."#,
            )
        })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for modifier in &self.modifiers {
            write!(f, "{modifier:?}+")?;
        }
        match self.key.as_str() {
            " " => f.write_str("Space"),
            letter if letter.len() == 1 && !self.modifiers.is_empty() => f.write_str(&letter.to_ascii_uppercase()),
            key => f.write_str(key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_key_is_one_chord() {
        for (written, meant) in [
            ("ctrl + shift+tab", "Shift+Control+Tab"),
            ("En-ter", "Enter"),
            ("Control++", "Control++"),
            ("+", "+"),
            (" ", "Space"),
            ("page down", "PageDown"),
            ("é", "é"),
        ] {
            assert_eq!(written.parse::<Chord>().unwrap().to_string(), meant);
        }
        assert_eq!("Control+A".parse::<Chord>().unwrap().key, "a");
        assert!(["", "hello", "A+B", "Control+"].iter().all(|text| text.parse::<Chord>().is_err()));
    }

    #[test]
    fn backspace_is_not_space() {
        let activates = |text: &str| text.parse::<Chord>().unwrap().activates();
        assert!(activates("spacebar") && activates("Shift+return") && !activates("Backspace"));
    }
}
