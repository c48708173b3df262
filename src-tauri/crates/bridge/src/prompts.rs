//! Questions that wait for the user's answer from the app or the command line.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use foxhand_platform::locked;
use foxhand_protocol::{
    Code, Error, Result,
    status::{Answer, Prompt, Question},
};
use tokio::sync::oneshot;

use crate::bridge::Bridge;

#[derive(Default)]
pub struct Prompts {
    open: Mutex<BTreeMap<u64, (Question, oneshot::Sender<Answer>)>>,
    last_id: AtomicU64,
}

/// Takes the question down however the wait for it ends.
struct Posted<'a>(&'a Bridge, u64);

impl Drop for Posted<'_> {
    fn drop(&mut self) {
        locked(&self.0.prompts.open).remove(&self.1);
        self.0.status_changed();
    }
}

impl Prompts {
    pub async fn ask(&self, bridge: &Bridge, question: Question) -> Answer {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let (answered, answer) = oneshot::channel();
        locked(&self.open).insert(id, (question, answered));
        let _posted = Posted(bridge, id);
        bridge.status_changed();
        answer.await.unwrap_or(Answer::Deny)
    }

    pub fn answer(&self, id: u64, answer: Answer) -> Result<()> {
        let asked = locked(&self.open).remove(&id);
        asked.and_then(|(_, answered)| answered.send(answer).ok()).ok_or_else(|| {
            Error::new(Code::NotFound, "That question is no longer open.", "It comes again if it is still needed.")
        })
    }

    pub fn status(&self) -> Vec<Prompt> {
        locked(&self.open).iter().map(|(id, (question, _))| Prompt { id: *id, question: question.clone() }).collect()
    }
}
