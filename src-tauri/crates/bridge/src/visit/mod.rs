//! A call's hold on one tab. Everything that a tool or the goal loop does to a page goes through here.

mod acting;
mod approval;
mod holding;
mod targets;

use std::sync::{Arc, Mutex};

use foxhand_browser::{Browser, Dedicated, Finished, Turn};
use foxhand_platform::locked;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    link::{Command, Need, TabInfo},
    page::{Act, Control, Happening, Node, PageState},
};
pub use holding::Place;
use tokio::sync::{MutexGuard, OwnedMutexGuard};

use crate::{call::Call, gate::Gate, render};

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

    /// Goes on in another tab, which becomes the working tab.
    pub async fn move_to(&self, tab: TabId) -> Result<()> {
        locked(&self.held).queue = None;
        let held = self.call.bounded(self.call.take(&self.browser, tab)).await?;
        *locked(&self.held) = held;
        self.gate().admit_shown(&self.url()).await?;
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
