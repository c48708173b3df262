//! The question that a page asks before it makes a change: "Are you sure?"

use foxhand_policy::{facts::ControlFacts, phrases::Phrases, vocabulary::VOCABULARY, words};
use foxhand_protocol::{
    page::{Control, ControlKind, State},
    step::{Allowance, Effect, Risk},
};

use crate::{
    event::Event,
    form,
    goal::Goal,
    lexicon::WORDS,
    situation::Situation,
    token::{position_of, stems},
};

/// Whether this text asks if the change is meant, and for nothing more.
pub fn is_about(goal: &Goal, change: &Event, text: &str) -> bool {
    let question = text.split_inclusive(['.', '?', '!', '\n']).find(|sentence| sentence.ends_with('?')).unwrap_or(text);
    let repeats_verb = stems(change.label()).next().is_some_and(|verb| stems(question).any(|word| word == verb));
    let outcome = &WORDS.outcome;
    let known = words::plain(&format!("{} {}", goal.args.goal, change.label()));
    let has_new = |phrases: &Phrases, text: &str| {
        phrases.occurrences(&words::plain(text)).any(|(_, phrase)| position_of(phrase, &known).is_none())
    };
    let asks_for_more =
        has_new(&outcome.adding, text) || has_new(&outcome.widening, question) || counts_things(text, &known);
    (outcome.confirming.occur_in(text) || (repeats_verb && text.contains('?'))) && !asks_for_more
}

/// "26 events" or "3 linked files", where the goal does not have that number.
fn counts_things(text: &str, known: &[String]) -> bool {
    let is_plural = |word: &String| word.len() > 3 && word.ends_with('s') && !word.ends_with("ss");
    text.split(['.', '?', '!', ':', '(', ')', '\n']).map(words::plain).any(|words| {
        words.iter().enumerate().any(|(at, word)| {
            let mut following = words[at + 1..].iter().take(2).take_while(|next| !words::is_stop(next));
            let noun = following.find(|next| is_plural(next));
            word.parse::<u64>().is_ok_and(|count| count > 1)
                && !known.contains(word)
                && noun.is_some_and(|noun| !WORDS.outcome.periods.has(noun))
        })
    })
}

/// The one button that says yes, in a box that the change opened or on the page that it led to.
pub fn button(situation: Situation, change: &Event) -> Option<usize> {
    let (survey, label) = (situation.survey(), words::plain(change.label()));
    let is_new_page = survey.page.document != change.before.survey.page.document;
    let is_new = |control: &Control| change.before.survey.controls.iter().all(|old| old.node != control.node);
    let says_yes = |control: &Control| {
        let words = words::plain(&control.name);
        let repeats = !words.is_empty() && words.iter().all(|word| label.contains(word) || words::is_stop(word));
        let goes_further = [&WORDS.outcome.adding, &WORDS.outcome.widening, &WORDS.goal.and]
            .iter()
            .any(|it| it.occur_in(&control.name));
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
            Some(text) => is_about(situation.goal, change, text),
            None => is_new_page && control.facts().item.is_empty() && is_about(situation.goal, change, &survey.text),
        })
        .collect();
    let [(at, answer)] = answers[..] else { return None };
    // A box that the page has ticked is a further choice, which the goal has not made.
    let is_preset = |other: &Control| other.is_on() && is_new(other) && form::are_together(answer, other);
    (!survey.controls.iter().any(is_preset)).then_some(at)
}

/// `allowRisky` covers the confirmation of the action that the goal names, unless that brings up a risk of another kind.
pub fn allowance(goal: &Goal, change: &Event, answer: &Effect) -> Allowance {
    let risk = answer.risk();
    let is_covered = risk == change.outcome.effect.risk() || matches!(risk, Some(Risk::Delete | Risk::Irreversible));
    if goal.args.allow_risky && is_covered { Allowance::Anything } else { Allowance::Changing }
}
