//! How large an argument may be. The limits stay out of the schemas, which every client pays for in tokens.

use serde_json::{Map, Value};

const MOST_ITEMS: usize = 500;

fn most_characters(name: &str) -> usize {
    match name {
        "text" | "value" | "typeText" | "find" | "script" | "body" => 1_000_000,
        "url" | "urls" => 65_536,
        _ => 4096,
    }
}

/// The size of a value that is too large, and its limit, in words. A schema may set a limit of its own.
pub fn excess(name: &str, schema: &Map<String, Value>, value: &Value) -> Option<String> {
    let (size, unit, key, usual) = match value {
        Value::String(text) => (text.chars().count(), "characters", "maxLength", most_characters(name)),
        Value::Array(items) => (items.len(), "items", "maxItems", MOST_ITEMS),
        _ => return None,
    };
    let most = schema.get(key).and_then(Value::as_u64).map_or(usual, |most| most as usize);
    (size > most).then(|| format!("{size} {unit}, and the limit is {most}"))
}
