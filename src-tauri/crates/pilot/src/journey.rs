//! What a run remembers: where it was, what it did, and what it has still to type.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use foxhand_protocol::{
    goal::FieldValue,
    page::{Control, Node, Survey, Unanswered},
};

use crate::{address, facts::ControlFacts, page::Effect, verdict::Promise};

/// A page says how an action went at its start.
pub const OPENING_CHARS: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Click,
    Select,
    Type,
    /// Typing, then Enter.
    Search,
    Fill,
    /// Opening a menu, turning a page, scrolling or declining cookies, to see more.
    Explore,
}

#[derive(Debug, Clone)]
pub struct Taken {
    pub kind: Kind,
    /// For a form, its last field.
    pub control: Control,
    pub place_in_list: Option<usize>,
    pub url: String,
    pub title: String,
    /// The start of the page's text before the action.
    pub opening: String,
    pub is_private: bool,
    pub promise: Promise,
    pub effect: Effect,
    pub fingerprint: u64,
}

impl Taken {
    /// Adds what a slow server made of the action after its own wait had ended.
    pub fn catch_up(&mut self, now: &Survey) {
        let has_arrived = self.effect.unanswered == Some(Unanswered::Navigation)
            && (self.url != now.page.url || self.fingerprint != fingerprint(now));
        self.effect.navigated |= has_arrived;
        self.effect.unanswered = now.page.unanswered.or(self.effect.unanswered.filter(|_| !has_arrived));
    }

    /// Whether a server still owes the answer that would tell how the action went.
    pub fn is_unanswered(&self) -> bool {
        match self.effect.unanswered {
            Some(Unanswered::Navigation) => true,
            Some(Unanswered::Request) => self.kind == Kind::Click && !self.effect.navigated,
            None => false,
        }
    }

    pub fn changed(&self, now: &Survey) -> bool {
        let Effect { navigated, mutated, downloaded, .. } = self.effect;
        navigated || mutated || downloaded || self.fingerprint != fingerprint(now)
    }
}

#[derive(Debug, Default)]
pub struct Journey {
    /// `typeText`, until it is typed.
    pub to_type: Option<String>,
    /// The values that no field has taken yet.
    pub to_fill: Vec<FieldValue>,
    pub filled: HashSet<Node>,
    /// How many clauses of the present goal the built-in decider has seen through.
    pub clause: usize,
    pub trail: Vec<Taken>,
    leg_start: usize,
    used_links: HashSet<(String, String)>,
    used_nodes: HashSet<Node>,
    departures: HashMap<u64, u32>,
}

impl Journey {
    pub fn new(to_type: Option<String>, to_fill: Vec<FieldValue>) -> Self {
        Self { to_type: to_type.filter(|text| !text.is_empty()), to_fill, ..Self::default() }
    }

    /// A new goal may rightly come back to a page, and use its controls again.
    pub fn begin_leg(&mut self) {
        self.leg_start = self.trail.len();
        self.clause = 0;
        self.used_links.clear();
        self.used_nodes.clear();
        self.departures.clear();
    }

    pub fn leg(&self) -> &[Taken] {
        &self.trail[self.leg_start..]
    }

    /// The latest action toward the present goal.
    pub fn last(&self) -> Option<&Taken> {
        self.leg().last()
    }

    pub fn record(&mut self, taken: Taken) {
        match (taken.kind, taken.control.destination()) {
            // One button may carry a form through several pages.
            (Kind::Fill, _) => self.used_nodes.clear(),
            (_, Some(href)) => drop(self.used_links.insert(link_key(&taken.url, href))),
            (_, None) => drop(self.used_nodes.insert(taken.control.node)),
        }
        if taken.kind == Kind::Click {
            *self.departures.entry(taken.fingerprint).or_default() += 1;
        }
        self.trail.push(taken);
    }

    pub fn has_used(&self, page_url: &str, control: &Control) -> bool {
        self.filled.contains(&control.node)
            || self.used_nodes.contains(&control.node)
            || (!self.used_links.is_empty()
                && control.destination().is_some_and(|href| self.used_links.contains(&link_key(page_url, href))))
    }

    /// How often the run has already clicked its way off this very page.
    pub fn returns_to(&self, survey: &Survey) -> u32 {
        self.departures.get(&fingerprint(survey)).copied().unwrap_or(0)
    }
}

fn link_key(page_url: &str, href: &str) -> (String, String) {
    (address::without_fragment(page_url).to_owned(), address::canonical(href))
}

/// Equal for two looks at a page that offers and says the same.
pub fn fingerprint(survey: &Survey) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&survey.page.url, &survey.page.title, &survey.headings, &survey.text).hash(&mut hasher);
    for control in &survey.controls {
        (&control.role, &control.name, &control.href, &control.value).hash(&mut hasher);
        control.states.iter().for_each(|state| (*state as u8).hash(&mut hasher));
    }
    hasher.finish()
}
