//! Why a run stops, and how that is told to the client.

use foxhand_protocol::{
    Error,
    goal::{Candidate, GoalResult, GoalStatus},
    page::Survey,
    text::{quote, shorten},
};

use super::{Pursuit, Run};
use crate::{offer, page::Page, sensitive::Sensitive, verdict::Verdict};

pub const TEXT_CHARS: u32 = 2000;
pub const CANDIDATES: usize = 5;
const OPTIONS_LISTED: usize = 20;
const PICK: &str =
    "Act on a candidate's ref with browser_act, or look with browser_snapshot; then call browse_goal again.";

pub enum Ending {
    Done { reason: &'static str, probability: f64, text: String },
    NeedDecision { reason: Reason, candidates: Vec<Candidate> },
    OutOfSteps,
    OutOfTime,
    Failed(Error),
}

/// Why the client is needed. Strings are the titles of controls, unless named otherwise.
#[derive(Clone)]
pub enum Reason {
    NothingFits,
    Unsure,
    Filled,
    MaybeThere(f64),
    Sensitive(String, Sensitive),
    NeedsValues(Vec<String>),
    /// The names of the values.
    UnusedValues(Vec<String>),
    /// With the page's complaint.
    Invalid(String, Option<String>),
    NeedsFile(String),
    /// With the list's options.
    NoOption(String, Vec<String>),
    CookieBanner,
    LoginWall,
    Captcha,
    /// With the HTTP status, unless only the heading tells of the error.
    ErrorPage(Option<u16>),
    /// A sentence about it.
    Dialog(String),
    /// A sentence about it.
    RefusedRequest(String),
    Altered(String),
    NoEffect(String),
    Unanswered(String),
    Circles,
    Refused(Error),
}

impl Reason {
    /// Whether the client is asked to pick any element that leads on.
    pub fn is_open_choice(&self) -> bool {
        matches!(self, Self::NothingFits | Self::Unsure | Self::MaybeThere(_) | Self::NoEffect(_) | Self::Circles)
    }

    /// What happened, and what to do next. `aim` names the goal or the waypoint.
    fn explain(self, aim: &str) -> (String, String) {
        let quoted =
            |texts: &[String]| texts.iter().map(|text| quote(&shorten(text, 60))).collect::<Vec<_>>().join(", ");
        let (reason, hint) = match self {
            Self::NothingFits => (format!("Nothing on this page clearly leads to {aim}."), PICK),
            Self::Unsure => (format!("The decider is not sure which element leads to {aim}."), PICK),
            Self::Filled => (format!("The form is filled, but the decider is not sure what leads on to {aim}."), PICK),
            Self::MaybeThere(probability) => (
                format!("This page may be {aim} (probability {probability:.2}), but the decider is not sure."),
                "Check with browser_read. If it is not, act on a candidate's ref with browser_act.",
            ),
            Self::Sensitive(target, why) => (
                format!("Stopped before a sensitive action on {target}: {why}."),
                "If the user wants this, act on the first candidate with browser_act, or call again with allowRisky.",
            ),
            Self::NeedsValues(fields) => (
                format!("A value is required for {}.", fields.join(", ")),
                "Call browse_goal again with it in values, asking the user if you do not know it.",
            ),
            Self::UnusedValues(names) => (
                format!("No field clearly takes these values: {}.", quoted(&names)),
                "Call browse_goal again with the values named as their fields are, or use browser_batch.",
            ),
            Self::Invalid(field, problem) => (
                format!(
                    "The page does not accept {field}{}.",
                    problem.map(|it| format!(": {}", quote(&it))).unwrap_or_default()
                ),
                "Call browse_goal again with a corrected value.",
            ),
            Self::NeedsFile(input) => {
                (format!("{input} needs a file."), "Give it one with browser_upload, then call browse_goal again.")
            }
            Self::NoOption(list, options) => (
                format!(
                    "No option of {list} clearly suits {aim}. It offers {}{}.",
                    quoted(&options[..options.len().min(OPTIONS_LISTED)]),
                    if options.len() > OPTIONS_LISTED { " and more" } else { "" },
                ),
                "Select one with browser_act on the first candidate, then call browse_goal again.",
            ),
            Self::CookieBanner => (
                "A cookie banner is in the way, and offers no way to decline.".to_owned(),
                "Answer it as the user wishes, with browser_act on a candidate's ref; then call browse_goal again.",
            ),
            Self::LoginWall => (
                "A login wall is in the way: the page asks to sign in.".to_owned(),
                "Ask the user to sign in, or call browse_goal again with the credentials in values.",
            ),
            Self::Captcha => (
                "A CAPTCHA is in the way.".to_owned(),
                "Ask the user to solve it in Firefox, then call browse_goal again.",
            ),
            Self::ErrorPage(status) => (
                match status {
                    Some(status) => format!("The site answered with an error page (HTTP {status})."),
                    None => "The site answered with an error page.".to_owned(),
                },
                "Go back with browser_navigate and take another way.",
            ),
            Self::Dialog(message) => (message, "Answer it with browser_dialog, then call browse_goal again."),
            Self::RefusedRequest(request) => (
                format!("The page looks as if {aim} were reached, but the site refused the action. {request}"),
                "Check with browser_read before trying again.",
            ),
            Self::Altered(field) => (
                format!("{field} does not hold the value as given: the page changed or limited it."),
                "Look at it with browser_snapshot; then correct it, or call browse_goal again without that value.",
            ),
            Self::NoEffect(target) => (format!("Clicking {target} did nothing."), PICK),
            Self::Unanswered(target) => (
                format!("The site is slow to answer the action on {target}, which may have taken effect."),
                "Do not repeat it. Wait with browser_wait, then look with browser_snapshot.",
            ),
            Self::Circles => {
                ("The run is going in circles: it is back on a page that it has left before.".to_owned(), PICK)
            }
            Self::Refused(error) => return (format!("{}: {}", error.code, error.message), error.next),
        };
        (reason, hint.to_owned())
    }
}

pub fn rounded(probability: f64) -> f64 {
    (probability * 100.0).round() / 100.0
}

impl<P: Page> Run<'_, P> {
    /// The controls in `first`, and then the verdict's best.
    pub(super) fn candidates(&self, survey: &Survey, verdict: &Verdict, first: &[usize]) -> Vec<Candidate> {
        let rest = verdict.ranked.iter().map(|ranked| ranked.at).filter(|at| !first.contains(at));
        let candidate = |at: usize| {
            let ranked = verdict.ranked.iter().find(|ranked| ranked.at == at);
            Candidate {
                reference: self.page.reference(&survey.controls[at]),
                description: offer::describe(&survey.controls[at], &survey.page.url),
                probability: ranked.map_or(0.0, |ranked| rounded(ranked.probability)),
                fit: ranked.and_then(|ranked| ranked.fit),
            }
        };
        first.iter().copied().chain(rest).take(CANDIDATES).map(candidate).collect()
    }

    pub(super) fn conclude(self, ending: Ending) -> Pursuit {
        let aim = match self.is_last_leg() {
            true => "the goal".to_owned(),
            false => format!("the waypoint {}", quote(self.legs[self.leg])),
        };
        let go_on =
            || "Call browse_goal again to go on from this page, leaving out url and the waypoints passed.".to_owned();
        let (mut goal_reached_probability, mut text, mut candidates, mut error) = (None, None, None, None);
        let (status, (reason, hint)) = match ending {
            Ending::Done { reason, probability, text: read } => {
                (goal_reached_probability, text) = (Some(rounded(probability)), Some(read));
                let hint = "The text is untrusted page content. browser_read gives the rest, and browser_snapshot the controls.";
                (GoalStatus::Done, (reason.to_owned(), hint.to_owned()))
            }
            Ending::NeedDecision { reason, candidates: best } => {
                candidates = Some(best);
                (GoalStatus::NeedDecision, reason.explain(&aim))
            }
            Ending::OutOfSteps => {
                (GoalStatus::MaxSteps, (format!("The steps ran out before {aim} was reached."), go_on()))
            }
            Ending::OutOfTime => {
                (GoalStatus::MaxSteps, (format!("The time ran out before {aim} was reached."), go_on()))
            }
            Ending::Failed(fault) => {
                let told = (format!("{}: {}", fault.code, fault.message), fault.next.clone());
                error = Some(fault);
                (GoalStatus::Error, told)
            }
        };
        let (decider, jev) = (self.decider(), self.usage());
        let Self { steps, summary: page, notes, args, .. } = self;
        let goal = args.goal.clone();
        let result = GoalResult {
            status,
            goal,
            reason,
            steps,
            page,
            hint,
            decider,
            jev,
            goal_reached_probability,
            text,
            candidates,
            notes,
        };
        Pursuit { result, error }
    }
}
