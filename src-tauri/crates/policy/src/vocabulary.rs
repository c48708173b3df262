//! The lists of `data/words.toml`, which says what each is for.

use std::sync::LazyLock;

use foxhand_protocol::step::Risk;
use serde::Deserialize;

use crate::phrases::Phrases;

pub static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| toml_edit::de::from_str(include_str!("../data/words.toml")).expect("words.toml is well formed"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    pub negations: Phrases,
    pub assent: Phrases,
    pub declining: Phrases,
    pub dismissing: Phrases,
    pub explaining: Phrases,
    pub revealing: Phrases,
    pub view_state: Phrases,
    pub listings: Phrases,
    pub routine: Phrases,
    pub commands: Phrases,
    pub action_parameters: Phrases,
    pub token_parameters: Phrases,
    pub ending: Phrases,
    pub weighty: Phrases,
    pub message_fields: Phrases,
    pub board_card_fields: Phrases,
    pub risks: Vec<RiskWords>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RiskWords {
    pub risk: Risk,
    pub anywhere: Phrases,
    pub leading: Phrases,
    #[serde(default)]
    pub transitive: Phrases,
    #[serde(default)]
    pub questions: Phrases,
    #[serde(default)]
    pub icons: Phrases,
}
