//! Writing, on a thread of its own: no call waits for the disk, or fails because of it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use foxhand_platform::{Home, Settings, locked};
use foxhand_protocol::Error;
use foxhand_protocol::goal::StepReport;
use foxhand_protocol::history::{Outcome, Record, RecordId, Thumbnail};
use rusqlite::{Connection, params};

use crate::database::{self, Fault, searchable};
use crate::retention;

const BACKLOG: usize = 2048;
const PRUNE_EVERY: Duration = Duration::from_secs(60);

enum Job {
    Record(Box<Record>),
    Step(RecordId, Box<StepReport>),
    Thumbnail(RecordId, u32, Box<Thumbnail>),
    Flush(SyncSender<()>),
}

#[derive(Default)]
struct Problems {
    set_aside: Option<Error>,
    /// Of the latest write only.
    failure: Option<Error>,
}

/// The bridge's handle. Only the one bridge of a home may open it, since it marks unfinished calls as interrupted.
#[derive(Clone)]
pub struct Recorder {
    jobs: SyncSender<Job>,
    problems: Arc<Mutex<Problems>>,
}

impl Recorder {
    /// Returns at once. Faults show in [`Recorder::problems`]. `on_written` is called once the writes have caught up.
    pub fn open(home: &Home, on_written: impl Fn() + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::sync_channel(BACKLOG);
        let problems = Arc::<Mutex<Problems>>::default();
        let writer = Writer { home: home.clone(), database: None, recovered: false, problems: problems.clone() };
        std::thread::spawn(move || writer.run(&queue, &on_written));
        Self { jobs, problems }
    }

    /// Stores a call as it begins, and again as it ends.
    pub fn record(&self, record: Record) {
        self.queue(Job::Record(record.into()));
    }

    pub fn step(&self, record: RecordId, step: StepReport) {
        self.queue(Job::Step(record, step.into()));
    }

    /// `step` is the step's number. The thumbnail may come before the step or after it.
    pub fn thumbnail(&self, record: RecordId, step: u32, thumbnail: Thumbnail) {
        self.queue(Job::Thumbnail(record, step, thumbnail.into()));
    }

    /// Blocks until all that was queued is written, or for a few seconds.
    pub fn flush(&self) {
        let (done, wait) = mpsc::sync_channel(1);
        self.queue(Job::Flush(done));
        let _ = wait.recv_timeout(Duration::from_secs(5));
    }

    /// For the status: a history that was set aside, or that cannot be written.
    pub fn problems(&self) -> Vec<Error> {
        let problems = locked(&self.problems);
        problems.set_aside.iter().chain(&problems.failure).cloned().collect()
    }

    fn queue(&self, job: Job) {
        if self.jobs.try_send(job).is_err() {
            tracing::warn!("the history cannot keep up, and dropped an entry");
        }
    }
}

struct Writer {
    home: Home,
    database: Option<Connection>,
    /// Whether the last bridge's unfinished calls have been marked.
    recovered: bool,
    problems: Arc<Mutex<Problems>>,
}

impl Writer {
    fn run(mut self, queue: &Receiver<Job>, on_written: &dyn Fn()) {
        let (mut prune_at, mut has_news) = (Instant::now(), false);
        loop {
            if Instant::now() >= prune_at {
                // Settings that do not parse must not shorten a long history to the default.
                let days = Settings::load(&self.home).ok().map(|settings| settings.history_days);
                self.attempt(|database| Ok(retention::prune(database, days, retention::MOST_BYTES)?));
                prune_at = Instant::now() + PRUNE_EVERY;
            }
            let job = queue.try_recv().or_else(|_| {
                if has_news {
                    on_written();
                }
                queue.recv_timeout(PRUNE_EVERY)
            });
            has_news = job.is_ok();
            match job {
                Ok(Job::Record(record)) => self.attempt(|database| write_record(database, &record)),
                Ok(Job::Step(id, step)) => self.attempt(|database| write_step(database, id, &step)),
                Ok(Job::Thumbnail(id, step, picture)) => {
                    self.attempt(|database| write_thumbnail(database, id, step, &picture))
                }
                Ok(Job::Flush(done)) => _ = done.send(()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn attempt(&mut self, write: impl Fn(&Connection) -> Result<(), Fault>) {
        let mut outcome = self.connection().and_then(&write);
        let mut set_aside = None;
        if matches!(outcome, Err(Fault::Corrupt)) {
            self.database = None;
            outcome = database::set_aside(&self.home).map_err(Fault::from).and_then(|notice| {
                set_aside = Some(notice);
                self.connection().and_then(&write)
            });
        }
        let failure = outcome.err().map(Error::from);
        let mut problems = locked(&self.problems);
        if let Some(error) = set_aside {
            tracing::warn!(%error);
            problems.set_aside = Some(error);
        }
        if let Some(error) = &failure
            && failure != problems.failure
        {
            tracing::warn!(%error);
        }
        problems.failure = failure;
    }

    fn connection(&mut self) -> Result<&Connection, Fault> {
        let database = self.database.take().map_or_else(|| database::open(&self.home), Ok)?;
        if !self.recovered {
            if database.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0))? != "ok" {
                return Err(Fault::Corrupt);
            }
            database.execute(
                "UPDATE records SET running = 0, record = json_set(record, '$.outcome', json(?), '$.reason', ?) WHERE running",
                [&serde_json::to_string(&Outcome::Interrupted)?, "The bridge ended while this ran."],
            )?;
            self.recovered = true;
        }
        Ok(self.database.insert(database))
    }
}

fn write_record(database: &Connection, record: &Record) -> Result<(), Fault> {
    let (url, title) = (record.url.as_deref().unwrap_or_default(), record.title.as_deref().unwrap_or_default());
    let words = searchable(&[&record.client, &record.tool, &record.summary, &record.reason, url, title]);
    let is_run = matches!(record.tool.as_str(), "browse_goal" | "browser_routine") || record.changed;
    let running = record.outcome == Outcome::Running;
    database.execute(
        "INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5) \
         ON CONFLICT DO UPDATE SET is_run = ?2, running = ?3, words = ?4, record = ?5",
        params![record.id.cast_signed(), is_run, running, words, serde_json::to_string(record)?],
    )?;
    Ok(())
}

// A step or a thumbnail whose record was cleared meanwhile is dropped.
fn write_step(database: &Connection, record: RecordId, report: &StepReport) -> Result<(), Fault> {
    let step = &report.step;
    database.execute(
        "INSERT OR REPLACE INTO steps SELECT id, ?2, ?3, ?4 FROM records WHERE id = ?1",
        params![
            record.cast_signed(),
            step.step,
            searchable(&[&step.target, &step.url]),
            serde_json::to_string(report)?
        ],
    )?;
    Ok(())
}

fn write_thumbnail(database: &Connection, record: RecordId, step: u32, thumbnail: &Thumbnail) -> Result<(), Fault> {
    database.execute(
        "INSERT OR REPLACE INTO thumbnails SELECT id, ?2, ?3 FROM records WHERE id = ?1",
        params![record.cast_signed(), step, serde_json::to_string(thumbnail)?],
    )?;
    Ok(())
}
