//! One tool call under way: its deadline, its cancellation, its record and what has happened during it.

use std::{
    sync::{Arc, Mutex, atomic::AtomicBool},
    time::Duration,
};

use foxhand_platform::{Settings, locked, paths::PathRules};
use foxhand_policy::{schemes, sites::site_of};
use foxhand_protocol::{
    Code, Error, Result,
    control::CallContext,
    goal::StepReport,
    history::{Record, Thumbnail},
    page::Happening,
    without_credentials,
};
use tokio::{sync::watch, time::Instant};
use tokio_util::sync::CancellationToken;

use crate::{agreed::Given, client::Client, runner::Runner};

pub type Progress = Box<dyn Fn(StepReport) + Send + Sync>;

/// Who calls, and how to reach them while the call runs.
pub struct Caller {
    pub runner: Arc<Runner>,
    pub client: Arc<Client>,
    pub context: CallContext,
    pub cancel: CancellationToken,
    pub progress: Progress,
}

pub struct Call {
    pub runner: Arc<Runner>,
    pub client: Arc<Client>,
    pub context: CallContext,
    /// As they were when the call began.
    pub settings: Settings,
    pub deadline: Instant,
    /// The sites whose pages it has seen.
    sites: Mutex<Vec<String>>,
    pub(crate) consent: Mutex<Given>,
    /// Whether it has signed in or out, or tried to. A login wall is then left alone.
    pub(crate) has_minded_login: AtomicBool,
    /// Whether it has taken a step. An address that it opens before that begins a new errand.
    pub(crate) has_stepped: AtomicBool,
    pub(crate) cancel: CancellationToken,
    interruptions: watch::Receiver<Option<Error>>,
    progress: Progress,
    record: Mutex<Record>,
    happenings: Mutex<Vec<Happening>>,
}

impl Call {
    pub fn new(caller: Caller, time: Duration, record: Record) -> Result<Self> {
        let Caller { runner, client, context, cancel, progress } = caller;
        Ok(Self {
            settings: Settings::load(&runner.home)?,
            interruptions: client.interruptions.subscribe(),
            consent: Mutex::default(),
            has_minded_login: AtomicBool::default(),
            has_stepped: AtomicBool::default(),
            runner,
            client,
            context,
            cancel,
            deadline: Instant::now() + time,
            progress,
            sites: Mutex::default(),
            record: Mutex::new(record),
            happenings: Mutex::default(),
        })
    }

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

    /// Resolves once the call is cancelled or out of time.
    pub async fn interrupted(&self) -> Error {
        let next = "Take a snapshot to see how far it got; an action that was under way may have happened.";
        let mut interruptions = self.interruptions.clone();
        let by_user = async {
            interruptions.changed().await.ok()?;
            interruptions.borrow().clone()
        };
        tokio::select! {
            biased;
            Some(error) = by_user => error,
            () = self.cancel.cancelled() => Error::new(Code::Cancelled, "The call was stopped.", next),
            () = tokio::time::sleep_until(self.deadline) => Error::new(Code::Timeout, "The call ran out of time.", next),
        }
    }

    /// Adds a sentence of Foxhand's own to the reply.
    pub fn announce(&self, text: impl Into<String>) {
        self.add_happenings(vec![Happening::Note { text: text.into() }]);
    }

    pub(crate) fn add_happenings(&self, happenings: Vec<Happening>) {
        locked(&self.happenings).extend(happenings);
    }

    /// All that has happened during this call, which its reply names.
    pub fn happenings(&self) -> Vec<Happening> {
        locked(&self.happenings).clone()
    }

    /// The page's messages among the happenings from this index on.
    pub(crate) fn messages_from(&self, first: usize) -> Vec<String> {
        let text_of = |happening: &Happening| match happening {
            Happening::Message { text, .. } => Some(text.clone()),
            _ => None,
        };
        locked(&self.happenings).iter().skip(first).filter_map(text_of).collect()
    }

    pub fn record(&self) -> Record {
        locked(&self.record).clone()
    }

    pub fn amend_record(&self, change: impl FnOnce(&mut Record)) {
        change(&mut locked(&self.record));
    }

    /// The user may change a rule while the call runs. A file that they have just broken changes none.
    pub fn settings_now(&self) -> Settings {
        Settings::load(&self.runner.home).unwrap_or_else(|_| self.settings.clone())
    }

    pub(crate) fn note_site(&self, url: &str) {
        let mut sites = locked(&self.sites);
        let site = site_of(url).filter(|site| !sites.contains(site));
        sites.extend(site);
    }

    /// The text without the passwords and card numbers that any client has typed.
    pub fn mask(&self, text: &str) -> String {
        locked(&self.runner.secrets).mask_on(&locked(&self.sites), text)
    }

    /// Sends a step of a run to the client, the app and the history.
    pub fn report_step(&self, mut step: StepReport, thumbnail: Option<Thumbnail>) {
        for text in step.texts() {
            *text = without_credentials(&self.mask(text));
        }
        self.runner.journal.step(locked(&self.record).id, step.clone(), thumbnail);
        (self.progress)(step);
    }

    /// The whole address that is meant, if tools may open its scheme.
    pub fn address_to_open(&self, typed: &str) -> Result<String> {
        let url = String::from(schemes::complete(typed)?);
        schemes::check_scheme(&url, self.context.launch.allow_file_urls)?;
        Ok(url)
    }

    pub fn path_rules(&self) -> Result<PathRules> {
        PathRules::new(&self.runner.home, self.context.working_directory.as_deref(), &self.settings_now())
    }
}
