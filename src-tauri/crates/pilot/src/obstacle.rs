//! What stands between a visitor and a page: cookie banners, login walls, CAPTCHAs and error pages.

use foxhand_policy::{
    facts::{ControlFacts, SurveyFacts},
    judge_control,
    vocabulary::VOCABULARY,
};
use foxhand_protocol::{
    page::{Control, ControlKind, Survey},
    step::{Allowance, Verb},
};

use crate::lexicon::WORDS;

/// On a page with more controls, words about robots are its subject and not a check.
const BARE_PAGE: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// With the HTTP status, unless only the heading tells of the error.
    ErrorPage(Option<u16>),
    Login,
    Captcha,
}

pub fn on(survey: &Survey) -> Option<Obstacle> {
    let words = &WORDS.obstacles;
    let heading = survey.main_heading().unwrap_or_default();
    let has_captcha = survey.frames.iter().any(|url| is_captcha_address(url))
        || survey.controls.iter().any(is_captcha)
        || (survey.controls.len() < BARE_PAGE && words.captcha.occur_in(&survey.text));
    let asks_password = |control: &Control| {
        let button = control.facts().form.as_ref().map_or("", |form| &form.submit_label);
        control.is_password()
            && !control.is_in_margin()
            && [button, heading, &survey.page.title].iter().any(|text| words.signing_in.occur_in(text))
    };
    let has_error_heading =
        survey.controls.len() < BARE_PAGE * 10 && words.error_headings.include(heading.trim_start_matches("404"));
    if has_captcha {
        Some(Obstacle::Captcha)
    } else if survey.controls.iter().any(asks_password) {
        Some(Obstacle::Login)
    } else {
        (survey.error_status().is_some() || has_error_heading).then(|| Obstacle::ErrorPage(survey.error_status()))
    }
}

/// The badge of a check that needs no answer does not count.
fn is_captcha_address(url: &str) -> bool {
    WORDS.obstacles.captcha_addresses.iter().any(|part| url.contains(part)) && !url.contains("size=invisible")
}

pub fn is_captcha(control: &Control) -> bool {
    let facts = control.facts();
    let texts = [control.name.as_str(), facts.field_hints.as_deref().unwrap_or_default()];
    facts.frame_url.as_deref().is_some_and(is_captcha_address)
        || (matches!(facts.kind, ControlKind::TextField | ControlKind::Toggle)
            && texts.iter().any(|text| WORDS.obstacles.captcha.occur_in(text)))
}

pub fn is_in_cookie_banner(control: &Control) -> bool {
    control.facts().overlay.as_deref().is_some_and(|text| WORDS.obstacles.tracking.occur_in(text))
}

/// A button whose label declines and says nothing else: not "Reject and subscribe", nor "Reject order".
pub fn declines_cookies(control: &Control) -> bool {
    let mut words = foxhand_policy::words::plain(&control.name);
    let Some((at, phrase)) = VOCABULARY.declining.occurrences(&words).next() else { return false };
    words.drain(at..at + phrase.len());
    words.iter().all(|word| foxhand_policy::words::is_stop(word) || WORDS.obstacles.beside_declining.has(word))
        && control.kind() != ControlKind::Toggle
        && judge_control(&Verb::click(), control).needs() < Allowance::Anything
}
