//! From a call's arguments to its steps. All that the arguments alone can tell is checked before the first one runs.

use foxhand_protocol::{
    Error, Result,
    goal::GoalArgs,
    page::{Locator, Search, Whole},
    step::{Action, Allowance, DialogAnswer, Step, Verb},
    text::{given, quote, shorten},
    tools::{ActStep, BatchArgs, PlanStep},
    without_credentials,
};
use foxhand_routine::{Loose, Routine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{
    call::Call,
    extract::Extraction,
    files::upload,
    goal,
    itinerary::{ACCEPT, Stop},
    locate::locator,
    read::Reading,
};

const EACH: &str = "{each}";
const MOST_STEPS: usize = 2000;
/// A slash stays, so that a text may be a path.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b'/');

/// One run through the steps.
pub struct Round {
    pub each: Option<String>,
    pub url: Option<String>,
    pub steps: Vec<Planned>,
}

pub struct Planned {
    pub task: Task,
    pub expect: Option<String>,
    pub optional: bool,
    pub all: bool,
    /// As it was written.
    pub source: Box<PlanStep>,
    /// Set for a routine's step: what may be a part of the page's words.
    pub loose: Option<Vec<Loose>>,
}

impl Planned {
    pub fn signs_in(&self) -> bool {
        let is_password = |label: &String| label.to_lowercase().contains("passw");
        let target = &self.source.step.target;
        matches!(self.task, Task::SignIn(_)) || target.label.iter().chain(&target.selector).any(is_password)
    }

    /// As a question to the user lists it.
    pub fn stop(&self) -> Stop {
        Stop::Other(match &self.task {
            Task::Act(step) => {
                return Stop::Act { verb: step.verb.clone().into(), target: step.target.clone(), all: self.all };
            }
            Task::Open(url) => format!("open {}", shorten(&without_credentials(url), 200)),
            Task::Goal(args) => format!("pursue the goal {}", quote(&shorten(&args.goal, 200))),
            Task::Wait(text) => format!("wait for {}", quote(&shorten(text, 80))),
            Task::Dialog(answer) => if answer.accept { ACCEPT } else { "dismiss the dialog" }.into(),
            Task::Read(_) => "read the page".into(),
            Task::Extract(_) => "copy a list".into(),
            Task::SignIn(_) => "sign in with a saved login".into(),
            Task::AskUser(text) => format!("ask you to {}", quote(&shorten(text, 200))),
        })
    }
}

#[expect(clippy::large_enum_variant, reason = "nearly every task is an action")]
pub enum Task {
    Act(Step),
    Open(String),
    Goal(Box<GoalArgs>),
    Wait(String),
    Dialog(DialogAnswer),
    Read(Reading),
    Extract(Extraction),
    /// With the account.
    SignIn(Option<String>),
    AskUser(String),
}

pub fn step_from(arguments: &ActStep) -> Result<Step> {
    let (action, verb) = (arguments.action, Verb::from_arguments(arguments)?);
    let next = "Give one of `ref`, `selector`, `label`, `role` with `within`, or `x` and `y`.";
    let no_target = || Error::bad_argument(format!("{action} needs exactly one target."), next);
    let target = match (locator(&arguments.target)?, arguments.x, arguments.y) {
        (Some(Locator::Search(Search { label: None, selector: None, role: None, .. })), ..)
            if action != Action::Hover =>
        {
            return Err(no_target());
        }
        (Some(locator), None, None) => locator,
        (None, Some(x), Some(y)) => Locator::Point { x, y },
        (None, None, None) if action == Action::Save => return Ok(Step::new(verb, None)),
        (None, None, None) if matches!(action, Action::Press | Action::Type | Action::Replace) => Locator::Focus,
        (None, Some(_), None) | (None, None, Some(_)) => {
            return Err(Error::bad_argument(format!("{action} needs both `x` and `y`."), "Add it and call again."));
        }
        _ => return Err(no_target()),
    };
    Ok(Step::new(verb, Some(target)))
}

pub fn rounds_from(call: &Call, args: &BatchArgs) -> Result<Vec<Round>> {
    let fault = |message: String, next: &str| Err(Error::bad_argument(message, next));
    let url = given(args.url.clone());
    let mut steps = args.steps.clone();
    let uses_each = url.iter().any(|url| url.contains(EACH))
        || steps.iter_mut().flat_map(texts_of).flatten().any(|text| text.contains(EACH));
    let each: Vec<_> = match args.each.as_deref().unwrap_or_default() {
        _ if steps.is_empty() => return fault("`steps` is empty.".into(), "Give at least one step."),
        [] if args.each.is_some() && uses_each => return fault("`each` is empty.".into(), "Give at least one text."),
        [] => vec![None],
        _ if !uses_each => return fault(format!("`each` is given, and {EACH} stands nowhere."), "Put it into a step."),
        texts if texts.iter().any(|text| text.trim().is_empty()) => {
            return fault("`each` holds an empty text.".into(), "Leave it out.");
        }
        texts => texts.iter().cloned().map(Some).collect(),
    };
    if each.len() * steps.len() > MOST_STEPS {
        let message = format!("The plan has {} steps in all, and the limit is {MOST_STEPS}.", each.len() * steps.len());
        return fault(message, "Split `each` over several calls.");
    }
    each.into_iter().map(|each| round(call, url.as_deref(), &steps, each)).collect()
}

/// The plan of a routine whose values are filled in.
pub fn round_of(call: &Call, routine: &Routine, allows: Allowance) -> Result<Round> {
    let steps: Vec<_> = routine.steps.iter().map(|saved| saved.step.clone()).collect();
    let mut round = round(call, routine.url.as_deref(), &steps, None)?;
    for (planned, saved) in round.steps.iter_mut().zip(&routine.steps) {
        planned.loose = Some(saved.loose.clone());
        let Task::Act(step) = &mut planned.task else { continue };
        step.allows = allows;
        if let Some(Locator::Search(search)) = &mut step.target {
            let is_whole = |argument| !saved.loose.contains(&argument);
            search.whole = Some(Whole { label: is_whole(Loose::Label), within: is_whole(Loose::Within) });
        }
    }
    Ok(round)
}

fn round(call: &Call, url: Option<&str>, steps: &[PlanStep], each: Option<String>) -> Result<Round> {
    let url = url.map(|url| fill_address(url, each.as_deref()));
    url.iter().try_for_each(|url| check_address(call, url))?;
    let mut planned: Vec<Planned> = Vec::new();
    for (number, step) in (1..).zip(steps) {
        let next = plan_step(call, fill(step.clone(), each.as_deref()))
            .map_err(|error| at_step(number, steps.len(), each.as_deref(), error))?;
        planned.push(next);
    }
    Ok(Round { each, url, steps: planned })
}

pub fn at_step(number: usize, total: usize, each: Option<&str>, error: Error) -> Error {
    let each = each.map(|each| format!(" for {}", quote(&shorten(each, 60)))).unwrap_or_default();
    Error { message: format!("Step {number} of {total}{each}: {}", error.message), ..error }
}

fn texts_of(step: &mut PlanStep) -> [&mut Option<String>; 6] {
    let PlanStep { step: ActStep { target, text, find, .. }, expect, path, .. } = step;
    [&mut target.label, &mut target.within, text, find, expect, path]
}

fn fill(mut step: PlanStep, each: Option<&str>) -> PlanStep {
    let address = step.step.text.take_if(|_| step.step.action == Action::Open).map(|url| fill_address(&url, each));
    for text in texts_of(&mut step).into_iter().flatten() {
        *text = text.replace(EACH, each.unwrap_or(EACH));
    }
    step.step.text = address.or(step.step.text);
    step
}

/// The text stays one value of the address, unless the address begins with it.
fn fill_address(url: &str, each: Option<&str>) -> String {
    let Some(each) = each else { return url.into() };
    let (start, rest) = url.strip_prefix(EACH).map_or(("", url), |rest| (each, rest));
    format!("{start}{}", rest.replace(EACH, &utf8_percent_encode(each, ESCAPED).to_string()))
}

/// Whether it can only mean a place relative to the present page.
pub fn is_relative(url: &str) -> bool {
    url.starts_with(['/', '?', '#', '.'])
}

fn check_address(call: &Call, url: &str) -> Result<()> {
    if is_relative(url) || !url.contains(':') {
        return Ok(());
    }
    call.address_to_open(url).map(drop)
}

fn plan_step(call: &Call, arguments: PlanStep) -> Result<Planned> {
    let source = Box::new(arguments.clone());
    let PlanStep { step, expect, optional, all, pages, path } = arguments;
    let action = step.action;
    let refuse = |what: &str| Err(Error::bad_argument(format!("{action} takes no {what}."), "Leave it out."));
    let words = given(step.text.clone());
    let text = || words.clone().ok_or_else(|| Error::bad_argument(format!("{action} needs `text`."), "Add it."));
    let target = locator(&step.target)?;
    let path = given(path);
    if action != Action::Extract && (pages.is_some() || path.is_some()) {
        return refuse("`pages` or `path`");
    }
    let task = match action {
        Action::Open | Action::Goal | Action::Wait | Action::Dialog | Action::SignIn | Action::AskUser
            if target.is_some() =>
        {
            return refuse("target");
        }
        Action::Open => check_address(call, &text()?).and(text()).map(Task::Open)?,
        Action::Goal => {
            let args = GoalArgs::new(&text()?);
            goal::check_arguments(&args)?;
            Task::Goal(args.into())
        }
        Action::SignIn => Task::SignIn(words),
        Action::AskUser => Task::AskUser(text()?),
        Action::Wait => Task::Wait(text()?),
        Action::Dialog => match text()?.trim().to_lowercase().as_str() {
            answer @ ("accept" | "dismiss") => Task::Dialog(DialogAnswer { accept: answer == "accept", text: None }),
            _ => return Err(Error::bad_argument("The `text` of dialog is accept or dismiss.", "Give one of them.")),
        },
        Action::Read => Task::Read(Reading { target, find: words, offset: Some(0), ..Reading::default() }),
        Action::Extract => {
            let extraction = Extraction { target, text: words, pages, path };
            extraction.check()?;
            Task::Extract(extraction)
        }
        _ => Task::Act(step_from(&step)?),
    };
    if let Task::Act(Step { verb: Verb::Upload { paths }, .. }) = &task {
        upload::checked_paths(call, paths)?;
    }
    let has_matches = matches!(&task, Task::Act(Step { target: Some(Locator::Search(Search { nth: None, .. })), .. }));
    if all && !has_matches {
        return Err(Error::bad_argument(
            "`all` needs an action with `label`, `selector` or `role`, and no `nth`.",
            "Correct the step.",
        ));
    }
    Ok(Planned { task, expect: given(expect), optional, all, source, loose: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_stays_one_value_of_an_address() {
        assert_eq!(fill_address("/find?q={each}&all", Some("R&D #1")), "/find?q=R%26D%20%231&all");
        assert_eq!(fill_address("{each}/edit", Some("https://a.example/x")), "https://a.example/x/edit");
    }
}
