//! What stands between a visitor and a page: cookie banners, login walls, CAPTCHAs and error pages.

use foxhand_protocol::page::{Control, ControlKind, Survey};

use crate::{
    address,
    facts::{ControlFacts, SurveyFacts},
    sensitive::DECLINING,
    words::Phrases,
};

const CAPTCHA_ADDRESSES: &[&str] =
    &["/recaptcha/", "hcaptcha", "challenges.cloudflare.com", "turnstile", "arkoselabs", "/captcha"];
const CAPTCHA_NAMES: Phrases = Phrases("captcha, recaptcha, hcaptcha");
const CAPTCHA_PROMPTS: Phrases = Phrases(
    "not a robot, you are human, you are a human, you re human, i am human, are you a robot, are you human,
     pas un robot, kein roboter, no soy un robot",
);
pub const SIGNING_IN: Phrases = Phrases(
    "login, signin, connexion, connecter, connectez, identifiez, anmelden, anmeldung, einloggen, iniciar sesion,
     inicia sesion, acceder",
);
/// "Consent" alone is not among them: declining a doctor's form or an app's access is not the loop's to do.
pub const TRACKING: Phrases = Phrases(
    "cookie, cookies, trackers, tracking technologies, personalised ads, personalized ads, value your privacy,
     traceurs, personalisierte werbung, publicidad personalizada",
);
const NOT_FOUND: Phrases = Phrases(
    "404, page not found, not found, access denied, forbidden, page introuvable, seite nicht gefunden,
     pagina no encontrada",
);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wall {
    Login,
    Captcha,
}

pub fn wall(survey: &Survey) -> Option<Wall> {
    let heading = survey.main_heading().unwrap_or_default();
    let has_captcha = survey.frames.iter().any(|url| is_captcha_address(url))
        || survey.controls.iter().any(is_captcha)
        || CAPTCHA_PROMPTS.occur_in(heading)
        || (survey.controls.len() < 10 && CAPTCHA_PROMPTS.occur_in(&survey.text));
    let asks_password = |control: &Control| {
        let button = control.facts().form.as_ref().map_or("", |form| &form.submit_label);
        control.is_password()
            && !control.is_in_margin()
            && [button, heading, &survey.page.title, &survey.text].iter().any(|text| SIGNING_IN.occur_in(text))
    };
    if has_captcha { Some(Wall::Captcha) } else { survey.controls.iter().any(asks_password).then_some(Wall::Login) }
}

/// The badge of a check that needs no answer does not count.
fn is_captcha_address(url: &str) -> bool {
    CAPTCHA_ADDRESSES.iter().any(|part| url.contains(part)) && !address::query(url).contains("size=invisible")
}

pub fn is_captcha(control: &Control) -> bool {
    let facts = control.facts();
    let texts = [control.name.as_str(), facts.field_hints.as_deref().unwrap_or_default()];
    facts.frame_url.as_deref().is_some_and(is_captcha_address)
        || (matches!(facts.kind, ControlKind::TextField | ControlKind::Toggle)
            && texts.iter().any(|text| CAPTCHA_NAMES.occur_in(text) || CAPTCHA_PROMPTS.occur_in(text)))
}

pub fn is_error_page(survey: &Survey) -> bool {
    survey.error_status().is_some()
        || survey.main_heading().is_some_and(|heading| NOT_FOUND.include(heading.trim_start_matches("404")))
}

pub fn is_in_cookie_banner(control: &Control) -> bool {
    control.facts().overlay.as_deref().is_some_and(|text| TRACKING.occur_in(text))
}

/// The controls of a cookie banner, as indices into the survey's.
pub struct CookieBanner {
    pub controls: Vec<usize>,
    pub decline: Option<usize>,
    /// Whether nothing else on the page can be used.
    pub is_modal: bool,
}

pub fn cookie_banner(survey: &Survey) -> Option<CookieBanner> {
    let all = &survey.controls;
    let controls: Vec<_> = (0..all.len()).filter(|at| is_in_cookie_banner(&all[*at])).collect();
    // "Reject and subscribe" is a way to pay, not to decline.
    let declines = |control: &Control| {
        control.kind() != ControlKind::Toggle
            && DECLINING.occur_in(&control.name)
            && !Phrases("pay, subscribe, abonner, payer, abonnieren, pagar, suscribirse").occur_in(&control.name)
    };
    let decline = controls.iter().copied().find(|at| declines(&all[*at]));
    (!controls.is_empty()).then_some(CookieBanner { decline, is_modal: controls.len() == all.len(), controls })
}
