//! `browser_status`, `browser_launch`, `browser_tabs` and `browser_close`.

use foxhand_browser::Browser;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    text::{one_line, quote, shorten},
    tools::{LaunchArgs, TabsAction, TabsArgs},
};
use serde::Serialize;
use serde_json::json;

use super::{outcome::or_dialog, pdf, reading};
use crate::{call::Call, decider, gate::Gate, render, reply::Output};

/// Keeps the status of a browser with very many tabs within the size of a reply.
const MOST_TABS: usize = 80;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tab {
    tab_id: TabId,
    url: String,
    title: String,
    active: bool,
    /// Whether it is this client's working tab.
    claude: bool,
}

async fn list(call: &Call, browser: &Browser) -> Result<Vec<Tab>> {
    let working = call.client.state().seat_if_any(browser.id).and_then(|seat| seat.working);
    let describe = |tab: foxhand_protocol::link::TabInfo| {
        let (url, title) = Gate { call, browser }.disclose(&tab.url, &tab.title);
        let (url, title) = (shorten(&url, 400), shorten(&title, 120));
        Tab { tab_id: tab.tab_id, url, title, active: tab.active, claude: working == Some(tab.tab_id) }
    };
    let mut tabs: Vec<_> =
        call.bounded(browser.unless_frozen(browser.tabs())).await?.into_iter().map(describe).collect();
    if tabs.len() > MOST_TABS {
        call.announce(format!(
            "Only {MOST_TABS} of the {} tabs are listed: those in use, then the newest.",
            tabs.len()
        ));
        tabs.sort_by_key(|tab| std::cmp::Reverse((tab.claude, tab.active, tab.tab_id)));
        tabs.truncate(MOST_TABS);
    }
    Ok(tabs)
}

pub async fn status(call: &Call) -> Result<Output> {
    let access = decider::access(&call.context.decider, &call.settings).await;
    let access = access.inspect_err(|error| call.announce(error.to_string())).ok().flatten();
    if let Some(taken) = call.bridge.status().port_taken {
        let port = call.bridge.port.number;
        call.announce(format!(
            "Another program holds port {taken}, so the bridge uses {port}; the everyday Firefox cannot connect."
        ));
    }
    let browser = call.running_browser();
    let (tabs, recent_pdfs) = match &browser {
        Some(browser) => (list(call, browser).await?, pdf::recent(call, browser).await?),
        None => Default::default(),
    };
    Output::json(json!({
        "extensionConnected": browser.is_some(),
        "profile": browser.as_ref().map_or_else(|| call.wanted_profile(), |browser| browser.profile().into()),
        "extensionVersion": browser.as_ref().map(|browser| browser.link.extension_version()),
        "jevKeyConfigured": access.as_ref().is_some_and(|access| access.key.is_some()),
        "decider": decider::kind(access.as_ref()),
        "tabs": tabs,
        "recentPdfs": recent_pdfs,
    }))
}

pub async fn launch(call: &Call, args: LaunchArgs) -> Result<String> {
    let earlier = call.client.state().choice.clone();
    let profile = args.profile.filter(|name| !name.is_empty());
    if profile.is_some() || args.headless.is_some() {
        let profile = profile.or_else(|| earlier.clone()?.profile);
        call.client.state().choice = Some(LaunchArgs { profile, headless: args.headless });
    }
    let visit = call.visit(None).await.inspect_err(|_| call.client.state().choice = earlier)?;
    let browser = &visit.browser;
    Ok(format!(
        "Firefox {} is connected{} with the {:?} profile. Your working tab is {}.",
        browser.link.firefox_version(),
        if browser.is_headless() { ", headless," } else { "" },
        browser.profile(),
        visit.tab(),
    ))
}

pub async fn tabs(call: &Call, args: TabsArgs) -> Result<String> {
    match args.action {
        TabsAction::List => {
            let tabs = list(call, &*call.browser().await?).await?;
            let line = |tab: &Tab| {
                let marks = [(tab.claude, ", your working tab"), (tab.active, ", selected")];
                let marks: String = marks.iter().filter(|(applies, _)| *applies).map(|(_, mark)| *mark).collect();
                format!("tabId {} {} {}{marks}\n", tab.tab_id, quote(&tab.title), one_line(&tab.url))
            };
            Ok(render::fence(&tabs.iter().map(line).collect::<String>()))
        }
        TabsAction::Select => {
            let tab =
                args.tab_id.ok_or_else(|| Error::bad_argument("select needs `tabId`.", "List the tabs to find it."))?;
            let _turn = call.client.turn.lock().await;
            let visit = call.visit(Some(tab)).await?;
            visit.make_working();
            Ok(format!("Tab {tab} is now your working tab.\n{}", or_dialog(reading::page(&visit).await)?))
        }
        TabsAction::Close => close_tab(call, args.tab_id).await,
    }
}

async fn close_tab(call: &Call, tab_id: Option<TabId>) -> Result<String> {
    let visit = call.visit_to_leave(tab_id.into()).await?;
    let (browser, tab) = (&visit.browser, visit.tab());
    let is_ours = call.client.state().seat(browser.id).has_opened(tab);
    if !is_ours {
        let reason = "the tab is the user's own, and may hold unsaved work".into();
        visit.gate().approve(&visit.url(), format!("close the tab at {}", shorten(&visit.url(), 200)), reason).await?;
    }
    call.bounded(browser.close_tab(tab)).await?;
    let mut state = call.client.state();
    let seat = state.seat(browser.id);
    seat.tabs.remove(&tab);
    if seat.working != Some(tab) {
        return Ok(format!("Closed tab {tab}."));
    }
    seat.working = seat.tabs.iter().rev().find(|(_, opened)| **opened).map(|(tab, _)| *tab);
    Ok(match seat.working {
        Some(working) => format!("Closed tab {tab}. Your working tab is now {working}."),
        None => format!("Closed tab {tab}. The next call opens a new one."),
    })
}

pub async fn close(call: &Call) -> Result<String> {
    let _turn = call.client.turn.lock().await;
    let mut seats = call.client.state().leave();
    if seats.is_empty() {
        seats.extend(call.running_browser().map(|browser| (browser, Default::default())));
    }
    let mut done = Vec::new();
    for (browser, seat) in seats {
        let clients = &call.bridge.clients;
        if browser.is_everyday() || clients.is_used_by_others(browser.id) {
            let closed = clients.vacate(&browser, seat, true).await;
            done.push(format!(
                "Closed {closed} of your tabs; the {:?} profile stays open for others.",
                browser.profile()
            ));
        } else {
            browser
                .close(Error::new(Code::NoBrowser, "Another client closed Firefox.", "Call again to start it anew."))
                .await;
            done.push(format!("Closed the {:?} profile's Firefox.", browser.profile()));
        }
    }
    Ok(if done.is_empty() { "No Firefox was running.".into() } else { done.join("\n") })
}
