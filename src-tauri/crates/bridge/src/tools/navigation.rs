//! `browser_navigate`, `browser_scroll` and `browser_wait`.

use foxhand_protocol::{
    Code, Error, Result,
    link::SelectTab,
    page::{Navigate, Sent, WaitFor},
    step::{Step, Verb},
    text::given,
    tools::{NavigateArgs, ScrollArgs, WaitArgs},
};
use foxhand_runner::{
    call::Call,
    holding::{Place, hold, hold_to_leave, hold_to_open},
    locate::locator,
    observe::{self, SNAPSHOT, or_dialog, snapshot},
    step,
};

const WAIT_MS: u32 = 10_000;

pub async fn navigate(call: &Call, args: NavigateArgs) -> Result<String> {
    let moves = [(args.back, Navigate::Back), (args.forward, Navigate::Forward), (args.reload, Navigate::Reload)];
    let mut moves: Vec<_> = moves.into_iter().filter_map(|(wanted, to)| wanted.then_some(to)).collect();
    let url = given(args.url);
    let count = moves.len() + usize::from(url.is_some());
    if count > 1 || (count == 0 && !args.activate && !args.new_tab) || (args.new_tab && !moves.is_empty()) {
        let next = "Give one of `url`, `back`, `forward` and `reload`; `newTab` goes with `url`.";
        return Err(Error::bad_argument("browser_navigate needs exactly one place to go.", next));
    }
    let container = given(args.container);
    if container.is_some() && !args.new_tab {
        return Err(Error::bad_argument("A tab cannot change its container.", "Add `newTab`."));
    }
    // A bad address should not cost a start of Firefox, or leave an empty tab behind.
    if let Some(url) = &url {
        call.address_to_open(url)?;
    }

    let mut tab = match (args.new_tab, &url) {
        (true, _) => hold_to_leave(call, Place::New(container.as_deref())).await?,
        (false, Some(_)) => hold_to_open(call, args.tab_id).await?,
        (false, None) if args.back || args.forward => hold_to_leave(call, args.tab_id.into()).await?,
        (false, None) => hold(call, args.tab_id).await?,
    };
    if !moves.is_empty() && args.tab_id.is_none() && tab.is_users() {
        let next = "If they want that page left or reloaded, give `tabId`, and they will be asked.";
        return Err(Error::new(Code::NotAllowed, format!("Tab {} is the user's own.", tab.id), next));
    }
    if args.activate {
        tab.browser.link.ask(SelectTab { raise: true }, Some(tab.id)).await?;
    }
    if count == 0 {
        return Ok(format!(
            "Tab {} is now {}.",
            tab.id,
            if args.activate { "shown to the user" } else { "your working tab" }
        ));
    }
    let to = moves.pop().unwrap_or(Navigate::Url { url: url.unwrap_or_default() });
    let outcome = step::run(&mut tab, &Step::new(Verb::Navigate(to), None)).await;
    if !outcome.left_dialog_open() {
        outcome.succeeded()?;
    }
    or_dialog(observe::page(&tab, args.reply).await)
}

pub async fn scroll(call: &Call, args: ScrollArgs) -> Result<String> {
    let step = Step::new(Verb::Scroll(args.direction), locator(&args.target)?);
    let mut tab = hold(call, args.tab_id).await?;
    let outcome = step::run(&mut tab, &step).await.succeeded()?;
    if outcome.sent == Sent::No {
        return Ok(outcome.report);
    }
    Ok(format!("{}\n{}", outcome.report, snapshot(&tab, SNAPSHOT).await?))
}

pub async fn wait(call: &Call, args: WaitArgs) -> Result<String> {
    let [text, selector, url_contains] =
        [args.text, args.selector, args.url_contains].map(|text| text.filter(|text| !text.is_empty()));
    if text.is_none() && selector.is_none() && url_contains.is_none() {
        return Err(Error::bad_argument(
            "browser_wait has nothing to wait for.",
            "Give `text`, `selector` or `urlContains`.",
        ));
    }
    let tab = hold(call, args.tab_id).await?;
    let timeout_ms = args.timeout_ms.unwrap_or(WAIT_MS);
    tab.read(WaitFor { text, selector, url_contains, gone: args.gone, timeout_ms }).await?;
    Ok(format!("It is {}.\n{}", if args.gone { "gone" } else { "there" }, snapshot(&tab, SNAPSHOT).await?))
}
