//! What the bridge keeps for one client: its browser, tabs and refs.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex, MutexGuard, Weak},
};

use foxhand_browser::{Browser, BrowserId};
use foxhand_platform::locked;
use foxhand_protocol::{TabId, control::Resume, goal::FieldValue, page::Dialog, tools::LaunchArgs};

use crate::{refs::Refs, secrets::Secrets};

const VALUES_KEPT: usize = 64;

pub struct Client {
    pub name: String,
    /// Held by a call for the working tab, so that such calls run in the order they came even if one changes the tab.
    pub turn: tokio::sync::Mutex<()>,
    state: Mutex<ClientState>,
}

pub struct ClientState {
    pub refs: Refs,
    pub secrets: Secrets,
    /// What `browser_launch` asked for.
    pub choice: Option<LaunchArgs>,
    /// The `values` of its earlier goals, which later pages may still echo.
    pub values: Vec<FieldValue>,
    /// Whether the tab ids that it knows are of another browser, and it has not been told yet.
    pub has_foreign_tab_ids: bool,
    /// What the next reply must tell the client.
    pub announcements: Vec<String>,
    seats: HashMap<BrowserId, Seat>,
    last_browser: Option<(BrowserId, String)>,
}

/// A client's place in one browser.
#[derive(Default)]
pub struct Seat {
    browser: Weak<Browser>,
    pub working: Option<TabId>,
    /// Every tab that it has worked in, and whether Foxhand opened that tab.
    pub tabs: BTreeMap<TabId, bool>,
    /// Sites that the user allowed once. That lasts as long as this seat.
    pub sites: Vec<String>,
    /// The dialog that the everyday profile last dismissed, with the tab and the address that raised it.
    pub dismissed: Option<(TabId, String, Dialog)>,
}

impl Seat {
    pub fn has_opened(&self, tab: TabId) -> bool {
        self.tabs.get(&tab) == Some(&true)
    }
}

impl Client {
    /// `resume` is set when the client knew an earlier bridge.
    pub fn new(name: String, resume: Option<Resume>) -> Self {
        let restarted = resume.is_some();
        let restart =
            restarted.then(|| "Foxhand's bridge restarted, so this is a new tab and earlier refs are void.".into());
        let Resume { next_ref, choice } = resume.unwrap_or_default();
        let state = ClientState {
            refs: Refs::starting_at(next_ref),
            secrets: Secrets::default(),
            choice,
            values: Vec::new(),
            has_foreign_tab_ids: restarted,
            announcements: restart.into_iter().collect(),
            seats: HashMap::new(),
            last_browser: None,
        };
        Self { name, turn: tokio::sync::Mutex::default(), state: Mutex::new(state) }
    }

    pub fn state(&self) -> MutexGuard<'_, ClientState> {
        locked(&self.state)
    }
}

impl ClientState {
    /// Makes this the client's browser, and announces it if that is a change.
    pub fn move_to(&mut self, browser: &Arc<Browser>) {
        let profile = browser.profile();
        self.has_foreign_tab_ids |= self.last_browser.as_ref().is_some_and(|(id, _)| *id != browser.id);
        match self.last_browser.replace((browser.id, profile.into())) {
            Some((id, _)) if id == browser.id => return,
            Some((_, before)) => self.announcements.push(if before == profile {
                "Firefox was restarted or reconnected, so this is a new tab and earlier refs are void.".into()
            } else {
                format!("You are now in the {profile:?} profile instead of {before:?}; earlier refs are void.")
            }),
            None => {}
        }
        self.refs.forget_all();
        self.seats.retain(|_, seat| seat.browser.upgrade().is_some_and(|browser| browser.is_connected()));
        self.seat(browser.id).browser = Arc::downgrade(browser);
    }

    pub fn remember_values(&mut self, values: &[FieldValue]) {
        self.values.retain(|known| values.iter().all(|given| given.value != known.value));
        self.values.extend_from_slice(values);
        self.values.drain(..self.values.len().saturating_sub(VALUES_KEPT));
    }

    pub fn resume(&self) -> Resume {
        Resume { next_ref: self.refs.next(), choice: self.choice.clone() }
    }

    pub fn seat(&mut self, browser: BrowserId) -> &mut Seat {
        self.seats.entry(browser).or_default()
    }

    pub fn seat_if_any(&self, browser: BrowserId) -> Option<&Seat> {
        self.seats.get(&browser)
    }

    /// Gives up every seat, and returns those whose browser is still there.
    pub fn leave(&mut self) -> Vec<(Arc<Browser>, Seat)> {
        self.last_browser = None;
        self.refs.forget_all();
        let seats = self.seats.drain().filter_map(|(_, seat)| Some((seat.browser.upgrade()?, seat)));
        seats.filter(|(browser, _)| browser.is_connected()).collect()
    }
}
