//! The two sentence encoders, each pinned to one revision. Both are by Sentence Transformers, under Apache 2.0.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Model {
    /// Fast enough to read a whole page.
    Small,
    /// Knows more, at eight times the cost.
    Large,
}

#[derive(Debug, Clone, Copy)]
pub struct ModelFile {
    model: Model,
    name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

impl Model {
    fn name_and_revision(self) -> (&'static str, &'static str) {
        match self {
            Self::Small => ("all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
            Self::Large => ("all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"),
        }
    }

    pub(crate) fn vocabulary(self) -> ModelFile {
        let (bytes, sha256) = match self {
            Self::Small => (231_508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"),
            Self::Large => (231_536, "dbd90cb94e2247bd4d4ccaecbf616d2290e66691d7d5e5bb81f063c2d0649ada"),
        };
        ModelFile { model: self, name: "vocab.txt", bytes, sha256 }
    }

    pub(crate) fn weights(self) -> ModelFile {
        let (bytes, sha256) = match self {
            Self::Small => (90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
            Self::Large => (437_971_872, "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658"),
        };
        ModelFile { model: self, name: "model.safetensors", bytes, sha256 }
    }
}

impl ModelFile {
    pub fn all() -> impl Iterator<Item = Self> {
        [Model::Small, Model::Large].into_iter().flat_map(|model| [model.vocabulary(), model.weights()])
    }

    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(self.model.name_and_revision().0).join(self.name)
    }

    pub fn path_on_hub(&self) -> String {
        let (name, revision) = self.model.name_and_revision();
        format!("sentence-transformers/{name}/resolve/{revision}/{}", self.name)
    }
}

/// In bytes.
pub fn download_size() -> u64 {
    ModelFile::all().map(|file| file.bytes).sum()
}

/// A file gets its name only once its checksum holds, so its presence is enough.
pub fn is_installed(folder: &Path) -> bool {
    ModelFile::all().all(|file| file.path_in(folder).is_file())
}
