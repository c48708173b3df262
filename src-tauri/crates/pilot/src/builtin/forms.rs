//! What a form means for a clause: which field to type in, which button carries it on, whether it was submitted.

use std::collections::HashSet;

use foxhand_protocol::{
    page::{Control, ControlKind},
    tools::Action,
};

use super::{
    clause::{Clause, Purpose},
    reader::Reader,
    vocabulary::{AND, PROCEEDING, SEARCHING, THEN},
};
use crate::{
    facts::{ControlFacts, SurveyFacts},
    form,
    journey::{Kind, Taken},
    sensitive::{Risk, sensitive_action},
    verdict::Situation,
    words::{self, Phrases, STOP},
};

const ABOUT_ANY_FORM: Phrases = Phrases("form, submit, formulaire, formular, formulario");
const IN_ORDER_TO: Phrases = Phrases("to, pour, um, para");
const RETREATING: Phrases = Phrases("cancel, back, reset, clear, close, annuler, abbrechen, cancelar");

fn offered<'a>(situation: Situation<'a>) -> impl Iterator<Item = (usize, &'a Control)> {
    situation.offers.iter().map(move |offer| (offer.members[0], situation.control(offer.members[0])))
}

/// Where `typeText` goes: the field that the clause names, else a search field, else the page's only field.
pub fn field_to_type_in(situation: Situation, reader: &Reader) -> Option<usize> {
    let fields: Vec<_> = offered(situation).filter(|(_, control)| control.takes_text()).collect();
    let is_for_search = matches!(reader.clause.purpose, Purpose::Search | Purpose::Reach);
    let appeal = |field: &Control| {
        let is_search = field.kind() == ControlKind::SearchField || SEARCHING.occur_in(&field.name);
        (is_search && is_for_search, reader.hits([field.name.as_str()]).count(), is_search)
    };
    let (at, best) = fields.iter().rev().max_by_key(|(_, field)| (appeal(field), !field.is_in_margin()))?;
    (appeal(best) != (false, 0, false) || (fields.len() == 1 && !best.is_in_margin())).then_some(*at)
}

/// "Enter name and town" asks for no more than filling. "Enter the name and dispatch" does, though in an unknown word.
pub fn asks_only_to_fill(situation: Situation, clause: &Clause) -> bool {
    let Situation { survey, journey, .. } = situation;
    let fields = survey.controls.iter().filter(|it| !matches!(it.kind(), ControlKind::Link | ControlKind::Button));
    let values = journey.to_fill.iter().flat_map(|it| [&it.name, &it.value]).chain(&journey.to_type);
    let known: HashSet<_> = fields.map(|field| &field.name).chain(values).flat_map(|text| words::plain(text)).collect();
    words::plain(&clause.text).windows(2).all(|pair| {
        let joins = [AND, THEN, IN_ORDER_TO].iter().any(|joints| joints.has(&pair[0]));
        !joins || STOP.has(&pair[1]) || known.contains(&pair[1])
    })
}

/// Many sites keep their search field behind a button.
pub fn search_opener(situation: Situation) -> Option<usize> {
    let opens_search = |control: &Control| {
        !control.takes_text()
            && !control.facts().submits
            && control.name.split_whitespace().count() <= 2
            && (SEARCHING.occur_in(&control.name)
                || words::plain(&control.name).iter().any(|word| word.starts_with("search")))
    };
    offered(situation)
        .filter(|(_, control)| opens_search(control))
        .min_by_key(|(_, it)| it.href.is_some())
        .map(|it| it.0)
}

/// The button that submits the form which was just filled.
pub fn submit_button(situation: Situation, reader: &Reader, field: &Control) -> Option<usize> {
    let of_form = form::buttons(situation.survey, field);
    let default_label = field.facts().form.as_ref().map(|form| form.submit_label.as_str());
    let buttons =
        offered(situation).filter(|(at, control)| of_form.contains(at) && !RETREATING.occur_in(&control.name));
    let appeal = |button: &Control| {
        let label = reader.hits([button.name.as_str()]);
        let named = reader.clause.keys().filter(|term| label.has(*term)).count();
        (named, default_label == Some(&button.name), button.facts().submits, carries_on(button))
    };
    let appealing = buttons.filter(|(_, button)| appeal(button) != (0, false, false, false));
    appealing.min_by_key(|(_, button)| std::cmp::Reverse(appeal(button))).map(|(at, _)| at)
}

fn carries_on(button: &Control) -> bool {
    let commits = sensitive_action(Action::Click, button, None, false);
    PROCEEDING.occur_in(&button.name)
        || commits.is_some_and(|it| matches!(it.risk, Risk::Pay | Risk::Send | Risk::Publish))
}

/// After a step of something that is being done, the button with which the page asks to confirm or go on.
pub fn next_button(situation: Situation, reader: &Reader) -> Option<usize> {
    let last = situation.journey.last().filter(|last| last.kind == Kind::Click)?;
    let verb = reader.clause.keys().next()?;
    let was_submitted = was_submitted(situation);
    let asks = |(_, button): &(usize, &Control)| {
        let is_question = button.facts().overlay.is_some() && button.facts().overlay != last.control.facts().overlay;
        let confirms =
            Phrases("confirm, yes, ok").occur_in(&button.name) || reader.hits([button.name.as_str()]).has(verb);
        let goes_on =
            was_submitted && carries_on(button) && !SEARCHING.occur_in(&button.name) && !is_form_back(situation);
        let is_in_search = situation.survey.controls.iter().any(|other| {
            other.kind() == ControlKind::SearchField
                && other.form_node().is_some()
                && other.form_node() == button.form_node()
        });
        !button.is_in_margin() && ((is_question && confirms) || (goes_on && !is_in_search))
    };
    let buttons = offered(situation).filter(|(_, control)| control.kind() == ControlKind::Button);
    buttons.filter(|(_, button)| !RETREATING.occur_in(&button.name)).find(asks).map(|(at, _)| at)
}

/// The filling, if every action since has been the press of a button.
fn filling<'a>(situation: Situation<'a>) -> Option<&'a Taken> {
    let is_press = |taken: &&Taken| taken.kind == Kind::Click && taken.control.kind() == ControlKind::Button;
    let mut trail = situation.journey.trail.iter().rev().peekable();
    trail.next_if(is_press)?;
    trail.find(|taken| !is_press(taken)).filter(|taken| matches!(taken.kind, Kind::Fill | Kind::Type))
}

pub fn was_submitted(situation: Situation) -> bool {
    filling(situation).is_some()
}

pub fn was_search(situation: Situation) -> bool {
    filling(situation).is_some_and(|taken| SEARCHING.occur_in(&taken.control.name))
}

pub fn is_form_back(situation: Situation) -> bool {
    filling(situation).is_some_and(|Taken { control: field, .. }| {
        situation.survey.controls.iter().any(|control| control.role == field.role && control.name == field.name)
    })
}

/// Whether pressing this button is what the clause asks for, and not a login on the way to it.
pub fn is_what_clause_asks(situation: Situation, reader: &Reader, button: &Control) -> bool {
    let clause = reader.clause;
    let heading = situation.survey.main_heading();
    let around =
        reader.hits([Some(button.name.as_str()), heading, button.facts().section.as_deref()].into_iter().flatten());
    let is_login = button.facts().form.as_ref().is_some_and(|form| form.has_password);
    let is_about_it = if is_login {
        clause.keys().next().is_some_and(|verb| around.has(verb))
    } else {
        clause.keys().any(|term| around.has(term)) || was_submitted(situation)
    };
    clause.purpose == Purpose::Search || (clause.purpose == Purpose::Do && (is_about_it || is_about_any_form(clause)))
}

pub fn is_about_any_form(clause: &Clause) -> bool {
    clause.terms.iter().any(|term| ABOUT_ANY_FORM.has(&term.text))
}
