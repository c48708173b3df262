//! Slips in arguments that can mean only one thing. Putting them right here saves the model a turn.

use serde_json::{Map, Value, json};

/// Arguments in which an empty string means something: typing it clears a field.
const MAY_BE_EMPTY: [&str; 3] = ["text", "value", "body"];
const TAKE_A_REF: [&str; 2] = ["ref", "to"];
/// From here on, a number with a fraction or an exponent may have lost digits on its way.
const LARGEST_EXACT: f64 = 1e15;

/// What the value must have meant under its schema, if that is something else.
pub fn meant(name: &str, kind: &str, schema: &Map<String, Value>, value: &Value) -> Option<Value> {
    let exact = value.as_f64().filter(|number| number.abs() < LARGEST_EXACT);
    let parsed = || serde_json::from_str::<Value>(value.as_str()?).ok();
    match (kind, value) {
        ("string", Value::String(text)) if TAKE_A_REF.contains(&name) => Some(bare_ref(text).into()),
        ("string", Value::String(text)) => {
            let choices = schema.get("enum")?.as_array()?.iter().filter_map(Value::as_str);
            respelled(text, choices).map(Value::from)
        }
        ("string", Value::Number(number)) if number.is_f64() => Some(exact?.to_string().into()),
        ("string", Value::Number(_) | Value::Bool(_)) => Some(value.to_string().into()),
        ("boolean", Value::String(text)) => text.trim().to_lowercase().parse::<bool>().ok().map(Value::from),
        ("integer", Value::Number(_)) => exact.filter(|number| number.fract() == 0.0).map(|it| (it as i64).into()),
        ("integer" | "number", Value::String(_)) => {
            let number = parsed().filter(Value::is_number)?;
            Some(meant(name, kind, schema, &number).unwrap_or(number))
        }
        ("object", Value::String(_)) => parsed().filter(Value::is_object),
        ("array", Value::Array(_)) => None,
        ("array", _) => list(schema.get("items")?, value, parsed()),
        _ => None,
    }
}

/// `parsed` is what the value holds if it is JSON in a string.
fn list(item: &Value, value: &Value, parsed: Option<Value>) -> Option<Value> {
    let takes_objects = item["type"] == "object";
    match parsed.as_ref().unwrap_or(value) {
        Value::Array(items) => Some(items.clone().into()),
        Value::Object(members) if takes_objects => {
            let takes_pairs = item["required"] == json!(["name", "value"]);
            if takes_pairs && !members.contains_key("value") {
                return Some(members.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect());
            }
            Some(json!([members]))
        }
        _ if takes_objects => None,
        _ => Some(json!([value])),
    }
}

/// `e12` from the ways in which snapshots write it: `[e12]`, `ref=e12`, `[ref=e12]` or `@e12`.
fn bare_ref(text: &str) -> &str {
    text.trim().trim_start_matches(['[', '@']).trim_end_matches(']').trim_start_matches("ref=")
}

/// The name that differs from `given` only in case, hyphens and underscores.
pub fn respelled<'a>(given: &str, mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |name: &str| name.replace(['_', '-', ' '], "").to_lowercase();
    let given = letters(given);
    names.find(|name| letters(name) == given)
}

/// Some clients fill in every argument, with `null` or `""` for those that they do not want.
pub fn means_unset(name: &str, value: &Value) -> bool {
    value.is_null() || (value == "" && !MAY_BE_EMPTY.contains(&name))
}
