//! A call's hold on one tab. Everything that a tool or the goal loop does to a page goes through here.

mod acting;
mod approval;
mod targets;

use std::sync::{Arc, Mutex};

use foxhand_browser::{Browser, Dedicated, Finished, Turn, locked};
use foxhand_protocol::{
    Code, Error, Result, TabId,
    link::{Command, Need, SelectTab, TabInfo, UseTab},
    page::{Act, Control, Happening, Node, PageState},
};
use tokio::sync::{MutexGuard, OwnedMutexGuard};

use crate::{address, call::Call, gate::Gate, render};

pub struct Visit<'a> {
    pub call: &'a Call,
    pub browser: Arc<Browser>,
    held: Mutex<Held>,
    _turn: Option<MutexGuard<'a, ()>>,
}

struct Held {
    tab: TabInfo,
    queue: Option<OwnedMutexGuard<()>>,
}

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
            _ => visit.admit_shown_page().await?,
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
        if self.client.state().seat(browser.id).tabs.get(&tab) == Some(&true) {
            return Ok(());
        }
        let tabs = self.bounded(browser.unless_frozen(browser.tabs())).await?;
        let Some(TabInfo { url, .. }) = tabs.into_iter().find(|info| info.tab_id == tab) else { return Ok(()) };
        address::check_shown(&url, self.context.launch.allow_file_urls)?;
        Gate { call: self, browser }.admit(&url).await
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

    async fn take(&self, browser: &Browser, tab_id: TabId) -> Result<Held> {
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

impl Visit<'_> {
    pub fn tab(&self) -> TabId {
        locked(&self.held).tab.tab_id
    }

    /// The address as last seen.
    pub fn url(&self) -> String {
        locked(&self.held).tab.url.clone()
    }

    pub fn gate(&self) -> Gate<'_> {
        Gate { call: self.call, browser: &self.browser }
    }

    /// For what a logged-in browser never does.
    pub fn dedicated(&self, tool: &str) -> Result<&Dedicated> {
        self.browser.dedicated().ok_or_else(|| {
            Error::new(
                Code::NotAllowed,
                format!("{tool} is not available in the user's everyday Firefox."),
                r#"Switch with browser_launch {"profile": "dedicated"}, then call it again."#,
            )
        })
    }

    async fn admit_shown_page(&self) -> Result<()> {
        let url = self.url();
        address::check_shown(&url, self.call.context.launch.allow_file_urls)?;
        self.gate().admit(&url).await
    }

    /// Goes on in another tab, which becomes the working tab.
    pub async fn move_to(&self, tab: TabId) -> Result<()> {
        locked(&self.held).queue = None;
        let held = self.call.bounded(self.call.take(&self.browser, tab)).await?;
        *locked(&self.held) = held;
        self.admit_shown_page().await?;
        self.make_working();
        Ok(())
    }

    pub fn make_working(&self) {
        self.call.client.state().seat(self.browser.id).working = Some(self.tab());
    }

    /// Runs a page command. Fails with `dialog_open` if a dialog is open, or opens meanwhile.
    pub async fn run<C: Command>(&self, command: C) -> Result<C::Reply> {
        self.run_storing(command, |_| Err(Error::internal("a command sent a file unasked"))).await
    }

    /// As [`Self::run`], for a command that sends a file in parts, each in base64.
    pub async fn run_storing<C: Command>(
        &self,
        command: C,
        mut store: impl FnMut(&str) -> Result<()> + Send,
    ) -> Result<C::Reply> {
        let tab = self.tab();
        let work = async {
            let mut exchange = self.browser.link.start(&command, Some(tab), self.gate().scope());
            loop {
                match exchange.next().await? {
                    Turn::Finished(finished) => return self.receive(finished),
                    Turn::Favour(favour, Need::Store { base64 }) => exchange.grant(favour, store(&base64)),
                    Turn::Favour(favour, Need::Visit { url }) => {
                        let verdict = self.gate().admit(&url).await;
                        exchange.grant(favour, verdict.clone());
                        if verdict.is_err() && C::NAME == Act::NAME {
                            self.call
                                .announce("The action led to that site, so it has happened: do not repeat it blindly.");
                        }
                        verdict?;
                    }
                    Turn::Favour(favour, Need::TrustedInput { frame, actions }) => {
                        let input = self.dedicated("Trusted input")?.perform_input(tab, frame, actions);
                        // Input to a page that hangs never returns, and the extension then ends the command.
                        tokio::select! {
                            done = input => exchange.grant(favour, done),
                            finished = exchange.finished_early() => return self.receive(finished?),
                        }
                    }
                }
            }
        };
        self.attend(Box::pin(work)).await
    }

    /// Waits for work on the page, until the call ends, Firefox freezes or a dialog blocks the page.
    pub async fn attend<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let work = self.call.bounded(self.browser.unless_frozen(work));
        let Some(dedicated) = self.browser.dedicated() else { return work.await };
        tokio::select! {
            biased;
            dialog = dedicated.dialog_opened(self.tab()) => Err(render::dialog_open(&dialog)),
            result = work => result,
        }
    }

    fn receive<T>(&self, Finished { result, controls, mut happenings }: Finished<T>) -> Result<T> {
        for happening in &mut happenings {
            match happening {
                Happening::NewTab { tab_id, url, title } => {
                    self.call.client.state().seat(self.browser.id).tabs.insert(*tab_id, true);
                    (*url, *title) = self.gate().disclose(url, title);
                }
                Happening::Dialog { dialog, accepted: false } => {
                    self.call.client.state().seat(self.browser.id).dismissed =
                        Some((self.tab(), self.url(), dialog.clone()));
                }
                _ => {}
            }
        }
        self.call.add_happenings(happenings);
        self.call.show_with_error((!controls.is_empty()).then(|| render::controls(self, &controls)));
        result
    }

    /// Notes the page that a command found, for the log and for later checks.
    pub fn saw(&self, page: &PageState) {
        locked(&self.held).tab.url.clone_from(&page.url);
        self.call
            .amend_record(|record| (record.url, record.title) = (Some(page.url.clone()), Some(page.title.clone())));
    }

    /// The client's ref for a node, such as `e12`.
    pub fn reference(&self, node: Node) -> String {
        self.call.client.state().refs.name(self.tab(), node)
    }

    /// Such as `e12 button "Save"`.
    pub fn mention(&self, control: &Control) -> String {
        format!("{} {}", self.reference(control.node), render::name(control))
    }
}
