//! The goal loop: look, decide, act, until the goal is reached or the client is needed.

mod acting;
mod deciding;
mod ending;
mod filling;
mod objecting;
mod planning;
mod suggesting;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use ending::{Ending, Reason};
use foxhand_protocol::{
    Code, Error, Result,
    goal::{DeciderKind, GoalArgs, GoalResult, JevUsage, PageSummary, RankArgs, RankResult, Step},
    page::Survey,
};
use planning::Plan;

use crate::{
    address,
    journey::{Journey, Kind},
    page::Page,
    remote::{Mask, Remote},
    verdict::Verdict,
};

const LOOKS_FOR_RESULTS: u32 = 6;
const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

/// A run's result, with the fault that ended it, if one did.
#[derive(Debug)]
pub struct Pursuit {
    pub result: GoalResult,
    pub error: Option<Error>,
}

/// Goes toward the goal with the remote decider, or else the built-in one.
///
/// When `interruption` resolves, the run ends at once with the steps so far: as `max_steps` for a timeout, and
/// otherwise as `error`.
pub async fn pursue<P: Page>(
    page: &P,
    remote: Option<&Remote>,
    args: &GoalArgs,
    interruption: impl Future<Output = Error>,
) -> Pursuit {
    let mut run = Run::new(page, remote, args);
    let ending = tokio::select! {
        biased;
        error = interruption => match error.code {
            Code::Timeout => Ending::OutOfTime,
            _ => Ending::Failed(error),
        },
        ending = run.drive() => ending.unwrap_or_else(|error| match error.code {
            Code::DialogOpen => Ending::NeedDecision { reason: Reason::Dialog(error.message), candidates: Vec::new() },
            _ => Ending::Failed(error),
        }),
    };
    let ending = if matches!(ending, Ending::OutOfTime) { run.in_haste() } else { ending };
    run.conclude(ending)
}

/// Judges the page as the first step of a run would, without acting.
pub async fn rank<P: Page>(page: &P, remote: Option<&Remote>, args: &RankArgs) -> Result<RankResult> {
    let args = GoalArgs { type_text: args.type_text.clone(), ..GoalArgs::new(&args.goal) };
    let mut run = Run::new(page, remote, &args);
    let survey = page.survey(true).await?;
    run.take_note_of(&survey);
    let mut verdict = run.decide(&survey, None).await?;
    let choice = verdict.winner().map_or_else(|| "none".into(), |winner| page.reference(&survey.controls[winner.at]));
    if run.remote_for(&survey).is_none() && verdict.accepted(run.thresholds(0)).is_none() {
        run.order_by_meaning(&survey, &mut verdict).await;
    }
    Ok(RankResult {
        choice,
        confidence: ending::rounded(verdict.confidence),
        goal_reached_probability: ending::rounded(verdict.reached),
        candidates: run.candidates(&survey, &verdict, &[]),
        decider: run.decider(),
        jev: run.usage(),
        page: run.summary,
        notes: run.notes,
    })
}

struct Run<'a, P> {
    page: &'a P,
    remote: Option<&'a Remote>,
    args: &'a GoalArgs,
    /// The waypoints, then the goal.
    legs: Vec<&'a str>,
    leg: usize,
    journey: Journey,
    mask: Mask,
    steps: Vec<Step>,
    notes: Vec<String>,
    summary: PageSummary,
    has_private_page: bool,
    looks_for_results: u32,
    /// What went into the step that is under way.
    spent: Spent,
    setbacks: acting::Setbacks,
    /// The hand-back as words make it, while the language models work on a better one.
    by_words: Option<Ending>,
}

struct Spent {
    since: Instant,
    deciding: Duration,
    waiting: Duration,
    usage_before: JevUsage,
}

impl Spent {
    fn starting(usage_before: JevUsage) -> Self {
        Self { since: Instant::now(), deciding: Duration::ZERO, waiting: Duration::ZERO, usage_before }
    }
}

impl<'a, P: Page> Run<'a, P> {
    fn new(page: &'a P, remote: Option<&'a Remote>, args: &'a GoalArgs) -> Self {
        let waypoints = args.via.iter().filter(|waypoint| !waypoint.trim().is_empty());
        Self {
            page,
            remote,
            args,
            legs: waypoints.chain([&args.goal]).map(String::as_str).collect(),
            leg: 0,
            journey: Journey::new(args.type_text.clone(), args.values.clone()),
            mask: Mask::new(&args.values, remote.map_or(&[], |remote| &remote.withheld)),
            steps: Vec::new(),
            notes: Vec::new(),
            summary: PageSummary { tab_id: page.tab_id(), ..PageSummary::default() },
            has_private_page: false,
            looks_for_results: 0,
            spent: Spent::starting(JevUsage::default()),
            setbacks: acting::Setbacks::default(),
            by_words: None,
        }
    }

    async fn drive(&mut self) -> Result<Ending> {
        loop {
            let (survey, early) = self.look().await?;
            self.take_note_of(&survey);
            let ending = match self.plan(&survey, early).await? {
                Plan::End(Ending::NeedDecision { reason: Reason::NothingFits | Reason::Unsure, .. })
                    if self.results_came_late(&survey).await? =>
                {
                    None
                }
                Plan::End(ending) => Some(ending),
                Plan::Make(..) if self.steps.len() >= self.args.max_steps as usize => Some(Ending::OutOfSteps),
                Plan::Make(next, verdict) => {
                    // Lets an interruption in, even if deciding never had to wait.
                    tokio::task::yield_now().await;
                    self.make(&survey, next, &verdict).await?
                }
            };
            match ending {
                Some(Ending::Done { reason, probability, .. }) => {
                    let text = self.page.read(ending::TEXT_CHARS).await.unwrap_or_else(|error| {
                        self.notes.push(format!("The text could not be read: {error}"));
                        String::new()
                    });
                    return Ok(Ending::Done { reason, probability, text });
                }
                Some(ending) => return Ok(self.with_best_candidates(&survey, ending).await),
                None => {}
            }
        }
    }

    /// A search that runs in the page can show its results after the page has come to rest.
    async fn results_came_late(&mut self, survey: &Survey) -> Result<bool> {
        let has_searched = self.journey.trail.last().is_some_and(|last| last.kind == Kind::Search);
        while has_searched && self.looks_for_results < LOOKS_FOR_RESULTS {
            self.looks_for_results += 1;
            tokio::time::sleep(BETWEEN_LOOKS).await;
            if self.page.survey(true).await?.controls.len() != survey.controls.len() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn take_note_of(&mut self, survey: &Survey) {
        let page = &survey.page;
        self.summary = PageSummary { tab_id: self.page.tab_id(), url: page.url.clone(), title: page.title.clone() };
        if self.remote.is_some() && self.journey.filled.is_empty() {
            self.mask.learn(survey);
        }
        if self.remote.is_some() && self.page.is_private(&page.url) && !self.has_private_page {
            self.has_private_page = true;
            self.notes.push("A private site was judged by the built-in decider, and nothing from it was sent.".into());
        }
    }

    fn usage(&self) -> JevUsage {
        self.remote.map(Remote::usage).unwrap_or_default()
    }

    fn decider(&self) -> DeciderKind {
        let only_saw_private = self.has_private_page && self.usage().calls == 0;
        if self.remote.is_none() || only_saw_private { DeciderKind::Builtin } else { DeciderKind::Jev }
    }

    fn is_last_leg(&self) -> bool {
        self.leg + 1 == self.legs.len()
    }

    fn has_condition(&self) -> bool {
        self.args.until_url.is_some() || self.args.until_text.is_some()
    }

    async fn condition_holds(&self, survey: &Survey) -> Result<bool> {
        let url = &survey.page.url;
        let is_in_url = |part: &String| url.contains(part) || address::decode(url).contains(part);
        // The start page may meet the condition by chance, with the waypoints still ahead.
        let is_due = self.has_condition() && (self.is_last_leg() || !self.steps.is_empty());
        if !is_due || !self.args.until_url.as_ref().is_none_or(is_in_url) {
            return Ok(false);
        }
        match &self.args.until_text {
            Some(text) => self.page.shows(text).await,
            None => Ok(true),
        }
    }

    fn hand_back(&self, reason: Reason, survey: &Survey, verdict: &Verdict, first: &[usize]) -> Ending {
        Ending::NeedDecision { reason, candidates: self.candidates(survey, verdict, first) }
    }
}
