//! Nobody reads a routine's pages as it goes, so each of its steps is checked for signs that it went wrong.

use foxhand_pilot::refusal;
use foxhand_policy::facts::ControlFacts;
use foxhand_protocol::{
    Code, Error, Result,
    page::TakeSurvey,
    step::{Outcome, Verb},
    text::quote,
};
use foxhand_routine::Loose;

use super::parse::Planned;
use crate::{tab::Tab, trail};

pub async fn check(tab: &Tab<'_>, planned: &Planned, loose: &[Loose], verb: &Verb, outcome: &Outcome) -> Result<()> {
    if trail::chose_by_part(verb, outcome) && !loose.contains(&Loose::Text) {
        let message = format!(
            "The list has no option of just that name, and now holds {}.",
            quote(outcome.acted.value.as_deref().unwrap_or_default())
        );
        return Err(Error::new(Code::NotFound, message, "If that is the one, give its whole name."));
    }
    // What the step expects is better evidence than any of these.
    if !outcome.has_changed() || verb.is_entry() || planned.expect.is_some() || outcome.raised_dialog() {
        return Ok(());
    }
    let was_form =
        matches!(verb, Verb::Type { .. }) || outcome.receiver.as_ref().is_some_and(|button| button.facts().submits);
    let entered: Vec<_> = tab.call.client.state().trail.values.iter().map(|given| given.value.clone()).collect();
    let mut sign = refusal::of_request(outcome, &tab.url()).or_else(|| refusal::in_messages(outcome, &entered));
    if sign.is_none() && (was_form || outcome.acted.navigated) {
        sign = refusal::on_page(&tab.read(TakeSurvey { settle: true }).await?, was_form);
    }
    let Some(sign) = sign else { return Ok(()) };
    if let Some(done) = tab.call.client.state().trail.steps.last_mut() {
        done.was_refused = true;
    }
    Err(Error::new(
        Code::NotActionable,
        format!("It was sent, and may not have been taken. {sign}"),
        "See on the page what came of it.",
    ))
}
