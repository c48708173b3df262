//! A plan's steps, one after the other, until one of them stops it.

use std::sync::atomic::Ordering;

use foxhand_platform::locked;
use foxhand_policy::facts::ControlFacts;
use foxhand_protocol::{
    Code, Error, Result,
    goal::{self, StepReport},
    page::{ControlKind, Happening, Locator, Search, Sent, Settle},
    step::{Allowance, DialogAnswer, Outcome, Step, Verb},
    text::{quote, shorten},
    tools::{AskUserArgs, ReplyKind},
};
use tokio::time::Instant;

use super::{
    every_match::Matches,
    expectation::Expectation,
    finding::{self, Effort, RESERVE},
    parse::{Planned, Round, Task},
    progress::Progress,
    refusal, tasks,
};
use crate::{ask_user::ask_user, extract::extract, sign_in, step, tab::Tab, trail};

pub async fn rounds(tab: &mut Tab<'_>, rounds: &[Round], progress: &mut Progress) -> Result<()> {
    let mut run = Run { tab, progress, is_last: false, has_arrived: true, opened: None };
    let call = run.tab.call;
    locked(&call.consent).itinerary.stops = rounds.iter().flat_map(|round| &round.steps).map(Planned::stop).collect();
    if rounds[0].steps.iter().any(Planned::signs_in) {
        call.has_minded_login.store(true, Ordering::Relaxed);
    }
    let mut begun = 0;
    for (index, round) in rounds.iter().enumerate() {
        (run.progress.round, run.progress.step, run.progress.has_sent) = (index, 0, false);
        run.progress.lines.extend(round.each.iter().map(|each| format!("For {}:", quote(&shorten(each, 60)))));
        if let Some(url) = &round.url {
            run.check_time()?;
            Box::pin(run.open(url, false)).await?;
        }
        let mut done = 0;
        // A dialog blocks the page, so a step and the answers that follow it are one unit.
        for unit in round.steps.chunk_by(|_, next| matches!(next.task, Task::Dialog(_))) {
            (run.progress.step, run.progress.has_sent) = (done + 1, false);
            done += unit.len();
            locked(&call.consent).itinerary.present = begun..begun + unit.len();
            begun += unit.len();
            run.is_last = done == round.steps.len() && index + 1 == rounds.len();
            run.check_time()?;
            Box::pin(run.unit(unit)).await?;
        }
    }
    Ok(())
}

struct Run<'a, 'call> {
    tab: &'a mut Tab<'call>,
    progress: &'a mut Progress,
    is_last: bool,
    /// Whether the page is new, and so may be a login wall.
    has_arrived: bool,
    /// The address that led to it, if it was opened.
    opened: Option<String>,
}

impl Run<'_, '_> {
    fn check_time(&self) -> Result<()> {
        if Instant::now() + RESERVE < self.tab.call.deadline {
            return Ok(());
        }
        Err(Error::new(Code::Timeout, "The call's time ran out before it.", "Send the rest as a new plan."))
    }

    async fn open(&mut self, url: &str, is_step: bool) -> Result<String> {
        self.progress.acted.navigated = true;
        let url = tasks::open(self.tab, url, is_step).await?;
        (self.has_arrived, self.opened) = (true, Some(url));
        Ok(format!("Opened {}.", shorten(&self.tab.url(), 200)))
    }

    async fn pass_login_wall(&mut self) -> Result<()> {
        let (started, opened) = (Instant::now(), self.opened.take());
        if std::mem::take(&mut self.has_arrived)
            && let Some(report) = sign_in::pass_wall(self.tab, opened.as_deref()).await?
        {
            self.progress.acted.navigated = true;
            self.progress.lines.push(report);
            self.report("sign_in", String::new(), false, started);
        }
        Ok(())
    }

    async fn unit(&mut self, unit: &[Planned]) -> Result<()> {
        let (planned, answers) = (&unit[0], &unit[1..]);
        if !matches!(planned.task, Task::Dialog(_) | Task::Open(_) | Task::AskUser(_)) {
            Box::pin(self.pass_login_wall()).await?;
        }
        let mut expectations = Vec::new();
        for words in unit.iter().filter_map(|planned| planned.expect.as_ref()) {
            expectations.push(Expectation::before_step(self.tab, words).await?);
        }
        let (call, from) = (self.tab.call, self.tab.url());
        let noted = call.client.state().trail.steps.len();
        let result = Box::pin(self.task(planned, answers)).await;
        let is_skipped = result.as_ref().is_err_and(|error| planned.optional && error.code == Code::NotFound)
            && !self.progress.has_sent;
        let is_kept_whole =
            planned.all || !matches!(planned.task, Task::Act(_) | Task::Open(_) | Task::Goal(_) | Task::Dialog(_));
        if is_skipped || (result.is_ok() && is_kept_whole) {
            call.client.state().trail.steps.truncate(noted);
            unit.iter().for_each(|planned| trail::note_as_planned(call, &planned.source, from.clone()));
        }
        if let Some(error) = result.as_ref().err().filter(|_| is_skipped) {
            self.progress.say(&format!("Skipped. {}", error.message));
            return Ok(());
        }
        result?;
        self.progress.has_sent = true;
        let mut shown = Ok(());
        for expectation in expectations {
            if shown.is_ok() {
                shown = expectation.check(self.tab).await;
            }
        }
        if !matches!(planned.task, Task::Goal(_)) {
            for (done, planned) in call.client.state().trail.steps.iter_mut().skip(noted).zip(unit) {
                done.saved.step.optional |= planned.optional;
                done.saved.step.expect = planned.expect.clone().filter(|_| shown.is_ok());
                done.was_refused = if planned.expect.is_some() {
                    shown.is_err() && done.from == self.tab.url()
                } else {
                    done.was_refused
                };
            }
        }
        shown
    }

    async fn task(&mut self, planned: &Planned, answers: &[Planned]) -> Result<()> {
        let (started, effort) = (Instant::now(), if planned.optional { Effort::Direct } else { Effort::Thorough });
        let (action, report) = match &planned.task {
            Task::Act(step) => {
                return match &step.target {
                    Some(Locator::Search(search)) if planned.all => {
                        self.on_all(planned, step, search, effort, answers).await
                    }
                    _ => self.act(planned, step, effort, answers, "").await,
                };
            }
            Task::Dialog(answer) => {
                let outcome = self.answer(answer).await?;
                return self.answer_rest(None, outcome, answers).await;
            }
            Task::Open(url) => ("open", self.open(url, true).await?),
            Task::SignIn(account) => {
                self.progress.acted.navigated = true;
                ("sign_in", sign_in::sign_in(self.tab, account.as_deref()).await?)
            }
            Task::AskUser(text) => {
                self.progress.acted.navigated = true;
                ("ask_user", ask_user(self.tab, &AskUserArgs { text: text.clone(), ..AskUserArgs::default() }).await?)
            }
            Task::Goal(args) => {
                self.progress.acted.navigated = true;
                let (report, error) = tasks::pursue(self.tab, (**args).clone()).await?;
                self.progress.say(&report);
                return error.map_or(Ok(()), Err);
            }
            Task::Wait(text) => ("wait", tasks::wait(self.tab, text).await?),
            Task::Read(reading) => ("read", tasks::read(self.tab, reading.clone()).await?),
            Task::Extract(extraction) => {
                self.progress.acted.navigated |= extraction.pages.is_some_and(|pages| pages > 1);
                ("extract", format!("Extracted:\n{}", extract(self.tab, extraction).await?))
            }
        };
        self.progress.say(&report);
        if matches!(planned.task, Task::Read(_) | Task::Extract(_)) {
            self.progress.brought.push(report);
        }
        let target = if action == "open" { self.tab.url() } else { String::new() };
        self.report(action, target, false, started);
        self.answer_rest(None, Outcome::default(), answers).await
    }

    async fn on_all(
        &mut self,
        planned: &Planned,
        step: &Step,
        search: &Search,
        effort: Effort,
        answers: &[Planned],
    ) -> Result<()> {
        let (mut matches, number) = (Matches::of(self.tab, step, search, effort).await?, self.progress.step);
        let total = matches.left();
        while matches.left() > 0 {
            let mut once = async || {
                self.check_time()?;
                let found = matches.next(self.tab, step, search).await?;
                let one = Step { target: Some((&found.control).into()), ..step.clone() };
                self.progress.step = number;
                self.act(planned, &one, effort, answers, &foxhand_render::whereabouts(&found)).await?;
                matches.finish(&found);
                Ok::<_, Error>(())
            };
            if let Err(error) = Box::pin(once()).await {
                let message =
                    format!("{} It was done on {} of {total} matches.", error.message, total - matches.left());
                return Err(Error { message, ..error });
            }
        }
        Ok(())
    }

    async fn act(
        &mut self,
        planned: &Planned,
        step: &Step,
        effort: Effort,
        answers: &[Planned],
        remark: &str,
    ) -> Result<()> {
        let started = Instant::now();
        let Progress { before, acted, reply, .. } = &mut *self.progress;
        let compares = before.is_empty() && !acted.navigated && *reply != ReplyKind::Brief;
        let outcome = Box::pin(finding::run(self.tab, step, effort, compares.then_some(before))).await;
        let dead = if did_nothing(&step.verb, &outcome) { " After it, nothing changed on the page." } else { "" };
        if !outcome.report.is_empty() {
            self.progress.say(&format!("{}{remark}{dead}", outcome.report));
        }
        self.take_note_of(&outcome);
        if let Some(receiver) = outcome.receiver.as_ref().filter(|_| outcome.sent != Sent::No) {
            self.report(step.verb.words().0, foxhand_render::name(receiver), outcome.has_changed(), started);
        }
        if let Some(loose) = planned.loose.as_ref().filter(|_| outcome.error.is_none()) {
            Box::pin(refusal::check(self.tab, planned, loose, &step.verb, &outcome)).await?;
        }
        if outcome.acted.altered && !self.is_last && outcome.error.is_none() {
            let next = "If that value will do, go on with the next step.";
            return Err(Error::new(Code::NotActionable, "The field holds another value than was given.", next));
        }
        self.answer_rest(Some(step), outcome, answers).await
    }

    /// Answers the dialogs that `outcome` led to. One that the plan has no answer for stops it, unless it is over.
    async fn answer_rest(&mut self, step: Option<&Step>, mut outcome: Outcome, answers: &[Planned]) -> Result<()> {
        for planned in answers {
            let Task::Dialog(answer) = &planned.task else { continue };
            if !outcome.left_dialog_open() {
                outcome = outcome.succeeded()?;
            }
            (self.progress.step, self.progress.has_sent) = (self.progress.step + 1, false);
            let is_dialog = |happening: &Happening| matches!(happening, Happening::Dialog { .. });
            if !outcome.raised_dialog() && (planned.optional || outcome.happenings.iter().any(is_dialog)) {
                self.progress.say("Skipped. No dialog is open.");
                continue;
            }
            let receiver = outcome.receiver.take();
            outcome = self.answer(answer).await?;
            // The everyday profile had to dismiss the question, and has the answer ready for its next showing.
            if let Some((step, receiver)) = step.zip(receiver).filter(|_| outcome.sent == Sent::No && answer.accept) {
                let target = Some(Locator::Node { node: receiver.node });
                outcome = Box::pin(step::run(self.tab, &Step { target, is_detour: true, ..step.clone() })).await;
                self.progress.lines.pop();
                self.progress.say("Accepted the dialog.");
                self.take_note_of(&outcome);
            }
        }
        match outcome.error.take() {
            Some(error) if error.code != Code::DialogOpen || outcome.sent == Sent::No || !self.is_last => Err(error),
            None if outcome.raised_dialog() && !self.is_last => {
                let next = "To accept it, put a dialog step after this one and go on from this one.";
                self.progress.has_sent = false;
                Err(Error::new(Code::DialogOpen, "It raised a dialog, which was dismissed.", next))
            }
            _ => Ok(()),
        }
    }

    /// The outcome tells of the next dialog, if the answer led to one.
    async fn answer(&mut self, answer: &DialogAnswer) -> Result<Outcome> {
        let started = Instant::now();
        let step = Step {
            allows: self.progress.allows.unwrap_or(Allowance::Anything),
            ..Step::new(Verb::Answer(answer.clone()), None)
        };
        let mut outcome = Box::pin(step::run(self.tab, &step)).await.succeeded()?;
        self.progress.say(&outcome.report);
        self.report(if answer.accept { "accept" } else { "dismiss" }, "the dialog".into(), answer.accept, started);
        if outcome.sent != Sent::No {
            outcome.error = self.tab.read(Settle {}).await.err();
            outcome.acted.mutated = true;
        }
        self.take_note_of(&outcome);
        Ok(outcome)
    }

    fn take_note_of(&mut self, outcome: &Outcome) {
        self.progress.has_sent |= outcome.sent != Sent::No;
        self.progress.acted.navigated |= outcome.acted.navigated;
        self.has_arrived |= outcome.acted.navigated;
        self.progress.acted.mutated |= outcome.acted.mutated;
    }

    /// For the client's progress display and the log, which never hold what was typed.
    fn report(&mut self, action: &str, target: String, changed: bool, started: Instant) {
        let ms = started.elapsed().as_millis() as u32;
        let (step, url, action) = (self.progress.steps.len() as u32 + 1, self.tab.url(), action.to_owned());
        let step = goal::Step { step, url, action, target, probability: 1.0, confidence: 1.0, fit: None, ms };
        self.progress.changes.extend(changed.then(|| format!("{} {}", step.action, step.target)));
        self.progress.steps.push(step.clone());
        self.tab.call.report_step(StepReport { step, acting_ms: ms, changed, ..StepReport::default() }, None);
    }
}

/// Fields and boxes change without the page's markup doing so.
fn did_nothing(verb: &Verb, outcome: &Outcome) -> bool {
    let is_plain = |kind| matches!(kind, ControlKind::Link | ControlKind::Button | ControlKind::Other);
    matches!(verb, Verb::Click(_))
        && outcome.receiver.as_ref().is_some_and(|receiver| is_plain(receiver.kind()) && receiver.role != "canvas")
        && outcome.error.is_none()
        && !outcome.acted.navigated
        && !outcome.acted.mutated
        && outcome.happenings.is_empty()
}
