//! Makes a routine of a trail: the values that were used become its parameters.

use foxhand_protocol::{
    Error, Result,
    goal::FieldValue,
    step::Action,
    text::{quote, shorten},
    without_credentials,
};
use percent_encoding::percent_decode_str;

use crate::{
    dead_ends::without_dead_ends,
    format::MOST_STEPS,
    placeholders::{escape, first_free, is_name, is_same_name, parameters_in},
    routine::{Routine, Use},
    trail::Done,
};

pub struct Made {
    pub routine: Routine,
    /// The names of the values that no step used.
    pub unused: Vec<String>,
}

/// With no `values`, each text that was entered becomes a parameter. A secret always does.
pub fn make(trail: &[Done], values: Option<&[FieldValue]>) -> Result<Made> {
    let mut steps = trail.to_vec();
    let only_opens = |done: &Done| {
        done.arguments().action == Action::Open && done.arguments().text.is_some() && done.saved.step.expect.is_none()
    };
    let url = if steps.first().is_some_and(only_opens) {
        steps.remove(0).saved.step.step.text
    } else {
        steps.first().map(|first| first.from.clone())
    };
    let mut steps = without_dead_ends(steps);
    check_steps(&steps)?;
    let mut values = values.map_or_else(|| entered(&steps), <[_]>::to_vec);
    check_values(&values)?;
    for done in &mut steps {
        let is_given = |text: &&String| values.iter().any(|given| is_same(text, &given.value));
        let within = &mut done.saved.step.step.target.within;
        if let Some(place) = done.places.iter().find(is_given).filter(|_| within.iter().any(|own| !is_given(&own))) {
            *within = Some(place.clone());
        }
    }
    let url = url.filter(|url| !url.starts_with("about:"));
    let mut routine =
        Routine { url, steps: steps.iter().map(|done| done.saved.clone()).collect(), ..Routine::default() };
    let unused = mark(&mut routine, &values);
    values.retain(|given| !unused.contains(&given.name));
    routine.parameters = values.into_iter().map(|given| given.name).collect();
    for (saved, _) in routine.steps.iter_mut().zip(&steps).filter(|(_, done)| done.is_withheld) {
        let name = free_name(saved.step.step.target.label.as_deref(), &routine.parameters);
        saved.step.step.text = Some(format!("{{{name}}}"));
        routine.parameters.push(name);
    }
    Ok(Made { routine, unused })
}

fn check_steps(steps: &[Done]) -> Result<()> {
    let (message, next) = match steps.iter().position(|done| done.is_nameless) {
        _ if steps.is_empty() => ("There is no step to save.".into(), "Do the errand first, from opening its page on."),
        _ if steps.len() > MOST_STEPS => {
            (format!("A routine has at most {MOST_STEPS} steps."), "Save fewer, with `last`.")
        }
        Some(at) => (
            format!(
                "Step {} ({}) cannot be saved, since no words say where it acts.",
                at + 1,
                steps[at].arguments().action
            ),
            "Do the errand again with targets that have names, or save only the steps after it, with `last`.",
        ),
        None => return Ok(()),
    };
    Err(Error::bad_argument(message, next))
}

fn check_values(values: &[FieldValue]) -> Result<()> {
    for (index, FieldValue { name, value }) in values.iter().enumerate() {
        let twin = values[..index].iter().find(|other| is_same_name(&other.name, name) || is_same(&other.value, value));
        let fault = match twin {
            _ if !is_name(name) => "is no name for a parameter".into(),
            _ if value.trim().is_empty() => "has an empty value, which cannot be told from any other".into(),
            Some(other) => {
                format!("has the name or the value of {}, so nobody can tell which was used where", quote(&other.name))
            }
            None => continue,
        };
        let next = "Give each parameter a plain name, and do the errand with values that differ.";
        return Err(Error::bad_argument(format!("{} {fault}.", quote(&shorten(name, 80))), next));
    }
    Ok(())
}

/// What was typed or chosen, under the names of the fields.
fn entered(steps: &[Done]) -> Vec<FieldValue> {
    let mut values: Vec<FieldValue> = Vec::new();
    for step in steps.iter().filter(|done| !done.is_withheld).map(Done::arguments) {
        let text = step
            .text
            .as_ref()
            .filter(|text| matches!(step.action, Action::Set | Action::Type) && !text.trim().is_empty());
        if let Some(text) = text.filter(|text| values.iter().all(|known| !is_same(&known.value, text))) {
            let taken: Vec<_> = values.iter().map(|known| known.name.clone()).collect();
            values.push(FieldValue { name: free_name(step.target.label.as_deref(), &taken), value: text.clone() });
        }
    }
    values
}

fn free_name(label: Option<&str>, taken: &[String]) -> String {
    let words =
        label.unwrap_or_default().split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    let stem = Some(words.take(4).collect::<Vec<_>>().join(" "))
        .filter(|stem| is_name(&format!("{stem} 99")))
        .unwrap_or("Value".into());
    first_free(&stem, |name| taken.iter().any(|other| is_same_name(name, other)))
}

fn is_same(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

/// Puts `{name}` in the place of each value. Returns the names of those that stand nowhere.
fn mark(routine: &mut Routine, values: &[FieldValue]) -> Vec<String> {
    let whole: Vec<_> =
        routine.texts().filter(|(used, _)| *used != Use::Expectation).map(|(_, text)| text.clone()).collect();
    let is_whole_text = |given: &FieldValue| whole.iter().any(|text| is_same(text, &given.value));
    // A short value such as 12 stands in other texts by chance, once it is known to be a text of its own.
    let is_telling = |given: &&FieldValue| {
        given.value.trim().chars().count() > if given.value.contains(char::is_alphabetic) { 2 } else { 4 }
    };
    let (mut in_parts, by_chance): (Vec<_>, Vec<_>) =
        values.iter().partition(|given| is_telling(given) || !is_whole_text(given));
    in_parts.sort_by_key(|given| std::cmp::Reverse(given.value.len()));
    let mut seen = Vec::new();
    for (used, text) in routine.texts() {
        *text = match values.iter().find(|given| is_same(text, &given.value)) {
            Some(given) => format!("{{{}}}", given.name),
            None if used == Use::Address => mark_address(&without_credentials(text), &in_parts),
            None if used == Use::Expectation => mark_words(longest_without(text, &by_chance), &in_parts),
            None => mark_words(text, &in_parts),
        };
        seen.extend(parameters_in(text).map(str::to_owned));
    }
    values.iter().map(|given| given.name.clone()).filter(|name| !seen.contains(name)).collect()
}

/// Where a value first stands in a text as whole words.
fn first_in<'a>(text: &str, values: &[&'a FieldValue]) -> Option<(usize, usize, &'a FieldValue)> {
    let starts = text.char_indices().map(|(at, _)| at).filter(|at| !goes_on(text[..*at].chars().rev()));
    starts.flat_map(|start| values.iter().map(move |given| (start, start + given.value.trim().len(), *given))).find(
        |(start, end, given)| {
            text.get(*start..*end).is_some_and(|part| is_same(part, &given.value)) && !goes_on(text[*end..].chars())
        },
    )
}

/// Whether a word, a number or a date goes on with these characters.
fn goes_on(mut side: impl Iterator<Item = char>) -> bool {
    match side.next() {
        Some('.' | ',' | '-' | ':' | '/') => side.next().is_some_and(|next| next.is_ascii_digit()),
        next => next.is_some_and(char::is_alphanumeric),
    }
}

fn mark_words(text: &str, values: &[&FieldValue]) -> String {
    let (mut marked, mut rest) = (String::new(), text);
    while let Some((start, end, given)) = first_in(rest, values) {
        marked += &format!("{}{{{}}}", escape(&rest[..start]), given.name);
        rest = &rest[end..];
    }
    marked + &escape(rest)
}

/// "1 plant was changed" may or may not hold the value 1, and "plant was changed" is true either way.
fn longest_without<'a>(text: &'a str, values: &[&FieldValue]) -> &'a str {
    let Some((start, end, _)) = first_in(text, values) else { return text };
    let (before, after) = (text[..start].trim(), longest_without(text[end..].trim(), values));
    if before.len() > after.len() { before } else { after }
}

/// Only a whole segment of the path or a whole value of the query is taken for one.
fn mark_address(url: &str, values: &[&FieldValue]) -> String {
    const DELIMITERS: [char; 5] = ['/', '?', '&', '=', '#'];
    let host_end = url.find("//").map_or(0, |at| url[at + 2..].find(DELIMITERS).map_or(url.len(), |end| at + 2 + end));
    let mark = |piece: &str| {
        let part = piece.trim_end_matches(DELIMITERS);
        let is_it = |text: &str, value: &str| is_same(&percent_decode_str(text).decode_utf8_lossy(), value);
        let found = values.iter().find(|given| {
            !piece.ends_with('=') && (is_it(part, &given.value) || is_it(&part.replace('+', " "), &given.value))
        });
        found.map_or_else(|| escape(piece), |given| format!("{{{}}}{}", given.name, &piece[part.len()..]))
    };
    escape(&url[..host_end]) + &url[host_end..].split_inclusive(DELIMITERS).map(mark).collect::<String>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{routine::SavedStep, trail::Kind, words::in_words};

    fn made(steps: &[(Action, &str, &str, &str)], values: &[(&str, &str)]) -> Result<(Vec<String>, Vec<String>)> {
        let done = |(action, label, text, expect): &(Action, &str, &str, &str)| {
            let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
            let mut saved = SavedStep::of(*action, given(text));
            (saved.step.step.target.label, saved.step.expect) = (given(label), given(expect));
            Done {
                saved,
                kind: Kind::Counts,
                from: "about:blank".into(),
                is_withheld: *label == "Card number",
                ..Done::default()
            }
        };
        let values: Vec<_> =
            values.iter().map(|(name, value)| FieldValue { name: (*name).into(), value: (*value).into() }).collect();
        let Made { routine, unused } = make(&steps.iter().map(done).collect::<Vec<_>>(), Some(&values))?;
        Ok((in_words(&routine), unused))
    }

    #[test]
    fn a_value_becomes_a_parameter_where_it_was_used_and_not_where_it_stands_by_chance() {
        let steps = [
            (Action::Open, "", "http://127.0.0.1/shop/1/?q=Oak+Tray", ""),
            (Action::Click, "Oak Tray", "", ""),
            (Action::Click, "Oak Trays", "", ""),
            (Action::Set, "Shelf 1", "1", ""),
            (Action::Set, "Card number", "", ""),
            (Action::Click, "Save", "", "1 product, Oak Tray, was changed"),
        ];
        let (lines, unused) = made(&steps, &[("item", "oak tray"), ("stock", "1"), ("town", "Ely")]).unwrap();
        assert_eq!(
            lines,
            [
                "Open http://127.0.0.1/shop/1/?q={item}",
                "Click “{item}”",
                "Click “Oak Trays”",
                "Set “Shelf 1” to “{stock}”",
                "Set “Card number” to “{Card number}”",
                "Click “Save”, and expect “product, {item}, was changed”",
            ]
        );
        assert_eq!(unused, ["town"]);
    }

    #[test]
    fn a_number_that_names_the_row_is_found_in_a_label_and_an_address() {
        let steps =
            [(Action::Open, "", "https://a.example/orders/17", ""), (Action::Click, "Pay order 17 (17.50)", "", "")];
        let lines = made(&steps, &[("order", "17")]).unwrap().0;
        assert_eq!(lines, ["Open https://a.example/orders/{order}", "Click “Pay order {order} (17.50)”"]);
        assert!(made(&steps, &[("order", "17"), ("count", "17")]).is_err());
    }
}
