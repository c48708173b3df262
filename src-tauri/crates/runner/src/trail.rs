//! Keeps each step that worked, in words that a routine can use on another day.

use std::sync::atomic::Ordering;

use foxhand_pilot::{is_in_cookie_banner, login, refusal};
use foxhand_policy::{
    facts::ControlFacts,
    secrets::{names_secret, secrets_in},
    words::fold,
};
use foxhand_protocol::{
    page::{Control, ControlKind, Naming, Navigate, Search, Sent},
    step::{Action, Effect, Outcome, Step, Verb},
    tools::{PlanStep, Target},
};
use foxhand_routine::{Done, Kind, Loose, SavedStep};

use crate::{call::Call, tab::Tab};

/// Whether the page must find words for the step's target.
pub fn needs_naming(step: &Step) -> bool {
    !step.is_detour && step.found_by.is_none()
}

pub fn note(tab: &Tab<'_>, step: &Step, outcome: &Outcome, from: String) {
    let has_worked =
        outcome.left_dialog_open() || (outcome.error.is_none() && (outcome.sent != Sent::No || step.verb.is_entry()));
    // The everyday profile answers a dialog by making its action again, and only the first time is kept.
    let is_answer = matches!(step.verb, Verb::Answer(_)) && outcome.error.is_none();
    if step.is_detour || !(has_worked || is_answer) {
        return;
    }
    let is_first = !tab.call.has_stepped.swap(true, Ordering::Relaxed);
    let opens_address = matches!(step.verb, Verb::Navigate(Navigate::Url { .. }));
    if is_first && opens_address {
        tab.call.client.state().trail.begin_anew();
    }
    let verb = match &step.verb {
        Verb::Navigate(_) if !opens_address => Verb::Navigate(Navigate::Url { url: tab.url() }),
        verb => verb.clone(),
    };
    let Some(mut done) = describe(&verb, outcome, step.found_by.as_ref(), from) else { return };
    done.to = outcome.acted.navigated.then(|| tab.url());
    withhold_secret(&mut done, |text| tab.call.mask(text) != text);
    let trail = &mut tab.call.client.state().trail;
    let is_repeat = trail.steps.last_chunk::<2>().is_some_and(|[asked, answer]| {
        answer.arguments().action == Action::Dialog && answer.to.is_none() && asked.arguments() == done.arguments()
    });
    if !(is_repeat && tab.browser.is_everyday() && !outcome.raised_dialog()) {
        trail.push(done);
    }
}

/// For a step of a plan that gives no input, or that stands for several.
pub fn note_as_planned(call: &Call, step: &PlanStep, from: String) {
    call.has_stepped.store(true, Ordering::Relaxed);
    let is_nameless = step.step.target.reference.is_some() || step.step.x.is_some();
    let saved =
        SavedStep { step: step.clone(), loose: if step.all { vec![Loose::Label, Loose::Within] } else { Vec::new() } };
    let mut done = Done { saved, kind: Kind::Counts, from, is_nameless, ..Done::default() };
    withhold_secret(&mut done, |text| call.mask(text) != text || may_be_untyped_secret(step, text));
    call.client.state().trail.push(done);
}

/// An optional step may have been skipped. No page has then told that its text is a secret, so its words must.
fn may_be_untyped_secret(step: &PlanStep, text: &str) -> bool {
    let Target { label, selector, .. } = &step.step.target;
    let is_named_so = label.iter().chain(selector).any(|name| names_secret(name));
    step.optional && !text.is_empty() && (is_named_so || !secrets_in(text).is_empty())
}

/// Drops a text that is to be entered, if it is a secret.
fn withhold_secret(done: &mut Done, is_secret: impl Fn(&str) -> bool) {
    let step = &mut done.saved.step.step;
    let types = matches!(step.action, Action::Set | Action::Type | Action::Replace | Action::Goal);
    if types && step.text.as_deref().is_some_and(is_secret) {
        (step.text, done.is_withheld) = (Some(String::new()), true);
    }
}

/// `None` for what no plan can hold, or has no need to.
pub fn describe(verb: &Verb, outcome: &Outcome, found_by: Option<&Search>, from: String) -> Option<Done> {
    let step = PlanStep { step: verb.to_arguments()?, ..PlanStep::default() };
    let mut done = Done { saved: SavedStep { step, loose: Vec::new() }, from, ..Done::default() };
    done.kind = match &outcome.receiver {
        _ if matches!(verb, Verb::Save { .. } | Verb::Answer(_)) => Kind::Counts,
        Some(field) if verb.is_entry() && (field.facts().form.is_some() || field.takes_text()) => Kind::Enters,
        _ if outcome.effect == Effect::Moves => Kind::Moves,
        _ => Kind::Counts,
    };
    done.was_refused =
        refusal::of_request(outcome, &done.from).or_else(|| refusal::in_messages(outcome, &[])).is_some();
    let Some(receiver) = &outcome.receiver else { return Some(done) };
    let has_effect =
        outcome.acted.navigated || outcome.acted.mutated || !outcome.happenings.is_empty() || outcome.error.is_some();
    if matches!(verb, Verb::Click(_))
        && !has_effect
        && (done.kind == Kind::Moves || receiver.role == "text")
        && !receiver.takes_text()
    {
        return None;
    }
    let naming =
        found_by.map(|search| naming_of(search, receiver)).or_else(|| outcome.naming.clone()).unwrap_or_default();
    let Naming { label, role, places, nth, whole } = naming;
    let is_named = label.is_some() || role.is_some();
    let loose = [
        (label.is_some() && !whole.label, Loose::Label),
        (!places.is_empty() && !whole.within, Loose::Within),
        (chose_by_part(verb, outcome), Loose::Text),
    ];
    done.saved.loose = loose.into_iter().filter_map(|(applies, loose)| applies.then_some(loose)).collect();
    // A banner comes once, and a menu may be gone from a later design. Its item is then found without it.
    done.saved.step.optional =
        is_in_cookie_banner(receiver) || (done.kind == Kind::Moves && receiver.facts().opens && places.is_empty());
    let arguments = &mut done.saved.step.step;
    if is_named {
        arguments.target = Target { label, role, nth, within: places.first().cloned(), ..Target::default() };
    }
    if receiver.facts().secret == Some(true) && verb.typed().is_some() {
        (arguments.text, done.is_withheld) = (Some(String::new()), true);
        done.is_password = login::takes_password(receiver, &done.from);
    }
    done.is_nameless = matches!(verb, Verb::Drag { .. }) || (!is_named && !matches!(verb, Verb::Press { .. }));
    Some(Done { places, ..done })
}

/// The client's own words, or the control's whole name where that will not change as a count does.
fn naming_of(search: &Search, receiver: &Control) -> Naming {
    let mut whole = search.whole.unwrap_or_default();
    let is_steady =
        !receiver.name.is_empty() && !receiver.name.contains(char::is_numeric) && !receiver.name.ends_with('…');
    let takes_name = search.label.is_some()
        && !whole.label
        && is_steady
        && search.nth.is_none()
        && receiver.kind() != ControlKind::Other;
    whole.label |= takes_name;
    let label = if takes_name { Some(receiver.name.clone()) } else { search.label.clone() };
    Naming { label, role: search.role.clone(), places: search.within.iter().cloned().collect(), nth: search.nth, whole }
}

/// Whether a list holds an option of which the step's text is only a part.
pub fn chose_by_part(verb: &Verb, outcome: &Outcome) -> bool {
    let (Verb::Set { text } | Verb::Select { text }) = verb else { return false };
    let is_list =
        outcome.receiver.as_ref().is_some_and(|list| list.kind() == ControlKind::List || list.role == "combobox");
    let is_part = |held: &String| fold(held.trim()) != fold(text.trim()) && fold(held).contains(&fold(text.trim()));
    is_list && !text.trim().is_empty() && outcome.acted.value.as_ref().is_some_and(is_part)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(action: Action, text: &str) -> (String, bool) {
        let mut done = Done::default();
        (done.saved.step.step.action, done.saved.step.step.text) = (action, Some(text.into()));
        withhold_secret(&mut done, |text| text.contains("4471"));
        (done.saved.step.step.text.unwrap_or_default(), done.is_withheld)
    }

    #[test]
    fn a_secret_is_withheld_whichever_action_typed_it() {
        for action in [Action::Set, Action::Type, Action::Replace] {
            assert_eq!(kept(action, "4471"), (String::new(), true));
            assert_eq!(kept(action, "Ely"), ("Ely".to_owned(), false));
        }
        assert_eq!(kept(Action::Wait, "Order 4471"), ("Order 4471".to_owned(), false));
    }

    #[test]
    fn a_step_that_may_have_been_skipped_is_judged_by_its_words() {
        for (label, text, optional, is_secret) in [
            ("Card number", "4000 1234", true, true),
            ("PIN", "4471", true, true),
            ("Number", "4242 4242 4242 4242", true, true),
            ("Number", "4242 4242 4242 4241", true, false),
            ("Card title", "Buy milk", true, false),
            ("Password", "", true, false),
            ("Session name", "Keynote", false, false),
        ] {
            let mut step = PlanStep { optional, ..PlanStep::default() };
            step.step.target.label = Some(label.into());
            assert_eq!(may_be_untyped_secret(&step, text), is_secret, "{label}: {text}");
        }
    }
}
