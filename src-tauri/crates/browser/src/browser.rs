//! A connected Firefox of either kind.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use foxhand_platform::Home;
use foxhand_protocol::{
    Code, EVERYDAY_PROFILE, Error, Result, TabId,
    link::{AwaitDownloads, CloseTab, ListTabs, OpenTab, TabInfo},
    status::BrowserStatus,
};

use crate::{Dedicated, LaunchSpec, Link, Port};

/// How long a wait lasts before Firefox is asked whether it is alive, and how long it then has to answer.
const PROBE_AFTER: Duration = Duration::from_secs(3);
const FROZEN_AFTER: Duration = Duration::from_secs(15);

/// Tells one run of a Firefox from the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BrowserId(u64);

pub struct Browser {
    pub id: BrowserId,
    pub link: Link,
    dedicated: Option<Arc<Dedicated>>,
}

impl Browser {
    pub async fn launch(home: Home, spec: LaunchSpec, port: &Port) -> Result<Self> {
        let dedicated = Dedicated::launch(home, spec, port).await?;
        Ok(Self::new(dedicated.link.clone(), Some(dedicated)))
    }

    pub fn everyday(link: Link) -> Self {
        Self::new(link, None)
    }

    fn new(link: Link, dedicated: Option<Arc<Dedicated>>) -> Self {
        static LAST_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: BrowserId(LAST_ID.fetch_add(1, Ordering::Relaxed)), link, dedicated }
    }

    /// `None` for the everyday profile.
    pub fn dedicated(&self) -> Option<&Dedicated> {
        self.dedicated.as_deref()
    }

    pub fn is_everyday(&self) -> bool {
        self.dedicated.is_none()
    }

    pub fn is_headless(&self) -> bool {
        self.dedicated().is_some_and(|dedicated| dedicated.spec.is_headless())
    }

    pub fn is_connected(&self) -> bool {
        self.link.why_closed().is_none()
    }

    pub fn profile(&self) -> &str {
        self.dedicated().map_or(EVERYDAY_PROFILE, |dedicated| &dedicated.spec.profile)
    }

    pub fn status(&self) -> BrowserStatus {
        BrowserStatus {
            profile: self.profile().into(),
            connected: self.is_connected(),
            headless: self.is_headless(),
            extension_version: Some(self.link.extension_version().into()),
            firefox_version: self.link.firefox_version().map(str::to_owned),
            pid: self.dedicated().and_then(|dedicated| dedicated.pid),
        }
    }

    pub async fn tabs(&self) -> Result<Vec<TabInfo>> {
        self.link.ask(ListTabs {}, None).await
    }

    /// A blank tab for a client. `taken` are the tabs that clients work in already.
    pub async fn open_tab(&self, taken: &[TabId], wanted: OpenTab) -> Result<TabId> {
        match self.dedicated() {
            Some(_) if wanted.container.is_some() => {
                Err(Error::bad_argument("Only the everyday Firefox has containers.", "Leave out `container`."))
            }
            Some(dedicated) => dedicated.open_tab(taken).await,
            None => Ok(self.link.ask(wanted, None).await?.tab_id),
        }
    }

    pub async fn close_tab(&self, tab: TabId) -> Result<()> {
        match self.dedicated() {
            Some(dedicated) => dedicated.close_tab(tab).await,
            None => self.link.ask(CloseTab {}, Some(tab)).await,
        }
    }

    /// Waits for `work`, unless Firefox as a whole turns out to be frozen; it is then given up.
    pub async fn unless_frozen<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let frozen = async {
            loop {
                tokio::time::sleep(PROBE_AFTER).await;
                if tokio::time::timeout(FROZEN_AFTER, self.tabs()).await.is_err() {
                    let next = "Call again to start anew; an action that was under way may or may not have happened.";
                    self.link.close(Error::new(Code::Timeout, "Firefox stopped responding.", next));
                }
            }
        };
        tokio::select! {
            biased;
            result = work => result,
            why = self.link.closed() => Err(why),
            never = frozen => never,
        }
    }

    /// Drops the link, which also closes a dedicated Firefox, and waits until it is gone.
    pub async fn close(&self, why: Error) {
        if self.dedicated().is_some_and(|dedicated| dedicated.spec.options.connect.is_none()) {
            // Firefox would leave an empty file under the name of each download that is under way.
            let cancel = self.link.ask(AwaitDownloads { cancel_rest: true, ..AwaitDownloads::default() }, None);
            let _ = tokio::time::timeout(PROBE_AFTER, cancel).await;
        }
        self.link.close(why);
        self.ended().await;
    }

    /// Resolves when the link is lost and, for a dedicated Firefox, its processes have exited.
    pub async fn ended(&self) {
        match self.dedicated() {
            Some(dedicated) => dedicated.exited.cancelled().await,
            None => drop(self.link.closed().await),
        }
    }
}
