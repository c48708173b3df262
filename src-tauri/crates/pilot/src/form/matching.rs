//! Which field takes which value. Values stay on this machine, so their names alone decide.

use foxhand_protocol::{
    goal::FieldValue,
    page::{Control, ControlKind, Node, Survey},
    tools::Action,
};
use indexmap::IndexMap;

use super::open_fields;
use crate::{
    facts::ControlFacts,
    journey::Journey,
    thesaurus::are_synonyms,
    words::{self, Phrases, STOP},
};

const YES: Phrases = Phrases("true, yes, on, checked, check, 1, x, y, oui, ja, si");
const NO: Phrases = Phrases("false, no, off, unchecked, uncheck, 0, n, non, nein");
const SEARCH: Phrases = Phrases("search, query, q, keyword, keywords, term, terms");
/// Below this, a name and a field have too little in common.
const LEAST_LIKENESS: f64 = 0.5;

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// An index into the survey's controls.
    pub at: usize,
    pub name: String,
    pub value: String,
    pub action: Action,
}

pub fn is_yes_or_no(value: &str) -> bool {
    YES.include(value) || NO.include(value)
}

/// The entries for the one form that suits the values best, in reading order. `known` are a decider's own matches.
pub fn plan(survey: &Survey, journey: &Journey, known: &[(String, usize)], may_search: bool) -> Vec<Entry> {
    if journey.to_fill.is_empty() {
        return Vec::new();
    }
    let mut forms: IndexMap<Option<Node>, Vec<(usize, &Control)>> = IndexMap::new();
    for (at, field) in open_fields(survey, journey) {
        if may_search || field.kind() != ControlKind::SearchField {
            forms.entry(field.form_node()).or_default().push((at, field));
        }
    }
    let is_in_margin = |entries: &[Entry]| entries.iter().all(|entry| survey.controls[entry.at].is_in_margin());
    // One field that happens to share a name, such as a newsletter's "Email", is not the form that was meant.
    let is_meant = |entries: &Vec<Entry>| match entries.as_slice() {
        [] => false,
        [only] => {
            let field = &survey.controls[only.at];
            let is_alone = forms[&field.form_node()].len() == 1;
            let is_begun = survey.controls.iter().any(|other| journey.filled.contains(&other.node));
            field.kind() == ControlKind::SearchField
                || is_begun
                || (!field.is_in_margin() && (is_alone || journey.to_fill.len() == 1))
        }
        _ => true,
    };
    let plans = forms.values().rev().map(|fields| assign(&journey.to_fill, fields, known)).filter(is_meant);
    plans.max_by_key(|entries| (entries.len(), !is_in_margin(entries))).unwrap_or_default()
}

fn assign(values: &[FieldValue], fields: &[(usize, &Control)], known: &[(String, usize)]) -> Vec<Entry> {
    let mut pairs = Vec::new();
    for (index, value) in values.iter().enumerate() {
        for (at, field) in fields {
            let is_known = known.contains(&(value.name.clone(), *at));
            let Some((action, likeness)) = suit(value, field, is_known) else { continue };
            pairs.push((
                likeness,
                index,
                Entry { at: *at, name: value.name.clone(), value: value.value.clone(), action },
            ));
        }
    }
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut entries = Vec::new();
    while let Some((likeness, index, entry)) = pairs.first().cloned() {
        // "Name" suits "First name" and "Last name" equally, so it goes in neither.
        let is_tied = pairs[1..].iter().any(|other| other.1 == index && other.0 == likeness && likeness < 1.0);
        pairs.retain(|other| other.1 != index && (is_tied || other.2.at != entry.at));
        entries.extend((!is_tied).then_some(entry));
    }
    entries.sort_by_key(|entry| entry.at);
    entries
}

fn suit(value: &FieldValue, field: &Control, is_known: bool) -> Option<(Action, f64)> {
    let facts = field.facts();
    let name = stems(&value.name);
    let [label, hints, section, context] =
        [Some(&field.name), facts.field_hints.as_ref(), facts.section.as_ref(), facts.context.as_ref()]
            .map(|text| text.map(|text| stems(text)).unwrap_or_default());
    let holds_name = |words: &[String]| is_within(&name, words);
    let likeness = [
        (holds_name(&label), 0.7 + 0.3 * name.len() as f64 / label.len().max(name.len()).max(1) as f64),
        (holds_name(&[label.clone(), section.clone()].concat()) && is_within(&label, &name), 0.85),
        (is_known, 0.75),
        (field.kind() == ControlKind::SearchField && SEARCH.occur_in(&value.name), 0.7),
        (holds_name(&hints), 0.65),
        (is_within(&label, &name), 0.6),
        (facts.input_type.as_deref().is_some_and(|kind| holds_name(&stems(kind))), 0.55),
    ];
    let likeness = likeness.iter().filter(|(applies, _)| *applies).map(|(_, likeness)| *likeness).fold(0.0, f64::max);
    let action = match field.kind() {
        ControlKind::List if likeness >= LEAST_LIKENESS && !may_offer(field, &value.value) => {
            return Some((Action::Select, LEAST_LIKENESS));
        }
        ControlKind::List => Action::Select,
        ControlKind::Toggle => {
            // In a group, the name stands for the group and the value for one of its boxes.
            let wanted = stems(&value.value);
            if [&hints, &section, &context].iter().any(|words| holds_name(words)) && is_within(&wanted, &label) {
                return Some((Action::Check, 0.7 + 0.3 * wanted.len() as f64 / label.len().max(wanted.len()) as f64));
            }
            if words::plain(&value.value) == words::plain(&field.name) && field.role == "radio" {
                return Some((Action::Check, 0.6));
            }
            match (YES.include(&value.value), NO.include(&value.value) || value.value.is_empty()) {
                (true, _) => Action::Check,
                (_, true) if field.role != "radio" => Action::Uncheck,
                _ => return None,
            }
        }
        _ => Action::Type,
    };
    (likeness >= LEAST_LIKENESS).then_some((action, likeness))
}

/// False for a list that is known to have no such option, so that any other field of that name goes first.
fn may_offer(list: &Control, value: &str) -> bool {
    !list.has_all_options() || list.options.iter().any(|option| words::fold(option).contains(&words::fold(value)))
}

fn stems(text: &str) -> Vec<String> {
    let all = words::of_markup(text);
    let has_content = all.iter().any(|word| !STOP.has(word));
    all.iter().filter(|word| !has_content || !STOP.has(word)).map(|word| words::stem(word)).collect()
}

/// "firstname" is within "First name", too.
fn is_within(part: &[String], whole: &[String]) -> bool {
    let is_there = |word: &String| whole.iter().any(|other| other == word || are_synonyms(word, other));
    let is_joined = || words::stem(&whole.concat()) == words::stem(&part.concat()) || whole.contains(&part.concat());
    !part.is_empty() && (part.iter().all(is_there) || is_joined())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{Fixture, control, field, survey, values};

    fn planned<const N: usize>(fields: [Control; N], given: &[(&str, &str)]) -> Vec<(usize, String, Action)> {
        let entries = plan(&survey("/", "Form", fields), &Journey::new(None, values(given)), &[], true);
        entries.into_iter().map(|entry| (entry.at, entry.value, entry.action)).collect()
    }

    #[test]
    fn names_find_their_fields_by_label_markup_synonym_and_group() {
        let radio =
            |name| control(ControlKind::Toggle, "radio", name).with(|facts| facts.section = Some("Size".into()));
        let fields = [
            field("Your first name *"),
            field("Courriel").with(|facts| facts.field_hints = Some("user_email".into())),
            field("Telephone"),
            control(ControlKind::List, "combobox", "Country"),
            radio("Large"),
            radio("Extra large"),
            control(ControlKind::Toggle, "checkbox", "Send me the newsletter"),
        ];
        let given = [
            ("size", "large"),
            ("E-mail", "a@b.test"),
            ("firstName", "Ada"),
            ("phone", "1"),
            ("country", "Peru"),
            ("newsletter", "no"),
        ];
        let expected = [
            (0, "Ada", Action::Type),
            (1, "a@b.test", Action::Type),
            (2, "1", Action::Type),
            (3, "Peru", Action::Select),
            (4, "large", Action::Check),
            (6, "no", Action::Uncheck),
        ];
        assert_eq!(planned(fields, &given), expected.map(|(at, value, action)| (at, value.to_owned(), action)));
    }

    #[test]
    fn a_name_that_suits_two_fields_equally_goes_in_neither() {
        assert_eq!(planned([field("First name"), field("Last name")], &[("name", "Ada")]), []);
        assert_eq!(planned([field("Confirm password"), field("Password")], &[("password", "x")])[0].0, 1);
    }

    #[test]
    fn a_footer_s_newsletter_field_does_not_take_the_address() {
        let footer = field("Email").with(|facts| facts.landmark = Some("contentinfo".into()));
        assert_eq!(planned([footer], &[("email", "a@b.test"), ("message", "Hello")]), []);
    }
}
