//! A run's steps and candidates, as the client and the history see them.

use std::time::Duration;

use foxhand_pilot::{Event, Move, Purpose, Ranking, describe, title};
use foxhand_protocol::{
    goal::{Candidate, Step},
    page::{Sent, Survey},
    step::{Effect, Verb},
    text::{quote, shorten},
};

use crate::tab::Tab;

const CANDIDATES: usize = 5;
const LONGEST_URL: usize = 1000;

/// The controls in `first`, and then the ranking's best.
pub fn candidates(tab: &Tab, survey: &Survey, ranking: &Ranking, first: &[usize]) -> Vec<Candidate> {
    let rest = ranking.candidates.iter().map(|ranked| ranked.at).filter(|at| !first.contains(at));
    let candidate = |at: usize| Candidate {
        reference: tab.reference(survey.controls[at].node),
        description: describe(&survey.controls[at], &survey.page.url),
        probability: ranking.about(at).map_or(0.0, |ranked| rounded(ranked.probability)),
        fit: ranking.about(at).and_then(|ranked| ranked.fit),
    };
    first.iter().copied().chain(rest).take(CANDIDATES).map(candidate).collect()
}

/// `ranking` is `None` for a move that a rule made. Otherwise the figures are those of the element that was used.
pub fn step(chosen: &Move, events: &[Event], ranking: Option<&Ranking>) -> Step {
    let (first, survey) = (&events[0], &events[0].before.survey);
    let (action, target) = match (&first.input.verb, first.control()) {
        _ if chosen.purpose == Purpose::Fill => {
            let names: Vec<_> = events.iter().map(|event| quote(&shorten(event.label(), 40))).collect();
            ("fill", names.join(", "))
        }
        (Verb::Select { text }, Some(list)) => ("select", format!("{} = {}", title(list), quote(&shorten(text, 100)))),
        (verb, Some(control)) => (verb.words().0, title(control)),
        (Verb::Scroll(_), None) => ("scroll", "to the end of the page".to_owned()),
        (Verb::Answer(_), None) => ("dialog", "accept".to_owned()),
        (_, None) => ("back", "to the page before".to_owned()),
    };
    let at = survey.controls.iter().position(|control| first.control().is_some_and(|used| used.node == control.node));
    let (probability, confidence, fit) = match ranking.zip(at).filter(|_| first.input.value.is_none()) {
        Some((ranking, at)) => {
            let probability = ranking.about(at).map_or(0.0, |ranked| ranked.probability);
            let choice = ranking.choice.as_ref().filter(|choice| choice.at == at);
            (
                probability,
                choice.map_or(probability, |choice| choice.confidence),
                ranking.about(at).and_then(|it| it.fit),
            )
        }
        None => (1.0, 1.0, None),
    };
    Step {
        url: shorten(&survey.page.url, LONGEST_URL),
        action: action.to_owned(),
        target,
        probability: rounded(probability),
        confidence: rounded(confidence),
        fit,
        ..Step::default()
    }
}

/// In words, if the event changed or sent something. It never holds a value.
pub fn change(event: &Event) -> Option<String> {
    let outcome = &event.outcome;
    if outcome.sent == Sent::No || outcome.effect == Effect::Moves {
        return None;
    }
    let target = event.control().map_or("the dialog".to_owned(), |control| match control.facts.as_ref() {
        Some(facts) if !facts.item.is_empty() => {
            format!("{} in {}", title(control), quote(&shorten(&facts.item.join(" | "), 80)))
        }
        _ => title(control),
    });
    let doubt = if outcome.sent == Sent::Maybe { ", though it may not have arrived" } else { "" };
    Some(format!("{} {target}{doubt}.", event.input.verb.words().1))
}

pub fn rounded(probability: f64) -> f64 {
    (probability * 100.0).round() / 100.0
}

pub fn milliseconds(duration: Duration) -> u32 {
    u32::try_from(duration.as_millis()).unwrap_or(u32::MAX)
}
