//! Whether an input moves, changes something or is sensitive. What cannot be classed changes.

use foxhand_protocol::{
    page::{Control, ControlKind, Facts, Located, State},
    step::{Button, Chord, Click, Effect, Verb},
};

use crate::{
    facts::ControlFacts,
    labels,
    sensitive::{activating, is_title, pressing},
    vocabulary::VOCABULARY,
    words,
};

/// The gravest of what the verb does to its receiver, and of a click on each control that it sets off.
pub fn judge(verb: &Verb, at: &Located) -> Effect {
    let own = judge_control(verb, &at.receiver);
    // An option does what its list does, unless it is sensitive itself.
    let is_covered = |control: &Control, effect: &Effect| control.role == "option" && *effect == Effect::Changes;
    let others = at.activates.iter().map(|control| (control, click(control)));
    others.filter(|(control, effect)| !is_covered(control, effect)).map(|(_, effect)| effect).fold(own, Effect::or)
}

/// What the verb does to this control, as far as the control itself tells.
pub fn judge_control(verb: &Verb, receiver: &Control) -> Effect {
    match verb {
        Verb::Hover | Verb::Click(Click { button: Button::Right, .. }) => Effect::Moves,
        Verb::Check { checked: false } if receiver.kind() == ControlKind::Toggle => Effect::Changes,
        Verb::Click(_) | Verb::Save { .. } => click(receiver),
        Verb::Type { submit: true, .. } => typing(receiver).or(press(&Chord::of("Enter"), receiver)),
        Verb::Type { .. } => typing(receiver),
        Verb::Press { chord, .. } => press(chord, receiver),
        Verb::Select { .. } | Verb::Set { .. } if arranges_the_view(receiver) => Effect::Moves,
        // Opening a list is a click, and so is a drag that ends where it began.
        _ => click(receiver).or(Effect::Changes),
    }
}

/// Opening or fetching an address can sign out or delete, as a click on a link to it would.
pub fn judge_address(url: &str) -> Effect {
    if url == "about:blank" {
        return Effect::Moves;
    }
    let facts = Facts { kind: ControlKind::Link, ..Facts::default() };
    click(&Control { href: Some(url.into()), facts: Some(facts.into()), ..Control::default() })
}

fn click(control: &Control) -> Effect {
    match activating(control) {
        Some(sensitive) => Effect::Sensitive(sensitive),
        None if only_moves(control) => Effect::Moves,
        None => Effect::Changes,
    }
}

fn only_moves(control: &Control) -> bool {
    let facts = control.facts();
    if control.takes_text() || control.kind() == ControlKind::List {
        return true;
    }
    if facts.method.is_some() || facts.confirmation.is_some() || control.kind() == ControlKind::Toggle {
        return false;
    }
    if facts.turns_page && control.destination().is_none() {
        let is_posted = facts.submits && facts.form.as_ref().is_none_or(|form| form.method != "get");
        return !is_posted && !facts.toggles && !VOCABULARY.commands.begin(&control.name);
    }
    if facts.submits {
        return is_in_search_form(control) && !VOCABULARY.commands.begin(&control.name);
    }
    match control.destination() {
        Some(_) => !is_command(control),
        None => facts.opens || control.is(State::Expanded) || control.role == "tab" || reveals(control),
    }
}

fn reveals(control: &Control) -> bool {
    let is_page_number = control.facts().landmark.as_deref() == Some("navigation") && words::is_number(&control.name);
    is_page_number || VOCABULARY.revealing.include(&control.name)
}

/// A link is a command if its address carries a token against forgery, or if the address or the label tell what to do.
fn is_command(link: &Control) -> bool {
    let Some(address) = link.address().filter(|address| address.is_web()) else { return true };
    let query = address.query();
    let is_about_something = !query.is_empty() || address.segments().iter().any(|part| part.contains(char::is_numeric));
    let is_verb = |verb: &Vec<String>| VOCABULARY.commands.leading(verb).is_some_and(|found| found.len() == verb.len());
    let label = words::plain(&link.name);
    let has_object = label.len() > 1 && !words::is_number(&label[1]) && !VOCABULARY.listings.has(&label[1]);
    // The page's own path has done nothing by being open, whatever it is called.
    let verbs = if link.facts().keeps_path { labels::verbs_in_query(&address) } else { labels::verbs_of(&address) };
    let commands = VOCABULARY.commands.leading(&label).filter(|_| has_object || !link.is_plain_link());
    // "Build now", to /build: the address bears a verb that no list needs to know.
    let urges = label.split_last().is_some_and(|(last, verb)| last == "now" && verbs.iter().any(|it| it == verb));
    query.iter().any(|(name, _)| VOCABULARY.token_parameters.include(name))
        || (is_about_something && !address.is_static_file() && (urges || verbs.iter().any(is_verb)))
        || commands.is_some_and(|verb| !is_title(link, verb))
}

/// Pages leave a form's method at `get` when a script sends it, so the method alone does not tell.
fn is_in_search_form(control: &Control) -> bool {
    control.facts().form.as_ref().is_some_and(|form| {
        let searches = form.has_search_field || VOCABULARY.view_state.occur_in(&form.submit_label);
        form.method == "get" && !form.has_password && searches
    })
}

fn arranges_the_view(field: &Control) -> bool {
    let is_posted = field.facts().form.as_ref().is_some_and(|form| form.method != "get");
    match field.kind() {
        ControlKind::SearchField => true,
        ControlKind::List => is_in_search_form(field) || (!is_posted && VOCABULARY.view_state.occur_in(&field.name)),
        _ => false,
    }
}

fn typing(field: &Control) -> Effect {
    if field.kind() == ControlKind::SearchField { Effect::Moves } else { Effect::Changes }
}

fn press(chord: &Chord, control: &Control) -> Effect {
    match pressing(chord, control) {
        Some(sensitive) => Effect::Sensitive(sensitive),
        None if matches!(chord.key.as_str(), "Tab" | "Escape") => Effect::Moves,
        None if chord.activates() && control.kind() == ControlKind::Link => click(control),
        None => typing(control),
    }
}
