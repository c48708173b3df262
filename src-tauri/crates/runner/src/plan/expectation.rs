//! A step's `expect`: words in a passage that the page did not show before.

use std::time::Duration;

use foxhand_protocol::{
    Code, Error, Result,
    page::FindPassages,
    text::{quote, shorten},
};
use tokio::time::{Instant, sleep};

use super::finding::{BETWEEN_LOOKS, end_of_waiting};
use crate::tab::Tab;

/// How long a page that seems idle gets to show the words.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Expectation {
    words: String,
    before: Vec<String>,
    earlier_happenings: usize,
}

impl Expectation {
    pub async fn before_step(tab: &Tab<'_>, words: &str) -> Result<Self> {
        let before = match tab.read(FindPassages { words: words.into(), messages: Vec::new() }).await {
            Ok(found) => found.passages,
            // Nothing can be read behind a dialog.
            Err(error) if error.code == Code::DialogOpen => Vec::new(),
            Err(error) => return Err(error),
        };
        Ok(Self { words: words.into(), before, earlier_happenings: tab.call.happenings().len() })
    }

    pub async fn check(&self, tab: &Tab<'_>) -> Result<()> {
        let (patience, last_look) = (Instant::now() + PATIENCE, end_of_waiting(tab));
        let count = |passages: &[String], one: &String| passages.iter().filter(|other| *other == one).count();
        loop {
            let messages = tab.call.messages_from(self.earlier_happenings);
            let found = tab.read(FindPassages { words: self.words.clone(), messages }).await?;
            let is_new = |one: &String| count(&found.passages, one) > count(&self.before, one);
            if !found.messages.is_empty() || found.passages.iter().any(is_new) {
                return Ok(());
            }
            let is_busy = !found.page.pending.is_empty() && Instant::now() < last_look;
            if !is_busy && Instant::now() > patience {
                let how = if found.passages.is_empty() { "does not show" } else { "shows only what it did before of" };
                let message = format!("It was done, but the page {how} {}.", quote(&shorten(&self.words, 200)));
                return Err(Error::new(Code::NotFound, message, "See on the page what came of it."));
            }
            sleep(BETWEEN_LOOKS).await;
        }
    }
}
