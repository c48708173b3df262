//! Signs that a page did not take what was sent, for steps that no goal stands behind.

use foxhand_policy::{
    facts::{ControlFacts, SurveyFacts},
    sites::site_of,
    vocabulary::VOCABULARY,
};
use foxhand_protocol::{
    page::{Happening, State, Survey},
    step::Outcome,
    text::{quote, shorten},
};

use crate::{lexicon::WORDS, login, offer};

/// A sentence about a change that was asked of the page's own server, if that was refused.
pub fn of_request(outcome: &Outcome, page: &str) -> Option<String> {
    let site = site_of(page);
    outcome.happenings.iter().find_map(|happening| match happening {
        Happening::FailedRequest { method, url, status, .. } if method != "GET" && site_of(url) == site => {
            Some(match status {
                Some(status) => format!("Its {method} request was answered with HTTP {status}."),
                None => format!("Its {method} request got no answer."),
            })
        }
        _ => None,
    })
}

/// A sentence about a message that complains. What was `entered` is no complaint, whatever it says.
pub fn in_messages(outcome: &Outcome, entered: &[String]) -> Option<String> {
    let complains = |message: &&str| {
        let own = entered
            .iter()
            .filter(|text| text.len() > 2)
            .fold((*message).to_owned(), |own, text| own.replace(text, " "));
        WORDS.outcome.failure.occur_in(&own) && !is_success(&own)
    };
    let complaint = marked_as_error(outcome).or_else(|| outcome.messages().find(complains));
    complaint.map(|message| format!("The page says {}.", quote(&shorten(message, 200))))
}

/// Some sites show a deletion's success in red.
pub(crate) fn marked_as_error(outcome: &Outcome) -> Option<&str> {
    outcome.happenings.iter().find_map(|happening| match happening {
        Happening::Message { text, is_error: true } if !is_success(text) => Some(text.as_str()),
        _ => None,
    })
}

fn is_success(message: &str) -> bool {
    WORDS.outcome.success.occur_in(message) && !VOCABULARY.negations.occur_in(message)
}

/// A sentence about the page that followed, if it is an error page, a login wall or a form with a faulty field.
pub fn on_page(survey: &Survey, was_form: bool) -> Option<String> {
    let invalid = survey.controls.iter().find(|control| was_form && control.is(State::Invalid));
    if let Some(status) = survey.error_status() {
        Some(format!("The page came with HTTP {status}."))
    } else if let Some(field) = invalid {
        Some(format!("The page finds fault with {}.", offer::title(field)))
    } else {
        (was_form && login::is_wall(survey) && survey.controls.iter().any(ControlFacts::is_password))
            .then(|| "The site asks to sign in.".into())
    }
}
