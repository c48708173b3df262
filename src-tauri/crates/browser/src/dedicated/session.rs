//! Takes a Firefox that has just started as far as a connected extension and a tab to work in.
//!
//! Firefox answers `session.new` only after its idle-time chores, but takes commands at once. Pages need none of those
//! chores, so nothing here waits for that answer unless it has to.

use std::{path::Path, time::Duration};

use foxhand_protocol::{LaunchOptions, Result};
use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::contexts;
use crate::{Link, Newcomer, bidi::Bidi, link::gone};

/// Firefox is started on this page. Once a tab shows it, the window is whole and will move the focus no more.
pub const STARTUP_PAGE: &str = "about:blank#starting";
const LOOK_AGAIN: Duration = Duration::from_millis(20);

pub struct OpenSession {
    pub link: Link,
    /// The context of a blank tab.
    pub first_tab: String,
}

/// `arrival` is where the extension in the folder `extension` will turn up.
pub async fn open(
    bidi: &Bidi,
    options: &LaunchOptions,
    extension: &Path,
    arrival: oneshot::Receiver<Newcomer>,
) -> Result<OpenSession> {
    let capabilities = json!({
        "acceptInsecureCerts": options.accept_insecure_certs,
        "unhandledPromptBehavior": { "default": "ignore", "beforeUnload": "ignore" },
    });
    let answer = bidi.call("session.new", json!({ "capabilities": { "alwaysMatch": capabilities } })).boxed().shared();
    let session = YoungSession { bidi, answer: answer.clone() };
    let furnish = async {
        let events = ["browsingContext.userPromptOpened", "browsingContext.userPromptClosed"];
        tokio::try_join!(
            session.call("webExtension.install", json!({ "extensionData": { "type": "path", "path": extension } })),
            session.call("session.subscribe", json!({ "events": events })),
        )?;
        let link = async { arrival.await.map_err(|_| gone())?.welcome().await.ok_or_else(gone) };
        let (link, first_tab) = tokio::try_join!(link, session.first_tab(options))?;
        Ok(OpenSession { link, first_tab })
    };
    tokio::select! {
        biased;
        Err(refusal) = answer => Err(refusal),
        furnished = furnish => furnished,
    }
}

struct YoungSession<'a> {
    bidi: &'a Bidi,
    answer: Shared<BoxFuture<'a, Result<Value>>>,
}

impl YoungSession<'_> {
    /// The standard does not promise that a command works this early, so one that fails is sent again after the answer.
    async fn call(&self, method: &str, params: Value) -> Result<Value> {
        if let Ok(result) = self.bidi.call(method, params.clone()).await {
            return Ok(result);
        }
        tracing::debug!(method, "Firefox was not ready for a command");
        self.answer.clone().await?;
        self.bidi.call(method, params).await
    }

    /// Replaces the startup tab, whose page would be left in the tab's history.
    async fn first_tab(&self, options: &LaunchOptions) -> Result<String> {
        let startup_tab = self.startup_tab().await?;
        let first_tab = contexts::created(self.call("browsingContext.create", json!({ "type": "tab" })).await?)?;
        if let Some(context) = startup_tab {
            self.call("browsingContext.close", json!({ "context": context })).await?;
        }
        if let Some(viewport) = options.viewport {
            self.call("browsingContext.setViewport", json!({ "userContexts": ["default"], "viewport": viewport }))
                .await?;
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
