//! The user's own Firefox: pairing it, letting it in, and knowing whether it is on.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use foxhand_browser::{Arrival, Browser, Key, Newcomer, PairingRequest};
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

use crate::bridge::Bridge;

const FILE: &str = "everyday.json";
const FILE_VERSION: u32 = 1;
/// How long after the bridge's start a Firefox that was last on may take to come back.
const RETURN_TIME: Duration = Duration::from_millis(2500);
const PAIRING_TIME: Duration = Duration::from_secs(300);

pub struct Everyday {
    /// An error if the file cannot be read; it is then never written either.
    stored: Mutex<Result<Stored>>,
    connected: watch::Sender<Option<Connected>>,
    expected_until: Instant,
    pairing: tokio::sync::Mutex<()>,
    mismatch: Mutex<Option<Error>>,
}

#[derive(Clone)]
struct Connected {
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
    fn keys(&self) -> Vec<Key> {
        self.pairings.iter().map(|pairing| pairing.key.clone()).collect()
    }
}

impl Everyday {
    pub fn load(home: &Home) -> Self {
        let stored = state_file::read::<Stored>(&home.state_file(FILE), FILE_VERSION).map(Option::unwrap_or_default);
        let was_on = stored.as_ref().is_ok_and(|stored| stored.was_on);
        Self {
            stored: Mutex::new(stored),
            connected: watch::Sender::default(),
            expected_until: Instant::now() + if was_on { RETURN_TIME } else { Duration::ZERO },
            pairing: tokio::sync::Mutex::default(),
            mismatch: Mutex::default(),
        }
    }

    pub fn keys(&self) -> Vec<Key> {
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

    /// As [`Self::browser`], but gives a Firefox that was on before the bridge restarted the time to reconnect.
    pub async fn browser_once_back(&self) -> Option<Arc<Browser>> {
        if Instant::now() < self.expected_until {
            let _ = tokio::time::timeout_at(self.expected_until, self.connected.subscribe().wait_for(Option::is_some))
                .await;
        }
        self.browser()
    }
}

fn store(bridge: &Bridge, change: impl FnOnce(&mut Stored)) -> Result<()> {
    let mut stored = locked(&bridge.everyday.stored);
    let mut changed = stored.clone()?;
    change(&mut changed);
    if stored.as_ref() != Ok(&changed) {
        state_file::write(&bridge.home.state_file(FILE), FILE_VERSION, &changed)?;
        bridge.port.set_paired(changed.keys());
        *stored = Ok(changed);
    }
    Ok(())
}

fn remember_switch(bridge: &Bridge, on: bool) {
    if let Err(error) = store(bridge, |stored| stored.was_on = on) {
        tracing::warn!(%error, "could not note the everyday Firefox's switch");
    }
}

pub fn revoke(bridge: &Bridge, key_id: &str) -> Result<()> {
    store(bridge, |stored| stored.pairings.retain(|pairing| pairing.key.id != key_id))?;
    if let Some(connected) = bridge.everyday.connected.borrow().as_ref().filter(|connected| connected.key_id == key_id)
    {
        let why = Error::new(Code::NotAllowed, "The user revoked this Firefox's pairing.", "Ask them before going on.");
        connected.browser.link.close(why);
    }
    bridge.status_changed();
    Ok(())
}

pub async fn receive(bridge: Arc<Bridge>, mut arrivals: mpsc::Receiver<Arrival>) {
    loop {
        let still_expected = bridge.everyday.expected_until > Instant::now();
        let arrival = tokio::select! {
            Some(arrival) = arrivals.recv() => arrival,
            () = tokio::time::sleep_until(bridge.everyday.expected_until), if still_expected => {
                remember_switch(&bridge, bridge.everyday.browser().is_some());
                continue;
            }
            else => return,
        };
        match arrival {
            Arrival::Proved(newcomer) => admit(&bridge, newcomer).await,
            Arrival::Pairing(request) => drop(tokio::spawn(pair(bridge.clone(), request))),
            Arrival::WrongVersion(theirs) => {
                if locked(&bridge.everyday.mismatch).replace(mismatch(theirs)).is_none() {
                    bridge.status_changed();
                }
            }
        }
    }
}

async fn admit(bridge: &Arc<Bridge>, newcomer: Newcomer) {
    let key_id = newcomer.key_id.clone();
    // The pairing may have been revoked during the handshake.
    if !bridge.everyday.keys().iter().any(|key| key.id == key_id) {
        return;
    }
    if bridge.everyday.browser().is_some() {
        return newcomer.turn_away().await;
    }
    let Some(link) = newcomer.welcome().await else { return };
    let browser = Arc::new(Browser::everyday(link));
    bridge.everyday.connected.send_replace(Some(Connected { key_id, browser: browser.clone() }));
    *locked(&bridge.everyday.mismatch) = None;
    remember_switch(bridge, true);
    bridge.status_changed();
    let bridge = bridge.clone();
    tokio::spawn(async move {
        browser.ended().await;
        remember_switch(&bridge, bridge.everyday.browser().is_some());
        bridge.status_changed();
    });
}

async fn pair(bridge: Arc<Bridge>, mut request: PairingRequest) {
    // With two codes on show, the user could confirm the wrong one.
    let Ok(_only_one) = bridge.everyday.pairing.try_lock() else { return };
    let question = Question::Pair { code: request.code.clone() };
    let here = async { bridge.prompts.ask(&bridge, question).await == Answer::Once };
    let confirmed = tokio::time::timeout(PAIRING_TIME, request.confirmed(here)).await.unwrap_or(false);
    let pairing = StoredPairing { key: request.key.clone(), paired_at: crate::journal::now_ms() };
    let paired = confirmed
        && store(&bridge, |stored| stored.pairings.push(pairing))
            .inspect_err(|error| tracing::warn!(%error, "could not keep a pairing"))
            .is_ok();
    request.finish(paired).await;
    bridge.status_changed();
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
