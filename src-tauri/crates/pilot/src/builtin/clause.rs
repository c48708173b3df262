//! A goal taken apart: its clauses, what each is for, and the words that matter.

use super::vocabulary::{
    AND, DOING, EMPTY, FILLING, KINDS, LAST, LEAD_IN, ORDINALS, POINTING_BACK, PROCEEDING, SCOPING, SEARCHING, THEN,
    TURNING_OFF,
};
use crate::words::{self, STOP, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Reach,
    Do,
    Fill,
    Search,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// Counted from 0.
    Nth(usize),
    Last,
}

#[derive(Debug, Clone)]
pub struct Term {
    pub text: String,
    pub stem: String,
    /// The goal is not reached without it. Other terms only help to choose.
    pub is_key: bool,
    /// Part of what is wanted, and not of where to find it.
    pub in_subject: bool,
    pub is_ordinal: bool,
    /// It may name a page on the way to the target.
    pub is_landmark: bool,
}

#[derive(Debug, Clone)]
pub struct Clause {
    pub text: String,
    pub terms: Vec<Term>,
    pub purpose: Purpose,
    pub position: Option<Position>,
    pub turns_off: bool,
}

/// "Log in and open the invoices" has two clauses; "Backup and Restore" has one.
pub fn clauses(goal: &str) -> Vec<Clause> {
    let chunks: Vec<_> = goal.split_whitespace().collect();
    let is_verb = |at: usize| {
        let is_plain = chunks[at].chars().all(char::is_lowercase);
        is_plain
            && word_at(&chunks, at)
                .filter(|word| !is_wish(word))
                .is_some_and(|word| [LEAD_IN, DOING, FILLING, SEARCHING].iter().any(|verbs| verbs.has(&word)))
    };
    let mut clauses = Vec::new();
    let mut start = 0;
    for at in 1..chunks.len() {
        let only_says_where = SCOPING.has(&words::fold(chunks[start]));
        let follows_pause = chunks[at - 1].ends_with([',', ';']) && is_verb(at) && !only_says_where;
        let begins_step = chunks[at] == "then" || (chunks[at] == "and" && at + 2 < chunks.len() && is_verb(at + 1));
        let ends_in_submit = chunks[at] == "and" && chunks[at + 1..] == ["submit"];
        let so_far = || Clause::parse(&chunks[start..at].join(" "), clauses.last());
        let follows_filling = sends_off(&chunks[at - 1..]) && so_far().purpose == Purpose::Fill;
        if begins_step || follows_pause || ends_in_submit || follows_filling {
            clauses.push(so_far());
            start = at;
        }
    }
    clauses.push(Clause::parse(&chunks[start..].join(" "), clauses.last()));
    if clauses.iter().any(|clause| !clause.terms.is_empty()) {
        clauses.retain(|clause| clause.terms.iter().any(|term| term.text != "then"));
    }
    if clauses.is_empty() { vec![Clause::parse(goal, None)] } else { clauses }
}

/// Whether the second chunk begins what is to follow a filling: "… and save", "…, continue", "… puis valider".
fn sends_off(chunks: &[&str]) -> bool {
    let is_verb = |at: usize| word_at(chunks, at).is_some_and(|word| DOING.has(&word) || PROCEEDING.has(&word));
    // In "enter the name and order number", a noun follows.
    let stands_alone =
        |at: usize| chunks.get(at + 1).is_none_or(|next| STOP.has(&words::fold(next)) || matches!(*next, "up" | "out"));
    let at = if is_joint(&words::fold(chunks[1])) { 2 } else { 1 };
    (at == 2 || chunks[0].ends_with([',', ';'])) && is_verb(at) && stands_alone(at)
}

/// It may take two chunks, as "log in" does.
fn word_at(chunks: &[&str], at: usize) -> Option<String> {
    words::plain(&chunks[at..chunks.len().min(at + 2)].join(" ")).into_iter().next()
}

fn is_joint(word: &str) -> bool {
    AND.has(word) || THEN.has(word)
}

impl Clause {
    fn parse(text: &str, previous: Option<&Self>) -> Self {
        let opens_with_scope = words::plain(text).first().is_some_and(|word| SCOPING.has(word));
        let (scope, rest) = text.split_once(',').filter(|_| opens_with_scope).unwrap_or(("", text));
        let follows_filling = previous.is_some_and(|clause| clause.purpose == Purpose::Fill);
        let mut words = words::split(rest);
        if follows_filling && words.len() > 1 && is_joint(&words[0].text) {
            words.remove(0);
        }
        let lead_in = lead_in_length(&words);
        let position = words.iter().find_map(position);
        let purpose = match words.get(lead_in).map(|word| word.text.as_str()) {
            Some(word) if SEARCHING.has(word) && position.is_none() && is_search(&words, lead_in) => Purpose::Search,
            _ if position.is_none() && is_by_searching(&words[lead_in..]) => Purpose::Search,
            _ if words[..lead_in].iter().any(|word| LEAD_IN.has(&word.text) && !is_wish(&word.text)) => Purpose::Reach,
            Some(word) if FILLING.has(word) => Purpose::Fill,
            Some(word) if DOING.has(word) || (follows_filling && PROCEEDING.has(word)) => Purpose::Do,
            _ if position.is_none()
                && words.last().is_some_and(|word| SEARCHING.has(&word.text))
                && words.len() > 2 =>
            {
                Purpose::Search
            }
            _ => Purpose::Reach,
        };

        let mut terms: Vec<Term> = Vec::new();
        let mut in_subject = true;
        let is_route = purpose != Purpose::Reach || !is_description(&words[lead_in..]);
        for (at, word) in words.iter().enumerate() {
            let is_prose = !word.in_identifier;
            in_subject &= !(is_prose && SCOPING.has(&word.text) && terms.iter().any(|term| term.is_key));
            let term = term(word, at < lead_in, at == 0, in_subject);
            terms.extend(term.map(|term| Term { is_landmark: term.is_landmark || is_route, ..term }));
        }
        let place = words::split(scope).into_iter().skip(1).filter_map(|word| term(&word, false, false, false));
        terms.extend(place.map(|term| Term { is_landmark: true, ..term }));
        // In "search for mugs and open its page", the mugs are what is wanted.
        if let Some(previous) = previous.filter(|_| purpose == Purpose::Reach && POINTING_BACK.occur_in(text)) {
            terms.retain(|term| !POINTING_BACK.has(&term.text));
            let in_subject = !terms.iter().any(|term| term.is_key);
            let is_verb = |term: &Term| [DOING, FILLING, SEARCHING].iter().any(|verbs| verbs.has(&term.text));
            let things = previous.terms.iter().filter(|term| term.is_key && term.in_subject && !is_verb(term));
            terms.extend(things.filter(|_| in_subject).cloned());
        }
        // In "open the documentation", the documentation is what is wanted.
        if !terms.iter().any(|term| term.is_key) {
            let best = terms.iter().rposition(|term| term.text != "page").or(terms.len().checked_sub(1));
            best.into_iter().for_each(|at| terms[at].is_key = true);
        }
        Self { text: text.to_owned(), terms, purpose, position, turns_off: TURNING_OFF.occur_in(text) }
    }

    /// The text from its first key word on: "boils water" in "find the section that boils water".
    pub fn gist(&self) -> String {
        let is_key = |word: String| self.terms.iter().any(|term| term.is_key && term.text == word);
        let rest: Vec<_> =
            self.text.split_whitespace().skip_while(|chunk| !words::plain(chunk).into_iter().any(is_key)).collect();
        if rest.is_empty() { self.text.clone() } else { rest.join(" ") }
    }

    pub fn keys(&self) -> impl Iterator<Item = usize> {
        (0..self.terms.len()).filter(|at| self.terms[*at].is_key)
    }
}

fn is_wish(word: &str) -> bool {
    matches!(word, "want" | "need" | "would" | "like" | "then" | "now")
}

/// "Search for mugs" and "show the search results" are searches; "open the search page" is not.
fn is_search(words: &[Word], at: usize) -> bool {
    let only_wishes = words[..at].iter().all(|word| is_wish(&word.text) || STOP.has(&word.text));
    only_wishes || words.get(at + 1).is_some_and(|word| word.text == "results")
}

/// As in "look up mugs in the shop's search".
fn is_by_searching(words: &[Word]) -> bool {
    let is_means = |word: &Word| SCOPING.has(&word.text) || matches!(word.text.as_str(), "with" | "using" | "through");
    words.last().is_some_and(|word| SEARCHING.has(&word.text) && !word.capitalised) && words.iter().any(is_means)
}

/// "The green kettle in the shop" is names and their places. "The pot that boils water" is a description, and a link
/// that bears one of its words does so by chance.
fn is_description(words: &[Word]) -> bool {
    let is_prose = |word: &Word| STOP.has(&word.text) && !word.in_identifier && word.text != "s";
    let joins_names = |word: &Word| SCOPING.has(&word.text) || EMPTY.has(&word.text) || KINDS.has(&word.text);
    let is_relative = |word: &Word| matches!(word.text.as_str(), "that" | "which" | "how" | "what" | "where");
    words.windows(2).any(|pair| is_prose(&pair[1]) && (is_relative(&pair[1]) || !pair.iter().any(joins_names)))
}

/// After an article or with a capital, a verb is part of a name: "open the read function", "go to Open Source".
fn lead_in_length(words: &[Word]) -> usize {
    let mut after_article = false;
    let leads_in = |(at, word): &(usize, &Word)| {
        let is_verb = LEAD_IN.has(&word.text) && !after_article && (*at == 0 || !word.capitalised);
        after_article |= matches!(word.text.as_str(), "the" | "a" | "an" | "my");
        !word.in_identifier && (is_verb || STOP.has(&word.text))
    };
    words.iter().enumerate().take_while(leads_in).count()
}

fn position(word: &Word) -> Option<Position> {
    let numeral =
        ["th", "st", "nd", "rd"].iter().find_map(|ending| word.text.strip_suffix(ending)?.parse::<usize>().ok());
    let nth = ORDINALS.iter().position(|ordinals| ordinals.has(&word.text)).or(numeral.and_then(|n| n.checked_sub(1)));
    nth.map(Position::Nth).or(LAST.has(&word.text).then_some(Position::Last)).filter(|_| !word.in_identifier)
}

fn term(word: &Word, leads_in: bool, is_first: bool, in_subject: bool) -> Option<Term> {
    let text = &word.text;
    if STOP.has(text) && !word.in_identifier {
        return None;
    }
    let is_name = word.in_identifier || (word.capitalised && !is_first && !matches!(text.as_str(), "page" | "seite"));
    let is_key = !leads_in && (is_name || !(EMPTY.has(text) || KINDS.has(text)));
    let is_ordinal = position(word).is_some();
    Some(Term { text: text.clone(), stem: words::stem(text), is_key, in_subject, is_ordinal, is_landmark: is_name })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each clause's key words, those outside the subject in brackets.
    fn read(goal: &str) -> Vec<(Purpose, String)> {
        let show = |term: &Term| if term.in_subject { term.text.clone() } else { format!("[{}]", term.text) };
        let keys = |clause: &Clause| clause.keys().map(|at| show(&clause.terms[at])).collect::<Vec<_>>().join(" ");
        clauses(goal).iter().map(|clause| (clause.purpose, keys(clause))).collect()
    }

    #[test]
    fn a_goal_keeps_the_words_that_name_its_target() {
        for (goal, keys) in [
            ("Please open the refund policy page", "refund policy"),
            ("open the read_to_end function", "read to end"),
            ("go to Open Source", "open source"),
            ("open the documentation", "documentation"),
            ("in the shop, open the mugs section", "mugs [shop]"),
            ("open the PDF of the March invoice", "pdf [march] [invoice]"),
            ("go to Terms and Conditions", "terms conditions"),
            ("open the search page", "search"),
        ] {
            assert_eq!(read(goal), [(Purpose::Reach, keys.to_owned())], "{goal}");
        }
    }

    #[test]
    fn a_last_verb_after_a_filling_is_a_clause_of_its_own() {
        let purposes = |goal| clauses(goal).iter().map(|clause| clause.purpose).collect::<Vec<_>>();
        for goal in [
            "fill in the form and save",
            "enter my name and continue.",
            "fill in the form, continue",
            "fill in the form and then finish",
            "fill in the form and sign up",
            "remplir le formulaire et continuer",
            "remplis le formulaire puis envoie le",
            "fülle das Formular aus und speichern",
            "rellena el formulario y guardar",
        ] {
            assert_eq!(purposes(goal), [Purpose::Fill, Purpose::Do], "{goal}");
        }
        assert_eq!(purposes("enter name and town"), [Purpose::Fill]);
        assert_eq!(purposes("open Backup and restore"), [Purpose::Reach]);
    }

    #[test]
    fn only_the_names_in_a_description_may_be_pages_on_the_way() {
        for (goal, landmarks) in [
            ("open the green kettle in the shop", "green kettle shop"),
            ("open the page on shipping costs", "shipping costs"),
            ("add a kettle to the cart", "add kettle cart"),
            ("the page that lists every kettle", ""),
            ("boil water for a cup of Assam", "assam"),
            ("in the shop, find a pot that boils water", "shop"),
        ] {
            let clause = &clauses(goal)[0];
            let found = clause.terms.iter().filter(|term| term.is_key && term.is_landmark).map(|term| &*term.text);
            assert_eq!(found.collect::<Vec<_>>().join(" "), landmarks, "{goal}");
        }
    }

    #[test]
    fn the_gist_leaves_out_the_lead_in() {
        let gist = |goal| clauses(goal)[0].gist();
        assert_eq!(gist("I want to find the section on brewing a cup of tea"), "brewing a cup of tea");
        assert_eq!(gist("what is it"), "what is it");
    }

    #[test]
    fn a_pronoun_stands_for_what_the_clause_before_named() {
        assert_eq!(read("search for mugs and open its product page")[1], (Purpose::Reach, "mugs".to_owned()));
    }

    #[test]
    fn verbs_part_clauses_and_give_their_purpose() {
        let purposes = |goal| read(goal).into_iter().map(|(purpose, _)| purpose).collect::<Vec<_>>();
        assert_eq!(purposes("log in, search for mugs and then open the blue one"), {
            [Purpose::Do, Purpose::Search, Purpose::Reach]
        });
        assert_eq!(purposes("look up mugs in the shop search"), [Purpose::Search]);
        assert_eq!(purposes("fill in the form and submit"), [Purpose::Fill, Purpose::Do]);
        assert_eq!((purposes("").len(), purposes("then then").len()), (1, 1));
    }
}
