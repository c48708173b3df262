//! `browse_goal` and `jev_rank`: the pilot, with a tab to steer and the client's decider.

mod deciders;
mod likeness;
mod look;
mod report;
mod result;
mod run;

pub use deciders::Deciders;
use foxhand_pilot::{Goal, Grounds, Page, Ranking, Situation};
use foxhand_protocol::{
    Code, Error, Result,
    goal::{Candidate, GoalArgs, GoalResult, GoalStatus, PageSummary, RankArgs, RankResult},
    history::Outcome,
    page::Control,
};
pub use likeness::likeness_main;
use run::{Log, Run};

use crate::{call::Call, holding, step, tab::Tab};

const LONGEST_GOAL: usize = 1000;

/// A run's result, with the fault that ended it, if one did.
pub struct Pursuit {
    pub result: GoalResult,
    pub error: Option<Error>,
}

/// What a decider makes of a label that no control bears.
pub struct Interpretation {
    /// The best first.
    pub candidates: Vec<Candidate>,
    /// The first candidate, if the decider is sure of it.
    pub sure: Option<Control>,
}

pub async fn browse(call: &Call, args: GoalArgs) -> Result<GoalResult> {
    check_arguments(&args)?;
    let deciders = Deciders::of(call).await?;
    let mut tab = match &args.url {
        Some(url) => {
            let mut tab = holding::hold_to_open(call, args.tab_id).await?;
            step::open(&mut tab, url).await?;
            tab
        }
        None => holding::hold(call, args.tab_id).await?,
    };
    let Pursuit { result, error } = pursue(&mut tab, &deciders, args).await;
    call.amend_record(|record| {
        record.outcome = match result.status {
            GoalStatus::Done => Outcome::Done,
            GoalStatus::NeedDecision => Outcome::NeedDecision,
            GoalStatus::Running => Outcome::Running,
            GoalStatus::MaxSteps => Outcome::MaxSteps,
            GoalStatus::Error if error.is_some_and(|error| error.code == Code::Cancelled) => Outcome::Cancelled,
            GoalStatus::Error => Outcome::Error,
        };
        (record.reason, record.decider, record.jev) = (result.reason.clone(), Some(result.decider), result.jev);
        record.candidates = result.candidates.clone().unwrap_or_default();
    });
    Ok(result)
}

/// Goes toward the goal from the tab's present page. It follows tabs that open, and ends with the call's time.
pub async fn pursue<'call>(tab: &mut Tab<'call>, deciders: &Deciders<'call>, args: GoalArgs) -> Pursuit {
    tab.call.client.state().remember_values(&args.values);
    let (goal, mut log) = (Goal::new(args), Log::default());
    let ending = Box::pin(Run::new(tab, deciders, &goal, &mut log).drive()).await;
    let result = Box::pin(result::conclude(tab, deciders, &goal, &log, &ending)).await;
    Pursuit { result, error: ending.err() }
}

/// Asks which control of the present page a label means. Nothing is done to it.
pub async fn interpret(tab: &Tab<'_>, deciders: &Deciders<'_>, label: &str) -> Result<Interpretation> {
    let args = GoalArgs::new(&format!("click \"{}\"", label.replace('"', " ")));
    let least = args.min_confidence;
    let (page, ranking) = judge_page(tab, deciders, args).await?;
    let is_sure = |choice: &&foxhand_pilot::Choice| choice.grounds >= Grounds::Lead && choice.confidence >= least;
    let sure = ranking.choice.as_ref().filter(is_sure).map(|choice| choice.at);
    Ok(Interpretation {
        candidates: report::candidates(tab, &page.survey, &ranking, sure.as_slice()),
        sure: sure.map(|at| page.survey.controls[at].clone()),
    })
}

pub async fn rank(call: &Call, args: RankArgs) -> Result<RankResult> {
    check_text("goal", &args.goal)?;
    let deciders = Deciders::of(call).await?;
    let tab = holding::hold(call, args.tab_id).await?;
    let (page, ranking) =
        judge_page(&tab, &deciders, GoalArgs { type_text: args.type_text, ..GoalArgs::new(&args.goal) }).await?;
    let (survey, choice) = (&page.survey, ranking.choice.as_ref());
    let first = choice.map(|choice| choice.at);
    let result = RankResult {
        page: PageSummary { tab_id: tab.id, url: survey.page.url.clone(), title: survey.page.title.clone() },
        choice: first.map_or("none".to_owned(), |at| tab.reference(survey.controls[at].node)),
        confidence: report::rounded(choice.map_or(0.0, |choice| choice.confidence)),
        goal_reached_probability: report::rounded(ranking.reached),
        candidates: report::candidates(&tab, survey, &ranking, first.as_slice()),
        decider: deciders.kind(&page),
        jev: deciders.usage(),
        notes: ranking.note.iter().cloned().chain(page.is_private.then(|| result::PRIVATE_NOTE.to_owned())).collect(),
    };
    call.amend_record(|record| (record.decider, record.jev) = (Some(result.decider), result.jev));
    Ok(result)
}

/// As the first step of a run would.
async fn judge_page(tab: &Tab<'_>, deciders: &Deciders<'_>, args: GoalArgs) -> Result<(Page, Ranking)> {
    let goal = Goal::new(args);
    let page = look::look(tab, deciders, &goal.args, true).await?;
    let ranking = tab.call.bounded(deciders.rank(Situation::new(&goal, &[], &page))).await?;
    Ok((page, ranking))
}

pub fn check_arguments(args: &GoalArgs) -> Result<()> {
    check_text("goal", &args.goal)?;
    args.via.iter().try_for_each(|waypoint| check_text("via", waypoint))?;
    args.values.iter().try_for_each(|value| check_text("name in values", &value.name))?;
    args.until_url.iter().try_for_each(|part| check_text("untilUrl", part))?;
    args.until_text.iter().try_for_each(|text| check_text("untilText", text))
}

fn check_text(argument: &str, text: &str) -> Result<()> {
    let fault = match text.trim().chars().count() {
        0 => "is empty".to_owned(),
        1..=LONGEST_GOAL => return Ok(()),
        _ => format!("is longer than {LONGEST_GOAL} characters"),
    };
    Err(Error::bad_argument(format!("The {argument} {fault}."), "Say it in a few words."))
}
