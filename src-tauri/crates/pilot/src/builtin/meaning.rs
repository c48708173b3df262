//! Orders the options by what they mean, for a goal that words could not settle. It may choose one link, and no change.

use std::collections::{HashMap, HashSet};

use foxhand_meaning::Comparison;
use foxhand_policy::{facts::ControlFacts, words};
use foxhand_protocol::{Result, page::Control, step::Verb, text::shorten};
use futures_util::future::BoxFuture;

use super::reader::{Reader, without_numbering};
use crate::{
    decider::{Choice, Grounds, Ranked, Ranking},
    event::Purpose,
    explore, obstacle, offer,
    situation::Situation,
};

/// The model reads this much of a page, in the order that words give.
const MOST_CHARACTERS: usize = 9_000;
const LONGEST_GLOSS: usize = 120;
/// The site's menus are read before the rest, since words rank them no higher than a long list.
const MARGINS_FIRST: usize = 40;
const WORDS_FIRST: usize = 30;
/// A lead of this much in score makes an option e times as probable.
const TEMPERATURE: f64 = 0.05;
/// The score at which an option is as probable as "none of these".
const NOTHING_FITS: f64 = 0.2;
/// What the first place by words adds to the likeness. The second adds half as much, and so on.
const HEAD_START: f64 = 0.06;

pub trait LanguageModel: Sync {
    /// For each text, how alike it is to what is wanted, or `None` if the model is not installed.
    fn compare(&self, comparison: Comparison) -> BoxFuture<'_, Result<Option<Vec<f32>>>>;
}

pub async fn improve(model: &dyn LanguageModel, situation: Situation<'_>, mut ranking: Ranking) -> Ranking {
    let situation = situation.at_part(ranking.part);
    if !is_needed(situation, &ranking) {
        return ranking;
    }
    let (options, texts): (Vec<_>, Vec<_>) = glosses(situation, &ranking).into_iter().unzip();
    let terms: Vec<_> = situation.clause().terms.iter().map(|term| &*term.text).collect();
    let phrasings = vec![situation.goal.parts[situation.part].leg.clone(), terms.join(" ")];
    let likenesses = match model.compare(Comparison { phrasings, texts }).await {
        Ok(Some(likenesses)) => likenesses,
        missing => {
            let why = missing.err().map_or("`foxhand models download` adds a language model.".to_owned(), |error| {
                format!("{} {}", error.message, error.next)
            });
            ranking.note = Some(format!("The candidates were chosen by words alone. {why}"));
            return ranking;
        }
    };

    let (here, reader) = (situation.address(), Reader::new(situation.clause(), &situation.survey().page.title));
    let score = |(at, likeness): (usize, f32)| {
        // Among labels that share no word with the goal, the first place is mere reading order.
        let control = situation.control(at);
        let has_word = reader.hits_in([&control.name].into_iter().chain(&control.facts().context)).count() > 0;
        let place = ranking.candidates.iter().position(|ranked| has_word && ranked.at == at).unwrap_or(usize::MAX - 1);
        let address = control.address();
        let is_aside = address.is_none_or(|address| address.origin() != here.origin() || address.fragment().is_some());
        (at, f64::from(likeness) + HEAD_START / (place + 1) as f64 - if is_aside { TEMPERATURE } else { 0.0 })
    };
    let mut scored: Vec<_> = options.into_iter().zip(likenesses).map(score).collect();
    scored.sort_by(|one, other| other.1.total_cmp(&one.1));
    let weight = |score: f64| ((score - NOTHING_FITS) / TEMPERATURE).exp();
    let total = 1.0 + scored.iter().map(|(_, score)| weight(*score)).sum::<f64>();
    ranking.candidates =
        scored.iter().map(|(at, score)| Ranked { at: *at, probability: weight(*score) / total, fit: None }).collect();

    let best = scored.first().filter(|(_, score)| *score > NOTHING_FITS).map(|(at, _)| *at);
    let is_safe = |link: &Control| {
        link.is_plain_link()
            && link.address().is_some_and(|to| to.origin() == here.origin())
            && offer::only_moves(situation.survey(), link)
    };
    let may_guess =
        !situation.clause().intent.changes() && situation.trail().all(|event| event.purpose == Purpose::Reveal);
    ranking.choice = best.map(|at| {
        let grounds = if may_guess && is_safe(situation.control(at)) { Grounds::Guess } else { Grounds::Doubt };
        Choice {
            at,
            verb: Verb::click(),
            grounds,
            confidence: ranking.candidates[0].probability,
            has_alternative: false,
        }
    });
    ranking
}

/// A run that can go on without the model does not wait for it.
fn is_needed(situation: Situation, ranking: &Ranking) -> bool {
    let is_settled = |choice: &Choice| choice.grounds > Grounds::Doubt || situation.clause().intent.changes();
    ranking.reached == 0.0
        && ranking.placements.is_empty()
        && !ranking.candidates.is_empty()
        && !ranking.choice.as_ref().is_some_and(is_settled)
        && situation.trail().all(|event| matches!(event.purpose, Purpose::Follow | Purpose::Reveal | Purpose::Return))
        && situation.to_type().is_none()
        && obstacle::on(situation.survey()).is_none()
        && explore::look_further(situation).is_none()
}

/// The options that the model reads, each as a short text.
fn glosses(situation: Situation, ranking: &Ranking) -> Vec<(usize, String)> {
    let mut sharers: HashMap<&str, usize> = HashMap::new();
    for (_, control) in situation.controls() {
        *sharers.entry(&control.name).or_default() += 1;
        *sharers.entry(control.facts().context.as_deref().unwrap_or_default()).or_default() += 1;
    }
    let order = || ranking.candidates.iter().map(|ranked| ranked.at);
    let margins = order().filter(|at| situation.control(*at).is_in_margin()).take(MARGINS_FIRST);
    let (mut seen, mut length) = (HashSet::new(), 0);
    let options = order().take(WORDS_FIRST).chain(margins).chain(order()).filter(|at| seen.insert(*at));
    let glosses = options.map(|at| (at, gloss(situation.control(at), &sharers)));
    glosses
        .take_while(|(_, gloss)| {
            length += gloss.len();
            length < MOST_CHARACTERS
        })
        .collect()
}

/// Its label, the text that describes it, and what its address adds: "Mugs: Holds tea (kitchen)".
fn gloss(control: &Control, sharers: &HashMap<&str, usize>) -> String {
    let facts = control.facts();
    // Text around more controls than two is about none of them.
    let context = facts.context.as_deref().filter(|context| sharers[context] <= 2).unwrap_or_default();
    let section = facts.section.as_deref().filter(|_| context.is_empty() && sharers[&*control.name] > 1);
    let label = without_numbering(&control.name, |_| false);
    let label = if context.starts_with(label) { String::new() } else { words::of_markup(label).join(" ") };
    let parts = [section.unwrap_or_default(), &label, &control.options.join(", "), context];
    let said = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
    let mut unsaid = control.address().map(|address| words::of_markup(&address.ending())).unwrap_or_default();
    unsaid.retain(|word| word.chars().all(char::is_alphabetic) && !words::fold(&said).contains(word));
    shorten(&if unsaid.is_empty() { said } else { format!("{said} ({})", unsaid.join(" ")) }, LONGEST_GLOSS)
}
