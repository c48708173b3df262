//! Output for people. Whatever came from a page goes through [`plain`] or `one_line` first.

use std::fmt;
use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use foxhand_protocol::goal::{Candidate, DeciderKind, GoalResult, GoalStatus, StepReport};
use foxhand_protocol::text::{one_line, steers_layout};
use foxhand_protocol::{Error, Result};
use serde::Serialize;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARN: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// What a shell reports for a program that SIGPIPE ended.
const ENDED_BY_BROKEN_PIPE: i32 = 141;

/// Prints a line, with its styles only where they can be shown.
macro_rules! say {
    ($($format:tt)*) => { $crate::terminal::write_line(format_args!($($format)*)) };
}
pub(crate) use say;

pub fn write_line(line: fmt::Arguments) {
    match writeln!(anstream::stdout(), "{line}") {
        Ok(()) => {}
        // The reader has had enough, as with `foxhand log | head`. The work is cut short, so this is no success.
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => std::process::exit(ENDED_BY_BROKEN_PIPE),
        Err(cause) => {
            let _ = writeln!(anstream::stderr(), "Could not write the output: {cause}.");
            std::process::exit(1)
        }
    }
}

pub fn say_json(value: &impl Serialize) -> Result<()> {
    say!("{}", plain(&serde_json::to_string_pretty(value).map_err(Error::internal)?));
    Ok(())
}

pub fn complain(error: &Error) {
    let _ =
        writeln!(anstream::stderr(), "{BAD}{}:{BAD:#} {} {}", error.code, plain(&error.message), plain(&error.next));
}

/// Keeps lines and tabs, and spells out what else could steer a terminal, in a way that leaves JSON valid.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if steers_layout(character) && !matches!(character, '\n' | '\t') {
            plain.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            plain.push(character);
        }
    }
    plain
}

pub fn duration(ms: u32) -> String {
    if ms < 1000 { format!("{ms} ms") } else { format!("{:.1} s", f64::from(ms) / 1000.0) }
}

pub fn decider_name(decider: DeciderKind) -> &'static str {
    match decider {
        DeciderKind::Jev => "Jev",
        DeciderKind::Builtin => "built-in",
    }
}

pub fn show_step(StepReport { step, candidates, changed, .. }: &StepReport) {
    let (action, target, took) = (one_line(&step.action), one_line(&step.target), duration(step.ms));
    // No decider chose a plan's steps.
    let sure = if candidates.is_empty() { String::new() } else { format!("{:.0}%, ", step.probability * 100.0) };
    let mark = if *changed { '*' } else { ' ' };
    say!(" {mark}{DIM}{:>2}{DIM:#} {BOLD}{action}{BOLD:#} {target} {DIM}({sure}{took}){DIM:#}", step.step);
}

pub fn show_result(result: &GoalResult) {
    let (style, verdict) = match result.status {
        GoalStatus::Done => (GOOD, "Done"),
        GoalStatus::NeedDecision => (WARN, "Needs a decision"),
        GoalStatus::MaxSteps => (WARN, "Out of steps"),
        GoalStatus::Running => (WARN, "Still running"),
        GoalStatus::Error => (BAD, "Failed"),
    };
    say!("{style}{verdict}.{style:#} {}", one_line(&result.reason));
    for Candidate { reference, description, probability, .. } in result.candidates.iter().flatten() {
        say!("  {reference:>4} {} {DIM}({:.0}%){DIM:#}", one_line(description), probability * 100.0);
    }
    for note in &result.notes {
        say!("{DIM}{}{DIM:#}", one_line(note));
    }
    let page = one_line(&format!("{} {}", result.page.title, result.page.url));
    say!("{DIM}{page} ({} decider){DIM:#}", decider_name(result.decider));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn page_text_cannot_steer_the_terminal() {
        assert_eq!(plain("a\u{1b}[2J\r\u{9b}\n\tb"), "a\\u001b[2J\\u000d\\u009b\n\tb");
    }
}
