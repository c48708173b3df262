//! The decider that asks a System One server. A round trip is dear and a question cheap, so one request asks all.

mod description;
mod questions;
mod server;

use std::collections::HashMap;

use description::Describer;
pub use description::Privacy;
use foxhand_jev::Answers;
use foxhand_policy::{facts::ControlFacts, sensitive::risk_named_by, words};
use foxhand_protocol::{
    Result,
    page::ControlKind,
    step::{Effect, Verb},
};
use futures_util::future::BoxFuture;
use questions::{Questions, Vote};
pub use server::Server;

use crate::{
    builtin,
    decider::{Choice, Decider, Grounds, Placement, Ranked, Ranking},
    event::Purpose,
    form, offer, placing,
    situation::Situation,
    token::{content, stems, texts},
};

/// Up to this many options all are sent, so that one which shares no word with the goal can still win.
const WHOLE_PAGE: usize = 1000;
/// Of a larger page, this many of the best-ranked options are sent.
const PART_OF_PAGE: usize = 250;
/// The best-ranked options come with their address and surroundings, and the very best are verified in advance.
const DESCRIBED: usize = 30;
const VERIFIED: usize = 12;
const CONFIRMED: usize = 4;
const LISTS_ASKED: usize = 3;
const FIELDS_OFFERED: usize = 60;
/// Each answer about a change must reach this, whatever the call's thresholds.
const LEAST_CONFIRMATION: f64 = 0.8;

pub struct Remote<'a> {
    pub server: &'a Server,
    pub privacy: &'a dyn Privacy,
}

impl Decider for Remote<'_> {
    fn rank<'a>(&'a self, situation: Situation<'a>) -> BoxFuture<'a, Result<Ranking>> {
        Box::pin(self.rank_legs(situation))
    }
}

/// What the requests about one page have found.
#[derive(Default)]
struct Findings {
    ranking: Ranking,
    /// With its confidence.
    winner: Option<(usize, f64)>,
    confirmations: HashMap<usize, f64>,
    option: Option<String>,
}

impl Remote<'_> {
    async fn rank_legs(&self, mut situation: Situation<'_>) -> Result<Ranking> {
        let threshold = situation.goal.args.goal_threshold;
        loop {
            let part = &situation.goal.parts[situation.part];
            // A waypoint is usually one link away, so after a link the request is already about the next leg.
            let has_followed =
                situation.last().is_some_and(|last| last.purpose == Purpose::Follow && last.outcome.acted.navigated);
            if has_followed && situation.is_waypoint() {
                match self.rank_leg(situation.at_part(part.leg_end), Some(&part.leg)).await? {
                    Some(ranking) if ranking.reached < threshold || !situation.goal.is_waypoint(ranking.part) => {
                        return Ok(ranking);
                    }
                    Some(ranking) => {
                        situation.part = situation.goal.parts[ranking.part].leg_end;
                        continue;
                    }
                    None => {}
                }
            }
            let ranking = self.rank_leg(situation, None).await?.unwrap_or_default();
            if ranking.reached < threshold || !situation.is_waypoint() {
                return Ok(ranking);
            }
            situation.part = part.leg_end;
        }
    }

    /// `None` if the `waypoint` before this leg is not reached.
    async fn rank_leg(&self, situation: Situation<'_>, waypoint: Option<&str>) -> Result<Option<Ranking>> {
        let args = &situation.goal.args;
        let offers = offer::offers(situation);
        let describer = Describer { situation, offers: &offers, privacy: self.privacy };
        let buttons = buttons_of_filled_form(situation);
        let mut order = builtin::order(situation, &offers);
        order.retain(|at| describer.may_send(situation.control(*at)));
        order.sort_by_key(|at| !buttons.contains(at));
        let build = |shrink| {
            let mut questions = self.first_questions(&describer, &order, shrink);
            if let Some(waypoint) = waypoint {
                questions.ask_reached("waypoint", waypoint);
            }
            questions
        };
        let (asked, answers) = self.server.ask(build).await?;
        if waypoint.is_some() && questions::reached(&answers, "waypoint") < args.goal_threshold {
            return Ok(None);
        }

        let mut findings = Findings::default();
        let votes = asked.votes(&answers);
        let finalists = self.finalists(&votes);
        findings.tally(votes, &order);
        findings.note(&asked, &answers, args.min_confidence);
        findings.ranking.part = situation.part;
        findings.ranking.has_read_page = true;
        findings.ranking.reached = questions::reached(&answers, "reached");
        findings.ranking.placements = placements(situation, &asked.fields(&answers, args.min_confidence));
        let is_reached = findings.ranking.reached >= args.goal_threshold && !situation.goal.has_condition();
        if !is_reached && findings.ranking.placements.is_empty() {
            self.ask_again(&describer, &asked, &finalists, &mut findings).await?;
        }
        // With a form filled and its button on offer, the model often chooses "none", yet confirms the button.
        let confirmed = buttons.iter().filter_map(|at| Some((*at, *findings.confirmations.get(at)?)));
        let confirmed: Vec<_> = confirmed.filter(|(_, least)| *least >= LEAST_CONFIRMATION).collect();
        if let (None, [only]) = (findings.winner, &confirmed[..]) {
            findings.winner = Some(*only);
            findings.ranking.candidates.sort_by_key(|ranked| ranked.at != only.0);
        }
        findings.ranking.choice = findings.choice(situation).or_else(|| in_private_frame(&describer));
        Ok(Some(findings.ranking))
    }

    fn first_questions<'a>(&self, describer: &'a Describer, order: &[usize], shrink: usize) -> Questions<'a> {
        let (situation, choice_size) = (describer.situation, self.server.choice_size);
        let mut questions = Questions::new(describer, shrink);
        questions.ask_reached("reached", &situation.goal.parts[situation.part].leg);

        let count = if order.len() <= WHOLE_PAGE { order.len() } else { PART_OF_PAGE };
        let ranked = &order[..count.div_ceil(shrink)];
        let options = describer.options(ranked, DESCRIBED.div_ceil(shrink));
        // The order of the page says which is "the first", and does not press the local ranking on the model.
        let mut sent = ranked.to_vec();
        sent.sort_unstable();
        let even_size = sent.len().div_ceil(sent.len().div_ceil(choice_size).max(1)).max(1);
        for part in sent.chunks(even_size) {
            questions.ask_element(part, |at| options[&at].clone());
        }
        let likeliest = ranked.iter().copied().take(VERIFIED.div_ceil(shrink));
        for at in likeliest.clone().filter(|_| situation.goal.args.verify_threshold < 1.0) {
            questions.ask_fit(at);
        }
        for at in likeliest.filter(|at| changes(situation, *at)).take(CONFIRMED.div_ceil(shrink)) {
            questions.ask_confirmation(at);
        }

        // An option that is missing from a familiar list would give a value away.
        let lists_asked = if situation.goal.args.values.is_empty() { LISTS_ASKED / shrink } else { 0 };
        for at in ranked.iter().filter(|at| situation.control(**at).has_all_options()).take(lists_asked) {
            questions.ask_option(*at, choice_size);
        }
        let fields = placing::open_fields(situation).filter(|(_, field)| describer.may_send(field));
        let fields: Vec<_> = fields.map(|(at, _)| at).take(choice_size.min(FIELDS_OFFERED)).collect();
        if !fields.is_empty() {
            for (value, _) in situation.unplaced() {
                questions.ask_field(value, fields.clone());
            }
        }
        questions
    }

    /// If several parts of the page claim a winner: the two best of each, the winners first.
    fn finalists(&self, votes: &[Vote]) -> Vec<usize> {
        let mut claims: Vec<_> = votes.iter().filter(|vote| vote.has_winner).collect();
        if claims.len() < 2 {
            return Vec::new();
        }
        claims.sort_by(|one, other| other.confidence.total_cmp(&one.confidence));
        let nth = |place: usize| claims.iter().filter_map(move |claim| claim.ranked.get(place));
        let runners_up = nth(1).filter(|ranked| ranked.probability > 0.05);
        nth(0).chain(runners_up).map(|ranked| ranked.at).take(self.server.choice_size.min(VERIFIED)).collect()
    }

    /// Probabilities of separate choices cannot be compared, so their winners meet in a run-off. A winner that the first
    /// request did not foresee is verified, confirmed or asked for its option.
    async fn ask_again(
        &self,
        describer: &Describer<'_>,
        first: &Questions<'_>,
        finalists: &[usize],
        findings: &mut Findings,
    ) -> Result<()> {
        let Some((winner, confidence)) = findings.winner else { return Ok(()) };
        let (situation, args) = (describer.situation, &describer.situation.goal.args);
        let has_fit = findings.ranking.about(winner).is_some_and(|ranked| ranked.fit.is_some());
        let needs_fit = confidence < args.min_confidence && args.verify_threshold < 1.0 && !has_fit;
        let needs_confirmation = changes(situation, winner) && !findings.confirmations.contains_key(&winner);
        let needs_option = !situation.control(winner).options.is_empty() && !first.has_asked_option(winner);
        if finalists.is_empty() && !needs_fit && !needs_confirmation && !needs_option {
            return Ok(());
        }
        let build = |shrink| {
            let mut questions = Questions::new(describer, shrink);
            if !finalists.is_empty() {
                questions.ask_element(finalists, |at| describer.in_full(at));
            }
            for &at in if finalists.is_empty() { std::slice::from_ref(&winner) } else { finalists } {
                questions.ask_fit(at);
                if changes(situation, at) {
                    questions.ask_confirmation(at);
                }
                questions.ask_option(at, self.server.choice_size);
            }
            questions
        };
        let (asked, answers) = self.server.ask(build).await?;
        if !finalists.is_empty() {
            let mut others = std::mem::take(&mut findings.ranking.candidates);
            others.retain(|ranked| !finalists.contains(&ranked.at));
            findings.tally(asked.votes(&answers), &[]);
            findings.ranking.candidates.extend(others.into_iter().map(|ranked| Ranked { probability: 0.0, ..ranked }));
        }
        findings.note(&asked, &answers, args.min_confidence);
        Ok(())
    }
}

impl Findings {
    /// Most probabilities round to 0, so the local `order` breaks ties.
    fn tally(&mut self, votes: Vec<Vote>, order: &[usize]) {
        let claims = votes.iter().filter(|vote| vote.has_winner);
        self.winner = claims
            .max_by(|one, other| one.confidence.total_cmp(&other.confidence))
            .map(|vote| (vote.ranked[0].at, vote.confidence));
        let is_winner = |at| self.winner.is_some_and(|(winner, _)| winner == at);
        let places: HashMap<_, _> = order.iter().enumerate().map(|(place, at)| (*at, place)).collect();
        let mut candidates: Vec<_> = votes.into_iter().flat_map(|vote| vote.ranked).collect();
        candidates.sort_by(|one, other| {
            (is_winner(other.at).cmp(&is_winner(one.at)))
                .then(other.probability.total_cmp(&one.probability))
                .then(places.get(&one.at).cmp(&places.get(&other.at)))
        });
        self.ranking.candidates = candidates;
    }

    fn note(&mut self, asked: &Questions, answers: &Answers, min_confidence: f64) {
        for ranked in &mut self.ranking.candidates {
            ranked.fit = questions::fit(answers, ranked.at).or(ranked.fit);
            self.confirmations.extend(questions::confirmation(answers, ranked.at).map(|least| (ranked.at, least)));
        }
        self.option =
            self.winner.and_then(|(winner, _)| asked.option(answers, winner, min_confidence)).or(self.option.take());
    }

    fn choice(&self, situation: Situation) -> Option<Choice> {
        let ((at, confidence), args) = (self.winner?, &situation.goal.args);
        let control = situation.control(at);
        let text = || situation.to_type().unwrap_or_default().to_owned();
        let verb = match control.kind() {
            ControlKind::SearchField => Verb::Type { text: text(), submit: true },
            ControlKind::TextField => Verb::Set { text: text() },
            ControlKind::List => self.option.clone().map_or(Verb::click(), |text| Verb::Select { text }),
            _ if control.is_switch() => Verb::Check { checked: !control.is_on() || control.role == "radio" },
            _ => Verb::click(),
        };
        let fit = self.ranking.about(at).and_then(|ranked| ranked.fit);
        let is_verified = args.verify_threshold < 1.0 && fit.is_some_and(|fit| fit >= args.verify_threshold);
        let has_no_option = control.has_all_options() && self.option.is_none();
        let grounds = if (confidence < args.min_confidence && !is_verified) || has_no_option {
            Grounds::Doubt
        } else if !self.is_confirmed(at) || self.has_twin_row(situation, at) {
            Grounds::Lead
        } else if names_risk(situation, at, &verb) {
            Grounds::NamedWithRisk
        } else {
            Grounds::Named
        };
        Some(Choice { at, verb, grounds, confidence, has_alternative: false })
    }

    fn is_confirmed(&self, at: usize) -> bool {
        self.confirmations.get(&at).is_some_and(|least| *least >= LEAST_CONFIRMATION)
    }

    /// Another row has the same control, and either reads the same or was confirmed as well.
    fn has_twin_row(&self, situation: Situation, at: usize) -> bool {
        let control = situation.control(at);
        let is_counted = situation.goal.leg(situation.part).any(|clause| clause.position.is_some());
        let mut namesakes = situation.controls().filter(|(index, other)| *index != at && other.name == control.name);
        let row = &control.facts().item;
        !row.is_empty()
            && namesakes.any(|(index, other)| self.is_confirmed(index) || (other.facts().item == *row && !is_counted))
    }
}

fn changes(situation: Situation, at: usize) -> bool {
    let control = situation.control(at);
    matches!(control.kind(), ControlKind::TextField | ControlKind::List)
        || !offer::only_moves(situation.survey(), control)
}

/// A model cannot lift a stop, so the goal's own words must name what is sensitive, and each clause covers one action.
fn names_risk(situation: Situation, at: usize, verb: &Verb) -> bool {
    let control = situation.control(at);
    let Effect::Sensitive(sensitive) = offer::effect(situation.survey(), verb, control) else { return false };
    let label_verb = content(&control.name).first().map(|word| words::stem(word));
    let naming = situation.goal.leg(situation.part).filter(|clause| {
        let text = texts(&clause.tokens).join(" ");
        risk_named_by(&text) == Some(sensitive.risk) || stems(&text).any(|word| Some(word) == label_verb)
    });
    let made = situation
        .trail()
        .filter(|event| event.purpose == Purpose::Change && matches!(event.outcome.effect, Effect::Sensitive(_)));
    made.count() < naming.count()
}

fn buttons_of_filled_form(situation: Situation) -> Vec<usize> {
    let field = situation.filled().next().and_then(|event| event.control());
    field.map(|field| form::buttons(situation, field)).unwrap_or_default().into_iter().take(CONFIRMED).collect()
}

/// The model only adds fields whose names differ. When values are due is settled as for the built-in decider.
fn placements(situation: Situation, decided: &[(usize, usize)]) -> Vec<Placement> {
    let leg_end = situation.goal.parts[situation.part].leg_end;
    // Each clause before the one that takes the values needs a step of its own.
    let followed = situation.trail().filter(|event| event.purpose == Purpose::Follow).count();
    let mut due =
        (situation.part..leg_end).take(followed + 1).map(|part| builtin::placements(situation.at_part(part), decided));
    due.find(|placements| !placements.is_empty()).unwrap_or_default()
}

/// Nothing of a private frame is sent, so its controls are left to the built-in decider.
fn in_private_frame(describer: &Describer) -> Option<Choice> {
    let situation = describer.situation;
    situation.controls().find(|(_, control)| !describer.may_send(control))?;
    builtin::by_words(situation).choice.filter(|choice| !describer.may_send(situation.control(choice.at)))
}
