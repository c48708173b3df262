//! Flat JSON Schemas. Some MCP clients drop a tool whose schema has a `$ref`, an `anyOf` or a list of types.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value};

pub fn flat<T: JsonSchema>() -> Map<String, Value> {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    let mut root = std::mem::take(schema.ensure_object());
    root.shift_remove("description");
    simplify(&mut root);
    root.entry("properties").or_insert_with(|| Map::new().into());
    root
}

fn simplify(schema: &mut Map<String, Value>) {
    schema.retain(|key, value| match key.as_str() {
        "title" | "format" => false,
        "default" => value.is_number() || value.is_string(),
        "minimum" => *value != 0,
        _ => true,
    });
    if let Some(Value::Array(types)) = schema.get("type") {
        schema["type"] = types.iter().find(|name| *name != "null").cloned().unwrap_or_default();
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().filter_map(Value::as_object_mut).for_each(simplify);
    }
    if let Some(Value::Object(item)) = schema.get_mut("items") {
        item.shift_remove("description");
        simplify(item);
    }
}
