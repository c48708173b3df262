//! What the words of a label, an address or a question say of an action's risk.

use foxhand_protocol::step::{Risk, Sensitive};

use crate::{
    address::Address,
    phrases::Phrases,
    vocabulary::{RiskWords, VOCABULARY},
    words,
};

/// A risk, and the listed phrase that tells of it.
pub type Finding = (Risk, &'static [String]);

pub fn said_by(source: &str) -> impl Fn(Finding) -> Sensitive {
    move |(risk, phrase)| Sensitive { risk, evidence: format!("{source} says \"{}\"", phrase.join(" ")) }
}

/// For the label of a control that acts.
pub fn in_command(label: &str) -> Option<Finding> {
    let words = words::of_markup(label);
    if is_about_the_view(&words) {
        return None;
    }
    let command = &words[VOCABULARY.assent.leading(&words).map_or(0, <[_]>::len)..];
    in_words(&words).or_else(|| as_first_word(command))
}

/// For the label of a link. "Order history" and "Post" lead to pages, and "Cancel my order" may not.
pub fn in_link(label: &str) -> Option<Finding> {
    let prose = label.split_whitespace().filter(|chunk| !words::is_identifier(chunk));
    // A hyphen makes one word: "Accept-Language", "Sign-out".
    let prose: Vec<_> = prose.map(|chunk| chunk.trim_end_matches("-vous").replace('-', "")).collect();
    let words = words::plain(&prose.join(" "));
    if is_about_the_view(&words) || VOCABULARY.explaining.leading(&words).is_some() {
        return None;
    }
    let is_command = |(risk, _): &Finding| *risk != Risk::Publish && words.len() > 1;
    in_words(&words).or_else(|| as_first_word(&words).filter(is_command))
}

/// The phrases that count wherever they stand.
pub fn in_words(words: &[String]) -> Option<Finding> {
    let is_negated = |at: usize| at > 0 && VOCABULARY.negations.has(&words[at - 1]);
    let declines = VOCABULARY.declining.occurrences(words).next().is_some();
    let mut risks = VOCABULARY.risks.iter().filter(|listed| !(declines && listed.risk == Risk::Consent));
    risks.find_map(|listed| {
        let (_, phrase) = listed.anywhere.occurrences(words).find(|(at, _)| !is_negated(*at))?;
        Some((listed.risk, phrase))
    })
}

fn as_first_word(words: &[String]) -> Option<Finding> {
    let is_noun = words.get(1).is_some_and(|next| VOCABULARY.listings.has(next));
    let listed = VOCABULARY.risks.iter().find_map(|listed| {
        // Verbs that destroy are no nouns, so "Purge queue" is a command where "Deploy queue" is not.
        let leading = listed.leading.leading(words).filter(|_| !is_noun || listed.risk == Risk::Delete);
        let transitive = listed.transitive.leading(words).filter(|verb| verb.len() < words.len() || verb.len() > 1);
        Some((listed.risk, leading.or(transitive)?))
    });
    listed.or_else(|| {
        VOCABULARY.weighty.occurrences(words).next()?;
        Some((Risk::Irreversible, VOCABULARY.ending.leading(words)?))
    })
}

/// "Remove filter", "Filter entfernen" and "Sort by publish date", but not "Delete search history".
fn is_about_the_view(words: &[String]) -> bool {
    let others = words.iter().filter(|word| !words::is_stop(word) && *word != "all");
    let is_view = |word: &String| VOCABULARY.view_state.has(word);
    let sorts = words.get(1).is_some_and(|second| second == "by") && is_view(&words[0]);
    sorts || (others.clone().any(is_view) && others.filter(|word| !is_view(word)).count() <= 1)
}

/// For a question that an action raised.
pub fn in_question(question: &str) -> Option<Finding> {
    let words = words::plain(question);
    let among = |list: fn(&'static RiskWords) -> &'static Phrases| {
        VOCABULARY.risks.iter().find_map(|listed| Some((listed.risk, list(listed).occurrences(&words).next()?.1)))
    };
    among(|listed| &listed.anywhere).or_else(|| among(|listed| &listed.questions)).or_else(|| among(|it| &it.leading))
}

pub fn in_icon(icon: &str) -> Option<Finding> {
    let words = words::of_markup(icon);
    VOCABULARY.risks.iter().find_map(|listed| Some((listed.risk, listed.icons.occurrences(&words).next()?.1)))
}

/// For a control whose label says nothing, all of its address counts.
pub fn in_address(address: &Address) -> Option<Finding> {
    let words = words::of_markup(&crate::address::decode(address.relative()));
    in_words(&words).or_else(|| as_first_word(&words::of_markup(&address.ending())))
}

/// The parts of an address that may name what it does: the last that is no number, and parameters such as `action`.
pub fn verbs_of(address: &Address) -> Vec<Vec<String>> {
    let last = address.segments().into_iter().rfind(|segment| !words::is_number(segment));
    verbs_in_query(address).into_iter().chain(last.map(|part| words::of_markup(&part))).collect()
}

pub fn verbs_in_query(address: &Address) -> Vec<Vec<String>> {
    let actions = address.query().into_iter().filter(|(name, _)| VOCABULARY.action_parameters.include(name));
    actions.map(|(_, value)| words::of_markup(&value)).collect()
}

/// A currency sign or code beside a number.
pub fn has_price(label: &str) -> bool {
    let has_code = || label.split_whitespace().any(|word| matches!(word, "USD" | "EUR" | "GBP" | "CHF"));
    label.contains(char::is_numeric) && (label.contains(['$', '€', '£', '¥', '₹', '₽', '₩']) || has_code())
}
