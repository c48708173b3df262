//! Saves that never overwrite, under names that are safe on every system.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use foxhand_protocol::Error;
use foxhand_protocol::text::steers_layout;
use tempfile::NamedTempFile;

use crate::files::failure;
use crate::locked;

/// In bytes, with room for a number within the usual 255.
const LONGEST_NAME: usize = 200;

/// The files that this process has saved, and when each was written.
static SAVED: Mutex<Vec<(PathBuf, SystemTime)>> = Mutex::new(Vec::new());

fn as_it_stands(path: &Path) -> Option<(PathBuf, SystemTime)> {
    Some((path.to_owned(), path.metadata().ok()?.modified().ok()?))
}

/// Whether Foxhand saved the file, and nobody has changed it since.
pub fn was_saved_here(path: &Path) -> bool {
    as_it_stands(path).is_some_and(|file| locked(&SAVED).contains(&file))
}

/// Turns a name that a site suggested into one plain, visible file name.
pub fn safe_file_name(suggested: &str) -> String {
    // Direction marks can make "fdp.exe" read as "exe.pdf".
    let invisible = |c: char| steers_layout(c) || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}');
    let last = suggested.rsplit(['/', '\\']).next().unwrap_or_default();
    let plain = last.replace(invisible, "").replace(['<', '>', ':', '"', '|', '?', '*'], "_");
    let (stem, extension) = split_extension(plain.trim_matches(is_padding));
    let stem = stem[..stem.floor_char_boundary(LONGEST_NAME - extension.len())].trim_end_matches(is_padding);
    match stem {
        "" => format!("download{extension}"),
        stem if is_windows_device(stem) => format!("_{stem}{extension}"),
        stem => format!("{stem}{extension}"),
    }
}

fn is_padding(c: char) -> bool {
    c == '.' || c.is_whitespace()
}

fn is_windows_device(stem: &str) -> bool {
    let name = stem.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    matches!(
        name.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    )
}

fn split_extension(name: &str) -> (&str, &str) {
    let dot = name.rfind('.').filter(|dot| *dot > 0 && name.len() - dot <= 12).unwrap_or(name.len());
    name.split_at(if name[..dot].ends_with(".tar") { dot - ".tar".len() } else { dot })
}

/// A file being written. It takes its name only when finished, and vanishes if dropped before.
#[derive(Debug)]
pub struct NewFile {
    draft: NamedTempFile,
    wanted: PathBuf,
}

impl NewFile {
    /// Creates missing folders too.
    pub fn create(wanted: &Path) -> Result<Self, Error> {
        let folder = wanted.parent().unwrap_or(wanted);
        std::fs::create_dir_all(folder).map_err(|cause| failure("create", folder, &cause))?;
        let draft = tempfile::Builder::new().prefix(".foxhand-").suffix(".part").tempfile_in(folder);
        Ok(Self { draft: draft.map_err(|cause| failure("write", wanted, &cause))?, wanted: wanted.to_owned() })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.draft.write_all(bytes).map_err(|cause| failure("write", &self.wanted, &cause))
    }

    /// Returns where the file went: `name (2).ext` and so on if the name was taken.
    pub fn finish(self) -> Result<PathBuf, Error> {
        let Self { mut draft, wanted } = self;
        let name = wanted.file_name().unwrap_or_default().to_string_lossy();
        let (stem, extension) = split_extension(&name);
        let (mut path, mut number) = (wanted.clone(), 1);
        loop {
            match draft.persist_noclobber(&path) {
                Ok(_) => {
                    locked(&SAVED).extend(as_it_stands(&path));
                    return Ok(path);
                }
                Err(refused) if refused.error.kind() == io::ErrorKind::AlreadyExists => draft = refused.file,
                Err(refused) => return Err(failure("write", &path, &refused.error)),
            }
            number += 1;
            path.set_file_name(format!("{stem} ({number}){extension}"));
        }
    }
}

/// Writes a whole [`NewFile`], and returns where it went.
pub fn save_new(wanted: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
    let mut file = NewFile::create(wanted)?;
    file.append(bytes)?;
    file.finish()
}
