//! The decider that needs no key and sends nothing. It acts on a clear winner and otherwise says that it has none.

mod arrival;
mod clause;
mod forms;
mod gloss;
mod meaning;
mod ordinal;
mod reader;
mod rules;
mod score;
mod vocabulary;

use std::collections::HashSet;

use clause::{Clause, Purpose, clauses};
use foxhand_protocol::page::{Control, ControlKind, State};
pub use meaning::reorder;
use reader::Reader;
pub use rules::promise_of_filling;
use rules::{Pick, after_filling, confirming, counting, typing};
use score::{PRECISE, Scored, Tier};

use crate::{
    address,
    facts::ControlFacts,
    verdict::{Promise, Ranked, Situation, Verdict},
};

/// A lead of this much in score makes an option e times as probable.
const TEMPERATURE: f64 = 0.05;
/// From this probability on, an earlier clause of the goal counts as fulfilled.
const CLAUSE_FULFILLED: f64 = 0.85;
const OPTIONS_RANKED: usize = 40;

pub fn judge(situation: Situation) -> Verdict {
    let clauses = clauses(situation.goal);
    let mut index = situation.journey.clause.min(clauses.len() - 1);
    loop {
        let is_last = index + 1 == clauses.len();
        let verdict = judge_clause(situation, &clauses[index], index, is_last && !situation.is_waypoint);
        if is_last {
            return verdict;
        }
        if verdict.reached < CLAUSE_FULFILLED {
            return Verdict { reached: 0.0, ..verdict };
        }
        index += 1;
    }
}

/// One control for each offer, the most fitting first, for a remote decider to be shown.
pub fn order(situation: Situation) -> Vec<usize> {
    let clauses = clauses(situation.goal);
    let mut best: Vec<_> = clauses.iter().flat_map(|clause| score::rank(situation, &Reader::new(clause))).collect();
    best.sort_by(|one, other| other.score.total_cmp(&one.score));
    let counted = clauses
        .iter()
        .filter_map(|clause| ordinal::item(situation, &Reader::new(clause), clause.position?).map(|(at, _)| at));
    let fields = best.iter().map(|scored| scored.at).filter(|at| situation.control(*at).takes_text()).take(3);
    let offer_of = situation.offer_of_each_control();
    let mut seen = HashSet::new();
    let all = counted.chain(fields).chain(best.iter().map(|scored| scored.at));
    all.filter(|at| offer_of[*at].is_some_and(|offer| seen.insert(offer))).collect()
}

/// The option that the goal names, if it names exactly one best.
pub fn pick_option(goal: &str, options: &[String]) -> Option<String> {
    let mut named = Vec::new();
    for clause in clauses(goal) {
        let reader = Reader::new(&clause);
        for option in options {
            let name = reader.name(option, &HashSet::new());
            let keys = clause.keys().filter(|term| name.hits.has(*term)).count();
            named.extend((keys > 0 && name.precision >= 0.5).then_some(((name.precision >= PRECISE, keys), option)));
        }
    }
    let best = named.iter().map(|(quality, _)| *quality).max()?;
    let mut equals = named.iter().filter(|(quality, _)| *quality == best).map(|(_, option)| *option);
    equals.next().filter(|first| equals.all(|other| other == *first)).cloned()
}

/// Whether the goal wants a box cleared instead of ticked.
pub fn turns_off(goal: &str, clause: usize) -> bool {
    clauses(goal).get(clause).is_some_and(|clause| clause.turns_off)
}

pub fn is_search(goal: &str, clause: usize) -> bool {
    clauses(goal).get(clause).is_some_and(|clause| clause.purpose == Purpose::Search)
}

fn judge_clause(situation: Situation, clause: &Clause, index: usize, is_final: bool) -> Verdict {
    let reader = Reader::new(clause);
    let scored = score::rank(situation, &reader);
    let mut reached = arrival::probability(situation, &reader, index, &scored);
    let mut ranked = probabilities(situation, &scored);
    let best = scored.first().filter(|best| best.tier > Tier::Weak);
    let is_named = best.is_some_and(|best| best.tier == Tier::Named);
    let by_words =
        best.map(|best| Pick { at: best.at, probability: ranked[0].probability, completes: completes(best.tier) });

    let pick = after_filling(situation, &reader, index)
        .or_else(|| confirming(situation, &reader))
        .or_else(|| typing(situation, &reader, is_named, is_final))
        .or_else(|| counting(situation, &reader, index).filter(|_| !is_named))
        .or(by_words.filter(|_| clause.purpose != Purpose::Search));
    if let Some(pick) = &pick {
        if ranked.first().is_none_or(|first| first.at != pick.at || first.probability != pick.probability) {
            ranked.retain(|other| other.at != pick.at);
            ranked.iter_mut().for_each(|other| other.probability *= 1.0 - pick.probability);
            ranked.insert(0, Ranked { at: pick.at, probability: pick.probability, fit: None });
        }
        if is_named && pick.probability > 0.8 && is_already_so(situation.control(pick.at), clause) {
            reached = reached.max(pick.completes);
        }
    }
    Verdict {
        reached,
        has_winner: pick.is_some(),
        confidence: ranked.first().map_or(0.0, |first| first.probability),
        ranked,
        promise: Promise { clause: index, completes: pick.map_or(0.0, |pick| pick.completes) },
        ..Verdict::default()
    }
}

fn is_already_so(control: &Control, clause: &Clause) -> bool {
    control.kind() == ControlKind::Toggle && control.is(State::Checked) != clause.turns_off
}

fn completes(tier: Tier) -> f64 {
    match tier {
        Tier::Named => 0.92,
        Tier::Full => 0.87,
        Tier::Likely => 0.6,
        Tier::OnTheWay | Tier::Weak => 0.0,
    }
}

/// The best option's tier says how probable it is that any is right, and the scores share that out.
fn probabilities(situation: Situation, scored: &[Scored]) -> Vec<Ranked> {
    let Some(best) = scored.first() else { return Vec::new() };
    let (any, temperature) = match best.tier {
        Tier::Named => (0.98, TEMPERATURE),
        Tier::Full => (0.9, TEMPERATURE),
        Tier::OnTheWay => (0.8, TEMPERATURE),
        Tier::Likely => (0.75, 2.0 * TEMPERATURE),
        Tier::Weak => (0.55 * best.recall, 2.0 * TEMPERATURE),
    };
    // A part of the best option's page is no rival to that page.
    let best_page = situation.control(best.at).destination().filter(|href| address::fragment(href).is_none());
    let is_part_of_best = |other: &Scored| {
        let pair = best_page.zip(situation.control(other.at).destination());
        other.at != best.at && pair.is_some_and(|(page, href)| address::same_document(page, href))
    };
    let weight = |other: &Scored| {
        ((other.score - best.score) / temperature).exp() * if is_part_of_best(other) { 0.1 } else { 1.0 }
    };
    let kept = &scored[..scored.len().min(OPTIONS_RANKED)];
    let total: f64 = kept.iter().map(weight).sum();
    let mut ranked: Vec<_> =
        kept.iter().map(|other| Ranked { at: other.at, probability: any * weight(other) / total, fit: None }).collect();
    ranked.sort_by(|one, other| other.probability.total_cmp(&one.probability));
    ranked
}
