//! The decider that asks a System One server. A round trip is dear and a question cheap, so one request asks all.

mod ballot;
mod brief;
mod mask;
mod wording;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ballot::{Ballot, Outcome};
pub(crate) use brief::Brief;
use foxhand_jev::{Answers, Client, Failure, MAX_OPTIONS, Request};
use foxhand_protocol::{
    Result,
    goal::{FieldValue, JevUsage},
    page::ControlKind,
};
pub(crate) use mask::Mask;
use wording::Wording;

use crate::{
    builtin,
    facts::ControlFacts,
    form,
    verdict::{Thresholds, Verdict},
};

/// Up to this many options all are sent, so that one which shares no word with the goal can still win.
const WHOLE_PAGE: usize = 1000;
/// Of a larger page, this many of the best-ranked options are sent.
const PART_OF_PAGE: usize = 250;
/// The best-ranked options come with their address and surroundings, and the very best are verified in advance.
const DESCRIBED: usize = 30;
const VERIFIED: usize = 12;
const LISTS_ASKED: usize = 3;
const FIELDS_OFFERED: usize = 60;
const DEFAULT_CHOICE_SIZE: usize = 250;
/// A request that is too large is halved again and again, down to this fraction of itself.
const MOST_SHRINKING: usize = 64;

#[derive(Debug)]
pub struct Remote {
    client: Client,
    /// Without "none".
    choice_size: usize,
    /// The `values` of earlier runs, which pages may still repeat.
    pub(crate) withheld: Vec<FieldValue>,
    calls: AtomicU32,
    input_tokens: AtomicU32,
}

pub(crate) struct Judgement {
    pub verdict: Verdict,
    /// The probability that the waypoint before this goal is reached, if that was asked.
    pub waypoint_reached: f64,
}

impl Remote {
    /// Opens the connection at once. `options_per_choice` counts the "none" option.
    pub fn new(client: Client, options_per_choice: Option<usize>, withheld: Vec<FieldValue>) -> Self {
        client.warm();
        let choice_size = options_per_choice.map_or(DEFAULT_CHOICE_SIZE, |options| options.clamp(2, MAX_OPTIONS) - 1);
        Self { client, choice_size, withheld, calls: AtomicU32::new(0), input_tokens: AtomicU32::new(0) }
    }

    pub(crate) fn usage(&self) -> JevUsage {
        JevUsage { calls: self.calls.load(Relaxed), input_tokens: self.input_tokens.load(Relaxed) }
    }

    /// With `waypoint`, a goal and its threshold, the same request also checks that the waypoint is reached.
    pub(crate) async fn judge(
        &self,
        brief: &Brief<'_>,
        thresholds: Thresholds,
        waypoint: Option<(&str, f64)>,
    ) -> Result<Judgement> {
        let situation = brief.situation;
        let mut order = builtin::order(situation);
        order.retain(|at| brief.may_send(situation.control(*at)));
        let (ballot, answers) = self
            .ask_shrinking(|shrink| {
                let mut ballot = self.first_ballot(brief, &order, thresholds, shrink);
                waypoint.into_iter().for_each(|(goal, _)| ballot.ask_reached("waypoint", goal));
                ballot
            })
            .await?;

        let waypoint_reached = Ballot::reached(&answers, "waypoint");
        let mut verdict = Verdict {
            reached: Ballot::reached(&answers, "reached"),
            fields: ballot.fields(&answers, thresholds.min_confidence),
            ..Verdict::default()
        };
        let outcomes = ballot.elements(&answers);
        let claims = outcomes.iter().filter(|outcome| outcome.has_winner).count();
        let finalists = self.finalists(&outcomes);
        tally(&mut verdict, outcomes, &order);
        verdict.ranked.iter_mut().for_each(|ranked| ranked.fit = Ballot::fit(&answers, ranked.at));

        let is_moot = verdict.is_reached(thresholds) || waypoint.is_some_and(|(_, least)| waypoint_reached < least);
        let is_unverified = verdict.winner().is_some_and(|winner| winner.fit.is_none())
            && verdict.confidence < thresholds.min_confidence
            && thresholds.verify.is_some();
        if !is_moot && (claims > 1 || is_unverified) {
            self.ask_again(brief, &mut verdict, Some(&finalists[..]).filter(|_| claims > 1)).await?;
        }
        if let Some(winner) = verdict.winner().filter(|winner| ballot.has_asked_option(winner.at)) {
            verdict.option = ballot.option(&answers, winner.at, thresholds.min_confidence);
        }
        Ok(Judgement { verdict, waypoint_reached })
    }

    /// For a list whose options were not known when the page was judged.
    pub(crate) async fn pick_option(
        &self,
        brief: &Brief<'_>,
        list: usize,
        labels: &[String],
        min_confidence: f64,
    ) -> Result<Option<String>> {
        let (ballot, answers) = self
            .ask_shrinking(|shrink| {
                let mut ballot = Ballot::new(brief, shrink);
                ballot.ask_option(list, &labels[..labels.len().min(WHOLE_PAGE / shrink)], self.choice_size);
                ballot
            })
            .await?;
        Ok(ballot.option(&answers, list, min_confidence))
    }

    fn first_ballot<'a>(&self, brief: &'a Brief, order: &[usize], thresholds: Thresholds, shrink: usize) -> Ballot<'a> {
        let situation = brief.situation;
        let mut ballot = Ballot::new(brief, shrink);
        ballot.ask_reached("reached", situation.goal);

        let count = if order.len() <= WHOLE_PAGE { order.len() } else { PART_OF_PAGE };
        let mut sent = order[..count.div_ceil(shrink)].to_vec();
        let wording = Wording::new(brief, &sent, DESCRIBED.div_ceil(shrink));
        // The order of the page says which is "the first", and does not press the local ranking on the model.
        sent.sort_unstable();
        let even_size = sent.len().div_ceil(sent.len().div_ceil(self.choice_size).max(1)).max(1);
        for part in sent.chunks(even_size) {
            ballot.ask_element(part, |at| wording.of(at));
        }
        if thresholds.verify.is_some() {
            order.iter().take(VERIFIED.div_ceil(shrink)).for_each(|at| ballot.ask_fit(*at));
        }

        let lists = order[..sent.len()].iter().map(|at| (*at, situation.control(*at)));
        let lists = lists.filter(|(_, list)| list.kind() == ControlKind::List && list.more_options.unwrap_or(0) == 0);
        // An option that is missing from a familiar list would give a value away.
        for (at, list) in lists.take(if situation.journey.to_fill.is_empty() { LISTS_ASKED / shrink } else { 0 }) {
            ballot.ask_option(at, &list.options, self.choice_size);
        }

        let fields = form::open_fields(situation.survey, situation.journey).filter(|(_, field)| brief.may_send(field));
        let fields: Vec<_> = fields.map(|(at, _)| at).take(self.choice_size.min(FIELDS_OFFERED)).collect();
        for value in situation.journey.to_fill.iter().filter(|_| !fields.is_empty()) {
            ballot.ask_field(&value.name, fields.clone());
        }
        ballot
    }

    /// The two best of each part of the page that claims a winner, the winners first.
    fn finalists(&self, outcomes: &[Outcome]) -> Vec<usize> {
        let mut claims: Vec<_> = outcomes.iter().filter(|outcome| outcome.has_winner).collect();
        claims.sort_by(|one, other| other.confidence.total_cmp(&one.confidence));
        let nth = |place: usize| claims.iter().filter_map(move |claim| claim.ranked.get(place));
        let runners_up = nth(1).filter(|ranked| ranked.probability > 0.05);
        nth(0).chain(runners_up).map(|ranked| ranked.at).take(self.choice_size.min(VERIFIED)).collect()
    }

    /// Probabilities of separate choices cannot be compared, so their winners meet in a run-off.
    async fn ask_again(&self, brief: &Brief<'_>, verdict: &mut Verdict, finalists: Option<&[usize]>) -> Result<()> {
        let top_three: Vec<_> = verdict.ranked.iter().take(3).map(|ranked| ranked.at).collect();
        let (ballot, answers) = self
            .ask_shrinking(|shrink| {
                let mut ballot = Ballot::new(brief, shrink);
                finalists.into_iter().for_each(|finalists| ballot.ask_element(finalists, |at| brief.in_full(at)));
                finalists.unwrap_or(&top_three).iter().for_each(|at| ballot.ask_fit(*at));
                ballot
            })
            .await?;
        if let Some(finalists) = finalists {
            let mut others = std::mem::take(&mut verdict.ranked);
            others.retain(|ranked| !finalists.contains(&ranked.at));
            others.iter_mut().for_each(|ranked| ranked.probability = 0.0);
            tally(verdict, ballot.elements(&answers), &[]);
            verdict.ranked.extend(others);
        }
        verdict.ranked.iter_mut().for_each(|ranked| ranked.fit = Ballot::fit(&answers, ranked.at).or(ranked.fit));
        Ok(())
    }

    async fn ask_shrinking<'a>(&self, build: impl Fn(usize) -> Ballot<'a>) -> Result<(Ballot<'a>, Answers)> {
        let mut shrink = 1;
        loop {
            let ballot = build(shrink);
            match self.ask(&ballot.request).await {
                Err(Failure::TooLarge) if shrink < MOST_SHRINKING => shrink *= 2,
                answers => return Ok((ballot, answers?)),
            }
        }
    }

    async fn ask(&self, request: &Request) -> Result<Answers, Failure> {
        self.calls.fetch_add(1, Relaxed);
        let answers = self.client.ask(request).await?;
        let tokens = answers.input_tokens.and_then(|tokens| u32::try_from(tokens).ok()).unwrap_or(0);
        self.input_tokens.fetch_add(tokens, Relaxed);
        Ok(answers)
    }
}

/// Most probabilities round to 0, so the local `order` breaks ties.
fn tally(verdict: &mut Verdict, outcomes: Vec<Outcome>, order: &[usize]) {
    let claims = outcomes.iter().filter(|outcome| outcome.has_winner);
    let best = claims.max_by(|one, other| one.confidence.total_cmp(&other.confidence));
    let winner = best.map(|outcome| outcome.ranked[0].at);
    verdict.has_winner = winner.is_some();
    verdict.confidence = match best {
        Some(outcome) => outcome.confidence,
        None => outcomes.iter().map(|outcome| outcome.confidence).reduce(f64::min).unwrap_or(0.0),
    };
    let places: HashMap<_, _> = order.iter().enumerate().map(|(place, at)| (*at, place)).collect();
    verdict.ranked = outcomes.into_iter().flat_map(|outcome| outcome.ranked).collect();
    verdict.ranked.sort_by(|one, other| {
        (Some(other.at) == winner)
            .cmp(&(Some(one.at) == winner))
            .then(other.probability.total_cmp(&one.probability))
            .then(places.get(&one.at).cmp(&places.get(&other.at)))
    });
}
