//! The state that all connections share.

use std::sync::{Arc, Mutex, atomic::AtomicBool};

use foxhand_browser::{Browser, Port};
use foxhand_platform::{Home, Settings, locked};
use foxhand_policy::secrets::Secrets;
use foxhand_protocol::{
    Result,
    control::DeciderEnv,
    goal::DeciderKind,
    link::SelectTab,
    status::{BridgeState, Status},
};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::{
    browsers::{everyday::Everyday, profiles::Profiles},
    clients::Clients,
    decider,
    journal::Journal,
    prompts::Prompts,
};

pub struct Runner {
    pub home: Home,
    pub port: Arc<Port>,
    wanted_port: u16,
    pub clients: Clients,
    pub profiles: Arc<Profiles>,
    pub everyday: Arc<Everyday>,
    pub prompts: Arc<Prompts>,
    pub journal: Journal,
    /// Of all clients, since they can see each other's tabs.
    pub secrets: Arc<Mutex<Secrets>>,
    /// Where the user is showing a routine.
    pub(crate) recording: Mutex<Option<Arc<Browser>>>,
    /// Whether it exits when idle.
    pub on_demand: AtomicBool,
    pub shutdown: CancellationToken,
    /// The decider for a client with no variables of its own, or why the settings give none.
    decider: Mutex<Result<DeciderKind>>,
    changes: watch::Sender<()>,
}

impl Runner {
    pub async fn open(home: Home, on_demand: bool) -> Result<Arc<Self>> {
        // Broken settings fail each call, where the user sees why. They must not keep the bridge from saying so.
        let wanted_port = Settings::load(&home).unwrap_or_default().effective_port()?;
        let (port, arrivals) = Port::open(wanted_port, Everyday::paired_keys(&home)).await?;
        let (port, changes) = (Arc::new(port), watch::Sender::default());
        let prompts = Arc::new(Prompts::new(changes.clone()));
        let everyday = Arc::new(Everyday::load(home.clone(), port.clone(), prompts.clone(), changes.clone()));
        tokio::spawn(everyday.clone().receive(arrivals));
        let secrets = Arc::<Mutex<Secrets>>::default();
        Ok(Arc::new(Self {
            journal: Journal::open(&home, secrets.clone()),
            secrets,
            profiles: Arc::new(Profiles::new(home.clone(), port.clone(), changes.clone())),
            home,
            port,
            wanted_port,
            clients: Clients::default(),
            everyday,
            prompts,
            recording: Mutex::default(),
            on_demand: AtomicBool::new(on_demand),
            shutdown: CancellationToken::new(),
            decider: Mutex::new(Ok(DeciderKind::Builtin)),
            changes,
        }))
    }

    /// Reads the settings and the keychain anew, for the status and for the blocked sites.
    pub async fn reload(&self) {
        self.tell_rules();
        let kind = match Settings::load(&self.home) {
            Ok(settings) => {
                for browser in self.browsers() {
                    browser.link.block(settings.sites_blocked(true));
                }
                decider::access(&DeciderEnv::default(), &settings).await.map(|access| decider::kind(access.as_ref()))
            }
            Err(error) => Err(error),
        };
        if std::mem::replace(&mut *locked(&self.decider), kind.clone()) != kind {
            self.status_changed();
        }
    }

    pub(crate) fn tell_rules(&self) {
        if let Some((browser, settings)) = self.everyday.browser().zip(Settings::load(&self.home).ok()) {
            browser
                .link
                .tell_rules(settings.sites.into_iter().map(|(site, rule)| (site, rule.access.name().into())).collect());
        }
    }

    /// Brings the tab that a question is about to the front.
    pub async fn show_tab(&self, prompt: u64) -> Result<()> {
        match self.prompts.tab_of(prompt) {
            Some((browser, tab)) => browser.ask(SelectTab { raise: true }, Some(tab)).await,
            None => Ok(()),
        }
    }

    /// Those that are connected.
    pub fn browsers(&self) -> Vec<Arc<Browser>> {
        self.everyday.browser().into_iter().chain(self.profiles.running()).collect()
    }

    pub fn status_changed(&self) {
        self.changes.send_replace(());
    }

    pub fn status_changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    pub fn status(&self) -> Status {
        let decider = locked(&self.decider).clone();
        let problems = [decider.clone().err(), self.profiles.failure(), self.everyday.problem()];
        let everyday = self.everyday.browser().map(|browser| browser.status());
        Status {
            bridge: BridgeState::Running,
            pid: Some(std::process::id()),
            port: Some(self.port.number),
            port_taken: (self.port.number != self.wanted_port).then_some(self.wanted_port),
            browsers: everyday.into_iter().chain(self.profiles.status()).collect(),
            clients: self.clients.status(),
            decider: decider.unwrap_or_default(),
            running: self.journal.running(),
            is_recording: locked(&self.recording).is_some(),
            prompts: self.prompts.status(),
            pairings: self.everyday.pairings(),
            problems: problems.into_iter().flatten().chain(self.journal.problems()).collect(),
        }
    }
}
