//! The goal loop: look, ask the pilot, run its steps, until it says that the run is over.

use std::{
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use foxhand_pilot::{Event, Evidence, Goal, Input, Move, Next, Page, Purpose, Ranking, Reason, Situation, look_alike};
use foxhand_protocol::{
    Result,
    goal::{self, JevUsage, StepReport},
    page::{Dialog, Happening, Sent, Unanswered},
    step::{Outcome, Step, Verb},
};
use futures_util::future::{Either, select};

use super::{deciders::Deciders, look::look, report};
use crate::{sign_in, step, tab::Tab};

/// Each look waits 4 s.
const LOOKS_FOR_A_SLOW_PAGE: usize = 5;
const LOOKS_FOR_RESULTS: usize = 6;
const BETWEEN_LOOKS: Duration = Duration::from_millis(300);
const MOST_SCREENS: usize = 12;

pub enum Ending {
    Done(Evidence),
    HandBack(Reason, Vec<usize>),
    OutOfSteps,
}

/// What a run has done and last seen. It outlasts an error or an interruption.
#[derive(Default)]
pub struct Log {
    pub events: Vec<Event>,
    pub steps: Vec<goal::Step>,
    pub page: Arc<Page>,
    /// Of `page`, if a decider was asked.
    pub ranking: Option<Ranking>,
}

pub struct Run<'a, 'call> {
    tab: &'a mut Tab<'call>,
    deciders: &'a Deciders<'call>,
    goal: &'a Goal,
    log: &'a mut Log,
    /// How many of the call's happenings belong to events already.
    noted: usize,
    spent: Spent,
}

/// What went into the step that is under way.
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

impl<'a, 'call> Run<'a, 'call> {
    pub fn new(tab: &'a mut Tab<'call>, deciders: &'a Deciders<'call>, goal: &'a Goal, log: &'a mut Log) -> Self {
        Self { noted: tab.call.happenings().len(), tab, deciders, goal, log, spent: Spent::starting(deciders.usage()) }
    }

    pub async fn drive(&mut self) -> Result<Ending> {
        let mut settled = None;
        loop {
            let next = match settled.take() {
                Some(next) => next,
                None => Box::pin(self.decide()).await?,
            };
            match next {
                Next::Done(evidence) => return Ok(Ending::Done(evidence)),
                Next::HandBack(reason, first) => return Ok(Ending::HandBack(reason, first)),
                Next::Step(_) if self.log.steps.len() >= self.goal.args.max_steps as usize => {
                    return Ok(Ending::OutOfSteps);
                }
                Next::Step(chosen) => Box::pin(self.make(&chosen)).await?,
            }
            settled = foxhand_pilot::after_step(self.situation(), self.raised_dialog().as_ref());
        }
    }

    fn situation(&self) -> Situation<'_> {
        Situation::new(self.goal, &self.log.events, &self.log.page)
    }

    async fn decide(&mut self) -> Result<Next> {
        Box::pin(self.look_again()).await?;
        if !self.goal.minds_login() && foxhand_pilot::login::is_wall(&self.log.page.survey) {
            let wanted = self.goal.args.url.as_deref().filter(|_| self.log.events.is_empty());
            if let Some(report) = Box::pin(sign_in::pass_wall(self.tab, wanted)).await? {
                self.tab.call.announce(report);
                Box::pin(self.look_again()).await?;
                if self.goal.only_signs_in() {
                    return Ok(Next::Done(Evidence::State));
                }
            }
        }
        if let Some(next) = foxhand_pilot::by_rule(self.situation()) {
            return Ok(next);
        }
        let started = Instant::now();
        let ranking = match self.log.ranking.take() {
            Some(early) => early,
            None => self.tab.call.bounded(self.deciders.rank(self.situation())).await?,
        };
        let next = foxhand_pilot::next(self.situation(), &ranking);
        let is_at_a_loss = ranking.choice.as_ref().is_none_or(|choice| choice.grounds == foxhand_pilot::Grounds::Doubt);
        self.log.ranking = Some(ranking);
        self.spent.deciding += started.elapsed();
        if is_at_a_loss && !matches!(next, Next::Done(_)) && self.results_came_late().await? {
            return Box::pin(self.decide()).await;
        }
        Ok(next)
    }

    /// A search that runs in the page can show its results after the page has come to rest.
    async fn results_came_late(&self) -> Result<bool> {
        if self.log.events.last().is_none_or(|last| last.purpose != Purpose::Search) {
            return Ok(false);
        }
        for _ in 0..LOOKS_FOR_RESULTS {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            if self.look(true).await?.survey.controls.len() > self.log.page.survey.controls.len() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn look(&self, settle: bool) -> Result<Page> {
        look(self.tab, self.deciders, &self.goal.args, settle).await
    }

    /// Waits for the page, and adds to the last event what has come of it since.
    async fn look_again(&mut self) -> Result<()> {
        let started = Instant::now();
        let (mut page, mut ranking) = self.look_and_ask().await?;
        let late = self.tab.call.happenings().split_off(self.noted);
        let opened = late.iter().find_map(|happening| match happening {
            Happening::NewTab { tab_id, .. } => Some(*tab_id),
            _ => None,
        });
        if let Some(tab) = opened.filter(|_| !self.log.events.is_empty()) {
            Box::pin(self.tab.move_to(tab)).await?;
            (page, ranking) = (self.look(true).await?, None);
        }
        for _ in 0..LOOKS_FOR_A_SLOW_PAGE {
            if page.survey.page.unanswered == Some(Unanswered::Navigation) {
                (page, ranking) = (self.look(true).await?, None);
            }
        }
        let late = self.tab.call.happenings().split_off(self.noted);
        self.noted += late.len();
        if let Some(last) = self.log.events.last_mut() {
            last.outcome.happenings.extend(late);
        }
        (self.log.page, self.log.ranking) = (Arc::new(page), ranking);
        self.spent.waiting += started.elapsed();
        Ok(())
    }

    /// While the page settles the remote decider is already asked, and its answer is kept if nothing changed.
    async fn look_and_ask(&self) -> Result<(Page, Option<Ranking>)> {
        let has_hurried = self.log.events.last().is_some_and(|last| self.hurries(last.purpose));
        // A document that is being replaced cannot be read yet.
        let glance = if has_hurried { self.look(false).await.ok() } else { None };
        let glance = match glance {
            Some(glance) if glance.survey.page.pending.is_empty() => return Ok((glance, None)),
            Some(glance) if !glance.is_private && !glance.survey.controls.is_empty() => glance,
            _ => return Ok((self.look(true).await?, None)),
        };
        let asking = self.tab.call.bounded(self.deciders.rank(Situation::new(self.goal, &self.log.events, &glance)));
        match select(pin!(self.look(true)), pin!(asking)).await {
            Either::Left((page, asking)) => {
                let page = page?;
                let ranking = if look_alike(&page.survey, &glance.survey) { Some(asking.await?) } else { None };
                Ok((page, ranking))
            }
            Either::Right((ranking, settling)) => {
                let (ranking, page) = (ranking?, settling.await?);
                let is_valid = look_alike(&page.survey, &glance.survey);
                Ok((page, is_valid.then_some(ranking)))
            }
        }
    }

    /// Whether deciding may overlap with settling. It may not where the next step could need no request at all.
    fn hurries(&self, purpose: Purpose) -> bool {
        purpose == Purpose::Follow && self.deciders.has_remote() && !self.goal.has_condition()
    }

    /// Runs a move's inputs until one fails or the page moves on. Whatever may have been sent is among the steps.
    async fn make(&mut self, chosen: &Move) -> Result<()> {
        let (started, earlier) = (Instant::now(), self.log.events.len());
        let candidates =
            self.log.ranking.as_ref().map(|ranking| report::candidates(self.tab, &self.log.page.survey, ranking, &[]));
        let mut thumbnail = None;
        for (index, input) in chosen.inputs.iter().enumerate() {
            let mut outcome = self.give(input, chosen.purpose, index == 0).await;
            thumbnail = thumbnail.or(outcome.acted.thumbnail.take());
            let ends_move =
                outcome.error.is_some() || outcome.acted.navigated || outcome.acted.altered || outcome.raised_dialog();
            self.log.events.push(Event::new(chosen, input.clone(), self.log.page.clone(), outcome));
            if ends_move {
                break;
            }
        }
        self.noted = self.tab.call.happenings().len();
        let made = &self.log.events[earlier..];
        let made = &made[..made.iter().take_while(|event| event.happened()).count()];
        let is_worth_telling = match made.first().map(|event| &event.input.verb) {
            Some(Verb::Scroll(_)) => self.look(true).await?.survey.controls.len() > self.log.page.survey.controls.len(),
            verb => verb.is_some(),
        };
        if is_worth_telling {
            let waited: u32 = made.iter().map(|event| event.outcome.acted.waiting_ms).sum();
            let step = report::step(chosen, made, self.log.ranking.as_ref());
            let (usage, changed) = (self.deciders.usage(), made.iter().any(|event| event.outcome.has_changed()));
            let spent = std::mem::replace(&mut self.spent, Spent::starting(usage));
            let step = self.list(goal::Step { ms: report::milliseconds(spent.since.elapsed()), ..step });
            let jev = JevUsage {
                calls: usage.calls - spent.usage_before.calls,
                input_tokens: usage.input_tokens.wrapping_sub(spent.usage_before.input_tokens),
            };
            let told = StepReport {
                step,
                candidates: candidates.unwrap_or_default(),
                deciding_ms: report::milliseconds(spent.deciding),
                acting_ms: report::milliseconds(started.elapsed()).saturating_sub(waited),
                waiting_ms: report::milliseconds(spent.waiting) + waited,
                jev,
                changed,
            };
            self.tab.call.report_step(told, thumbnail);
        }
        let fault = self.log.events.last().and_then(|last| last.outcome.error.clone());
        fault.filter(|error| !foxhand_pilot::is_setback(error.code)).map_or(Ok(()), Err)
    }

    /// A form is one step, also when some of its fields only appear as others are filled.
    fn list(&mut self, step: goal::Step) -> goal::Step {
        let steps = &mut self.log.steps;
        match steps.last_mut().filter(|last| last.action == "fill" && step.action == "fill" && last.url == step.url) {
            Some(last) => {
                last.target += &format!(", {}", step.target);
                last.ms += step.ms;
                last.clone()
            }
            None => {
                steps.push(goal::Step { step: steps.len() as u32 + 1, ..step });
                steps[steps.len() - 1].clone()
            }
        }
    }

    async fn give(&mut self, input: &Input, purpose: Purpose, is_first: bool) -> Outcome {
        let thumbnail = is_first && self.tab.call.runner.prompts.has_app() && !self.tab.browser.is_everyday();
        let step = Step { hurry: self.hurries(purpose), thumbnail, ..input.step() };
        let mut outcome = Box::pin(step::run(self.tab, &step)).await;
        for _ in 1..MOST_SCREENS {
            if matches!(step.verb, Verb::Scroll(_)) && outcome.sent != Sent::No {
                outcome = Box::pin(step::run(self.tab, &step)).await;
            }
        }
        outcome
    }

    /// The dialog that the last step left open or, in the everyday profile, the question that was dismissed.
    fn raised_dialog(&self) -> Option<Dialog> {
        let outcome = &self.log.events.last()?.outcome;
        let dismissed = outcome.happenings.iter().find_map(|happening| match happening {
            Happening::Dialog { dialog, accepted: false } if dialog.kind != "alert" => Some(dialog.clone()),
            _ => None,
        });
        dismissed.or_else(|| self.tab.browser.dedicated()?.dialog(self.tab.id))
    }
}
