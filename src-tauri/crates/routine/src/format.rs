//! A routine's file, which people may edit.

use std::path::Path;

use foxhand_platform::state_file::too_new;
use foxhand_policy::secrets::names_secret;
use foxhand_protocol::{
    Code, Error, Result,
    step::{Action, Verb},
    text::{one_line, quote},
    tools::{ActStep, ToolCall},
};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use toml_edit::{Document, Item};

use crate::{
    placeholders::{is_name, is_same_name, parameters_in},
    routine::{Routine, SavedStep},
};

const VERSION: i64 = 1;
pub const MOST_STEPS: usize = 500;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    description: String,
    #[serde(default)]
    parameters: Vec<String>,
    url: Option<String>,
    steps: Vec<Map<String, Value>>,
}

pub fn parse(path: &Path, text: &str) -> Result<Routine> {
    let damaged = |at: Option<std::ops::Range<usize>>, what: &str| {
        let line = 1 + text[..text.floor_char_boundary(at.map_or(0, |span| span.start))].matches('\n').count();
        let message = format!("{}, line {line}: {}.", path.display(), one_line(what).trim_end_matches('.'));
        Error::new(Code::BadSettings, message, "Mend that line. The file was left as it is.")
    };
    let document = Document::parse(text).map_err(|cause| damaged(cause.span(), cause.message()))?;
    let span = |key: &str| document.get(key).and_then(Item::span);
    match document.get("version").and_then(Item::as_integer) {
        Some(VERSION) => {}
        Some(later) if later > VERSION => {
            let Error { code, next, .. } = too_new(path);
            return Err(Error {
                code,
                next,
                ..damaged(
                    span("version"),
                    &format!("version {later} is that of a newer Foxhand, and the file was left untouched"),
                )
            });
        }
        _ => return Err(damaged(span("version"), &format!("a routine begins with `version = {VERSION}`"))),
    }
    let File { description, parameters, url, steps, .. } =
        toml_edit::de::from_str(text).map_err(|cause| damaged(cause.span(), cause.message()))?;
    for (index, name) in parameters.iter().enumerate() {
        if !is_name(name) || parameters[..index].iter().any(|other| is_same_name(name, other)) {
            return Err(damaged(
                span("parameters"),
                &format!("{} is no name for a parameter, or stands twice", quote(name)),
            ));
        }
    }
    if !(1..=MOST_STEPS).contains(&steps.len()) {
        return Err(damaged(span("steps"), &format!("a routine has 1 to {MOST_STEPS} steps")));
    }
    check_parameters(url.as_deref().unwrap_or_default(), &parameters).map_err(|what| damaged(span("url"), &what))?;
    let steps = steps.into_iter().enumerate().map(|(index, members)| {
        step_from(members, &parameters).map_err(|what| {
            let step = document.get("steps").and_then(|steps| steps.get(index));
            // The line of the argument that is spoken of, or else of the step.
            let named = what.split('`').nth(1).and_then(|name| step?.get(name)?.span());
            damaged(named.or_else(|| step?.span()), &what)
        })
    });
    Ok(Routine { description, url, steps: steps.collect::<Result<_>>()?, parameters })
}

fn check_parameters(text: &str, parameters: &[String]) -> Result<(), String> {
    match parameters_in(text).find(|name| !parameters.iter().any(|own| is_same_name(own, name))) {
        Some(name) => Err(format!("{{{name}}} is not among the parameters; for the braces themselves, double them")),
        None => Ok(()),
    }
}

/// It is checked as a step of `browser_batch` is.
fn step_from(mut members: Map<String, Value>, parameters: &[String]) -> Result<SavedStep, String> {
    let loose = members.shift_remove("loose").map_or(Ok(Vec::new()), serde_json::from_value);
    let loose = loose.map_err(|_| r#"`loose` is a list of "label", "within" and "text""#)?;
    let step = match ToolCall::parse("browser_batch", json!({ "steps": [members] })) {
        Ok(ToolCall::Batch(mut plan)) => plan.steps.remove(0),
        Ok(_) => unreachable!("the call was named browser_batch"),
        Err(error) => return Err(error.message.replace("steps[0].", "").replace("browser_batch", "A step")),
    };
    let ActStep { action, target, x, to, text, .. } = &step.step;
    if target.reference.is_some() || to.is_some() || x.is_some() {
        return Err("a routine names its targets by words, and not by refs or coordinates".into());
    }
    if !action.is_for_plans() && *action != Action::SignIn {
        Verb::from_arguments(&step.step).map_err(|error| error.message)?;
    }
    let is_spelled_out = text.as_deref().is_some_and(|text| !text.is_empty() && parameters_in(text).next().is_none());
    if is_spelled_out
        && matches!(action, Action::Set | Action::Type)
        && target.label.as_deref().is_some_and(names_password)
    {
        return Err("`text` is a secret, which no routine holds; use sign_in or a parameter".into());
    }
    let mut saved = SavedStep { step, loose };
    saved.texts().try_for_each(|(_, text)| check_parameters(text, parameters))?;
    Ok(saved)
}

/// A "Session name" is no secret, so a label that only may be one passes.
fn names_password(label: &str) -> bool {
    names_secret(label) && label.trim_end_matches([':', '*', ' ']).to_lowercase().ends_with("password")
}

pub fn to_text(routine: &Routine) -> String {
    let line = |name: &str, value: &Value| match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Array(items) if items.is_empty() => String::new(),
        Value::String(text) => format!("{name} = {}\n", toml_edit::Value::from(text)),
        Value::Array(items) => {
            format!("{name} = {}\n", toml_edit::Array::from_iter(items.iter().filter_map(Value::as_str)))
        }
        other => format!("{name} = {other}\n"),
    };
    let lines = |table: Value| {
        table.as_object().into_iter().flatten().map(|(name, value)| line(name, value)).collect::<String>()
    };
    let Routine { description, parameters, url, steps } = routine;
    let mut text =
        lines(json!({ "version": VERSION, "description": description, "parameters": parameters, "url": url }));
    for SavedStep { step, loose } in steps {
        text += &format!("\n[[steps]]\n{}{}", lines(json!(step)), line("loose", &json!(loose)));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = r#"version = 1
description = "Sets a plant's pots"
parameters = ["plant", "pots"]
url = "https://a.example/"

[[steps]]
action = "set"
label = "Pots"
within = "{plant}"
text = "{pots}"
loose = ["within"]

[[steps]]
action = "click"
label = "Save"
"#;

    fn read(text: &str) -> Result<Routine> {
        parse("a.toml".as_ref(), text)
    }

    #[test]
    fn a_file_is_written_as_it_was_read() {
        assert_eq!(to_text(&read(FILE).unwrap()), FILE);
        assert_eq!(read(&FILE.replace(r#""click""#, "'Click' # last")).unwrap(), read(FILE).unwrap());
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (from, to, told) in [
            ("version = 1", "\nversion = 2\nnovelty = 1", "line 2: version 2 is that of a newer"),
            ("version = 1", "", "line 1: a routine begins"),
            ("description", "descripton", "line 2: unknown field"),
            (r#""Save""#, r#""Save"#, "line 15"),
            (r#"label = "Save""#, r#"lable = "Save""#, "line 15: A step has no argument `lable`"),
            (r#""click""#, r#""evaluate""#, "line 14: `action` must be one of"),
            (r#"label = "Save""#, r#"ref = "e4""#, "line 13: a routine names"),
            ("{pots}", "{pot}", "line 6: {pot} is not among"),
            (r#"text = "{pots}""#, "", "line 6: set needs `text`"),
            (
                "\"Pots\"\nwithin = \"{plant}\"\ntext = \"{pots}\"",
                "'Password'\ntext = 'sesame'",
                "line 9: `text` is a secret",
            ),
        ] {
            let message = read(&FILE.replace(from, to)).unwrap_err().message;
            assert!(message.contains(told), "{message}");
        }
    }
}
