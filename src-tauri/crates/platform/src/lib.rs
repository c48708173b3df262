//! Folders, settings, the keychain, processes and finding Firefox. Everything here blocks.

pub mod credentials;
pub mod desktop;
pub mod extension;
pub mod files;
pub mod firefox;
mod home;
pub mod keychain;
pub mod logins;
pub mod paths;
pub mod process;
mod settings;
pub mod state_file;
pub mod text_file;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use home::{HOME_VARIABLE, Home, user_home};
pub use settings::Settings;

/// An environment variable, trimmed. A blank one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// Locks a mutex whose data stays sound even if a holder panicked.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
