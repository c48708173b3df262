//! From a page and a verdict to the next move, or to the reason for stopping.

use foxhand_protocol::{
    Result,
    page::{Control, ControlKind, State, Survey},
    tools::Action,
};

use super::{
    Run,
    deciding::Decision,
    ending::{Ending, Reason},
    objecting::needs_values,
};
use crate::{
    address, builtin, explore,
    facts::{ControlFacts, SurveyFacts},
    form::{self, Entry},
    journey::Kind,
    obstacle::{self, Wall},
    offer::{self, offers},
    page::Page,
    sensitive::{Sensitive, sensitive_action},
    verdict::Verdict,
};

/// A page with more controls than this is a long document, not a list that grows as it is scrolled.
const LONGEST_GROWING_PAGE: usize = 300;
/// From this probability on, the page may be the goal, and exploring would only lead away from it.
const MAYBE_THERE: f64 = 0.5;

pub enum Move {
    /// `at` is an index into the survey's controls.
    Use {
        at: usize,
        kind: Kind,
        action: Action,
        text: Option<String>,
    },
    Fill(Vec<Entry>),
    Scroll,
}

impl Move {
    fn explore(at: usize) -> Self {
        Self::Use { at, kind: Kind::Explore, action: Action::Click, text: None }
    }
}

pub enum Plan {
    Make(Move, Verdict),
    End(Ending),
}

impl<P: Page> Run<'_, P> {
    pub(super) async fn plan(&mut self, survey: &Survey, early: Option<Decision>) -> Result<Plan> {
        let done = |reason, probability| Ok(Plan::End(Ending::Done { reason, probability, text: String::new() }));
        if self.condition_holds(survey).await? {
            return done("The until condition holds.", 1.0);
        }
        if survey.page.pdf && !self.has_condition() && !self.steps.is_empty() {
            return done("A PDF opened.", 1.0);
        }
        if let Some(last) = self.journey.last().filter(|last| last.is_unanswered()) {
            let reason = Reason::Unanswered(offer::title(&last.control));
            return Ok(Plan::End(self.hand_back(reason, survey, &self.ask_builtin(survey), &[])));
        }
        if let Some(plan) = self.past_cookie_banner(survey, self.setbacks.is_covered) {
            return Ok(plan);
        }

        // Names that find all their fields here need no remote decider.
        let entries = form::plan(survey, &self.journey, &[], self.is_last_leg());
        let leaves_nothing_open = entries.len() == self.journey.to_fill.len()
            || entries.len() == form::open_fields(survey, &self.journey).count();
        if !entries.is_empty() && leaves_nothing_open && self.remote_for(survey).is_some() && self.is_last_leg() {
            return Ok(self.fill(survey, entries, Verdict::default()));
        }

        let verdict = self.decide(survey, early).await?;
        let entries = form::plan(survey, &self.journey, &verdict.fields, self.is_last_leg());
        if !entries.is_empty() {
            return Ok(self.fill(survey, entries, verdict));
        }
        if verdict.is_reached(self.thresholds(self.leg)) {
            let objection = self.objection(survey).map(|reason| (reason, Vec::new()));
            return match objection.or_else(|| self.unfinished_form(survey)) {
                Some((reason, fields)) => Ok(Plan::End(self.hand_back(reason, survey, &verdict, &fields))),
                None => done("The goal is reached.", verdict.reached),
            };
        }
        if let Some(reason) = self.standstill(survey, &verdict) {
            return Ok(Plan::End(self.hand_back(reason, survey, &verdict, &[])));
        }
        match verdict.accepted(self.thresholds(self.leg)) {
            Some(winner) => self.use_winner(survey, verdict, winner.at).await,
            None => Ok(self.without_winner(survey, verdict)),
        }
    }

    /// A banner is left alone unless it is in the way, or is what the goal is about.
    fn past_cookie_banner(&self, survey: &Survey, is_in_the_way: bool) -> Option<Plan> {
        let banner = obstacle::cookie_banner(survey).filter(|banner| banner.is_modal || is_in_the_way)?;
        if obstacle::TRACKING.occur_in(self.legs[self.leg]) {
            return None;
        }
        let untried = banner.decline.filter(|at| !self.journey.has_used(&survey.page.url, &survey.controls[*at]));
        Some(match untried {
            Some(at) => Plan::Make(Move::explore(at), Verdict::default()),
            None => {
                Plan::End(self.hand_back(Reason::CookieBanner, survey, &self.ask_builtin(survey), &banner.controls))
            }
        })
    }

    fn fill(&self, survey: &Survey, entries: Vec<Entry>, verdict: Verdict) -> Plan {
        // A value that the client gave by name is its own decision, unless the field acts at once.
        let acts_at_once = |entry: &&Entry| survey.controls[entry.at].role == "switch";
        let stop = entries
            .iter()
            .filter(acts_at_once)
            .find_map(|entry| Some((entry.at, self.risk(entry.action, &survey.controls[entry.at], None, false)?)));
        match stop {
            Some((at, sensitive)) => self.stop_before(survey, &verdict, at, sensitive),
            None => Plan::Make(Move::Fill(entries), verdict),
        }
    }

    async fn use_winner(&mut self, survey: &Survey, verdict: Verdict, at: usize) -> Result<Plan> {
        let control = &survey.controls[at];
        let (kind, action, text) = match control.kind() {
            ControlKind::FileInput => {
                return Ok(Plan::End(self.hand_back(Reason::NeedsFile(offer::title(control)), survey, &verdict, &[])));
            }
            ControlKind::SearchField => (Kind::Search, Action::Type, self.journey.to_type.clone()),
            ControlKind::TextField => (Kind::Type, Action::Type, self.journey.to_type.clone()),
            ControlKind::List if verdict.option.is_some() => (Kind::Select, Action::Select, verdict.option.clone()),
            ControlKind::List => match self.pick_option(survey, at).await? {
                (Some(option), _) => (Kind::Select, Action::Select, Some(option)),
                (None, labels) => {
                    let reason = Reason::NoOption(offer::title(control), labels);
                    return Ok(Plan::End(self.hand_back(reason, survey, &verdict, &[])));
                }
            },
            ControlKind::Toggle => {
                let turns_off = match self.remote_for(survey) {
                    // It was shown the state, and a label such as "Mute" can turn the goal's own verb around.
                    Some(_) => control.is(State::Checked) && control.role != "radio",
                    None => builtin::turns_off(self.legs[self.leg], self.journey.clause),
                };
                (Kind::Click, if turns_off { Action::Uncheck } else { Action::Check }, None)
            }
            ControlKind::Link | ControlKind::Button | ControlKind::Other => (Kind::Click, Action::Click, None),
        };

        if let Some((reason, fields)) = self.unready_form(survey, control) {
            return Ok(Plan::End(self.hand_back(reason, survey, &verdict, &fields)));
        }
        // Links to one address are one option, so the gravest of their labels counts.
        let leads_to = |link: &Control| link.destination().map(address::canonical);
        let destination = leads_to(control);
        let twins = survey.controls.iter().filter(|other| destination.is_some() && leads_to(other) == destination);
        let risk = [control]
            .into_iter()
            .chain(twins)
            .find_map(|it| self.risk(action, it, text.as_deref(), kind == Kind::Search));
        Ok(match risk {
            Some(sensitive) => self.stop_before(survey, &verdict, at, sensitive),
            None => Plan::Make(Move::Use { at, kind, action, text }, verdict),
        })
    }

    pub(super) fn risk(
        &self,
        action: Action,
        control: &Control,
        text: Option<&str>,
        submit: bool,
    ) -> Option<Sensitive> {
        sensitive_action(action, control, text, submit).filter(|_| !self.args.allow_risky)
    }

    fn stop_before(&self, survey: &Survey, verdict: &Verdict, at: usize, sensitive: Sensitive) -> Plan {
        Plan::End(self.hand_back(
            Reason::Sensitive(offer::title(&survey.controls[at]), sensitive),
            survey,
            verdict,
            &[at],
        ))
    }

    fn without_winner(&self, survey: &Survey, verdict: Verdict) -> Plan {
        let end = |reason, first: &[usize]| Plan::End(self.hand_back(reason, survey, &verdict, first));
        match obstacle::wall(survey) {
            Some(Wall::Captcha) => return end(Reason::Captcha, &[]),
            Some(Wall::Login) => {
                let fields = form::open_fields(survey, &self.journey).filter(|(_, field)| !field.is_in_margin());
                return end(Reason::LoginWall, &fields.map(|(at, _)| at).collect::<Vec<_>>());
            }
            None if obstacle::is_error_page(survey) => return end(Reason::ErrorPage(survey.error_status()), &[]),
            None => {}
        }
        let invalid: Vec<_> = (0..survey.controls.len()).filter(|at| survey.controls[*at].is(State::Invalid)).collect();
        if let Some(at) = invalid.first().filter(|_| !self.journey.filled.is_empty()) {
            let field = &survey.controls[*at];
            return end(Reason::Invalid(offer::title(field), field.problem.clone()), &invalid);
        }
        if let Some(last) = self.journey.last().filter(|last| last.kind == Kind::Fill) {
            let with_buttons = || (Reason::Filled, form::buttons(survey, &last.control));
            let (reason, first) = self.unfinished_form(survey).unwrap_or_else(with_buttons);
            return end(reason, &first);
        }
        if verdict.reached >= MAYBE_THERE && !self.has_condition() {
            return end(Reason::MaybeThere(verdict.reached), &[]);
        }
        if verdict.has_winner {
            return end(Reason::Unsure, &[]);
        }
        if self.steps.len() < self.args.max_steps as usize {
            let offers = offers(self.legs[self.leg], survey, &self.journey);
            if let Some(at) = explore::next_click(self.situation(self.leg, survey, &offers), &verdict) {
                return Plan::Make(Move::explore(at), verdict);
            }
            if survey.can_scroll_down && survey.controls.len() <= LONGEST_GROWING_PAGE {
                return Plan::Make(Move::Scroll, verdict);
            }
        }
        Plan::End(self.nothing_fits(survey, &verdict))
    }

    pub(super) fn nothing_fits(&self, survey: &Survey, verdict: &Verdict) -> Ending {
        let search = survey.controls.iter().position(|control| control.kind() == ControlKind::SearchField);
        match search
            .filter(|_| self.args.type_text.is_none() && builtin::is_search(self.legs[self.leg], self.journey.clause))
        {
            Some(at) => self.hand_back(needs_values(survey, &[at]), survey, verdict, &[at]),
            None => self.hand_back(Reason::NothingFits, survey, verdict, &[]),
        }
    }
}
