//! "The third story": which of a page's lists is meant, and which of its items.

use indexmap::IndexMap;

use super::{clause::Position, reader::Reader, score};
use crate::{facts::ControlFacts, verdict::Situation};

/// The wanted item of each list that is long enough, with the probability that this list is meant. The best first.
pub fn candidates(situation: Situation, reader: &Reader, position: Position) -> Vec<(usize, f64)> {
    let mut lists: IndexMap<u32, Vec<usize>> = IndexMap::new();
    for (at, control) in situation.survey.controls.iter().enumerate() {
        if let Some(series) = control.facts().series.filter(|_| !control.takes_text()) {
            lists.entry(series).or_default().push(at);
        }
    }
    let terms = &reader.clause.terms;
    let place = score::place(situation, reader);
    let ordinal = terms.iter().position(|term| term.is_ordinal).unwrap_or_default();
    // The words after the ordinal say what the items are, which a page seldom spells out. Others must be found.
    let is_noun =
        |term: usize| term > ordinal && term <= ordinal + 2 && terms[term].in_subject == terms[ordinal].in_subject;

    let appeal = |items: &Vec<usize>| {
        let item = match position {
            Position::Nth(index) => *items.get(index)?,
            Position::Last => *items.last()?,
        };
        let control = situation.control(item);
        let facts = control.facts();
        let label = reader.hits([control.name.as_str()]);
        let around = reader.hits([facts.section.as_deref(), control.destination()].into_iter().flatten());
        let mut needed = reader.clause.keys().filter(|term| *term != ordinal && !is_noun(*term));
        if !needed.all(|term| label.has(term) || around.has(term) || place.has(term)) {
            return None;
        }
        // An item's title is long and differs from row to row, unlike its "Reply" or its author.
        let names = || items.iter().map(|at| situation.control(*at).name.as_str());
        let length = names().map(|name| name.chars().filter(|letter| letter.is_alphabetic()).count().min(40));
        let length = length.sum::<usize>() as f64 / items.len() as f64;
        let first_word = |name: &str| {
            name.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty()).map(str::to_owned)
        };
        let is_uniform = names().all(|name| first_word(name) == first_word(&control.name) && name.len() < 16);
        let weight = length.max(1.0).powi(2)
            * (items.len().min(6) as f64).powi(2)
            * if control.is_in_margin() { 0.02 } else { 1.0 }
            * if is_uniform && label.count() == 0 { 0.2 } else { 1.0 }
            * 6f64.powi(around.count() as i32)
            * if reader.clause.keys().any(|term| label.has(term) && !is_noun(term)) { 50.0 } else { 1.0 };
        Some((item, weight))
    };
    let mut found: Vec<_> = lists.values().filter_map(appeal).collect();
    found.sort_by(|one, other| other.1.total_cmp(&one.1));
    let total: f64 = found.iter().map(|(_, weight)| weight).sum();
    found.into_iter().map(|(at, weight)| (at, weight / total)).collect()
}
