//! The person shows an errand once, in one tab.

use std::sync::Arc;

use foxhand_browser::Browser;
use foxhand_platform::locked;
use foxhand_policy::judge;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    control::WantedRecording,
    link::{RecordedInput, Recording, StartRecording, StopRecording, UserInput},
    page::{Acted, Navigate},
    step::{DialogAnswer, Outcome, Verb},
};
use foxhand_routine::{Done, store};
use tokio_util::sync::CancellationToken;

use super::saving::keep;
use crate::{
    call::Call,
    choice,
    holding::{self, Place},
    runner::Runner,
    step, trail,
};

/// Records the page that is wanted, or the tab in front. Returns once it is saved.
pub async fn record(call: &Call, wanted: WantedRecording) -> Result<String> {
    let home = &call.runner.home;
    // A bad name, or a damaged file that bears it, must fail before the person has shown anything.
    if let Some(name) = &wanted.name
        && store::find(home, &store::name_for(home, name)?).is_ok()
    {
        store::load(home, name)?;
    }
    let browser = choice::browser(call).await?;
    if browser.is_headless() {
        let next = "Run `foxhand firefox stop`, and record without --headless on a computer with a display.";
        return Err(Error::new(Code::Unsupported, "Firefox is headless, so there is nothing to show it in.", next));
    }
    let in_front = browser.tabs().await?.into_iter().find(|tab| tab.is_in_front).map(|tab| tab.tab_id);
    let tab = match (&wanted.url, in_front) {
        (None, Some(tab)) => tab,
        (url, _) => {
            let mut tab = holding::hold_to_leave(call, Place::New(None)).await?;
            step::open(&mut tab, url.as_deref().unwrap_or("about:blank")).await?;
            tab.id
        }
    };
    in_tab(&call.runner, browser, tab, wanted, call.cancel.clone()).await
}

/// Whoever began it may leave, which ends it as Stop does.
pub async fn in_tab(
    runner: &Runner,
    browser: Arc<Browser>,
    tab: TabId,
    wanted: WantedRecording,
    left: CancellationToken,
) -> Result<String> {
    match &mut *locked(&runner.recording) {
        Some(_) => return Err(Error::new(Code::NotAllowed, "A recording is under way.", "Stop that one first.")),
        free => *free = Some(browser.clone()),
    }
    let stop = async {
        runner.status_changed();
        left.cancelled().await;
        stop_recording(runner).await;
        std::future::pending().await
    };
    let recording = tokio::select! {
        biased;
        recording = browser.link.ask(StartRecording {}, Some(tab)) => recording,
        never = stop => never,
    };
    let saved = recording.and_then(|recording| {
        let name = wanted.name.unwrap_or_else(|| store::free_name(&runner.home, &recording.title));
        if recording.inputs.is_empty() {
            return Err(Error::new(
                Code::NotFound,
                "Nothing was clicked or typed, so no routine was saved.",
                "Record again.",
            ));
        }
        Ok(keep(&runner.home, &name, None, &steps_of(recording), wanted.values.as_deref())?.told(str::to_owned))
    });
    *locked(&runner.recording) = None;
    runner.status_changed();
    saved
}

pub async fn stop_recording(runner: &Runner) {
    let browser = locked(&runner.recording).clone();
    if let Some(browser) = browser {
        // A Firefox that is gone has ended the recording too.
        let _ = browser.link.ask(StopRecording {}, None).await;
    }
}

fn steps_of(Recording { inputs, url: end, .. }: Recording) -> Vec<Done> {
    let afterwards: Vec<_> = inputs.iter().skip(1).map(|next| next.url.clone()).chain([end]).collect();
    let describe = |(RecordedInput { url, input }, after): (RecordedInput, String)| {
        let mut outcome = Outcome { acted: Acted { mutated: true, ..Acted::default() }, ..Outcome::default() };
        let verb = match input {
            UserInput::Open { url } => Verb::Navigate(Navigate::Url { url }),
            UserInput::Answer { accept } => Verb::Answer(DialogAnswer { accept, text: None }),
            UserInput::Act { verb, at } => {
                (outcome.effect, outcome.naming, outcome.receiver) = (judge(&verb, &at), at.naming, Some(at.receiver));
                verb
            }
        };
        let to = Some(after).filter(|after| *after != url);
        let done = trail::describe(&verb, &outcome, None, url)?;
        Some(Done { to, is_withheld: done.is_withheld || matches!(verb, Verb::Upload { .. }), ..done })
    };
    inputs.into_iter().zip(afterwards).filter_map(describe).collect()
}
