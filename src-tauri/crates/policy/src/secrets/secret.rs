//! Finds one secret in a text: whole or cut, encoded or not, and however its characters are grouped.

use super::spellings::{is_separator, readings};

/// Masking anything shorter would blot out ordinary words and numbers.
const SHORTEST: usize = 3;
/// Below this a secret counts only where it stands alone.
const DISTINCTIVE: usize = 6;
/// Any run of this many of its characters gives too much away, and more of them if they could be a word.
const TELLING_PART: usize = 8;
const TELLING_WORD: usize = 12;
const LONGEST: usize = 4096;
/// How far into a secret a part may begin.
const LATEST_START: usize = 64;
const WIDEST_GAP: usize = 3;

#[derive(PartialEq)]
pub struct Secret {
    /// Without separators.
    characters: Vec<char>,
    typed_bytes: usize,
    /// How many separators may stand between two of them.
    widest_gap: usize,
    is_word: bool,
    site: Option<String>,
}

/// Whether ordinary text could hold it by chance.
pub fn is_word(characters: impl IntoIterator<Item = char>) -> bool {
    characters.into_iter().enumerate().all(|(at, letter)| letter.is_alphabetic() && (at == 0 || !letter.is_uppercase()))
}

impl Secret {
    pub fn new(typed: &str, site: Option<String>) -> Option<Self> {
        let characters: Vec<_> = typed.chars().filter(|character| !is_separator(*character)).take(LONGEST).collect();
        let is_word = is_word(characters.iter().copied());
        let own_gaps = typed.split(|character| !is_separator(character)).map(str::len).max().unwrap_or_default();
        let (typed_bytes, widest_gap) = (typed.trim().len(), WIDEST_GAP + 2 * own_gaps.min(LATEST_START));
        (characters.len() >= SHORTEST).then_some(Self { characters, typed_bytes, widest_gap, is_word, site })
    }

    pub fn counts_on(&self, sites: &[String]) -> bool {
        self.characters.len() >= DISTINCTIVE || self.site.as_ref().is_none_or(|site| sites.contains(site))
    }

    /// Where it ends, if it begins at `start`.
    pub fn end_of_match(&self, text: &str, start: usize) -> Option<usize> {
        let last_start = self.characters.len().saturating_sub(TELLING_PART).min(LATEST_START);
        let mut longest = None;
        for (first, length) in readings(&text[start..]) {
            for from in (0..=last_start).filter(|from| self.is_same(self.characters[*from], first)) {
                let (count, end) = self.follow(text, from, start + length);
                if self.gives_away(from, count, text, start, end) {
                    longest = longest.max(Some(end));
                }
            }
        }
        longest
    }

    fn is_same(&self, own: char, read: char) -> bool {
        own == read || (!self.is_word && own.to_lowercase().eq(read.to_lowercase()))
    }

    /// How many characters match, given that the one at `from` does and ends at `end`, and where the last one ends.
    fn follow(&self, text: &str, from: usize, end: usize) -> (usize, usize) {
        let after = |places: &[usize], fits: &dyn Fn(char) -> bool| {
            let read =
                places.iter().flat_map(|at| readings(&text[*at..]).map(move |(read, length)| (read, at + length)));
            let mut ends: Vec<_> = read.filter(|(read, _)| fits(*read)).map(|(_, end)| end).collect();
            ends.sort_unstable();
            ends.dedup();
            ends
        };
        let (mut ends, mut count) = (vec![end], 1);
        for own in &self.characters[from + 1..] {
            let (mut starts, mut gaps) = (ends.clone(), ends.clone());
            for _ in 0..self.widest_gap {
                gaps = after(&gaps, &is_separator);
                starts.extend(&gaps);
            }
            let next = after(&starts, &|read| self.is_same(*own, read));
            if next.is_empty() {
                break;
            }
            (ends, count) = (next, count + 1);
        }
        (count, ends[ends.len() - 1])
    }

    fn gives_away(&self, from: usize, count: usize, text: &str, start: usize, end: usize) -> bool {
        if count < SHORTEST {
            return false;
        }
        let (before, found, after) = (&text[..start], &text[start..end], &text[end..]);
        let starts_alone = !goes_on(before.chars().rev()) || follows_escape(before);
        let stands_alone = starts_alone && !goes_on(after.chars());
        if count == self.characters.len() {
            let gaps = found.matches(is_separator).count();
            let is_as_typed = gaps == 0 || found.len() == self.typed_bytes;
            return match count {
                // Three or four digits in two groups are more likely a price or a time.
                ..DISTINCTIVE => stands_alone && (is_as_typed || gaps >= count - 1 || count > 4),
                _ => stands_alone || is_as_typed || !self.is_word,
            };
        }
        let could_be_word = is_word(self.characters[from..from + count].iter().copied());
        let is_cut = after.trim_start_matches(['.', '-', ' ']).starts_with('…') || after.starts_with("...");
        count >= if could_be_word { TELLING_WORD } else { TELLING_PART }
            || (from == 0 && starts_alone && is_cut)
            || (from == 0 && stands_alone && count >= DISTINCTIVE && !could_be_word)
    }
}

/// Whether a word or a number goes on with these characters, as 123 does in 123.50.
fn goes_on(mut characters: impl Iterator<Item = char>) -> bool {
    match characters.next() {
        Some('.' | ',') => characters.next().is_some_and(|next| next.is_ascii_digit()),
        next => next.is_some_and(char::is_alphanumeric),
    }
}

/// An escape such as `%20` or `\n` ends in a letter or a digit, and is no part of the word after it.
fn follows_escape(before: &str) -> bool {
    before.ends_with("\\n") || before.bytes().nth_back(2) == Some(b'%')
}
