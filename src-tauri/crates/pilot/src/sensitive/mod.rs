//! What counts as sensitive. Rules decide it, never a model, since page text can steer one.

#[cfg(test)]
mod tests;
mod vocabulary;

use std::fmt;

use foxhand_protocol::{
    page::{Control, ControlKind, State},
    tools::Action,
};
pub(crate) use vocabulary::DECLINING;
use vocabulary::{ASSENT, CHARGES, COOKIES, EXPLAINING, LOOKING, MESSAGE_FIELDS, NEGATIONS, VOCABULARIES, WARNINGS};

use crate::{address, facts::ControlFacts, words};

/// A link with a longer label is a title or a sentence.
const LONGEST_COMMAND: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Risk {
    Pay,
    Delete,
    Send,
    Publish,
    SignOut,
    Consent,
}

/// Reads as a clause, such as `it may delete something (its label says "remove")`, and holds no text from the page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sensitive {
    pub risk: Risk,
    evidence: String,
}

impl Sensitive {
    fn new(risk: Risk, evidence: &str) -> Self {
        Self { risk, evidence: evidence.to_owned() }
    }

    fn said_by(source: &str) -> impl Fn((Risk, &str)) -> Self {
        move |(risk, phrase)| Self { risk, evidence: format!("{source} says \"{phrase}\"") }
    }
}

impl fmt::Display for Sensitive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let effect = match self.risk {
            Risk::Pay => "spend money",
            Risk::Delete => "delete something",
            Risk::Send => "send something",
            Risk::Publish => "publish something",
            Risk::SignOut => "sign the user out",
            Risk::Consent => "give consent",
        };
        write!(formatter, "it may {effect} ({})", self.evidence)
    }
}

/// Judges an action on a control that carries its facts. `text` and `submit` are those of `browser_act`.
pub fn sensitive_action(action: Action, control: &Control, text: Option<&str>, submit: bool) -> Option<Sensitive> {
    let text = text.unwrap_or_default();
    let own = match action {
        Action::Click | Action::DoubleClick | Action::Check => activating(control),
        Action::Press => pressing(text, control),
        // In a field of one line, a line break is the Enter key.
        Action::Type if text.contains(['\n', '\r']) && control.facts().input_type.is_some() => entering(control),
        Action::Uncheck if control.kind() != ControlKind::Toggle => activating(control),
        Action::Select => in_label(text, true)
            // "Pay by card" in a list does nothing until its form is submitted; in a menu it is a command.
            .filter(|(risk, _)| {
                control.kind() != ControlKind::List || matches!(risk, Risk::Delete | Risk::SignOut | Risk::Publish)
            })
            .map(Sensitive::said_by("the option")),
        Action::Type | Action::Uncheck | Action::RightClick | Action::Hover | Action::Drag => None,
    };
    own.or_else(|| submit.then(|| pressing("Enter", control)).flatten())
}

/// Judges accepting a dialog with this message.
pub fn sensitive_dialog(message: &str) -> Option<Sensitive> {
    let words = words::plain(message);
    let first = |risk, phrases: words::Phrases| phrases.occurrences(&words).next().map(|(_, phrase)| (risk, phrase));
    let named = VOCABULARIES.iter().find_map(|vocabulary| first(vocabulary.risk, vocabulary.clear));
    named
        .or_else(|| first(Risk::Delete, WARNINGS))
        .or_else(|| first(Risk::Pay, CHARGES))
        .or_else(|| first(Risk::Consent, COOKIES))
        .or_else(|| VOCABULARIES.iter().find_map(|vocabulary| first(vocabulary.risk, vocabulary.on_buttons)))
        .map(Sensitive::said_by("the question"))
}

fn pressing(keys: &str, control: &Control) -> Option<Sensitive> {
    let key = keys.rsplit('+').next().unwrap_or_default();
    let is_field = control.takes_text();
    // The extension reads "En-ter" as Enter, too.
    match key.replace(|letter: char| !letter.is_alphabetic(), "").to_lowercase().as_str() {
        "enter" | "return" | "numpadenter" => entering_any(control),
        "" if key.contains(['\n', '\r']) => entering_any(control),
        "space" | "spacebar" if !is_field => activating(control),
        "" if !is_field && key == " " => activating(control),
        "delete" | "del" if !is_field => Some(Sensitive::new(Risk::Delete, "it is the Delete key outside a field")),
        _ => None,
    }
}

/// Enter submits the form from a field, a list or a checkbox, and is a click on anything else.
fn entering_any(control: &Control) -> Option<Sensitive> {
    let submits = control.takes_text() || matches!(control.kind(), ControlKind::Toggle | ControlKind::List);
    if submits { entering(control) } else { activating(control) }
}

fn entering(field: &Control) -> Option<Sensitive> {
    let form = field.facts().form.as_ref();
    if is_in_card_form(field) {
        return Some(card_form());
    }
    if let Some(form) = form.filter(|form| is_labelled(&form.submit_label)) {
        return in_label(&form.submit_label, true).map(Sensitive::said_by("its form's button"));
    }
    let by_address = form.and_then(|form| in_address(&form.action)).map(Sensitive::said_by("its form's address"));
    let is_message = field.kind() == ControlKind::TextField && MESSAGE_FIELDS.occur_in(&field.name);
    by_address.or_else(|| is_message.then(|| Sensitive::new(Risk::Send, "it is Enter in a message field")))
}

fn activating(control: &Control) -> Option<Sensitive> {
    let facts = control.facts();
    match control.kind() {
        ControlKind::TextField | ControlKind::SearchField | ControlKind::List | ControlKind::FileInput => None,
        // A ticked box such as "Pay by card" does nothing until its form is submitted; a switch acts at once.
        ControlKind::Toggle => in_label(&control.name, false)
            .filter(|(risk, _)| (*risk == Risk::Consent && !control.is(State::Checked)) || control.role == "switch")
            .map(Sensitive::said_by("its label")),
        ControlKind::Link | ControlKind::Button | ControlKind::Other => {
            let may_submit = facts.submits || (control.kind() == ControlKind::Button && !facts.opens);
            by_label(control)
                .or_else(|| (is_in_card_form(control) && may_submit).then(card_form))
                .or_else(|| by_address(control))
                .or_else(|| sensitive_dialog(facts.overlay.as_deref().filter(|_| is_assent(&control.name))?))
        }
    }
}

fn is_in_card_form(control: &Control) -> bool {
    let facts = control.facts();
    facts.near_card_fields == Some(true) || facts.form.as_ref().is_some_and(|form| form.has_card_fields)
}

fn card_form() -> Sensitive {
    Sensitive::new(Risk::Pay, "its form has card fields")
}

fn is_labelled(name: &str) -> bool {
    name.chars().filter(|character| character.is_alphabetic()).count() > 1
}

fn is_assent(label: &str) -> bool {
    ASSENT.occurrences(&words::plain(label)).any(|(at, _)| at == 0) && !DECLINING.occur_in(label)
}

fn by_label(control: &Control) -> Option<Sensitive> {
    if control.name.contains('🗑') {
        return Some(Sensitive::new(Risk::Delete, "its label is a waste basket"));
    }
    let found = match control.destination() {
        Some(href) if control.role != "button" => in_link_label(&control.name, href),
        _ => in_label(&control.name, true),
    };
    found.map(Sensitive::said_by("its label"))
}

/// Most links only lead to a page, and many pages are about deleting or sending.
fn in_link_label(label: &str, href: &str) -> Option<(Risk, &'static str)> {
    // As in "#method.remove", "trait.Send.html" or, for a keyword in capitals, "sql-delete.html".
    let place = address::ending(href);
    let is_keyword = !label.contains(char::is_lowercase) && address::path(href).ends_with(".html");
    let names_a_member = address::query(href).is_empty()
        && (place.ends_with(&format!(".{label}"))
            || (is_keyword && place.ends_with(&format!("-{}", label.to_lowercase()))));
    let prose = label.split_whitespace().filter(|chunk| !words::is_identifier(chunk));
    // A hyphen makes one word: "Accept-Language", "Sign-out".
    let prose: Vec<_> = prose.map(|chunk| chunk.trim_end_matches("-vous").replace('-', "")).collect();
    let is_title = prose.len() > LONGEST_COMMAND
        || EXPLAINING
            .occurrences(&words::plain(label))
            .any(|(at, phrase)| at == 0 || matches!(phrase, "how" | "guide"));
    if names_a_member || is_title { None } else { in_label(&prose.join(" "), false) }
}

fn in_label(label: &str, is_button: bool) -> Option<(Risk, &'static str)> {
    let words = if is_button { words::of_markup(label) } else { words::plain(label) };
    let is_negated = |at: usize| at > 0 && NEGATIONS.has(&words[at - 1]);
    let only_looks = words.first().is_some_and(|word| LOOKING.has(word));
    let is_verb = |at: usize| is_button && (at == 0 || (at + 1 == words.len() && !only_looks));
    let declines = DECLINING.occur_in(label);
    VOCABULARIES.iter().filter(|vocabulary| !(declines && vocabulary.risk == Risk::Consent)).find_map(|vocabulary| {
        let doubtful = vocabulary.on_buttons.occurrences(&words).filter(|(at, _)| is_verb(*at));
        let mut found = vocabulary.clear.occurrences(&words).chain(doubtful);
        found.find(|(at, _)| !is_negated(*at)).map(|(_, phrase)| (vocabulary.risk, phrase))
    })
}

/// The whole address counts for a control without a label. With one, only an address that is plainly a command does.
fn by_address(control: &Control) -> Option<Sensitive> {
    let facts = control.facts();
    let form_action = facts.form.as_ref().filter(|_| facts.submits).map(|form| form.action.as_str());
    let url = control.destination().or(form_action)?;
    let found = if is_labelled(&control.name) {
        let last_segment = address::path(url).trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let is_command = |name: &str| matches!(name, "action" | "do" | "op" | "cmd" | "_method");
        let pairs = address::query(url).split('&').filter_map(|pair| pair.split_once('='));
        let mut commands = pairs.filter(|(name, _)| is_command(name)).map(|(_, value)| value).chain([last_segment]);
        commands.find_map(|command| {
            let whole = words::of_markup(command).join(" ");
            in_label(&whole, false)
                .filter(|(risk, phrase)| *phrase == whole && matches!(risk, Risk::SignOut | Risk::Delete))
        })
    } else {
        in_address(url)
    };
    found.map(Sensitive::said_by("its address"))
}

fn in_address(url: &str) -> Option<(Risk, &'static str)> {
    let rest = address::decode(&url[address::origin(url).len()..]);
    in_label(&words::of_markup(&rest).join(" "), false)
}
