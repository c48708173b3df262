//! The words that a row or a passage must hold.

use crate::words::fold;

/// How closely a text holds the words, the loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Each begins a word of it, as "refund" begins "refunds".
    Beginnings,
    /// Each is a whole word of it.
    Scattered,
    /// They stand in it as given.
    Phrase,
}

/// Case, accents and the kind of space make no difference.
pub struct Sought(String);

impl Sought {
    pub fn new(words: &str) -> Self {
        Self(comparable(words))
    }

    pub fn fit(&self, text: &str) -> Option<Fit> {
        let text = comparable(text);
        let holds = |words: &str, is_whole: bool| {
            let ends_well = |at| is_boundary(&text, at) || !(is_whole || words.ends_with(char::is_numeric));
            text.match_indices(words).any(|(at, _)| is_boundary(&text, at) && ends_well(at + words.len()))
        };
        let holds_each = |is_whole| self.0.split(' ').all(|word| holds(word, is_whole));
        match () {
            () if !holds_each(false) => None,
            () if holds(&self.0, true) => Some(Fit::Phrase),
            () if holds_each(true) => Some(Fit::Scattered),
            () => Some(Fit::Beginnings),
        }
    }
}

fn comparable(text: &str) -> String {
    fold(text).replace(['‘', '’'], "'").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a word begins or ends here. A number such as 1.5 is one word.
fn is_boundary(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    match [before.next(), after.next()] {
        [Some('0'..='9'), Some('.' | ',')] => !after.next().is_some_and(char::is_numeric),
        [Some('.' | ','), Some('0'..='9')] => !before.next().is_some_and(char::is_numeric),
        sides => sides.iter().any(|side| side.is_none_or(|side| !side.is_alphanumeric() || has_no_spaces(side))),
    }
}

/// Thai, Lao, Burmese, Khmer, Japanese and Chinese.
fn has_no_spaces(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{9fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_held_whole_or_by_their_beginnings() {
        for (words, text, fit) in [
            ("cafe creme", "Un Café\u{a0}crème.", Some(Fit::Phrase)),
            ("open alice", "Alice | Open", Some(Fit::Scattered)),
            ("Niger", "Nigeria", Some(Fit::Beginnings)),
            ("paid", "Unpaid", None),
            ("1", "10, 1.5 and 2,1", None),
            ("1", "No. 1, first", Some(Fit::Phrase)),
            ("报告", "年度报告摘要", Some(Fit::Phrase)),
        ] {
            assert_eq!(Sought::new(words).fit(text), fit, "{words} in {text}");
        }
    }
}
