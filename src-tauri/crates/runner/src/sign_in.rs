//! Signs in with a saved login. Its password goes into the origin that it was saved for, and nowhere else.

use std::{sync::atomic::Ordering, time::Duration};

use foxhand_pilot::login::{self, Form};
use foxhand_platform::{
    credentials::origin_of,
    locked,
    logins::{Credentials, Login, Logins},
};
use foxhand_policy::{
    address::Address,
    facts::{ControlFacts, SurveyFacts},
    sites::site_of,
};
use foxhand_protocol::{
    Code, Error, Result,
    page::{Control, Locator, Navigate, State, Survey, TakeSurvey},
    step::{Outcome, Step, Verb},
    text::quote,
};
use tokio::time::{Instant, sleep};

use crate::{step, tab::Tab};

/// How long a page gets to move on once its form is sent.
const PATIENCE: Duration = Duration::from_secs(2);
const ASK_THE_USER: &str = "Have the user do it, with browser_ask_user.";

/// Signs in if the page is a login wall and one login is saved for it, once in a call. `wanted` is where the wall stood.
pub async fn pass_wall(tab: &mut Tab<'_>, wanted: Option<&str>) -> Result<Option<String>> {
    let has_login = Logins::load(&tab.call.runner.home).is_ok_and(|logins| !logins.at(&tab.url()).is_empty());
    if !has_login || tab.call.has_minded_login.load(Ordering::Relaxed) || !login::is_wall(&look(tab).await?) {
        return Ok(None);
    }
    let wall = tab.url();
    let report = sign_in(tab, None).await?;
    // Not every site goes on to the page that was asked for.
    let is_same = |one: &str, other: &str| Address::new(one).document() == Address::new(other).document();
    if let Some(url) = wanted.filter(|url| !is_same(url, &wall) && !is_same(url, &tab.url())) {
        take(tab, Verb::Navigate(Navigate::Url { url: url.into() }), None).await.succeeded()?;
    }
    Ok(Some(report))
}

/// Fails with `not_found` only if there is no form, so that an optional step is skipped only then.
pub async fn sign_in(tab: &mut Tab<'_>, account: Option<&str>) -> Result<String> {
    let call = tab.call;
    let mut survey = look(tab).await?;
    locked(&call.consent).is_signing_in = true;
    let mut attempt = async || {
        if let Some(link) = login::way_in(&survey).filter(|_| Form::on(&survey, false).is_none()) {
            take(tab, Verb::click(), Some(link)).await.succeeded()?;
            survey = look(tab).await?;
        }
        if Form::on(&survey, false).is_none() {
            return Err(Error::new(
                Code::NotFound,
                "The page has no form for signing in.",
                "It may be signed in already. If not, open the form.",
            ));
        }
        call.has_minded_login.store(true, Ordering::Relaxed);
        let login = choose(&Logins::load(&call.runner.home)?, &survey.page.url, account)?;
        let credentials = tokio::task::spawn_blocking({
            let login = login.clone();
            move || login.credentials()
        });
        let credentials = call.bounded(async { credentials.await.map_err(Error::internal)? }).await?;
        let site = site_of(&login.origin).unwrap_or_default();
        locked(&call.runner.secrets).remember(credentials.password.expose(), Some(site.clone()));
        if !tab.browser.is_everyday() {
            Logins::note_use(&call.runner.home, tab.browser.profile(), &site)?;
        }
        let signed_in = fill_pages(tab, std::mem::take(&mut survey), &login, &credentials).await;
        if signed_in.is_err() {
            clear_password(tab, &login).await;
        }
        signed_in.map_err(|error| {
            if error.code == Code::NotFound { Error { code: Code::NotActionable, ..error } } else { error }
        })?;
        Ok(format!("Signed in to {} as {}.", login.origin, quote(&login.account)))
    };
    let report = Box::pin(attempt()).await;
    locked(&call.consent).is_signing_in = false;
    report
}

fn choose(logins: &Logins, url: &str, account: Option<&str>) -> Result<Login> {
    let (saved, origin) = (logins.at(url), origin_of(url).unwrap_or_default());
    let names = saved.iter().map(|login| quote(&login.account)).collect::<Vec<_>>().join(", ");
    let is_meant =
        |login: &&&Login| account.is_none_or(|name| name.trim().to_lowercase() == login.account.to_lowercase());
    match &saved.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [only] => Ok((**only).clone()),
        _ if saved.is_empty() => {
            let next =
                "Ask the user to save one in Foxhand's Logins view, or to sign in themselves with browser_ask_user.";
            Err(Error::new(Code::NotActionable, format!("No login is saved for {origin}."), next))
        }
        [] => Err(Error::bad_argument(
            format!("That account is not saved for {origin}."),
            format!("Give one of {names}."),
        )),
        _ => Err(Error::new(
            Code::Ambiguous,
            format!("Several logins are saved for {origin}."),
            format!("Use sign_in with one of {names} as text."),
        )),
    }
}

/// The account, the password and the code are each given once, so that no account is locked by trying again.
async fn fill_pages(tab: &mut Tab<'_>, mut survey: Survey, login: &Login, credentials: &Credentials) -> Result<()> {
    let refused =
        |why: &str, next: &str| Err(Error::new(Code::NotActionable, format!("Signing in did not work: {why}."), next));
    let (mut has_begun, mut gave_password, mut gave_code, mut patience) = (false, false, false, Instant::now());
    loop {
        let form = Form::on(&survey, has_begun);
        let is_asked_again = form.as_ref().is_some_and(|form| match (form.password, form.code) {
            (Some(_), _) => gave_password,
            (None, Some(_)) => gave_code,
            (None, None) => has_begun,
        });
        if (is_asked_again || (form.is_none() && !gave_password)) && Instant::now() < patience {
            sleep(Duration::from_millis(200)).await;
            survey = look(tab).await?;
            continue;
        }
        match form {
            _ if login::has_captcha(&survey) && (form.is_none() || is_asked_again) => {
                return refused("the site shows a CAPTCHA", ASK_THE_USER);
            }
            Some(_) if is_asked_again => {
                return refused("the site asks again", "Do not try again. Ask the user to check the saved login.");
            }
            Some(form) => {
                gave_password |= form.password.is_some();
                gave_code |= form.code.is_some();
                send(tab, &survey, &form, login, credentials).await?;
            }
            None if survey.error_status().is_some() => {
                return refused("the site answered with an error page", "See what it says.");
            }
            None if !gave_password => return refused("the site did not ask for the password", ASK_THE_USER),
            None if login::way_in(&survey).is_some() || survey.controls.iter().any(ControlFacts::is_password) => {
                return refused("the page still offers to sign in", "See what it says, and do not try again.");
            }
            None => return Ok(()),
        }
        (has_begun, patience) = (true, Instant::now() + PATIENCE);
        survey = look(tab).await?;
    }
}

async fn send(
    tab: &mut Tab<'_>,
    survey: &Survey,
    form: &Form<'_>,
    login: &Login,
    credentials: &Credentials,
) -> Result<()> {
    let button = form.button(survey);
    let controls = [form.account, form.password, form.code, button].into_iter().flatten();
    let addresses = controls.flat_map(|control| {
        control.facts().frame_url.iter().chain(control.facts().form.iter().map(|form| &form.action))
    });
    // A form that a script sends often names no address.
    let is_elsewhere =
        |url: &&String| !url.starts_with("javascript:") && origin_of(url).as_ref() != Some(&login.origin);
    if let Some(other) = addresses.chain([&survey.page.url]).find(is_elsewhere) {
        let message = format!(
            "The form belongs to or is sent to {}, and the login is only for {}.",
            origin_of(other).unwrap_or("another origin".into()),
            login.origin
        );
        return Err(Error::new(Code::NotAllowed, message, ASK_THE_USER));
    }
    let mut entries =
        vec![(form.account, login.account.clone()), (form.password, credentials.password.expose().into())];
    if form.code.is_some() {
        let no_code = || {
            Error::new(
                Code::NotActionable,
                "The site asks for a one-time code, and the saved login has none.",
                ASK_THE_USER,
            )
        };
        let seconds_left = credentials.code().ok_or_else(no_code)?.1;
        if seconds_left < 3 {
            sleep(Duration::from_secs(seconds_left)).await;
        }
        let code = credentials.code().ok_or_else(no_code)?.0;
        locked(&tab.call.runner.secrets).remember(code.expose(), site_of(&login.origin));
        entries.push((form.code, code.expose().into()));
    }
    let mut last = Outcome::default();
    for (field, text) in entries.into_iter().filter(|(field, _)| field.is_some()) {
        last = take(tab, Verb::Type { text, submit: false }, field).await.succeeded()?;
    }
    // A code may be sent with its last digit.
    if last.acted.navigated {
        return Ok(());
    }
    let sent = match button {
        Some(_) => take(tab, Verb::click(), button).await,
        None => take(tab, Verb::Press { chord: "Enter".parse()?, repeat: 1 }, form.last_field()).await,
    };
    sent.error.filter(|error| form.code.is_none() || error.code != Code::StaleRef).map_or(Ok(()), Err)
}

/// A page's "show password" would lay it open to copying.
async fn clear_password(tab: &mut Tab<'_>, login: &Login) {
    let Ok(survey) = look(tab).await else { return };
    if origin_of(&survey.page.url).as_ref() != Some(&login.origin) {
        return;
    }
    let is_filled = |field: &&Control| field.is_password() && field.is(State::Secret);
    for field in survey.controls.iter().filter(is_filled) {
        take(tab, Verb::Type { text: String::new(), submit: false }, Some(field)).await;
    }
}

async fn look(tab: &Tab<'_>) -> Result<Survey> {
    Box::pin(tab.read(TakeSurvey { settle: true })).await.inspect(|survey| tab.saw(&survey.page))
}

async fn take(tab: &mut Tab<'_>, verb: Verb, control: Option<&Control>) -> Outcome {
    let target = control.map(|control| Locator::Node { node: control.node });
    Box::pin(step::run(tab, &Step { is_detour: true, ..Step::new(verb, target) })).await
}
