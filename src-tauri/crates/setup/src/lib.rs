//! Gets Foxhand ready for use: client registration, keys, language model, the signed extension and the doctor.

pub mod doctor;
pub mod keys;
pub mod local_site;
pub mod models;
pub mod overview;
pub mod registration;
pub mod settings_form;
pub mod signing;
#[cfg(test)]
mod typescript;
pub mod visitor;

use foxhand_protocol::{Error, Result};

/// Runs work that waits on files or the keychain without holding up other tasks.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}
