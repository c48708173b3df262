//! Tool arguments, messages, events and error codes, with no I/O.

pub mod control;
mod credentials;
mod error;
pub mod goal;
pub mod history;
pub mod inspector;
mod launch;
pub mod link;
pub mod network;
pub mod page;
pub mod status;
pub mod step;
pub mod text;
pub mod tools;
#[cfg(test)]
mod typescript;

pub use credentials::{HIDDEN, is_secret_name, without_credentials};
pub use error::{Code, Error, Result};
pub use launch::{DEDICATED_PROFILE, EVERYDAY_PROFILE, LaunchOptions, Pref, RemoteAddress, Viewport};

/// How to use Foxhand well: the server's instructions, its `firefox` prompt and the Claude Code skill.
pub const GUIDANCE: &str = include_str!("guidance.md");

/// Firefox's own number for a tab.
pub type TabId = u32;
