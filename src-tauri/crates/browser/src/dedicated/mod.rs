//! What only a Firefox under BiDi can do: trusted input, dialogs and windows.

mod contexts;
mod extensions;
mod logs;
mod mocks;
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
use foxhand_protocol::{Code, Error, RemoteAddress, Result, TabId, link::OpenWindow, page::Dialog};
use logs::Logs;
pub use mocks::Mock;
use mocks::Mocking;
use pointer::Pointer;
use process::Process;
pub use process::open_for_signing_in;
use serde_json::Value;
use session::OpenSession;
pub use spec::LaunchSpec;
use tokio::{
    sync::{mpsc, watch},
    time::{Instant, timeout_at},
};
use tokio_util::sync::CancellationToken;

use crate::{
    Key, Link, Port,
    bidi::{Bidi, Close, CloseBrowser, Command, Context, Create, Event, HandleUserPrompt, PerformActions},
    link::gone,
};

/// Short enough to leave the call that started it time to say so.
const START_TIME: Duration = Duration::from_secs(40);
/// What a failed start gets past that, to leave a Firefox that was started elsewhere.
const LEAVE_TIME: Duration = Duration::from_secs(2);
const EXIT_TIME: Duration = Duration::from_secs(8);

pub struct Dedicated {
    pub spec: LaunchSpec,
    pub pid: Option<u32>,
    pub(crate) link: Link,
    bidi: Bidi,
    home: Home,
    logs: Arc<Logs>,
    mocking: tokio::sync::Mutex<HashMap<TabId, Mocking>>,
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
        let deadline = Instant::now() + START_TIME;
        let key = Key::random()?;
        let arrival = port.expect(key.clone());
        let files = extensions::own_files(port.number, &key)?;
        let logs = Arc::new(Logs::default());
        let mut process = None;
        let connecting = async {
            if let Some(address) = &spec.options.connect {
                let extension = extensions::pack(&files)?;
                return Ok((extension, Bidi::connect(&address.to_string()).await.map_err(|_| nobody_at(address))?));
            }
            let (home, wanted) = (home.clone(), spec.clone());
            let prepare = move || {
                let prepared = process::prepare(&home, &wanted)?;
                Ok((extensions::unpack(&files, &prepared.extension)?, prepared))
            };
            let prepared: Result<_> = tokio::task::spawn_blocking(prepare).await.map_err(Error::internal)?;
            let (extension, prepared) = prepared?;
            // Once in a great many starts, Firefox ends before it listens and gives no reason.
            let (started, address) = match Process::start(&prepared, &spec, logs.clone()).await {
                Err(error) if error.code == Code::NoBrowser => Process::start(&prepared, &spec, logs.clone()).await?,
                started => started?,
            };
            tracing::debug!("Firefox listens");
            process = Some((started, prepared));
            Ok::<_, Error>((extension, Bidi::connect(&address).await?))
        };
        let (extension, (bidi, events)) = in_time(deadline, connecting).await?;

        let mut installed = Vec::new();
        let opening = session::open(&bidi, &spec.options, extension, (port.number, arrival), &mut installed);
        let opened = in_time(deadline, opening).await;
        if opened.is_err() && process.is_none() {
            let _ = timeout_at(deadline + LEAVE_TIME, session::leave(&bidi, std::mem::take(&mut installed))).await;
        }
        let OpenSession { link, first_tab } = opened?;
        let pid = process.as_ref().and_then(|(_, prepared)| prepared.pid());
        tracing::info!(profile = spec.profile, pid, "Firefox is ready");

        let dedicated = Arc::new(Self {
            spec,
            pid,
            link,
            bidi,
            home,
            logs,
            mocking: Default::default(),
            contexts: Mutex::default(),
            spare: Mutex::new(first_tab),
            dialogs: watch::Sender::default(),
            pointer: Pointer::default(),
            exited: CancellationToken::new(),
        });
        tokio::spawn(dedicated.clone().attend(process.map(|(started, _)| started), installed, events));
        Ok(dedicated)
    }

    /// Follows Firefox's events until either connection is lost. Neither can be had again, so Firefox then ends,
    /// unless it was started elsewhere and has no `process`.
    async fn attend(
        self: Arc<Self>,
        process: Option<Process>,
        installed: Vec<String>,
        mut events: mpsc::UnboundedReceiver<Event>,
    ) {
        let mut closed_tabs = self.link.closed_tabs();
        let follow = async {
            loop {
                tokio::select! {
                    event = events.recv() => match event {
                        Some(event) => self.note(event).await,
                        None => return self.link.close(gone()),
                    },
                    closed = closed_tabs.recv() => {
                        // The link keeps the channel open, so this has only lagged, and the latest tabs are yet to come.
                        let Ok(tab) = closed else { continue };
                        locked(&self.contexts).remove(&tab);
                        let _ = self.remove_mock(tab, None).await;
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
        let Some(process) = process else {
            let _ = tokio::time::timeout(EXIT_TIME, session::leave(&self.bidi, installed)).await;
            return self.exited.cancel();
        };
        // A clean exit saves cookies and logins. A frozen Firefox will not make one.
        let is_frozen = self.link.why_closed().is_some_and(|why| why.code == Code::Timeout);
        let ask_to_exit = async {
            let _ = self.bidi.call(&CloseBrowser {}).await;
            std::future::pending().await
        };
        tokio::select! { () = process.end(if is_frozen { Duration::ZERO } else { EXIT_TIME }) => {}, () = ask_to_exit => {} }
        self.exited.cancel();
    }

    async fn note(self: &Arc<Self>, event: Event) {
        match event {
            Event::PromptClosed { context } => self.forget_dialog(&context),
            Event::PromptOpened { context, r#type: kind, message } => {
                let Ok(tab) = self.tab_of(&context).await else { return };
                let open = OpenDialog { context, dialog: Dialog { kind, message } };
                self.dialogs.send_modify(|dialogs| drop(dialogs.insert(tab, open)));
            }
            Event::Logged(entry) => self.logs.note_entry(entry),
            Event::RequestBegun { intercepts, .. } if intercepts.is_empty() => {}
            Event::RequestBegun { intercepts, request } => {
                let this = self.clone();
                tokio::spawn(async move { this.answer_held(&intercepts, request).await });
            }
        }
    }

    fn forget_dialog(&self, context: &str) {
        self.dialogs.send_modify(|dialogs| dialogs.retain(|_, open| open.context != context));
    }

    pub async fn call<C: Command>(&self, command: &C) -> Result<C::Reply> {
        self.bidi.call(command).await
    }

    async fn pair_tabs(&self, awaited: Option<&str>) -> Result<HashMap<TabId, Context>> {
        let pairs = contexts::pair_with_tabs(&self.bidi, &self.link, awaited).await?;
        *locked(&self.contexts) = pairs.iter().map(|(tab, context)| (*tab, context.id.clone())).collect();
        Ok(pairs)
    }

    async fn tab_of(&self, context: &str) -> Result<TabId> {
        Ok(self.pair_of(context).await?.0)
    }

    async fn pair_of(&self, context: &str) -> Result<(TabId, Context)> {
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
        // While a private window is in front, each window that BiDi opens is private too.
        if contexts::tree(&self.bidi).await?.len() > self.pair_tabs(None).await?.len() {
            return self.link.ask(OpenWindow {}, None).await;
        }
        self.tab_of(&self.call(&Create { r#type: "window", reference_context: None }).await?.context).await
    }

    pub(crate) async fn close_tab(&self, tab: TabId) -> Result<()> {
        let mut pairs = self.pair_tabs(None).await?;
        let context = pairs.remove(&tab).ok_or_else(tab_closed)?;
        // Firefox would exit with its last tab.
        if pairs.is_empty() {
            let spare = self.call(&Create { r#type: "tab", reference_context: Some(context.id.clone()) }).await?;
            *locked(&self.spare) = Some(spare.context);
        }
        self.call(&Close { context: context.id }).await.map(drop)
    }

    pub async fn perform_input(&self, tab: TabId, frame: u64, actions: Value) -> Result<()> {
        let context = self.context_of(tab, frame).await?;
        let input = PerformActions { context, actions };
        self.pointer.in_turn(tab, &input.actions, self.call(&input)).await.map(drop)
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
        self.call(&HandleUserPrompt { context, accept, user_text: text.map(str::to_owned) }).await.map(drop)
    }
}

async fn in_time<T>(deadline: Instant, starting: impl Future<Output = Result<T>>) -> Result<T> {
    timeout_at(deadline, starting).await.unwrap_or_else(|_| {
        let message = format!("Firefox did not finish starting within {} s.", START_TIME.as_secs());
        Err(Error::new(Code::NoBrowser, message, "Call again; if it repeats, run `foxhand doctor`."))
    })
}

fn tab_closed() -> Error {
    Error::new(Code::PageGone, "The tab has closed.", "List the tabs with browser_tabs.")
}

fn nobody_at(address: &RemoteAddress) -> Error {
    let next = "Start Firefox with --remote-debugging-port and that port. A tunnel must keep the port's number.";
    Error::new(Code::NoBrowser, format!("No Firefox answers at {address}."), next)
}
