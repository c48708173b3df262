//! Which of a clause's terms a text holds, and whether it says more than they do.

use std::{collections::HashSet, ops::BitOr};

use foxhand_policy::{address::Address, words};

use crate::{
    clause::{Clause, Term},
    lexicon::WORDS,
    token::texts,
};

/// What parts a title from its explanation or from the site's name.
const SEPARATORS: [&str; 8] = [" — ", " – ", " - ", " | ", " · ", ": ", " (", " › "];

/// A set of a clause's terms.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Hits(u128);

impl Hits {
    fn of(term: usize) -> Self {
        // No text holds the terms of a longer clause, so such a clause is never accounted for.
        Self(1 << term.min(127))
    }

    pub fn has(self, term: usize) -> bool {
        self.meets(Self::of(term))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl BitOr for Hits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A label or a heading, read against a clause.
#[derive(Debug, Clone, Copy, Default)]
pub struct Name {
    pub hits: Hits,
    /// It says nothing that the clause does not.
    pub is_exact: bool,
    /// It has no words of its own, as "View" has none.
    pub is_generic: bool,
}

pub struct Reader<'a> {
    pub clause: &'a Clause,
    pub required: Hits,
    /// The required terms that say what is wanted, and not where.
    pub subject: Hits,
    /// The words of the site's name, which a label may add: "The Python Tutorial".
    familiar: HashSet<String>,
}

impl<'a> Reader<'a> {
    pub fn new(clause: &'a Clause, title: &str) -> Self {
        let select = |is_chosen: fn(&Term) -> bool| {
            let chosen = clause.terms.iter().enumerate().filter(|(_, term)| is_chosen(term));
            chosen.fold(Hits::default(), |hits, (at, _)| hits | Hits::of(at))
        };
        Self {
            clause,
            required: select(|term| term.is_required),
            subject: select(|term| term.is_required && term.in_subject),
            familiar: words::plain(parts(title).last().unwrap_or(&"")).into_iter().collect(),
        }
    }

    fn word(&self, word: &str) -> Hits {
        let verbs = &WORDS.verbs;
        let is_same = |term: &Term| {
            // Stemming is slow, and a page may have 20,000 labels.
            let may_share_stem = word.as_bytes().get(..3) == term.text.as_bytes().get(..3);
            let is_verb = term.text == self.clause.verb || term.text == "new";
            term.text == word
                || (may_share_stem && words::stem(word) == term.stem)
                || (is_verb
                    && [&verbs.creating, &verbs.editing].iter().any(|kind| kind.has(word) && kind.has(&term.text)))
        };
        let same = self.clause.terms.iter().enumerate().take(127).filter(|(_, term)| is_same(term));
        same.fold(Hits::default(), |hits, (at, _)| hits | Hits::of(at))
    }

    pub fn hits(&self, text: &str) -> Hits {
        words::plain(text).iter().fold(Hits::default(), |hits, word| hits | self.word(word))
    }

    pub fn hits_in<'t>(&self, texts: impl IntoIterator<Item = &'t String>) -> Hits {
        texts.into_iter().fold(Hits::default(), |hits, text| hits | self.hits(text))
    }

    pub fn in_path(&self, address: &Address) -> Hits {
        let text = format!("{} {}", address.segments().join(" "), address.fragment().unwrap_or_default());
        self.hits(&text) | self.hits(&words::part_humps(&text))
    }

    pub fn in_query(&self, address: &Address) -> Hits {
        let pairs = address.query().into_iter().filter(|(_, value)| !value.is_empty() && !value.contains('/'));
        pairs.fold(Hits::default(), |hits, (name, value)| hits | self.hits(&name) | self.hits(&value))
    }

    /// Exact if all of it is, or the part before its explanation: "csv — CSV File Reading".
    pub fn name(&self, text: &str) -> Name {
        let text = without_numbering(text, |number| self.hits(number).count() > 0);
        let whole = self.phrase(text);
        if whole.is_exact || whole.hits.count() == 0 {
            return whole;
        }
        Name { is_exact: self.phrase(parts(text)[0]).is_exact, ..whole }
    }

    pub fn phrase(&self, text: &str) -> Name {
        let text = text.rsplit_once(" [").map_or(text, |(label, _)| label);
        let (mut hits, mut extras, mut names) = (Hits::default(), 0, Vec::new());
        let mut has_words = false;
        for (at, word) in words::split(text).into_iter().enumerate() {
            let found = self.word(&word.text);
            let is_letter = word.capitalised && word.text.len() == 1 && at > 0;
            let is_empty = (words::is_stop(&word.text) && !is_letter)
                || WORDS.goal.filler.has(&word.text)
                || (at == 0 && WORDS.page.showing.has(&word.text));
            has_words |= !is_empty;
            let is_count =
                words::is_number(&word.text) && !self.clause.terms.iter().any(|term| words::is_number(&term.text));
            let is_known = self.familiar.contains(&word.text) && !word.in_identifier;
            extras += usize::from(found.count() == 0 && !is_empty && !is_count && !is_known);
            let new = found.without(hits);
            names.extend(self.clause.terms.iter().enumerate().position(|(at, term)| new.has(at) && term.is_name));
            hits = hits | found;
        }
        // "Paris to Oslo" is not "Oslo to Paris".
        let is_exact = extras == 0 && hits.count() > 0 && names.is_sorted() && !self.is_reversed(text);
        Name { hits, is_exact, is_generic: !has_words }
    }

    /// "Low to high" is not "high to low".
    pub fn is_reversed(&self, text: &str) -> bool {
        let said = texts(&self.clause.tokens);
        let is_opposed = |span: &[String]| {
            span[1] == "to" && span[0] != span[2] && said.windows(3).any(|it| it.iter().eq(span.iter().rev()))
        };
        words::plain(text).windows(3).any(is_opposed)
    }
}

/// A title's parts. Never empty.
pub fn parts(title: &str) -> Vec<&str> {
    SEPARATORS
        .iter()
        .fold(vec![title], |parts, separator| parts.iter().flat_map(|part| part.split(separator)).collect())
}

/// "4.1. Ownership", "F.28. pgcrypto" and "Chapter 8. Data Types" without what counts them.
pub fn without_numbering(label: &str, is_wanted: impl Fn(&str) -> bool) -> &str {
    let Some((start, rest)) = label.split_once(". ") else { return label };
    let number = start.rsplit(' ').next().unwrap_or_default();
    let is_number =
        number.chars().all(|it| it.is_ascii_digit() || it == '.' || it.is_ascii_uppercase()) && number.len() < 10;
    if is_number && start.split(' ').count() <= 2 && !is_wanted(number) { rest } else { label }
}
