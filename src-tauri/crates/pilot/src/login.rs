//! What a page asks of someone who signs in.

use foxhand_policy::{
    address::Address,
    facts::{ControlFacts, SurveyFacts},
    judge_control,
};
use foxhand_protocol::{
    page::{Control, ControlKind, State, Survey},
    step::{Effect, Verb},
};

use crate::{
    lexicon::WORDS,
    obstacle::{self, Obstacle},
};

/// A page that asks for one thing has little else on it.
const SMALL_PAGE: usize = 15;

/// The fields of one page of a sign-in. At least one is there.
#[derive(Default)]
pub struct Form<'a> {
    pub account: Option<&'a Control>,
    pub password: Option<&'a Control>,
    pub code: Option<&'a Control>,
}

impl<'a> Form<'a> {
    /// `has_begun` is set once a page of this sign-in has been sent.
    pub fn on(survey: &'a Survey, has_begun: bool) -> Option<Self> {
        let fields: Vec<_> = survey.controls.iter().filter(|control| is_field(control)).collect();
        let is_page_for_it = is_sign_in_page(survey);
        let of_form = |field: &Control| -> Vec<_> {
            fields.iter().copied().filter(|other| other.form_node() == field.form_node()).collect()
        };
        let mut forms = fields
            .iter()
            .filter(|field| field.is_password() && !hints(field, "new-password"))
            .filter_map(|password| {
                let own = of_form(password);
                let account = own.iter().copied().take_while(|field| field.node != password.node).last();
                let others = own.iter().filter(|field| !hints(field, "one-time-code")).count() - 1;
                let is_plain = own.iter().filter(|field| field.is_password()).count() == 1
                    && (others <= 1 || password.form_node().is_none());
                let is_declared =
                    account.is_some_and(|field| hints(field, "username")) && hints(password, "current-password");
                let is_meant = signs_in(password) || is_declared || is_page_for_it || (has_begun && others == 0);
                let code = own.iter().copied().find(|field| hints(field, "one-time-code"));
                (is_plain && is_meant).then_some(Self { account, password: Some(*password), code })
            })
            .collect::<Vec<_>>();
        // A form for signing up may stand beside it.
        forms.sort_by_key(|form| !form.password.is_some_and(signs_in));
        let main: Vec<_> = fields.iter().copied().filter(|field| !field.is_in_margin()).collect();
        let is_small = survey.controls.iter().filter(|control| !control.is_in_margin()).count() <= SMALL_PAGE;
        let code = main.first().copied().filter(|first| {
            let texts = [&first.name, first.facts().field_hints.as_deref().unwrap_or_default(), &survey.text];
            let is_one_code = main.len() == 1 || (4..=8).contains(&main.len());
            hints(first, "one-time-code")
                || (is_small && is_one_code && texts.iter().any(|text| WORDS.obstacles.one_time.occur_in(text)))
        });
        match (forms.into_iter().next(), &main[..]) {
            (Some(form), _) if form.password != code || form.account.is_some() || !has_begun => Some(form),
            _ if code.is_some() && has_begun => Some(Self { code, ..Self::default() }),
            (None, [only])
                if code.is_none() && !only.is_password() && (signs_in(only) || (is_page_for_it && is_small)) =>
            {
                Some(Self { account: Some(only), ..Self::default() })
            }
            _ => None,
        }
    }

    pub fn last_field(&self) -> Option<&'a Control> {
        self.code.or(self.password).or(self.account)
    }

    /// What sends it, unless Enter must.
    pub fn button(&self, survey: &'a Survey) -> Option<&'a Control> {
        let field = self.last_field()?;
        let after = survey.controls.iter().skip_while(|control| control.node != field.node);
        let buttons: Vec<_> =
            after.filter(|it| it.kind() == ControlKind::Button && it.form_node() == field.form_node()).collect();
        let goes_on = |button: &&&Control| {
            WORDS.obstacles.signing_in.include(&button.name) || WORDS.verbs.proceeding.include(&button.name)
        };
        let is_default = |button: &&&Control| {
            button.facts().submits && button.facts().form.as_ref().is_some_and(|form| form.submit_label == button.name)
        };
        buttons.iter().find(goes_on).or_else(|| buttons.iter().find(is_default)).copied()
    }
}

/// Whether a sign-in is all that the page offers, and not a box in its margin.
pub fn is_wall(survey: &Survey) -> bool {
    Form::on(survey, false).and_then(|form| form.last_field()).is_some_and(|field| !field.is_in_margin())
}

pub fn has_captcha(survey: &Survey) -> bool {
    obstacle::on(survey) == Some(Obstacle::Captcha)
}

/// A link or a menu that leads to the form.
pub fn way_in(survey: &Survey) -> Option<&Control> {
    let only_moves =
        |control: &Control| judge_control(&Verb::click(), control) == Effect::Moves || !control.facts().submits;
    survey.controls.iter().find(|it| !it.takes_text() && WORDS.obstacles.signing_in.include(&it.name) && only_moves(it))
}

/// Whether a field that was filled at this address took the password of a sign-in.
pub fn takes_password(field: &Control, url: &str) -> bool {
    field.is_password() && !hints(field, "new-password") && (signs_in(field) || is_sign_in_address(url))
}

fn is_field(control: &Control) -> bool {
    let is_usable = !control.is(State::Disabled) && !control.is(State::ReadOnly);
    control.kind() == ControlKind::TextField && is_usable && !obstacle::is_captcha(control)
}

/// Whether its `autocomplete` has this word.
fn hints(field: &Control, word: &str) -> bool {
    let autocomplete = field.facts().field_hints.as_deref().and_then(|hints| hints.split('\n').nth(3));
    autocomplete.is_some_and(|words| words.split(' ').any(|own| own == word))
}

fn signs_in(field: &Control) -> bool {
    field.facts().form.as_ref().is_some_and(|form| WORDS.obstacles.signing_in.begin(&form.submit_label))
}

fn is_sign_in_page(survey: &Survey) -> bool {
    let titles = [survey.main_heading().unwrap_or_default(), &survey.page.title];
    // "Login history" and "Change your login" are pages for those who have signed in.
    let invites = |title: &str| {
        let words = foxhand_policy::words::plain(title.split(['|', '·', '–', '—', ':']).next().unwrap_or_default());
        let rest = WORDS.obstacles.signing_in.leading(&words).map(|phrase| &words[phrase.len()..]);
        rest.is_some_and(|rest| rest.first().is_none_or(|next| foxhand_policy::words::is_stop(next)))
    };
    titles.into_iter().any(invites) || is_sign_in_address(&survey.page.url)
}

fn is_sign_in_address(url: &str) -> bool {
    let last =
        Address::new(url).segments().last().map(|part| part.split('.').next().unwrap_or_default().replace('_', " "));
    last.is_some_and(|part| WORDS.obstacles.signing_in.include(&part))
}
