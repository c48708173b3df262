//! A page's forms: the fields that are open, those that must be filled, and the buttons.

mod matching;

use foxhand_protocol::page::{Control, ControlKind, State, Survey};
pub use matching::{Entry, is_yes_or_no, plan};

use crate::{facts::ControlFacts, journey::Journey, obstacle, words::Phrases};

const PROMPTS: Phrases =
    Phrases("choose, select, pick, choisir, choisissez, selectionnez, wahlen, auswahlen, seleccione, elige");

/// The fields that could still take a value.
pub fn open_fields<'a>(survey: &'a Survey, journey: &'a Journey) -> impl Iterator<Item = (usize, &'a Control)> {
    survey.controls.iter().enumerate().filter(|(_, control)| {
        (control.takes_text() || matches!(control.kind(), ControlKind::List | ControlKind::Toggle))
            && !control.is(State::Disabled)
            && !journey.filled.contains(&control.node)
            && !obstacle::is_in_cookie_banner(control)
            && !obstacle::is_captcha(control)
    })
}

/// The buttons of a field's form or, where it has none, those that follow it.
pub fn buttons(survey: &Survey, field: &Control) -> Vec<usize> {
    let field_at = survey.controls.iter().position(|control| control.node == field.node).unwrap_or(0);
    let belongs = |at: &usize| {
        let control = &survey.controls[*at];
        control.kind() == ControlKind::Button
            && control.form_node() == field.form_node()
            && (field.form_node().is_some() || (*at > field_at && !control.is_in_margin()))
    };
    (0..survey.controls.len()).filter(belongs).collect()
}

/// The required fields that are still empty in the form that this control belongs to.
pub fn missing(survey: &Survey, member: &Control) -> Vec<usize> {
    let fields = || {
        let all = survey.controls.iter().enumerate();
        all.filter(|(_, field)| {
            field.form_node() == member.form_node()
                && (field.form_node().is_some()
                    || (field.is_in_margin(), &field.facts().overlay)
                        == (member.is_in_margin(), &member.facts().overlay))
        })
    };
    let is_empty = |field: &Control| match field.kind() {
        ControlKind::Toggle if field.role == "radio" => !fields().any(|(_, other)| {
            other.role == "radio" && other.is(State::Checked) && other.facts().section == field.facts().section
        }),
        ControlKind::Toggle => !field.is(State::Checked),
        ControlKind::List if field.is(State::Invalid) || shows_prompt(field) => true,
        _ => !field.is(State::Secret) && field.value.as_deref().is_none_or(|value| value.trim().is_empty()),
    };
    let is_needed = |field: &Control| field.is(State::Required) && !field.is(State::Disabled);
    fields().filter(|(_, field)| is_needed(field) && is_empty(field)).map(|(at, _)| at).collect()
}

/// Whether a list still shows a first option such as "Choose…".
fn shows_prompt(list: &Control) -> bool {
    let first = list.options.first().filter(|first| list.value.as_ref() == Some(first));
    first.is_some_and(|first| first.starts_with(['-', '—']) || first.ends_with(['…', '.']) || PROMPTS.occur_in(first))
}
