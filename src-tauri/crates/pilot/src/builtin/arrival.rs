//! Whether a clause is fulfilled. A wrong yes is far worse than a doubt, so each yes needs evidence and no objection.

use std::collections::HashSet;

use foxhand_protocol::{
    page::{ControlKind, State},
    text::head,
};

use super::{
    clause::Purpose,
    forms,
    reader::{self, Reader},
    score::{self, PRECISE, Scored, Tier},
    vocabulary::{RESULTS, SEARCHING, SUCCESS, TROUBLE},
};
use crate::{
    address,
    facts::{ControlFacts, SurveyFacts},
    journey::{Kind, OPENING_CHARS, Taken},
    obstacle::{self, SIGNING_IN, Wall},
    verdict::Situation,
    words,
};

const PAGE_IS_NAMED: f64 = 0.93;
/// Under every sensible threshold, yet telling the client that this may be the page.
const DOUBT: f64 = 0.5;

pub fn probability(situation: Situation, reader: &Reader, clause: usize, ranked: &[Scored]) -> f64 {
    let last = situation.journey.last();
    let by_page = by_page(situation, reader);
    let promised = last.filter(|last| last.promise.clause == clause);
    let by_action = promised.map_or(0.0, |last| by_action(situation, reader, last));
    let has_lead = ranked.first().is_some_and(|best| best.tier > Tier::Weak);
    let was_thanked = forms::was_submitted(situation) && reports_success(situation);
    let by_action = if was_thanked && !has_lead { by_action.max(DOUBT) } else { by_action };
    let either = 1.0 - (1.0 - by_page.map_or(0.0, |_| PAGE_IS_NAMED)) * (1.0 - by_action);

    let clicked = promised.map_or(0, |last| reader.hits([last.control.name.as_str()]).count());
    let explained = by_page.unwrap_or(0).max(clicked);
    let leads_further = |scored: &Scored| {
        let elsewhere = |href| !address::same_document(href, situation.url());
        scored.label_terms > explained && situation.control(scored.at).destination().is_some_and(elsewhere)
    };
    let is_confirmed = by_page.is_some() && by_action > DOUBT;
    let mut named = ranked.iter().filter(|scored| scored.tier == Tier::Named);
    let has_better = reader.clause.purpose == Purpose::Reach && !is_confirmed && named.any(leads_further);
    if either == 0.0 || obstacle::is_error_page(situation.survey) || is_walled(situation, reader) {
        0.0
    } else if has_better {
        either.min(DOUBT)
    } else {
        either.min(0.99)
    }
}

/// A word such as "saved" that the page showed before the action says nothing about the action.
fn reports_success(situation: Situation) -> bool {
    let count = |text: &str| SUCCESS.occurrences(&words::plain(head(text, OPENING_CHARS))).count();
    count(&situation.survey.text) > situation.journey.last().map_or(0, |last| count(&last.opening))
}

/// A CAPTCHA under a form does not hide the page that holds the form.
fn is_walled(situation: Situation, reader: &Reader) -> bool {
    let clause = reader.clause;
    match obstacle::wall(situation.survey) {
        Some(Wall::Login) => {
            !(clause.purpose != Purpose::Do && clause.terms.iter().any(|term| SIGNING_IN.has(&term.text)))
                && clause.purpose != Purpose::Fill
        }
        Some(Wall::Captcha) => {
            let heading = situation.survey.main_heading().unwrap_or_default();
            clause.purpose == Purpose::Do || reader.hits([heading]).count() == 0
        }
        None => false,
    }
}

/// If the page's own name is what the clause asks for, how many terms that name has.
fn by_page(situation: Situation, reader: &Reader) -> Option<usize> {
    let (survey, clause) = (situation.survey, reader.clause);
    let title = survey.page.title.as_str();
    let heading = survey.main_heading();
    // A page of results is often named after what was searched for.
    let just_searched =
        situation.journey.last().is_some_and(|last| last.kind == Kind::Search || forms::was_search(situation));
    let is_results = just_searched && (SEARCHING.occur_in(title) || !address::query(situation.url()).is_empty());
    if clause.purpose != Purpose::Reach || is_results {
        return None;
    }
    let site: HashSet<_> = words::plain(&title[reader::head(title).len()..]).into_iter().collect();
    let place = score::place(situation, reader).with(&reader.hits([score::slug(situation.url()).as_str()]));
    // Under a heading of its own, a title is often just the site's name.
    let names = [survey.anchor.as_deref(), heading, Some(title).filter(|_| heading.is_none() || !site.is_empty())];
    let names = names.into_iter().flatten().map(|text| reader.name(text, &site));
    let mut fitting = names.filter(|name| {
        let is_there = |term: usize| name.hits.has(term) || (!clause.terms[term].in_subject && place.has(term));
        name.precision >= PRECISE && clause.keys().all(is_there)
    });
    fitting.next().map(|name| name.hits.count())
}

fn by_action(situation: Situation, reader: &Reader, last: &Taken) -> f64 {
    let promised = if is_wanted_download(reader, last) { PAGE_IS_NAMED } else { last.promise.completes };
    let survey = situation.survey;
    let is_checked_by_page = matches!(last.kind, Kind::Select | Kind::Type | Kind::Fill);
    if promised == 0.0 || !(is_checked_by_page || last.changed(survey)) {
        return 0.0;
    }
    if is_checked_by_page || last.effect.downloaded || last.control.kind() == ControlKind::Toggle {
        return promised;
    }
    let is_kept = match (reader.clause.purpose, last.control.destination()) {
        _ if last.kind == Kind::Search => shows_results(situation, last),
        (Purpose::Search, _) => shows_results(situation, last),
        (Purpose::Reach, Some(href)) => is_promised_page(situation, reader, last, href),
        (Purpose::Reach, None) => !last.control.facts().opens || last.control.role == "tab" || names_only(reader, last),
        (Purpose::Do | Purpose::Fill, _) => is_carried_out(situation, reader, last),
    };
    if is_kept { promised } else { promised.min(DOUBT) }
}

/// On some sites Enter skips the results, and opens the first of them.
fn shows_results(situation: Situation, last: &Taken) -> bool {
    let (url, survey) = (situation.url(), situation.survey);
    let mut names = [survey.page.title.as_str(), address::path(url)].into_iter().chain(survey.main_heading());
    address::path(url) == address::path(&last.url)
        || names.any(|name| SEARCHING.occur_in(name) || RESULTS.occur_in(name))
        || (!address::query(url).is_empty() && address::fragment(url).is_none())
}

/// A link to a file seldom says "download".
fn is_wanted_download(reader: &Reader, last: &Taken) -> bool {
    let control = &last.control;
    let texts = [Some("download"), Some(&control.name), control.facts().context.as_deref(), control.destination()];
    let hits = reader.hits(texts.into_iter().flatten());
    last.effect.downloaded && reader.clause.keys().all(|term| hits.has(term))
}

fn names_only(reader: &Reader, last: &Taken) -> bool {
    let label = reader.hits([last.control.name.as_str()]);
    reader.clause.keys().all(|term| label.has(term))
}

/// A link may redirect anywhere, and a term that the last page stood for may not hold for this one.
fn is_promised_page(situation: Situation, reader: &Reader, last: &Taken, href: &str) -> bool {
    let survey = situation.survey;
    let own = reader.hits([survey.page.title.as_str()].into_iter().chain(survey.main_heading()));
    let is_where_it_pointed = address::same_document(href, situation.url()) || !last.effect.navigated;
    let facts = last.control.facts();
    let around = [facts.section.as_deref(), facts.context.as_deref(), Some(href)];
    let known = score::place(situation, reader).with(&reader.hits(around.into_iter().flatten()));
    let clause = reader.clause;
    let is_same_site = address::same_origin(href, &last.url);
    let before = reader.hits([last.title.as_str()]);
    let still_holds =
        |term: usize| known.has(term) || (is_same_site && !clause.terms[term].in_subject && before.has(term));
    let was_counted = clause.position.is_some();
    (is_where_it_pointed || was_counted || clause.keys().any(|term| own.has(term)))
        && (was_counted || clause.keys().all(still_holds))
}

/// "Sign up" may only have opened the form, and a submitted form may have come back with a complaint.
fn is_carried_out(situation: Situation, reader: &Reader, last: &Taken) -> bool {
    let survey = situation.survey;
    let opening = head(&survey.text, OPENING_CHARS);
    let complains = survey.controls.iter().any(|control| control.is(State::Invalid)) || TROUBLE.occur_in(opening);
    let asks_more = forms::next_button(situation, reader).is_some();
    let is_same_form_back = forms::was_submitted(situation) && forms::is_form_back(situation);
    let only_led_somewhere = last.control.destination().is_some() && last.effect.navigated && {
        let verb = reader.clause.keys().next();
        let buttons = survey.controls.iter().filter(|control| control.kind() == ControlKind::Button);
        let labels = reader.hits(buttons.map(|button| button.name.as_str()));
        let has_form =
            survey.controls.iter().any(|control| control.kind() == ControlKind::TextField && !control.is_in_margin());
        has_form || verb.is_some_and(|verb| labels.has(verb))
    };
    !complains && (reports_success(situation) || !(asks_more || is_same_form_back || only_led_somewhere))
}
