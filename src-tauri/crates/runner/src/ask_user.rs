//! Hands a tab to the person for what only they can do, and waits.

use std::time::Duration;

use foxhand_policy::address::decode;
use foxhand_protocol::{
    Code, Error, Result,
    link::SelectTab,
    page::{Find, Settle},
    status::{Answer, Question, Scene},
    text::{given, one_line, shorten},
    tools::AskUserArgs,
};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use crate::{asking, client::UserRequest, tab::Tab};

const BETWEEN_LOOKS: Duration = Duration::from_millis(400);
/// What is kept of the call's time, for its reply.
const RESERVE: Duration = Duration::from_secs(4);

pub async fn ask_user(tab: &mut Tab<'_>, args: &AskUserArgs) -> Result<String> {
    let text = given(Some(shorten(&one_line(&args.text), 500)))
        .ok_or_else(|| Error::bad_argument("`text` is empty.", "Say what the user should do."))?;
    if tab.browser.is_headless() {
        let next = r#"For a window, call browser_close and then browser_launch {"headless": false}, on a computer with a display. Logins are kept."#;
        return Err(Error::new(Code::Unsupported, "Firefox is headless, so nobody can see the tab.", next));
    }
    let mut answer = post(tab, text).await?;
    tab.is_with_user = true;
    let answered = async {
        let answer = answer.wait_for(Option::is_some).await.map(|answer| answer.clone());
        match answer.ok().flatten().unwrap_or(Ok(Answer::Deny))? {
            Answer::Deny => Err(Error::new(Code::NotAllowed, "The user did not do it.", "Ask them how to go on.")),
            _ => Ok("The user says that they have done it."),
        }
    };
    let ending = async {
        tokio::select! { answered = answered => answered, held = condition(tab, args) => held }
    };
    let ending = tokio::time::timeout_at(tab.call.deadline - RESERVE, tab.call.bounded(ending)).await;
    tab.is_with_user = false;
    let still_open = || {
        Error::new(
            Code::Timeout,
            "The user has not finished yet, and the request stands.",
            "Call again with the same text to wait on.",
        )
    };
    let ending = ending.map_err(|_| still_open())?;
    tab.call.client.state().request = None;
    let report = ending?;
    tab.saw(&tab.read(Settle {}).await?);
    Ok(report.into())
}

/// Puts the request up, unless it stands from an earlier call.
async fn post(tab: &Tab<'_>, text: String) -> Result<watch::Receiver<Option<Result<Answer>>>> {
    let (call, about) = (tab.call, (tab.id, text.clone()));
    if let Some(standing) = call.client.state().request.as_ref().filter(|request| request.about == about) {
        return Ok(standing.answer.clone());
    }
    let title = call.mask(&shorten(&tab.read(Settle {}).await?.title, 120));
    tab.browser.link.ask(SelectTab { raise: true }, Some(tab.id)).await?;
    let question = Question::Task {
        client: call.client.name.clone(),
        text: call.mask(&text),
        scene: Scene { tab_id: tab.id, title, ..Scene::default() }.into(),
    };
    let (answered, answer) = watch::channel(None);
    let (runner, browser) = (call.runner.clone(), tab.browser.clone());
    let asking = tokio::spawn(async move {
        answered.send_replace(Some(asking::put(&runner, &browser, &question).await.map(|(answer, _)| answer)));
    });
    call.client.state().request =
        Some(UserRequest { about, answer: answer.clone(), _asking: AbortOnDropHandle::new(asking) });
    Ok(answer)
}

/// Resolves once a condition holds, and fails if the tab closes. A site that is closed to the client is not read.
async fn condition(tab: &Tab<'_>, args: &AskUserArgs) -> Result<&'static str> {
    loop {
        let shown = tab.browser.tabs().await?.into_iter().find(|info| info.tab_id == tab.id);
        let shown =
            shown.ok_or_else(|| Error::new(Code::PageGone, "The user closed the tab.", "Ask them how to go on."))?;
        if tab.sites().is_open(shown.maker.as_ref().unwrap_or(&shown.url)) {
            if args.until_url.as_ref().is_some_and(|part| shown.url.contains(part) || decode(&shown.url).contains(part))
            {
                return Ok("The address now holds untilUrl.");
            }
            let find = Find { text: args.until_text.clone(), selector: None, node: None, role: None, limit: 1 };
            if find.text.is_some() && tab.read(find).await.is_ok_and(|found| found.total > 0) {
                return Ok("The page now shows untilText.");
            }
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}
