//! What a run has done. All that it knows of its own past is a list of these events.

use std::sync::Arc;

use foxhand_protocol::{
    page::{Control, Happening, Sent, Survey},
    step::{Allowance, Outcome, Step, Verb},
};

/// A page, as one look found it.
#[derive(Debug, Clone, Default)]
pub struct Page {
    pub survey: Survey,
    /// Whether the call has `untilUrl` or `untilText`, and they hold.
    pub meets_condition: bool,
    /// Whether nothing from it may leave the machine.
    pub is_private: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Toward the goal, by a link, a tab or a filter.
    Follow,
    /// By a link that only a language model connects with the goal.
    Guess,
    /// Opening a menu, turning a page, scrolling or declining cookies, to see more.
    Reveal,
    /// Back from a dead end.
    Return,
    Search,
    Fill,
    /// Sending the caller's credentials to a login wall on the way.
    SignIn,
    Change,
    /// Answering the question that a change raised.
    Confirm,
}

/// One input of a move.
#[derive(Debug, Clone)]
pub struct Input {
    pub verb: Verb,
    pub control: Option<Control>,
    /// The index of the call's value that it places.
    pub value: Option<usize>,
    pub allows: Allowance,
}

impl Input {
    pub fn step(&self) -> Step {
        Step { allows: self.allows, ..Step::new(self.verb.clone(), self.control.as_ref().map(Into::into)) }
    }
}

#[derive(Debug, Clone)]
pub struct Move {
    pub purpose: Purpose,
    /// The index of the goal's part that it serves.
    pub part: usize,
    /// One, unless a form is filled.
    pub inputs: Vec<Input>,
    /// Whether something else on the page was worth trying, too.
    pub has_alternative: bool,
    /// For a guess, the descriptions of the next best links, which the client cannot see from the new page.
    pub runners_up: Vec<String>,
}

impl Move {
    pub fn new(purpose: Purpose, part: usize, verb: Verb, control: Option<&Control>) -> Self {
        let inputs = vec![Input { verb, control: control.cloned(), value: None, allows: Allowance::Moving }];
        Self { purpose, part, inputs, has_alternative: false, runners_up: Vec::new() }
    }

    pub fn allowing(mut self, allows: Allowance) -> Self {
        self.inputs[0].allows = allows;
        self
    }
}

#[derive(Debug, Clone)]
pub struct Event {
    pub purpose: Purpose,
    pub part: usize,
    pub has_alternative: bool,
    pub runners_up: Vec<String>,
    pub input: Input,
    /// The page on which it was chosen.
    pub before: Arc<Page>,
    pub outcome: Outcome,
}

impl Event {
    pub fn new(chosen: &Move, input: Input, before: Arc<Page>, outcome: Outcome) -> Self {
        let Move { purpose, part, has_alternative, .. } = *chosen;
        Self { purpose, part, has_alternative, runners_up: chosen.runners_up.clone(), input, before, outcome }
    }

    pub fn control(&self) -> Option<&Control> {
        self.input.control.as_ref()
    }

    pub fn label(&self) -> &str {
        self.control().map_or("", |control| &control.name)
    }

    /// Whether its input may have reached the page, or was not needed since the field already held its value.
    pub fn happened(&self) -> bool {
        self.outcome.sent != Sent::No || self.outcome.error.is_none()
    }

    pub fn is_change(&self) -> bool {
        matches!(self.purpose, Purpose::Change | Purpose::Confirm)
    }

    pub fn downloaded(&self) -> bool {
        self.outcome.happenings.iter().any(|happening| matches!(happening, Happening::Download { .. }))
    }

    /// Whether the page did anything in answer.
    pub fn had_effect(&self, now: &Survey) -> bool {
        let acted = &self.outcome.acted;
        acted.navigated || acted.mutated || self.downloaded() || !look_alike(&self.before.survey, now)
    }
}

/// Whether two looks found a page that offers and says the same.
pub fn look_alike(one: &Survey, other: &Survey) -> bool {
    let is_alike = |(one, other): (&Control, &Control)| {
        (&one.name, &one.href, &one.value, &one.states) == (&other.name, &other.href, &other.value, &other.states)
    };
    (&one.page.url, &one.page.title, &one.text) == (&other.page.url, &other.page.title, &other.text)
        && one.controls.len() == other.controls.len()
        && one.controls.iter().zip(&other.controls).all(is_alike)
}
