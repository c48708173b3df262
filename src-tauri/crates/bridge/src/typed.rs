//! The texts of a call that may be secret, and that the history must therefore not quote.

use foxhand_protocol::{
    step::Action,
    tools::{ActStep, ToolCall},
};
use serde_json::Value;

/// What the call is to enter.
pub fn by(tool: &ToolCall) -> Vec<String> {
    let of_step = |step: &ActStep| match step.action {
        action if action.is_for_plans() => Vec::new(),
        _ => step.text.iter().chain(&step.find).cloned().collect(),
    };
    match tool {
        ToolCall::Act(args) => of_step(&args.step),
        ToolCall::Batch(args) => {
            let mut typed: Vec<String> = args.steps.iter().flat_map(|step| of_step(&step.step)).collect();
            if typed.iter().any(|text| text.contains("{each}")) {
                typed.extend(args.each.iter().flatten().cloned());
            }
            typed
        }
        ToolCall::Goal(args) => args.values.iter().map(|given| given.value.clone()).collect(),
        ToolCall::Routine(args) => args.values.iter().map(|given| given.value.clone()).collect(),
        ToolCall::Dialog(args) => args.text.iter().cloned().collect(),
        ToolCall::Storage(args) => args.value.iter().cloned().collect(),
        _ => Vec::new(),
    }
}

/// Of arguments that were refused, nobody knows which was meant to be typed.
pub fn all_of(arguments: &Value) -> Vec<String> {
    match arguments {
        Value::String(text) => vec![text.clone()],
        Value::Number(number) => vec![number.to_string()],
        Value::Array(items) => items.iter().flat_map(all_of).collect(),
        Value::Object(members) => members.values().flat_map(all_of).collect(),
        Value::Null | Value::Bool(_) => Vec::new(),
    }
}

/// Its goals in plain words, which may spell out a password.
pub fn goals_of(tool: &ToolCall) -> Vec<&String> {
    match tool {
        ToolCall::Goal(args) => args.via.iter().chain([&args.goal]).collect(),
        ToolCall::Rank(args) => vec![&args.goal],
        ToolCall::Batch(args) => {
            args.steps.iter().filter(|step| step.step.action == Action::Goal).flat_map(|step| &step.step.text).collect()
        }
        _ => Vec::new(),
    }
}
