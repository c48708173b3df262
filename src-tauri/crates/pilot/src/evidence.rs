//! How a change went. Only what the page shows counts as success, and never the mere absence of an error.

use std::collections::HashSet;

use foxhand_policy::{
    address::Address,
    facts::{ControlFacts, SurveyFacts},
    phrases::Phrases,
    vocabulary::VOCABULARY,
    words,
};
use foxhand_protocol::{
    page::{Control, ControlKind, State, Survey},
    step::Verb,
    text::{quote, shorten},
};

use crate::{
    event::{Event, Purpose},
    lexicon::WORDS,
    obstacle, offer,
    reason::Reason,
    refusal,
    situation::Situation,
    token::{content, stems},
};

/// A new page says how an action went within its first lines.
const OPENING_LINES: usize = 4;
/// A shorter value may stand on a page by chance.
const TELLING_VALUE: usize = 4;
/// How many words of its own a message of success may have, such as a new record's number.
const MOST_NEWS: usize = 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Evidence {
    /// The page is the one that the goal names.
    Arrival,
    /// The new state was read back.
    State,
    /// The page's own words.
    Message(String),
    Download,
    /// `untilUrl` or `untilText`.
    Condition,
}

impl Evidence {
    pub fn explain(&self) -> String {
        match self {
            Self::Arrival => "The goal is reached.".to_owned(),
            Self::State => "The goal is reached: the page shows the new state.".to_owned(),
            Self::Message(text) => format!("The goal is reached: the page says {}.", quote(&shorten(text, 200))),
            Self::Download => "The goal is reached: a file was downloaded.".to_owned(),
            Self::Condition => "The until condition holds.".to_owned(),
        }
    }
}

/// The latest change, and the page that followed it.
pub struct Aftermath<'a> {
    situation: Situation<'a>,
    /// The change itself, without the answer to its question.
    pub change: &'a Event,
    last: &'a Event,
    /// The fields that were filled for it.
    filled: Vec<&'a Event>,
}

impl<'a> Aftermath<'a> {
    /// `None` unless the last thing done for the present part was a change.
    pub fn of(situation: Situation<'a>) -> Option<Self> {
        let last = situation.last().filter(|last| last.is_change())?;
        let mut earlier = situation.history().rev().skip_while(|event| event.purpose == Purpose::Confirm);
        let change = earlier.next()?;
        let is_on_form = |event: &&Event| event.before.survey.page.document == change.before.survey.page.document;
        let filled = earlier.take_while(is_on_form).filter(|event| event.purpose == Purpose::Fill).collect();
        Some(Self { situation, change, last, filled })
    }

    pub fn target(&self) -> String {
        self.change.control().map(offer::title).unwrap_or_default()
    }

    /// A sign that it failed.
    pub fn failure(&self) -> Option<Reason> {
        let now = self.now();
        let invalid = now.controls.iter().find(|control| control.is(State::Invalid) && !self.filled.is_empty());
        let complaint = refusal::marked_as_error(&self.last.outcome)
            .or_else(|| self.said().into_iter().find(|it| self.complains(it)));
        if let Some(request) = refused_request(self.last) {
            Some(Reason::Rejected(self.target(), request))
        } else if let Some(field) = invalid.filter(|_| self.is_form_back() && !self.is_form_emptied()) {
            Some(Reason::Invalid(offer::title(field), field.problem.clone()))
        } else if let Some(field) = self.altered_field() {
            Some(Reason::Rejected(self.target(), format!("{} now holds another value.", offer::title(field))))
        } else if let Some(obstacle) = obstacle::on(now).filter(|_| !self.verbs().contains(&"logout".to_owned())) {
            Some(Reason::Obstacle(obstacle))
        } else {
            complaint.map(|text| Reason::Rejected(self.target(), format!("It says {}.", quote(&shorten(text, 200)))))
        }
    }

    /// A sign that it worked. Any `failure` outweighs it.
    pub fn success(&self) -> Option<Evidence> {
        if self.last.downloaded() {
            return Some(Evidence::Download);
        }
        if matches!(self.change.input.verb, Verb::Check { .. } | Verb::Select { .. }) {
            return self.holds_state().then_some(Evidence::State);
        }
        let is_good_news =
            |text: &&str| self.own_words(text).split(['.', '!']).any(|part| self.reports_success(part, text));
        let message = self.said().into_iter().find(is_good_news).filter(|text| self.is_plain_news(text));
        let shows_state = || match self.verbs().contains(&"login".to_owned()) {
            true => self.is_signed_in(),
            false => {
                self.shows_choice()
                    || self.shows_values()
                    || self.is_row_gone()
                    || self.offers_opposite()
                    || self.has_gone_on()
            }
        };
        message.map(|text| Evidence::Message(text.to_owned())).or_else(|| shows_state().then_some(Evidence::State))
    }

    fn now(&self) -> &'a Survey {
        self.situation.survey()
    }

    fn before(&self) -> &'a Survey {
        &self.change.before.survey
    }

    fn is_new_document(&self) -> bool {
        self.now().page.document != self.before().page.document
    }

    pub fn new_passages(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let earlier = self.before().passages.iter().chain(&self.last.before.survey.passages);
        let known: HashSet<_> = earlier.collect();
        self.now().passages.iter().filter(move |passage| !known.contains(passage)).map(String::as_str)
    }

    /// What the page has said since: its messages, and the first of what is new on it.
    fn said(&self) -> Vec<&'a str> {
        self.last.outcome.messages().chain(self.new_passages().take(OPENING_LINES)).collect()
    }

    /// The verbs of the control and of the clause.
    fn verbs(&self) -> Vec<String> {
        let label = words::plain(self.change.label());
        label.into_iter().take(1).chain([self.situation.clause().verb.clone()]).collect()
    }

    fn values(&self) -> impl Iterator<Item = (&'a Control, &'a str)> {
        self.filled.iter().filter_map(|event| event.control().zip(event.input.verb.typed()))
    }

    /// A text without what was entered, which tells of neither success nor failure.
    fn own_words(&self, text: &str) -> String {
        let is_telling = |value: &&str| value.len() >= TELLING_VALUE || WORDS.outcome.failure.occur_in(value);
        let values = self.values().map(|(_, value)| value).filter(is_telling);
        values.fold(text.to_owned(), |text, value| text.replace(value, " "))
    }

    /// The past of the action's own verb is no complaint: "Rejected" after "Reject".
    fn complains(&self, text: &str) -> bool {
        let mut words = words::plain(&self.own_words(text));
        words.retain(|word| !self.is_past_of_verb(word));
        let is_partial = |span: &[String]| {
            span[1] == "of" && span[0] != span[2] && [&span[0], &span[2]].iter().all(|it| words::is_number(it))
        };
        let is_message = self.last.outcome.messages().any(|message| message == text);
        WORDS.outcome.failure.occurrences(&words).next().is_some() || (is_message && words.windows(3).any(is_partial))
    }

    /// Whether the page says little that the goal and its form do not explain. More may be a catch, for Claude to read.
    fn is_plain_news(&self, text: &str) -> bool {
        let (before, outcome) = (self.before(), &WORDS.outcome);
        let row = self.change.control().into_iter().flat_map(|control| &control.facts().item);
        let fields = self.values().flat_map(|(field, value)| [&field.name, value]);
        let about = [&self.situation.goal.args.goal, &before.page.title].into_iter().chain(before.headings.first());
        let texts = about.chain(row).map(String::as_str).chain(fields).chain([self.change.label()]);
        let known: HashSet<_> = texts.flat_map(stems).collect();
        let usual = [
            &outcome.success,
            &outcome.stored,
            &outcome.thanks,
            &outcome.greetings,
            &outcome.finished,
            &outcome.auxiliaries,
        ];
        let is_explained = |word: &String| {
            known.contains(&words::stem(word)) || self.is_past_of_verb(word) || usual.iter().any(|list| list.has(word))
        };
        let is_plain = |text: &str| content(text).iter().filter(|word| !is_explained(word)).count() <= MOST_NEWS;
        // A page that is titled like the link explains the action, and has not taken it.
        let is_about_it = self.is_new_document()
            && self.change.control().is_some_and(ControlFacts::is_plain_link)
            && self.now().main_heading().is_some_and(|heading| content(heading) == content(self.change.label()));
        let mut messages = self.last.outcome.messages();
        is_plain(text) && messages.all(is_plain) && (!is_about_it || self.last.outcome.messages().any(|it| it == text))
    }

    /// A field that now holds neither what was entered nor what it held before, as after a limit was applied.
    fn altered_field(&self) -> Option<&'a Control> {
        self.filled.iter().find_map(|event| {
            let (field, entered) = (event.control()?, event.outcome.acted.value.as_deref()?);
            let now = self.same_field(field).filter(|now| now.takes_text() && now.value != field.value)?;
            let number = |text: &str| text.trim().parse::<f64>().ok();
            let letters = |text: &str| words::plain(text).concat();
            let held = now.value.as_deref()?;
            let is_same =
                letters(held) == letters(entered) || number(held).is_some_and(|it| number(entered) == Some(it));
            (!is_same && !held.is_empty() && !held.ends_with('…')).then_some(now)
        })
    }

    fn is_past_of_verb(&self, word: &str) -> bool {
        self.verbs().iter().any(|verb| match WORDS.outcome.irregular.get(verb) {
            Some(past) => past == word,
            None => word.ends_with("ed") && words::stem(word) == words::stem(verb),
        })
    }

    /// For one sentence of a text.
    fn reports_success(&self, sentence: &str, text: &str) -> bool {
        let (outcome, words) = (&WORDS.outcome, words::plain(sentence));
        let has = |phrases: &Phrases| phrases.occurrences(&words).next().is_some();
        if sentence.contains('?') || has(&VOCABULARY.negations) || has(&outcome.pending) {
            return false;
        }
        let stores = self.verbs().iter().any(|verb| WORDS.verbs.stores(verb));
        let is_message = self.last.outcome.messages().any(|message| message.contains(text));
        // "Updated 3 May" is a date, and "Saved items" a heading.
        let tells_of_action = |(at, word): (usize, &String)| {
            let is_statement =
                is_message || at + 1 == words.len() || (at > 0 && outcome.auxiliaries.has(&words[at - 1]));
            let leads_on = words.get(at + 1).is_some_and(|next| next == "to" || next == "from");
            // "Upgrade to have it saved" tells of no more than a wish.
            let is_wish = words[..at].iter().any(|earlier| earlier == "to") && !is_message;
            (is_statement || leads_on)
                && !is_wish
                && (self.is_past_of_verb(word) || (stores && outcome.stored.has(word)))
        };
        let has_catch = || {
            let is_negated = self.said().iter().any(|text| VOCABULARY.negations.occur_in(text));
            is_negated || self.is_form_back() || self.asks_for_more() || self.asks_for_code()
        };
        // After most actions, a page that says "Welcome back" is a login or a start page.
        let is_greeted = self.verbs().iter().any(|verb| outcome.greeted.has(verb));
        let is_astray = !is_greeted && self.said().iter().any(|text| outcome.greetings.begin(text));
        let is_polite = outcome.thanks.begin(sentence) || outcome.greetings.begin(sentence);
        let is_courteous = is_polite && !is_astray && !has_catch();
        has(&outcome.success)
            || outcome.finished.include(sentence)
            || (is_message
                && matches!(&words[..], [verb, end] if self.verbs().contains(verb) && outcome.finished.has(end)))
            || is_courteous
            || words.iter().enumerate().any(tells_of_action)
    }

    fn same_field(&self, field: &Control) -> Option<&'a Control> {
        let is_same = |other: &&Control| {
            (&other.role, &other.name, &other.facts().item) == (&field.role, &field.name, &field.facts().item)
        };
        let controls = &self.now().controls;
        controls.iter().find(|other| other.node == field.node).or_else(|| controls.iter().find(is_same))
    }

    fn is_form_back(&self) -> bool {
        self.values().any(|(field, _)| self.same_field(field).is_some())
    }

    fn is_form_emptied(&self) -> bool {
        self.values().all(|(field, value)| self.same_field(field).is_none_or(|now| now.value.as_deref() != Some(value)))
    }

    /// A preview or a further stage has a new button that goes on.
    fn asks_for_more(&self) -> bool {
        self.now().controls.iter().any(|control| {
            let label = words::plain(&control.name);
            let goes_on =
                label.first().is_some_and(|verb| matches!(&**verb, "confirm" | "verify" | "submit" | "finish"))
                    || WORDS.verbs.proceeding.include(&control.name);
            control.kind() == ControlKind::Button && goes_on && !control.is_in_margin()
        })
    }

    /// The field has the wanted state after the page has come to rest.
    fn holds_state(&self) -> bool {
        let Some(now) = self.change.control().and_then(|field| self.same_field(field)) else { return false };
        match &self.change.input.verb {
            Verb::Check { checked } => now.is_on() == *checked,
            _ => now.value.is_some() && now.value == self.last.outcome.acted.value,
        }
    }

    /// A list now holds the option that was clicked.
    fn shows_choice(&self) -> bool {
        let Some(option) = self.change.control().filter(|control| control.role == "option") else { return false };
        let holders = |survey: &Survey| {
            let lists = survey.controls.iter().filter(|list| list.kind() == ControlKind::List);
            lists.filter(|list| list.value.as_ref() == Some(&option.name)).count()
        };
        holders(self.now()) > holders(self.before())
    }

    /// A value now stands on the page as a text of its own, or the form was loaded afresh and holds them all.
    fn shows_values(&self) -> bool {
        let action = self.change.control().and_then(|button| button.facts().form.as_ref());
        let is_direct_answer = self.is_new_document()
            && !self.now().was_redirected
            && action.is_some_and(|form| Address::new(&form.action).has_path_of(&self.situation.address()));
        if self.values().next().is_none() || is_direct_answer || self.asks_for_more() {
            return false;
        }
        let letters =
            |text: &str| words::plain(text).into_iter().filter(|word| !words::is_number(word)).collect::<Vec<_>>();
        let cells: Vec<_> = self.new_passages().flat_map(|passage| passage.split(" | ")).map(letters).collect();
        let is_shown = |(field, value): (&Control, &str)| {
            field.takes_text() && letters(value).concat().len() >= TELLING_VALUE && cells.contains(&letters(value))
        };
        let is_kept = |(field, value): (&Control, &str)| {
            self.same_field(field).is_some_and(|now| now.value.as_deref() == Some(value))
        };
        let was_reloaded = self.is_new_document() && self.now().was_redirected;
        (self.values().any(is_shown) && self.is_form_emptied())
            || (was_reloaded && self.values().all(is_kept) && self.said().is_empty())
    }

    fn is_row_gone(&self) -> bool {
        let Some(row) = self.change.control().map(|control| &control.facts().item).filter(|row| !row.is_empty()) else {
            return false;
        };
        let (before, now) = (self.before(), self.now());
        let is_same_list = Address::new(&before.page.url).has_path_of(&self.situation.address())
            && before.main_heading() == now.main_heading()
            && now.controls.iter().all(|control| control.facts().overlay.is_none() || self.was_there(control));
        let count = |survey: &Survey| survey.passages.iter().filter(|passage| passage.contains(&row[0])).count();
        is_same_list && count(now) < count(before) && now.controls.iter().all(|control| control.facts().item != *row)
    }

    fn was_there(&self, control: &Control) -> bool {
        self.before().controls.iter().any(|old| (&old.role, &old.name) == (&control.role, &control.name))
    }

    /// "Close issue" has become "Reopen issue", or "Watch" has become "Unwatch".
    fn offers_opposite(&self) -> bool {
        let Some((control, verb)) = self.change.control().zip(words::plain(self.change.label()).into_iter().next())
        else {
            return false;
        };
        let is_opposite = |other: &str| {
            other.strip_prefix("un") == Some(&verb)
                || verb.strip_prefix("un") == Some(other)
                || WORDS
                    .outcome
                    .opposites
                    .iter()
                    .any(|pair| other != verb && pair.contains(&verb) && pair.iter().any(|it| it == other))
        };
        let count = |survey: &Survey, is_counted: &dyn Fn(&str) -> bool| {
            let peers =
                survey.controls.iter().filter(|other| other.facts().item.first() == control.facts().item.first());
            peers.filter(|other| words::plain(&other.name).first().is_some_and(|first| is_counted(first))).count()
        };
        count(self.now(), &is_opposite) > count(self.before(), &is_opposite)
            && count(self.now(), &|first| first == verb) < count(self.before(), &|first| first == verb)
    }

    /// "Continue" asks for no more than the next stage.
    fn has_gone_on(&self) -> bool {
        let is_elsewhere = self.now().main_heading() != self.before().main_heading()
            && !Address::new(&self.before().page.url).has_path_of(&self.situation.address());
        WORDS.verbs.proceeding.has(&self.situation.clause().verb) && is_elsewhere && !self.is_form_back()
    }

    /// A small page with a field is a further stage.
    fn asks_for_code(&self) -> bool {
        let main: Vec<_> = self.now().controls.iter().filter(|control| !control.is_in_margin()).collect();
        main.len() < 8 && main.iter().any(|control| control.kind() == ControlKind::TextField)
    }

    /// The page offers to sign out or bears the account's name, and does not ask for a code.
    fn is_signed_in(&self) -> bool {
        let controls = &self.now().controls;
        let accounts: Vec<_> =
            self.values().filter(|(field, _)| !field.is_password()).map(|(_, value)| content(value)).collect();
        let mut labels = controls.iter().flat_map(|control| control.facts().holds.iter().chain([&control.name]));
        !self.asks_for_code()
            && !controls.iter().any(ControlFacts::is_password)
            && labels
                .any(|label| words::plain(label).contains(&"logout".to_owned()) || accounts.contains(&content(label)))
    }
}

/// A sentence about a change that the event asked of the page's own server, if that was refused.
pub fn refused_request(event: &Event) -> Option<String> {
    refusal::of_request(&event.outcome, &event.before.survey.page.url)
}
