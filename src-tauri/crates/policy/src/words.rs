//! Text as comparable words: without case or accents, and with identifiers told from prose.

use std::{collections::HashSet, sync::LazyLock};

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Pairs that mean something else than their parts: "log in" shares nothing with "log out".
const COMPOUNDS: &[(&str, &str, &str)] = &[
    ("log", "in", "login"),
    ("log", "on", "login"),
    ("sign", "in", "login"),
    ("log", "out", "logout"),
    ("log", "off", "logout"),
    ("sign", "out", "logout"),
    ("sign", "up", "signup"),
    ("check", "out", "checkout"),
    ("e", "mail", "email"),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub capitalised: bool,
    /// Part of a name such as `os.path` or `read_to_string`.
    pub in_identifier: bool,
}

/// Lower case, without accents or invisible characters.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let letters = text.nfkd().filter(|letter| !is_combining_mark(*letter) && !is_invisible(*letter));
    letters.flat_map(char::to_lowercase).collect::<String>().replace('ß', "ss").replace('œ', "oe")
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether a folded word is an article, a pronoun or the like.
pub fn is_stop(word: &str) -> bool {
    static STOP: LazyLock<HashSet<&str>> =
        LazyLock::new(|| include_str!("../data/stop-words.txt").split_whitespace().collect());
    STOP.contains(word)
}

pub fn is_number(word: &str) -> bool {
    word.contains(char::is_numeric) && word.chars().all(|character| character.is_numeric() || character == '.')
}

pub fn stem(word: &str) -> String {
    static STEMMER: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    STEMMER.stem(word).into_owned()
}

pub fn split(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for chunk in text.split_whitespace() {
        let in_identifier = is_identifier(chunk);
        let word =
            |part: &str| Word { text: fold(part), capitalised: part.starts_with(char::is_uppercase), in_identifier };
        words.extend(parts(chunk).into_iter().map(word));
    }
    for at in (1..words.len()).rev() {
        if let Some(whole) = compound(&words, at) {
            words[at - 1].text = whole.to_owned();
            words.remove(at);
        }
    }
    words
}

/// What the word at this index makes with the one before it. "The audit log in Acme" has no login in it.
fn compound(words: &[Word], at: usize) -> Option<&'static str> {
    let (.., whole) =
        COMPOUNDS.iter().find(|(first, second, _)| words[at - 1].text == *first && words[at].text == *second)?;
    let follows_noun =
        at > 1 && !is_stop(&words[at - 2].text) && words[at - 1].text == "log" && !words[at - 1].capitalised;
    let has_object =
        words.get(at + 1).is_some_and(|next| next.capitalised || matches!(&*next.text, "the" | "my" | "this"));
    (!(follows_noun && has_object)).then_some(*whole)
}

/// Just the folded words.
pub fn plain(text: &str) -> Vec<String> {
    split(text).into_iter().map(|word| word.text).collect()
}

/// The folded words of a name from markup, such as `billingAddress` or `delete_item`.
pub fn of_markup(name: &str) -> Vec<String> {
    plain(&part_humps(name))
}

/// `billingAddress` as "billing Address".
pub fn part_humps(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len());
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
}

pub fn is_identifier(chunk: &str) -> bool {
    let inner = chunk.trim_matches(|character: char| !character.is_alphanumeric());
    chunk.contains("()") || inner.contains("::") || (inner.contains(['_', '.']) && inner.contains(char::is_alphabetic))
}

/// Runs of letters and digits. "3.14" and "C++" stay whole; scripts without spaces fall into single characters.
fn parts(chunk: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = None;
    for (at, character) in chunk.char_indices() {
        let end = at + character.len_utf8();
        let (before, after) = (&chunk[..at], &chunk[end..]);
        let stands_alone = matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}');
        let belongs = match character {
            '.' => before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric),
            '+' | '#' => start.is_some() && !after.starts_with(char::is_alphanumeric),
            _ if character.is_alphanumeric() => !stands_alone,
            _ => start.is_some() && !character.is_ascii() && (is_combining_mark(character) || is_invisible(character)),
        };
        if belongs {
            start.get_or_insert(at);
        } else {
            parts.extend(start.take().map(|start| &chunk[start..at]));
            parts.extend(stands_alone.then(|| &chunk[at..end]));
        }
    }
    parts.extend(start.map(|start| &chunk[start..]));
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_invisible_characters_do_not_count() {
        assert_eq!(plain("RÉSUMÉ, Straße; de\u{ad}lete e\u{301}te"), ["resume", "strasse", "delete", "ete"]);
    }

    #[test]
    fn versions_languages_and_compounds_stay_whole() {
        assert_eq!(plain("Sign-in to C++ 3.14."), ["login", "to", "c++", "3.14"]);
        assert_eq!(plain("設定 a#b"), ["設", "定", "a", "b"]);
    }

    #[test]
    fn identifiers_are_told_from_prose() {
        let marked = |text| split(text).iter().map(|word| word.in_identifier).collect::<Vec<_>>();
        assert_eq!(marked("See os.path. Then pop() 3.1"), [false, true, true, false, true, false]);
        assert_eq!(of_markup("billingAddress_line"), ["billing", "address", "line"]);
    }
}
