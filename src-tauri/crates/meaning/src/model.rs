//! The sentence encoder, pinned to one revision. It is by Sentence Transformers, under Apache 2.0.

use std::path::{Path, PathBuf};

const NAME: &str = "all-MiniLM-L6-v2";
const REVISION: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";

pub const VOCABULARY: ModelFile = ModelFile {
    name: "vocab.txt",
    bytes: 231_508,
    sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
};
pub const WEIGHTS: ModelFile = ModelFile {
    name: "model.safetensors",
    bytes: 90_868_376,
    sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
};

#[derive(Debug, Clone, Copy)]
pub struct ModelFile {
    name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

impl ModelFile {
    pub fn all() -> impl Iterator<Item = Self> {
        [VOCABULARY, WEIGHTS].into_iter()
    }

    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(NAME).join(self.name)
    }

    pub fn path_on_hub(&self) -> String {
        format!("sentence-transformers/{NAME}/resolve/{REVISION}/{}", self.name)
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
