//! Checks arguments against a tool's own schema, so that an error can name the argument and what it accepts.

use serde_json::{Map, Value};

use super::{Declaration, limits, slips};
use crate::{Code, Error, Result, text::shorten};

type Schema = Map<String, Value>;

pub fn arguments(tool: &Declaration, arguments: &mut Value) -> Result<()> {
    if arguments.is_null() {
        *arguments = Map::new().into();
    }
    check(tool.name, "", &tool.input_schema, arguments)
}

fn check(tool: &str, path: &str, schema: &Schema, value: &mut Value) -> Result<()> {
    let kind = schema.get("type").and_then(Value::as_str).unwrap_or_default();
    // The items of a list go by the list's name.
    let name = path.rsplit('.').next().and_then(|last| last.split('[').next()).unwrap_or_default();
    if let Some(meant) = slips::meant(name, kind, schema, value) {
        *value = meant;
    }
    if let Some(expected) = unmet(kind, schema, value) {
        let subject = if path.is_empty() { "The arguments".into() } else { format!("`{path}`") };
        return Err(Error::bad_argument(
            format!("{subject} must be {expected}, not {}.", shorten(&value.to_string(), 60)),
            format!("Correct it and call {tool} again."),
        ));
    }
    if let Some(excess) = limits::excess(name, schema, value) {
        let next = "Give less, over several calls if need be.";
        return Err(Error::new(Code::TooLarge, format!("`{path}` has {excess}."), next));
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
    let none = Map::new();
    let properties = schema.get("properties").and_then(Value::as_object).unwrap_or(&none);
    let unknown: Vec<_> = members.keys().filter(|name| !properties.contains_key(*name)).cloned().collect();
    for given in unknown {
        if let Some(name) = slips::respelled(&given, properties.keys().map(String::as_str))
            && !members.contains_key(name)
            && let Some(value) = members.remove(&given)
        {
            members.insert(name.into(), value);
        }
    }
    members.retain(|name, value| !slips::means_unset(name, value));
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

    use crate::{
        Code,
        tools::{ToolCall, declarations},
    };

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

    fn read(tool: &str, mut arguments: Value) -> Value {
        let tool = declarations().iter().find(|declared| declared.name == tool).unwrap();
        super::arguments(tool, &mut arguments).unwrap();
        arguments
    }

    #[test]
    fn a_slip_with_one_meaning_is_put_right() {
        let hover = json!({"steps": [{"action": "hover", "ref": "e12"}]});
        let nights = json!({"goal": "x", "values": [{"name": "Nights", "value": "2"}]});
        for (tool, given, meant) in [
            ("browser_snapshot", json!({"limit": " 10", "tab_id": "3.0"}), json!({"limit": 10, "tabId": 3})),
            ("browser_snapshot", json!({"limit": "", "ref": "", "label": 2026}), json!({"label": "2026"})),
            ("browser_navigate", json!({"back": "True", "url": ""}), json!({"back": true})),
            ("browser_act", json!({"action": "Double-Click"}), json!({"action": "double_click"})),
            ("browser_act", json!({"action": "type", "text": 2.5}), json!({"action": "type", "text": "2.5"})),
            ("browser_act", json!({"action": "type", "text": ""}), json!({"action": "type", "text": ""})),
            ("browser_act", json!({"action": "type", "text": "[e1]"}), json!({"action": "type", "text": "[e1]"})),
            ("browser_batch", json!({"steps": r#"[{"action": "hover", "ref": "[e12]"}]"#}), hover.clone()),
            ("browser_batch", json!({"steps": {"action": "hover", "ref": "[ref=e12]"}}), hover),
            ("browser_upload", json!({"paths": "[old] a.txt"}), json!({"paths": ["[old] a.txt"]})),
            ("browser_upload", json!({"paths": r#"["a", "b"]"#}), json!({"paths": ["a", "b"]})),
            ("browse_goal", json!({"goal": "x", "values": {"Nights": 2}}), nights.clone()),
            ("browse_goal", json!({"goal": "x", "values": {"name": "Nights", "value": 2}}), nights),
        ] {
            assert_eq!(read(tool, given), meant);
        }
    }

    #[test]
    fn a_slip_that_could_mean_several_things_is_refused() {
        for (tool, given) in [
            ("browser_snapshot", json!({"limit": "1,000"})),
            ("browser_snapshot", json!({"limit": "2.5"})),
            ("browser_snapshot", json!({"tab_id": 1, "tabId": 2})),
            ("browser_navigate", json!({"back": "maybe"})),
            ("browser_act", json!({"action": "type", "text": 4.242424242424242e20})),
            ("browser_batch", json!({"steps": "click Save"})),
        ] {
            assert_eq!(ToolCall::parse(tool, given).unwrap_err().code, Code::BadArgument);
        }
    }

    #[test]
    fn what_is_too_large_is_refused_by_its_size() {
        let steps = |count| json!({"steps": vec![json!({"action": "click"}); count]});
        assert!(ToolCall::parse("browser_batch", steps(500)).is_ok());
        assert_eq!(complaint("browser_batch", steps(501)), "`steps` has 501 items, and the limit is 500.");
        assert_eq!(
            complaint("browser_upload", json!({"paths": ["a", "é".repeat(5000)]})),
            "`paths[1]` has 5000 characters, and the limit is 4096."
        );
        assert!(ToolCall::parse("browser_act", json!({"action": "type", "text": "é".repeat(500_000)})).is_ok());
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
