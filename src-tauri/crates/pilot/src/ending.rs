//! The one way to `done`: evidence, and no objection.

use foxhand_policy::{facts::ControlFacts, words};
use foxhand_protocol::step::Verb;

use crate::{
    clause::Intent,
    decider::Ranking,
    event::{Move, Purpose},
    evidence::{Aftermath, Evidence},
    form,
    lexicon::WORDS,
    obstacle::{self, Obstacle},
    offer,
    reason::Reason,
    situation::Situation,
    token::position_of,
};

#[derive(Debug)]
pub enum Next {
    Step(Move),
    Done(Evidence),
    /// With the controls that come first among the candidates.
    HandBack(Reason, Vec<usize>),
}

impl Next {
    pub fn hand_back(reason: Reason) -> Self {
        Self::HandBack(reason, Vec::new())
    }
}

/// `untilUrl` and `untilText` are evidence, unless they held before the change that the goal asks for.
pub fn by_condition(situation: Situation) -> Option<Next> {
    let goal = situation.goal;
    let last_part = goal.parts.len() - 1;
    if !situation.page.meets_condition || situation.unplaced().next().is_some() {
        return None;
    }
    let clause = &goal.parts[last_part].clause;
    let held_before = situation.last().map(|last| last.before.meets_condition);
    let is_evidence = if let Some(aftermath) = Aftermath::of(situation) {
        let text = words::plain(goal.args.until_text.as_deref().unwrap_or_default());
        let is_said_anew =
            || aftermath.new_passages().any(|passage| position_of(&text, &words::plain(passage)).is_some());
        let changes = |part: usize| goal.parts[part].clause.intent.changes();
        let made = situation.history().filter(|event| event.purpose == Purpose::Change).count();
        let is_last_change = made >= (0..=last_part).filter(|part| changes(*part)).count()
            || !(situation.part + 1..=last_part).any(changes);
        let sent_form = situation.history().any(|event| event.purpose == Purpose::Fill) && clause.sends_form();
        (is_last_change || sent_form) && (held_before == Some(false) || is_said_anew())
    } else if goal.leg(last_part).all(|clause| clause.intent.only_looks()) {
        // The start page may meet the condition by chance, with the waypoints still ahead.
        !situation.is_waypoint() || held_before.is_some()
    } else {
        let has_moved_there = held_before == Some(false) && !goal.leg(last_part).any(|clause| clause.intent.changes());
        has_moved_there && situation.filled().next().is_none() && !offers_verb(situation, &clause.verb)
    };
    is_evidence.then(|| {
        conclude(
            situation.at_part(if Aftermath::of(situation).is_some() { situation.part } else { last_part }),
            Evidence::Condition,
        )
    })
}

/// Whether a button begins with this word, which is then a verb: "Renew", on the page "Renew subscription".
pub fn offers_verb(situation: Situation, word: &str) -> bool {
    situation.controls().any(|(_, control)| {
        control.destination().is_none()
            && !control.takes_text()
            && words::plain(&control.name).first().is_some_and(|first| first == word)
            && !offer::is_used(situation, control)
            && !offer::marks_this_page(situation.survey(), control)
            && !offer::only_moves(situation.survey(), control)
    })
}

/// The decider holds that the goal is reached.
pub fn by_decider(situation: Situation, ranking: &Ranking) -> Next {
    let clause = situation.clause();
    if let Some(aftermath) = Aftermath::of(situation) {
        let is_read = ranking.has_read_page && aftermath.change.had_effect(situation.survey());
        let field = aftermath.change.control().filter(|_| !matches!(aftermath.change.input.verb, Verb::Click(_)));
        return match (
            aftermath.success().or(is_read.then_some(Evidence::Arrival)),
            field.and_then(|it| form::pending_button(situation, it)),
        ) {
            (Some(_), Some(button)) => Next::HandBack(Reason::NotSent, vec![button]),
            (Some(evidence), None) => conclude(situation, evidence),
            (None, _) => Next::hand_back(unproven(situation, &aftermath)),
        };
    }
    if let Some(field) = situation.filled().next().and_then(|event| event.control()) {
        let only_fills =
            situation.goal.forbids_sending() || situation.goal.leg(situation.part).all(|it| it.intent == Intent::Fill);
        return match only_fills {
            true => conclude(situation, Evidence::State),
            false => Next::HandBack(Reason::Filled, form::buttons(situation, field)),
        };
    }
    let has_changed = situation.history().any(|event| event.is_change());
    let asks_for_change = situation.goal.leg(situation.part).any(|clause| clause.intent.changes());
    if situation.last().is_some_and(|last| last.downloaded()) {
        conclude(situation, Evidence::Download)
    } else if ranking.has_read_page && asks_for_change && !has_changed {
        Next::hand_back(form::unplaced(situation).unwrap_or(Reason::MaybeThere))
    } else {
        conclude(
            situation,
            if matches!(clause.intent, Intent::Switch(_)) { Evidence::State } else { Evidence::Arrival },
        )
    }
}

/// For a change that left no evidence.
pub fn unproven(situation: Situation, aftermath: &Aftermath) -> Reason {
    let reason = if aftermath.change.had_effect(situation.survey()) { Reason::Unclear } else { Reason::NoEffect };
    aftermath.failure().unwrap_or_else(|| reason(aftermath.target()))
}

fn conclude(situation: Situation, evidence: Evidence) -> Next {
    let clause = situation.clause();
    let is_about_login =
        clause.terms.iter().any(|term| WORDS.obstacles.signing_in.has(&term.text) && clause.intent.only_looks());
    let is_wanted = |obstacle: &Obstacle| match obstacle {
        Obstacle::Login => is_about_login || clause.verb == "logout" || situation.filled().next().is_some(),
        // A form that is only to be opened or filled may have one.
        Obstacle::Captcha => situation.controls().filter(|(_, control)| control.takes_text()).count() > 1,
        Obstacle::ErrorPage(_) => false,
    };
    // Firefox's own page for a failed load bears the wanted address, and for a moment has it as its title too.
    let page = &situation.survey().page;
    let objection = (page.document == 0 && !page.pdf)
        .then_some(Reason::Unreadable)
        .or_else(|| Aftermath::of(situation)?.failure())
        .or_else(|| obstacle::on(situation.survey()).filter(|obstacle| !is_wanted(obstacle)).map(Reason::Obstacle))
        .or_else(|| form::unplaced(situation));
    objection.map_or(Next::Done(evidence), Next::hand_back)
}
