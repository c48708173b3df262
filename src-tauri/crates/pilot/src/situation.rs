//! All that a decision is made from: the goal, the events so far and the page.

use foxhand_policy::address::Address;
use foxhand_protocol::{
    goal::FieldValue,
    page::{Control, Survey},
};

use crate::{
    clause::Clause,
    event::{Event, Page, Purpose},
    goal::Goal,
};

#[derive(Debug, Clone, Copy)]
pub struct Situation<'a> {
    pub goal: &'a Goal,
    pub events: &'a [Event],
    pub page: &'a Page,
    /// The index of the goal's part that is being pursued.
    pub part: usize,
}

impl<'a> Situation<'a> {
    pub fn new(goal: &'a Goal, events: &'a [Event], page: &'a Page) -> Self {
        Self { goal, events, page, part: events.last().map_or(0, |event| event.part) }
    }

    pub fn at_part(self, part: usize) -> Self {
        Self { part, ..self }
    }

    pub fn survey(self) -> &'a Survey {
        &self.page.survey
    }

    pub fn control(self, at: usize) -> &'a Control {
        &self.survey().controls[at]
    }

    /// Each control with its index.
    pub fn controls(self) -> impl DoubleEndedIterator<Item = (usize, &'a Control)> + Clone {
        self.survey().controls.iter().enumerate()
    }

    pub fn address(self) -> Address {
        Address::new(&self.survey().page.url)
    }

    pub fn clause(self) -> &'a Clause {
        &self.goal.parts[self.part].clause
    }

    pub fn is_last_part(self) -> bool {
        self.part + 1 == self.goal.parts.len()
    }

    pub fn is_waypoint(self) -> bool {
        self.goal.is_waypoint(self.part)
    }

    /// The events whose input reached the page.
    pub fn history(self) -> impl DoubleEndedIterator<Item = &'a Event> + Clone {
        self.events.iter().filter(|event| event.happened())
    }

    /// Those of them that served the present part.
    pub fn trail(self) -> impl DoubleEndedIterator<Item = &'a Event> + Clone {
        self.history().filter(move |event| event.part == self.part)
    }

    pub fn last(self) -> Option<&'a Event> {
        self.trail().next_back()
    }

    /// The values that no field has taken yet, each with its index.
    pub fn unplaced(self) -> impl Iterator<Item = (usize, &'a FieldValue)> + Clone {
        let is_placed = move |index| {
            self.events.iter().any(|event| event.input.value == Some(index) && event.outcome.error.is_none())
        };
        self.goal.args.values.iter().enumerate().filter(move |(index, _)| !is_placed(*index))
    }

    /// `typeText`, until it is typed.
    pub fn to_type(self) -> Option<&'a str> {
        let text = self.goal.args.type_text.as_deref().filter(|text| !text.is_empty())?;
        let is_typed =
            self.history().any(|event| event.input.value.is_none() && event.input.verb.typed() == Some(text));
        (!is_typed).then_some(text)
    }

    /// The fields that were filled since the last change or the last page.
    pub fn filled(self) -> impl Iterator<Item = &'a Event> + Clone {
        let is_since = |event: &&Event| matches!(event.purpose, Purpose::Fill | Purpose::Reveal);
        self.history().rev().take_while(is_since).filter(|event| event.purpose == Purpose::Fill)
    }
}
