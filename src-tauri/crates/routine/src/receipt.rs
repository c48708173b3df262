//! How far each row of an input file has got. A receipt is written before the row changes anything, so it outlasts
//! a crash at any moment.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use foxhand_platform::{Home, files, state_file};
use foxhand_protocol::{Code, Error, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::input::Row;

const VERSION: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    /// Input that must not be repeated was about to be sent.
    Sent,
    Done,
}

pub struct Receipt {
    pub name: String,
    path: PathBuf,
}

impl Receipt {
    pub fn named(home: &Home, name: &str) -> Self {
        Self { name: name.into(), path: home.state_file("receipts").join(format!("{}.json", digest(&name))) }
    }

    pub fn read(&self) -> Result<Option<Progress>> {
        state_file::read(&self.path, VERSION)
    }

    pub fn write(&self, progress: Option<Progress>) -> Result<()> {
        match progress {
            Some(progress) => state_file::write(&self.path, VERSION, &progress),
            None => files::remove_if_present(&self.path),
        }
    }
}

/// One for each row. It goes by the row's values, so the file may be sorted, mended or added to between runs.
pub fn for_rows(home: &Home, routine: &str, file: &Path, rows: &[Row]) -> Result<(files::Lock, Vec<Receipt>)> {
    let run = digest(&(
        routine,
        file.canonicalize().map_err(|cause| files::failure("find", file, &cause))?.to_string_lossy(),
    ));
    let lock = files::try_lock(&home.state_file("receipts").join(format!("{run}.lock")))?;
    let lock = lock.ok_or_else(|| {
        Error::new(Code::NotAllowed, "The routine is being run on this file already.", "Wait for that run.")
    })?;
    let mut equal_rows = HashMap::new();
    let receipt = |row: &Row| {
        let mut values: Vec<_> = row.values.iter().map(|given| (given.name.to_lowercase(), &given.value)).collect();
        values.sort();
        let values = digest(&values);
        let number = *equal_rows.entry(values.clone()).and_modify(|count| *count += 1).or_insert(1);
        Receipt::named(home, &format!("{run} {values} {number}"))
    };
    Ok((lock, rows.iter().map(receipt).collect()))
}

fn digest(value: &impl Serialize) -> String {
    hex::encode(&Sha256::digest(serde_json::json!(value).to_string())[..16])
}
