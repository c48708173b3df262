//! A client for System One servers: TypeSafe's Jev, and the hosts that speak its wire format.

mod answer;
mod client;
mod failure;
mod question;
mod retry;

pub use answer::{Answers, Choice};
pub use client::{Client, DEFAULT_MODEL, Endpoint};
pub use failure::Failure;
pub use question::{MAX_OPTIONS, Question, Request, estimate_tokens};

/// TypeSafe's price in US dollars for a million input tokens. Output is free.
pub const DOLLARS_PER_MILLION_TOKENS: f64 = 0.042;
