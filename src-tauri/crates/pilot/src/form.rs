//! Whether a form may be sent, and by which buttons.

use foxhand_policy::{facts::ControlFacts, words};
use foxhand_protocol::page::{Control, ControlKind, State};

use crate::{lexicon::WORDS, offer, reason::Reason, situation::Situation};

/// Fields outside any form element count as one form, as long as they are in the same part of the page.
pub fn are_together(one: &Control, other: &Control) -> bool {
    let place = |control: &Control| (control.is_in_margin(), control.facts().overlay.is_some());
    one.form_node() == other.form_node() && (one.form_node().is_some() || place(one) == place(other))
}

/// The buttons that may send this field's form, those that submit it first.
pub fn buttons(situation: Situation, field: &Control) -> Vec<usize> {
    let is_candidate = |control: &Control| {
        let acts =
            control.kind() == ControlKind::Button || (control.kind() == ControlKind::Link && !control.is_plain_link());
        // A dialog often has its buttons outside the form element.
        let is_beside = control.form_node().is_none()
            && control.facts().overlay == field.facts().overlay
            && !control.is_in_margin();
        acts && !control.facts().opens && !control.is(State::Disabled) && (are_together(field, control) || is_beside)
    };
    let mut buttons: Vec<_> = situation.controls().filter(|(_, control)| is_candidate(control)).collect();
    buttons.sort_by_key(|(_, button)| (!button.facts().submits, !stores(button)));
    buttons.into_iter().map(|(at, _)| at).collect()
}

fn stores(button: &Control) -> bool {
    words::plain(&button.name).first().is_some_and(|verb| WORDS.verbs.storing.has(verb) || verb == "update")
}

/// The button that must still be pressed for a field's new state to be kept, if there is one.
pub fn pending_button(situation: Situation, field: &Control) -> Option<usize> {
    let keeps = |at: &usize| situation.control(*at).facts().submits || stores(situation.control(*at));
    buttons(situation, field).into_iter().find(keeps)
}

pub fn unplaced(situation: Situation) -> Option<Reason> {
    let names: Vec<_> = situation.unplaced().map(|(_, value)| value.name.clone()).collect();
    (!names.is_empty()).then_some(Reason::Unplaced(names))
}

/// Why the form of this field or button is not ready, with the fields concerned.
pub fn objection(situation: Situation, member: &Control) -> Option<(Reason, Vec<usize>)> {
    let fields =
        || situation.controls().filter(|(_, control)| are_together(member, control) && !control.is(State::Disabled));
    let is_empty = |field: &Control| match field.kind() {
        ControlKind::Toggle => field.role != "radio" && !field.is_on(),
        _ => field.value.as_deref().unwrap_or_default().is_empty() && !field.is(State::Secret),
    };
    let was_filled =
        |field: &Control| situation.filled().any(|event| event.control().is_some_and(|it| it.node == field.node));
    let missing = fields().filter(|(_, field)| field.is(State::Required) && is_empty(field) && !was_filled(field));
    let (missing, titles): (Vec<_>, Vec<_>) = missing.map(|(at, field)| (at, offer::title(field))).unzip();
    if let Some(reason) = unplaced(situation) {
        return Some((reason, missing));
    }
    if !missing.is_empty() {
        return Some((Reason::NeedsValues(titles), missing));
    }
    let (at, field) =
        fields().find(|(_, field)| field.is(State::Invalid) && was_filled(field) && field.problem.is_some())?;
    Some((Reason::Invalid(offer::title(field), field.problem.clone()), vec![at]))
}

/// Whether a button that the goal names may be pressed for a form to appear, with the values still to place.
pub fn may_open_form(situation: Situation, button: &Control) -> bool {
    let verbs = &WORDS.verbs;
    let opens = words::plain(&button.name).first().is_some_and(|verb| {
        verbs.creating.has(verb) || verbs.editing.has(verb) || matches!(&**verb, "login" | "signup" | "reply")
    });
    let has_fields =
        situation.controls().any(|(_, field)| field.kind() == ControlKind::TextField && are_together(button, field));
    (opens || situation.is_waypoint()) && !has_fields && !button.facts().submits && situation.filled().next().is_none()
}
