//! One Firefox: its launch, the extension link, BiDi and tabs.

mod bidi;
mod browser;
mod dedicated;
mod link;

pub use browser::{Browser, BrowserId};
pub use dedicated::{Dedicated, LaunchSpec};
pub use link::{Arrival, Exchange, Finished, Key, Link, Newcomer, PairingRequest, Port, Turn};

/// Locks a mutex whose data stays sound even if a holder panicked.
pub fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
