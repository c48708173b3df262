//! What a decider is shown, and what it answers.

use foxhand_protocol::page::{Control, Survey};

use crate::{journey::Journey, offer::Offer};

#[derive(Debug, Clone, Copy)]
pub struct Situation<'a> {
    pub goal: &'a str,
    pub is_waypoint: bool,
    pub survey: &'a Survey,
    pub offers: &'a [Offer],
    pub journey: &'a Journey,
}

impl<'a> Situation<'a> {
    pub fn control(&self, at: usize) -> &'a Control {
        &self.survey.controls[at]
    }

    pub fn url(&self) -> &'a str {
        &self.survey.page.url
    }

    /// For each of the survey's controls, the index of the offer that holds it.
    pub fn offer_of_each_control(&self) -> Vec<Option<usize>> {
        let mut offer_of = vec![None; self.survey.controls.len()];
        for (index, offer) in self.offers.iter().enumerate() {
            offer.members.iter().for_each(|at| offer_of[*at] = Some(index));
        }
        offer_of
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Thresholds {
    pub min_confidence: f64,
    /// `None` when a doubtful choice is never verified.
    pub verify: Option<f64>,
    /// `None` when code, and not the decider, says that the goal is reached.
    pub goal: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ranked {
    /// An index into the survey's controls.
    pub at: usize,
    pub probability: f64,
    /// A remote decider's probability that using it advances the goal, if that was asked.
    pub fit: Option<f64>,
}

/// What the built-in decider expects of an action, to be checked on the next page.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Promise {
    pub clause: usize,
    /// The probability that the action completes that clause of the goal.
    pub completes: f64,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Verdict {
    /// The probability that the goal is reached already.
    pub reached: f64,
    /// The best first.
    pub ranked: Vec<Ranked>,
    /// Whether the first of `ranked` beat "none of these".
    pub has_winner: bool,
    pub confidence: f64,
    /// For a winner that is a list, the option to select.
    pub option: Option<String>,
    /// Names of values, each with the index of the field that takes it.
    pub fields: Vec<(String, usize)>,
    pub promise: Promise,
}

impl Verdict {
    pub fn winner(&self) -> Option<Ranked> {
        self.ranked.first().copied().filter(|_| self.has_winner)
    }

    /// The winner, if it is sure enough to act on.
    pub fn accepted(&self, thresholds: Thresholds) -> Option<Ranked> {
        let is_verified = |winner: &Ranked| winner.fit.zip(thresholds.verify).is_some_and(|(fit, least)| fit >= least);
        self.winner().filter(|winner| self.confidence >= thresholds.min_confidence || is_verified(winner))
    }

    pub fn is_reached(&self, thresholds: Thresholds) -> bool {
        thresholds.goal.is_some_and(|least| self.reached >= least)
    }
}
