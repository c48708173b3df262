//! Questions that wait for the user's answer from the app or the command line.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use foxhand_browser::Link;
use foxhand_platform::locked;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    status::{Answer, Prompt, Question},
};
use tokio::sync::{oneshot, watch};

type Open = (Question, Option<Link>, oneshot::Sender<Answer>);

#[derive(Default)]
pub struct Prompts {
    open: Mutex<BTreeMap<u64, Open>>,
    last_id: AtomicU64,
    /// How many tray apps are subscribed.
    apps: AtomicU64,
    changes: watch::Sender<()>,
}

/// Takes the question down however the wait for it ends.
struct Posted<'a>(&'a Prompts, u64);

impl Drop for Posted<'_> {
    fn drop(&mut self) {
        locked(&self.0.open).remove(&self.1);
        self.0.changes.send_replace(());
    }
}

/// Counts as an app for as long as it lives.
pub struct AttachedApp(Arc<Prompts>);

impl Drop for AttachedApp {
    fn drop(&mut self) {
        self.0.apps.fetch_sub(1, Ordering::Relaxed);
        self.0.changes.send_replace(());
    }
}

impl Prompts {
    pub fn new(changes: watch::Sender<()>) -> Self {
        Self { changes, ..Self::default() }
    }

    pub fn attach_app(self: &Arc<Self>) -> AttachedApp {
        self.apps.fetch_add(1, Ordering::Relaxed);
        self.changes.send_replace(());
        AttachedApp(self.clone())
    }

    pub fn has_app(&self) -> bool {
        self.apps.load(Ordering::Relaxed) > 0
    }

    /// `browser` has the tab that it is about.
    pub async fn ask(&self, question: Question, browser: Option<Link>) -> Answer {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let (answered, answer) = oneshot::channel();
        locked(&self.open).insert(id, (question, browser, answered));
        let _posted = Posted(self, id);
        self.changes.send_replace(());
        answer.await.unwrap_or(Answer::Deny)
    }

    pub fn answer(&self, id: u64, answer: Answer) -> Result<()> {
        let asked = locked(&self.open).remove(&id);
        asked.and_then(|(.., answered)| answered.send(answer).ok()).ok_or_else(|| {
            Error::new(Code::NotFound, "That question is no longer open.", "It comes again if it is still needed.")
        })
    }

    /// The tab that an open question is about.
    pub fn tab_of(&self, id: u64) -> Option<(Link, TabId)> {
        locked(&self.open)
            .get(&id)
            .and_then(|(question, browser, _)| Some((browser.clone()?, question.scene()?.tab_id)))
    }

    pub fn status(&self) -> Vec<Prompt> {
        locked(&self.open).iter().map(|(id, (question, ..))| Prompt { id: *id, question: question.clone() }).collect()
    }
}
