//! Reading, exporting and clearing, whether or not the bridge runs.

use std::io::Write;

use foxhand_platform::Home;
use foxhand_protocol::goal::StepReport;
use foxhand_protocol::history::{Record, RecordId, Thumbnail};
use foxhand_protocol::{Code, Error};
use rusqlite::{Connection, Params, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::database::{self, Fault, searchable};

const EXPORT_VERSION: u32 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Query {
    /// The last id of the page before.
    pub before: Option<RecordId>,
    pub limit: u32,
    /// Found in the goal, tool, client, reason, page or steps, in any case.
    pub search: String,
    /// Leaves only goals, routines and calls that changed something.
    pub runs_only: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self { before: None, limit: 50, search: String::new(), runs_only: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    #[serde(flatten)]
    pub record: Record,
    pub steps: Vec<StepReport>,
}

/// Cheap to open. Open it for each use, since the bridge replaces a damaged file.
pub struct History {
    database: Connection,
}

impl History {
    pub fn open(home: &Home) -> Result<Self, Error> {
        Ok(Self { database: database::open(home)? })
    }

    /// Newest first.
    pub fn page(&self, query: &Query) -> Result<Vec<Record>, Error> {
        let before = query.before.and_then(|id| i64::try_from(id).ok()).unwrap_or(i64::MAX);
        Ok(self.select(
            "SELECT record FROM records WHERE id < ?1 AND is_run >= ?2 AND (instr(words, ?3) OR EXISTS \
             (SELECT 1 FROM steps WHERE steps.record = id AND instr(steps.words, ?3))) ORDER BY id DESC LIMIT ?4",
            params![before, query.runs_only, searchable(&[query.search.trim()]), query.limit],
        )?)
    }

    /// One call with its steps.
    pub fn run(&self, id: RecordId) -> Result<Option<Run>, Error> {
        let record = self.select("SELECT record FROM records WHERE id = ?", [id.cast_signed()])?.pop();
        record.map(|record| self.with_steps(record)).transpose()
    }

    pub fn with_steps(&self, record: Record) -> Result<Run, Error> {
        let steps =
            self.select("SELECT step FROM steps WHERE record = ? ORDER BY number", [record.id.cast_signed()])?;
        Ok(Run { record, steps })
    }

    pub fn thumbnail(&self, id: RecordId, step: u32) -> Result<Option<Thumbnail>, Error> {
        let sql = "SELECT thumbnail FROM thumbnails WHERE record = ? AND number = ?";
        Ok(self.select(sql, params![id.cast_signed(), step])?.pop())
    }

    /// Writes `{"version": 1, "calls": [...]}`: every call with its steps, newest first, without thumbnails.
    pub fn export(&self, mut output: impl Write) -> Result<(), Error> {
        let mut write = |text: &str| {
            output.write_all(text.as_bytes()).map_err(|cause| {
                Error::new(Code::FileFailed, format!("The export could not be written: {cause}."), "Try another place.")
            })
        };
        write(&format!("{{\"version\": {EXPORT_VERSION}, \"calls\": ["))?;
        let mut query = Query { limit: 500, ..Query::default() };
        loop {
            let page = self.page(&query)?;
            if page.is_empty() {
                return write("\n]}\n");
            }
            for record in page {
                let separator = if query.before.replace(record.id).is_some() { "," } else { "" };
                let run = serde_json::to_string(&self.with_steps(record)?).map_err(Error::internal)?;
                write(&format!("{separator}\n{run}"))?;
            }
        }
    }

    /// Removes everything, from the file's free pages and its journal too.
    pub fn clear(&self) -> Result<(), Error> {
        let sql = "DELETE FROM records; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);";
        Ok(self.database.execute_batch(sql).map_err(Fault::from)?)
    }

    fn select<T: DeserializeOwned>(&self, sql: &str, parameters: impl Params) -> Result<Vec<T>, Fault> {
        let mut statement = self.database.prepare(sql)?;
        let rows = statement.query_map(parameters, |row| row.get::<_, String>(0))?;
        rows.map(|json| Ok(serde_json::from_str(&json?)?)).collect()
    }
}
