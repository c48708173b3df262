//! What a decider answers. It says what it would do; `next` says whether that is done.

use foxhand_protocol::{Result, step::Verb};
use futures_util::future::BoxFuture;

use crate::situation::Situation;

pub trait Decider: Sync {
    fn rank<'a>(&'a self, situation: Situation<'a>) -> BoxFuture<'a, Result<Ranking>>;
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ranking {
    /// The part of the goal that it is about. The decider found those before it reached.
    pub part: usize,
    /// The probability that the goal is reached.
    pub reached: f64,
    /// Whether `reached` comes from reading what the page says, and so is evidence in itself.
    pub has_read_page: bool,
    /// The best first.
    pub candidates: Vec<Ranked>,
    pub choice: Option<Choice>,
    /// The values to place on this page.
    pub placements: Vec<Placement>,
    /// For the client, about how the candidates were found.
    pub note: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ranked {
    /// An index into the survey's controls.
    pub at: usize,
    pub probability: f64,
    /// A remote decider's probability that using it advances the goal, if that was asked.
    pub fit: Option<f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    pub at: usize,
    pub verb: Verb,
    pub grounds: Grounds,
    pub confidence: f64,
    /// Whether something else on the page is worth trying, too.
    pub has_alternative: bool,
}

/// Why a control was chosen, which settles how much it may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grounds {
    /// Not enough to act on.
    Doubt,
    /// Its meaning is near the goal's. It may move, once.
    Guess,
    /// It may move.
    Lead,
    /// The goal names the control, its row and its direction. It may change something.
    Named,
    /// The goal also names the sensitive thing that it does.
    NamedWithRisk,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    /// The index of the value, or `None` for `typeText`.
    pub value: Option<usize>,
    pub at: usize,
    pub verb: Verb,
}

impl Ranking {
    pub fn about(&self, at: usize) -> Option<&Ranked> {
        self.candidates.iter().find(|ranked| ranked.at == at)
    }

    /// Puts a control first, with this probability.
    pub fn promote(&mut self, at: usize, probability: f64) {
        self.candidates.retain(|ranked| ranked.at != at);
        for ranked in &mut self.candidates {
            ranked.probability *= 1.0 - probability;
        }
        self.candidates.insert(0, Ranked { at, probability, fit: None });
    }
}
