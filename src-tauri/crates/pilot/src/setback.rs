//! What to do after a step that did not go as meant.

use foxhand_policy::sensitive::sensitive_dialog;
use foxhand_protocol::{
    Code,
    page::{Dialog, Sent, Unanswered},
    step::{Allowance, DialogAnswer, Effect, Verb},
    text::{quote, shorten},
};

use crate::{
    confirmation,
    ending::Next,
    event::{Event, Move, Purpose},
    obstacle, offer,
    reason::Reason,
    situation::Situation,
};

/// Whether a step's error is the page's doing or the user's, so that the client can go on from it. Others are faults.
pub fn is_setback(code: Code) -> bool {
    use Code::*;
    matches!(
        code,
        StaleRef | NotActionable | NotFound | Ambiguous | BadArgument | NeedsApproval | NotAllowed | DialogOpen
    )
}

/// Asked right after a step, with the page as it was before, since the page may not be readable now.
/// `dialog` is the one that is open.
pub fn after_step(situation: Situation, dialog: Option<&Dialog>) -> Option<Next> {
    let (last, earlier) = situation.events.split_last()?;
    let target = situation.controls().filter(|(_, control)| last.control().is_some_and(|it| it.node == control.node));
    let stop = |reason| Some(Next::HandBack(reason, target.clone().map(|(at, _)| at).collect()));
    if let Some(dialog) = dialog {
        let told = format!("A {} dialog asks {}.", dialog.kind, quote(&shorten(&dialog.message, 300)));
        let answer = accept(situation, last, dialog).filter(|_| last.outcome.left_dialog_open());
        return Some(answer.map_or(Next::hand_back(Reason::Dialog(told)), Next::Step));
    }
    let Some(error) = &last.outcome.error else {
        let is_altered = last.outcome.acted.altered && last.purpose == Purpose::Fill;
        return if is_altered { stop(Reason::Altered(offer::title(last.control()?))) } else { None };
    };
    if last.outcome.sent != Sent::No && last.purpose == Purpose::Fill && error.code == Code::NotActionable {
        return stop(Reason::Altered(offer::title(last.control()?)));
    }
    if last.outcome.sent != Sent::No {
        return Some(Next::hand_back(Reason::Refused(error.clone())));
    }
    let is_first_failure = earlier.last().is_none_or(Event::happened);
    let has_banner = situation.controls().any(|(_, control)| obstacle::is_in_cookie_banner(control));
    match error.code {
        Code::StaleRef if is_first_failure => None,
        Code::NotActionable if is_first_failure && has_banner => None,
        _ if last.purpose == Purpose::Reveal
            && last.control().is_some_and(|it| !obstacle::is_in_cookie_banner(it))
            && is_first_failure =>
        {
            None
        }
        _ => stop(Reason::Refused(error.clone())),
    }
}

fn accept(situation: Situation, change: &Event, dialog: &Dialog) -> Option<Move> {
    let effect = sensitive_dialog(&dialog.message).map_or(Effect::Changes, Effect::Sensitive);
    let allows = confirmation::allowance(situation.goal, change, &effect);
    let confirms = dialog.kind == "confirm" && confirmation::is_about(situation.goal, change, &dialog.message);
    let verb = Verb::Answer(DialogAnswer { accept: true, text: None });
    (change.purpose == Purpose::Change && confirms && effect.needs() <= allows)
        .then(|| Move::new(Purpose::Confirm, situation.part, verb, None).allowing(allows))
}

/// A server that has not answered, or a cookie banner that is in the way.
pub fn on_page(situation: Situation) -> Option<Next> {
    if let Some(last) = situation.last().filter(|last| is_unanswered(situation, last)) {
        return Some(Next::hand_back(Reason::Unanswered(last.control().map(offer::title).unwrap_or_default())));
    }
    let banner: Vec<_> = situation.controls().filter(|(_, control)| obstacle::is_in_cookie_banner(control)).collect();
    let was_covered = situation.events.last().and_then(|last| last.outcome.error.as_ref());
    let is_in_the_way = banner.len() == situation.survey().controls.len()
        || was_covered.is_some_and(|error| error.code == Code::NotActionable);
    if banner.is_empty() || !is_in_the_way || offer::is_about_cookies(situation) {
        return None;
    }
    let decline =
        banner.iter().find(|(_, control)| obstacle::declines_cookies(control) && !offer::is_used(situation, control));
    Some(match decline {
        Some((_, button)) => Next::Step(
            Move::new(Purpose::Reveal, situation.part, Verb::click(), Some(button)).allowing(Allowance::Changing),
        ),
        None => Next::HandBack(Reason::CookieBanner, banner.iter().map(|(at, _)| *at).collect()),
    })
}

/// Whether a server still owes the answer that would tell how the action went.
fn is_unanswered(situation: Situation, last: &Event) -> bool {
    let acted = &last.outcome.acted;
    match situation.survey().page.unanswered.or(acted.page.unanswered.filter(|it| *it == Unanswered::Request)) {
        Some(Unanswered::Navigation) => true,
        Some(Unanswered::Request) => last.is_change() && !acted.navigated,
        None => false,
    }
}
