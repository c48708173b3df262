//! Whether this is the page that a clause names. A wrong yes is far worse than a doubt.

use foxhand_policy::{
    address::Address,
    facts::{ControlFacts, SurveyFacts},
    words,
};
use foxhand_protocol::{page::Control, step::Verb, text::head};

use super::{
    leads::{around, label, leaves_for_elsewhere, on_page, on_the_way},
    ordinal,
    reader::{Hits, Reader, parts},
};
use crate::{
    clause::Intent,
    event::{Event, Purpose},
    lexicon::WORDS,
    situation::Situation,
    token::{Token, content, position_of},
};

/// A page says what it is within this many characters.
const OPENING: usize = 300;
const FEW_CONTROLS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrival {
    No,
    Maybe,
    Yes,
}

pub fn judge(situation: Situation, reader: &Reader) -> Arrival {
    let last = situation.last();
    if let Some(search) = last.filter(|last| last.purpose == Purpose::Search) {
        // A page of results repeats what was searched for, whatever it found.
        let query = search.input.verb.typed().unwrap_or_default();
        let is_results = shows_results(situation, search, query);
        // The word may be a part of the title that is sought.
        let speaks_of_search = reader.clause.terms.iter().any(|term| term.text == "search" && !term.is_name)
            && !words::plain(query).contains(&"search".to_owned());
        let asks_for_results = matches!(reader.clause.intent, Intent::Search | Intent::Arrange)
            || (speaks_of_search && reader.clause.position.is_none());
        if is_results || asks_for_results {
            return if is_results && asks_for_results { Arrival::Yes } else { Arrival::No };
        }
    }
    if reader.clause.intent == Intent::Search || reader.required.count() == 0 {
        return Arrival::No;
    }
    let followed = last.filter(|last| matches!(last.purpose, Purpose::Follow | Purpose::Guess | Purpose::Reveal));
    let by_link = followed.map_or(Arrival::No, |event| by_link(situation, reader, event));
    let arrival = by_link.max(by_page(situation, reader, followed));
    let is_one_of_two = followed.is_some_and(|event| has_twin(situation, reader, event));
    let is_doubtful = is_one_of_two
        || offers_to_create(situation, reader)
        || is_only_described(situation, reader)
        || has_lost_owner(situation)
        || is_placeholder(situation)
        || is_detour(situation, followed);
    if is_near_start(situation, reader) && !is_doubtful { arrival } else { arrival.min(Arrival::Maybe) }
}

/// The right heading over a line or two that say that the thing is missing, moved or withheld.
fn is_placeholder(situation: Situation) -> bool {
    let survey = situation.survey();
    let lines: Vec<_> = survey.text.lines().filter(|line| !line.starts_with('#')).collect();
    let body = lines.join(" ");
    let excuses = WORDS.obstacles.placeholders.occur_in(&body);
    let controls = survey.controls.iter().filter(|control| !control.is_in_margin());
    excuses && survey.anchor.is_none() && body.len() < OPENING && controls.count() < FEW_CONTROLS
}

/// A page that holds the wanted address in its query, as in `?next=/results`, stands before it.
fn is_detour(situation: Situation, followed: Option<&Event>) -> bool {
    let here = situation.address();
    let Some(wanted) = followed.and_then(|event| event.control()?.address()).filter(|to| !to.has_path_of(&here)) else {
        return false;
    };
    let is_wanted = |value: &str| {
        Address::new(&format!("{}{value}", wanted.origin())).has_path_of(&wanted)
            || Address::new(value).has_path_of(&wanted)
    };
    here.query().iter().any(|(_, value)| value.contains('/') && is_wanted(value))
}

/// "The function that moves a file" shares a word with many pages, so the page's own names must hold them all.
fn is_only_described(situation: Situation, reader: &Reader) -> bool {
    let describes = |token: &Token| !token.is_quoted && WORDS.goal.describing.has(&token.text);
    reader.clause.tokens.iter().any(describes)
        && (on_page(reader, situation.survey()).count() as usize) < reader.clause.terms.len()
}

/// "Its history" is the history of what the clause before has named, and of nothing else.
fn has_lost_owner(situation: Situation) -> bool {
    let refers = |token: &Token| !token.is_quoted && WORDS.goal.referring.has(&token.text);
    let earlier = situation.part.checked_sub(1).filter(|_| situation.clause().tokens.iter().any(refers));
    earlier.is_some_and(|part| {
        let owner = Reader::new(&situation.goal.parts[part].clause, &situation.survey().page.title);
        !on_page(&owner, situation.survey()).meets(owner.subject)
    })
}

/// A page that offers to make a thing shows that the thing is not there.
fn offers_to_create(situation: Situation, reader: &Reader) -> bool {
    let creates = |word: &str| WORDS.verbs.creating.words().any(|verb| words::stem(verb) == words::stem(word));
    let heading = words::plain(situation.survey().main_heading().unwrap_or_default());
    heading.first().is_some_and(|first| creates(first)) && !reader.clause.tokens.iter().any(|it| creates(&it.text))
}

fn shows_results(situation: Situation, search: &Event, query: &str) -> bool {
    let (here, survey) = (situation.address(), situation.survey());
    let is_echoed = here.query().iter().any(|(_, value)| words::plain(value) == words::plain(query));
    let has_stayed = here.has_path_of(&Address::new(&search.before.survey.page.url)) && search.had_effect(survey);
    is_echoed || has_stayed || WORDS.verbs.searching.occur_in(&survey.page.title)
}

/// The settings of "this repository" lie near the page on which that was said.
fn is_near_start(situation: Situation, reader: &Reader) -> bool {
    let Some(first) = situation.trail().next().filter(|_| reader.clause.is_about_here) else { return true };
    let (start, here) = (Address::new(&first.before.survey.page.url), situation.address());
    let name = words::plain(&start.segments().pop().unwrap_or_default());
    let all_of_here = words::plain(&foxhand_policy::address::decode(here.relative()));
    here.shared_depth(&start) >= start.segments().len().min(2) || position_of(&name, &all_of_here).is_some()
}

/// The page's own name is what the clause asks for.
fn by_page(situation: Situation, reader: &Reader, followed: Option<&Event>) -> Arrival {
    let (survey, here) = (situation.survey(), situation.address());
    let link = followed.map_or(Hits::default(), |event| reader.hits(event.label()));
    let is_led_here = (link | reader.hits(&here.ending())).meets(reader.subject);
    let heading = survey.main_heading();
    let mut names: Vec<_> = survey.anchor.as_deref().into_iter().chain(heading).collect();
    if is_led_here || heading.is_none() {
        names.push(parts(&survey.page.title)[0]);
    }
    if is_led_here {
        // "Travel policy: Revision history"
        names.extend(
            parts(heading.unwrap_or_default()).into_iter().skip(1).filter(|part| reader.hits(part).meets(link)),
        );
    }
    let own = on_page(reader, survey);
    let known = own | on_the_way(reader, situation).without(reader.subject);
    let is_named = names.into_iter().any(|text| {
        let name = reader.name(text);
        let subject = name.hits | reader.in_path(&here);
        name.is_exact
            && name.hits.meets(reader.subject)
            && subject.covers(reader.subject)
            && !has_other_number(reader, text)
    });
    match known.covers(reader.required) {
        true if is_named && reader.clause.position.is_none() => Arrival::Yes,
        true if followed.is_some() && link.covers(reader.subject) => Arrival::Maybe,
        _ => Arrival::No,
    }
}

/// "Apollo 2" is not "Apollo", though "Issues 58" in a menu is "Issues".
fn has_other_number(reader: &Reader, name: &str) -> bool {
    let words = words::plain(&parts(name)[0].replace('#', " no "));
    words.windows(2).any(|pair| {
        let follows_name = reader.clause.terms.iter().any(|term| term.is_name && term.text == pair[0]);
        follows_name && words::is_number(&pair[1]) && reader.hits(&pair[1]).count() == 0 && !name.contains('(')
    })
}

/// The clause names the link that was followed, and the page bears that out.
fn by_link(situation: Situation, reader: &Reader, event: &Event) -> Arrival {
    let Some(link) = event.control().filter(|_| event.had_effect(situation.survey())) else { return Arrival::No };
    let (survey, here) = (situation.survey(), situation.address());
    let name = match &event.input.verb {
        Verb::Select { text } => reader.name(text),
        _ => label(reader, link),
    };
    let is_counted = ordinal::was_followed(situation, event);
    let in_row =
        if name.is_generic || namesakes(event, link).next().is_some() { around(reader, link) } else { Hits::default() };
    let is_file = event.downloaded() || survey.page.pdf;
    let from = Address::new(&event.before.survey.page.url);
    let is_same_list = here.has_path_of(&from);

    let mut known = name.hits | in_row | on_page(reader, survey) | reader.in_query(&here) | reader.hits(&link.name);
    let mut before = on_the_way(reader, situation) | reader.hits_in(&link.facts().section);
    if !leaves_for_elsewhere(event) {
        before = before | reader.hits(&event.before.survey.page.title);
    }
    known = known | if is_same_list { before } else { before.without(reader.subject) };
    if is_file {
        known =
            known | reader.hits("download export pdf file") | reader.in_path(&link.address().unwrap_or(here.clone()));
    }
    // A form's button leads to what was typed, whatever stands around it.
    let stands_for_row = name.is_generic && in_row.meets(reader.subject) && !link.facts().submits;
    let names_it = stands_for_row || (name.is_exact && name.hits.meets(reader.subject));
    // Opening a menu reaches only a clause that names that menu and nothing else.
    let is_whole = event.purpose != Purpose::Reveal
        || (name.hits.covers(reader.required)
            && !survey.controls.iter().any(|it| it.href.is_some() && reader.name(&it.name).is_exact));
    if !(is_counted || (names_it && known.covers(reader.required) && is_whole)) {
        return Arrival::No;
    }
    let is_other_thing = survey.main_heading().is_some_and(|heading| has_other_number(reader, heading));
    let is_borne_out = is_file || is_same_list || bears_out(situation, reader, link);
    if is_borne_out && !is_other_thing { Arrival::Yes } else { Arrival::Maybe }
}

fn namesakes<'a>(event: &'a Event, link: &'a Control) -> impl Iterator<Item = &'a Control> {
    event.before.survey.controls.iter().filter(|other| other.name == link.name && other.href != link.href)
}

fn has_twin(situation: Situation, reader: &Reader, event: &Event) -> bool {
    let link = event.control().filter(|_| !ordinal::was_followed(situation, event));
    link.is_some_and(|link| namesakes(event, link).any(|other| is_twin(reader, link, other)))
}

/// Another row of the same list, which the clause names as well.
fn is_twin(reader: &Reader, link: &Control, other: &Control) -> bool {
    let is_elsewhere = link.address().map(|it| it.place()) != other.address().map(|it| it.place());
    let in_address = |control: &Control| control.address().map(|address| reader.in_path(&address));
    is_elsewhere
        && link.facts().series == other.facts().series
        && (around(reader, link), in_address(link)) == (around(reader, other), in_address(other))
}

/// A link may lead to a refusal or an advertisement, so the page must speak of what was promised.
fn bears_out(situation: Situation, reader: &Reader, link: &Control) -> bool {
    let survey = situation.survey();
    let promised: Vec<_> = content(&link.name).iter().map(|word| words::stem(word)).collect();
    let speaks_of_it = |text: &str| {
        reader.hits(text).count() > 0 || content(text).iter().any(|word| promised.contains(&words::stem(word)))
    };
    let mut names = survey.anchor.as_deref().into_iter().chain(survey.main_heading()).chain([&*survey.page.title]);
    let opening = head(&survey.text, OPENING);
    let is_refusal = |text: &str| WORDS.outcome.failure.occur_in(text) && !WORDS.outcome.failure.occur_in(&link.name);
    match names.find(|name| speaks_of_it(name)) {
        Some(_) => !survey.main_heading().is_some_and(is_refusal),
        None => reader.hits(opening).covers(reader.subject) && !is_refusal(opening) && survey.controls.len() > 20,
    }
}
