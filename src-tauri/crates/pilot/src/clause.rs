//! One clause of a goal: what it asks for, and the words that a page must account for.

use foxhand_policy::{phrases::Phrases, sensitive::risk_named_by, words};

use crate::{
    lexicon::WORDS,
    token::{Token, texts},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// "Open the invoices".
    Open,
    /// "Where are the invoices?" Only links and menus are used.
    Ask,
    /// "Sort by price".
    Arrange,
    Search,
    Fill,
    /// "Click Save": the label of a link or of a button follows.
    Press,
    /// To on or off.
    Switch(bool),
    Change,
    /// It begins with no known verb: the name of a page, or the label of a button.
    Unknown,
}

impl Intent {
    pub fn only_looks(self) -> bool {
        matches!(self, Self::Open | Self::Ask | Self::Arrange | Self::Search)
    }

    pub fn changes(self) -> bool {
        matches!(self, Self::Fill | Self::Switch(_) | Self::Change)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// From 0.
    Nth(usize),
    Last,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub text: String,
    pub stem: String,
    pub is_name: bool,
    /// False for a word that only says what kind of thing is meant.
    pub is_required: bool,
    /// False for the words that say where it is.
    pub in_subject: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clause {
    pub intent: Intent,
    /// Its first word, lead-in apart.
    pub verb: String,
    /// All its words, as written.
    pub tokens: Vec<Token>,
    /// The words that count. A verb is among them if a label may bear it.
    pub terms: Vec<Term>,
    /// "The third story", with the index of the ordinal among the terms.
    pub position: Option<(Position, usize)>,
    /// It speaks of "this" page or thing.
    pub is_about_here: bool,
    /// "Page 3".
    pub names_page_number: bool,
}

impl Clause {
    pub fn new(mut tokens: &[Token], has_values: bool) -> Self {
        while let Some(length) = leading(&WORDS.verbs.lead_in, tokens).filter(|length| *length < tokens.len()) {
            if tokens[0].text == "first" && intent(&tokens[1..], has_values).0 == Intent::Unknown {
                break;
            }
            tokens = &tokens[length..];
        }
        let (intent, object) = intent(tokens, has_values);
        let terms = terms(object);
        let is_pointing = |token: &Token| WORDS.goal.pointing.has(&token.text) && !token.is_quoted;
        Self {
            intent,
            verb: tokens.first().map(|token| token.text.clone()).unwrap_or_default(),
            position: position(&terms),
            is_about_here: object.iter().any(is_pointing),
            names_page_number: object.windows(2).any(|pair| pair[0].text == "page" && words::is_number(&pair[1].text)),
            tokens: tokens.to_vec(),
            terms,
        }
    }

    /// Whether it only asks for the form that was filled to be sent.
    pub fn sends_form(&self) -> bool {
        let verbs = &WORDS.verbs;
        verbs.storing.has(&self.verb) || verbs.proceeding.has(&self.verb) || matches!(&*self.verb, "send" | "confirm")
    }

    /// "Rotate the logs" does, whatever its verb. "Rotating the logs" is a title.
    pub fn reads_as_command(&self) -> bool {
        let [first, second, _, ..] = &self.tokens[..] else { return false };
        let may_be_verb = !first.is_quoted && !words::is_stop(&first.text) && !first.text.ends_with("ing");
        may_be_verb && matches!(&*second.text, "the" | "a" | "an" | "my" | "our" | "this" | "all")
    }

    /// What stands in quotes, or else the names in it: something to search for.
    pub fn name(&self) -> Option<String> {
        let quoted: Vec<_> = self.tokens.iter().filter(|token| token.is_quoted).map(|token| &*token.text).collect();
        let names = self.terms.iter().filter(|term| term.is_name || self.intent == Intent::Search);
        let name = if quoted.is_empty() { names.map(|term| &*term.text).collect() } else { quoted };
        (!name.is_empty()).then(|| name.join(" "))
    }
}

/// How many of the first tokens are one of these phrases.
pub fn leading(phrases: &Phrases, tokens: &[Token]) -> Option<usize> {
    let unquoted = tokens.iter().take(4).take_while(|token| !token.is_quoted).count();
    phrases.leading(&texts(&tokens[..unquoted])).map(<[_]>::len)
}

/// What these words ask for, and of what.
pub fn intent(tokens: &[Token], has_values: bool) -> (Intent, &[Token]) {
    let verbs = &WORDS.verbs;
    let [first, .., last] = tokens else { return (bare_intent(tokens), tokens) };
    if matches!(&*last.text, "on" | "off") && !last.is_quoted && leading(&verbs.asking, tokens).is_none() {
        let start = usize::from(verbs.turning.has(&first.text));
        let is_statement = tokens[tokens.len() - 2].text == "is" && leading(&verbs.looking, tokens).is_none();
        if start == 1 || is_statement {
            return (Intent::Switch(last.text == "on"), &tokens[start..tokens.len() - 1]);
        }
    }
    if first.text == "edit" {
        return (if has_values { Intent::Change } else { Intent::Open }, tokens);
    }
    if first.text == "check" && matches!(&*last.text, "box" | "checkbox") {
        return (Intent::Switch(true), &tokens[1..]);
    }
    let kinds = [
        (&verbs.turning_on, Intent::Switch(true)),
        (&verbs.turning_off, Intent::Switch(false)),
        (&verbs.searching, Intent::Search),
        (&verbs.looking, Intent::Open),
        (&verbs.asking, Intent::Ask),
        (&verbs.arranging, Intent::Arrange),
        (&verbs.filling, Intent::Fill),
        (&verbs.pressing, Intent::Press),
    ];
    match kinds.into_iter().find_map(|(phrases, intent)| Some((intent, leading(phrases, tokens)?))) {
        Some((intent, length)) => (intent, &tokens[length..]),
        None => (bare_intent(tokens), tokens),
    }
}

fn bare_intent(tokens: &[Token]) -> Intent {
    match tokens.first().filter(|first| !first.is_quoted) {
        Some(first) if WORDS.verbs.searching.has(&first.text) => Intent::Search,
        Some(first) if WORDS.verbs.changes(&first.text) => Intent::Change,
        Some(_) if risk_named_by(&texts(&tokens[..tokens.len().min(2)]).join(" ")).is_some() => Intent::Change,
        _ => Intent::Unknown,
    }
}

fn terms(tokens: &[Token]) -> Vec<Term> {
    let mut terms: Vec<Term> = Vec::new();
    let mut in_subject = true;
    let has_content = tokens.iter().any(Token::counts);
    for (at, token) in tokens.iter().enumerate() {
        if WORDS.goal.scoping.has(&token.text) && !token.is_quoted && terms.iter().any(|term| term.is_required) {
            in_subject = false;
        }
        // A last "a" is a name, as in "server a".
        let is_letter = token.text == "a" && at + 1 == tokens.len();
        let counts = token.counts() || is_letter || (!has_content && !words::is_stop(&token.text));
        if !counts || WORDS.goal.pointing.has(&token.text) {
            continue;
        }
        // In "repository settings" the kind says which settings.
        let qualifies = tokens.get(at + 1).is_some_and(|next| next.counts() && !next.is_name && !next.is_quoted);
        let is_kind = WORDS.goal.kinds.has(&token.text) && !token.is_quoted && !token.is_name && !qualifies;
        let is_pointed_at = at > 0 && WORDS.goal.pointing.has(&tokens[at - 1].text);
        terms.push(Term {
            text: token.text.clone(),
            stem: words::stem(&token.text),
            is_name: token.is_name,
            is_required: !is_kind && (in_subject || !is_pointed_at),
            in_subject,
        });
    }
    if terms.iter().all(|term| !term.is_required) {
        terms.iter_mut().for_each(|term| term.is_required = true);
    }
    terms
}

/// An ordinal counts before one noun. "The second hand shop" is a shop.
fn position(terms: &[Term]) -> Option<(Position, usize)> {
    terms.iter().enumerate().filter(|(_, term)| !term.is_name || term.text.contains(char::is_numeric)).find_map(
        |(at, term)| {
            let nth = WORDS.goal.ordinals.iter().position(|ordinal| ordinal.has(&term.text)).map(Position::Nth);
            let position = nth.or(WORDS.goal.last.has(&term.text).then_some(Position::Last))?;
            let nouns = terms[at + 1..].iter().take_while(|noun| noun.in_subject == term.in_subject);
            (nouns.filter(|noun| noun.text != "search").count() == 1).then_some((position, at))
        },
    )
}
