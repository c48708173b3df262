//! A call's hold on one tab. Anyone may read through it; input needs the gate's approval.

use std::sync::{Arc, Mutex};

use foxhand_browser::{Browser, Dedicated, Finished, Turn};
use foxhand_platform::{locked, logins::Logins};
use foxhand_policy::sites::site_of;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    link::{Command, Need, Query, SelectTab, UseTab},
    page::{Control, Happening, Locate, Locator, Node, PageState, Sent},
    step::{Allowance, Effect},
    text::shorten,
    without_credentials,
};
use foxhand_render::{self as render, TabRefs};
use tokio::sync::{MutexGuard, OwnedMutexGuard};

use crate::{
    call::Call,
    consent::{Consent, Intent, Subject},
    gate::{Approved, Gate},
    site_gate::SiteGate,
};

/// Takes the next part of a file, in base64.
type Store<'a> = &'a mut (dyn FnMut(&str) -> Result<()> + Send);

pub struct Tab<'a> {
    pub call: &'a Call,
    pub browser: Arc<Browser>,
    pub id: TabId,
    url: Mutex<String>,
    /// As in [`PageState`].
    maker: Mutex<Option<String>>,
    /// The user has been asked to work in it, so a form that is sent is theirs.
    pub(crate) is_with_user: bool,
    queue: Option<OwnedMutexGuard<()>>,
    /// The client's turn, if the call is for its working tab.
    pub(crate) turn: Option<MutexGuard<'a, ()>>,
}

impl<'a> Tab<'a> {
    /// Waits for the tab's earlier calls.
    pub(crate) async fn take(call: &'a Call, browser: Arc<Browser>, id: TabId) -> Result<Self> {
        let queue = call.runner.clients.queue_for(browser.id, id).await;
        let tab = browser.link.ask(UseTab {}, Some(id)).await.inspect_err(|_| {
            call.client.state().workspace(browser.id).tabs.remove(&id);
        })?;
        call.client.state().workspace(browser.id).tabs.entry(id).or_insert(false);
        call.client.state().workspace(browser.id).lent_by_menu.insert(id, tab.is_lent);
        // A tab in the background gets no focus events, and its animations stall.
        if !tab.active && !browser.is_everyday() {
            browser.link.ask(SelectTab { raise: false }, Some(id)).await?;
        }
        call.note_site(tab.maker.as_ref().unwrap_or(&tab.url));
        Ok(Self {
            call,
            browser,
            id,
            url: Mutex::new(tab.url),
            maker: Mutex::new(tab.maker),
            is_with_user: false,
            queue: Some(queue),
            turn: None,
        })
    }

    /// Goes on in another tab, which becomes the working tab.
    pub async fn move_to(&mut self, id: TabId) -> Result<()> {
        self.queue = None;
        let other = self.call.bounded(Self::take(self.call, self.browser.clone(), id)).await?;
        other.admit_shown().await?;
        *self = Self { turn: self.turn.take(), ..other };
        self.make_working();
        Ok(())
    }

    pub fn make_working(&self) {
        self.call.client.state().workspace(self.browser.id).working = Some(self.id);
    }

    /// The address as last seen.
    pub fn url(&self) -> String {
        locked(&self.url).clone()
    }

    /// The address whose site's rule holds for the page.
    pub fn owner(&self) -> String {
        locked(&self.maker).clone().unwrap_or_else(|| self.url())
    }

    pub async fn admit_shown(&self) -> Result<()> {
        self.sites().admit_shown(&self.url(), Some(&self.owner())).await
    }

    /// Notes the page that a command found, for the log and for later checks.
    pub fn saw(&self, page: &PageState) {
        locked(&self.url).clone_from(&page.url);
        locked(&self.maker).clone_from(&page.maker);
        self.call.note_site(&self.owner());
        self.call.amend_record(|record| {
            (record.url, record.title, record.status) = (Some(page.url.clone()), Some(page.title.clone()), page.status);
        });
    }

    pub fn sites(&self) -> SiteGate<'_> {
        SiteGate::new(self.call, &self.browser)
    }

    pub(crate) fn gate(&self, allows: Allowance) -> Gate<'a> {
        Gate::new(self.consent(), self.owner(), allows)
    }

    pub(crate) fn consent(&self) -> Consent<'a> {
        Consent { call: self.call, browser: self.browser.clone(), tab: self.id }
    }

    /// Whether its page is the user's own, which is not left without their yes.
    pub fn is_users(&self) -> bool {
        self.call.client.state().workspace(self.browser.id).is_users(self.id)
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

    /// For a tool that could read a saved login, or what it has unlocked, in the page or in one of its frames.
    pub async fn refuse_near_login(&self, tool: &str, frame: Option<Node>) -> Result<()> {
        let logins = Logins::load(&self.call.runner.home)?;
        let mut addresses = vec![self.owner()];
        if let Some(node) = frame.filter(|_| !logins.all.is_empty()) {
            let at = self.read(Locate { locator: Locator::Node { node }, verb: None, name: false }).await?;
            addresses.extend(at.receiver.facts.and_then(|facts| facts.frame_url));
        }
        match addresses.iter().flat_map(|url| logins.at(url)).next() {
            Some(login) => Err(Error::new(
                Code::NotAllowed,
                format!("{tool} is not available on {}, which has a saved login.", login.origin),
                "Use the other tools there.",
            )),
            None => Ok(()),
        }
    }

    /// Fails with `dialog_open` if a dialog is open, or opens meanwhile.
    pub async fn read<Q: Query>(&self, query: Q) -> Result<Q::Reply> {
        self.attend(Box::pin(self.exchange(&query, None, None))).await?.1
    }

    /// As [`Self::read`], for a query whose answer comes in parts.
    pub async fn read_in_parts<Q: Query>(&self, query: Q, store: Store<'_>) -> Result<Q::Reply> {
        self.attend(Box::pin(self.exchange(&query, None, Some(store)))).await?.1
    }

    /// `gate` is asked about any further element that the command comes upon.
    pub(crate) async fn perform<C: Command>(
        &self,
        approved: &Approved<C>,
        gate: &mut Gate<'_>,
        store: Option<Store<'_>>,
    ) -> (Sent, Result<C::Reply>) {
        let exchange = Box::pin(self.exchange(approved.input(), Some(gate), store));
        // Without a last word from the extension, nobody knows how far it got.
        self.attend(exchange).await.unwrap_or_else(|error| (Sent::Maybe, Err(error)))
    }

    async fn exchange<C: Command>(
        &self,
        command: &C,
        mut gate: Option<&mut Gate<'_>>,
        mut store: Option<Store<'_>>,
    ) -> Result<(Sent, Result<C::Reply>)> {
        let unasked = || Error::internal(format_args!("{} went beyond its task", C::NAME));
        let holds_forms = !self.is_with_user && self.consent().applies_to(&self.owner());
        let allowed = self.sites().allowed();
        let mut exchange = self.browser.link.start(command, Some(self.id), allowed, holds_forms);
        let mut refusal = None;
        let finished = loop {
            let (request, need) = match exchange.next().await? {
                Turn::Finished(finished) => break finished,
                Turn::Request(request, need) => (request, need),
            };
            let response = match (need, &mut gate) {
                (Need::Store { base64 }, _) => store.as_mut().ok_or_else(unasked)?(&base64),
                (Need::Visit { url }, _) => {
                    self.sites().admit(&url).await.inspect_err(|error| refusal = Some(error.clone()))
                }
                (Need::Send { url }, gate) => {
                    let sent = self.send_form(&url).await.inspect_err(|error| refusal = Some(error.clone()));
                    if let Some(gate) = gate.as_mut().filter(|_| sent.is_ok()) {
                        gate.effect = gate.effect.clone().or(Effect::Changes);
                    }
                    sent
                }
                (Need::Approval { verb, at }, Some(gate)) => gate.check(&verb, &at).await,
                (Need::TrustedInput { frame, actions }, Some(_)) => {
                    let input = self.dedicated("Trusted input")?.perform_input(self.id, frame, actions);
                    // Input to a page that hangs never returns, and the extension then ends the command.
                    tokio::select! {
                        done = input => done,
                        finished = exchange.finished_early() => break finished?,
                    }
                }
                (Need::Approval { .. } | Need::TrustedInput { .. }, None) => Err(unasked()),
            };
            exchange.respond(request, response);
        };
        let Finished { result, controls, happenings, sent } = finished;
        self.take_note_of(happenings);
        let explain = |error: Error| match controls.as_slice() {
            [] => error,
            controls => error.showing(self.render(|refs| render::controls(refs, controls, &self.url()))),
        };
        Ok((sent, refusal.map_or(result.map_err(explain), Err)))
    }

    /// A form that goes by any method but GET is a change, however it was set off.
    async fn send_form(&self, to: &str) -> Result<()> {
        let action = format!("send a form to {}", shorten(&without_credentials(to), 200));
        let page = self.owner();
        // A page that is only arriving has no site yet.
        let url = if site_of(&page).is_some() { &page } else { to };
        self.consent().obtain(Intent { url, action, target: Subject::Page, reason: None, risk: None }).await.map(drop)
    }

    /// Waits for work on the page, until the call ends, Firefox freezes or a dialog blocks the page.
    pub async fn attend<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let work = self.call.bounded(self.browser.unless_frozen(work));
        let Some(dedicated) = self.browser.dedicated() else { return work.await };
        tokio::select! {
            biased;
            dialog = dedicated.dialog_opened(self.id) => Err(render::dialog_open(&dialog)),
            result = work => result,
        }
    }

    fn take_note_of(&self, mut happenings: Vec<Happening>) {
        for happening in &mut happenings {
            match happening {
                Happening::NewTab { tab_id, url, title } => {
                    self.call.client.state().workspace(self.browser.id).tabs.insert(*tab_id, true);
                    self.call.client.state().workspace(self.browser.id).openers.insert(*tab_id, self.id);
                    (*url, *title) = self.sites().disclose(url, None, title);
                }
                Happening::Dialog { dialog, accepted: false } => {
                    self.call.client.state().workspace(self.browser.id).dismissed =
                        Some((self.id, self.url(), dialog.clone()));
                }
                _ => {}
            }
        }
        self.call.add_happenings(happenings);
    }

    /// Lends the client's refs.
    pub fn render<T>(&self, render: impl FnOnce(&mut TabRefs) -> T) -> T {
        render(&mut TabRefs { refs: &mut self.call.client.state().refs, tab: self.id })
    }

    pub fn header(&self, page: &PageState) -> String {
        self.saw(page);
        render::header(self.id, page)
    }

    /// Such as `e12 button "Save"`.
    pub fn mention(&self, control: &Control) -> String {
        self.render(|refs| render::mention(refs, control))
    }

    /// The client's ref for a node, such as `e12`.
    pub fn reference(&self, node: Node) -> String {
        self.render(|refs| refs.name(node))
    }

    pub fn node(&self, reference: &str) -> Result<Node> {
        self.call.client.state().refs.node(self.id, reference)
    }
}
