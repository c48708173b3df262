//! The calls under way, and their way into the history and to whoever follows the log. All of it is redacted here.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::{SystemTime, UNIX_EPOCH},
};

use foxhand_history::Recorder;
use foxhand_platform::{Home, locked};
use foxhand_policy::secrets::Secrets;
use foxhand_protocol::{
    Error,
    control::Event,
    goal::StepReport,
    history::{Record, RecordId, Thumbnail},
    without_credentials,
};
use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;

use crate::client::Client;

pub struct Journal {
    history: Recorder,
    events: broadcast::Sender<Event>,
    calls: Mutex<Calls>,
    secrets: Arc<Mutex<Secrets>>,
}

#[derive(Default)]
struct Calls {
    last_id: RecordId,
    running: BTreeMap<RecordId, Running>,
}

struct Running {
    client: Arc<Client>,
    cancel: CancellationToken,
    /// What the call was given to type, which its goal or its error may quote.
    typed: Secrets,
}

fn now_us() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64
}

pub fn now_ms() -> u64 {
    now_us() / 1000
}

impl Journal {
    pub fn open(home: &Home, secrets: Arc<Mutex<Secrets>>) -> Self {
        let events = broadcast::channel(256).0;
        let written = events.clone();
        Self {
            history: Recorder::open(home, move || drop(written.send(Event::Written))),
            events,
            calls: Mutex::default(),
            secrets,
        }
    }

    pub fn problems(&self) -> Vec<Error> {
        self.history.problems()
    }

    pub fn events(&self) -> broadcast::Receiver<Event> {
        self.events.subscribe()
    }

    /// Gives the record its id and its time.
    pub fn begin(
        &self,
        mut record: Record,
        client: &Arc<Client>,
        cancel: CancellationToken,
        typed: &[String],
    ) -> Record {
        let mut running = Running { client: client.clone(), cancel, typed: Secrets::default() };
        for text in typed {
            running.typed.remember(text, None);
        }
        {
            let mut calls = locked(&self.calls);
            record.id = now_us().max(calls.last_id + 1);
            calls.last_id = record.id;
            calls.running.insert(record.id, running);
        }
        record.started_at = record.id / 1000;
        record.errand = Some(client.state().join_errand(record.id));
        self.update(record.clone());
        record
    }

    fn redact(&self, text: &mut String) {
        *text = without_credentials(&locked(&self.secrets).mask(text));
    }

    fn drop_typed(&self, record: RecordId, text: &mut String) {
        if let Some(running) = locked(&self.calls).running.get(&record) {
            *text = running.typed.mask(text);
        }
    }

    pub fn update(&self, mut record: Record) {
        let Record { id, summary, reason, url, title, approvals, candidates, .. } = &mut record;
        self.drop_typed(*id, summary);
        self.drop_typed(*id, reason);
        let descriptions = candidates.iter_mut().map(|candidate| &mut candidate.description);
        for text in [summary, reason].into_iter().chain(url).chain(title).chain(approvals).chain(descriptions) {
            self.redact(text);
        }
        self.history.record(record.clone());
        self.publish(Event::Record { record });
    }

    pub fn step(&self, record: RecordId, mut step: StepReport, thumbnail: Option<Thumbnail>) {
        if step.step.action == "select" {
            self.drop_typed(record, &mut step.step.target);
        }
        for text in step.texts() {
            self.redact(text);
        }
        if let Some(thumbnail) = thumbnail {
            self.history.thumbnail(record, step.step.step, thumbnail);
        }
        self.history.step(record, step.clone());
        self.publish(Event::Step { record, step });
    }

    pub fn finish(&self, record: Record) {
        let id = record.id;
        self.update(record);
        let finished = locked(&self.calls).running.remove(&id);
        if let Some(call) = finished {
            call.client.state().prolong_errand();
        }
    }

    fn publish(&self, event: Event) {
        // It fails only when nobody follows.
        let _ = self.events.send(event);
    }

    pub fn running(&self) -> Vec<RecordId> {
        locked(&self.calls).running.keys().copied().collect()
    }

    /// Cancels one call, or all, for the user.
    pub fn stop(&self, only: Option<RecordId>) {
        let calls = locked(&self.calls);
        for (_, call) in calls.running.iter().filter(|(id, _)| only.is_none_or(|only| only == **id)) {
            call.client.stop();
            call.cancel.cancel();
        }
    }

    /// Returns once everything so far is on disk.
    pub fn flush(&self) {
        self.history.flush();
    }
}
