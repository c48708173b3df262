//! The next move, or the end of the run. Whatever a decider says passes these rules.

use foxhand_policy::{facts::ControlFacts, judge_control, words};
use foxhand_protocol::{
    page::{Control, ControlKind},
    step::{Allowance, Effect, Verb},
};

use crate::{
    clause::Intent,
    confirmation,
    decider::{Choice, Grounds, Ranked, Ranking},
    ending::{self, Next},
    event::{Event, Input, Move, Purpose, look_alike},
    evidence::Aftermath,
    explore, form,
    lexicon::WORDS,
    obstacle::{self, Obstacle},
    offer,
    reason::Reason,
    setback,
    situation::Situation,
    token::stems,
};

/// From this probability on, the page may be the goal, and exploring would only lead away from it.
const MAYBE_THERE: f64 = 0.5;

/// What needs no decider. It is asked first, so that no request is spent on it.
pub fn by_rule(situation: Situation) -> Option<Next> {
    ending::by_condition(situation)
        .or_else(|| setback::on_page(situation))
        .or_else(|| after_change(situation))
        .or_else(|| sign_in(situation))
}

pub fn next(situation: Situation, ranking: &Ranking) -> Next {
    let situation = situation.at_part(ranking.part);
    let args = &situation.goal.args;
    if !ranking.placements.is_empty() {
        return fill(situation, ranking);
    }
    let may_end = !situation.goal.has_condition() || situation.page.meets_condition;
    if ranking.reached >= args.goal_threshold && may_end {
        return ending::by_decider(situation, ranking);
    }
    match &ranking.choice {
        Some(choice) if choice.grounds > Grounds::Doubt => match act_on(situation, choice) {
            Next::Step(chosen) if chosen.purpose == Purpose::Guess => {
                let describe =
                    |ranked: &Ranked| offer::describe(situation.control(ranked.at), &situation.survey().page.url);
                Next::Step(Move {
                    runners_up: ranking.candidates.iter().skip(1).take(4).map(describe).collect(),
                    ..chosen
                })
            }
            next => next,
        },
        _ => without_choice(situation, ranking),
    }
}

/// A change that failed ends the run, and one that raised a question is confirmed.
fn after_change(situation: Situation) -> Option<Next> {
    let aftermath = Aftermath::of(situation)?;
    let is_confirmed = situation.last()?.purpose == Purpose::Confirm;
    let asked =
        confirmation::button(situation, aftermath.change).filter(|_| !is_confirmed && aftermath.success().is_none());
    let Some(at) = asked.filter(|_| situation.unplaced().next().is_none()) else {
        // A button may only have opened the form for the values.
        let reason = aftermath.failure().filter(|_| situation.unplaced().next().is_none())?;
        return Some(Next::hand_back(reason));
    };
    let button = situation.control(at);
    let effect = judge_control(&Verb::click(), button);
    let allows = confirmation::allowance(situation.goal, aftermath.change, &effect);
    Some(match effect {
        Effect::Sensitive(why) if allows < Allowance::Anything => {
            Next::HandBack(Reason::Sensitive(offer::title(button), why), vec![at])
        }
        _ => Next::Step(Move::new(Purpose::Confirm, situation.part, Verb::click(), Some(button)).allowing(allows)),
    })
}

/// Credentials that went into a login wall were given to get past it.
fn sign_in(situation: Situation) -> Option<Next> {
    let password = situation.filled().filter_map(|event| event.control()).find(|field| field.is_password())?;
    let is_wall = obstacle::on(situation.survey()) == Some(Obstacle::Login);
    let is_only_filling = situation.clause().intent == Intent::Fill || situation.goal.forbids_sending();
    let mut buttons = form::buttons(situation, password).into_iter().map(|at| situation.control(at));
    let button = buttons
        .find(|button| WORDS.obstacles.signing_in.include(&button.name) && !offer::is_used(situation, button))?;
    let chosen = Move::new(Purpose::SignIn, situation.part, Verb::click(), Some(button));
    let is_on_the_way = situation.clause().verb != "login";
    (is_wall && is_on_the_way && !is_only_filling).then_some(Next::Step(chosen.allowing(Allowance::Changing)))
}

fn fill(situation: Situation, ranking: &Ranking) -> Next {
    let mut placements = &ranking.placements[..];
    // Enter in a search field is a move of its own, after the other fields.
    let is_search = |verb: &Verb| matches!(verb, Verb::Type { submit: true, .. });
    if let [others @ .., last] = placements
        && is_search(&last.verb)
        && !others.is_empty()
    {
        placements = others;
    }
    let mut inputs = Vec::new();
    for placement in placements {
        let field = situation.control(placement.at);
        // Ticking "I agree" is what the caller's value asks for. A switch or a list may act at once.
        let may_risk = situation.goal.args.allow_risky || field.role == "checkbox";
        if let Effect::Sensitive(why) = judge_control(&placement.verb, field)
            && !may_risk
        {
            return Next::HandBack(Reason::Sensitive(offer::title(field), why), vec![placement.at]);
        }
        let allows = if may_risk { Allowance::Anything } else { Allowance::Changing };
        inputs.push(Input {
            verb: placement.verb.clone(),
            control: Some(field.clone()),
            value: placement.value,
            allows,
        });
    }
    let purpose = if inputs.iter().all(|input| is_search(&input.verb)) { Purpose::Search } else { Purpose::Fill };
    Next::Step(Move { purpose, part: situation.part, inputs, has_alternative: false, runners_up: Vec::new() })
}

fn act_on(situation: Situation, choice: &Choice) -> Next {
    let control = situation.control(choice.at);
    let stop = |reason| Next::HandBack(reason, vec![choice.at]);
    let make = |purpose, allows| {
        let chosen = Move::new(purpose, situation.part, choice.verb.clone(), Some(control));
        Next::Step(Move { has_alternative: choice.has_alternative, ..chosen.allowing(allows) })
    };
    if control.kind() == ControlKind::FileInput {
        return stop(Reason::NeedsFile(offer::title(control)));
    }
    let effect = offer::effect(situation.survey(), &choice.verb, control);
    let allows = effect.needs();
    let may_risk = situation.goal.args.allow_risky && choice.grounds == Grounds::NamedWithRisk;
    match effect {
        Effect::Moves => return make(purpose_of_move(choice, control), allows),
        Effect::Sensitive(why) if !may_risk => return stop(Reason::Sensitive(offer::title(control), why)),
        _ if choice.grounds < Grounds::Named || is_forbidden(situation, control) => {
            return stop(Reason::NotNamed(offer::title(control)));
        }
        _ => {}
    }
    if situation.goal.leg(situation.part).all(|clause| clause.intent.only_looks()) {
        return match only_shows(situation, control) && allows == Allowance::Changing {
            true => make(Purpose::Follow, allows),
            false => stop(Reason::NotNamed(offer::title(control))),
        };
    }
    if matches!(choice.verb, Verb::Set { .. }) {
        return make(Purpose::Fill, allows);
    }
    let sends = control.facts().submits || situation.filled().next().is_some() || situation.unplaced().next().is_some();
    let objection = form::objection(situation, control).filter(|_| sends && matches!(choice.verb, Verb::Click(_)));
    match objection {
        Some(_) if form::may_open_form(situation, control) => make(Purpose::Follow, allows),
        Some((reason, fields)) => Next::HandBack(reason, fields),
        None => make(Purpose::Change, allows),
    }
}

fn purpose_of_move(choice: &Choice, control: &Control) -> Purpose {
    let opens = control.facts().opens || !control.facts().holds.is_empty() || control.kind() == ControlKind::List;
    match choice.verb {
        Verb::Type { .. } => Purpose::Search,
        Verb::Hover => Purpose::Reveal,
        Verb::Click(_) if opens && control.destination().is_none() => Purpose::Reveal,
        _ if choice.grounds == Grounds::Guess => Purpose::Guess,
        _ => Purpose::Follow,
    }
}

fn is_forbidden(situation: Situation, control: &Control) -> bool {
    let goal = situation.goal;
    let sends = control.facts().submits || situation.filled().next().is_some();
    (sends && goal.forbids_sending() && control.kind() == ControlKind::Button)
        || stems(&control.name).any(|word| goal.forbidden.contains(&word))
}

/// Scripted applications have buttons for links. One that bears a thing's name, such as "Invoices", gives no command;
/// one word in the singular, such as "Refund", may. A filter is set only for a goal that speaks of filtering.
fn only_shows(situation: Situation, control: &Control) -> bool {
    let (facts, label) = (control.facts(), words::plain(&control.name));
    let is_posted = facts.method.is_some() || facts.form.as_ref().is_some_and(|form| form.method != "get");
    if matches!(control.kind(), ControlKind::Toggle | ControlKind::List) || control.role == "option" {
        return situation.clause().intent == Intent::Arrange && !is_posted && facts.item.is_empty();
    }
    let is_noun = match &label[..] {
        [] => false,
        [word] => {
            (word.ends_with('s') && !word.ends_with("ss")) || control.is_in_site_menu() || WORDS.page.showing.has(word)
        }
        [_, ..] => true,
    };
    is_noun && !label.iter().take(1).any(|word| WORDS.verbs.changes(word)) && !facts.submits && facts.method.is_none()
}

fn without_choice(situation: Situation, ranking: &Ranking) -> Next {
    let survey = situation.survey();
    if let Some(aftermath) = Aftermath::of(situation) {
        return Next::hand_back(ending::unproven(situation, &aftermath));
    }
    if let Some(obstacle) = obstacle::on(survey) {
        let way_round = explore::go_back(situation).filter(|_| matches!(obstacle, Obstacle::ErrorPage(_)));
        return way_round.map_or(Next::hand_back(Reason::Obstacle(obstacle)), Next::Step);
    }
    if let Some(field) = situation.filled().next().and_then(|event| event.control()) {
        let buttons = || {
            let buttons = form::buttons(situation, field);
            let first = buttons.first().map(|at| situation.control(*at));
            match first.map(|button| (button, judge_control(&Verb::click(), button))) {
                Some((button, Effect::Sensitive(why))) => (Reason::Sensitive(offer::title(button), why), buttons),
                _ => (Reason::Filled, buttons),
            }
        };
        let (reason, first) = form::objection(situation, field).unwrap_or_else(buttons);
        return Next::HandBack(reason, first);
    }
    if let Some(reason) = standstill(situation, ranking) {
        return Next::hand_back(reason);
    }
    let search = || situation.to_type().and_then(|text| explore::search(situation, text));
    let further = search().or_else(|| explore::look_further(situation)).or_else(|| explore::last_resort(situation));
    match (further, &ranking.choice) {
        (Some(further), _) => Next::Step(further),
        (None, Some(doubt)) if !offer::only_moves(survey, situation.control(doubt.at)) => act_on(situation, doubt),
        (None, Some(_)) => Next::hand_back(Reason::Unsure),
        (None, None) => Next::hand_back(form::unplaced(situation).unwrap_or(Reason::NothingFits)),
    }
}

/// Why looking further would not help.
fn standstill(situation: Situation, ranking: &Ranking) -> Option<Reason> {
    let survey = situation.survey();
    let last = situation.last().filter(|last| matches!(last.purpose, Purpose::Follow | Purpose::Guess));
    let was_left = |event: &Event| event.purpose == Purpose::Follow && look_alike(&event.before.survey, survey);
    if let Some(guess) = last.filter(|last| last.purpose == Purpose::Guess) {
        Some(Reason::Guessed(guess.runners_up.clone()))
    } else if let Some(last) = last.filter(|last| !last.had_effect(survey)) {
        Some(Reason::NoEffect(last.control().map(offer::title).unwrap_or_default()))
    } else if last.is_some() && situation.trail().any(was_left) {
        Some(Reason::Circles)
    } else if ranking.reached >= MAYBE_THERE && !situation.goal.has_condition() {
        Some(Reason::MaybeThere)
    } else if ranking.choice.is_some() && ranking.has_read_page {
        Some(Reason::Unsure)
    } else {
        None
    }
}
