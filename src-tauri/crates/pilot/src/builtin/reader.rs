//! How much of a clause a text holds, and how much of the text the clause accounts for.

use std::{cell::RefCell, collections::HashMap, collections::HashSet, rc::Rc};

use super::{
    clause::{Clause, Term},
    vocabulary::{EMPTY, KINDS, SHOWING},
};
use crate::{
    thesaurus::{are_related, are_synonyms},
    words::{self, STOP, Word},
};

/// From this strength on, a word stands for a term. Weaker matches only help to rank.
pub const SAME: f64 = 0.8;
const SEPARATORS: &[&str] = &[" — ", " – ", " - ", ": ", " | ", " (", " · ", " • "];

/// For each term of the clause, how strongly a text has it.
#[derive(Debug, Clone)]
pub struct Hits(Vec<f64>);

impl Hits {
    pub fn strength(&self, term: usize) -> f64 {
        self.0[term]
    }

    pub fn has(&self, term: usize) -> bool {
        self.0[term] >= SAME
    }

    pub fn count(&self) -> usize {
        self.0.iter().filter(|strength| **strength >= SAME).count()
    }

    pub fn with(mut self, other: &Hits) -> Hits {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own = own.max(*other));
        self
    }
}

#[derive(Debug, Clone)]
pub struct Name {
    pub hits: Hits,
    /// The share of the name's own words that the clause has. A subtitle does not count against it.
    pub precision: f64,
    /// Whether it has no words of its own, like "View" or "Read more".
    pub is_generic: bool,
}

pub struct Reader<'a> {
    pub clause: &'a Clause,
    /// Neighbouring terms written as one word ("file system"), and their initials ("FAQ").
    runs: Vec<(String, std::ops::Range<usize>)>,
    by_word: RefCell<HashMap<String, Rc<Hits>>>,
}

impl<'a> Reader<'a> {
    pub fn new(clause: &'a Clause) -> Self {
        let terms = &clause.terms;
        let mut runs = Vec::new();
        for start in 0..terms.len() {
            for end in start + 2..=terms.len().min(start + 4) {
                let run = &terms[start..end];
                runs.push((words::stem(&run.iter().map(|term| term.text.as_str()).collect::<String>()), start..end));
                // Among many words, some three always spell something.
                if run.len() > 2 && run.iter().all(|term| term.is_key) && clause.keys().count() <= run.len() + 1 {
                    runs.push((run.iter().filter_map(|term| term.text.chars().next()).collect(), start..end));
                }
            }
        }
        Self { clause, runs, by_word: RefCell::default() }
    }

    pub fn nothing(&self) -> Hits {
        Hits(vec![0.0; self.clause.terms.len()])
    }

    pub fn hits<'t>(&self, texts: impl IntoIterator<Item = &'t str>) -> Hits {
        texts.into_iter().fold(self.nothing(), |hits, text| hits.with(&self.read(&words::split(text)).0))
    }

    /// Reads a label or a heading. `familiar` words, such as the site's own name, hardly count against it.
    pub fn name(&self, text: &str, familiar: &HashSet<String>) -> Name {
        let (numbering, title) = without_numbering(text);
        let words = words::split(title);
        let (hits, explained) = self.read(&words);
        let cost = |word: &Word| match word.text.as_str() {
            _ if word.in_identifier => 1.0,
            text if STOP.has(text) || EMPTY.has(text) => 0.0,
            text if SHOWING.has(text) && words.first() == Some(word) => 0.0,
            text if familiar.contains(text) => 0.15,
            text if KINDS.has(text) => 0.5,
            _ => 1.0,
        };
        let precision_of_first = |count: usize| {
            let (mut known, mut unknown) = (0.0_f64, 0.0);
            for (word, is_explained) in words.iter().zip(&explained).take(count) {
                if *is_explained { known += 1.0 } else { unknown += cost(word) }
            }
            if known > 0.0 { known / (known + unknown) } else { 0.0 }
        };
        let precision = match explained.contains(&true) {
            true => precision_of_first(words.len()).max(precision_of_first(words::split(head(title)).len())),
            false => 0.0,
        };
        let is_generic = !words.is_empty() && words.iter().all(|word| cost(word) == 0.0);
        Name { hits: hits.with(&self.hits([numbering])), precision, is_generic }
    }

    /// The hits, and for each word whether it stands for a term.
    fn read(&self, words: &[Word]) -> (Hits, Vec<bool>) {
        let mut hits = self.nothing();
        let mut explained = Vec::with_capacity(words.len());
        for word in words {
            let own = self.word(&word.text);
            explained.push(own.count() > 0);
            hits = hits.with(&own);
        }
        for (at, pair) in words.windows(2).enumerate() {
            let is_pair = |term: &Term| term.text.strip_prefix(&pair[0].text) == Some(&pair[1].text);
            if let Some(term) = self.clause.terms.iter().position(is_pair) {
                hits.0[term] = hits.0[term].max(0.95);
                explained[at..at + 2].fill(true);
            }
        }
        (hits, explained)
    }

    fn word(&self, word: &str) -> Rc<Hits> {
        if let Some(hits) = self.by_word.borrow().get(word) {
            return hits.clone();
        }
        let stem = words::stem(word);
        let mut hits = Hits(self.clause.terms.iter().map(|term| likeness(term, word, &stem)).collect());
        for (_, terms) in self.runs.iter().filter(|(run, _)| *run == stem || run == word) {
            hits.0[terms.clone()].iter_mut().for_each(|strength| *strength = strength.max(0.9));
        }
        let hits = Rc::new(hits);
        self.by_word.borrow_mut().insert(word.to_owned(), hits.clone());
        hits
    }
}

fn likeness(term: &Term, word: &str, stem: &str) -> f64 {
    let (short, long) = if term.stem.len() < stem.len() { (&*term.stem, word) } else { (stem, &*term.text) };
    if term.text == word {
        1.0
    } else if term.stem == stem {
        0.9
    } else if are_synonyms(&term.stem, stem) {
        SAME
    } else if are_related(&term.stem, stem) {
        0.6
    } else if short.len() >= 3 && (long.starts_with(short) || (short.len() >= 4 && long.contains(short))) {
        if STOP.has(word) { 0.0 } else { 0.25 + 0.45 * short.len() as f64 / long.len() as f64 }
    } else {
        0.0
    }
}

/// What stands before a subtitle.
pub fn head(text: &str) -> &str {
    SEPARATORS.iter().filter_map(|separator| text.find(separator)).min().map_or(text, |end| &text[..end])
}

/// Parts "4.2." or "Chapter IV." from the title that follows it.
pub fn without_numbering(text: &str) -> (&str, &str) {
    let is_number = |chunk: &str| {
        let is_part = |part: &str| {
            part.chars().all(|letter| letter.is_ascii_digit())
                || part.chars().all(|letter| "IVX".contains(letter))
                || (part.len() == 1 && part.chars().all(char::is_uppercase))
        };
        chunk.strip_suffix('.').is_some_and(|number| number.split('.').all(is_part))
    };
    let mut rest = text.trim_start();
    for position in 0..2 {
        let Some((chunk, after)) = rest.split_once(char::is_whitespace) else { break };
        if is_number(chunk) {
            return (&text[..text.len() - after.len()], after);
        }
        if position == 0 && !matches!(chunk, "Chapter" | "Part" | "Appendix" | "Section") {
            break;
        }
        rest = after;
    }
    ("", text)
}
