//! Puts a situation into words for a remote decider. Everything that it is sent passes through here.

use std::collections::{HashMap, HashSet};

use foxhand_jev::estimate_tokens;
use foxhand_policy::{address::Address, facts::ControlFacts};
use foxhand_protocol::{
    page::{Control, ControlKind, State},
    step::Verb,
    text::{head, one_line, shorten},
    without_credentials,
};
use serde_json::{Value, json};

use crate::{
    event::Purpose,
    offer::{self, Offer},
    situation::Situation,
};

const TEXT_CHARS: usize = 1000;
/// The tokens that the options should stay within. Labels are cut to fit, but not below `SHORTEST_LABEL`.
const OPTION_TOKENS: usize = 11_000;
/// What an option's name and punctuation cost.
const OVERHEAD_TOKENS: usize = 4;
const LONGEST_LABEL: usize = 70;
const SHORTEST_LABEL: usize = 30;
/// Up to this many options, there is room to describe more of those that share a label.
const SMALL_PAGE: usize = 200;

/// What must stay on this machine.
pub trait Privacy: Sync {
    fn is_private(&self, url: &str) -> bool;
    /// The text without the caller's values, passwords and card numbers.
    fn mask(&self, text: &str) -> String;
}

pub struct Describer<'a> {
    pub situation: Situation<'a>,
    pub offers: &'a [Offer],
    pub privacy: &'a dyn Privacy,
}

impl Describer<'_> {
    pub fn may_send(&self, control: &Control) -> bool {
        !control.facts().frame_url.as_deref().is_some_and(|url| self.privacy.is_private(url))
    }

    /// `shrink` divides the length of the text.
    pub fn state(&self, shrink: usize) -> Value {
        let (situation, survey) = (self.situation, self.situation.survey());
        let headings: Vec<_> =
            survey.anchor.iter().chain(&survey.headings).take(4).map(|it| self.cut(it, 100)).collect();
        let mut state = json!({
            "goal": self.privacy.mask(&situation.goal.parts[situation.part].leg),
            "page": {
                "url": self.address(&survey.page.url),
                "title": self.cut(&survey.page.title, 150),
                "headings": headings,
                "text": self.cut(&self.without_entries(&survey.text, is_drawn), TEXT_CHARS / shrink),
            },
        });
        if let Some(previous) = self.previous() {
            state["previous"] = previous;
        }
        if situation.unplaced().next().is_some() {
            state["valuesToEnter"] = situation.unplaced().map(|(_, value)| value.name.as_str()).collect();
        }
        state
    }

    pub fn previous(&self) -> Option<Value> {
        let last = self.situation.history().next_back().filter(|last| !last.before.is_private)?;
        let before = &last.before.survey;
        let mut action = match (last.purpose, &last.input.verb) {
            (Purpose::Return, _) => "went back",
            (Purpose::Search, _) => "searched with",
            (Purpose::Fill, _) => "filled in the form with",
            (_, Verb::Scroll(_)) => "scrolled down",
            (_, Verb::Answer(_)) => "accepted a dialog",
            (_, Verb::Select { .. }) => "chose an option in",
            _ if last.control().is_some_and(|control| control.role == "option") => "chose an option,",
            _ => "clicked",
        }
        .to_owned();
        if let Some(control) = last.control() {
            if !self.may_send(control) {
                return None;
            }
            action += &format!(" {}", offer::describe(&self.masked(control), &before.page.url));
            action.extend(offer::place_in_list(before, control).map(|place| format!(", item {place} of its list")));
        }
        if last.downloaded() {
            action += ", which downloaded a file";
        }
        Some(
            json!({"url": self.address(&before.page.url), "title": self.cut(&before.page.title, 150), "action": action}),
        )
    }

    /// With its role, address and surroundings. Models count badly, so an item of a list says which it is.
    pub fn in_full(&self, at: usize) -> String {
        let (survey, control) = (self.situation.survey(), self.situation.control(at));
        let mut description = offer::describe(&self.masked(control), &survey.page.url);
        let twins = self.offers.iter().filter(|offer| offer.members.contains(&at)).flat_map(|offer| &offer.members);
        let mut names = twins.map(|twin| &survey.controls[*twin].name);
        if let Some(name) = names.find(|name| **name != control.name && name.len() > 2) {
            description += &format!(", also \"{}\"", self.cut(name, 50));
        }
        description.extend(offer::place_in_list(survey, control).map(|place| format!(", item {place}")));
        if control.takes_text() {
            description += ", takes the text to type";
        }
        description
    }

    /// Its label, and the end of its address if the label is none or is `shared` with other options.
    pub fn in_short(&self, at: usize, max_chars: usize, shared: bool) -> String {
        let control = self.situation.control(at);
        let label = self.cut(&self.name(control), max_chars);
        let ending = || self.cut(&control.address().map(|address| address.ending()).unwrap_or_default(), max_chars);
        match control.name.contains(char::is_alphanumeric) {
            true if !shared => label,
            true => format!("{label} {}", ending()).trim_end().to_owned(),
            false if control.destination().is_some() => ending(),
            false => label,
        }
    }

    /// What is said of each of these ranked options, so that a large page still makes a small request.
    pub fn options(&self, ranked: &[usize], described: usize) -> HashMap<usize, String> {
        let label = |at: &usize| self.situation.control(*at).name.as_str();
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for at in ranked {
            *uses.entry(label(at)).or_default() += 1;
        }
        let is_shared = |at: &usize| uses[label(at)] > 1;
        let room = if ranked.len() <= SMALL_PAGE { described } else { 0 };
        let alike = ranked.iter().skip(described).filter(|at| is_shared(at)).take(room);
        let in_full: HashSet<_> = ranked.iter().take(described).chain(alike).collect();
        let mut max_chars = LONGEST_LABEL;
        loop {
            let word = |at: &usize| {
                if in_full.contains(at) { self.in_full(*at) } else { self.in_short(*at, max_chars, is_shared(at)) }
            };
            let options: HashMap<_, _> = ranked.iter().map(|at| (*at, word(at))).collect();
            let tokens: usize = options.values().map(|text| OVERHEAD_TOKENS + estimate_tokens(text)).sum();
            if tokens <= OPTION_TOKENS || max_chars <= SHORTEST_LABEL {
                return options;
            }
            max_chars -= 10;
        }
    }

    /// Masks before anything is cut, since half a value would not be recognised.
    fn masked(&self, control: &Control) -> Control {
        let mut masked = control.clone();
        masked.name = self.privacy.mask(&self.name(control));
        masked.href = control.href.as_deref().map(|href| self.address(href));
        if let Some(facts) = &mut masked.facts {
            for text in facts.context.iter_mut().chain(&mut facts.section).chain(&mut facts.item) {
                *text = self.privacy.mask(&self.without_entries(text, is_drawn));
            }
        }
        masked
    }

    /// A label may have another field in it, as in "Remind me in [3] days".
    fn name(&self, control: &Control) -> String {
        match control.kind() {
            ControlKind::Link | ControlKind::Button => control.name.clone(),
            _ => self.without_entries(&control.name, |_| true),
        }
    }

    /// The text without what these fields hold, on this page or the one before.
    fn without_entries(&self, text: &str, counts: fn(&Control) -> bool) -> String {
        let before = self.situation.history().next_back().map(|last| &last.before.survey);
        let fields = before.into_iter().chain([self.situation.survey()]).flat_map(|survey| &survey.controls);
        let values = fields.filter_map(|field| field.value.as_ref().filter(|_| counts(field)));
        values.fold(text.to_owned(), |text, value| without_phrase(&text, value.trim_end_matches('…')))
    }

    fn address(&self, url: &str) -> String {
        let address = Address::new(&without_credentials(url));
        address.origin().to_owned() + head(&self.privacy.mask(address.relative()), 200)
    }

    pub fn cut(&self, text: &str, max_chars: usize) -> String {
        shorten(&one_line(&self.privacy.mask(text)), max_chars)
    }
}

/// A list or an editor that the page draws has its value in the page's text.
fn is_drawn(field: &Control) -> bool {
    let facts = field.facts();
    facts.field_hints.is_none() || facts.input_type.is_some() && field.role == "combobox" && field.is(State::Collapsed)
}

fn without_phrase(text: &str, phrase: &str) -> String {
    let (mut kept, mut copied) = (String::new(), 0);
    for (at, found) in text.match_indices(phrase).filter(|_| !phrase.is_empty()) {
        let end = at + found.len();
        if !text[..at].ends_with(char::is_alphanumeric) && !text[end..].starts_with(char::is_alphanumeric) {
            kept.extend([&text[copied..at], "…"]);
            copied = end;
        }
    }
    kept + &text[copied..]
}
