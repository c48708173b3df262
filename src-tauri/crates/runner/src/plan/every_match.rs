//! A step with `all`: done once on each match, though the page may be drawn anew in between.

use foxhand_protocol::{
    Code, Error, Result,
    page::{Fit, Node, Placed, Search},
    step::Step,
    text::quote,
};

use super::finding::{Detours, Effort, only_a_guess, reveal};
use crate::{
    locate::{MOST_MATCHES, describe, not_found, seek},
    tab::Tab,
};

/// The matches that there were at the start, and that are still to do.
pub struct Matches {
    left: Vec<Placed>,
    done: Vec<Node>,
}

impl Matches {
    pub async fn of(tab: &mut Tab<'_>, step: &Step, search: &Search, effort: Effort) -> Result<Self> {
        let sought = Box::pin(reveal(tab, search, &step.verb, effort, true, &mut Detours::new())).await?;
        if sought.total > MOST_MATCHES {
            let message =
                format!("{} matches {} elements, and the limit is {MOST_MATCHES}.", describe(search), sought.total);
            return Err(Error::bad_argument(message, "Narrow it with `within`."));
        }
        match sought.fit {
            Fit::Poor => Err(not_found(search, &sought)),
            Fit::Guess => Err(only_a_guess(tab, search, &sought)),
            Fit::Sure | Fit::Text => Ok(Self { left: sought.matches, done: Vec::new() }),
        }
    }

    pub fn left(&self) -> usize {
        self.left.len()
    }

    /// The next match as it stands on the page now.
    pub async fn next(&mut self, tab: &Tab<'_>, step: &Step, search: &Search) -> Result<Placed> {
        let wanted = &self.left[0];
        if self.done.is_empty() {
            return Ok(wanted.clone());
        }
        let now = seek(tab, search, Some(&step.verb), true).await?.matches;
        let is_like = |other: &&Placed| (&other.control.name, &other.place) == (&wanted.control.name, &wanted.place);
        let like: Vec<_> =
            now.iter().filter(is_like).filter(|other| !self.done.contains(&other.control.node)).collect();
        // Of matches that look the same, those that have been done come first.
        let redrawn = like.len().checked_sub(self.left.iter().filter(is_like).count()).map(|at| like[at]);
        let found = like.iter().copied().find(|other| other.control.node == wanted.control.node).or(redrawn);
        // A row may number itself anew. Its control is the same while it is the same element, and was not recycled.
        let kept = || now.iter().find(|other| other.control.node == wanted.control.node && search.within.is_some());
        found.or_else(kept).cloned().ok_or_else(|| {
            let message = format!("The match in {} is no longer on the page.", quote(&wanted.place));
            Error::new(Code::StaleRef, message, "Look at the page before you go on.")
        })
    }

    pub fn finish(&mut self, found: &Placed) {
        self.left.remove(0);
        self.done.push(found.control.node);
    }
}
