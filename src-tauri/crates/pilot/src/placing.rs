//! Which field takes which value. Whole names decide, so "Password" is not "Password hint".

use foxhand_policy::{
    facts::{ControlFacts, SurveyFacts},
    words,
};
use foxhand_protocol::{
    goal::FieldValue,
    page::{Control, ControlKind, Node, State},
    step::Verb,
};
use indexmap::IndexMap;

use crate::{decider::Placement, lexicon::WORDS, obstacle, offer, situation::Situation, token::stems};

/// How a value's name fits a field, the weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The name says what kind of field it is: a search box, an email field, the form's main text.
    Kind,
    /// A remote decider matched them.
    Decided,
    /// The label has more words, which the goal or the heading has too: "Repository name".
    Qualified,
    /// Its `name`, `id` or placeholder.
    Hint,
    Label,
}

/// The fields that can still be given a value.
pub fn open_fields(situation: Situation<'_>) -> impl Iterator<Item = (usize, &Control)> {
    situation.controls().filter(move |(_, control)| {
        let is_field = control.takes_text() || matches!(control.kind(), ControlKind::List | ControlKind::Toggle);
        let is_locked = control.is(State::Disabled) || (control.is(State::ReadOnly) && control.role != "combobox");
        is_field && !is_locked && !obstacle::is_captcha(control) && !offer::is_used(situation, control)
    })
}

/// For the one form that takes most of the values, in reading order. `decided` pairs values with fields.
pub fn placements(situation: Situation, decided: &[(usize, usize)]) -> Vec<Placement> {
    if situation.unplaced().next().is_none() {
        return Vec::new();
    }
    let mut forms: IndexMap<Option<Node>, Vec<usize>> = IndexMap::new();
    for (at, field) in open_fields(situation) {
        forms.entry(field.form_node()).or_default().push(at);
    }
    let is_in_margin = |placed: &[Placement]| placed.iter().all(|it| situation.control(it.at).is_in_margin());
    let begun = situation.filled().next().and_then(|event| event.control()).map(ControlFacts::form_node);
    let plans = forms.iter().rev().map(|(form, fields)| (Some(*form) == begun, assign(situation, fields, decided)));
    // One field that happens to share a name, such as a newsletter's "Email", is not the form that was meant.
    let is_meant = |(_, placed): &(bool, Vec<Placement>)| match &placed[..] {
        [only] => !is_in_margin(placed) || situation.control(only.at).kind() == ControlKind::SearchField,
        others => !others.is_empty(),
    };
    let best = plans.filter(is_meant).max_by_key(|(is_begun, placed)| (*is_begun, placed.len(), !is_in_margin(placed)));
    best.map(|(_, placed)| placed).unwrap_or_default()
}

fn assign(situation: Situation, fields: &[usize], decided: &[(usize, usize)]) -> Vec<Placement> {
    let mut pairs = Vec::new();
    for (index, value) in situation.unplaced() {
        for &at in fields {
            let decided = decided.contains(&(index, at)).then_some(Fit::Decided);
            if let Some((fit, verb)) = suit(situation, value, situation.control(at), decided) {
                pairs.push((fit, Placement { value: Some(index), at, verb }));
            }
        }
    }
    pairs.sort_by_key(|(fit, _)| std::cmp::Reverse(*fit));
    let mut placed = Vec::new();
    while let Some((fit, first)) = pairs.first().cloned() {
        let mut rivals = pairs[1..].iter().filter(|(other_fit, other)| other.value == first.value && *other_fit == fit);
        let is_tied =
            rivals.any(|(_, rival)| !are_blank_rows(situation.control(first.at), situation.control(rival.at)));
        pairs.retain(|(_, other)| other.value != first.value && (is_tied || other.at != first.at));
        if !is_tied {
            placed.push(first);
        }
    }
    // Enter in a search field sends the form, so that field comes last.
    placed.sort_by_key(|it| (situation.control(it.at).kind() == ControlKind::SearchField, it.at));
    placed
}

/// The spare rows of a form are filled from the top. Rows that differ in anything are other things.
fn are_blank_rows(one: &Control, other: &Control) -> bool {
    let (facts, others) = (one.facts(), other.facts());
    (&one.name, &one.value, &facts.item, &facts.section) == (&other.name, &other.value, &others.item, &others.section)
}

fn suit(situation: Situation, value: &FieldValue, field: &Control, decided: Option<Fit>) -> Option<(Fit, Verb)> {
    let fit = fit(situation, &value.name, field).max(decided);
    let text = value.value.clone();
    match field.kind() {
        ControlKind::SearchField => Some((fit?, Verb::Type { text, submit: true })),
        ControlKind::Toggle => {
            let facts = field.facts();
            // In a group, the name stands for the group and the value for one of its boxes.
            let is_group = |name: &Option<String>| name.as_deref().is_some_and(|name| key(name) == key(&value.name));
            let is_in_group = is_group(&facts.section) || is_hinted(&value.name, field) || decided.is_some();
            if is_in_group && words::plain(&field.name) == words::plain(&text) {
                return Some((Fit::Label, Verb::Check { checked: true }));
            }
            let checked = WORDS.fields.yes.include(&text);
            let is_clear = checked || (field.role != "radio" && (WORDS.fields.no.include(&text) || text.is_empty()));
            let fit = fit.filter(|fit| is_clear && (field.role != "radio" || *fit == Fit::Label))?;
            Some((fit, Verb::Check { checked }))
        }
        _ => Some((fit?, Verb::Set { text })),
    }
}

fn fit(situation: Situation, name: &str, field: &Control) -> Option<Fit> {
    let (facts, wanted) = (field.facts(), key(name));
    let label = field.name.split('(').next().unwrap_or_default();
    let with_section = format!("{} {label}", facts.section.as_deref().unwrap_or_default());
    let mut names = label.split(" or ").flat_map(|part| part.split('/')).chain([label, &field.name, &with_section]);
    let is_qualified = || {
        let heading = situation.survey().main_heading().unwrap_or_default();
        let known: Vec<_> = stems(&situation.goal.args.goal).chain(stems(heading)).collect();
        let (label, name) = (name_stems(label), name_stems(name));
        label.strip_suffix(&name[..]).is_some_and(|qualifiers| qualifiers.iter().all(|word| known.contains(word)))
    };
    let is_of_kind = || match (field.kind(), facts.input_type.as_deref()) {
        (ControlKind::SearchField, _) => WORDS.fields.search.occur_in(name),
        (ControlKind::TextField, None) => {
            let described = format!("{label} {}", facts.field_hints.as_deref().unwrap_or_default());
            WORDS.fields.main_text.include(name) && WORDS.fields.text_box.occur_in(&words::part_humps(&described))
        }
        (_, Some(kind @ ("email" | "password" | "url"))) => wanted == kind,
        (_, Some("tel")) => wanted == "phone",
        _ => false,
    };
    if wanted.is_empty() {
        None
    } else if names.any(|name| key(name) == wanted) {
        Some(Fit::Label)
    } else if is_hinted(name, field) {
        Some(Fit::Hint)
    } else if is_qualified() {
        Some(Fit::Qualified)
    } else {
        is_of_kind().then_some(Fit::Kind)
    }
}

/// `user_name` and `issue[subject]` are "Username" and "Subject".
fn is_hinted(name: &str, field: &Control) -> bool {
    let hints = field.facts().field_hints.as_deref().unwrap_or_default();
    hints.split('\n').any(|hint| key(hint.rsplit('[').next().unwrap_or_default()) == key(name))
}

/// Without the words that only remark on a field, unless it has no others.
fn name_words(name: &str) -> Vec<String> {
    let all = words::of_markup(name);
    let counts = |word: &&String| !words::is_stop(word) && !WORDS.fields.remarks.has(word);
    let counted: Vec<_> = all.iter().filter(counts).cloned().collect();
    if counted.is_empty() { all } else { counted }
}

fn name_stems(name: &str) -> Vec<String> {
    name_words(name).iter().map(|word| words::stem(word)).collect()
}

/// Equal for two spellings of one name.
fn key(name: &str) -> String {
    words::stem(&name_words(name).concat())
}

/// The field that the clause names for `typeText`: "enter the nickname".
pub fn for_typed_text(situation: Situation) -> Option<Placement> {
    let text = situation.to_type()?;
    let terms: Vec<_> = situation.clause().terms.iter().map(|term| &term.stem).collect();
    let is_named = |field: &Control| {
        let label = name_stems(&field.name);
        !label.is_empty() && label.iter().all(|word| terms.contains(&word))
    };
    let fields = open_fields(situation).filter(|(_, field)| field.kind() == ControlKind::TextField);
    let named: Vec<_> = fields.filter(|(_, field)| !field.is_password() && is_named(field)).collect();
    let [(at, _)] = named[..] else { return None };
    Some(Placement { value: None, at, verb: Verb::Set { text: text.to_owned() } })
}
