//! `browser_status`, `browser_launch`, `browser_tabs` and `browser_close`.

use foxhand_browser::Browser;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    link::{AwaitDownloads, TabInfo},
    text::{one_line, quote, shorten},
    tools::{LaunchArgs, TabsAction, TabsArgs},
};
use foxhand_render as render;
use foxhand_runner::{
    call::Call,
    choice, decider,
    files::pdf,
    holding::{self, hold, hold_to_leave},
    observe::{SNAPSHOT, or_dialog, snapshot},
    site_gate::SiteGate,
};
use serde::Serialize;
use serde_json::json;

use crate::reply::Output;

/// Keeps the status of a browser with very many tabs within the size of a reply.
const MOST_TABS: usize = 80;
/// How long closing waits for downloads.
const DOWNLOAD_MS: u32 = 30_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ListedTab {
    tab_id: TabId,
    url: String,
    title: String,
    active: bool,
    /// Whether it is this client's working tab.
    claude: bool,
    window: u32,
    in_front: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    container: Option<String>,
    #[serde(skip)]
    is_lent: bool,
}

async fn list(call: &Call, browser: &Browser) -> Result<Vec<ListedTab>> {
    let working = call.client.state().workspace_if_any(browser.id).and_then(|workspace| workspace.working);
    let sites = SiteGate::new(call, browser);
    let describe = |tab: TabInfo| {
        let (url, title) = sites.disclose_tab(&tab);
        let (url, title) = (shorten(&url, 400), shorten(&title, 120));
        ListedTab {
            tab_id: tab.tab_id,
            url,
            title,
            active: tab.active,
            claude: working == Some(tab.tab_id),
            window: tab.window,
            in_front: tab.is_in_front,
            container: tab.container,
            is_lent: tab.is_lent,
        }
    };
    let mut tabs: Vec<_> =
        call.bounded(browser.unless_frozen(browser.tabs())).await?.into_iter().map(describe).collect();
    if tabs.len() > MOST_TABS {
        call.announce(format!(
            "Only {MOST_TABS} of the {} tabs are listed: those in use, then the newest.",
            tabs.len()
        ));
        tabs.sort_by_key(|tab| std::cmp::Reverse((tab.claude, tab.in_front, tab.active, tab.tab_id)));
        tabs.truncate(MOST_TABS);
    }
    Ok(tabs)
}

pub async fn status(call: &Call) -> Result<Output> {
    let access = decider::access(&call.context.decider, &call.settings).await;
    let access = access.inspect_err(|error| call.announce(error.to_string())).ok().flatten();
    if let Some(taken) = call.runner.status().port_taken {
        let port = call.runner.port.number;
        call.announce(format!(
            "Another program holds port {taken}, so the bridge uses {port}; the everyday Firefox cannot connect."
        ));
    }
    choice::tell_if_everyday_is_off(call);
    let browser = choice::running_browser(call);
    let (tabs, recent_pdfs) = match &browser {
        Some(browser) => (list(call, browser).await?, pdf::recent(call, browser).await?),
        None => Default::default(),
    };
    Output::json(json!({
        "extensionConnected": browser.is_some(),
        "profile": browser.as_ref().map_or_else(|| choice::wanted_profile(call), |browser| browser.profile().into()),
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
    let tab = hold(call, None).await.inspect_err(|_| call.client.state().choice = earlier)?;
    let browser = &tab.browser;
    Ok(format!(
        "Firefox{} is connected{} with the {:?} profile. Your working tab is {}.",
        browser.link.firefox_version().map(|version| format!(" {version}")).unwrap_or_default(),
        if browser.is_headless() { ", headless," } else { "" },
        browser.profile(),
        tab.id,
    ))
}

pub async fn tabs(call: &Call, args: TabsArgs) -> Result<String> {
    match args.action {
        TabsAction::List => {
            let tabs = list(call, &*choice::browser(call).await?).await?;
            let has_windows = tabs.iter().any(|tab| tab.window > 1);
            let line = |tab: &ListedTab| {
                let marks = [
                    has_windows.then(|| format!("window {}", tab.window)),
                    tab.container.as_ref().map(|name| format!("container {}", quote(name))),
                    tab.claude.then(|| "your working tab".into()),
                    tab.is_lent.then(|| "lent to you".into()),
                    tab.in_front.then(|| "selected: the user is looking at it".into()),
                ];
                let marks: String = marks.into_iter().flatten().map(|mark| format!(", {mark}")).collect();
                format!("tabId {} {} {}{marks}\n", tab.tab_id, quote(&tab.title), one_line(&tab.url))
            };
            Ok(render::fence(&tabs.iter().map(line).collect::<String>()))
        }
        TabsAction::Select => {
            let id =
                args.tab_id.ok_or_else(|| Error::bad_argument("select needs `tabId`.", "List the tabs to find it."))?;
            let _turn = call.client.turn.lock().await;
            let tab = hold(call, Some(id)).await?;
            tab.make_working();
            Ok(format!("Tab {id} is now your working tab.\n{}", or_dialog(snapshot(&tab, SNAPSHOT).await)?))
        }
        TabsAction::Close => close_tab(call, args.tab_id).await,
    }
}

async fn close_tab(call: &Call, tab_id: Option<TabId>) -> Result<String> {
    let tab = hold_to_leave(call, tab_id.into()).await?;
    holding::close(&tab).await?;
    let (browser, id) = (&tab.browser, tab.id);
    let mut state = call.client.state();
    let workspace = state.workspace(browser.id);
    workspace.tabs.remove(&id);
    if workspace.working != Some(id) {
        return Ok(format!("Closed tab {id}."));
    }
    workspace.working = workspace.tabs.iter().rev().find(|(_, opened)| **opened).map(|(tab, _)| *tab);
    Ok(match workspace.working {
        Some(working) => format!("Closed tab {id}. Your working tab is now {working}."),
        None => format!("Closed tab {id}. The next call opens a new one."),
    })
}

pub async fn close(call: &Call) -> Result<String> {
    let _turn = call.client.turn.lock().await;
    let mut workspaces = call.client.state().leave();
    if workspaces.is_empty() {
        workspaces.extend(choice::running_browser(call).map(|browser| (browser, Default::default())));
    }
    let mut done = Vec::new();
    for (browser, workspace) in workspaces {
        let clients = &call.runner.clients;
        let stays_open = browser.is_everyday() || clients.is_used_by_others(browser.id);
        let is_borrowed = browser.dedicated().is_some_and(|dedicated| dedicated.spec.options.connect.is_some());
        let tabs = stays_open.then(|| workspace.tabs.keys().copied().collect());
        let downloads = AwaitDownloads { tabs, wait_ms: DOWNLOAD_MS, cancel_rest: !stays_open && !is_borrowed };
        // A Firefox that does not answer is closed all the same.
        let ended = call.bounded(browser.unless_frozen(browser.link.ask(downloads, None))).await;
        done.extend(render::notes(&ended.unwrap_or_default()));
        if stays_open {
            let closed = clients.vacate(&browser, workspace, true).await;
            done.push(format!(
                "Closed {closed} of your tabs; the {:?} profile stays open for others.",
                browser.profile()
            ));
        } else if is_borrowed {
            let closed = clients.vacate(&browser, workspace, true).await;
            browser.close(Error::new(Code::NoBrowser, "Another client let go of Firefox.", "Call again.")).await;
            done.push(format!("Closed {closed} of your tabs, and let go of that Firefox, which keeps running."));
        } else {
            browser
                .close(Error::new(Code::NoBrowser, "Another client closed Firefox.", "Call again to start it anew."))
                .await;
            done.push(format!("Closed the {:?} profile's Firefox.", browser.profile()));
        }
    }
    Ok(if done.is_empty() { "No Firefox was running.".into() } else { done.join("\n") })
}
