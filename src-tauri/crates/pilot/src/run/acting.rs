//! Making a move, and keeping the record of it.

use std::time::{Duration, Instant};

use foxhand_protocol::{
    Code, Error, Result,
    goal::{JevUsage, Step, StepReport},
    page::{Control, Survey},
    text::{head, quote, shorten},
    tools::Action,
};

use super::{
    Run, Spent,
    ending::{Ending, Reason, rounded},
    filling::field_names,
    planning::Move,
};
use crate::{
    journey::{Kind, OPENING_CHARS, Taken, fingerprint},
    obstacle, offer,
    page::{Deed, Effect, Page},
    verdict::{Promise, Verdict},
};

const LONGEST_URL: usize = 1000;

/// What went wrong since the last step, so that each remedy is tried once.
#[derive(Debug, Default)]
pub struct Setbacks {
    was_stale: bool,
    /// An action failed on a page with a cookie banner.
    pub is_covered: bool,
}

/// A move that was made.
pub struct Made {
    pub kind: Kind,
    pub control: Control,
    pub effect: Effect,
    pub promise: Promise,
}

impl<P: Page> Run<'_, P> {
    pub(super) async fn make(&mut self, survey: &Survey, next: Move, verdict: &Verdict) -> Result<Option<Ending>> {
        let started = Instant::now();
        // The step is on record while it runs, since an interruption cannot undo it.
        self.steps.push(self.step_for(survey, &next, verdict));
        let made = match &next {
            Move::Use { at, kind, action, text } => {
                let control = &survey.controls[*at];
                let hurry = self.hurries() && matches!(kind, Kind::Click | Kind::Search);
                let deed =
                    Deed { action: *action, control, text: text.as_deref(), submit: *kind == Kind::Search, hurry };
                let completes = if *kind == Kind::Explore { 0.0 } else { verdict.promise.completes };
                let promise = Promise { clause: self.journey.clause, completes };
                self.page
                    .act(deed)
                    .await
                    .map(|effect| Some(Made { kind: *kind, control: control.clone(), effect, promise }))
            }
            Move::Fill(entries) => self.fill_in(survey, entries).await.map(Some),
            Move::Scroll => self.scroll(survey).await,
        };
        match made {
            Ok(Some(made)) => Ok(self.record(survey, verdict, made, started.elapsed())),
            Ok(None) => {
                self.steps.pop();
                Ok(Some(self.nothing_fits(survey, verdict)))
            }
            Err(error) => self.recover(survey, verdict, &next, error),
        }
    }

    fn step_for(&self, survey: &Survey, next: &Move, verdict: &Verdict) -> Step {
        let blank =
            Step { step: self.steps.len() as u32 + 1, url: shorten(&survey.page.url, LONGEST_URL), ..Step::default() };
        let by_rule = |action: &str, target| Step {
            action: action.into(),
            target,
            probability: 1.0,
            confidence: 1.0,
            ..blank.clone()
        };
        match next {
            Move::Scroll => by_rule("scroll", "to the end of the page".into()),
            Move::Fill(entries) => by_rule("fill", field_names(entries.iter().map(|entry| &survey.controls[entry.at]))),
            Move::Use { at, kind, action, text } => {
                let mut target = offer::title(&survey.controls[*at]);
                if let Some(option) = text.as_ref().filter(|_| *kind == Kind::Select) {
                    target += &format!(" = {}", quote(&shorten(option, 100)));
                }
                let step = by_rule(&action.to_string(), target);
                match verdict.winner().filter(|_| *kind != Kind::Explore) {
                    Some(winner) => Step {
                        probability: rounded(winner.probability),
                        confidence: rounded(verdict.confidence),
                        fit: winner.fit,
                        ..step
                    },
                    None => step,
                }
            }
        }
    }

    /// `None` if the page has nothing more to show.
    async fn scroll(&self, survey: &Survey) -> Result<Option<Made>> {
        self.page.scroll_to_end().await?;
        let after = self.page.survey(true).await?;
        let is_new =
            |control: &Control| !survey.controls.iter().any(|old| old.name == control.name && old.href == control.href);
        Ok(after.controls.iter().any(is_new).then(|| Made {
            kind: Kind::Explore,
            control: Control::default(),
            effect: Effect { mutated: true, ..Effect::default() },
            promise: Promise { clause: self.journey.clause, completes: 0.0 },
        }))
    }

    fn record(&mut self, survey: &Survey, verdict: &Verdict, made: Made, acting: Duration) -> Option<Ending> {
        let Made { kind, control, effect, promise } = made;
        let (usage, candidates) = (self.usage(), self.candidates(survey, verdict, &[]));
        let spent = std::mem::replace(&mut self.spent, Spent::starting(usage));
        let step = self.steps.last_mut()?;
        step.ms = milliseconds(spent.since.elapsed());
        let was_type_text = step.action == Action::Type.to_string();
        self.page.report(StepReport {
            step: step.clone(),
            candidates,
            deciding_ms: milliseconds(spent.deciding),
            acting_ms: milliseconds(acting).saturating_sub(effect.waiting_ms),
            waiting_ms: milliseconds(spent.waiting) + effect.waiting_ms,
            jev: JevUsage {
                calls: usage.calls - spent.usage_before.calls,
                input_tokens: usage.input_tokens.wrapping_sub(spent.usage_before.input_tokens),
            },
        });
        if was_type_text {
            self.journey.to_type = None;
        }
        self.setbacks = Setbacks::default();
        let altered = effect.altered.then(|| Reason::Altered(offer::title(&control)));
        let reason =
            effect.dialog.clone().map(Reason::Dialog).or(effect.barred.clone().map(Reason::Refused)).or(altered);
        let field = survey.controls.iter().position(|it| effect.altered && it.node == control.node);
        self.journey.record(Taken {
            kind,
            place_in_list: offer::place_in_list(survey, &control),
            url: survey.page.url.clone(),
            title: survey.page.title.clone(),
            opening: head(&survey.text, OPENING_CHARS).to_owned(),
            is_private: self.page.is_private(&survey.page.url) || self.is_in_private_frame(&control),
            fingerprint: fingerprint(survey),
            control,
            promise,
            effect,
        });
        reason.map(|reason| self.hand_back(reason, survey, verdict, field.as_slice()))
    }

    /// `Ok(None)` tries again from a fresh look at the page.
    fn recover(&mut self, survey: &Survey, verdict: &Verdict, tried: &Move, error: Error) -> Result<Option<Ending>> {
        let was_refused = matches!(
            error.code,
            Code::StaleRef
                | Code::NotActionable
                | Code::NotFound
                | Code::Ambiguous
                | Code::BadArgument
                | Code::NeedsApproval
        );
        if !was_refused {
            // Any other action may have happened, and so stays on record.
            if error.code == Code::NotAllowed {
                self.steps.pop();
            }
            return Err(error);
        }
        let filled: Vec<_> = match tried {
            Move::Fill(entries) => entries
                .iter()
                .map(|entry| &survey.controls[entry.at])
                .filter(|field| self.journey.filled.contains(&field.node))
                .collect(),
            _ => Vec::new(),
        };
        if let Some(step) = self.steps.pop().filter(|_| !filled.is_empty()) {
            self.steps.push(Step { target: field_names(filled.into_iter()), ..step });
        }
        let target = match tried {
            Move::Use { at, .. } => Some(*at),
            Move::Fill(entries) => entries
                .iter()
                .map(|entry| entry.at)
                .find(|at| !self.journey.filled.contains(&survey.controls[*at].node)),
            Move::Scroll => None,
        };
        if error.code == Code::StaleRef && !std::mem::replace(&mut self.setbacks.was_stale, true) {
            return Ok(None);
        }
        let may_be_banner = error.code == Code::NotActionable && obstacle::cookie_banner(survey).is_some();
        if may_be_banner && !std::mem::replace(&mut self.setbacks.is_covered, true) {
            return Ok(None);
        }
        Ok(Some(match tried {
            Move::Use { kind: Kind::Explore, .. } | Move::Scroll if !may_be_banner => {
                self.nothing_fits(survey, verdict)
            }
            _ => self.hand_back(Reason::Refused(error), survey, verdict, target.as_slice()),
        }))
    }
}

fn milliseconds(duration: Duration) -> u32 {
    u32::try_from(duration.as_millis()).unwrap_or(u32::MAX)
}
