//! How much is said about each option, so that a large page still makes a small request.

use std::collections::{HashMap, HashSet};

use foxhand_jev::estimate_tokens;

use super::brief::Brief;

/// The tokens that the options should stay within; labels are cut to fit, but not below `SHORTEST_LABEL`.
const OPTION_TOKENS: usize = 11_000;
/// What an option's name and punctuation cost.
const OVERHEAD_TOKENS: usize = 4;
const LONGEST_LABEL: usize = 70;
const SHORTEST_LABEL: usize = 30;
/// Up to this many options, there is room to describe more of those that share a label.
const SMALL_PAGE: usize = 200;

pub struct Wording<'a> {
    brief: &'a Brief<'a>,
    described: HashSet<usize>,
    alike: HashSet<usize>,
    label_chars: usize,
}

impl<'a> Wording<'a> {
    /// `sent` is ranked, and its first `described` options are described in full.
    pub fn new(brief: &'a Brief<'a>, sent: &[usize], described: usize) -> Self {
        let label = |at: &usize| brief.situation.control(*at).name.as_str();
        let mut uses: HashMap<&str, usize> = HashMap::new();
        sent.iter().for_each(|at| *uses.entry(label(at)).or_default() += 1);
        let alike = sent.iter().skip(described).filter(|at| !label(at).is_empty() && uses[label(at)] > 1);
        let more = alike.clone().take(if sent.len() <= SMALL_PAGE { described } else { 0 });
        let mut wording = Self {
            brief,
            described: sent.iter().take(described).chain(more).copied().collect(),
            alike: alike.copied().collect(),
            label_chars: LONGEST_LABEL,
        };
        while wording.label_chars > SHORTEST_LABEL && wording.tokens(sent) > OPTION_TOKENS {
            wording.label_chars -= 10;
        }
        wording
    }

    pub fn of(&self, at: usize) -> String {
        match (self.described.contains(&at), self.alike.contains(&at)) {
            (true, _) => self.brief.in_full(at),
            (_, true) => self.brief.with_ending(at, self.label_chars),
            _ => self.brief.in_short(at, self.label_chars),
        }
    }

    fn tokens(&self, sent: &[usize]) -> usize {
        sent.iter().map(|at| OVERHEAD_TOKENS + estimate_tokens(&self.of(*at))).sum()
    }
}
