//! Opening the file, its schema and its faults.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use foxhand_platform::{Home, files, state_file};
use foxhand_protocol::{Code, Error};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

const VERSION: u32 = 1;
/// Records and steps are JSON; the other columns exist to be searched.
const SCHEMA: &str = "
    CREATE TABLE records (
        id INTEGER PRIMARY KEY, is_run INTEGER NOT NULL, running INTEGER NOT NULL,
        words TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE TABLE steps (
        record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE, number INTEGER NOT NULL,
        words TEXT NOT NULL, step TEXT NOT NULL, PRIMARY KEY (record, number)
    );
    CREATE TABLE thumbnails (
        record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE, number INTEGER NOT NULL,
        thumbnail TEXT NOT NULL, PRIMARY KEY (record, number)
    );";

pub enum Fault {
    Corrupt,
    Other(Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(cause: rusqlite::Error) -> Self {
        let next = match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => return Self::Corrupt,
            Some(ErrorCode::DiskFull) => "Free some disk space.",
            _ => "Check that Foxhand's folder can be written, and that the disk has room.",
        };
        Self::Other(Error::new(Code::FileFailed, format!("The history cannot be used: {cause}."), next))
    }
}

impl From<serde_json::Error> for Fault {
    fn from(cause: serde_json::Error) -> Self {
        Self::Other(Error::internal(cause))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Corrupt => Error::new(
                Code::FileFailed,
                "The history is damaged.",
                "Restart the bridge, which sets it aside and begins a new one.",
            ),
            Fault::Other(error) => error,
        }
    }
}

pub fn open(home: &Home) -> Result<Connection, Fault> {
    home.create()?;
    let path = home.history_file();
    // SQLite does not wait its turn while it sets up a new file.
    let _turn = files::lock(&home.state_file("history.lock"))?;
    let mut database = Connection::open(&path)?;
    database.busy_timeout(Duration::from_secs(5))?;
    let version: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > VERSION {
        return Err(state_file::too_new(&path).into());
    }
    if version == 0 {
        database.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;")?;
        let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
        transaction.commit()?;
    }
    database.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -512;")?;
    Ok(database)
}

/// Moves a damaged file out of the way, with its journal, and returns the notice for the user.
pub fn set_aside(home: &Home) -> Result<Error, Error> {
    let path = home.history_file();
    let aside = path.with_file_name(format!("history-damaged-{}.sqlite", now_micros()));
    let with = |path: &Path, suffix: &str| PathBuf::from(format!("{}{suffix}", path.display()));
    for suffix in ["-wal", "-shm"] {
        let _ = std::fs::rename(with(&path, suffix), with(&aside, suffix));
    }
    std::fs::rename(&path, &aside).map_err(|cause| files::failure("move", &path, &cause))?;
    let what = format!("The history was damaged, and was set aside as {}.", aside.display());
    Ok(Error::new(Code::FileFailed, what, "A new one has begun; delete the old file if you do not need it."))
}

pub fn now_micros() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_micros() as i64)
}

/// What a search looks through. SQLite folds the case of ASCII only, so it is folded here.
pub fn searchable(texts: &[&str]) -> String {
    texts.join("\n").to_lowercase()
}
