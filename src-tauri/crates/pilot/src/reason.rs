//! Why a run hands back, and how that is told to the client.

use foxhand_protocol::{
    Error,
    step::Sensitive,
    text::{quote, shorten},
};

use crate::obstacle::Obstacle;

const PICK: &str = "Act on a candidate's ref with browser_act, or go on with browser_batch.";
const DO_NOT_REPEAT: &str = "Do not repeat it. Check `messages` and `snapshot`, or read on with browser_read.";

/// Strings are the titles of controls, unless named otherwise.
#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    NothingFits,
    Unsure,
    MaybeThere,
    /// With the descriptions of the links that came next.
    Guessed(Vec<String>),
    NotNamed(String),
    Sensitive(String, Sensitive),
    Filled,
    NotSent,
    NeedsValues(Vec<String>),
    /// The names of the values.
    Unplaced(Vec<String>),
    /// With the page's complaint.
    Invalid(String, Option<String>),
    NeedsFile(String),
    CookieBanner,
    Obstacle(Obstacle),
    /// A sentence about it.
    Dialog(String),
    /// With a sentence about the refusal.
    Rejected(String, String),
    Altered(String),
    NoEffect(String),
    Unanswered(String),
    Unclear(String),
    Circles,
    Unreadable,
    Refused(Error),
}

impl Reason {
    /// What happened, and what to do next. `aim` names the goal or the waypoint.
    pub fn explain(&self, aim: &str) -> (String, String) {
        let (reason, hint) = match self {
            Self::NothingFits => (format!("Nothing on this page clearly leads to {aim}."), PICK),
            Self::Unsure => (format!("The decider is not sure which element leads to {aim}."), PICK),
            Self::MaybeThere => (
                format!("This page may be {aim}, but nothing on it shows that for sure."),
                "Check `snapshot`. If it is not, act on a candidate's ref with browser_act.",
            ),
            Self::Guessed(others) => (
                format!(
                    "No link had the words of {aim}, so the nearest in meaning was followed. Next were: {}.",
                    others.join("; ")
                ),
                "Check `snapshot`. If this is not the page, open one of the others with browser_navigate.",
            ),
            Self::NotNamed(target) => (
                format!("{target} may change something, and {aim} does not clearly ask for exactly that."),
                "If it is what the user wants, act on the first candidate with browser_act.",
            ),
            Self::Sensitive(target, why) => (
                format!("Stopped before a sensitive action on {target}: {why}."),
                "If the user wants this, act on the first candidate with browser_act, or name it in a goal with allowRisky.",
            ),
            Self::Filled => {
                (format!("The form is filled and not sent, since {aim} does not clearly name its button."), PICK)
            }
            Self::NotSent => (
                "The field is set, but its form is not sent, so the change may not be stored yet.".to_owned(),
                "If it should be, act on the first candidate with browser_act.",
            ),
            Self::NeedsValues(fields) => (
                format!("A value is required for {}.", fields.join(", ")),
                "Call browse_goal again with it in values, asking the user if you do not know it.",
            ),
            Self::Unplaced(names) => {
                let names: Vec<_> = names.iter().map(|name| quote(&shorten(name, 60))).collect();
                (
                    format!(
                        "No field clearly takes these values, so no form was sent without them: {}.",
                        names.join(", ")
                    ),
                    "Set them with browser_batch, by the names that `snapshot` shows.",
                )
            }
            Self::Invalid(field, problem) => {
                let problem = problem.as_ref().map(|problem| format!(": {}", quote(problem))).unwrap_or_default();
                (
                    format!("The page does not accept {field}{problem}."),
                    "Call browse_goal again with a corrected value.",
                )
            }
            Self::NeedsFile(input) => {
                (format!("{input} needs a file."), "Give it one with browser_upload, then call browse_goal again.")
            }
            Self::CookieBanner => (
                "A cookie banner is in the way, and offers no plain way to decline.".to_owned(),
                "Answer it as the user wishes, with browser_act on a candidate's ref; then call browse_goal again.",
            ),
            Self::Obstacle(Obstacle::Login) => (
                "A login wall is in the way: the page asks to sign in.".to_owned(),
                "Ask the user to sign in, or call browse_goal again with the credentials in values.",
            ),
            Self::Obstacle(Obstacle::Captcha) => (
                "A CAPTCHA is in the way.".to_owned(),
                "Ask the user to solve it in Firefox, then call browse_goal again.",
            ),
            Self::Obstacle(Obstacle::ErrorPage(status)) => {
                let status = status.map(|status| format!(" (HTTP {status})")).unwrap_or_default();
                (
                    format!("The site answered with an error page{status}."),
                    "Check `changes` before you try another way.",
                )
            }
            Self::Dialog(message) => (message.clone(), "Answer it with browser_dialog, then call browse_goal again."),
            Self::Rejected(target, why) => {
                (format!("The site seems to have refused the action on {target}. {why}"), DO_NOT_REPEAT)
            }
            Self::Altered(field) => (
                format!("{field} does not hold the value as given: the page changed or limited it."),
                "Look at it in `snapshot`; then correct it, or call browse_goal again without that value.",
            ),
            Self::NoEffect(target) => (format!("Clicking {target} did nothing that shows on the page."), DO_NOT_REPEAT),
            Self::Unanswered(target) => (
                format!("The site is slow to answer the action on {target}, which may have taken effect."),
                "Do not repeat it. Wait with browser_wait, then look with browser_snapshot.",
            ),
            Self::Unclear(target) => {
                (format!("The action on {target} was sent, but the page does not show how it went."), DO_NOT_REPEAT)
            }
            Self::Circles => {
                ("The run is going in circles: it is back on a page that it has left before.".to_owned(), PICK)
            }
            Self::Unreadable => (
                "The page did not load, or is one that Firefox lets no extension read.".to_owned(),
                "Check `notes` and `changes`, and go back with browser_navigate.",
            ),
            Self::Refused(error) => return (format!("{}: {}", error.code, error.message), error.next.clone()),
        };
        (reason, hint.to_owned())
    }
}
