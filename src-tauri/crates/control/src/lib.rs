//! The socket between the bridge and its clients: JSON lines, open to its owner only.

mod client;
mod connection;
mod context;
mod frames;
mod lifecycle;
mod server;
#[cfg(test)]
mod tests;
mod transport;

pub use client::Client;
pub use connection::{Connection, Events};
pub use context::call_context;
pub use frames::{Reader, Writer};
pub use lifecycle::{connect_or_start, status, stop_bridge};
pub use server::{Incoming, Listener};
