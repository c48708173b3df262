//! Takes a Firefox as far as a connected extension and a tab to work in.
//!
//! Firefox answers `session.new` only after its idle-time chores, but takes commands at once. Pages need none of those
//! chores, so nothing here waits for that answer unless it has to.

use std::time::Duration;

use foxhand_protocol::{Code, Error, LaunchOptions, Result};
use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use serde::de::IgnoredAny;
use tokio::sync::oneshot;

use super::{contexts, extensions};
use crate::{
    Link, Newcomer,
    bidi::{
        Bidi, Capabilities, Close, Command, Create, EndSession, ExtensionData, InstallExtension, Needs, NewSession,
        PromptHandling, SetViewports, Subscribe, UninstallExtension,
    },
    link::gone,
};

/// Firefox is started on this page. Once a tab shows it, the window is whole and will move the focus no more.
pub const STARTUP_PAGE: &str = "about:blank#starting";
const LOOK_AGAIN: Duration = Duration::from_millis(20);
/// How long the extension of a Firefox that was started elsewhere gets to reach the bridge.
const TUNNEL_TIME: Duration = Duration::from_secs(10);

pub struct OpenSession {
    pub link: Link,
    /// The context of a blank tab.
    pub first_tab: Option<String>,
}

/// `arrival` is where Foxhand's `extension` will turn up, on `port`. `installed` gets the ids of the extensions.
pub async fn open(
    bidi: &Bidi,
    options: &LaunchOptions,
    extension: ExtensionData,
    (port, arrival): (u16, oneshot::Receiver<Newcomer>),
    installed: &mut Vec<String>,
) -> Result<OpenSession> {
    let always_match = Needs {
        accept_insecure_certs: options.accept_insecure_certs,
        unhandled_prompt_behavior: PromptHandling { default: "ignore", before_unload: "ignore" },
    };
    let new = NewSession { capabilities: Capabilities { always_match } };
    let answer = bidi.call(&new).boxed().shared();
    let session = YoungSession { bidi, answer: answer.clone() };
    let set_up = async {
        let events = &["browsingContext.userPromptOpened", "browsingContext.userPromptClosed"];
        let (install, subscribe) =
            (InstallExtension { extension_data: extension }, Subscribe { events, contexts: None });
        installed.push(tokio::try_join!(session.call(&install), session.call(&subscribe))?.0.extension);
        for path in &options.extensions {
            let refused = |error: Error| {
                let message = format!("The extension {} could not be loaded. {}", path.display(), error.message);
                Error::bad_argument(message, "Give --extension a folder with a manifest.json, or an .xpi file.")
            };
            let install = InstallExtension { extension_data: extensions::users(path)? };
            installed.push(session.call(&install).await.map_err(refused)?.extension);
        }
        let link = async { arrival.await.map_err(|_| gone())?.welcome().await.ok_or_else(gone) };
        if options.connect.is_some() {
            let link = tokio::time::timeout(TUNNEL_TIME, link).await.map_err(|_| no_way_back(port))??;
            return Ok(OpenSession { link, first_tab: None });
        }
        let (link, first_tab) = tokio::try_join!(link, session.first_tab())?;
        Ok(OpenSession { link, first_tab: Some(first_tab) })
    };
    let opened = tokio::select! {
        biased;
        Err(refusal) = answer => Err(refusal),
        opened = set_up => opened,
    }?;
    if let Some(viewport) = options.viewport {
        session.call(&SetViewports { user_contexts: ["default"], viewport }).await?;
    }
    Ok(opened)
}

/// Leaves a Firefox running as it was, and free for the next session.
pub async fn leave(bidi: &Bidi, installed: Vec<String>) {
    for extension in installed {
        let _ = bidi.call(&UninstallExtension { extension }).await;
    }
    let _ = bidi.call(&EndSession {}).await;
}

fn no_way_back(port: u16) -> Error {
    Error::new(
        Code::NoBrowser,
        format!("That Firefox answers, but cannot reach the bridge at 127.0.0.1:{port}."),
        format!("Forward that port back through the tunnel, as with ssh -R {port}:127.0.0.1:{port}."),
    )
}

struct YoungSession<'a> {
    bidi: &'a Bidi,
    answer: Shared<BoxFuture<'a, Result<IgnoredAny>>>,
}

impl YoungSession<'_> {
    /// The standard does not promise that a command works this early, so one that fails is sent again after the answer.
    async fn call<C: Command>(&self, command: &C) -> Result<C::Reply> {
        if let Ok(result) = self.bidi.call(command).await {
            return Ok(result);
        }
        tracing::debug!(method = C::METHOD, "Firefox was not ready for a command");
        self.answer.clone().await?;
        self.bidi.call(command).await
    }

    /// Replaces the startup tab, whose page would be left in the tab's history.
    async fn first_tab(&self) -> Result<String> {
        let startup_tab = self.startup_tab().await?;
        let first_tab = self.call(&Create { r#type: "tab", reference_context: None }).await?.context;
        if let Some(context) = startup_tab {
            self.call(&Close { context }).await?;
        }
        Ok(first_tab)
    }

    /// Waits for the window. `None` if Firefox has started without a tab that is surely its startup tab.
    async fn startup_tab(&self) -> Result<Option<String>> {
        loop {
            let has_started = self.answer.peek().is_some();
            let tabs = match contexts::tree(self.bidi).await {
                Err(_) if !has_started => Vec::new(),
                tabs => tabs?,
            };
            let is_only_tab = has_started && tabs.len() == 1;
            let found = tabs.into_iter().find(|tab| tab.url == STARTUP_PAGE || is_only_tab);
            if found.is_some() || has_started {
                return Ok(found.map(|tab| tab.id));
            }
            tokio::time::sleep(LOOK_AGAIN).await;
        }
    }
}
