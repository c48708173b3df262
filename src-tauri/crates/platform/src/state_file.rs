//! Versioned JSON files that only Foxhand edits.

use std::path::Path;

use foxhand_protocol::{Code, Error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{read_if_present, write_atomically};

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

/// The refusal of a file that a later release wrote.
pub fn too_new(path: &Path) -> Error {
    let what = format!("{} was written by a newer Foxhand, and was left untouched.", path.display());
    Error::new(Code::Outdated, what, "Update Foxhand, or move the file away.")
}

/// The file's content, or `None` if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path, version: u32) -> Result<Option<T>, Error> {
    let Some(bytes) = read_if_present(path)? else { return Ok(None) };
    refuse_newer(path, &bytes, version)?;
    let stored: Versioned<T> = serde_json::from_slice(&bytes).map_err(|cause| {
        let what = format!("{} is damaged at line {}.", path.display(), cause.line());
        Error::new(Code::FileFailed, what, "Move the file away, and Foxhand will make a new one.")
    })?;
    Ok(Some(stored.data))
}

pub fn write<T: Serialize>(path: &Path, version: u32, data: &T) -> Result<(), Error> {
    if let Some(old) = read_if_present(path)? {
        refuse_newer(path, &old, version)?;
    }
    let bytes = serde_json::to_vec_pretty(&Versioned { version, data })
        .map_err(|cause| crate::files::failure("write", path, &cause.into()))?;
    write_atomically(path, &bytes)
}

fn refuse_newer(path: &Path, bytes: &[u8], version: u32) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    match serde_json::from_slice::<Header>(bytes) {
        Ok(header) if header.version > version => Err(too_new(path)),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_file_is_neither_read_nor_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state.json");
        assert_eq!(read::<String>(&path, 1).unwrap(), None);
        write(&path, 2, &"later").unwrap();
        assert_eq!(read::<String>(&path, 1).unwrap_err().code, Code::Outdated);
        assert_eq!(write(&path, 1, &"earlier").unwrap_err().code, Code::Outdated);
        assert_eq!(read::<String>(&path, 2).unwrap().unwrap(), "later");
    }
}
