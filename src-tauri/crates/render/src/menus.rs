//! Folds away the site's menus, header and footer that a client has already read.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use foxhand_protocol::page::{Line, Outline};

use crate::lines::from_root;

const MOST_REMEMBERED: usize = 50_000;
/// Fewer lines are shorter than the sentence that would stand for them.
const FEWEST_FOLDED: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Nothing,
    Seen,
    All,
}

#[derive(Default)]
pub struct SeenMenus(HashSet<u64>);

impl SeenMenus {
    /// For each line, whether it is left out.
    pub(crate) fn folded(&self, outline: &Outline, fold: Fold) -> Vec<bool> {
        let is_folded = |key: Option<u64>| match fold {
            Fold::Nothing => false,
            Fold::Seen => key.is_some_and(|key| self.0.contains(&key)),
            Fold::All => key.is_some(),
        };
        let folded: Vec<_> = keys(outline).map(is_folded).collect();
        let is_worth_it = folded.iter().filter(|folded| **folded).count() >= FEWEST_FOLDED;
        folded.into_iter().map(|folded| folded && is_worth_it).collect()
    }

    /// `shown` says, from the first line on, which the client was given.
    pub(crate) fn remember(&mut self, outline: &Outline, shown: impl Iterator<Item = bool>) {
        if self.0.len() > MOST_REMEMBERED {
            self.0.clear();
        }
        self.0.extend(keys(outline).zip(shown).filter_map(|(key, shown)| key.filter(|_| shown)));
    }
}

/// A key for each line in the menus. It leaves out addresses, since a page's "History" is the same item on every page.
fn keys(outline: &Outline) -> impl Iterator<Item = Option<u64>> {
    let url = &outline.page.url;
    let origin = &url[..url.len() - from_root(url, url).len()];
    outline.lines.iter().scan(false, move |inside, line| {
        let words = match line {
            Line::Menus { begin } => {
                *inside = *begin;
                None
            }
            Line::Control { control, .. } => Some((&control.name, control.value.as_ref())),
            Line::Heading { text, .. } | Line::Text { text } => Some((text, None)),
            Line::Boundary { .. } => {
                *inside = false;
                None
            }
        };
        Some(words.filter(|_| *inside).map(|words| {
            let mut hasher = DefaultHasher::new();
            (origin, words).hash(&mut hasher);
            hasher.finish()
        }))
    })
}
