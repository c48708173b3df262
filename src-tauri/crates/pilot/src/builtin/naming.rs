//! Whether a clause names a control that changes something: its label, its row and its direction, with no word left over.

use std::collections::HashSet;

use foxhand_policy::{
    facts::{ControlFacts, SurveyFacts},
    words,
};
use foxhand_protocol::{
    page::{Control, ControlKind},
    step::{Effect, Verb},
};

use super::{ordinal, reader::parts};
use crate::{
    clause::{Clause, Intent, Term},
    form,
    lexicon::WORDS,
    offer::{self, Offer},
    situation::Situation,
    token::{content, position_of, stems, texts},
};

/// The one control that the clause names, with what to do to it.
pub fn named(situation: Situation, offers: &[Offer]) -> Option<(usize, Verb)> {
    let clause = situation.clause();
    let mut found: Vec<(usize, usize, Verb)> = Vec::new();
    for at in offers.iter().filter_map(|offer| offer.members.iter().copied().find(|at| shares_a_word(situation, *at))) {
        let control = situation.control(at);
        let matched = match control.kind() {
            ControlKind::TextField | ControlKind::SearchField | ControlKind::FileInput => None,
            ControlKind::List => option(clause, control),
            _ if control.is_switch() => switch(clause, control),
            _ if control.is_plain_link() && offer::only_moves(situation.survey(), control) => None,
            _ => button(situation, control).map(|(exactness, rest)| (exactness, rest, Verb::click())),
        };
        if let Some((exactness, rest, verb)) = matched
            && accounts_for(situation, control, &rest)
        {
            found.push((exactness, at, verb));
        }
    }
    let best = found.iter().map(|(exactness, ..)| *exactness).max()?;
    found.retain(|(exactness, ..)| *exactness == best);
    let (_, at, verb) = match (clause.position, &found[..]) {
        (Some((position, _)), [_, _, ..]) => ordinal::nth(&found, position)?,
        (None, [only]) => only,
        _ => return None,
    };
    Some((*at, verb.clone()))
}

/// Spares most of a large page the closer look.
fn shares_a_word(situation: Situation, at: usize) -> bool {
    let control = situation.control(at);
    let has_verb = |text: &str| words::fold(text).contains(&situation.clause().verb);
    !control.is_plain_link()
        || has_verb(&control.name)
        || control.facts().tooltip.as_deref().is_some_and(has_verb)
        || situation.clause().intent == Intent::Press
}

/// How many words of the clause a label bears, and the terms that it leaves.
type Match<'a> = (usize, Vec<&'a Term>);

/// The terms that are left, if the label's words all stand in the clause in their order and in their very form.
fn take<'a>(label: &[String], terms: &'a [Term]) -> Option<Match<'a>> {
    let mut wanted = label.iter().peekable();
    let rest: Vec<_> = terms.iter().filter(|term| wanted.next_if(|word| **word == term.text).is_none()).collect();
    (wanted.peek().is_none() && !label.is_empty()).then_some((label.len() + 1, rest))
}

fn button<'a>(situation: Situation<'a>, control: &Control) -> Option<Match<'a>> {
    let clause = situation.clause();
    if words::plain(&control.name) == texts(&clause.tokens) && !clause.intent.only_looks() {
        return Some((usize::MAX, Vec::new()));
    }
    let labels = [Some(&control.name), control.facts().tooltip.as_ref()];
    let by_label = labels.into_iter().flatten().find_map(|label| {
        // "Add a link" does not add a comment, though "link" says little in a goal.
        let is_unsaid = |word: &String| WORDS.goal.filler.has(word) && !texts(&clause.tokens).contains(word);
        let has_other_object = words::plain(label).iter().any(is_unsaid);
        let is_object = |term: &&Term| term.is_required && term.in_subject && !term.is_name;
        let label = content(label);
        match clause.intent {
            // Here the verb is no term: "Disable alerts" for "turn alerts off".
            Intent::Switch(on) => {
                let (direction, object) = direction(&control.name)?;
                take(&object, &clause.terms)
                    .or_else(|| object.is_empty().then(|| (1, clause.terms.iter().collect())))
                    .filter(|_| direction == on)
            }
            Intent::Open | Intent::Arrange => {
                let shown = label.iter().skip_while(|word| WORDS.page.showing.has(word) || **word == clause.verb);
                take(&shown.cloned().collect::<Vec<_>>(), &clause.terms).filter(|(_, rest)| {
                    rest.iter().all(|term| !term.is_required)
                        || clause.intent == Intent::Arrange
                        || clause.verb == "edit"
                })
            }
            Intent::Ask | Intent::Search | Intent::Fill => None,
            _ => take(&label, &clause.terms).filter(|(_, rest)| {
                label.first() == clause.terms.first().map(|term| &term.text)
                    && !(has_other_object && rest.iter().any(is_object))
            }),
        }
    });
    by_label.or_else(|| storing_button(situation, control))
}

/// "Save" names "Update settings" and "add a comment" names "Comment", in the form that was filled.
fn storing_button<'a>(situation: Situation<'a>, control: &Control) -> Option<Match<'a>> {
    let clause = situation.clause();
    let field = situation
        .history()
        .next_back()
        .filter(|last| matches!(last.input.verb, Verb::Set { .. } | Verb::Check { .. } | Verb::Select { .. }))?
        .control()?;
    let is_of_form = form::buttons(situation, field).iter().any(|at| situation.control(*at).node == control.node);
    let label = content(&control.name);
    let (verb, object) = label.split_first()?;
    let goal: Vec<_> = stems(&situation.goal.args.goal).collect();
    let heading: Vec<_> = stems(situation.survey().main_heading().unwrap_or_default()).collect();
    let is_said = |word: &String| goal.contains(&words::stem(word)) || heading.contains(&words::stem(word));
    let is_object = object.is_empty() && clause.terms.iter().skip(1).any(|term| term.text == *verb);
    // "Add" or "Change" beside a field does something to that field, unless it submits the form.
    let stores = WORDS.verbs.storing.has(verb) || (WORDS.verbs.stores(verb) && control.facts().submits);
    let is_named =
        is_of_form && WORDS.verbs.stores(&clause.verb) && (is_object || (stores && object.iter().all(is_said)));
    let rest = clause.terms.iter().skip(1).filter(|term| !label.contains(&term.text));
    is_named.then(|| (usize::from(object.is_empty()), rest.collect()))
}

/// For a label such as "Enable backups": whether it turns on, and what.
fn direction(label: &str) -> Option<(bool, Vec<String>)> {
    let words = words::plain(label);
    let on = WORDS.verbs.turning_on.leading(&words).map(|verb| (true, verb.len()));
    let (on, length) = on.or(WORDS.verbs.turning_off.leading(&words).map(|verb| (false, verb.len())))?;
    Some((on, content(&words[length..].join(" "))))
}

/// A switch is set to a state. The box "Disable tracking" is ticked to disable tracking.
fn switch<'a>(clause: &'a Clause, control: &Control) -> Option<(usize, Vec<&'a Term>, Verb)> {
    let (means_on, label) = direction(&control.name).unwrap_or_else(|| (true, content(&control.name)));
    let (checked, (exactness, rest)) = match clause.intent {
        Intent::Switch(on) => (on == means_on, take(&label, &clause.terms)?),
        Intent::Press | Intent::Arrange if control.role == "radio" || clause.verb != "click" => {
            (true, take(&content(&control.name), &clause.terms)?)
        }
        _ => return None,
    };
    (checked || control.role != "radio").then_some((exactness, rest, Verb::Check { checked }))
}

/// "Sort by price" and "set the status to Paid" name a list and one of its options.
fn option<'a>(clause: &'a Clause, list: &Control) -> Option<(usize, Vec<&'a Term>, Verb)> {
    let sets = WORDS.verbs.editing.has(&clause.verb) && clause.intent == Intent::Change;
    let terms = &clause.terms[usize::from(sets).min(clause.terms.len())..];
    let said = texts(&clause.tokens);
    let options = list.options.iter().filter(|option| position_of(&words::plain(option), &said).is_some());
    let taken = options.filter_map(|option| Some((take(&content(option), terms)?, option)));
    let ((exactness, mut rest), option) = taken.max_by_key(|((exactness, _), _)| *exactness)?;
    let label = content(&list.name);
    let is_list_named = label.iter().all(|word| said.contains(word));
    rest.retain(|term| !label.contains(&term.text));
    let is_meant = match clause.intent {
        Intent::Change => sets && is_list_named && said.ends_with(&words::plain(option)),
        Intent::Press | Intent::Arrange => true,
        Intent::Open => foxhand_policy::judge_control(&Verb::Select { text: option.clone() }, list) == Effect::Moves,
        _ => false,
    };
    is_meant.then(|| (exactness, rest, Verb::Select { text: option.clone() }))
}

/// Whether the control's row, or else its page, is what the rest of the clause speaks of.
fn accounts_for(situation: Situation, control: &Control, rest: &[&Term]) -> bool {
    let clause = situation.clause();
    let ordinal = clause.position.map(|(_, at)| &clause.terms[at]);
    let is_idle = |term: &Term| {
        Some(term) == ordinal
            || (term.text == "new" && WORDS.verbs.creating.has(&clause.verb))
            || matches!(&*term.text, "box" | "checkbox" | "option")
    };
    let rest: Vec<_> = rest.iter().copied().filter(|term| !is_idle(term)).collect();
    let row = &control.facts().item;
    let is_form_button = control.facts().submits && situation.filled().next().is_some();
    if row.is_empty() || is_form_button {
        return is_about_page(situation, Some(control), &rest);
    }
    let subject = subject_of_page(situation);
    let is_kind = |word: &str| subject.contains(&words::stem(word)) || WORDS.goal.kinds.has(word);
    if ordinal.is_some() {
        return rest.iter().all(|term| !term.is_name && is_kind(&term.text));
    }
    let is_own_label = row.iter().all(|cell| content(cell) == content(&control.name));
    // A switch or a list is named by its label, whatever explanation stands beside it.
    let is_field = control.is_switch() || control.kind() == ControlKind::List;
    let says_what = content(&control.name).len() > 1 || clause.intent == Intent::Press;
    if rest.is_empty() && (is_own_label || is_field || says_what) {
        return true;
    }
    names_row(&rest, row, is_kind) && is_in_named_list(situation, control, &rest)
}

/// "From the basket" is not about a list under another heading of the basket's page.
fn is_in_named_list(situation: Situation, control: &Control, rest: &[&Term]) -> bool {
    let facts = control.facts();
    let heading = facts.section.iter().chain(&facts.outer_section).find(|heading| !facts.item.contains(heading));
    let Some(heading) = heading.filter(|own| situation.survey().main_heading() != Some(own)) else { return true };
    let known: HashSet<_> = facts.item.iter().chain([heading]).flat_map(|text| stems(text)).collect();
    rest.iter().all(|term| term.in_subject || !term.is_required || known.contains(&term.stem))
}

/// The words must be whole cells, the row's name among them: "Apollo" is not "Apollo 2", nor the row that Apollo owns.
fn names_row(rest: &[&Term], row: &[String], is_kind: impl Fn(&str) -> bool) -> bool {
    let mut left: Vec<_> =
        rest.iter().filter(|term| term.is_name || !is_kind(&term.text)).map(|term| term.text.clone()).collect();
    let name = row.iter().position(|cell| cell.contains(char::is_alphabetic)).unwrap_or(0);
    let mut has_name = false;
    for (index, cell) in row.iter().enumerate() {
        let mut words = content(cell);
        if position_of(&words, &left).is_none() {
            words.retain(|word| !is_kind(word));
        }
        if let Some(at) = position_of(&words, &left) {
            left.drain(at..at + words.len());
            has_name |= index <= name;
        }
    }
    has_name && left.is_empty()
}

/// The stems by which the page says what it is about.
fn subject_of_page(situation: Situation) -> HashSet<String> {
    let survey = situation.survey();
    let path = situation.address().segments().join(" ");
    [&survey.page.title, survey.main_heading().unwrap_or_default(), &path].into_iter().flat_map(stems).collect()
}

/// Whether these terms all speak of this page: a name as a whole name, and any other word as a word of its headings or form.
pub fn is_about_page(situation: Situation, control: Option<&Control>, rest: &[&Term]) -> bool {
    let survey = situation.survey();
    let section = control.and_then(|control| control.facts().section.as_deref());
    let mut names: Vec<&str> = survey.headings.iter().take(2).map(String::as_str).chain(section).collect();
    names.extend(parts(&survey.page.title));
    let mut known = subject_of_page(situation);
    known.extend(names.iter().copied().flat_map(stems));
    let has_form = situation.filled().next().is_some() || control.is_none();
    // "As a draft" asks for a box that is not ticked, or for another button.
    let is_other_choice = |field: &Control| {
        let was_set = situation.history().any(|event| event.control().is_some_and(|set| set.node == field.node));
        let is_passed_over = if field.is_switch() { !field.is_on() && !was_set } else { field.facts().submits };
        is_passed_over && control.is_some_and(|pressed| pressed.node != field.node)
    };
    let is_of_form = |field: &&Control| has_form && field.destination().is_none() && !field.is_in_margin();
    for field in survey.controls.iter().filter(is_of_form).filter(|field| !is_other_choice(field)) {
        known.extend(stems(&field.name).chain(field.facts().section.iter().flat_map(|section| stems(section))));
        names.extend(field.value.as_deref().filter(|_| field.takes_text()));
    }
    // The button that opened a form says what the form is for.
    known.extend(situation.trail().filter(|_| has_form).flat_map(|event| stems(event.label())));
    let is_bare = |control: &&Control| !has_form && content(&control.name).len() == 1;
    if control.filter(is_bare).is_some_and(|button| is_about_another_thing(situation, button, rest)) {
        return false;
    }
    let mut runs = rest.chunk_by(|one, other| one.is_name == other.is_name);
    runs.all(|run| match run[0].is_name {
        true => names.iter().any(|name| is_whole_name(run, name, situation.clause())),
        false => run.iter().all(|term| known.contains(&term.stem)),
    })
}

/// A bare "Delete" is about what its line names, or a heading of its own.
fn is_about_another_thing(situation: Situation, button: &Control, rest: &[&Term]) -> bool {
    let (facts, own) = (button.facts(), content(&button.name));
    let is_unsaid = |text: &str| {
        let is_said = |word: &String| rest.iter().any(|term| term.stem == words::stem(word));
        content(text).iter().any(|word| !own.contains(word) && !WORDS.goal.kinds.has(word) && !is_said(word))
    };
    let is_of_page =
        button.address().is_some_and(|to| to.shared_depth(&situation.address()) + 1 >= to.segments().len());
    let section = facts.section.as_deref().filter(|it| situation.survey().headings.first().is_none_or(|top| top != it));
    let is_aimed = !rest.is_empty() && !situation.clause().sends_form();
    is_aimed && !is_of_page && facts.context.as_deref().into_iter().chain(section).any(is_unsaid)
}

/// Whether all that the clause says of the form that was filled holds for it.
pub fn is_about_form(situation: Situation) -> bool {
    let clause = situation.clause();
    let counts = |term: &&Term| term.text != clause.verb && term.is_required && !WORDS.goal.filler.has(&term.text);
    is_about_page(situation, None, &clause.terms.iter().filter(counts).collect::<Vec<_>>())
}

/// Whether the text has these words with no further word of a name beside them.
fn is_whole_name(run: &[&Term], text: &str, clause: &Clause) -> bool {
    let wanted: Vec<_> = run.iter().map(|term| term.text.clone()).collect();
    let words: Vec<_> = words::split(text)
        .into_iter()
        .filter(|word| !words::is_stop(&word.text) || wanted.contains(&word.text))
        .collect();
    let Some(at) = position_of(&wanted, &words.iter().map(|word| word.text.clone()).collect::<Vec<_>>()) else {
        return false;
    };
    let extends = |index: usize| {
        words.get(index).is_some_and(|word| {
            let is_said =
                clause.terms.iter().any(|term| term.stem == words::stem(&word.text)) || WORDS.verbs.changes(&word.text);
            (word.capitalised || words::is_number(&word.text)) && !is_said
        })
    };
    !extends(at + wanted.len()) && (at == 0 || !extends(at - 1))
}
