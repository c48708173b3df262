//! What overrules a decider. Where a reason comes with indices, they are those of the fields that it is about.

use foxhand_protocol::page::{Control, ControlKind, State, Survey};

use super::{Run, ending::Reason};
use crate::{
    address,
    facts::{ControlFacts, SurveyFacts},
    form,
    journey::Kind,
    obstacle::{self, Wall},
    offer,
    page::Page,
    verdict::Verdict,
};

impl<P: Page> Run<'_, P> {
    /// What speaks against "done", whatever a decider makes of the page.
    pub(super) fn objection(&self, survey: &Survey) -> Option<Reason> {
        let was_redirected = self.journey.last().and_then(|last| last.control.destination()).is_some_and(|href| {
            !address::same_document(href, &survey.page.url) && !obstacle::SIGNING_IN.occur_in(self.legs[self.leg])
        });
        if survey.error_status().is_some() {
            Some(Reason::ErrorPage(survey.error_status()))
        } else if was_redirected && obstacle::wall(survey) == Some(Wall::Login) {
            Some(Reason::LoginWall)
        } else {
            self.page.refused_request().map(Reason::RefusedRequest)
        }
    }

    /// Values that were given and never entered mean that the job is not done, whatever the page looks like.
    pub(super) fn unfinished_form(&self, survey: &Survey) -> Option<(Reason, Vec<usize>)> {
        let filled = self.journey.last().filter(|last| last.kind == Kind::Fill);
        let missing = filled.map(|last| form::missing(survey, &last.control)).unwrap_or_default();
        if !missing.is_empty() {
            return Some((needs_values(survey, &missing), missing));
        }
        // A login that turned out not to be needed leaves all its values over.
        let has_fields = form::open_fields(survey, &self.journey).any(|(_, field)| !field.is_in_margin());
        let is_pending = !self.journey.to_fill.is_empty() && (has_fields || !self.journey.filled.is_empty());
        is_pending.then(|| self.unused_values(survey))
    }

    fn unused_values(&self, survey: &Survey) -> (Reason, Vec<usize>) {
        let names = self.journey.to_fill.iter().map(|value| value.name.clone()).collect();
        (Reason::UnusedValues(names), form::open_fields(survey, &self.journey).map(|(at, _)| at).collect())
    }

    pub(super) fn standstill(&self, survey: &Survey, verdict: &Verdict) -> Option<Reason> {
        let last = self.journey.last().filter(|last| last.kind == Kind::Click)?;
        let has_other_way = verdict.accepted(self.thresholds(self.leg)).is_some();
        if !last.changed(survey) {
            // With its first choice gone, the built-in decider's second would look like a clear winner.
            let goes_on = has_other_way && self.remote_for(survey).is_some() && self.journey.returns_to(survey) < 2;
            return (!goes_on).then(|| Reason::NoEffect(offer::title(&last.control)));
        }
        let returns = self.journey.returns_to(survey);
        (last.effect.navigated && (returns > 1 || (returns == 1 && !has_other_way))).then_some(Reason::Circles)
    }

    /// What speaks against using a control that would submit a form.
    pub(super) fn unready_form(&self, survey: &Survey, control: &Control) -> Option<(Reason, Vec<usize>)> {
        let filled = self.journey.last().filter(|last| last.kind == Kind::Fill);
        // Many pages make a form out of fields and a button, with no <form> around them.
        let ends_loose_form = control.kind() == ControlKind::Button
            && filled.is_some_and(|last| last.control.form_node().is_none() && control.form_node().is_none());
        if !(control.facts().submits || ends_loose_form) {
            return None;
        }
        let missing = form::missing(survey, control);
        let has_just_filled = filled.is_some();
        let has_open_text = |(_, field): (usize, &Control)| {
            field.form_node() == control.form_node()
                && field.takes_text()
                && field.value.as_deref().is_none_or(str::is_empty)
        };
        match obstacle::wall(survey) {
            Some(Wall::Captcha) => Some((Reason::Captcha, Vec::new())),
            Some(Wall::Login) if !has_just_filled && is_password_empty(survey) => Some((Reason::LoginWall, missing)),
            _ if !missing.is_empty() => Some((needs_values(survey, &missing), missing)),
            // A value with no field may be misnamed, and the form would go off without it.
            _ if has_just_filled
                && !self.journey.to_fill.is_empty()
                && form::open_fields(survey, &self.journey).any(has_open_text) =>
            {
                Some(self.unused_values(survey))
            }
            _ => None,
        }
    }
}

fn is_password_empty(survey: &Survey) -> bool {
    survey.controls.iter().any(|control| control.is_password() && !control.is(State::Secret))
}

pub fn needs_values(survey: &Survey, fields: &[usize]) -> Reason {
    match fields.iter().map(|at| &survey.controls[*at]).find(|field| field.kind() == ControlKind::FileInput) {
        Some(input) if fields.len() == 1 => Reason::NeedsFile(offer::title(input)),
        _ => Reason::NeedsValues(fields.iter().map(|at| offer::title(&survey.controls[*at])).collect()),
    }
}
