//! A step in words: before it, for the user who approves it, and after it, for the client.

use foxhand_protocol::{
    Code,
    page::{Control, Placed, Scrolled, Sent},
    step::{Outcome, Verb},
    text::{quote, shorten},
    tools::Direction,
};

use crate::lines::name;

/// What stands between a verb and its target.
fn object(verb: &Verb) -> String {
    match verb {
        Verb::Press { chord, .. } => format!(" {chord} in"),
        Verb::Upload { paths } => {
            format!(" {} to", paths.iter().map(|path| quote(path)).collect::<Vec<_>>().join(", "))
        }
        _ => String::new(),
    }
}

/// For the log, which never holds what was typed, not even key by key.
pub fn summary(verb: &Verb, receiver: &Control) -> String {
    match verb {
        Verb::Press { .. } => format!("press a key in {}", name(receiver)),
        Verb::Type { .. } => format!("type into {}", name(receiver)),
        _ => question(verb, receiver),
    }
}

/// Such as `click button "Pay now"`.
pub fn question(verb: &Verb, receiver: &Control) -> String {
    format!("{}{} {}", verb.words().0, object(verb), name(receiver))
}

/// Such as `Clicked e4 button "Save".` It claims no more than the outcome shows.
pub fn action_report(verb: &Verb, target: &str, outcome: &Outcome) -> String {
    let (action, done) = verb.words();
    let is_dialog = outcome.error.as_ref().is_some_and(|error| error.code == Code::DialogOpen);
    match (outcome.sent, &outcome.error) {
        (Sent::No, Some(_)) => return String::new(),
        (Sent::Maybe, _) if is_dialog => {
            return format!("A dialog interrupted {action} on {target}, so it may be incomplete.");
        }
        (Sent::Maybe, _) => return format!("The {action} on {target} may have been sent: look before you repeat it."),
        (Sent::Yes, Some(_)) if !is_dialog => {
            return format!("The {action} on {target} was sent: do not repeat it blindly.");
        }
        _ => {}
    }
    let mut report = format!("{done}{} {target}", object(verb));
    let times = outcome.acted.times.unwrap_or(verb.repeat());
    if times > 1 {
        report += &format!(" {times} times");
    }
    if matches!(verb, Verb::Type { submit: true, .. }) {
        report += " and pressed Enter";
    }
    if let Some(value) = &outcome.acted.value {
        report += &format!("; it holds {}", quote(&shorten(value, 200)));
    }
    report + "."
}

/// A sentence to follow the report of an action on one of several matches.
pub fn whereabouts(found: &Placed) -> String {
    match found.place.as_str() {
        "" => String::new(),
        place => format!(" It stands in {}.", quote(&shorten(place, 60))),
    }
}

pub fn scroll_report(direction: Direction, scrolled: &Scrolled) -> String {
    let direction = format!("{direction:?}").to_lowercase();
    match (scrolled.distance, scrolled.left_to_go) {
        _ if scrolled.by_wheel => format!("Scrolled {direction} with the wheel. The pane does not tell how far."),
        (0, _) => format!("Nothing moved: it cannot scroll {direction} any further."),
        (distance, 0) => format!("Scrolled {direction} {distance} px, to the end."),
        (distance, left) => format!("Scrolled {direction} {distance} px; {left} px are left."),
    }
}
