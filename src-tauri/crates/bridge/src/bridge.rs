//! The state that all connections share.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use foxhand_browser::Port;
use foxhand_platform::{Home, Settings, locked};
use foxhand_protocol::{
    Result,
    control::DeciderEnv,
    goal::DeciderKind,
    status::{BridgeState, Status},
};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::{
    clients::Clients,
    decider,
    everyday::{self, Everyday},
    journal::Journal,
    profiles::Profiles,
    prompts::Prompts,
};

pub struct Bridge {
    pub home: Home,
    pub port: Port,
    wanted_port: u16,
    pub clients: Clients,
    pub profiles: Profiles,
    pub everyday: Everyday,
    pub prompts: Prompts,
    pub journal: Journal,
    /// How many tray apps are subscribed.
    pub apps: AtomicUsize,
    /// Whether it exits when idle.
    pub on_demand: AtomicBool,
    pub shutdown: CancellationToken,
    /// The decider for a client with no variables of its own, or why the settings give none.
    decider: Mutex<Result<DeciderKind>>,
    changes: watch::Sender<()>,
}

impl Bridge {
    pub async fn open(home: Home, on_demand: bool) -> Result<Arc<Self>> {
        // Broken settings fail each call, where the user sees why. They must not keep the bridge from saying so.
        let wanted_port = Settings::load(&home).unwrap_or_default().effective_port()?;
        let everyday = Everyday::load(&home);
        let (port, arrivals) = Port::open(wanted_port, everyday.keys()).await?;
        let bridge = Arc::new(Self {
            journal: Journal::open(&home),
            home,
            port,
            wanted_port,
            clients: Clients::default(),
            profiles: Profiles::default(),
            everyday,
            prompts: Prompts::default(),
            apps: AtomicUsize::new(0),
            on_demand: AtomicBool::new(on_demand),
            shutdown: CancellationToken::new(),
            decider: Mutex::new(Ok(DeciderKind::Builtin)),
            changes: watch::Sender::default(),
        });
        tokio::spawn(everyday::receive(bridge.clone(), arrivals));
        Ok(bridge)
    }

    /// Reads the settings and the keychain anew, for the status. Calls read both for themselves.
    pub async fn reload(&self) {
        let kind = match Settings::load(&self.home) {
            Ok(settings) => {
                decider::access(&DeciderEnv::default(), &settings).await.map(|access| decider::kind(access.as_ref()))
            }
            Err(error) => Err(error),
        };
        if std::mem::replace(&mut *locked(&self.decider), kind.clone()) != kind {
            self.status_changed();
        }
    }

    pub fn has_app(&self) -> bool {
        self.apps.load(Ordering::Relaxed) > 0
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
        Status {
            bridge: BridgeState::Running,
            pid: Some(std::process::id()),
            port: Some(self.port.number),
            port_taken: (self.port.number != self.wanted_port).then_some(self.wanted_port),
            browsers: self
                .everyday
                .browser()
                .iter()
                .map(|browser| browser.status())
                .chain(self.profiles.status())
                .collect(),
            clients: self.clients.status(),
            decider: decider.unwrap_or_default(),
            running: self.journal.running(),
            prompts: self.prompts.status(),
            pairings: self.everyday.pairings(),
            problems: problems.into_iter().flatten().chain(self.journal.problems()).collect(),
        }
    }
}
