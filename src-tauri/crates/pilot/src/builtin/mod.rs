//! The decider that needs no key. It goes by the goal's words: boldly where it moves, and strictly where it changes.

mod arrival;
mod leads;
mod meaning;
mod naming;
mod ordinal;
mod reader;

use arrival::Arrival;
use foxhand_policy::facts::ControlFacts;
use foxhand_protocol::{Result, page::ControlKind, step::Verb};
use futures_util::future::BoxFuture;
use leads::{Lead, Tier};
pub use meaning::LanguageModel;
use reader::Reader;

use crate::{
    clause::Intent,
    decider::{Choice, Decider, Grounds, Placement, Ranked, Ranking},
    ending::offers_verb,
    event::Purpose,
    evidence::Aftermath,
    explore,
    lexicon::WORDS,
    obstacle::{self, Obstacle},
    offer::{self, Offer, offers},
    placing,
    situation::Situation,
};

const SURE: f64 = 0.95;
/// Under every sensible threshold, yet telling the client that this may be the page.
const DOUBT: f64 = 0.5;
/// A lead of this much in score makes an option e times as probable.
const TEMPERATURE: f64 = 0.05;
/// The score at which an option is as probable as "none of these".
const NOTHING_FITS: f64 = 0.9;

pub struct Builtin<'a> {
    pub model: &'a dyn LanguageModel,
}

impl Decider for Builtin<'_> {
    fn rank<'a>(&'a self, situation: Situation<'a>) -> BoxFuture<'a, Result<Ranking>> {
        Box::pin(async move { Ok(meaning::improve(self.model, situation, by_words(situation)).await) })
    }
}

/// The ranking for the first part of the goal that is not reached yet, or for the last.
pub fn by_words(mut situation: Situation) -> Ranking {
    loop {
        let reader = Reader::new(situation.clause(), &situation.survey().page.title);
        let offers = offers(situation);
        let named = naming::named(situation, &offers);
        let progress = progress(situation, &reader, named.as_ref());
        if progress == Arrival::Yes && !situation.is_last_part() {
            situation.part += 1;
            continue;
        }
        let leads = leads::rank(situation, &reader, &offers);
        let mut ranking = Ranking { part: situation.part, candidates: candidates(&leads), ..Ranking::default() };
        ranking.reached = match progress {
            Arrival::No => 0.0,
            Arrival::Maybe => DOUBT,
            Arrival::Yes => SURE,
        };
        let may_go_on = situation.goal.has_condition() || situation.unplaced().next().is_some();
        if Aftermath::of(situation).is_none() && (progress != Arrival::Yes || may_go_on) {
            choose(situation, &reader, &leads, named, &mut ranking);
        }
        return ranking;
    }
}

/// The options in the order of their words, for a remote decider to be shown the likeliest.
pub fn order(situation: Situation, offers: &[Offer]) -> Vec<usize> {
    let reader = Reader::new(situation.clause(), &situation.survey().page.title);
    leads::rank(situation, &reader, offers).iter().map(|lead| lead.at).collect()
}

fn progress(situation: Situation, reader: &Reader, named: Option<&(usize, Verb)>) -> Arrival {
    let (clause, goal) = (situation.clause(), situation.goal);
    let holds = |is_so: bool| if is_so { Arrival::Yes } else { Arrival::No };
    if let Some(aftermath) = Aftermath::of(situation) {
        // A waypoint's button often only opens a part of the page. For the last part, `next` weighs the evidence.
        let has_opened = situation.is_waypoint() && aftermath.change.had_effect(situation.survey());
        return holds(situation.is_last_part() || has_opened || aftermath.success().is_some());
    }
    if let Some((at, Verb::Check { checked })) = named {
        return holds(situation.control(*at).is_on() == *checked);
    }
    let is_filled = situation.filled().next().is_some() && situation.unplaced().next().is_none();
    let is_sent_later = goal
        .parts
        .get(situation.part + 1)
        .is_some_and(|next| next.clause.sends_form() || next.clause.intent == Intent::Press);
    let is_all = clause.intent == Intent::Fill || is_sent_later || goal.forbids_sending();
    if is_filled && is_all && naming::is_about_form(situation) {
        return Arrival::Yes;
    }
    let has_searched = situation.last().is_some_and(|last| last.purpose == Purpose::Search);
    let is_place = match clause.intent {
        Intent::Unknown => {
            named.is_none()
                && !clause.reads_as_command()
                && !offers_verb(situation, &clause.verb)
                && (goal.args.values.is_empty() || has_searched || !situation.is_last_part())
        }
        Intent::Change if WORDS.verbs.downloading.has(&clause.verb) => {
            situation.survey().page.pdf || situation.last().is_some_and(|last| last.downloaded())
        }
        Intent::Change => (situation.is_waypoint() && clause.verb != "login") || (has_searched && clause.sends_form()),
        Intent::Fill | Intent::Switch(_) => false,
        Intent::Press => situation.last().is_some(),
        _ => true,
    };
    let is_walled =
        matches!(obstacle::on(situation.survey()), Some(Obstacle::ErrorPage(_))) && !situation.is_last_part();
    if is_place && !is_walled { arrival::judge(situation, reader) } else { Arrival::No }
}

fn candidates(leads: &[Lead]) -> Vec<Ranked> {
    let weight = |lead: &Lead| ((lead.score - NOTHING_FITS) / TEMPERATURE).exp();
    let total = 1.0 + leads.iter().map(weight).sum::<f64>();
    leads.iter().map(|lead| Ranked { at: lead.at, probability: weight(lead) / total, fit: None }).collect()
}

fn choose(situation: Situation, reader: &Reader, leads: &[Lead], named: Option<(usize, Verb)>, ranking: &mut Ranking) {
    let survey = situation.survey();
    let placements = placements(situation, &[]);
    let takes_all = !placements.is_empty() && placements.len() >= situation.unplaced().count();
    let worth_trying = leads.iter().take_while(|lead| lead.tier > Tier::Weak);
    let mut moves = worth_trying.filter(|lead| offer::only_moves(survey, situation.control(lead.at)));
    let best = moves.next().filter(|_| situation.filled().next().is_none());
    let is_sure_lead = best.is_some_and(|lead| lead.tier >= Tier::Holds);
    if takes_all || (!placements.is_empty() && !is_sure_lead) {
        ranking.placements = placements;
        return;
    }
    let is_named_lead =
        best.zip(named.as_ref()).is_some_and(|(lead, (at, verb))| lead.at == *at && *verb != Verb::click());
    let is_link_first = is_sure_lead && !is_named_lead && !situation.clause().intent.changes();
    let counted =
        ordinal::item(survey, reader).filter(|_| situation.to_type().is_none() && !situation.clause().intent.changes());
    let choice = |at, verb, grounds, confidence| Some(Choice { at, verb, grounds, confidence, has_alternative: false });
    if let Some((at, verb)) = named.filter(|_| !is_link_first && counted.is_none()) {
        ranking.promote(at, SURE);
        ranking.choice = choice(at, verb, Grounds::NamedWithRisk, SURE);
    } else if let Some(at) = counted.filter(|_| situation.last().is_none_or(|last| last.purpose != Purpose::Follow)) {
        ranking.promote(at, SURE);
        ranking.choice = choice(at, Verb::click(), Grounds::Lead, SURE);
    } else if let Some(lead) = best.filter(|lead| is_worth_following(situation, lead, ranking.reached)) {
        let control = situation.control(lead.at);
        let verb = if lead.tier == Tier::Holds && control.destination().is_some() && !control.facts().opens {
            Verb::Hover
        } else {
            Verb::click()
        };
        let confidence = ranking.about(lead.at).map_or(0.0, |ranked| ranked.probability);
        let has_alternative = moves.next().is_some();
        ranking.choice = Some(Choice { at: lead.at, verb, grounds: Grounds::Lead, confidence, has_alternative });
    } else if let Some(lead) =
        leads.first().filter(|lead| lead.score > DOUBT && situation.control(lead.at).kind() != ControlKind::SearchField)
    {
        ranking.choice = choice(lead.at, Verb::click(), Grounds::Doubt, ranking.candidates[0].probability);
    }
}

fn is_worth_following(situation: Situation, lead: &Lead, reached: f64) -> bool {
    let is_native_list =
        !situation.control(lead.at).options.is_empty() && situation.control(lead.at).facts().holds.is_empty();
    let can_search = !situation.is_waypoint()
        && situation
            .to_type()
            .is_some_and(|text| explore::search(situation, text).is_some_and(|it| it.purpose == Purpose::Search));
    let wants_search = situation.clause().intent == Intent::Search;
    let is_sure = lead.tier >= Tier::Holds;
    !is_native_list && !wants_search && (is_sure || (!can_search && reached < DOUBT))
}

/// Values go only into the form of a page that the clause speaks of. A clause that only looks fills a search or a login.
pub fn placements(situation: Situation, decided: &[(usize, usize)]) -> Vec<Placement> {
    let mut placements = placing::placements(situation, decided);
    let clause = situation.clause();
    if clause.intent.changes() && placements.is_empty() {
        placements.extend(placing::for_typed_text(situation));
    }
    let is_login = obstacle::on(situation.survey()) == Some(Obstacle::Login);
    let searches = placements.iter().any(|it| situation.control(it.at).kind() == ControlKind::SearchField);
    let names: Vec<_> =
        clause.terms.iter().skip(usize::from(clause.intent == Intent::Change)).filter(|term| term.is_name).collect();
    let is_meant = match clause.intent {
        _ if is_login => placements.iter().any(|it| situation.control(it.at).is_password()),
        _ if situation.is_waypoint() => clause.intent == Intent::Fill,
        _ if searches => true,
        Intent::Arrange | Intent::Search => situation.is_last_part(),
        Intent::Open | Intent::Ask => false,
        _ => naming::is_about_page(situation, None, &names),
    };
    if is_meant { placements } else { Vec::new() }
}
