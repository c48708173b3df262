//! How a call comes by its tab: its turn, its browser, and a new tab if it has none.

use std::sync::Mutex;

use foxhand_browser::Browser;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    link::{SelectTab, TabInfo, UseTab},
};

use super::{Held, Visit};
use crate::{call::Call, gate::Gate};

/// Which tab a visit is for.
#[derive(Clone, Copy)]
pub enum Place {
    Working,
    Tab(TabId),
    /// A new tab, which becomes the working tab.
    New,
}

impl From<Option<TabId>> for Place {
    fn from(tab: Option<TabId>) -> Self {
        tab.map_or(Self::Working, Self::Tab)
    }
}

impl Call {
    /// Waits for the tab, and checks that its page may be seen.
    pub async fn visit(&self, tab: Option<TabId>) -> Result<Visit<'_>> {
        let (visit, is_new) = self.hold(tab.into()).await?;
        match &self.context.launch.start_url {
            Some(url) if is_new && !visit.browser.is_everyday() => drop(visit.open(url).await?),
            _ => visit.gate().admit_shown(&visit.url()).await?,
        }
        Ok(visit)
    }

    /// Waits for the tab, whatever it shows, in order to leave that page.
    pub async fn visit_to_leave(&self, place: Place) -> Result<Visit<'_>> {
        Ok(self.hold(place).await?.0)
    }

    /// Also says whether the tab was opened just now.
    async fn hold(&self, place: Place) -> Result<(Visit<'_>, bool)> {
        let turn = match place {
            Place::Tab(_) => None,
            _ => Some(self.bounded(async { Ok(self.client.turn.lock().await) }).await?),
        };
        let browser = Box::pin(self.browser()).await?;
        if let Place::Tab(tab) = place {
            Box::pin(self.admit_tab(&browser, tab)).await?;
        }
        let (held, is_new) = self.bounded(browser.unless_frozen(Box::pin(self.hold_in(&browser, place)))).await?;
        Ok((Visit { call: self, browser, held: Mutex::new(held), _turn: turn }, is_new))
    }

    /// A tab that the client did not open is not touched, not even to leave its page, until its site is admitted.
    async fn admit_tab(&self, browser: &Browser, tab: TabId) -> Result<()> {
        if self.client.state().has_foreign_tab_ids {
            let message = format!("Tab {tab} was in a browser that you are no longer in.");
            return Err(Error::new(Code::PageGone, message, "List the tabs with browser_tabs."));
        }
        if self.client.state().seat(browser.id).has_opened(tab) {
            return Ok(());
        }
        let tabs = self.bounded(browser.unless_frozen(browser.tabs())).await?;
        let Some(TabInfo { url, .. }) = tabs.into_iter().find(|info| info.tab_id == tab) else { return Ok(()) };
        Gate { call: self, browser }.admit_shown(&url).await
    }

    async fn hold_in(&self, browser: &Browser, place: Place) -> Result<(Held, bool)> {
        let working = self.client.state().seat(browser.id).working;
        match (place, working) {
            (Place::Tab(tab), _) => return Ok((self.take(browser, tab).await?, false)),
            (Place::Working, Some(tab)) => match self.take(browser, tab).await {
                Err(error) if error.code == Code::PageGone => {
                    self.announce(format!("Your working tab {tab} was closed, so this is a new one."));
                }
                held => return Ok((held?, false)),
            },
            _ => {}
        }
        let clients = &self.bridge.clients;
        let opening = clients.opening.lock().await;
        let tab = browser.open_tab(clients.tabs_in_use(browser.id)).await?;
        self.client.state().seat(browser.id).tabs.insert(tab, true);
        self.client.state().seat(browser.id).working = Some(tab);
        drop(opening);
        Ok((self.take(browser, tab).await?, true))
    }

    pub(super) async fn take(&self, browser: &Browser, tab_id: TabId) -> Result<Held> {
        let queue = self.bridge.clients.queue_for(browser.id, tab_id).await;
        let tab = browser.link.ask(UseTab {}, Some(tab_id)).await.inspect_err(|_| {
            self.client.state().seat(browser.id).tabs.remove(&tab_id);
        })?;
        self.client.state().seat(browser.id).tabs.entry(tab_id).or_insert(false);
        // A tab in the background gets no focus events, and its animations stall.
        if !tab.active && !browser.is_everyday() {
            browser.link.ask(SelectTab { raise: false }, Some(tab_id)).await?;
        }
        Ok(Held { tab, queue: Some(queue) })
    }
}
