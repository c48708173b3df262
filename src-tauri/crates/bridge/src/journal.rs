//! The calls under way, and their way into the history and to whoever follows the log.

use std::{
    collections::BTreeMap,
    sync::Mutex,
    time::{SystemTime, UNIX_EPOCH},
};

use foxhand_history::Recorder;
use foxhand_platform::{Home, locked};
use foxhand_protocol::{
    Error,
    control::Event,
    goal::StepReport,
    history::{Record, RecordId, Thumbnail},
    without_credentials,
};
use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;

pub struct Journal {
    history: Recorder,
    events: broadcast::Sender<Event>,
    calls: Mutex<Calls>,
}

#[derive(Default)]
struct Calls {
    last_id: RecordId,
    running: BTreeMap<RecordId, CancellationToken>,
}

fn now_us() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64
}

pub fn now_ms() -> u64 {
    now_us() / 1000
}

impl Journal {
    pub fn open(home: &Home) -> Self {
        Self { history: Recorder::open(home), events: broadcast::channel(256).0, calls: Mutex::default() }
    }

    pub fn problems(&self) -> Vec<Error> {
        self.history.problems()
    }

    pub fn events(&self) -> broadcast::Receiver<Event> {
        self.events.subscribe()
    }

    /// Gives the record its id and its time.
    pub fn begin(&self, mut record: Record, cancel: CancellationToken) -> Record {
        {
            let mut calls = locked(&self.calls);
            record.id = now_us().max(calls.last_id + 1);
            calls.last_id = record.id;
            calls.running.insert(record.id, cancel);
        }
        record.started_at = record.id / 1000;
        self.update(record.clone());
        record
    }

    pub fn update(&self, mut record: Record) {
        for text in [&mut record.summary, &mut record.reason].into_iter().chain(&mut record.url) {
            *text = without_credentials(text);
        }
        self.history.record(record.clone());
        self.publish(Event::Record { record });
    }

    pub fn step(&self, record: RecordId, mut step: StepReport, thumbnail: Option<Thumbnail>) {
        for text in step.candidates.iter_mut().map(|candidate| &mut candidate.description).chain([&mut step.step.url]) {
            *text = without_credentials(text);
        }
        if let Some(thumbnail) = thumbnail {
            self.history.thumbnail(record, step.step.step, thumbnail);
        }
        self.history.step(record, step.clone());
        self.publish(Event::Step { record, step });
    }

    pub fn finish(&self, record: Record) {
        locked(&self.calls).running.remove(&record.id);
        self.update(record);
    }

    fn publish(&self, event: Event) {
        // It fails only when nobody follows.
        let _ = self.events.send(event);
    }

    pub fn running(&self) -> Vec<RecordId> {
        locked(&self.calls).running.keys().copied().collect()
    }

    /// Cancels one call, or all.
    pub fn stop(&self, only: Option<RecordId>) {
        let calls = locked(&self.calls);
        calls.running.iter().filter(|(id, _)| only.is_none_or(|only| only == **id)).for_each(|(_, call)| call.cancel());
    }

    /// Returns once everything so far is on disk.
    pub fn flush(&self) {
        self.history.flush();
    }
}
