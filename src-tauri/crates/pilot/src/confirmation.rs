//! The question that a page asks before it makes a change: "Are you sure?"

use foxhand_policy::{facts::ControlFacts, vocabulary::VOCABULARY, words};
use foxhand_protocol::{
    page::{Control, ControlKind, State},
    step::{Allowance, Effect, Risk},
};

use crate::{event::Event, goal::Goal, lexicon::WORDS, situation::Situation, token::stems};

/// Whether this text asks if the change is meant, and for nothing more.
pub fn is_about(change: &Event, text: &str) -> bool {
    let question = text.split_inclusive(['.', '?', '!', '\n']).find(|sentence| sentence.ends_with('?')).unwrap_or(text);
    let repeats_verb = stems(change.label()).next().is_some_and(|verb| stems(question).any(|word| word == verb));
    let words = &WORDS.outcome;
    (words.confirming.occur_in(text) || (repeats_verb && text.contains('?'))) && !words.widening.occur_in(question)
}

/// The one button that says yes, in a box that the change opened or on the page that it led to.
pub fn button(situation: Situation, change: &Event) -> Option<usize> {
    let (survey, label) = (situation.survey(), words::plain(change.label()));
    let is_new_page = survey.page.document != change.before.survey.page.document;
    let is_new = |control: &Control| change.before.survey.controls.iter().all(|old| old.node != control.node);
    let says_yes = |control: &Control| {
        let words = words::plain(&control.name);
        let repeats = !words.is_empty() && words.iter().all(|word| label.contains(word) || words::is_stop(word));
        let goes_further =
            WORDS.outcome.widening.occur_in(&control.name) || words.iter().any(|word| word == "all" || word == "and");
        // In answer to "Cancel the booking?", a bare "Cancel" says no.
        (VOCABULARY.assent.leading(&words).is_some() || repeats)
            && !goes_further
            && !VOCABULARY.dismissing.include(&control.name)
    };
    let answers: Vec<_> = situation
        .controls()
        .filter(|(_, control)| {
            control.kind() != ControlKind::Toggle && !control.is_plain_link() && !control.takes_text()
        })
        .filter(|(_, control)| !control.is(State::Disabled) && says_yes(control) && is_new(control))
        .filter(|(_, control)| match control.facts().overlay.as_deref() {
            Some(text) => is_about(change, text),
            None => is_new_page && control.facts().item.is_empty() && is_about(change, &survey.text),
        })
        .collect();
    match answers[..] {
        [(at, _)] => Some(at),
        _ => None,
    }
}

/// `allowRisky` covers the confirmation of the action that the goal names, unless that brings up a risk of another kind.
pub fn allowance(goal: &Goal, change: &Event, answer: &Effect) -> Allowance {
    let risk = answer.risk();
    let is_covered = risk == change.outcome.effect.risk() || matches!(risk, Some(Risk::Delete | Risk::Irreversible));
    if goal.args.allow_risky && is_covered { Allowance::Anything } else { Allowance::Changing }
}
