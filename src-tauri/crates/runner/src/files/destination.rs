//! Where a client wants a file written.

use std::path::{PathBuf, is_separator};

use foxhand_platform::paths::PathRules;
use foxhand_protocol::Result;

pub enum Destination {
    Folder(PathBuf),
    File(PathBuf),
}

impl Destination {
    /// A separator at the end means a folder, even one that does not exist yet.
    pub fn new(rules: &PathRules, typed: &str) -> Result<Self> {
        let path = rules.for_write(typed)?;
        Ok(if path.is_dir() || typed.ends_with(is_separator) { Self::Folder(path) } else { Self::File(path) })
    }

    /// `name` counts only in a folder.
    pub fn path(&self, name: &str) -> PathBuf {
        match self {
            Self::File(path) => path.clone(),
            Self::Folder(folder) => folder.join(name),
        }
    }
}
