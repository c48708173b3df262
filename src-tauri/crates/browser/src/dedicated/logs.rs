//! Console messages that no page script can overhear: those of dedicated workers and of the user's extensions.

use std::{
    collections::VecDeque,
    sync::Mutex,
    time::{SystemTime, UNIX_EPOCH},
};

use foxhand_platform::locked;
use foxhand_protocol::{Result, TabId, inspector::ConsoleMessage, text::shorten, tools::ConsoleLevel};

use super::Dedicated;
use crate::bidi::{GetTree, LogEntry, Subscribe, Unsubscribe};

const MOST_ENTRIES: usize = 1000;
const LONGEST_TEXT: usize = 2000;
const EXTENSION: &str = "moz-extension://";

#[derive(Default)]
pub struct Logs(Mutex<VecDeque<Entry>>);

struct Entry {
    /// `None` for an extension's.
    context: Option<String>,
    /// Milliseconds since 1970.
    at: f64,
    message: ConsoleMessage,
}

impl Logs {
    pub fn note_entry(&self, entry: LogEntry) {
        let frame = entry.stack_trace.and_then(|trace| trace.call_frames.into_iter().next());
        // A page's own calls come by way of the extension's recorder, and its uncaught errors are heard there too.
        let Some(frame) = frame.filter(|frame| entry.r#type == "console" && !frame.url.starts_with(EXTENSION)) else {
            return;
        };
        let level = match entry.level.as_str() {
            "error" => ConsoleLevel::Error,
            "warn" => ConsoleLevel::Warn,
            "debug" => ConsoleLevel::Debug,
            _ if entry.method == "info" => ConsoleLevel::Info,
            _ => ConsoleLevel::Log,
        };
        let source = format!("{}:{}:{}", frame.url, frame.line_number + 1, frame.column_number + 1);
        let message = message(level, &format!("[worker] {}", entry.text.unwrap_or_default()), source);
        self.keep(Entry { context: entry.source.context.or(Some(String::new())), at: entry.timestamp, message });
    }

    /// A line of Firefox's standard error.
    pub fn note_output(&self, line: &str) {
        if let Some(error) = line.strip_prefix("JavaScript error: ")
            && let Some((address, rest)) = error.split_once(", line ")
            && let Some((number, text)) = rest.split_once(": ")
            && address.starts_with(EXTENSION)
        {
            let message = message(ConsoleLevel::Error, &format!("[extension] {text}"), format!("{address}:{number}"));
            self.keep(Entry { context: None, at: now(), message });
        }
    }

    fn keep(&self, entry: Entry) {
        let mut entries = locked(&self.0);
        if entries.len() == MOST_ENTRIES {
            entries.pop_front();
        }
        entries.push_back(entry);
    }

    fn read(&self, is_wanted: impl Fn(&Entry) -> bool) -> Vec<ConsoleMessage> {
        let aged = |entry: &Entry| ConsoleMessage { age_ms: (now() - entry.at) as u32, ..entry.message.clone() };
        locked(&self.0).iter().filter(|entry| is_wanted(entry)).map(aged).collect()
    }
}

impl Dedicated {
    /// Firefox tells a new subscriber what it has kept, once. So nothing listens between two reads.
    pub async fn worker_messages(&self, tab: TabId, since: f64) -> Result<Vec<ConsoleMessage>> {
        let context = self.context_of(tab, 0).await?;
        let listening =
            self.call(&Subscribe { events: &["log.entryAdded"], contexts: Some([context.clone()]) }).await?;
        self.call(&Unsubscribe { subscriptions: [listening.subscription] }).await?;
        let tree = self.call(&GetTree { root: Some(context) }).await?.contexts;
        let is_in_tab = |id: &String| tree.iter().any(|top| top.holds(id));
        Ok(self.logs.read(|entry| entry.at >= since && entry.context.as_ref().is_some_and(is_in_tab)))
    }

    /// `own_origin` is that of Foxhand's extension, whose errors are left out.
    pub fn extension_errors(&self, own_origin: &str, clear: bool) -> Vec<ConsoleMessage> {
        let errors = self.logs.read(|entry| entry.context.is_none() && !entry.message.source.starts_with(own_origin));
        locked(&self.logs.0).retain(|entry| !clear || entry.context.is_some());
        errors
    }
}

fn message(level: ConsoleLevel, text: &str, source: String) -> ConsoleMessage {
    ConsoleMessage { level, text: shorten(text, LONGEST_TEXT), source, stack: Vec::new(), count: 1, age_ms: 0 }
}

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as f64
}
