//! The lists of `data/words.toml`, which says what each is for.

use std::{collections::HashMap, sync::LazyLock};

use foxhand_policy::{phrases::Phrases, vocabulary::VOCABULARY};
use serde::Deserialize;

pub static WORDS: LazyLock<Lexicon> =
    LazyLock::new(|| toml_edit::de::from_str(include_str!("../data/words.toml")).expect("words.toml is well formed"));

#[derive(Deserialize)]
pub struct Lexicon {
    pub verbs: Verbs,
    pub goal: GoalWords,
    pub fields: FieldWords,
    pub page: PageWords,
    pub obstacles: ObstacleWords,
    pub outcome: OutcomeWords,
}

#[derive(Deserialize)]
pub struct Verbs {
    pub lead_in: Phrases,
    pub looking: Phrases,
    pub asking: Phrases,
    pub arranging: Phrases,
    pub searching: Phrases,
    pub filling: Phrases,
    pub pressing: Phrases,
    pub turning: Phrases,
    pub turning_on: Phrases,
    pub turning_off: Phrases,
    pub creating: Phrases,
    pub editing: Phrases,
    pub storing: Phrases,
    pub proceeding: Phrases,
    pub downloading: Phrases,
    changing: Phrases,
}

impl Verbs {
    /// Whether a button with this verb stores its form.
    pub fn stores(&self, word: &str) -> bool {
        [&self.creating, &self.editing, &self.storing].iter().any(|verbs| verbs.has(word))
    }

    pub fn changes(&self, word: &str) -> bool {
        self.changing_lists().iter().any(|verbs| verbs.has(word))
    }

    pub fn changing_lists(&self) -> [&Phrases; 7] {
        let Self { creating, editing, storing, proceeding, downloading, changing, .. } = self;
        [creating, editing, storing, proceeding, downloading, changing, &VOCABULARY.commands]
    }
}

#[derive(Deserialize)]
pub struct GoalWords {
    pub and: Phrases,
    pub then: Phrases,
    pub forbidding: Phrases,
    pub scoping: Phrases,
    pub pointing: Phrases,
    pub referring: Phrases,
    pub describing: Phrases,
    pub introducing: Phrases,
    pub filler: Phrases,
    pub kinds: Phrases,
    pub ordinals: Vec<Phrases>,
    pub last: Phrases,
}

#[derive(Deserialize)]
pub struct FieldWords {
    pub yes: Phrases,
    pub no: Phrases,
    pub search: Phrases,
    pub main_text: Phrases,
    pub text_box: Phrases,
    pub remarks: Phrases,
}

#[derive(Deserialize)]
pub struct PageWords {
    pub showing: Phrases,
    pub menu: Phrases,
    pub more: Phrases,
    pub next: Phrases,
    pub paging: Phrases,
}

#[derive(Deserialize)]
pub struct ObstacleWords {
    pub captcha_addresses: Vec<String>,
    pub captcha: Phrases,
    pub signing_in: Phrases,
    pub one_time: Phrases,
    pub tracking: Phrases,
    pub beside_declining: Phrases,
    pub error_headings: Phrases,
    pub placeholders: Phrases,
}

#[derive(Deserialize)]
pub struct OutcomeWords {
    pub success: Phrases,
    pub finished: Phrases,
    pub thanks: Phrases,
    pub greetings: Phrases,
    pub greeted: Phrases,
    pub stored: Phrases,
    pub failure: Phrases,
    pub pending: Phrases,
    pub auxiliaries: Phrases,
    pub confirming: Phrases,
    pub adding: Phrases,
    pub widening: Phrases,
    pub periods: Phrases,
    pub irregular: HashMap<String, String>,
    pub opposites: Vec<[String; 2]>,
}
