//! The words of a goal or a label that carry meaning.

use foxhand_policy::words;

use crate::lexicon::WORDS;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// Without case or accents.
    pub text: String,
    /// Written as a name is: with a capital, a digit or in an identifier.
    pub is_name: bool,
    pub is_quoted: bool,
    /// Whether a comma or the end of a sentence stands before it.
    pub follows_pause: bool,
    /// A part of a path or of another name with signs in it.
    pub in_identifier: bool,
}

impl Token {
    /// The "A" of "server A" counts, and the "a" of "add a server" does not.
    pub fn counts(&self) -> bool {
        let is_letter = self.is_name && self.text.len() == 1 && self.text != "i";
        let is_filler = WORDS.goal.filler.has(&self.text) && !self.is_quoted && !self.in_identifier;
        is_letter || !(words::is_stop(&self.text) || is_filler)
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (index, span) in text.split(['"', '“', '”', '«', '»']).enumerate() {
        let is_quoted = index % 2 == 1;
        let pauses = span.replace(". ", "\n").replace(", ", "\n").replace("; ", "\n");
        for (run, text) in pauses.split('\n').enumerate() {
            for (at, word) in words::split(text).into_iter().enumerate() {
                let is_capitalised = word.capitalised && !tokens.is_empty();
                let is_name = is_capitalised || word.in_identifier || word.text.contains(char::is_numeric);
                tokens.push(Token {
                    text: word.text,
                    is_name,
                    is_quoted,
                    in_identifier: word.in_identifier,
                    follows_pause: run > 0 && at == 0 && !is_quoted,
                });
            }
        }
    }
    tokens
}

pub fn texts(tokens: &[Token]) -> Vec<String> {
    tokens.iter().map(|token| token.text.clone()).collect()
}

/// The words of a page's text that count. A shortcut in square brackets is no part of a label.
pub fn content(text: &str) -> Vec<String> {
    let text = text.rsplit_once(" [").filter(|_| text.ends_with(']')).map_or(text, |(label, _)| label);
    let all = tokens(text);
    let counted: Vec<_> = all.iter().filter(|token| token.counts()).cloned().collect();
    texts(if counted.is_empty() { &all } else { &counted })
}

pub fn stems(text: &str) -> impl Iterator<Item = String> + use<> {
    words::of_markup(text).into_iter().map(|word| words::stem(&word))
}

/// Where these words stand in others, one after the other.
pub fn position_of(part: &[String], whole: &[String]) -> Option<usize> {
    whole.windows(part.len().max(1)).position(|window| window == part)
}
