//! Cutting and quoting text that came from a page. Lengths count characters, not bytes.

/// Models often send the arguments that they do not mean as empty strings.
pub fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

/// The first `max` characters.
pub fn head(text: &str, max: usize) -> &str {
    text.char_indices().nth(max).map_or(text, |(end, _)| &text[..end])
}

/// At most `max` characters, ending in an ellipsis when some were dropped.
pub fn shorten(text: &str, max: usize) -> String {
    if head(text, max).len() == text.len() {
        return text.into();
    }
    max.checked_sub(1).map_or_else(String::new, |kept| format!("{}…", head(text, kept)))
}

/// Whether a reader or a terminal could take this character for layout instead of text.
pub fn steers_layout(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with each run of space and control characters as one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|character: char| character.is_whitespace() || steers_layout(character));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The text in double quotes, escaped so that it can end neither the quotation nor the line.
pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if steers_layout(character) => quoted.extend(character.escape_default()),
            _ => quoted.push(character),
        }
    }
    quoted.push('"');
    quoted
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn shortening_keeps_the_start_within_the_limit(text in any::<String>(), max in 0..40usize) {
            let short = shorten(&text, max);
            prop_assert_eq!(short.chars().count(), text.chars().count().min(max));
            prop_assert!(short == text || text.starts_with(short.trim_end_matches('…')));
        }

        #[test]
        fn quoted_text_cannot_break_out(text in prop::collection::vec(any::<char>(), 0..40)) {
            let quoted = quote(&String::from_iter(text));
            let inner = quoted[1..quoted.len() - 1].replace("\\\\", "").replace("\\\"", "");
            prop_assert!(!inner.contains('"') && !inner.contains(steers_layout));
        }
    }

    #[test]
    fn one_line_folds_breaks_and_escapes() {
        assert_eq!(one_line(" a\r\n\u{1b}b\u{2028}c "), "a b c");
    }
}
