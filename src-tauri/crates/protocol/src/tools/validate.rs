//! Checks arguments against a tool's own schema, so that an error can name the argument and what it accepts.

use serde_json::{Map, Value};

use super::Declaration;
use crate::{Error, Result, text::shorten};

type Schema = Map<String, Value>;

pub fn arguments(tool: &Declaration, arguments: &mut Value) -> Result<()> {
    if arguments.is_null() {
        *arguments = Map::new().into();
    }
    check(tool.name, "", &tool.input_schema, arguments)
}

fn check(tool: &str, path: &str, schema: &Schema, value: &mut Value) -> Result<()> {
    let kind = schema.get("type").and_then(Value::as_str).unwrap_or_default();
    // Some clients write every number with a fraction.
    if let Some(whole) = value.as_f64().filter(|number| kind == "integer" && number.fract() == 0.0) {
        *value = (whole as i64).into();
    }
    if let Some(expected) = unmet(kind, schema, value) {
        let subject = if path.is_empty() { "The arguments".into() } else { format!("`{path}`") };
        return Err(Error::bad_argument(
            format!("{subject} must be {expected}, not {}.", shorten(&value.to_string(), 60)),
            format!("Correct it and call {tool} again."),
        ));
    }
    match (value, schema.get("items").and_then(Value::as_object)) {
        (Value::Object(members), _) => check_members(tool, path, schema, members),
        (Value::Array(items), Some(item)) => {
            items.iter_mut().enumerate().try_for_each(|(at, value)| check(tool, &format!("{path}[{at}]"), item, value))
        }
        _ => Ok(()),
    }
}

/// What the value should have been, if it is not.
fn unmet(kind: &str, schema: &Schema, value: &Value) -> Option<String> {
    if let Some(Value::Array(allowed)) = schema.get("enum") {
        let names: Vec<_> = allowed.iter().filter_map(Value::as_str).collect();
        return (!allowed.contains(value)).then(|| format!("one of {}", names.join(", ")));
    }
    let (fits, expected) = match kind {
        "string" => (value.is_string(), "a string"),
        "boolean" => (value.is_boolean(), "true or false"),
        "integer" => (value.is_u64(), "a whole number, 0 or more"),
        "number" => (value.is_number(), "a number"),
        "array" => (value.is_array(), "a list"),
        _ => (value.is_object(), "an object"),
    };
    if !fits {
        return Some(expected.into());
    }
    let number = value.as_f64()?;
    let bound = |key| schema.get(key).and_then(Value::as_f64);
    match (bound("minimum"), bound("maximum")) {
        // A minimum of 0 is left out of the schema to keep it short.
        (min, Some(max)) if number < min.unwrap_or(0.0) || number > max => {
            Some(format!("from {} to {max}", min.unwrap_or(0.0)))
        }
        (Some(min), None) if number < min => Some(format!("at least {min}")),
        _ => None,
    }
}

fn check_members(tool: &str, path: &str, schema: &Schema, members: &mut Map<String, Value>) -> Result<()> {
    members.retain(|_, value| !value.is_null());
    let none = Map::new();
    let properties = schema.get("properties").and_then(Value::as_object).unwrap_or(&none);
    let path_of = |name: &str| if path.is_empty() { name.into() } else { format!("{path}.{name}") };
    for (name, value) in members.iter_mut() {
        let Some(Value::Object(property)) = properties.get(name) else {
            let accepted: Vec<_> = properties.keys().map(String::as_str).collect();
            return Err(Error::bad_argument(
                format!("{tool} has no argument `{}`.", shorten(&path_of(name), 60)),
                if accepted.is_empty() {
                    "It takes none.".into()
                } else {
                    format!("It takes: {}.", accepted.join(", "))
                },
            ));
        };
        check(tool, &path_of(name), property, value)?;
    }
    let required = schema.get("required").and_then(Value::as_array).into_iter().flatten();
    match required.filter_map(Value::as_str).find(|name| !members.contains_key(*name)) {
        Some(name) => Err(Error::bad_argument(format!("{tool} needs `{}`.", path_of(name)), "Add it and call again.")),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::tools::ToolCall;

    fn complaint(tool: &str, arguments: Value) -> String {
        ToolCall::parse(tool, arguments).unwrap_err().message
    }

    #[test]
    fn names_the_argument_at_fault() {
        assert_eq!(complaint("browser_navigate", json!({"ulr": "x"})), "browser_navigate has no argument `ulr`.");
        assert_eq!(complaint("browse_goal", json!({})), "browse_goal needs `goal`.");
        assert_eq!(
            complaint("browser_snapshot", json!({"limit": "ten"})),
            r#"`limit` must be a whole number, 0 or more, not "ten"."#
        );
        assert_eq!(
            complaint("browse_goal", json!({"goal": "x", "maxSteps": 21})),
            "`maxSteps` must be from 1 to 20, not 21."
        );
        assert_eq!(
            complaint("browser_batch", json!({"steps": [{"action": "click"}, {"action": "click", "lable": "x"}]})),
            "browser_batch has no argument `steps[1].lable`."
        );
    }

    #[test]
    fn takes_nulls_as_left_out_and_whole_fractions_as_integers() {
        let Ok(ToolCall::Snapshot(args)) = ToolCall::parse("browser_snapshot", json!({"limit": 5.0, "ref": null}))
        else {
            panic!("refused");
        };
        assert_eq!((args.limit, args.target.reference), (Some(5), None));
    }
}
