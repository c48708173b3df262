//! Text as comparable words: without case or accents, and with identifiers told from prose.

use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

pub const STOP: Phrases = Phrases(
    "a, an, the, of, to, in, on, at, for, from, by, with, and, or, as, is, are, am, be, it, its, this, that, these,
     i, me, my, we, our, us, you, your, s, do, does, how, what, which, where, about, into, under, within, please, can,
     le, la, les, l, un, une, de, du, des, d, au, aux, et, sur, pour, dans, mon, ma, mes, der, die, das, den, dem,
     ein, eine, einen, zu, zum, zur, und, von, im, fur, mein, meine, el, los, las, del, al, una, y, en, para, mi, mis",
);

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

pub fn stem(word: &str) -> String {
    static STEMMER: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    STEMMER.stem(word).into_owned()
}

pub fn split(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for chunk in text.split_whitespace() {
        let in_identifier = is_identifier(chunk);
        for part in parts(chunk) {
            let text = fold(part);
            let previous = words.last_mut();
            let compound = COMPOUNDS.iter().find(|(first, second, _)| {
                *second == text && previous.as_ref().is_some_and(|word| word.text == *first)
            });
            match (previous, compound) {
                (Some(word), Some((.., whole))) => word.text = (*whole).to_owned(),
                _ => words.push(Word { text, capitalised: part.starts_with(char::is_uppercase), in_identifier }),
            }
        }
    }
    words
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

/// Folded words and phrases, separated by commas.
#[derive(Debug, Clone, Copy)]
pub struct Phrases(pub &'static str);

impl Phrases {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split(',').map(str::trim)
    }

    pub fn has(self, word: &str) -> bool {
        self.0.contains(word) && self.iter().any(|phrase| phrase == word)
    }

    /// Each phrase that occurs as whole words, with the index of its first word.
    pub fn occurrences(self, words: &[String]) -> impl Iterator<Item = (usize, &'static str)> {
        self.iter().flat_map(move |phrase| {
            let starts_at = move |at: &usize| {
                phrase
                    .split(' ')
                    .enumerate()
                    .all(|(offset, part)| words.get(at + offset).is_some_and(|word| word == part))
            };
            (0..words.len()).filter(starts_at).map(move |at| (at, phrase))
        })
    }

    pub fn occur_in(self, text: &str) -> bool {
        self.occurrences(&plain(text)).next().is_some()
    }

    /// Whether the text is one of the phrases and nothing more.
    pub fn include(self, text: &str) -> bool {
        self.has(&plain(text).join(" "))
    }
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

    #[test]
    fn phrases_match_whole_words_only() {
        let phrases = Phrases("pay, place order");
        assert!(phrases.occur_in("Please PLACE order!") && phrases.include("Pay"));
        assert!(!phrases.occur_in("Payload to place") && !phrases.include("Pay now"));
    }
}
