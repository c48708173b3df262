//! One client's configuration file: read as people save it, backed up, and replaced whole.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use foxhand_platform::files::{failure, read_if_present, remove_if_present, write_atomically};
use foxhand_platform::text_file::TextFile;
use foxhand_protocol::{Code, Error, Result};

use super::entry::{Entry, Fault, Format};

const BACKUPS_KEPT: usize = 10;
const MOST_TRIES: usize = 3;

pub struct ConfigFile {
    path: PathBuf,
    format: &'static dyn Format,
    content: TextFile,
}

impl ConfigFile {
    /// A missing file counts as an empty one.
    pub fn open(path: PathBuf, format: &'static dyn Format) -> Result<Self> {
        Ok(Self { content: TextFile::read(&path)?.unwrap_or_default(), path, format })
    }

    pub fn command(&self) -> Result<Option<String>> {
        self.format.command(&self.content.text).map_err(|fault| self.explain(&fault))
    }

    /// Says whether the file changed.
    pub fn put(self, entry: &Entry, backups: &Path) -> Result<bool> {
        let format = self.format;
        // Claude Desktop discards a file that has a byte order mark, so such a file is written even if it reads right.
        let is_plain = read_if_present(&self.path)?
            .is_some_and(|old| str::from_utf8(&old).is_ok_and(|old| !old.starts_with('\u{feff}')));
        self.edit(|text| format.with_entry(text, entry), !is_plain, backups)
    }

    /// Says whether there was an entry.
    pub fn remove(self, backups: &Path) -> Result<bool> {
        let format = self.format;
        self.edit(|text| format.without_entry(text), false, backups)
    }

    /// A running client rewrites its file at any moment, so the change is made again if the file moved on meanwhile.
    fn edit(mut self, change: impl Fn(&str) -> Result<String, Fault>, always: bool, backups: &Path) -> Result<bool> {
        for _ in 0..MOST_TRIES {
            let text = change(&self.content.text).map_err(|fault| self.explain(&fault))?;
            if text == self.content.text && !always {
                return Ok(false);
            }
            self.back_up(backups)?;
            let now = Self::open(self.path.clone(), self.format)?;
            if now.content.text == self.content.text {
                return self.content.replace(&self.path, &text).map(|()| true);
            }
            self = now;
        }
        let what = format!("Another program keeps changing {}.", self.path.display());
        Err(Error::new(Code::BadSettings, what, "The file was left untouched. Close that program and try again."))
    }

    fn back_up(&self, backups: &Path) -> Result<()> {
        let Some(old) = read_if_present(&self.path)? else { return Ok(()) };
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        write_atomically(&backups.join(format!("{now}-{}", name.trim_start_matches('.'))), &old)?;
        prune(backups)
    }

    fn explain(&self, Fault { line, problem }: &Fault) -> Error {
        let what = format!("{}, line {line}: {}.", self.path.display(), problem.trim_end_matches('.'));
        Error::new(Code::BadSettings, what, "The file was left untouched. Correct that line and try again.")
    }
}

/// Keeps the newest backups, and the first: the file as it was before Foxhand ever touched it.
fn prune(backups: &Path) -> Result<()> {
    let listing = std::fs::read_dir(backups).map_err(|cause| failure("read", backups, &cause))?;
    // Finder's .DS_Store would sort first, and take the first backup's place.
    let is_backup = |file: &DirEntry| file.file_name().as_encoded_bytes().first().is_some_and(u8::is_ascii_digit);
    let mut files: Vec<_> = listing.flatten().filter(is_backup).map(|file| file.path()).collect();
    files.sort();
    files.iter().skip(1).take(files.len().saturating_sub(BACKUPS_KEPT)).try_for_each(|file| remove_if_present(file))
}
