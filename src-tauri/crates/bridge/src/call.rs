//! One tool call from its arrival to its reply: its deadline, cancellation, record and side effects.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use foxhand_platform::{Settings, locked, paths::PathRules};
use foxhand_protocol::{
    Code, Error, Result,
    control::{CallContext, Reply},
    goal::StepReport,
    history::{Outcome, Record, Thumbnail},
    page::Happening,
    text::head,
    tools::ToolCall,
};
use serde_json::Value;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::{bridge::Bridge, client::Client, reply, tools};

const CALL_TIME: Duration = Duration::from_secs(45);
const GOAL_TIME: Duration = Duration::from_secs(50);
/// How long a tool has to say what it got done, once it is out of time or cancelled.
const GRACE: Duration = Duration::from_secs(1);

pub type Progress = Box<dyn Fn(StepReport) + Send + Sync>;

pub struct Call {
    pub bridge: Arc<Bridge>,
    pub client: Arc<Client>,
    pub context: CallContext,
    pub settings: Settings,
    pub cancel: CancellationToken,
    pub deadline: Instant,
    /// Sites that the user allowed for good during this call, which `settings` does not know yet.
    pub newly_allowed: Mutex<Vec<String>>,
    progress: Progress,
    record: Mutex<Record>,
    happenings: Mutex<Vec<Happening>>,
    /// Page content that belongs under an error, already fenced.
    evidence: Mutex<Option<String>>,
}

/// Who calls, and how to reach them while the call runs.
pub struct Caller {
    pub bridge: Arc<Bridge>,
    pub client: Arc<Client>,
    pub context: CallContext,
    pub cancel: CancellationToken,
    pub progress: Progress,
}

impl Caller {
    pub async fn call(self, tool: &str, arguments: Value) -> Reply {
        let (bridge, client) = (self.bridge.clone(), self.client.clone());
        let started = Instant::now();
        let parsed = ToolCall::parse(tool, arguments);
        let summary = parsed.as_ref().map(tools::summary).unwrap_or_default();
        let record = Record { client: client.name.clone(), tool: head(tool, 60).into(), summary, ..Record::default() };
        let mut record = bridge.journal.begin(record, self.cancel.clone());
        bridge.status_changed();

        let prepared = parsed.and_then(|tool| {
            let time = if matches!(tool, ToolCall::Goal(_)) { GOAL_TIME } else { CALL_TIME };
            Ok((self.prepare(time, record.clone())?, tool))
        });
        let (result, happenings, evidence) = match prepared {
            Ok((call, tool)) => {
                let result = call.within_grace(Box::pin(tools::run(&call, tool))).await;
                record = locked(&call.record).clone();
                (result, call.take_happenings(), locked(&call.evidence).take())
            }
            Err(error) => (Err(error), Vec::new(), None),
        };

        record.ms = started.elapsed().as_millis() as u32;
        conclude(&mut record, result.as_ref().err());
        for text in
            [&mut record.reason, &mut record.summary].into_iter().chain(&mut record.url).chain(&mut record.title)
        {
            *text = client.state().secrets.mask(std::mem::take(text));
        }
        bridge.journal.finish(record);
        bridge.status_changed();
        reply::compose(&client, result, &happenings, evidence)
    }

    /// For work that is no tool call, and so gets no record.
    pub fn unrecorded(self) -> Result<Call> {
        self.prepare(CALL_TIME, Record::default())
    }

    fn prepare(self, time: Duration, record: Record) -> Result<Call> {
        let Self { bridge, client, context, cancel, progress } = self;
        Ok(Call {
            settings: Settings::load(&bridge.home)?,
            bridge,
            client,
            context,
            cancel,
            deadline: Instant::now() + time - GRACE,
            progress,
            newly_allowed: Mutex::default(),
            record: Mutex::new(record),
            happenings: Mutex::default(),
            evidence: Mutex::default(),
        })
    }
}

fn conclude(record: &mut Record, error: Option<&Error>) {
    match error {
        Some(error) => {
            record.outcome = if error.code == Code::Cancelled { Outcome::Cancelled } else { Outcome::Error };
            record.reason = error.to_string();
        }
        None if record.outcome == Outcome::Running => record.outcome = Outcome::Done,
        None => {}
    }
}

impl Call {
    /// Waits for `work` until the call is cancelled or out of time.
    pub fn bounded<T>(&self, work: impl Future<Output = Result<T>>) -> impl Future<Output = Result<T>> {
        // Each wrapper around a future doubles its size, and a tool's would outgrow the stack.
        let work = Box::pin(work);
        async {
            tokio::select! {
                biased;
                error = self.interrupted() => Err(error),
                result = work => result,
            }
        }
    }

    async fn within_grace<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let overdue = async {
            let error = self.interrupted().await;
            tokio::time::sleep(GRACE).await;
            error
        };
        tokio::select! { result = work => result, error = overdue => Err(error) }
    }

    /// Resolves once the call is cancelled or out of time.
    pub async fn interrupted(&self) -> Error {
        let next = "Take a snapshot to see how far it got; an action that was under way may have happened.";
        tokio::select! {
            biased;
            () = self.cancel.cancelled() => Error::new(Code::Cancelled, "The call was stopped.", next),
            () = tokio::time::sleep_until(self.deadline) => Error::new(Code::Timeout, "The call ran out of time.", next),
        }
    }

    /// Adds a sentence of Foxhand's own to the reply.
    pub fn announce(&self, text: impl Into<String>) {
        self.client.state().announcements.push(text.into());
    }

    pub fn show_with_error(&self, fenced: Option<String>) {
        *locked(&self.evidence) = fenced;
    }

    pub fn add_happenings(&self, happenings: Vec<Happening>) {
        locked(&self.happenings).extend(happenings);
    }

    /// The side effects so far. The reply names them all.
    pub fn happenings(&self) -> Vec<Happening> {
        locked(&self.happenings).clone()
    }

    pub fn dismissed_dialogs(&self) -> usize {
        let is_dismissed = |happening: &&Happening| matches!(happening, Happening::Dialog { accepted: false, .. });
        locked(&self.happenings).iter().filter(is_dismissed).count()
    }

    fn take_happenings(&self) -> Vec<Happening> {
        std::mem::take(&mut locked(&self.happenings))
    }

    pub fn amend_record(&self, change: impl FnOnce(&mut Record)) {
        change(&mut locked(&self.record));
    }

    /// Sends a step of a run to the client, the app and the history.
    pub fn report_step(&self, mut step: StepReport, thumbnail: Option<Thumbnail>) {
        let descriptions = step.candidates.iter_mut().map(|candidate| &mut candidate.description);
        for text in [&mut step.step.url, &mut step.step.target].into_iter().chain(descriptions) {
            *text = self.client.state().secrets.mask(std::mem::take(text));
        }
        self.bridge.journal.step(locked(&self.record).id, step.clone(), thumbnail);
        (self.progress)(step);
    }

    pub fn path_rules(&self) -> Result<PathRules> {
        PathRules::new(&self.bridge.home, self.context.working_directory.as_deref(), &self.settings)
    }
}
