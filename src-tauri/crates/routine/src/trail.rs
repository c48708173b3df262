//! What a client or a person has just done, in words that will still hold on another day.

use foxhand_protocol::{goal::FieldValue, tools::ActStep};

use crate::{format::MOST_STEPS, routine::SavedStep};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Moves,
    /// It fills in a form, which is yet to be sent.
    Enters,
    /// It changes something, or brings something back.
    Counts,
}

#[derive(Debug, Clone, Default)]
pub struct Done {
    pub saved: SavedStep,
    pub kind: Kind,
    /// The tab's address before it, and after it if it navigated.
    pub from: String,
    pub to: Option<String>,
    /// Other words of its row than its `within`.
    pub places: Vec<String>,
    /// Its text was a secret or a person's own file, and is not kept.
    pub is_withheld: bool,
    /// Its text was the password of a sign-in.
    pub is_password: bool,
    /// The page did not take what it sent.
    pub was_refused: bool,
    /// No words find its target.
    pub is_nameless: bool,
}

impl Done {
    pub fn arguments(&self) -> &ActStep {
        &self.saved.step.step
    }
}

#[derive(Default)]
pub struct Trail {
    pub steps: Vec<Done>,
    /// Where the client last opened a URL.
    start: usize,
    /// Those of the routine that began it, which a mended one takes over.
    pub values: Vec<FieldValue>,
}

impl Trail {
    pub fn begin_anew(&mut self) {
        self.steps.drain(..self.steps.len().saturating_sub(MOST_STEPS));
        self.start = self.steps.len();
        self.values.clear();
    }

    pub fn push(&mut self, done: Done) {
        // What is past the limit cannot be saved anyway.
        if self.steps.len() >= 10 * MOST_STEPS {
            self.steps.drain(..MOST_STEPS);
            self.start = self.start.saturating_sub(MOST_STEPS);
        }
        self.steps.push(done);
    }

    /// The last ones, or else all since a URL was opened.
    pub fn part(&self, last: Option<usize>) -> &[Done] {
        &self.steps[last.map_or(self.start.min(self.steps.len()), |last| self.steps.len().saturating_sub(last))..]
    }
}
