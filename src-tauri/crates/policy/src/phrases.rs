//! A list of words and phrases from a data file.

use std::collections::HashMap;

use serde::Deserialize;

use crate::words;

/// Read from text with commas between the phrases.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Phrases {
    /// The longest first.
    by_first_word: HashMap<String, Vec<Vec<String>>>,
}

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        let mut by_first_word: HashMap<_, Vec<_>> = HashMap::new();
        for phrase in list.split(',').map(words::plain).filter(|phrase| !phrase.is_empty()) {
            by_first_word.entry(phrase[0].clone()).or_default().push(phrase);
        }
        for phrases in by_first_word.values_mut() {
            phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        }
        Self { by_first_word }
    }
}

impl Phrases {
    /// The longest phrase with which these folded words begin.
    pub fn leading(&self, words: &[String]) -> Option<&[String]> {
        let phrases = self.by_first_word.get(words.first()?)?;
        phrases.iter().map(Vec::as_slice).find(|phrase| words.starts_with(phrase))
    }

    /// Each phrase among these folded words, with the index of its first word.
    pub fn occurrences<'a>(&'a self, words: &[String]) -> impl Iterator<Item = (usize, &'a [String])> {
        (0..words.len()).filter_map(move |at| Some((at, self.leading(&words[at..])?)))
    }

    /// Whether this folded word is a phrase by itself.
    pub fn has(&self, word: &str) -> bool {
        self.by_first_word.get(word).is_some_and(|phrases| phrases.iter().any(|phrase| phrase.len() == 1))
    }

    pub fn occur_in(&self, text: &str) -> bool {
        self.occurrences(&words::plain(text)).next().is_some()
    }

    pub fn begin(&self, text: &str) -> bool {
        self.leading(&words::plain(text)).is_some()
    }

    /// Whether the text is one of the phrases and nothing more.
    pub fn include(&self, text: &str) -> bool {
        let words = words::plain(text);
        self.leading(&words).is_some_and(|phrase| phrase.len() == words.len())
    }

    /// The phrases of one word.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.by_first_word.keys().map(String::as_str).filter(|word| self.has(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_match_whole_words_without_case_or_accents() {
        let phrases = Phrases::from("pay, pay now, löschen, 删除".to_owned());
        assert!(phrases.occur_in("Konto LOSCHEN") && phrases.occur_in("删除帐户") && !phrases.occur_in("Payload"));
        assert!(phrases.include("Pay now!") && phrases.begin("Pay later") && !phrases.include("Pay later"));
        assert!(phrases.has("pay") && !phrases.has("now"));
    }
}
