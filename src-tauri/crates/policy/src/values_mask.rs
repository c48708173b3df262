//! Keeps the caller's values out of what a remote decider is sent, however a page repeats them.

use std::collections::HashSet;

use foxhand_protocol::{goal::FieldValue, page::Survey};

use crate::{address, words};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// A value of this many letters and digits is recognised inside a longer word, and when cut short.
const DISTINCTIVE: usize = 5;
const WORDS_IN_A_NAME: usize = 3;

#[derive(Debug)]
struct Hidden {
    placeholder: String,
    /// Its letters and digits, so that spacing, case and punctuation do not matter.
    core: String,
    /// Its words, which a page may repeat one by one: "Thank you, Ada".
    parts: Vec<String>,
    /// An earlier run entered it, so any page may be repeating it.
    is_earlier: bool,
}

#[derive(Debug, Default)]
pub struct ValuesMask {
    hidden: Vec<Hidden>,
    /// Words that pages showed before any value was entered. Hiding them would blind the decider for nothing.
    common: HashSet<String>,
}

impl ValuesMask {
    pub fn new(values: &[FieldValue], earlier: &[FieldValue]) -> Self {
        let tells_something = |given: &&FieldValue| {
            !matches!(&*words::fold(&given.value), "yes" | "no" | "true" | "false" | "on" | "off")
        };
        let earlier = earlier.iter().filter(tells_something).filter_map(Hidden::carried_over);
        let mut hidden: Vec<_> = values.iter().filter(tells_something).map(Hidden::new).chain(earlier).collect();
        hidden.retain(|hidden| !hidden.core.is_empty());
        hidden.sort_by_key(|hidden| std::cmp::Reverse(hidden.core.len()));
        Self { hidden, common: HashSet::new() }
    }

    /// Takes note of a page that has not been given any value yet.
    pub fn learn(&mut self, survey: &Survey) {
        if !self.hidden.is_empty() {
            let labels = survey.controls.iter().map(|control| &control.name);
            let texts = labels.chain(&survey.headings).chain([&survey.page.title, &survey.page.url]);
            self.common.extend(texts.flat_map(|text| runs(text)).map(|run| run.folded));
        }
    }

    pub fn apply(&self, text: &str) -> String {
        if self.hidden.is_empty() {
            return text.to_owned();
        }
        // An address may hold an address that holds a value.
        let text = address::decode(&address::decode(text));
        let runs = runs(&text);
        let (mut masked, mut copied, mut at) = (String::new(), 0, 0);
        while at < runs.len() {
            let whole = self.hidden.iter().find_map(|hidden| Some((hidden, hidden.span(&runs[at..])?)));
            let word = &runs[at].folded;
            let is_telling = |hidden: &&Hidden| hidden.is_earlier || !self.common.contains(word);
            let part = || self.hidden.iter().filter(is_telling).find(|hidden| hidden.has_part(word));
            let Some((hidden, length)) = whole.or_else(|| Some((part()?, 1))) else {
                at += 1;
                continue;
            };
            masked.push_str(&text[copied..runs[at].start]);
            masked.push_str(&hidden.placeholder);
            at += length;
            copied = runs[at - 1].end;
        }
        masked + &text[copied..]
    }
}

impl Hidden {
    fn new(FieldValue { name, value }: &FieldValue) -> Self {
        let mut parts: Vec<_> = runs(value).into_iter().map(|run| run.folded).collect();
        let core = parts.concat();
        parts.retain(|part| part.chars().count() > 1 && !words::is_stop(part));
        parts.extend(date_words(value));
        Self { placeholder: format!("[{name}]"), core, parts, is_earlier: false }
    }

    /// Hiding every "2", or each word of a message, would blind the decider for all later goals.
    fn carried_over(given: &FieldValue) -> Option<Self> {
        let may_be_name = runs(&given.value).len() <= WORDS_IN_A_NAME && !given.value.contains('@');
        let mut hidden = Self { is_earlier: true, ..Self::new(given) };
        hidden.parts.retain(|part| may_be_name && part.chars().count() > 2);
        (hidden.core.chars().count() > 2).then_some(hidden)
    }

    /// How many of these runs spell the value.
    fn span(&self, runs: &[Run]) -> Option<usize> {
        if self.core.len() >= DISTINCTIVE && runs[0].folded.contains(&self.core) {
            return Some(1);
        }
        let mut rest = self.core.as_str();
        for (index, run) in runs.iter().enumerate() {
            rest = rest.strip_prefix(&run.folded)?;
            if rest.is_empty() {
                return Some(index + 1);
            }
        }
        None
    }

    fn has_part(&self, word: &str) -> bool {
        let is_digits = word.len() >= 3 && word.chars().all(|character| character.is_ascii_digit());
        self.parts.iter().any(|part| part == word || (word.len() >= DISTINCTIVE && part.starts_with(word)))
            || (is_digits && self.core.contains(word))
    }
}

struct Run {
    start: usize,
    end: usize,
    folded: String,
}

fn runs(text: &str) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        let folded = words::fold(&text[start..end]);
        match runs.last_mut().filter(|run| run.end == start) {
            Some(run) if character.is_alphanumeric() || folded.is_empty() => {
                run.end = end;
                run.folded.push_str(&folded);
            }
            _ if character.is_alphanumeric() => runs.push(Run { start, end, folded }),
            _ => {}
        }
    }
    runs
}

/// How a page may spell 2026-03-04 out.
fn date_words(value: &str) -> Vec<String> {
    let numbers: Vec<usize> = value.split('-').map_while(|part| part.parse().ok()).collect();
    let [_, month @ 1..=12, day] = numbers[..] else { return Vec::new() };
    vec![MONTHS[month - 1].to_owned(), MONTHS[month - 1][..3].to_owned(), month.to_string(), day.to_string()]
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::fixtures::{button, survey, values};

    #[test]
    fn a_value_is_hidden_however_the_page_spells_it() {
        let given =
            [("name", "Zoë Quill"), ("email", "zq+1@mail.test"), ("card", "4111111111111234"), ("day", "2031-03-04")];
        let mask = ValuesMask::new(&values(&given), &[]);
        for (text, masked) in [
            ("Thanks, ZOE  QUILL!", "Thanks, [name]!"),
            ("Hello Zoë", "Hello [name]"),
            ("/done?n=Zo%C3%AB+Quill&e=zq%252B1%2540mail.test", "/done?n=[name]&e=[email]"),
            ("4111 1111 1111 1234, ending 1234", "[card], ending [card]"),
            ("on 4 March 2031", "on [day] [day] [day]"),
            ("user_zoequill99", "user_[name]"),
        ] {
            assert_eq!(mask.apply(text), masked);
        }
    }

    #[test]
    fn words_that_the_page_had_before_stay_readable() {
        let mut mask = ValuesMask::new(&values(&[("message", "Please send the kettle"), ("gift", "yes")]), &[]);
        mask.learn(&survey("/", "Contact", [button("Send")]));
        assert_eq!(mask.apply("Send a kettle? Yes. Please send the kettle"), "Send a [message]? Yes. [message]");
    }

    #[test]
    fn an_earlier_run_s_values_stay_hidden_on_the_page_that_repeats_them() {
        let earlier = values(&[("name", "Zoë Quill"), ("guests", "2"), ("message", "Please send the kettle")]);
        let mut mask = ValuesMask::new(&[], &earlier);
        mask.learn(&survey("/", "Hello Zoë", []));
        assert_eq!(mask.apply("Zoë, 2: please send the kettle. Send"), "[name], 2: [message]. Send");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_value_survives(before in any::<String>(), value in "[a-zé]{3,9}[0-9]( [A-Z]{2,6})?", after in any::<String>()) {
            let masked = ValuesMask::new(&values(&[("x", &value)]), &[]).apply(&format!("{before} {value} {after}"));
            prop_assert!(!masked.contains(&value));
        }
    }
}
