//! Puts a situation into words for a remote decider. Everything that it is sent passes through here.

use foxhand_protocol::{
    page::Control,
    text::{head, one_line, shorten},
    without_credentials,
};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::mask::Mask;
use crate::{address, facts::ControlFacts, journey::Kind, offer, page::Page, verdict::Situation};

pub const NONE: &str = "none";
const TEXT_CHARS: usize = 1000;

/// What the browser knows about things that must stay on this machine.
pub trait Discretion: Sync {
    fn keeps_private(&self, url: &str) -> bool;
    fn without_secrets(&self, text: String) -> String;
}

impl<P: Page> Discretion for P {
    fn keeps_private(&self, url: &str) -> bool {
        self.is_private(url)
    }

    fn without_secrets(&self, text: String) -> String {
        self.conceal(text)
    }
}

pub struct Brief<'a> {
    pub situation: Situation<'a>,
    pub mask: &'a Mask,
    pub discretion: &'a dyn Discretion,
}

impl Brief<'_> {
    pub fn may_send(&self, control: &Control) -> bool {
        !control.facts().frame_url.as_deref().is_some_and(|url| self.discretion.keeps_private(url))
    }

    pub fn hide(&self, text: &str) -> String {
        self.mask.apply(&self.discretion.without_secrets(text.to_owned()))
    }

    /// `shrink` divides the length of the text.
    pub fn state(&self, shrink: usize) -> Value {
        let Situation { goal, survey, journey, .. } = self.situation;
        let headings: Vec<_> =
            survey.anchor.iter().chain(&survey.headings).take(4).map(|it| self.cut(it, 100)).collect();
        let mut state = json!({
            "goal": self.hide(goal),
            "page": {
                "url": self.address(&survey.page.url),
                "title": self.cut(&survey.page.title, 150),
                "headings": headings,
                "text": self.cut(&survey.text, TEXT_CHARS / shrink),
            },
        });
        if let Some(previous) = self.previous() {
            state["previous"] = previous;
        }
        if !journey.to_fill.is_empty() {
            state["valuesToEnter"] = journey.to_fill.iter().map(|value| value.name.as_str()).collect();
        }
        state
    }

    pub fn previous(&self) -> Option<Value> {
        let last = self.situation.journey.trail.last().filter(|last| !last.is_private)?;
        let verb = match last.kind {
            Kind::Click | Kind::Explore => "clicked",
            Kind::Select => "chose an option in",
            Kind::Type => "typed in",
            Kind::Search => "searched with",
            Kind::Fill => "filled in the form with",
        };
        let target = offer::describe(&self.masked(&last.control), &last.url);
        let action = if last.control.role.is_empty() { "scrolled down".to_owned() } else { format!("{verb} {target}") };
        let mut details = last.place_in_list.map(|place| format!(", item {place} of its list")).unwrap_or_default();
        if last.effect.downloaded {
            details += ", which downloaded a file";
        }
        Some(json!({"url": self.address(&last.url), "title": self.cut(&last.title, 150), "action": action + &details}))
    }

    /// With its role, address and surroundings. Models count badly, so an item of a list says which it is.
    pub fn in_full(&self, at: usize) -> String {
        let Situation { survey, offers, .. } = self.situation;
        let control = &survey.controls[at];
        let mut description = offer::describe(&self.masked(control), &survey.page.url);
        let members = offers.iter().find(|offer| offer.members.contains(&at)).map_or(&[][..], |offer| &offer.members);
        let mut others = members.iter().map(|other| &survey.controls[*other]);
        if let Some(other) = others.find(|other| other.name != control.name && other.name.len() > 2) {
            description += &format!(", also \"{}\"", self.cut(&other.name, 50));
        }
        if let Some(place) = offer::place_in_list(survey, control) {
            description += &format!(", item {place}");
        }
        if control.takes_text() {
            description += ", takes the text to type";
        }
        description
    }

    /// Its label alone, or the end of its address when it has none.
    pub fn in_short(&self, at: usize, max_chars: usize) -> String {
        let control = self.situation.control(at);
        let ending = address::ending(control.destination().unwrap_or_default());
        let has_label = control.name.chars().any(char::is_alphanumeric);
        self.cut(if has_label || ending.is_empty() { &control.name } else { ending }, max_chars)
    }

    /// For a label that several options have.
    pub fn with_ending(&self, at: usize, max_chars: usize) -> String {
        let href = self.situation.control(at).destination().unwrap_or_default();
        let ending = address::ending(href);
        format!("{} {}", self.in_short(at, max_chars), self.cut(ending, max_chars)).trim_end().to_owned()
    }

    /// Masks before anything is cut, since half a value would not be recognised.
    fn masked(&self, control: &Control) -> Control {
        let mut masked = control.clone();
        masked.name = self.hide(&control.name);
        masked.href = control.href.as_deref().map(|href| self.address(href));
        if let Some(facts) = &mut masked.facts {
            for text in [&mut facts.context, &mut facts.section].into_iter().flatten() {
                *text = self.hide(text);
            }
        }
        masked
    }

    fn address(&self, url: &str) -> String {
        let url = without_credentials(url);
        let origin = address::origin(&url);
        origin.to_owned() + head(&self.hide(&url[origin.len()..]), 200)
    }

    pub fn cut(&self, text: &str, max_chars: usize) -> String {
        shorten(&one_line(&self.hide(text)), max_chars)
    }
}

/// Short names that mean nothing to a model: a0, a1, ... z9.
pub fn option_name(index: usize) -> String {
    format!("{}{}", char::from(b'a' + (index / 10) as u8), index % 10)
}

pub fn options(descriptions: impl Iterator<Item = String>, none: &str) -> IndexMap<String, String> {
    let named = descriptions.enumerate().map(|(index, description)| (option_name(index), description));
    named.chain([(NONE.to_owned(), none.to_owned())]).collect()
}
