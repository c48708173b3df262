//! Moves that may bring the target into view when the decider has no choice. None of them changes anything.

use foxhand_policy::{address::Address, facts::ControlFacts, words};
use foxhand_protocol::{
    page::{Control, ControlKind, Navigate, State},
    step::Verb,
    tools::Direction,
};

use crate::{
    clause::Intent,
    event::{Move, Purpose},
    lexicon::WORDS,
    offer::{self, is_used, only_moves},
    situation::Situation,
};

const MENUS_A_PAGE: usize = 2;
/// A page with more controls than this is a long document, not a list that grows as it is scrolled.
const LONGEST_GROWING_PAGE: usize = 100;

/// Searches for the text, or opens the box for it.
pub fn search(situation: Situation, text: &str) -> Option<Move> {
    if situation.trail().any(|event| event.purpose == Purpose::Search) {
        return None;
    }
    let fields = situation
        .controls()
        .filter(|(_, field)| field.kind() == ControlKind::SearchField && is_fresh(situation, field));
    // A list's own search is nearer to what the page is about than the site's.
    if let Some((_, field)) = fields.min_by_key(|(_, field)| field.is_in_site_menu()) {
        let verb = Verb::Type { text: text.to_owned(), submit: true };
        return Some(Move::new(Purpose::Search, situation.part, verb, Some(field)));
    }
    let says_search = |control: &Control| words::plain(&control.name).iter().any(|word| word.starts_with("search"));
    let is_opener = |control: &Control| says_search(control) && words::plain(&control.name).len() <= 2;
    let has_tried = situation.trail().any(|event| event.control().is_some_and(is_opener));
    let (_, opener) = situation.controls().find(|(_, control)| {
        !has_tried && is_opener(control) && !control.facts().submits && only_moves(situation.survey(), control)
    })?;
    Some(reveal(situation, Verb::click(), opener))
}

/// Searches a list for the name in the clause, turns its page, or opens a menu whose items are not known.
pub fn look_further(situation: Situation) -> Option<Move> {
    let pager = situation.controls().find(|(_, control)| turns_page(situation, control));
    let name = situation.clause().name().filter(|_| pager.is_some() || situation.clause().intent == Intent::Search);
    let by_name = name.filter(|_| !situation.is_waypoint()).and_then(|name| search(situation, &name));
    by_name
        .or_else(|| pager.map(|(_, control)| reveal(situation, Verb::click(), control)))
        .or_else(|| open_menu(situation))
}

/// Goes back to a page that had another lead, or else scrolls a list that may grow.
pub fn last_resort(situation: Situation) -> Option<Move> {
    let has_scrolled = situation.last().is_some_and(|last| {
        matches!(last.input.verb, Verb::Scroll(_))
            && last.before.survey.controls.len() >= situation.survey().controls.len()
    });
    let survey = situation.survey();
    let may_grow = survey.can_scroll_down && survey.controls.len() <= LONGEST_GROWING_PAGE && !has_scrolled;
    let scroll = || Move::new(Purpose::Reveal, situation.part, Verb::Scroll(Direction::Down), None);
    go_back(situation).or_else(|| may_grow.then(scroll))
}

pub fn go_back(situation: Situation) -> Option<Move> {
    let since_return = situation.trail().rev().take_while(|event| event.purpose != Purpose::Return);
    let fork = since_return.clone().find(|event| event.has_alternative)?;
    let url = &fork.before.survey.page.url;
    // What was entered or sent would be lost or hidden.
    let has_changed = situation.trail().any(|event| event.is_change() || event.purpose == Purpose::Fill);
    let verb = Verb::Navigate(Navigate::Url { url: url.clone() });
    (!has_changed && *url != situation.survey().page.url)
        .then(|| Move::new(Purpose::Return, situation.part, verb, None))
}

fn is_fresh(situation: Situation, control: &Control) -> bool {
    !control.is(State::Disabled) && !is_used(situation, control)
}

fn reveal(situation: Situation, verb: Verb, control: &Control) -> Move {
    Move::new(Purpose::Reveal, situation.part, verb, Some(control))
}

fn open_menu(situation: Situation) -> Option<Move> {
    let url = &situation.survey().page.url;
    let opened =
        situation.trail().filter(|event| event.purpose == Purpose::Reveal && event.before.survey.page.url == *url);
    if opened.count() >= MENUS_A_PAGE {
        return None;
    }
    let closed = situation.controls().map(|(_, control)| control).filter(|control| {
        let facts = control.facts();
        facts.opens && facts.holds.is_empty() && control.kind() != ControlKind::List && control.destination().is_none()
    });
    let is_small_page = situation.survey().controls.len() <= LONGEST_GROWING_PAGE / 2;
    let menus = closed.filter(|control| is_small_page || WORDS.page.menu.occur_in(&control.name));
    let usable = menus.filter(|control| is_fresh(situation, control) && only_moves(situation.survey(), control));
    let menu = usable.min_by_key(|control| !WORDS.page.menu.occur_in(&control.name))?;
    Some(reveal(situation, Verb::click(), menu))
}

/// "Next" may as well lead to the next chapter or the next stage of a checkout, so only a list's pager counts.
fn turns_page(situation: Situation, control: &Control) -> bool {
    let is_arrow = matches!(control.name.trim(), "›" | "»" | ">" | "→");
    let says_more = WORDS.page.more.begin(&control.name);
    let is_numbered = control.address().is_some() && control.name.trim().parse().is_ok_and(|page: u8| page > 1);
    if !(is_arrow
        || is_numbered
        || says_more
        || control.facts().rel.as_deref() == Some("next")
        || WORDS.page.next.include(&control.name))
    {
        return false;
    }
    let leads_on = match control.address() {
        Some(address) => is_pager(&situation.address(), &address) && !offer::has_visited(situation, &address),
        None => situation.last().is_none_or(|last| last.had_effect(situation.survey())),
    };
    leads_on && !control.is(State::Disabled) && only_moves(situation.survey(), control)
}

/// Whether an address is that of another page of the same list.
pub fn is_pager(here: &Address, there: &Address) -> bool {
    let is_paged = |address: &Address| address.segments().iter().any(|part| WORDS.page.paging.has(part));
    let list = |address: &Address| {
        let mut segments = address.segments();
        segments.retain(|part| !WORDS.page.paging.has(part) && !words::is_number(part));
        segments
    };
    let is_same_list = there.has_path_of(here) || (is_paged(there) && list(here) == list(there));
    is_same_list && here.document() != there.document()
}
