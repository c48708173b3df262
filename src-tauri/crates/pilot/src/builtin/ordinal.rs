//! "The third story": which of a page's lists is meant, and which of its items.

use foxhand_policy::{facts::ControlFacts, words};
use foxhand_protocol::page::{Control, Survey};
use indexmap::IndexMap;

use super::{
    leads::on_page,
    reader::{Hits, Reader},
};
use crate::{clause::Position, event::Event, lexicon::WORDS, situation::Situation};

pub fn nth<T>(items: &[T], position: Position) -> Option<&T> {
    match position {
        Position::Nth(index) => items.get(index),
        Position::Last => items.last(),
    }
}

pub fn was_followed(situation: Situation, event: &Event) -> bool {
    let survey = &event.before.survey;
    let counted = item(survey, &Reader::new(situation.clause(), &survey.page.title));
    counted.zip(event.control()).is_some_and(|(at, link)| survey.controls[at].node == link.node)
}

/// The wanted link of the list that is most likely meant. `None` if that list is too short.
pub fn item(survey: &Survey, reader: &Reader) -> Option<usize> {
    let (position, ordinal) = reader.clause.position?;
    let terms = &reader.clause.terms;
    let noun = terms[ordinal + 1..].iter().find(|term| term.text != "search")?;
    let is_literal = survey.controls.iter().any(|control| {
        reader.hits(&control.name).covers(reader.hits(&format!("{} {}", terms[ordinal].text, noun.text)))
    });
    let counted = reader.hits(&format!("{} {} search", terms[ordinal].text, noun.text));
    let place = on_page(reader, survey);
    let needed = reader.required.without(counted | place);
    let surroundings = |link: &Control| {
        reader.hits_in(&link.facts().section)
            | link.address().map_or(Hits::default(), |address| reader.in_path(&address))
    };

    let mut lists: IndexMap<u32, Vec<usize>> = IndexMap::new();
    for (at, link) in survey.controls.iter().enumerate().filter(|(_, control)| control.is_plain_link()) {
        if let Some(series) = link.facts().series
            && (needed.count() == 0 || (surroundings(link) | reader.hits(&link.name)).covers(needed))
        {
            lists.entry(series).or_default().push(at);
        }
    }
    let weigh = |items: Vec<usize>| {
        let controls: Vec<_> = items.iter().map(|at| &survey.controls[*at]).collect();
        (likeness_to_titles(&controls) * 6f64.powi(surroundings(controls[0]).count() as i32), items)
    };
    let weighed: Vec<_> = lists.into_values().filter(|items| items.len() > 1).map(weigh).collect();
    let (heaviest, mut items) =
        weighed.iter().map(|(weight, items)| (*weight, items)).max_by(|one, other| one.0.total_cmp(&other.0))?;
    // In an outline the subheadings outnumber the headings, but it is the headings that people count.
    for (weight, outer) in &weighed {
        let encloses = outer.len() < items.len() && outer[0] < items[0] && outer.last() > items.first();
        if encloses && *weight > heaviest / 10.0 {
            items = outer;
        }
    }
    let at = *nth(items, position)?;
    let link = &survey.controls[at];
    // One link of a menu may have the word by chance.
    let has_noun = |at: &usize| {
        let item = &survey.controls[*at];
        (place | surroundings(item) | reader.hits(&item.name)).meets(reader.hits(&noun.text))
    };
    let is_such_a_thing = WORDS.goal.kinds.has(&noun.text) || items.iter().all(has_noun);
    (is_such_a_thing && !is_literal && !link.is_in_margin()).then_some(at)
}

/// An item's title is long and differs from row to row, unlike its "Reply" or its "3 hours ago".
fn likeness_to_titles(items: &[&Control]) -> f64 {
    let letters = |control: &&Control| words::fold(&control.name).replace(|letter: char| !letter.is_alphabetic(), "");
    let mut names: Vec<_> = items.iter().map(letters).collect();
    let length = names.iter().map(|name| name.chars().count().min(40)).sum::<usize>() as f64 / items.len() as f64;
    names.sort_unstable();
    names.dedup();
    let variety = (names.len() as f64 / items.len() as f64).max(0.3);
    let prominence = if items[0].is_in_margin() { 0.02 } else { 1.0 };
    (length.max(1.0) * items.len().min(6) as f64).powi(2) * variety * prominence
}
