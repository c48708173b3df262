//! What the bridge keeps for one client: its browser, tabs and refs.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, Mutex, MutexGuard, Weak},
    time::{Duration, Instant},
};

use foxhand_browser::{Browser, BrowserId};
use foxhand_platform::locked;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    control::{Reply, Resume, Role},
    goal::FieldValue,
    history::RecordId,
    page::Dialog,
    status::Answer,
    tools::LaunchArgs,
};

use foxhand_render::{Refs, SeenMenus};
use foxhand_routine::Trail;
use tokio::sync::watch;
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use crate::agreed::Standing;

const VALUES_KEPT: usize = 64;
/// A longer pause between a client's calls ends its errand.
const ERRAND_PAUSE: Duration = Duration::from_secs(120);

pub struct Client {
    pub name: String,
    /// Held by a call for the working tab, so that such calls run in the order they came even if one changes the tab.
    pub turn: tokio::sync::Mutex<()>,
    /// Why the user has last ended its calls.
    pub(crate) interruptions: watch::Sender<Option<Error>>,
    pub role: Role,
    state: Mutex<ClientState>,
}

pub struct ClientState {
    pub refs: Refs,
    pub menus: SeenMenus,
    /// What `browser_launch` asked for.
    pub choice: Option<LaunchArgs>,
    /// The `values` of its earlier goals, which later pages may still echo.
    pub values: Vec<FieldValue>,
    /// Whether the tab ids that it knows are of another browser, and it has not been told yet.
    pub has_foreign_tab_ids: bool,
    /// Whether it knew an earlier bridge, and has not been told yet.
    pub missed_restart: bool,
    /// Whether it has been told that the everyday Firefox is paired and off.
    pub knows_of_everyday: bool,
    /// What it has done, for a routine.
    pub(crate) trail: Trail,
    /// Its routine that needed more time than one call has.
    pub routine_run: Option<RoutineRun>,
    pub(crate) request: Option<UserRequest>,
    /// Whether the user has stopped it, and no call has been refused for that yet.
    was_stopped: bool,
    /// Its first call, and when it was last at work.
    errand: Option<(RecordId, Instant)>,
    workspaces: HashMap<BrowserId, Workspace>,
    last_browser: Option<(BrowserId, String)>,
}

#[derive(Clone)]
pub struct RoutineRun {
    pub name: String,
    pub reply: watch::Receiver<Option<Reply>>,
    pub cancel: CancellationToken,
}

/// What it has asked the user to do. The question stands until this is dropped.
pub(crate) struct UserRequest {
    pub about: (TabId, String),
    pub answer: watch::Receiver<Option<Result<Answer>>>,
    pub _asking: AbortOnDropHandle<()>,
}

/// A client's tabs and permissions in one browser.
#[derive(Default)]
pub struct Workspace {
    browser: Weak<Browser>,
    pub working: Option<TabId>,
    /// Every tab that it has worked in, and whether Foxhand opened that tab.
    pub tabs: BTreeMap<TabId, bool>,
    /// The tab whose page opened each of these. Work goes on there when a popup closes itself.
    pub openers: BTreeMap<TabId, TabId>,
    /// Tabs of the user's that it may treat as its own, but for closing them.
    pub lent: BTreeSet<TabId>,
    /// As last heard, since the user can take such a tab back.
    pub lent_by_menu: BTreeMap<TabId, bool>,
    pub(crate) consent: Standing,
    /// Sites that the user allowed once. That lasts as long as this workspace.
    pub sites: Vec<String>,
    /// The dialog that the everyday profile last dismissed, with the tab and the address that raised it.
    pub dismissed: Option<(TabId, String, Dialog)>,
}

impl Workspace {
    pub fn has_opened(&self, tab: TabId) -> bool {
        self.tabs.get(&tab) == Some(&true)
    }

    /// Whether the client may not leave the tab's page without the user's yes.
    pub fn is_users(&self, tab: TabId) -> bool {
        let is_everyday = self.browser.upgrade().is_some_and(|browser| browser.is_everyday());
        is_everyday && !self.has_opened(tab) && !self.lent.contains(&tab) && self.lent_by_menu.get(&tab) != Some(&true)
    }
}

impl Client {
    /// `resume` is set when the client knew an earlier bridge.
    pub fn new(name: String, role: Role, resume: Option<Resume>) -> Self {
        let restarted = resume.is_some();
        let Resume { next_ref, choice } = resume.unwrap_or_default();
        let state = ClientState {
            refs: Refs::starting_at(next_ref),
            menus: SeenMenus::default(),
            choice,
            values: Vec::new(),
            has_foreign_tab_ids: restarted,
            missed_restart: restarted,
            knows_of_everyday: false,
            trail: Trail::default(),
            routine_run: None,
            request: None,
            was_stopped: false,
            errand: None,
            workspaces: HashMap::new(),
            last_browser: None,
        };
        Self {
            name,
            turn: tokio::sync::Mutex::default(),
            interruptions: watch::Sender::default(),
            role,
            state: Mutex::new(state),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, ClientState> {
        locked(&self.state)
    }

    /// Ends its calls for the user. A model's next call is refused, so that it asks them first.
    pub fn stop(&self) {
        self.state().was_stopped = self.role == Role::Mcp;
        self.state().request = None;
        self.interrupt("The user stopped the call.");
    }

    pub fn interrupt(&self, why: &str) {
        let next = "Ask them before going on. An action that was under way may have happened.";
        self.interruptions.send_replace(Some(Error::new(Code::Cancelled, why, next)));
    }

    /// Fails once after a Stop, and once after the everyday Firefox was switched off under it.
    pub fn check_may_go_on(&self) -> Result<()> {
        let mut state = self.state();
        let is_off = |workspace: &Workspace| workspace.browser.upgrade().is_some_and(|it| it.link.was_switched_off());
        let was_switched_off = state.workspaces.extract_if(|_, workspace| is_off(workspace)).count() > 0;
        let what = match std::mem::take(&mut state.was_stopped) {
            _ if was_switched_off && self.role == Role::Mcp => "switched Foxhand off in their Firefox",
            true => "stopped your last call",
            false => return Ok(()),
        };
        Err(Error::new(
            Code::Cancelled,
            format!("The user {what}, so this one was not run."),
            "Ask them whether to go on. The next call will run.",
        ))
    }
}

impl ClientState {
    /// Makes this the client's browser. If that is a change, returns what the client must be told.
    pub fn move_to(&mut self, browser: &Arc<Browser>) -> Option<String> {
        let profile = browser.profile();
        let notice = match self.last_browser.replace((browser.id, profile.into())) {
            Some((id, _)) if id == browser.id => return None,
            Some((_, before)) if before == profile => {
                Some("Firefox was restarted or reconnected, so this is a new tab and earlier refs are void.".into())
            }
            Some((_, before)) => {
                Some(format!("You are now in the {profile:?} profile instead of {before:?}; earlier refs are void."))
            }
            None => None,
        };
        self.has_foreign_tab_ids |= notice.is_some();
        self.refs.forget_all();
        self.workspaces
            .retain(|_, workspace| workspace.browser.upgrade().is_some_and(|browser| browser.is_connected()));
        self.workspace(browser.id).browser = Arc::downgrade(browser);
        notice
    }

    /// The errand that a call belongs to.
    pub(crate) fn join_errand(&mut self, call: RecordId) -> RecordId {
        let going_on = self.errand.filter(|(_, at)| at.elapsed() < ERRAND_PAUSE);
        self.errand.insert((going_on.map_or(call, |(first, _)| first), Instant::now())).0
    }

    pub(crate) fn prolong_errand(&mut self) {
        self.errand = self.errand.map(|(first, _)| (first, Instant::now()));
    }

    pub fn remember_values(&mut self, values: &[FieldValue]) {
        self.values.retain(|known| values.iter().all(|given| given.value != known.value));
        self.values.extend_from_slice(values);
        self.values.drain(..self.values.len().saturating_sub(VALUES_KEPT));
    }

    pub fn resume(&self) -> Resume {
        Resume { next_ref: self.refs.next(), choice: self.choice.clone() }
    }

    pub fn workspace(&mut self, browser: BrowserId) -> &mut Workspace {
        self.workspaces.entry(browser).or_default()
    }

    pub fn workspace_if_any(&self, browser: BrowserId) -> Option<&Workspace> {
        self.workspaces.get(&browser)
    }

    /// Gives up every workspace, and returns those whose browser is still there.
    pub fn leave(&mut self) -> Vec<(Arc<Browser>, Workspace)> {
        self.last_browser = None;
        self.request = None;
        self.refs.forget_all();
        let workspaces =
            self.workspaces.drain().filter_map(|(_, workspace)| Some((workspace.browser.upgrade()?, workspace)));
        workspaces.filter(|(browser, _)| browser.is_connected()).collect()
    }
}
