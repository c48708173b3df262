//! A step, and what came of it. Single actions, plans and goals are all made of steps.

mod chord;
mod effect;
mod outcome;
mod verb;

pub use chord::{Chord, Modifier};
pub use effect::{Allowance, Effect, Risk, Sensitive};
pub use outcome::Outcome;
pub use verb::{Action, Button, Click, DialogAnswer, Verb};

use crate::page::{Locator, Search};

#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    pub verb: Verb,
    pub target: Option<Locator>,
    /// The gate refuses any input that would do more.
    pub allows: Allowance,
    /// Goes on in a tab that the step opens, which becomes the working tab.
    pub follows_tabs: bool,
    /// Ends once any navigation has a parsed document, without waiting for requests or a quiet spell.
    pub hurry: bool,
    /// Captures the viewport for the history, once the target is in view.
    pub thumbnail: bool,
    /// The words by which its target was found, and how well they fitted.
    pub found_by: Option<Search>,
    /// It only serves another step, which will take it again if need be, so no routine keeps it.
    pub is_detour: bool,
}

impl Step {
    pub fn new(verb: Verb, target: Option<Locator>) -> Self {
        Self {
            verb,
            target,
            allows: Allowance::Anything,
            follows_tabs: true,
            hurry: false,
            thumbnail: false,
            found_by: None,
            is_detour: false,
        }
    }
}
