//! Finds a step's target as a person would: by hovering, opening menus and tabs, waiting, and at last by asking.

use std::{collections::HashSet, time::Duration};

use foxhand_protocol::{
    Code, Error, Result,
    page::{Control, Fit, Locator, Search, Sent, Sought, Way, WayKind},
    step::{Allowance, Outcome, Step, Verb},
    text::{quote, shorten},
};
use foxhand_render as render;
use tokio::time::{Instant, sleep};

use crate::{
    goal::{self, Deciders},
    locate::{describe, not_found, pick, seek, showing_matches},
    observe::Before,
    step,
    tab::Tab,
};

/// How long a page that seems idle gets to draw a target.
const PATIENCE: Duration = Duration::from_millis(1500);
pub(super) const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// What is kept of a call's time, to say where to go on.
pub(super) const RESERVE: Duration = Duration::from_secs(6);
const MOST_WAYS: usize = 12;
const MOST_TRIES: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Opens only what is known to hold the target. For a client that has seen the page, or can do without.
    Direct,
    Thorough,
}

/// Until when a busy page is waited for. A routine's call may have hours.
pub(super) fn end_of_waiting(tab: &Tab<'_>) -> Instant {
    (tab.call.deadline - RESERVE).min(Instant::now() + Duration::from_secs(60))
}

/// What was done to bring a target into view, as sentences.
pub type Detours = Vec<String>;

/// Runs a step whose target may have to be found first.
pub async fn run(tab: &mut Tab<'_>, step: &Step, effort: Effort, mut before: Option<&mut Before>) -> Outcome {
    let Some(Locator::Search(search)) = &step.target else { return step::run_comparing(tab, step, before).await };
    let (mut detours, mut outcome) = (Detours::new(), Outcome::default());
    let (patience, mut tries) = (Instant::now() + PATIENCE, 0);
    let answers = tab.call.record().approvals.len();
    while tries < MOST_TRIES {
        outcome = match Box::pin(attempt(tab, step, search, effort, &mut detours, before.as_deref_mut())).await {
            Ok(outcome) => outcome,
            Err(error) => Outcome { error: Some(error), ..Outcome::default() },
        };
        // A script may have yet to fill the list, or to draw its own in its place.
        let awaits_options = effort == Effort::Thorough && outcome.receiver.is_some() && Instant::now() < patience;
        match outcome.error.as_ref().map(|error| error.code).filter(|_| outcome.sent == Sent::No) {
            // The user has read about that very element.
            _ if tab.call.record().approvals.len() > answers => break,
            Some(Code::StaleRef) if search.reference.is_none() => tries += 1,
            Some(Code::NotFound) if awaits_options => sleep(BETWEEN_LOOKS).await,
            _ => break,
        }
    }
    if !outcome.report.is_empty() {
        detours.push(std::mem::take(&mut outcome.report));
        outcome.report = detours.join(" ");
    }
    outcome
}

async fn attempt(
    tab: &mut Tab<'_>,
    step: &Step,
    search: &Search,
    effort: Effort,
    detours: &mut Detours,
    before: Option<&mut Before>,
) -> Result<Outcome> {
    let sought = reveal(tab, search, &step.verb, effort, false, detours).await?;
    let may_ask =
        effort == Effort::Thorough && sought.matches.is_empty() && search.reference.is_none() && search.whole.is_none();
    let (control, doubt) = match &search.label {
        Some(label) if may_ask && search.within.is_none() => {
            let (sure, error) = ask_decider(tab, label, not_found(search, &sought)).await;
            let control = sure.filter(|_| matches!(step.verb, Verb::Click(_))).ok_or_else(|| error.clone())?;
            detours.push(format!("Nothing is named {}, so the decider chose.", quote(&shorten(label, 60))));
            (control, Some(error))
        }
        _ => (pick(tab, search, &sought)?, (sought.fit == Fit::Guess).then(|| only_a_guess(tab, search, &sought))),
    };
    let allows = if doubt.is_some() { Allowance::Moving } else { step.allows };
    let is_by_words = search.selector.is_none() && search.reference.is_none() && !sought.matches.is_empty();
    let found_by = is_by_words.then(|| Search { whole: Some(sought.whole), ..search.clone() });
    let mut outcome =
        step::run_comparing(tab, &Step { target: Some((&control).into()), allows, found_by, ..step.clone() }, before)
            .await;
    // A name that others share does not tell which of them it was.
    let is_one_of_several = search.nth.is_some() || search.within.as_ref().is_some_and(|it| !control.name.contains(it));
    let found = sought.matches.iter().find(|found| found.control.node == control.node);
    if let Some(found) = found.filter(|_| is_one_of_several && !outcome.report.is_empty()) {
        outcome.report += &render::whereabouts(found);
    }
    let is_refused =
        outcome.sent == Sent::No && outcome.error.as_ref().is_some_and(|error| error.code == Code::NeedsApproval);
    if is_refused && doubt.is_some() {
        outcome.error = doubt;
    }
    Ok(outcome)
}

pub(super) fn only_a_guess(tab: &Tab<'_>, search: &Search, sought: &Sought) -> Error {
    let message = format!("{} names nothing for certain, and the step may change something.", describe(search));
    showing_matches(tab, Error::new(Code::NotFound, message, "If this is the one, use its ref."), sought)
}

/// The decider's choice if it is sure, and the error with its candidates.
async fn ask_decider(tab: &Tab<'_>, label: &str, error: Error) -> (Option<Control>, Error) {
    let asking = async { goal::interpret(tab, &Deciders::of(tab.call).await?, label).await };
    let Ok(answer) = Box::pin(asking).await else { return (None, error) };
    let lines: Vec<_> = answer.candidates.iter().map(|one| format!("{} {}", one.reference, one.description)).collect();
    let shown = format!("The nearest controls:\n{}", render::fence(&lines.join("\n")));
    (answer.sure, if lines.is_empty() { error } else { error.showing(shown) })
}

/// Seeks until the match is as good as it will get.
pub(super) async fn reveal(
    tab: &mut Tab<'_>,
    search: &Search,
    verb: &Verb,
    effort: Effort,
    all: bool,
    detours: &mut Detours,
) -> Result<Sought> {
    let (mut tried, mut has_moved_away, mut opened) = (HashSet::new(), false, None::<(Way, String)>);
    let (patience, last_look) = (Instant::now() + PATIENCE, end_of_waiting(tab));
    loop {
        let sought = seek(tab, search, Some(verb), all).await?;
        if sought.is_by_chance && !std::mem::replace(&mut has_moved_away, true) {
            take(tab, Verb::Hover, Locator::Point { x: 1.0, y: 1.0 }).await?;
            continue;
        }
        let is_there = sought.total >= search.nth.unwrap_or(1);
        let is_known = |way: &Way| way.kind != WayKind::Search;
        let next =
            sought.ways.iter().find(|way| !tried.contains(&(way.kind, way.control.node)) && tried.len() < MOST_WAYS);
        let is_lost = !is_there || sought.fit == Fit::Poor;
        if search.reference.is_some() || (!is_lost && !next.is_some_and(is_known)) {
            detours.extend(opened.map(|(_, report)| report));
            return Ok(sought);
        }
        let is_busy = !sought.page.pending.is_empty() && Instant::now() < last_look;
        match next.filter(|way| is_known(way) || (effort == Effort::Thorough && !is_busy)) {
            Some(way) => {
                match opened.take() {
                    Some((earlier, report)) if is_known(way) || is_known(&earlier) => detours.push(report),
                    Some((earlier, _)) => put_back(tab, earlier).await?,
                    None => {}
                }
                tried.insert((way.kind, way.control.node));
                let verb = if way.kind == WayKind::Hover { Verb::Hover } else { Verb::click() };
                let report = take(tab, verb, (&way.control).into()).await?;
                opened = report.filter(|_| way.kind != WayKind::Hover).map(|report| (way.clone(), report));
            }
            None if opened.as_ref().is_some_and(|(way, _)| !is_known(way)) => {
                put_back(tab, opened.take().expect("it was just seen").0).await?;
            }
            None if effort == Effort::Thorough && (is_busy || Instant::now() < patience) => sleep(BETWEEN_LOOKS).await,
            None => return Ok(sought),
        }
    }
}

async fn put_back(tab: &mut Tab<'_>, way: Way) -> Result<()> {
    let Some(back) = way.back else { return Ok(()) };
    let target = Locator::Node { node: back.node };
    // An open menu often lays a veil over its own button.
    if take(tab, Verb::click(), target).await?.is_none() {
        take(tab, Verb::Press { chord: "Escape".parse()?, repeat: 1 }, Locator::Focus).await?;
    }
    Ok(())
}

/// A step that only moves. `None` if it could not be taken, which is no fault of the step that needed it.
async fn take(tab: &mut Tab<'_>, verb: Verb, target: Locator) -> Result<Option<String>> {
    let step =
        Step { allows: Allowance::Moving, follows_tabs: false, is_detour: true, ..Step::new(verb, Some(target)) };
    let outcome = Box::pin(step::run(tab, &step)).await;
    match outcome.error {
        Some(error) if matches!(error.code, Code::Cancelled | Code::Timeout | Code::DialogOpen) => Err(error),
        Some(_) => Ok(None),
        None => Ok(Some(outcome.report)),
    }
}
