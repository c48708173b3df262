//! What only a Firefox that Foxhand started can do, through BiDi: trusted input, dialogs and windows.

mod contexts;
mod pointer;
mod prefs;
mod process;
mod session;
mod spec;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use foxhand_platform::{Home, locked};
use foxhand_protocol::{Code, Error, Result, TabId, page::Dialog};
use pointer::Pointer;
use process::Process;
pub use process::open_for_signing_in;
use serde_json::{Value, json};
use session::OpenSession;
pub use spec::LaunchSpec;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use crate::{
    Key, Link, Port,
    bidi::{Bidi, Event},
    link::gone,
};

/// Short enough to leave the call that started it time to say so.
const START_TIME: Duration = Duration::from_secs(40);
const EXIT_TIME: Duration = Duration::from_secs(8);

pub struct Dedicated {
    pub spec: LaunchSpec,
    pub pid: Option<u32>,
    pub(crate) link: Link,
    bidi: Bidi,
    contexts: Mutex<HashMap<TabId, String>>,
    /// A blank tab that no client has yet.
    spare: Mutex<Option<String>>,
    dialogs: watch::Sender<HashMap<TabId, OpenDialog>>,
    pointer: Pointer,
    pub(crate) exited: CancellationToken,
}

#[derive(Clone)]
struct OpenDialog {
    context: String,
    dialog: Dialog,
}

impl Dedicated {
    pub(crate) async fn launch(home: Home, spec: LaunchSpec, port: &Port) -> Result<Arc<Self>> {
        tokio::time::timeout(START_TIME, Self::start(home, spec, port)).await.unwrap_or_else(|_| {
            let message = format!("Firefox did not finish starting within {} s.", START_TIME.as_secs());
            Err(Error::new(Code::NoBrowser, message, "Call again; if it repeats, run `foxhand doctor`."))
        })
    }

    async fn start(home: Home, spec: LaunchSpec, port: &Port) -> Result<Arc<Self>> {
        let key = Key::random()?;
        let arrival = port.expect(key.clone());
        let (number, wanted) = (port.number, spec.clone());
        let prepared = tokio::task::spawn_blocking(move || process::prepare(&home, &wanted, number, &key));
        let prepared = prepared.await.map_err(Error::internal)??;
        let (process, address) = Process::start(&prepared, &spec).await?;
        tracing::debug!("Firefox listens");

        let (bidi, events) = Bidi::connect(&address).await?;
        let OpenSession { link, first_tab } = session::open(&bidi, &spec.options, &prepared.extension, arrival).await?;
        let pid = prepared.pid();
        tracing::info!(profile = spec.profile, pid, "Firefox is ready");

        let dedicated = Arc::new(Self {
            spec,
            pid,
            link,
            bidi,
            contexts: Mutex::default(),
            spare: Mutex::new(Some(first_tab)),
            dialogs: watch::Sender::default(),
            pointer: Pointer::default(),
            exited: CancellationToken::new(),
        });
        tokio::spawn(dedicated.clone().attend(process, events));
        Ok(dedicated)
    }

    /// Follows Firefox's events until either connection is lost. Neither can be had again, so Firefox then ends.
    async fn attend(self: Arc<Self>, process: Process, mut events: mpsc::UnboundedReceiver<Event>) {
        let mut closed_tabs = self.link.closed_tabs();
        let follow = async {
            loop {
                tokio::select! {
                    event = events.recv() => match event {
                        Some(event) => self.note(event).await,
                        None => return self.link.close(gone()),
                    },
                    Ok(tab) = closed_tabs.recv() => {
                        locked(&self.contexts).remove(&tab);
                        self.dialogs.send_if_modified(|dialogs| dialogs.remove(&tab).is_some());
                        // On macOS Firefox outlives its last window, and can then open no tab.
                        if contexts::tree(&self.bidi).await.is_ok_and(|tabs| tabs.is_empty()) {
                            return self.link.close(gone());
                        }
                    }
                }
            }
        };
        tokio::select! { () = follow => {}, _ = self.link.closed() => {} }
        // A clean exit saves cookies and logins. A frozen Firefox will not make one.
        let is_frozen = self.link.why_closed().is_some_and(|why| why.code == Code::Timeout);
        let ask_to_exit = async {
            let _ = self.bidi.call("browser.close", json!({})).await;
            std::future::pending().await
        };
        tokio::select! { () = process.end(if is_frozen { Duration::ZERO } else { EXIT_TIME }) => {}, () = ask_to_exit => {} }
        self.exited.cancel();
    }

    async fn note(&self, Event { method, params }: Event) {
        let text = |name: &str| params[name].as_str().unwrap_or_default().to_owned();
        let context = text("context");
        if method == "browsingContext.userPromptClosed" {
            self.forget_dialog(&context);
        } else if let Ok(tab) = self.tab_of(&context).await {
            let dialog = Dialog { kind: text("type"), message: text("message") };
            self.dialogs.send_modify(|dialogs| drop(dialogs.insert(tab, OpenDialog { context, dialog })));
        }
    }

    fn forget_dialog(&self, context: &str) {
        self.dialogs.send_modify(|dialogs| dialogs.retain(|_, open| open.context != context));
    }

    /// Any BiDi command.
    pub async fn call(&self, method: &str, params: Value) -> Result<Value> {
        self.bidi.call(method, params).await
    }

    async fn pair_tabs(&self, awaited: Option<&str>) -> Result<HashMap<TabId, contexts::Context>> {
        let pairs = contexts::pair_with_tabs(&self.bidi, &self.link, awaited).await?;
        *locked(&self.contexts) = pairs.iter().map(|(tab, context)| (*tab, context.id.clone())).collect();
        Ok(pairs)
    }

    async fn tab_of(&self, context: &str) -> Result<TabId> {
        Ok(self.pair_of(context).await?.0)
    }

    async fn pair_of(&self, context: &str) -> Result<(TabId, contexts::Context)> {
        self.pair_tabs(Some(context)).await?.into_iter().find(|(_, top)| top.holds(context)).ok_or_else(tab_closed)
    }

    /// The BiDi context of a frame of a tab. Firefox gives a subframe the same id in both protocols.
    pub async fn context_of(&self, tab: TabId, frame: u64) -> Result<String> {
        if frame != 0 {
            return Ok(frame.to_string());
        }
        let known = locked(&self.contexts).get(&tab).cloned();
        match known {
            Some(context) => Ok(context),
            None => self.pair_tabs(None).await?.remove(&tab).map(|context| context.id).ok_or_else(tab_closed),
        }
    }

    /// A tab in a window of its own: only a selected tab gets focus events and animation frames.
    pub(crate) async fn open_tab(&self, taken: &[TabId]) -> Result<TabId> {
        let spare = locked(&self.spare).take();
        if let Some(spare) = spare
            && let Ok((tab, context)) = self.pair_of(&spare).await
            && context.url == "about:blank"
            && !taken.contains(&tab)
        {
            return Ok(tab);
        }
        self.tab_of(&contexts::create(&self.bidi, json!({ "type": "window" })).await?).await
    }

    pub(crate) async fn close_tab(&self, tab: TabId) -> Result<()> {
        let mut pairs = self.pair_tabs(None).await?;
        let context = pairs.remove(&tab).ok_or_else(tab_closed)?;
        // Firefox would exit with its last tab.
        if pairs.is_empty() {
            let spare = contexts::create(&self.bidi, json!({ "type": "tab", "referenceContext": context.id })).await?;
            *locked(&self.spare) = Some(spare);
        }
        self.call("browsingContext.close", json!({ "context": context.id })).await.map(drop)
    }

    pub async fn perform_input(&self, tab: TabId, frame: u64, actions: Value) -> Result<()> {
        let context = self.context_of(tab, frame).await?;
        let input =
            async { self.call("input.performActions", json!({ "context": context, "actions": actions })).await };
        self.pointer.in_turn(tab, &actions, input).await.map(drop)
    }

    pub fn dialog(&self, tab: TabId) -> Option<Dialog> {
        self.dialogs.borrow().get(&tab).map(|open| open.dialog.clone())
    }

    /// Resolves once the tab has a dialog open.
    pub async fn dialog_opened(&self, tab: TabId) -> Dialog {
        let mut changes = self.dialogs.subscribe();
        loop {
            if let Some(dialog) = self.dialog(tab) {
                return dialog;
            }
            // The sender is ours, so this cannot fail.
            let _ = changes.changed().await;
        }
    }

    pub async fn answer_dialog(&self, tab: TabId, accept: bool, text: Option<&str>) -> Result<()> {
        let Some(OpenDialog { context, .. }) = self.dialogs.borrow().get(&tab).cloned() else { return Ok(()) };
        // Forgotten first, since the answer may open the next dialog before this call returns.
        self.forget_dialog(&context);
        let mut answer = json!({ "context": context, "accept": accept });
        if let Some(text) = text {
            answer["userText"] = text.into();
        }
        self.call("browsingContext.handleUserPrompt", answer).await.map(drop)
    }
}

fn tab_closed() -> Error {
    Error::new(Code::PageGone, "The tab has closed.", "List the tabs with browser_tabs.")
}
