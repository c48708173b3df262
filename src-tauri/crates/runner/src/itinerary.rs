//! A plan's steps in words, for the user who is asked about one of them.

use std::ops::Range;

use foxhand_policy::{
    facts::ControlFacts,
    secrets::{names_secret, secrets_in},
    words,
};
use foxhand_protocol::{
    HIDDEN,
    page::{Control, Locator, Search},
    step::Verb,
    text::{quote, shorten},
};

/// A question lists no more, and what it does not list is not approved with it.
const MOST_LISTED: usize = 40;
pub const ACCEPT: &str = "accept the dialog";

pub enum Stop {
    Act { verb: Box<Verb>, target: Option<Locator>, all: bool },
    Other(String),
}

#[derive(Default)]
pub struct Itinerary {
    pub stops: Vec<Stop>,
    /// The step under way, with the answers to its dialogs.
    pub present: Range<usize>,
    /// The steps that the user has read and approved, with the names that they read in each.
    approved: Vec<(usize, Vec<String>)>,
}

/// The steps as a question shows them.
#[derive(Default)]
pub struct Listing {
    pub lines: Vec<String>,
    names: Vec<(usize, Vec<String>)>,
}

impl Itinerary {
    fn ahead(&self) -> impl Iterator<Item = (usize, &Stop)> {
        self.stops.iter().enumerate().skip(self.present.start).take(MOST_LISTED)
    }

    /// For each step ahead, the ref that it aims at.
    pub fn references(&self) -> Vec<Option<String>> {
        let reference = |stop: &Stop| match stop {
            Stop::Act { target: Some(Locator::Ref { reference }), .. } => Some(reference.clone()),
            _ => None,
        };
        self.ahead().map(|(_, stop)| reference(stop)).collect()
    }

    /// `controls` are those of [`Self::references`].
    pub fn list(&self, controls: &[Option<Control>]) -> Listing {
        let mut listing = Listing::default();
        for (place, (index, stop)) in self.ahead().enumerate() {
            let (line, names) = match stop {
                Stop::Act { verb, target, all } => {
                    describe(verb, target.as_ref(), *all, controls.get(place).and_then(Option::as_ref))
                }
                Stop::Other(line) => (line.clone(), vec![line.clone()]),
            };
            listing.lines.push(line);
            listing.names.push((index, names));
        }
        let unlisted = self.stops.len().saturating_sub(self.present.start + MOST_LISTED);
        listing.lines.extend((unlisted > 0).then(|| format!("and {unlisted} more steps")));
        listing
    }

    pub fn approve(&mut self, listing: Listing) {
        self.approved = listing.names;
    }

    /// Whether the user has read this very name in the step under way.
    pub fn has_approved(&self, name: &str) -> bool {
        let present = self.approved.iter().filter(|(index, _)| self.present.contains(index));
        present.flat_map(|(_, names)| names).any(|read| words::plain(read) == words::plain(name))
    }
}

/// The step's line, and the names in it.
fn describe(verb: &Verb, target: Option<&Locator>, all: bool, control: Option<&Control>) -> (String, Vec<String>) {
    let search = match target {
        Some(Locator::Search(search)) => search,
        _ => &Search::default(),
    };
    let label = control.map(|control| &control.name).or(search.label.as_ref());
    let mut line = verb.words().0.replace('_', "-") + if all { " every" } else { "" };
    if let Verb::Press { chord, .. } = verb {
        line += &format!(" {chord} in");
    }
    line += &match (label, &search.selector) {
        (Some(label), _) => format!(" {}", quote(&shorten(label, 80))),
        (None, Some(selector)) => format!(" the element {}", shorten(selector, 80)),
        (None, None) => " an unnamed element".into(),
    };
    if let Some(within) = &search.within {
        line += &format!(" in {}", quote(&shorten(within, 80)));
    }
    let value = match verb {
        Verb::Select { text } => Some(text.clone()),
        Verb::Upload { paths } => Some(paths.join(", ")),
        verb => verb.typed().map(str::to_owned),
    };
    let is_secret = control.is_some_and(|control| control.facts().secret == Some(true))
        || label.or(search.selector.as_ref()).is_none_or(|name| names_secret(name));
    if let Some(value) = &value {
        let is_hidden = is_secret || !secrets_in(value).is_empty();
        line += &format!(": {}", if is_hidden { HIDDEN.into() } else { quote(&shorten(value, 200)) });
    }
    (line, label.cloned().into_iter().chain(value).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn act(verb: Verb, label: &str) -> Stop {
        let target = Locator::Search(Search { label: Some(label.into()), ..Search::default() });
        Stop::Act { verb: verb.into(), target: Some(target), all: false }
    }

    #[test]
    fn values_are_listed_and_secrets_are_not() {
        let set = |label, text: &str| act(Verb::Set { text: text.into() }, label);
        let stops = vec![set("Town", "Ely"), set("New password", "sesame"), set("Number", "4242 4242 4242 4242")];
        let lines = Itinerary { stops, ..Itinerary::default() }.list(&[]).lines;
        assert_eq!(lines, [r#"set "Town": "Ely""#, r#"set "New password": [hidden]"#, r#"set "Number": [hidden]"#]);
    }

    #[test]
    fn only_the_name_that_was_read_in_the_present_step_is_approved() {
        let stops = vec![act(Verb::click(), "Save"), act(Verb::click(), "Delete")];
        let mut plan = Itinerary { stops, present: 0..1, ..Itinerary::default() };
        assert!(!plan.has_approved("Save"));
        plan.approve(plan.list(&[]));
        assert!(plan.has_approved("save") && !plan.has_approved("Save and pay") && !plan.has_approved("Delete"));
        plan.present = 1..2;
        assert!(plan.has_approved("Delete"));
    }
}
