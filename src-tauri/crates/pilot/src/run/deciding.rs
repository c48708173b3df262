//! Looking at the page and asking the right decider about it.

use std::{pin::pin, time::Instant};

use foxhand_protocol::{
    Result,
    page::{Control, Survey, Unanswered},
};
use futures_util::future::{Either, select};

use super::Run;
use crate::{
    builtin,
    facts::ControlFacts,
    journey::{Kind, fingerprint},
    offer::{Offer, offers},
    page::Page,
    remote::{Brief, Remote},
    verdict::{Situation, Thresholds, Verdict},
};

/// Each look waits 4 s.
const LOOKS_FOR_A_SLOW_PAGE: usize = 5;

/// A decider's answer about the present leg and, when the same request could carry it, about the next.
pub struct Decision {
    /// Whether the verdict is about the next leg, the present one being reached.
    moves_on: bool,
    verdict: Verdict,
}

impl<'a, P: Page> Run<'a, P> {
    /// The settled page. While it settles the remote decider is already asked, and its answer kept if nothing changed.
    pub(super) async fn look(&mut self) -> Result<(Survey, Option<Decision>)> {
        let started = Instant::now();
        let (mut survey, mut early) = self.look_and_ask().await?;
        let is_leaving = |survey: &Survey| survey.page.unanswered == Some(Unanswered::Navigation);
        for _ in 0..LOOKS_FOR_A_SLOW_PAGE {
            if is_leaving(&survey) {
                (survey, early) = (self.page.survey(true).await?, None);
            }
        }
        if let Some(last) = self.journey.trail.last_mut() {
            last.catch_up(&survey);
        }
        self.spent.waiting += started.elapsed();
        Ok((survey, early))
    }

    async fn look_and_ask(&self) -> Result<(Survey, Option<Decision>)> {
        if !self.hurries() || self.journey.last().is_none() {
            return Ok((self.page.survey(true).await?, None));
        }
        // A document that is being replaced cannot be read yet.
        let Ok(glance) = self.page.survey(false).await else { return Ok((self.page.survey(true).await?, None)) };
        if glance.page.pending.is_empty() {
            return Ok((glance, None));
        }
        if glance.controls.is_empty() || self.remote_for(&glance).is_none() {
            return Ok((self.page.survey(true).await?, None));
        }
        let is_same = |settled: &Survey| fingerprint(settled) == fingerprint(&glance);
        match select(pin!(self.page.survey(true)), pin!(self.ask(&glance))).await {
            Either::Left((settled, asking)) => {
                let settled = settled?;
                let decision = if is_same(&settled) { Some(asking.await?) } else { None };
                Ok((settled, decision))
            }
            Either::Right((decision, settling)) => {
                let (decision, settled) = (decision?, settling.await?);
                let is_valid = is_same(&settled);
                Ok((settled, is_valid.then_some(decision)))
            }
        }
    }

    /// Whether deciding may overlap with settling. It may not where the next step could need no request at all.
    pub(super) fn hurries(&self) -> bool {
        self.remote.is_some() && self.journey.to_fill.is_empty() && !self.has_condition()
    }

    /// The verdict for the first leg that is not reached yet, or for the last.
    pub(super) async fn decide(&mut self, survey: &Survey, mut early: Option<Decision>) -> Result<Verdict> {
        let started = Instant::now();
        loop {
            let Decision { moves_on, verdict } = match early.take() {
                Some(decision) => decision,
                None => self.ask(survey).await?,
            };
            if moves_on {
                self.begin_next_leg();
            }
            if self.is_last_leg() || !verdict.is_reached(self.thresholds(self.leg)) {
                self.journey.clause = verdict.promise.clause;
                self.spent.deciding += started.elapsed();
                return Ok(verdict);
            }
            self.begin_next_leg();
        }
    }

    fn begin_next_leg(&mut self) {
        self.leg += 1;
        self.journey.begin_leg();
    }

    async fn ask(&self, survey: &Survey) -> Result<Decision> {
        let Some(remote) = self.remote_for(survey) else {
            return Ok(Decision { moves_on: false, verdict: self.ask_builtin(survey) });
        };
        // A waypoint is usually one link away, so after a link the request is already about the next leg.
        let followed_link = self.journey.last().is_some_and(|last| last.kind == Kind::Click && last.effect.navigated);
        if followed_link && !self.is_last_leg() {
            let waypoint = (self.legs[self.leg], self.args.goal_threshold);
            let (verdict, reached) = self.ask_remote(remote, survey, self.leg + 1, Some(waypoint)).await?;
            if reached >= waypoint.1 {
                return Ok(Decision { moves_on: true, verdict });
            }
        }
        let (mut verdict, _) = self.ask_remote(remote, survey, self.leg, None).await?;
        if !verdict.has_winner && survey.controls.iter().any(|control| self.is_in_private_frame(control)) {
            let local = self.ask_builtin(survey);
            if local.winner().is_some_and(|winner| self.is_in_private_frame(&survey.controls[winner.at])) {
                verdict = Verdict { reached: verdict.reached, ..local };
            }
        }
        Ok(Decision { moves_on: false, verdict })
    }

    pub(super) fn ask_builtin(&self, survey: &Survey) -> Verdict {
        builtin::judge(self.situation(self.leg, survey, &offers(self.legs[self.leg], survey, &self.journey)))
    }

    async fn ask_remote(
        &self,
        remote: &Remote,
        survey: &Survey,
        leg: usize,
        waypoint: Option<(&str, f64)>,
    ) -> Result<(Verdict, f64)> {
        let offers = offers(self.legs[leg], survey, &self.journey);
        let brief = Brief { situation: self.situation(leg, survey, &offers), mask: &self.mask, discretion: self.page };
        let judgement = remote.judge(&brief, self.thresholds(leg), waypoint).await?;
        Ok((judgement.verdict, judgement.waypoint_reached))
    }

    /// The option to select in the list that won, with all that it offers.
    pub(super) async fn pick_option(&mut self, survey: &Survey, at: usize) -> Result<(Option<String>, Vec<String>)> {
        let list = &survey.controls[at];
        let labels = if list.has_all_options() { list.options.clone() } else { self.page.options(list).await? };
        let started = Instant::now();
        let option = match self.remote_for(survey).filter(|_| !self.is_in_private_frame(list) && !labels.is_empty()) {
            Some(remote) => {
                let brief =
                    Brief { situation: self.situation(self.leg, survey, &[]), mask: &self.mask, discretion: self.page };
                remote.pick_option(&brief, at, &labels, self.args.min_confidence).await?
            }
            None => builtin::pick_option(self.legs[self.leg], &labels),
        };
        self.spent.deciding += started.elapsed();
        Ok((option, labels))
    }

    pub(super) fn situation<'s>(&'s self, leg: usize, survey: &'s Survey, offers: &'s [Offer]) -> Situation<'s> {
        Situation {
            goal: self.legs[leg],
            is_waypoint: leg + 1 < self.legs.len(),
            survey,
            offers,
            journey: &self.journey,
        }
    }

    pub(super) fn thresholds(&self, leg: usize) -> Thresholds {
        let is_up_to_code = leg + 1 == self.legs.len() && self.has_condition();
        Thresholds {
            min_confidence: self.args.min_confidence,
            verify: Some(self.args.verify_threshold).filter(|threshold| *threshold < 1.0),
            goal: (!is_up_to_code).then_some(self.args.goal_threshold),
        }
    }

    pub(super) fn remote_for(&self, survey: &Survey) -> Option<&'a Remote> {
        self.remote.filter(|_| !self.page.is_private(&survey.page.url))
    }

    pub(super) fn is_in_private_frame(&self, control: &Control) -> bool {
        control.facts().frame_url.as_deref().is_some_and(|url| self.page.is_private(url))
    }
}
