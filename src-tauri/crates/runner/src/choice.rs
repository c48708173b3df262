//! Which Firefox serves a call.

use std::sync::Arc;

use foxhand_browser::Browser;
use foxhand_protocol::{Code, EVERYDAY_PROFILE, Error, LaunchOptions, Result};

use crate::call::Call;

/// The client's launch options, with what `browser_launch` asked for on top.
fn wanted(call: &Call) -> LaunchOptions {
    let mut wanted = call.context.launch.clone();
    if let Some(choice) = call.client.state().choice.clone() {
        if choice.profile.is_some() && choice.profile != wanted.profile {
            (wanted.profile_path, wanted.connect) = (None, None);
        }
        wanted.profile = choice.profile.or(wanted.profile);
        wanted.headless = choice.headless.or(wanted.headless);
    }
    wanted
}

/// The dedicated profile that the client insists on, if it does.
fn insisted_profile(call: &Call, wanted: &LaunchOptions) -> Option<String> {
    let by_path = || Some(wanted.profile_path.as_ref()?.display().to_string());
    let by_address = || Some(wanted.connect.as_ref()?.to_string());
    let is_demanding = wanted.headless == Some(true) || !wanted.extensions.is_empty();
    wanted
        .profile
        .clone()
        .or_else(by_path)
        .or_else(by_address)
        .or_else(|| is_demanding.then(|| call.settings.profile.clone()))
}

/// The profile that the client gets unless the everyday Firefox takes over.
pub fn wanted_profile(call: &Call) -> String {
    insisted_profile(call, &wanted(call)).unwrap_or_else(|| call.settings.profile.clone())
}

/// The browser that the client would get, if it is running already.
pub fn running_browser(call: &Call) -> Option<Arc<Browser>> {
    let (everyday, profiles) = (&call.runner.everyday, &call.runner.profiles);
    match insisted_profile(call, &wanted(call)) {
        Some(name) if name == EVERYDAY_PROFILE => everyday.browser(),
        Some(name) => profiles.get(&name),
        None => everyday.browser().or_else(|| profiles.get(&call.settings.profile)),
    }
}

/// The client's browser, started if need be. The everyday Firefox serves all who did not ask for another.
pub async fn browser(call: &Call) -> Result<Arc<Browser>> {
    let browser = match insisted_profile(call, &wanted(call)) {
        Some(name) if name == EVERYDAY_PROFILE => call.runner.everyday.browser_once_back().await.ok_or_else(|| {
            let next = "Ask the user to click Foxhand's toolbar button there, or choose a dedicated profile.";
            Error::new(Code::NoBrowser, "The everyday Firefox is not connected.", next)
        })?,
        Some(_) => dedicated_browser(call).await?,
        None => match call.runner.everyday.browser_once_back().await {
            Some(everyday) => everyday,
            None => {
                if !std::mem::replace(&mut call.client.state().knows_of_everyday, true) {
                    tell_if_everyday_is_off(call);
                }
                dedicated_browser(call).await?
            }
        },
    };
    let notice = call.client.state().move_to(&browser);
    if let Some(notice) = notice {
        call.announce(notice);
    }
    call.amend_record(|record| record.profile = Some(browser.profile().into()));
    Ok(browser)
}

pub fn tell_if_everyday_is_off(call: &Call) {
    let everyday = &call.runner.everyday;
    if everyday.browser().is_none() && !everyday.pairings().is_empty() {
        call.announce(
            "The user's everyday Firefox is paired but off, so their tabs and logins are not here. They switch it on \
             with Foxhand's toolbar button.",
        );
    }
}

fn with_settings(call: &Call, wanted: &LaunchOptions) -> LaunchOptions {
    LaunchOptions {
        firefox_path: wanted.firefox_path.clone().or_else(|| call.settings.firefox_path.clone()),
        headless: wanted.headless.or(Some(call.settings.headless)),
        ..wanted.clone()
    }
}

pub async fn open_for_signing_in(call: &Call) -> Result<()> {
    let options = LaunchOptions { headless: Some(false), ..with_settings(call, &wanted(call)) };
    call.runner.profiles.open_for_signing_in(&wanted_profile(call), options, &call.context).await
}

pub async fn dedicated_browser(call: &Call) -> Result<Arc<Browser>> {
    let (wanted, name) = (wanted(call), wanted_profile(call));
    let options = with_settings(call, &wanted);
    let was_running = call.runner.profiles.get(&name).is_some();
    let browser = call.bounded(call.runner.profiles.get_or_start(&name, &options, &call.context)).await?;
    if let Some(dedicated) = browser.dedicated() {
        dedicated.spec.check_serves(&wanted)?;
        if !was_running && dedicated.spec.lacks_display() {
            call.announce("No display was found, so Firefox runs headless.");
        }
    }
    Ok(browser)
}
