//! The user's own Firefox: pairing it, letting it in, and knowing whether it is on.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use foxhand_browser::{Arrival, Browser, Key, Newcomer, PairingRequest, Port};
use foxhand_platform::{Home, locked, state_file};
use foxhand_protocol::{
    Code, Error, Result, link,
    status::{Answer, Pairing, Question},
};
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};

use crate::{journal::now_ms, prompts::Prompts};

const FILE: &str = "everyday.json";
const FILE_VERSION: u32 = 1;
/// How long after the bridge's start a Firefox that was last on may take to come back.
const RETURN_TIME: Duration = Duration::from_millis(2500);
const PAIRING_TIME: Duration = Duration::from_secs(300);

pub struct Everyday {
    home: Home,
    port: Arc<Port>,
    prompts: Arc<Prompts>,
    changes: watch::Sender<()>,
    /// An error if the file cannot be read; it is then never written either.
    stored: Mutex<Result<Stored>>,
    connected: watch::Sender<Option<Connected>>,
    expected_until: Instant,
    pairing: tokio::sync::Mutex<()>,
    mismatch: Mutex<Option<Error>>,
}

#[derive(Clone)]
pub(crate) struct Connected {
    key_id: String,
    browser: Arc<Browser>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    pairings: Vec<StoredPairing>,
    was_on: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredPairing {
    key: Key,
    paired_at: u64,
}

impl Stored {
    fn read(home: &Home) -> Result<Self> {
        state_file::read(&home.state_file(FILE), FILE_VERSION).map(Option::unwrap_or_default)
    }

    fn keys(&self) -> Vec<Key> {
        self.pairings.iter().map(|pairing| pairing.key.clone()).collect()
    }
}

impl Everyday {
    pub fn paired_keys(home: &Home) -> Vec<Key> {
        Stored::read(home).unwrap_or_default().keys()
    }

    pub fn load(home: Home, port: Arc<Port>, prompts: Arc<Prompts>, changes: watch::Sender<()>) -> Self {
        let stored = Stored::read(&home);
        let was_on = stored.as_ref().is_ok_and(|stored| stored.was_on);
        Self {
            home,
            port,
            prompts,
            changes,
            stored: Mutex::new(stored),
            connected: watch::Sender::default(),
            expected_until: Instant::now() + if was_on { RETURN_TIME } else { Duration::ZERO },
            pairing: tokio::sync::Mutex::default(),
            mismatch: Mutex::default(),
        }
    }

    fn keys(&self) -> Vec<Key> {
        locked(&self.stored).as_ref().map(Stored::keys).unwrap_or_default()
    }

    pub fn pairings(&self) -> Vec<Pairing> {
        let describe = |pairing: &StoredPairing| Pairing { id: pairing.key.id.clone(), paired_at: pairing.paired_at };
        locked(&self.stored).iter().flat_map(|stored| &stored.pairings).map(describe).collect()
    }

    pub fn problem(&self) -> Option<Error> {
        locked(&self.stored).as_ref().err().cloned().or_else(|| locked(&self.mismatch).clone())
    }

    pub fn browser(&self) -> Option<Arc<Browser>> {
        self.connected.borrow().clone().map(|connected| connected.browser).filter(|browser| browser.is_connected())
    }

    /// Changes whenever a Firefox has connected.
    pub(crate) fn arrivals(&self) -> watch::Receiver<Option<Connected>> {
        self.connected.subscribe()
    }

    /// As [`Self::browser`], but gives a Firefox that was on before the bridge restarted the time to reconnect.
    pub async fn browser_once_back(&self) -> Option<Arc<Browser>> {
        if Instant::now() < self.expected_until {
            let _ = tokio::time::timeout_at(self.expected_until, self.connected.subscribe().wait_for(Option::is_some))
                .await;
        }
        self.browser()
    }

    fn store(&self, change: impl FnOnce(&mut Stored)) -> Result<()> {
        let mut stored = locked(&self.stored);
        let mut changed = stored.clone()?;
        change(&mut changed);
        if stored.as_ref() != Ok(&changed) {
            state_file::write(&self.home.state_file(FILE), FILE_VERSION, &changed)?;
            self.port.set_paired(changed.keys());
            *stored = Ok(changed);
        }
        Ok(())
    }

    fn remember_switch(&self, on: bool) {
        if let Err(error) = self.store(|stored| stored.was_on = on) {
            tracing::warn!(%error, "could not note the everyday Firefox's switch");
        }
    }

    pub fn revoke(&self, key_id: &str) -> Result<()> {
        self.store(|stored| stored.pairings.retain(|pairing| pairing.key.id != key_id))?;
        if let Some(connected) = self.connected.borrow().as_ref().filter(|connected| connected.key_id == key_id) {
            let why =
                Error::new(Code::NotAllowed, "The user revoked this Firefox's pairing.", "Ask them before going on.");
            connected.browser.link.close(why);
        }
        self.changes.send_replace(());
        Ok(())
    }

    pub async fn receive(self: Arc<Self>, mut arrivals: mpsc::Receiver<Arrival>) {
        loop {
            let still_expected = self.expected_until > Instant::now();
            let arrival = tokio::select! {
                Some(arrival) = arrivals.recv() => arrival,
                () = tokio::time::sleep_until(self.expected_until), if still_expected => {
                    self.remember_switch(self.browser().is_some());
                    continue;
                }
                else => return,
            };
            match arrival {
                Arrival::Proved(newcomer) => self.admit(newcomer).await,
                Arrival::Pairing(request) => drop(tokio::spawn(self.clone().pair(request))),
                Arrival::WrongVersion(theirs) => {
                    if locked(&self.mismatch).replace(mismatch(theirs)).is_none() {
                        self.changes.send_replace(());
                    }
                }
            }
        }
    }

    async fn admit(self: &Arc<Self>, newcomer: Newcomer) {
        let key_id = newcomer.key_id.clone();
        // The pairing may have been revoked during the handshake.
        if !self.keys().iter().any(|key| key.id == key_id) {
            return;
        }
        if self.browser().is_some() {
            return newcomer.turn_away().await;
        }
        let Some(link) = newcomer.welcome().await else { return };
        let browser = Arc::new(Browser::everyday(link));
        self.connected.send_replace(Some(Connected { key_id, browser: browser.clone() }));
        *locked(&self.mismatch) = None;
        self.remember_switch(true);
        self.changes.send_replace(());
        let this = self.clone();
        tokio::spawn(async move {
            browser.ended().await;
            this.remember_switch(this.browser().is_some());
            this.changes.send_replace(());
        });
    }

    async fn pair(self: Arc<Self>, mut request: PairingRequest) {
        // With two codes on show, the user could confirm the wrong one.
        let Ok(_only_one) = self.pairing.try_lock() else { return };
        let question = Question::Pair { code: request.code.clone() };
        let here = async { self.prompts.ask(question, None).await == Answer::Once };
        let confirmed = tokio::time::timeout(PAIRING_TIME, request.confirmed(here)).await.unwrap_or(false);
        let pairing = StoredPairing { key: request.key.clone(), paired_at: now_ms() };
        let paired = confirmed
            && self
                .store(|stored| stored.pairings.push(pairing))
                .inspect_err(|error| tracing::warn!(%error, "could not keep a pairing"))
                .is_ok();
        request.finish(paired).await;
        self.changes.send_replace(());
    }
}

fn mismatch(theirs: u32) -> Error {
    let (older, next) = if theirs < link::VERSION {
        (
            "The extension in the everyday Firefox is too old for this Foxhand.",
            "Update it with `foxhand extension install`.",
        )
    } else {
        ("This Foxhand is too old for the extension in the everyday Firefox.", "Update Foxhand.")
    };
    Error::new(Code::Outdated, older, next)
}
