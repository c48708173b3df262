//! The picks that follow by rule from a form or a count, and go before the best match of words.

use foxhand_protocol::page::ControlKind;

use super::{
    clause::{Purpose, clauses},
    forms, ordinal,
    reader::Reader,
};
use crate::{
    facts::ControlFacts,
    journey::Kind,
    verdict::{Promise, Situation},
};

const FOLLOWS_FROM_FORM: f64 = 0.92;

/// A control, how sure the choice of it is, and how probably acting on it completes the clause.
pub struct Pick {
    pub at: usize,
    pub probability: f64,
    pub completes: f64,
}

/// What entering the values means for the clause that the run is at. A search is submitted in the same step.
pub fn promise_of_filling(situation: Situation, is_search: bool) -> Promise {
    let index = situation.journey.clause;
    let completes = clauses(situation.goal).get(index).is_some_and(|clause| match clause.purpose {
        Purpose::Search => is_search,
        Purpose::Do => is_search && forms::is_about_any_form(clause),
        Purpose::Fill => forms::asks_only_to_fill(situation, clause),
        Purpose::Reach => false,
    });
    Promise { clause: index, completes: if completes { FOLLOWS_FROM_FORM } else { 0.0 } }
}

pub fn after_filling(situation: Situation, reader: &Reader, clause: usize) -> Option<Pick> {
    let last = situation.journey.trail.iter().rev().find(|taken| taken.kind != Kind::Explore)?;
    let is_filled = matches!(last.kind, Kind::Fill | Kind::Type) && last.url == situation.url();
    let is_not_understood =
        reader.clause.purpose == Purpose::Fill && last.promise.clause == clause && last.promise.completes == 0.0;
    let at = forms::submit_button(situation, reader, &last.control).filter(|_| is_filled && !is_not_understood)?;
    Some(pressing(situation, reader, at))
}

pub fn confirming(situation: Situation, reader: &Reader) -> Option<Pick> {
    let at = forms::next_button(situation, reader).filter(|_| reader.clause.purpose == Purpose::Do)?;
    let promised = situation.journey.last().map_or(0.0, |last| last.promise.completes);
    let pick = pressing(situation, reader, at);
    Some(Pick { probability: 0.8, completes: pick.completes.max(promised), ..pick })
}

fn pressing(situation: Situation, reader: &Reader, at: usize) -> Pick {
    let is_asked = forms::is_what_clause_asks(situation, reader, situation.control(at));
    Pick { at, probability: FOLLOWS_FROM_FORM, completes: if is_asked { FOLLOWS_FROM_FORM } else { 0.0 } }
}

pub fn typing(situation: Situation, reader: &Reader, has_named_link: bool, is_final: bool) -> Option<Pick> {
    let (journey, purpose) = (situation.journey, reader.clause.purpose);
    let is_wanted = match purpose {
        Purpose::Search | Purpose::Fill => true,
        Purpose::Do | Purpose::Reach => is_final && (!has_named_link || purpose == Purpose::Do),
    };
    let may_be_query = journey.to_fill.len() == 1 && purpose == Purpose::Search;
    if !is_wanted || !(journey.to_type.is_some() || may_be_query) {
        return None;
    }
    let Some(at) = forms::field_to_type_in(situation, reader) else {
        let opener = forms::search_opener(situation).filter(|_| matches!(purpose, Purpose::Search | Purpose::Reach));
        return opener.map(|at| Pick { at, probability: 0.8, completes: 0.0 });
    };
    let is_search = situation.control(at).kind() == ControlKind::SearchField;
    let completes = (purpose == Purpose::Fill && forms::asks_only_to_fill(situation, reader.clause))
        || (purpose == Purpose::Search && is_search);
    let is_beside_the_point = purpose == Purpose::Do && is_search && has_named_link;
    (!is_beside_the_point).then_some(Pick {
        at,
        probability: FOLLOWS_FROM_FORM,
        completes: if completes { FOLLOWS_FROM_FORM } else { 0.0 },
    })
}

/// Having opened the third story, the run must not go on to open the third link in it.
pub fn counting(situation: Situation, reader: &Reader, clause: usize) -> Option<Pick> {
    let has_counted = situation.journey.leg().iter().any(|taken| {
        taken.promise.clause == clause && taken.promise.completes > 0.0 && taken.control.facts().series.is_some()
    });
    let position = reader.clause.position.filter(|_| !has_counted)?;
    let (at, probability) = ordinal::item(situation, reader, position)?;
    Some(Pick { at, probability: 0.95 * probability, completes: 0.7 + 0.22 * probability })
}
