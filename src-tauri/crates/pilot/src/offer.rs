//! Which controls a decider may choose from, and how they are put into words.

use std::{collections::HashMap, fmt::Write};

use foxhand_policy::{
    address::Address,
    facts::{ControlFacts, SurveyFacts},
    judge_control,
};
use foxhand_protocol::{
    Code,
    page::{Control, ControlKind, State, Survey},
    step::{Effect, Verb},
    text::{one_line, quote, shorten},
};

use crate::{
    event::{Event, Purpose},
    obstacle,
    situation::Situation,
};

/// One option: a control, or twins that do the same.
#[derive(Debug, Clone)]
pub struct Offer {
    /// Indices into the survey's controls.
    pub members: Vec<usize>,
    /// Where it leads, if it is a link.
    pub address: Option<Address>,
}

pub fn offers(situation: Situation) -> Vec<Offer> {
    let here = situation.address().place();
    let is_about_cookies = is_about_cookies(situation);
    let can_type = situation.to_type().is_some();
    let mut offers: Vec<Offer> = Vec::new();
    let mut twins = HashMap::new();
    for (at, control) in situation.controls() {
        let is_usable = !control.takes_text() || (can_type && !control.is_password() && !control.is(State::ReadOnly));
        let is_obstacle =
            obstacle::is_captcha(control) || (!is_about_cookies && obstacle::is_in_cookie_banner(control));
        if !is_usable || is_obstacle || control.is(State::Disabled) || is_used(situation, control) {
            continue;
        }
        let (facts, address) = (control.facts(), control.address());
        // Links to one address are twins, and so are equal buttons of one form. A frame may be private.
        let does = match (&address, &facts.form) {
            (Some(address), _) if control.is_plain_link() && !facts.opens => Some(address.place()),
            (None, Some(form)) if facts.submits => Some(format!("{:?}", (form, &control.name, &facts.item))),
            _ => None,
        };
        if does.as_ref() == Some(&here) || marks_this_page(situation.survey(), control) {
            continue;
        }
        let index = does.map_or(offers.len(), |does| *twins.entry((&facts.frame_url, does)).or_insert(offers.len()));
        match offers.get_mut(index) {
            Some(offer) => offer.members.push(at),
            None => offers.push(Offer { members: vec![at], address }),
        }
    }
    offers
}

/// The last of the breadcrumbs, or the top of a table of contents, which leads nowhere and gives no command.
pub fn marks_this_page(survey: &Survey, control: &Control) -> bool {
    let is_idle = control.href.is_some() && control.destination().is_none() && !control.facts().scripted;
    is_idle && control.is_in_site_menu() && survey.main_heading() == Some(&control.name)
}

pub fn is_about_cookies(situation: Situation) -> bool {
    situation.clause().terms.iter().any(|term| term.stem == "cooki")
}

/// Nothing is tried twice for one part of the goal, and no change is made twice.
pub fn is_used(situation: Situation, control: &Control) -> bool {
    let mut events = situation.events.iter().rev();
    // One button may carry a form through several pages.
    let mut has_filled_since = false;
    events.any(|event| {
        has_filled_since |= event.purpose == Purpose::Fill;
        let Some(used) = event.control().filter(|_| !went_stale(event)) else { return false };
        let is_same = used.node == control.node && used.name == control.name;
        let is_alike = || {
            (&used.name, &used.href, &used.facts().item) == (&control.name, &control.href, &control.facts().item)
                && (event.is_change() || event.before.survey.page.url == situation.survey().page.url)
        };
        match event.purpose {
            Purpose::Fill => is_same,
            _ if event.part != situation.part || has_filled_since => false,
            _ => is_same || is_alike(),
        }
    })
}

pub fn has_visited(situation: Situation, address: &Address) -> bool {
    situation.trail().any(|event| Address::new(&event.before.survey.page.url).place() == address.place())
}

/// Nothing was sent, for a reason that may pass.
fn went_stale(event: &Event) -> bool {
    let may_pass = |code| code == Code::StaleRef || (code == Code::NotActionable && event.purpose != Purpose::Reveal);
    !event.happened() && event.outcome.error.as_ref().is_some_and(|error| may_pass(error.code))
}

/// Links to one address do the same, so the gravest of their labels counts.
pub fn effect(survey: &Survey, verb: &Verb, control: &Control) -> Effect {
    let own = judge_control(verb, control);
    let Some(place) = control.address().filter(|_| *verb != Verb::Hover).map(|address| address.place()) else {
        return own;
    };
    let stem = control.destination().unwrap_or_default().trim_end_matches('/');
    let twins = survey.controls.iter().filter(|other| {
        other.destination().is_some_and(|href| href.starts_with(stem) && Address::new(href).place() == place)
    });
    let gravest = twins.filter(|twin| twin.is_plain_link()).map(|twin| judge_control(verb, twin));
    gravest.filter(|effect| matches!(effect, Effect::Sensitive(_))).fold(own, Effect::or)
}

pub fn only_moves(survey: &Survey, control: &Control) -> bool {
    control.kind() != ControlKind::FileInput && effect(survey, &Verb::click(), control) == Effect::Moves
}

/// The role and the name, such as `link "Pricing"`.
pub fn title(control: &Control) -> String {
    format!("{} {}", control.role, quote(&shorten(&control.name, 100)))
}

/// The title, with what tells the control from others like it. It never holds a field's value.
pub fn describe(control: &Control, page_url: &str) -> String {
    let mut description = title(control);
    if let Some((href, address)) = control.destination().zip(control.address()) {
        let shown = if address.origin() == Address::new(page_url).origin() { address.relative() } else { href };
        let _ = write!(description, " {}", shorten(&one_line(shown), 160));
    }
    let states = [
        (State::Checked, "checked"),
        (State::Pressed, "pressed"),
        (State::Expanded, "open"),
        (State::Collapsed, "closed"),
    ];
    for (_, word) in states.iter().filter(|(state, _)| control.is(*state)) {
        let _ = write!(description, ", {word}");
    }
    let facts = control.facts();
    let row = (!facts.item.is_empty()).then(|| facts.item.join(" | "));
    let context = row.as_deref().or(facts.context.as_deref()).filter(|context| !control.name.contains(context));
    if let Some(place) = context.or(facts.section.as_deref()) {
        let _ = write!(description, ", in {}", quote(&shorten(place, 80)));
    }
    description
}

/// Counted from 1, for a control that stands in one of a page's repeated items.
pub fn place_in_list(survey: &Survey, control: &Control) -> Option<usize> {
    let series = control.facts().series?;
    let items: Vec<_> = survey.controls.iter().filter(|other| other.facts().series == Some(series)).collect();
    items.iter().position(|other| other.node == control.node).map(|index| index + 1).filter(|_| items.len() > 2)
}
