//! What counts as sensitive. Rules decide it, never a model, since page text can steer one. Structure comes first.

use foxhand_protocol::{
    page::{Control, ControlKind, State},
    step::{Chord, Risk, Sensitive},
};

use crate::{
    address::Address,
    facts::ControlFacts,
    labels::{self, said_by},
    vocabulary::VOCABULARY,
    words,
};

/// A link to a numbered record with a longer label than this bears the record's title.
const LONGEST_COMMAND: usize = 3;

fn because(risk: Risk, evidence: &str) -> Sensitive {
    Sensitive { risk, evidence: evidence.to_owned() }
}

/// Judges accepting a dialog with this message.
pub fn sensitive_dialog(message: &str) -> Option<Sensitive> {
    labels::in_question(message).map(said_by("the question"))
}

/// The risk of what a request in plain words asks for.
pub fn risk_named_by(request: &str) -> Option<Risk> {
    labels::in_command(request).map(|(risk, _)| risk)
}

pub(crate) fn pressing(chord: &Chord, control: &Control) -> Option<Sensitive> {
    let is_field = control.takes_text();
    // Enter submits the form from a field, a list or a checkbox, and is a click on anything else.
    let submits = is_field || matches!(control.kind(), ControlKind::Toggle | ControlKind::List);
    match chord.key.as_str() {
        "Enter" if submits => entering(control),
        "Enter" | " " if !is_field => activating(control),
        "Delete" if !is_field => Some(because(Risk::Delete, "it is the Delete key outside a field")),
        _ => None,
    }
}

fn entering(field: &Control) -> Option<Sensitive> {
    let form = field.facts().form.as_ref();
    if is_in_card_form(field) {
        return Some(card_form());
    }
    if let Some(form) = form.filter(|form| is_labelled(&form.submit_label)) {
        return labels::in_command(&form.submit_label).map(said_by("its form's button"));
    }
    let by_address = form.and_then(|form| labels::in_address(&Address::new(&form.action)));
    let is_message = field.kind() == ControlKind::TextField && VOCABULARY.message_fields.occur_in(&field.name);
    let by_name = || is_message.then(|| because(Risk::Send, "it is Enter in a message field"));
    by_address.map(said_by("its form's address")).or_else(by_name)
}

pub(crate) fn activating(control: &Control) -> Option<Sensitive> {
    match control.kind() {
        ControlKind::TextField | ControlKind::SearchField | ControlKind::List | ControlKind::FileInput => None,
        // A ticked box such as "Pay by card" does nothing until its form is submitted; a switch acts at once.
        ControlKind::Toggle => labels::in_link(&control.name)
            .filter(|(risk, _)| (*risk == Risk::Consent && !control.is(State::Checked)) || control.role == "switch")
            .map(said_by("its label")),
        // The same holds for an option of a list, unless it is a command.
        _ if control.role == "option" => labels::in_command(&control.name)
            .filter(|(risk, _)| matches!(risk, Risk::Delete | Risk::SignOut | Risk::Publish))
            .map(said_by("the option")),
        ControlKind::Link | ControlKind::Button | ControlKind::Other => {
            by_label(control).or_else(|| by_structure(control)).or_else(|| by_address(control))
        }
    }
}

fn by_structure(control: &Control) -> Option<Sensitive> {
    let facts = control.facts();
    let acts = !control.is_plain_link() && !facts.opens && control.role != "tab";
    let is_routine = VOCABULARY.routine.begin(&control.name) || VOCABULARY.view_state.occur_in(&control.name);
    let is_assent = VOCABULARY.assent.begin(&control.name) && !VOCABULARY.declining.occur_in(&control.name);
    let question = facts.confirmation.as_deref().or(facts.overlay.as_deref().filter(|_| is_assent));
    if facts.method.as_deref() == Some("delete") {
        Some(because(Risk::Delete, "it sends a DELETE request"))
    } else if acts && is_in_card_form(control) {
        Some(card_form())
    } else if let Some(sensitive) = question.and_then(sensitive_dialog) {
        Some(sensitive)
    } else if !acts || is_routine {
        None
    } else if control.name.contains('🗑') {
        Some(because(Risk::Delete, "its label is a waste basket"))
    } else if labels::has_price(&control.name) && control.kind() != ControlKind::Other {
        Some(because(Risk::Pay, "its label has a price"))
    } else if facts.danger && !VOCABULARY.dismissing.include(&control.name) {
        Some(because(Risk::Irreversible, "it is styled as dangerous"))
    } else {
        facts.icon.as_deref().and_then(labels::in_icon).map(said_by("its icon"))
    }
}

fn is_in_card_form(control: &Control) -> bool {
    let facts = control.facts();
    facts.near_card_fields == Some(true) || facts.form.as_ref().is_some_and(|form| form.has_card_fields)
}

fn card_form() -> Sensitive {
    because(Risk::Pay, "its form has card fields")
}

fn is_labelled(name: &str) -> bool {
    name.chars().filter(|character| character.is_alphabetic()).count() > 1
}

fn by_label(control: &Control) -> Option<Sensitive> {
    let found = if control.is_plain_link() {
        labels::in_link(&control.name).filter(|(risk, phrase)| *risk == Risk::SignOut || !is_title(control, phrase))
    } else {
        let may_be_icon = is_short(&control.name) && !VOCABULARY.negations.occur_in(&control.name);
        labels::in_command(&control.name).or_else(|| labels::in_icon(&control.name).filter(|_| may_be_icon))
    };
    found.map(said_by("its label"))
}

fn is_short(label: &str) -> bool {
    words::plain(label).len() <= LONGEST_COMMAND
}

/// Whether a link's label, which holds this verb, is the title of what it leads to: of a file or a part of a page that
/// is named after the verb, or of a numbered record.
pub(crate) fn is_title(link: &Control, verb: &[String]) -> bool {
    let Some(address) = link.address() else { return false };
    let is_document = address.is_static_file() || address.fragment().is_some_and(|part| !part.contains('/'));
    let is_named_after = words::fold(&address.ending()).contains(&verb[0]);
    let is_record = address.query().is_empty() && words::is_number(&address.ending());
    (is_document && is_named_after) || (is_record && !is_short(&link.name))
}

/// The whole address counts for a control without a label. With one, only an address that is plainly a command does.
fn by_address(control: &Control) -> Option<Sensitive> {
    let facts = control.facts();
    let form_action = || facts.form.as_ref().filter(|_| facts.submits).map(|form| Address::new(&form.action));
    let address = control.address().or_else(form_action)?;
    let is_command = |verb: &Vec<String>| {
        let (risk, phrase) = labels::in_words(verb)?;
        let counts = risk == Risk::SignOut || (risk == Risk::Delete && !address.is_static_file());
        (counts && phrase.len() == verb.len()).then_some((risk, phrase))
    };
    let found = match is_labelled(&control.name) {
        _ if facts.keeps_path => labels::verbs_in_query(&address).iter().find_map(is_command),
        true => labels::verbs_of(&address).iter().find_map(is_command),
        false => labels::in_address(&address),
    };
    found.map(said_by("its address"))
}
