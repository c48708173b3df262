//! The dedicated profiles that run or are starting.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use foxhand_browser::{Browser, LaunchSpec, Port};
use foxhand_platform::{Home, desktop::Desktop, locked};
use foxhand_protocol::{Code, Error, LaunchOptions, Result, control::CallContext, status::BrowserStatus};
use futures_util::future::join_all;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

pub struct Profiles {
    home: Home,
    port: Arc<Port>,
    changes: watch::Sender<()>,
    slots: Mutex<BTreeMap<String, Slot>>,
    /// Why the last start failed, until one succeeds.
    failure: Mutex<Option<Error>>,
}

#[derive(Clone)]
struct Slot {
    /// `None` while it starts. The sender goes once Firefox has exited and the slot is free.
    launched: watch::Receiver<Option<Result<Arc<Browser>>>>,
    stop: CancellationToken,
}

impl Slot {
    fn browser(&self) -> Option<Arc<Browser>> {
        self.launched.borrow().clone()?.ok()
    }

    async fn freed(mut self) {
        while self.launched.changed().await.is_ok() {}
    }
}

impl Profiles {
    pub fn new(home: Home, port: Arc<Port>, changes: watch::Sender<()>) -> Self {
        Self { home, port, changes, slots: Mutex::default(), failure: Mutex::default() }
    }

    /// The profile's Firefox, started if need be. The start goes on even if the caller gives up.
    pub async fn get_or_start(
        self: &Arc<Self>,
        name: &str,
        options: &LaunchOptions,
        context: &CallContext,
    ) -> Result<Arc<Browser>> {
        loop {
            let mut slot =
                locked(&self.slots).entry(name.into()).or_insert_with(|| self.start(name, options, context)).clone();
            let launched = slot.launched.wait_for(Option::is_some).await.map(|launched| launched.clone());
            let browser = launched.ok().flatten().unwrap_or_else(|| Err(stopped()))?;
            if browser.is_connected() {
                return Ok(browser);
            }
            slot.freed().await;
        }
    }

    fn start(self: &Arc<Self>, name: &str, options: &LaunchOptions, context: &CallContext) -> Slot {
        let (outcome, launched) = watch::channel(None);
        let stop = CancellationToken::new();
        let slot = Slot { launched, stop: stop.clone() };
        let (this, name, options, offered) = (self.clone(), name.to_owned(), options.clone(), context.desktop.clone());
        tokio::spawn(async move {
            this.changes.send_replace(());
            let launch = async {
                let home = this.home.clone();
                let desktop = tokio::task::spawn_blocking(move || Desktop::recover(&home, &offered));
                let spec =
                    LaunchSpec { profile: name.clone(), options, desktop: desktop.await.map_err(Error::internal)? };
                Browser::launch(this.home.clone(), spec, &this.port).await.map(Arc::new)
            };
            let launched = stop.run_until_cancelled(launch).await;
            *locked(&this.failure) = launched.clone().and_then(Result::err);
            if let Some(Ok(browser)) = &launched {
                outcome.send_replace(launched.clone());
                this.changes.send_replace(());
                if stop.run_until_cancelled(browser.ended()).await.is_none() {
                    browser.close(stopped()).await;
                }
            }
            locked(&this.slots).remove(&name);
            outcome.send_replace(launched);
            this.changes.send_replace(());
        });
        slot
    }

    pub fn get(&self, name: &str) -> Option<Arc<Browser>> {
        locked(&self.slots).get(name)?.browser().filter(|browser| browser.is_connected())
    }

    pub fn running(&self) -> Vec<Arc<Browser>> {
        locked(&self.slots).values().filter_map(Slot::browser).filter(|browser| browser.is_connected()).collect()
    }

    /// Closes the profile's Firefox, and opens it for a person alone.
    pub async fn open_for_signing_in(&self, name: &str, options: LaunchOptions, context: &CallContext) -> Result<()> {
        let spec =
            LaunchSpec { profile: name.into(), options, desktop: Desktop::recover(&self.home, &context.desktop) };
        if spec.is_headless() {
            return Err(Error::new(
                Code::NoBrowser,
                "There is no display to show Firefox on.",
                "Do this on your desktop.",
            ));
        }
        let slot = locked(&self.slots).get(name).cloned();
        if let Some(slot) = slot {
            slot.stop.cancel();
            slot.freed().await;
        }
        let home = self.home.clone();
        let opening = tokio::task::spawn_blocking(move || foxhand_browser::open_for_signing_in(&home, &spec));
        opening.await.map_err(Error::internal)?
    }

    /// Returns once every dedicated Firefox has exited.
    pub async fn stop_all(&self) {
        let slots: Vec<_> = locked(&self.slots).values().cloned().collect();
        for slot in &slots {
            slot.stop.cancel();
        }
        join_all(slots.into_iter().map(Slot::freed)).await;
    }

    pub fn status(&self) -> Vec<BrowserStatus> {
        let status = |(name, slot): (&String, &Slot)| match slot.browser() {
            Some(browser) => browser.is_connected().then(|| browser.status()),
            None => Some(BrowserStatus { profile: name.clone(), ..BrowserStatus::default() }),
        };
        locked(&self.slots).iter().filter_map(status).collect()
    }

    pub fn failure(&self) -> Option<Error> {
        locked(&self.failure).clone()
    }
}

fn stopped() -> Error {
    Error::new(Code::NoBrowser, "The user stopped Firefox.", "Call again to start it anew, if they want that.")
}
