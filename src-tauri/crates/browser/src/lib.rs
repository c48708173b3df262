//! One Firefox: its launch, the extension link, BiDi and tabs.

pub mod bidi;
mod browser;
mod dedicated;
mod link;

pub use browser::{Browser, BrowserId};
pub use dedicated::{Dedicated, LaunchSpec, Mock, open_for_signing_in};
pub use link::{Arrival, Exchange, Finished, Key, Link, Newcomer, PairingRequest, Port, Turn};
