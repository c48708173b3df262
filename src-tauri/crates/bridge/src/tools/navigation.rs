//! `browser_navigate`, `browser_scroll` and `browser_wait`.

use foxhand_protocol::{
    Error, Result,
    link::SelectTab,
    page::{Navigate, Scroll, WaitFor},
    tools::{NavigateArgs, ScrollArgs, WaitArgs},
};

use super::{outcome::or_dialog, reading};
use crate::{address, argument::given, call::Call, render, visit::Place};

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
    // A bad address should not cost a start of Firefox, or leave an empty tab behind.
    if let Some(url) = &url {
        address::check_scheme(address::complete(url)?.as_str(), call.context.launch.allow_file_urls)?;
    }

    let visit = match (args.new_tab, &url) {
        (true, _) => call.visit_to_leave(Place::New).await?,
        (false, Some(_)) => call.visit_to_leave(args.tab_id.into()).await?,
        (false, None) if args.back || args.forward => call.visit_to_leave(args.tab_id.into()).await?,
        (false, None) => call.visit(args.tab_id).await?,
    };
    if args.activate {
        visit.browser.link.ask(SelectTab { raise: true }, Some(visit.tab())).await?;
    }
    if count == 0 {
        return Ok(format!(
            "Tab {} is now {}.",
            visit.tab(),
            if args.activate { "shown to the user" } else { "your working tab" }
        ));
    }
    if let Some(dialog) = visit.browser.dedicated().and_then(|dedicated| dedicated.dialog(visit.tab())) {
        return Err(render::dialog_open(&dialog));
    }
    let arrival = async {
        match moves.pop() {
            Some(to) => visit.navigate(to).await?,
            None => visit.open(&url.unwrap_or_default()).await?,
        };
        reading::page(&visit).await
    };
    or_dialog(arrival.await)
}

pub async fn scroll(call: &Call, args: ScrollArgs) -> Result<String> {
    let visit = call.visit(args.tab_id).await?;
    let node = visit.scope(&args.target).await?;
    let scrolled = visit.run(Scroll { direction: args.direction, node }).await?;
    let direction = format!("{:?}", args.direction).to_lowercase();
    let done = match (scrolled.distance, scrolled.left_to_go) {
        (0, _) => return Ok(format!("Nothing moved: it cannot scroll {direction} any further.")),
        (distance, 0) => format!("Scrolled {direction} {distance} px, to the end."),
        (distance, left) => format!("Scrolled {direction} {distance} px; {left} px are left."),
    };
    Ok(format!("{done}\n{}", reading::page(&visit).await?))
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
    let visit = call.visit(args.tab_id).await?;
    let timeout_ms = args.timeout_ms.unwrap_or(WAIT_MS);
    visit.run(WaitFor { text, selector, url_contains, gone: args.gone, timeout_ms }).await?;
    Ok(format!("It is {}.\n{}", if args.gone { "gone" } else { "there" }, reading::page(&visit).await?))
}
