//! A call's waypoints and goal, read as parts that are reached in turn.

use foxhand_policy::words;
use foxhand_protocol::goal::GoalArgs;

use crate::{
    clause::{Clause, Intent, intent, leading},
    lexicon::WORDS,
    token::{Token, position_of, texts, tokens},
};

#[derive(Debug)]
pub struct Goal {
    pub args: GoalArgs,
    /// Never empty.
    pub parts: Vec<Part>,
    /// The stems of the verbs that it forbids: "but do not submit it".
    pub forbidden: Vec<String>,
}

#[derive(Debug)]
pub struct Part {
    /// The waypoint or the goal that it is a clause of, as written.
    pub leg: String,
    /// The index of the first part of the next leg.
    pub leg_end: usize,
    pub clause: Clause,
}

impl Goal {
    pub fn new(args: GoalArgs) -> Self {
        let (mut parts, mut forbidden) = (Vec::new(), Vec::new());
        for leg in args.via.iter().filter(|waypoint| !waypoint.trim().is_empty()).chain([&args.goal]) {
            let mut tokens = tokens(&without_gloss(leg));
            forbidden.extend(take_prohibitions(&mut tokens));
            for value in &args.values {
                take_value(&mut tokens, &words::plain(&value.value));
            }
            let clauses = clauses(&tokens, !args.values.is_empty());
            let leg_end = parts.len() + clauses.len();
            parts.extend(clauses.into_iter().map(|clause| Part { leg: leg.clone(), leg_end, clause }));
        }
        Self { args, parts, forbidden }
    }

    /// Whether it is itself about signing in or out, or comes with a password, so that no saved login may step in.
    pub fn minds_login(&self) -> bool {
        let names_it = |clause: &Clause| {
            clause.verb == "logout"
                || (clause.intent.only_looks()
                    && clause.terms.iter().any(|term| WORDS.obstacles.signing_in.has(&term.text)))
        };
        let has_password = self.args.values.iter().any(|value| foxhand_policy::secrets::names_secret(&value.name));
        has_password || (0..self.parts.len()).any(|part| self.leg(part).any(names_it))
    }

    /// Whether signing in is all that it asks for.
    pub fn only_signs_in(&self) -> bool {
        !self.has_condition() && (0..self.parts.len()).all(|part| self.leg(part).all(|clause| clause.verb == "login"))
    }

    pub fn has_condition(&self) -> bool {
        self.args.until_url.is_some() || self.args.until_text.is_some()
    }

    pub fn is_waypoint(&self, part: usize) -> bool {
        self.parts[part].leg_end < self.parts.len()
    }

    /// The clauses of this part's waypoint or goal.
    pub fn leg(&self, part: usize) -> impl Iterator<Item = &Clause> {
        let leg_end = self.parts[part].leg_end;
        self.parts.iter().filter(move |other| other.leg_end == leg_end).map(|other| &other.clause)
    }

    pub fn forbids_sending(&self) -> bool {
        ["submit", "save", "send"].iter().any(|verb| self.forbidden.contains(&words::stem(verb)))
    }
}

/// "Move (rename) this page": a word in brackets after the verb says the same again.
fn without_gloss(text: &str) -> String {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [verb, gloss, ref rest @ ..]
            if WORDS.verbs.changes(gloss.trim_matches(['(', ')'])) && gloss.starts_with('(') =>
        {
            format!("{verb} {}", rest.join(" "))
        }
        _ => text.to_owned(),
    }
}

/// Only a prohibition of bare verbs is understood. Any other stays, and no control will account for its words.
fn take_prohibitions(tokens: &mut Vec<Token>) -> Vec<String> {
    let is_verb = |stem: &String| {
        WORDS.verbs.changing_lists().iter().flat_map(|verbs| verbs.words()).any(|verb| words::stem(verb) == *stem)
    };
    let (mut forbidden, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let start = at + leading(&WORDS.goal.forbidding, &tokens[at..]).unwrap_or(0);
        let span = tokens[start..].iter().take_while(|token| !token.follows_pause && !WORDS.goal.then.has(&token.text));
        let verbs: Vec<_> = span.clone().filter(|token| token.counts()).map(|token| words::stem(&token.text)).collect();
        if start > at && !verbs.is_empty() && verbs.iter().all(is_verb) {
            let end = start + span.count();
            at -= usize::from(at > 0 && WORDS.goal.and.has(&tokens[at - 1].text));
            tokens.drain(at..end);
            forbidden.extend(verbs);
        } else {
            at += 1;
        }
    }
    forbidden
}

/// In "set the status to Paid", the value is accounted for once it is placed.
fn take_value(tokens: &mut Vec<Token>, value: &[String]) {
    let Some(at) = position_of(value, &texts(tokens)).filter(|at| *at > 0) else { return };
    if WORDS.goal.introducing.has(&tokens[at - 1].text) {
        tokens.drain(at - 1..at + value.len());
    } else if WORDS.verbs.creating.has(&tokens[0].text) && tokens[at].is_name {
        tokens.drain(at..at + value.len());
    }
}

/// A clause begins after "then", and after "and" or a comma if a verb follows: "Backup and Restore" is one name.
fn clauses(tokens: &[Token], has_values: bool) -> Vec<Clause> {
    let is_word = |token: &Token, list: &foxhand_policy::phrases::Phrases| !token.is_quoted && list.has(&token.text);
    let mut spans: Vec<&[Token]> = Vec::new();
    let mut start = 0;
    for at in 1..tokens.len() {
        let (before, token) = (&tokens[at - 1], &tokens[at]);
        let follows_then = is_word(before, &WORDS.goal.then);
        let follows_and = is_word(before, &WORDS.goal.and);
        let is_verb =
            !token.is_name && !words::is_stop(&token.text) && intent(&tokens[at..], true).0 != Intent::Unknown;
        if follows_then || (is_verb && (follows_and || token.follows_pause)) {
            spans.push(&tokens[start..at]);
            start = at;
        }
    }
    spans.push(&tokens[start..]);

    let mut clauses: Vec<Clause> = Vec::new();
    for mut span in spans {
        while let [rest @ .., last] = span
            && (is_word(last, &WORDS.goal.and) || is_word(last, &WORDS.goal.then))
        {
            span = rest;
        }
        let mut clause = Clause::new(span, has_values);
        let previous = clauses.last().map(|previous| previous.intent);
        // A change is confirmed anyway, and "go to A, then to B" goes on looking.
        if span.is_empty() || (clause.verb == "confirm" && previous == Some(Intent::Change) && !has_values) {
            continue;
        }
        if words::is_stop(&span[0].text) && clause.intent == Intent::Unknown && WORDS.goal.scoping.has(&span[0].text) {
            clause.intent = Intent::Open;
        }
        clauses.push(clause);
    }
    if clauses.is_empty() {
        clauses.push(Clause::new(&[], has_values));
    }
    clauses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(goal: &str) -> Vec<(Intent, String)> {
        let words = |clause: &Clause| clause.terms.iter().map(|term| &*term.text).collect::<Vec<_>>().join(" ");
        Goal::new(GoalArgs::new(goal)).parts.iter().map(|part| (part.clause.intent, words(&part.clause))).collect()
    }

    #[test]
    fn a_clause_begins_at_a_verb_and_not_within_a_name() {
        assert_eq!(read("go to Backup and Restore"), [(Intent::Open, "backup restore".into())]);
        assert_eq!(read("click \"Save and close\""), [(Intent::Press, "save close".into())]);
        assert_eq!(
            read("log in, then open the invoices"),
            [(Intent::Change, "login".into()), (Intent::Open, "invoices".into())]
        );
        assert_eq!(read("open the audit log in Acme"), [(Intent::Open, "audit log acme".into())]);
    }

    #[test]
    fn a_switch_has_a_direction_and_a_question_has_none() {
        for goal in ["turn off alerts", "switch alerts off", "set alerts to off", "make sure alerts is off"] {
            assert_eq!(read(goal), [(Intent::Switch(false), "alerts".into())], "{goal}");
        }
        assert_eq!(read("check whether alerts is off")[0].0, Intent::Ask);
    }

    #[test]
    fn only_a_prohibition_of_bare_verbs_is_understood() {
        let goal = Goal::new(GoalArgs::new("fill in the form, but do not submit it"));
        assert!(goal.forbids_sending() && goal.parts.len() == 1);
        assert_eq!(read("archive all but not Apollo"), [(Intent::Change, "archive all but not apollo".into())]);
    }
}
