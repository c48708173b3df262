//! All clients, and who works in which tab.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
};

use foxhand_browser::{Browser, BrowserId};
use foxhand_platform::locked;
use foxhand_protocol::{
    TabId,
    control::{Hello, Role},
    link::{IsWorthKeeping, ReleaseTab},
    status::ClientStatus,
};
use tokio::sync::OwnedMutexGuard;

use crate::client::{Client, Workspace};

type Queue = tokio::sync::Mutex<()>;

#[derive(Default)]
pub struct Clients {
    /// One entry for each connection.
    connected: Mutex<Vec<Arc<Client>>>,
    /// Those that keep their working tab between connections: the command line and the app.
    lasting: Mutex<Vec<Arc<Client>>>,
    queues: Mutex<HashMap<(BrowserId, TabId), Weak<Queue>>>,
    /// Held from looking for a free tab until it is taken.
    pub opening: Queue,
}

impl Clients {
    pub fn join(&self, hello: &Hello) -> Arc<Client> {
        let fresh = || {
            Arc::new(Client::new(foxhand_protocol::text::shorten(&hello.name, 60), hello.role, hello.resume.clone()))
        };
        // A client's calls take turns, and a routine of the app may wait hours for a yes. So the app takes an idle one.
        let fits = |known: &Arc<Client>| {
            known.role == hello.role && (hello.role != Role::App || Arc::strong_count(known) == 1)
        };
        let client = if hello.role == Role::Mcp {
            fresh()
        } else {
            let mut lasting = locked(&self.lasting);
            if let Some(at) = lasting.iter().position(fits) {
                lasting[at].clone()
            } else {
                let client = fresh();
                lasting.push(client.clone());
                client
            }
        };
        if matches!(hello.role, Role::Mcp | Role::Terminal) {
            locked(&self.connected).push(client.clone());
        }
        client
    }

    pub async fn part(&self, client: &Arc<Client>) {
        {
            let mut connected = locked(&self.connected);
            if let Some(at) = connected.iter().position(|other| Arc::ptr_eq(other, client)) {
                connected.remove(at);
            }
        }
        if client.role == Role::Mcp {
            let workspaces = client.state().leave();
            for (browser, mut workspace) in workspaces {
                for (tab, opened) in workspace.tabs.iter_mut().filter(|(_, opened)| **opened && browser.is_everyday()) {
                    *opened = browser.link.ask(IsWorthKeeping {}, Some(*tab)).await == Ok(false);
                }
                // A person may still want to look at the dedicated Firefox's window.
                self.vacate(&browser, workspace, browser.is_headless() || browser.is_everyday()).await;
            }
        }
    }

    /// Lets go of the tabs of a workspace that nobody else uses. Returns how many it closed.
    pub async fn vacate(&self, browser: &Browser, workspace: Workspace, close_opened: bool) -> usize {
        let in_use = self.tabs_in_use(browser.id);
        let mut closed = 0;
        for (tab, opened) in workspace.tabs.into_iter().filter(|(tab, _)| !in_use.contains(tab)) {
            if opened && close_opened {
                closed += usize::from(browser.close_tab(tab).await.is_ok());
            } else {
                // If this fails, the tab or the browser is gone already.
                let _ = browser.link.ask(ReleaseTab {}, Some(tab)).await;
            }
        }
        closed
    }

    fn all(&self) -> Vec<Arc<Client>> {
        let mut all = locked(&self.connected).clone();
        all.extend(locked(&self.lasting).iter().cloned());
        all
    }

    pub fn working_in(&self, browser: BrowserId, tab: TabId) -> Vec<Arc<Client>> {
        let has_tab = |workspace: &Workspace| workspace.tabs.contains_key(&tab);
        self.all().into_iter().filter(|client| client.state().workspace_if_any(browser).is_some_and(has_tab)).collect()
    }

    pub fn tabs_in_use(&self, browser: BrowserId) -> Vec<TabId> {
        let tabs_of = |client: Arc<Client>| {
            Some(client.state().workspace_if_any(browser)?.tabs.keys().copied().collect::<Vec<_>>())
        };
        self.all().into_iter().filter_map(tabs_of).flatten().collect()
    }

    /// Whether a connected client has a workspace there. Ask after giving up one's own.
    pub fn is_used_by_others(&self, browser: BrowserId) -> bool {
        let connected = locked(&self.connected).clone();
        connected.iter().any(|client| client.state().workspace_if_any(browser).is_some())
    }

    /// Waits for the tab's earlier calls. Calls queue for each tab, and run side by side across tabs.
    pub async fn queue_for(&self, browser: BrowserId, tab: TabId) -> OwnedMutexGuard<()> {
        let queue = {
            let mut queues = locked(&self.queues);
            queues.retain(|_, queue| queue.strong_count() > 0);
            let queue = queues.get(&(browser, tab)).and_then(Weak::upgrade).unwrap_or_default();
            queues.insert((browser, tab), Arc::downgrade(&queue));
            queue
        };
        queue.lock_owned().await
    }

    pub fn status(&self) -> Vec<ClientStatus> {
        locked(&self.connected).iter().map(|client| ClientStatus { name: client.name.clone() }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_app_takes_an_idle_client_and_terminals_share_one() {
        let clients = Clients::default();
        let join = |role| clients.join(&Hello { version: 1, role, name: "Foxhand".into(), resume: None });
        let (first, second) = (join(Role::App), join(Role::App));
        assert!(!Arc::ptr_eq(&first, &second));
        let idle = Arc::as_ptr(&second);
        drop(second);
        assert_eq!(Arc::as_ptr(&join(Role::App)), idle);
        assert!(Arc::ptr_eq(&join(Role::Terminal), &join(Role::Terminal)));
    }
}
