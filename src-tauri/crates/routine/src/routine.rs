//! A routine, and the plan that it is with given values.

use foxhand_platform::paths::safe_file_name;
use foxhand_protocol::{
    Error, Result,
    goal::FieldValue,
    step::Action,
    text::{quote, shorten},
    tools::{ActStep, PlanStep},
};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::placeholders::{Piece, is_same_name, pieces};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Routine {
    pub description: String,
    pub parameters: Vec<String>,
    /// Opened first.
    pub url: Option<String>,
    pub steps: Vec<SavedStep>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SavedStep {
    pub step: PlanStep,
    /// The arguments that may be a part of what the page says. The others must be all of it.
    pub loose: Vec<Loose>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loose {
    Label,
    Within,
    /// The option that `set` or `select` chooses.
    Text,
}

/// What a text is for, which says how a value goes into it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Entry,
    Target,
    Expectation,
    Address,
    Path,
}

impl SavedStep {
    pub(crate) fn of(action: Action, text: Option<String>) -> Self {
        Self {
            step: PlanStep { step: ActStep { action, text, ..ActStep::default() }, ..PlanStep::default() },
            loose: Vec::new(),
        }
    }

    /// Those that may hold parameters.
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = (Use, &mut String)> {
        let PlanStep { step: ActStep { action, target, text, find, .. }, expect, path, .. } = &mut self.step;
        let of_text = match action {
            Action::Open => Some(Use::Address),
            Action::Upload | Action::Save => Some(Use::Path),
            Action::Press | Action::Dialog => None,
            _ => Some(Use::Entry),
        };
        let others = [
            (Use::Target, &mut target.label),
            (Use::Target, &mut target.within),
            (Use::Target, find),
            (Use::Expectation, expect),
            (Use::Path, path),
        ];
        others
            .into_iter()
            .chain(of_text.map(|used| (used, text)))
            .filter_map(|(used, text)| Some((used, text.as_mut()?)))
    }
}

impl Routine {
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = (Use, &mut String)> {
        self.url.iter_mut().map(|url| (Use::Address, url)).chain(self.steps.iter_mut().flat_map(SavedStep::texts))
    }

    /// With no parameter left. Fails on a value that is missing, unknown or of no use where it goes.
    pub fn filled(&self, values: &[FieldValue]) -> Result<Self> {
        self.check_names(&values.iter().map(|value| &*value.name).collect::<Vec<_>>())?;
        let mut filled = self.clone();
        for (used, text) in filled.texts() {
            *text = fill(used, text, values)?;
        }
        Ok(filled)
    }

    pub(crate) fn check_names(&self, given: &[&str]) -> Result<()> {
        let count = |name: &str| given.iter().filter(|other| is_same_name(name, other)).count();
        let unknown = given.iter().filter(|name| !self.parameters.iter().any(|own| is_same_name(own, name)));
        let mut faults: Vec<_> =
            unknown.map(|name| format!("It has no parameter {}.", quote(&shorten(name, 60)))).collect();
        faults.extend(self.parameters.iter().filter_map(|name| match count(name) {
            0 => Some(format!("The parameter {} is missing.", quote(name))),
            1 => None,
            _ => Some(format!("The parameter {} is given twice.", quote(name))),
        }));
        if faults.is_empty() {
            return Ok(());
        }
        let takes = if self.parameters.is_empty() { "no values".into() } else { self.parameters.join(", ") };
        Err(Error::bad_argument(
            format!("The routine was not run. {}", faults.join(" ")),
            format!("It takes: {takes}."),
        ))
    }
}

fn fill(used: Use, text: &str, values: &[FieldValue]) -> Result<String> {
    let pieces = pieces(text);
    let mut filled = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        let name = match piece {
            Piece::Parameter(name) => name,
            Piece::Text(text) => {
                filled += text;
                continue;
            }
        };
        let value = values.iter().find(|value| is_same_name(&value.name, name)).map_or("", |value| &value.value);
        // An empty name would fit any row, and dots would lead to another page.
        let says_nothing = match used {
            Use::Target | Use::Path => value.trim().is_empty(),
            Use::Address => value.trim().trim_matches('.').is_empty(),
            Use::Entry | Use::Expectation => false,
        };
        if says_nothing {
            let message =
                format!("The routine was not run. The value of {} is empty, and says where to act.", quote(name));
            return Err(Error::bad_argument(message, "Give one."));
        }
        match used {
            Use::Address if index > 0 => filled.extend(utf8_percent_encode(value, ESCAPED)),
            Use::Path if pieces.len() > 1 => filled += &safe_file_name(&value.replace(['/', '\\'], "_")),
            _ => filled += value,
        }
    }
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(pairs: &[(&str, &str)]) -> Vec<FieldValue> {
        pairs.iter().map(|(name, value)| FieldValue { name: (*name).into(), value: (*value).into() }).collect()
    }

    #[test]
    fn a_value_stays_one_value() {
        let given = values(&[("A", "../R&D {b}"), ("b", "x")]);
        assert_eq!(fill(Use::Entry, "{a}{b}", &given).unwrap(), "../R&D {b}x");
        assert_eq!(fill(Use::Address, "/find?q={a}", &given).unwrap(), "/find?q=..%2FR%26D%20%7Bb%7D");
        assert_eq!(fill(Use::Path, "bills/{a}.pdf", &given).unwrap(), "bills/_R&D {b}.pdf");
        assert!(fill(Use::Target, "{a}", &values(&[("a", " ")])).is_err());
        assert_eq!(fill(Use::Entry, "{a}", &values(&[("a", "")])).unwrap(), "");
    }

    #[test]
    fn every_wrong_name_is_told_at_once() {
        let routine = Routine { parameters: vec!["first name".into(), "town".into()], ..Routine::default() };
        assert!(routine.check_names(&["First_Name", "town"]).is_ok());
        let message = routine.check_names(&["first name", "twon"]).unwrap_err().message;
        assert!(message.contains(r#"no parameter "twon""#) && message.contains(r#""town" is missing"#), "{message}");
    }
}
