//! How alike two texts are in meaning, by a language model that runs on this machine. Everything here blocks.

mod encoder;
mod layer;
mod model;
mod tokens;
mod weights;

use std::{fmt::Display, path::Path};

use foxhand_protocol::{Code, Error, Result};
pub use model::{ModelFile, download_size, is_installed};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Comparison {
    /// Ways of saying what is wanted.
    pub phrasings: Vec<String>,
    pub texts: Vec<String>,
}

impl Comparison {
    /// For each text, its mean cosine to the phrasings. `folder` holds the model's folder.
    pub fn likeness(&self, folder: &Path) -> Result<Vec<f32>> {
        let all: Vec<_> = self.phrasings.iter().chain(&self.texts).map(String::as_str).collect();
        let vectors = encoder::encode(folder, &all)?;
        let (wanted, texts) = vectors.split_at(self.phrasings.len());
        let count = wanted.len().max(1) as f32;
        Ok(texts.iter().map(|text| wanted.iter().map(|wish| wish.dot(text)).sum::<f32>() / count).collect())
    }
}

pub fn damaged(cause: impl Display) -> Error {
    Error::new(
        Code::FileFailed,
        format!("The language model could not be used: {cause}."),
        "`foxhand models download` repairs it.",
    )
}
