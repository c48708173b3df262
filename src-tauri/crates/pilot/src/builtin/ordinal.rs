//! "The third story": which of a page's lists is meant, and which of its items.

use foxhand_protocol::page::Control;
use indexmap::IndexMap;

use super::{clause::Position, reader::Reader, score};
use crate::{facts::ControlFacts, verdict::Situation, words};

/// The weight of the chance that the page has no such list: that of two items with names of five letters.
const NO_LIST: f64 = 100.0;

/// The wanted item of the list that is most probably meant, with that probability. `None` if that list is too short.
pub fn item(situation: Situation, reader: &Reader, position: Position) -> Option<(usize, f64)> {
    let mut lists: IndexMap<u32, Vec<usize>> = IndexMap::new();
    for (at, control) in situation.survey.controls.iter().enumerate() {
        if let Some(series) = control.facts().series.filter(|_| !control.takes_text()) {
            lists.entry(series).or_default().push(at);
        }
    }
    let clause = reader.clause;
    let ordinal = clause.terms.iter().position(|term| term.is_ordinal)?;
    // The words after the ordinal say what the items are, which a page seldom spells out. Others must be found.
    let is_noun = |term: usize| {
        (ordinal..=ordinal + 2).contains(&term) && clause.terms[term].in_subject == clause.terms[ordinal].in_subject
    };
    let place = score::place(situation, reader);
    let needed: Vec<_> = clause.keys().filter(|term| !is_noun(*term) && !place.has(*term)).collect();
    let surroundings = |control: &Control| {
        reader.hits([control.facts().section.as_deref(), control.destination()].into_iter().flatten())
    };
    let qualifies = |at: &usize| {
        let control = situation.control(*at);
        let hits = || surroundings(control).with(&reader.hits([control.name.as_str()]));
        needed.is_empty() || needed.iter().all(|term| hits().has(*term))
    };

    let mut weighed = Vec::new();
    for mut items in lists.into_values() {
        items.retain(qualifies);
        let controls: Vec<_> = items.iter().map(|at| situation.control(*at)).collect();
        if let Some(first) = controls.first() {
            weighed.push((likeness_to_titles(&controls) * 6f64.powi(surroundings(first).count() as i32), items));
        }
    }
    let total = NO_LIST + weighed.iter().map(|(weight, _)| weight).sum::<f64>();
    let (mut weight, mut items) = weighed.iter().map(|(weight, items)| (*weight, items)).max_by(heavier)?;
    // In an outline the subheadings outnumber the headings, but it is the headings that people count.
    let heaviest = weight;
    for (own, outer) in &weighed {
        let encloses = outer.len() < items.len() && outer[0] < items[0] && outer.last() > items.first();
        if encloses && *own > heaviest / 10.0 {
            (weight, items) = (weight + own, outer);
        }
    }
    let at = match position {
        Position::Nth(index) => items.get(index)?,
        Position::Last => items.last()?,
    };
    Some((*at, weight / total))
}

fn heavier<T>(one: &(f64, T), other: &(f64, T)) -> std::cmp::Ordering {
    one.0.total_cmp(&other.0)
}

/// An item's title is long and differs from row to row, unlike its "Reply" or its "3 hours ago".
fn likeness_to_titles(items: &[&Control]) -> f64 {
    let letters = |control: &&Control| words::fold(&control.name).replace(|letter: char| !letter.is_alphabetic(), "");
    let mut names: Vec<_> = items.iter().map(letters).collect();
    let length = names.iter().map(|name| name.chars().count().min(40)).sum::<usize>() as f64 / items.len() as f64;
    names.sort_unstable();
    names.dedup();
    let variety = (names.len() as f64 / items.len() as f64).max(0.3);
    let prominence = if items[0].is_in_margin() { 0.02 } else { 1.0 };
    (length.max(1.0) * items.len().min(6) as f64).powi(2) * variety * prominence
}
