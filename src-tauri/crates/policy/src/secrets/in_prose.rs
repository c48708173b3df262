//! Passwords and card numbers that a goal spells out.

use foxhand_protocol::is_secret_name;

use super::secret::is_word;
use crate::vocabulary::VOCABULARY;

/// Such as the `hunter2` of "log in with the password hunter2", but not the `page` of "open the password page".
pub fn secrets_in(prose: &str) -> Vec<String> {
    let words: Vec<_> = prose.split(|c: char| c.is_whitespace() || c == '=').filter(|word| !word.is_empty()).collect();
    let is_one_of = |at: usize, list: &[&str]| words.get(at).is_some_and(|word| list.contains(&&*word.to_lowercase()));
    let mut found = card_numbers(prose);
    for at in (0..words.len()).filter(|at| is_plain_name(words[*at])) {
        let is_joined = is_one_of(at + 1, &["is", "to", "of", ":", "code"]);
        let rest = words.get(at + 1 + usize::from(is_joined)..).unwrap_or_default().join(" ");
        let is_led = (1..=2).any(|back| at >= back && is_one_of(at - back, &["with", "and", "using"]));
        let quoted = rest.strip_prefix(['"', '“', '\'']).and_then(|rest| rest.split(['"', '”', '\'']).next());
        let word = rest.split(' ').next().unwrap_or_default().trim_end_matches([',', '.']);
        let is_last = rest.len() <= word.len() + 1 || rest[word.len()..].starts_with([',', '.']);
        let is_given = words[at].ends_with(':') || (is_last && (is_joined || is_led)) || !is_word(word.chars());
        found.extend(quoted.or(is_given.then_some(word)).map(String::from));
    }
    found
}

/// Whether a field with this label or selector is likely to take one.
pub fn names_secret(label: &str) -> bool {
    let words = crate::words::of_markup(label);
    let is_on_board = |at: usize| words.get(at + 1).is_some_and(|next| VOCABULARY.board_card_fields.has(next));
    is_secret_name(label)
        || words.iter().enumerate().any(|(at, word)| is_secret_name(word) || (word == "card" && !is_on_board(at)))
}

/// In prose, a cookie or a session is a subject, and `secrets.token` an identifier.
fn is_plain_name(word: &str) -> bool {
    let word = word.trim_end_matches(':').to_lowercase();
    let is_for_people = ["pass", "pin", "cv", "otp"].iter().any(|start| word.starts_with(start));
    is_for_people && word.chars().all(char::is_alphanumeric) && is_secret_name(&word)
}

fn card_numbers(prose: &str) -> Vec<String> {
    let runs = prose.split(|c: char| !c.is_ascii_digit() && c != ' ' && c != '-');
    let numbers = runs.map(|run| run.replace([' ', '-'], ""));
    numbers.filter(|digits| (13..=19).contains(&digits.len()) && has_check_digit(digits)).collect()
}

/// The Luhn formula.
fn has_check_digit(digits: &str) -> bool {
    let weighed = digits.bytes().rev().zip([1, 2].into_iter().cycle()).map(|(digit, by)| u32::from(digit - b'0') * by);
    weighed.map(|product| product / 10 + product % 10).sum::<u32>() % 10 == 0
}
