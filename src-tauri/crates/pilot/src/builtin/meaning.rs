//! Orders the options by what they mean, for a goal that words could not settle. It never decides.

use std::collections::HashSet;

use foxhand_meaning::{Comparison, Model};
use foxhand_protocol::Result;

use super::{
    clause::clauses,
    gloss::{self, Glossary},
    reader::Reader,
    score::{self, Scored},
};
use crate::{
    address,
    facts::ControlFacts,
    page::Page,
    verdict::{Ranked, Situation, Verdict},
    words,
};

/// The small model reads this much of a page, in the order that words give.
const MOST_CHARACTERS: usize = 20_000;
/// The large model reads the small one's best.
const FINALISTS: usize = 32;
const SMALL_SHARE: f64 = 0.15;
const WORDS_SHARE: f64 = 0.22;
/// To the models, one number is much like another.
const SAME_NUMBERS: f64 = 0.25;
const MARGINS_FIRST: usize = 60;
/// A lead of this much in score makes an option e times as probable.
const TEMPERATURE: f64 = 0.05;
/// The score at which an option is as probable as "none of these".
const NOTHING_FITS: f64 = 0.35;
/// A winner keeps its place, and so do its rivals from this probability on.
const SETTLED: f64 = 0.25;

struct Guess {
    at: usize,
    gloss: String,
    /// What its words and its address add to the likeness.
    head_start: f64,
    likeness: f64,
    score: f64,
}

/// The verdict's options in a better order, or `None` without the language models.
pub async fn reorder(page: &impl Page, situation: Situation<'_>, verdict: &Verdict) -> Result<Option<Vec<Ranked>>> {
    let is_settled = |place: usize, it: &Ranked| verdict.has_winner && (place == 0 || it.probability >= SETTLED);
    let settled = verdict.ranked.iter().enumerate().take_while(|(place, it)| is_settled(*place, it));
    let mut ranked: Vec<_> = settled.map(|(_, it)| *it).collect();
    let (phrasings, mut guesses) = guesses(situation, verdict.promise.clause);
    guesses.retain(|guess| ranked.iter().all(|settled| settled.at != guess.at));

    // Only the finalists are read under the page's topic, which doubles their length.
    let topic = gloss::topic(&situation.survey.page.title);
    for (model, share, topic) in [(Model::Small, 1.0, ""), (Model::Large, 1.0 - SMALL_SHARE, &topic)] {
        let texts = guesses.iter().map(|guess| format!("{topic}{}", guess.gloss)).collect();
        let comparison = Comparison { model, phrasings: phrasings.clone(), texts };
        let Some(likenesses) = page.compare(comparison).await? else { return Ok(None) };
        for (guess, likeness) in guesses.iter_mut().zip(likenesses) {
            guess.likeness += share * (f64::from(likeness) - guess.likeness);
        }
        sort(situation, &mut guesses);
        guesses.truncate(FINALISTS);
    }

    let weight = |guess: &Guess| ((guess.score - NOTHING_FITS) / TEMPERATURE).exp();
    let total = 1.0 + guesses.iter().map(weight).sum::<f64>();
    let left = 1.0 - ranked.iter().map(|settled| settled.probability).sum::<f64>();
    let ceiling = ranked.last().map_or(1.0, |settled| settled.probability);
    let probability = |guess| (left * weight(guess) / total).min(ceiling);
    ranked.extend(guesses.iter().map(|guess| Ranked { at: guess.at, probability: probability(guess), fit: None }));
    Ok(Some(ranked))
}

/// The ways of saying the clause, and the options to compare with them.
fn guesses(situation: Situation, clause: usize) -> (Vec<String>, Vec<Guess>) {
    let clauses = clauses(situation.goal);
    let clause = &clauses[clause.min(clauses.len() - 1)];
    let (glossary, offer_of) = (Glossary::new(situation), situation.offer_of_each_control());
    let keys = clause.keys().map(|at| &clause.terms[at].text);
    let numbers: Vec<_> = keys.filter(|word| word.contains(|it: char| it.is_ascii_digit())).collect();
    let by_words = reading_order(situation, score::rank(situation, &Reader::new(clause)));
    let guesses = by_words.into_iter().filter_map(|scored| {
        let gloss = glossary.gloss(&situation.offers[offer_of[scored.at]?]);
        let said = words::plain(&gloss);
        let has_numbers = !numbers.is_empty() && numbers.iter().all(|number| said.contains(number));
        let head_start =
            WORDS_SHARE * scored.score - detour(situation, scored.at) + if has_numbers { SAME_NUMBERS } else { 0.0 };
        Some(Guess { at: scored.at, gloss, head_start, likeness: 0.0, score: 0.0 })
    });
    let mut characters = 0;
    let affordable = guesses.take_while(|guess| {
        // Even an empty text costs its two markers.
        characters += guess.gloss.len() + 10;
        characters <= MOST_CHARACTERS
    });
    (vec![clause.text.clone(), clause.gist()], affordable.collect())
}

/// The best by words, but with the footer and the menus early: a long list must not keep them from being read.
fn reading_order(situation: Situation, mut ranked: Vec<Scored>) -> Vec<Scored> {
    let margins = ranked.iter().map(|scored| scored.at).filter(|at| situation.control(*at).is_in_margin());
    let mut margins: Vec<_> = margins.collect();
    margins.sort_by_key(|at| situation.control(*at).facts().landmark.as_deref() != Some("contentinfo"));
    margins.truncate(MARGINS_FIRST);
    ranked.sort_by_key(|scored| !margins.contains(&scored.at));
    ranked
}

/// Most often meant is a link in the page's content, to a whole page in the same part of the site.
fn detour(situation: Situation, at: usize) -> f64 {
    let (control, here) = (situation.control(at), situation.url());
    let href = control.destination().unwrap_or(here);
    let costs = [
        (!address::same_origin(href, here), 0.05),
        (!href.starts_with(address::folder(here)), 0.05),
        (control.destination().is_none() || address::fragment(href).is_some(), 0.025),
        (control.is_in_margin(), 0.025),
    ];
    costs.into_iter().filter_map(|(applies, cost)| applies.then_some(cost)).sum()
}

/// The best first, with further parts of one page set back.
fn sort(situation: Situation, guesses: &mut [Guess]) {
    let best_first = |one: &Guess, other: &Guess| other.score.total_cmp(&one.score);
    guesses.iter_mut().for_each(|guess| guess.score = guess.likeness + guess.head_start);
    guesses.sort_by(best_first);
    let mut seen = HashSet::new();
    for guess in guesses.iter_mut() {
        if score::other_page(situation, guess.at).is_some_and(|page| !seen.insert(page)) {
            guess.score -= 0.1;
        }
    }
    guesses.sort_by(best_first);
}
