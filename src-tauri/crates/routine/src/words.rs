//! A routine's steps as sentences, for people.

use foxhand_protocol::{
    step::Action,
    text::{one_line, shorten},
    tools::{ActStep, PlanStep},
};

use crate::routine::Routine;

/// The opening of its page, if it has one, and then a line for each step.
pub fn in_words(routine: &Routine) -> Vec<String> {
    let opening = routine.url.iter().map(|url| format!("Open {}", one_line(url)));
    opening.chain(routine.steps.iter().map(|saved| sentence(&saved.step))).collect()
}

fn sentence(PlanStep { step, expect, optional, all, path, .. }: &PlanStep) -> String {
    let ActStep { action, target, text, find, submit, .. } = step;
    let quoted = |before: &str, text: &Option<String>| {
        text.as_ref().map(|text| format!("{before}“{}”", shorten(&one_line(text), 200))).unwrap_or_default()
    };
    let mut it = if *all { " every".to_owned() } else { String::new() };
    it.extend(target.role.iter().map(|role| format!(" {}", one_line(role))));
    it += &(quoted(" ", &target.label) + &quoted(" the element ", &target.selector));
    it.extend(target.nth.map(|nth| format!(" (number {nth})")));
    it += &quoted(" in ", &target.within);
    let into = if it.is_empty() { String::new() } else { format!(" in{it}") };
    let words = quoted(" ", text);
    let mut sentence = match action {
        Action::Click => format!("Click{it}"),
        Action::DoubleClick => format!("Double-click{it}"),
        Action::RightClick => format!("Right-click{it}"),
        Action::Hover => format!("Point at{it}"),
        Action::Type => format!("Type{words}{into}{}", if *submit { " and press Enter" } else { "" }),
        Action::Set | Action::Select => format!("Set{it} to{words}"),
        Action::Replace => format!("Replace{} by{words}{into}", quoted(" ", find)),
        Action::Check => format!("Tick{it}"),
        Action::Uncheck => format!("Untick{it}"),
        Action::Press => format!("Press{words}{into}"),
        Action::Drag => format!("Drag{it}"),
        Action::SignIn => format!("Sign in{}", quoted(" as ", text)),
        Action::Open => format!("Open {}", one_line(text.as_deref().unwrap_or_default())),
        Action::Goal => format!("Pursue the goal{words}"),
        Action::Wait => format!("Wait for{words}"),
        Action::Dialog => format!("Answer the dialog with{words}"),
        Action::Upload => format!("Upload{words}{into}"),
        Action::Save => format!("Save{}{}", if it.is_empty() { " the page" } else { &it }, quoted(" as ", text)),
        Action::Read => format!("Read{}{}", if it.is_empty() { " the page" } else { &it }, quoted(" about ", text)),
        Action::Extract => format!("Copy the list{it}{}{}", quoted(", rows with ", text), quoted(" to ", path)),
        Action::AskUser => format!("Ask you to{words}"),
    };
    sentence += if *optional { ", if it is there" } else { "" };
    sentence + &quoted(", and expect ", expect)
}
