//! How a call comes by its tab: its turn, its browser, and a new tab if it has none.

use std::sync::Arc;

use foxhand_browser::Browser;
use foxhand_protocol::{Code, Error, Result, TabId, link::OpenTab, text::shorten};

use crate::{call::Call, choice, consent::Subject, site_gate::SiteGate, step, tab::Tab};

#[derive(Clone, Copy)]
pub enum Place<'a> {
    Working,
    /// The working tab, or a new one if that is the user's own.
    Own,
    Tab(TabId),
    /// A new tab, in the container of this name or else in the working tab's. It becomes the working tab.
    New(Option<&'a str>),
}

impl From<Option<TabId>> for Place<'_> {
    fn from(tab: Option<TabId>) -> Self {
        tab.map_or(Self::Working, Self::Tab)
    }
}

/// Waits for the tab, and checks that its page may be seen.
pub async fn hold(call: &Call, id: Option<TabId>) -> Result<Tab<'_>> {
    let (mut tab, is_new) = Box::pin(take_turn(call, id.into())).await?;
    match &call.context.launch.start_url {
        Some(url) if is_new && !tab.browser.is_everyday() => step::open(&mut tab, url).await?,
        _ => tab.admit_shown().await?,
    }
    Ok(tab)
}

/// Waits for the tab, whatever it shows, in order to leave that page.
pub async fn hold_to_leave<'a>(call: &'a Call, place: Place<'_>) -> Result<Tab<'a>> {
    Ok(Box::pin(take_turn(call, place)).await?.0)
}

/// As [`hold_to_leave`], for an address. A tab of the user's own is taken only if the call names it.
pub async fn hold_to_open(call: &Call, id: Option<TabId>) -> Result<Tab<'_>> {
    hold_to_leave(call, id.map_or(Place::Own, Place::Tab)).await
}

/// Closes the tab, with the user's approval if it is their own.
pub async fn close(tab: &Tab<'_>) -> Result<()> {
    let (call, url) = (tab.call, tab.url());
    let is_ours = call.client.state().workspace(tab.browser.id).has_opened(tab.id);
    if !is_ours && tab.browser.is_everyday() {
        let reason = "the tab is the user's own, and may hold unsaved work";
        let action = format!("close the tab at {}", shorten(&url, 200));
        tab.consent().put_apart(&url, action, reason, Subject::Page).await?;
    }
    call.bounded(tab.browser.close_tab(tab.id)).await
}

/// Also says whether the tab was opened just now.
async fn take_turn<'a>(call: &'a Call, place: Place<'_>) -> Result<(Tab<'a>, bool)> {
    let turn = match place {
        Place::Tab(_) => None,
        _ => Some(call.bounded(async { Ok(call.client.turn.lock().await) }).await?),
    };
    let browser = Box::pin(choice::browser(call)).await?;
    if let Place::Tab(id) = place {
        Box::pin(admit_tab(call, &browser, id)).await?;
    }
    let (mut tab, is_new) = call.bounded(browser.unless_frozen(Box::pin(take(call, &browser, place)))).await?;
    tab.turn = turn;
    Ok((tab, is_new))
}

/// A tab that the client did not open is not touched, not even to leave its page, until its site is admitted.
async fn admit_tab(call: &Call, browser: &Browser, id: TabId) -> Result<()> {
    if call.client.state().has_foreign_tab_ids {
        let message = format!("Tab {id} was in a browser that you are no longer in.");
        return Err(Error::new(Code::PageGone, message, "List the tabs with browser_tabs."));
    }
    if call.client.state().workspace(browser.id).has_opened(id) {
        return Ok(());
    }
    let tabs = call.bounded(browser.unless_frozen(browser.tabs())).await?;
    let Some(tab) = tabs.iter().find(|info| info.tab_id == id) else { return Ok(()) };
    SiteGate::new(call, browser).admit_tab(tab).await
}

async fn take<'a>(call: &'a Call, browser: &Arc<Browser>, place: Place<'_>) -> Result<(Tab<'a>, bool)> {
    let working = call.client.state().workspace(browser.id).working;
    match (place, working) {
        (Place::Tab(id), _) => return Ok((Tab::take(call, browser.clone(), id).await?, false)),
        (Place::Own, Some(id)) if call.client.state().workspace(browser.id).is_users(id) => {
            call.announce(format!("Tab {id} is the user's own and stays as it is, so this is a new tab."));
        }
        (Place::Working | Place::Own, Some(id)) => match Tab::take(call, browser.clone(), id).await {
            Err(error) if error.code == Code::PageGone => {
                let opener = call.client.state().workspace(browser.id).openers.remove(&id);
                if let Some(opener) = opener
                    && let Ok(tab) = Tab::take(call, browser.clone(), opener).await
                {
                    call.announce(format!("Your working tab {id} has closed, so this is its opener, tab {opener}."));
                    tab.make_working();
                    return Ok((tab, false));
                }
                call.announce(format!("Your working tab {id} was closed, so this is a new one."));
            }
            tab => return Ok((tab?, false)),
        },
        _ => {}
    }
    let clients = &call.runner.clients;
    let opening = clients.opening.lock().await;
    let container = if let Place::New(Some(name)) = place { Some(name.to_owned()) } else { None };
    let id = browser.open_tab(&clients.tabs_in_use(browser.id), OpenTab { container, like: working }).await?;
    call.client.state().workspace(browser.id).tabs.insert(id, true);
    call.client.state().workspace(browser.id).working = Some(id);
    drop(opening);
    Ok((Tab::take(call, browser.clone(), id).await?, true))
}
