//! The long-lived process that owns Firefox and serves every client.

mod address;
mod argument;
mod bridge;
mod call;
mod choice;
mod client;
mod clients;
mod connection;
mod decider;
mod everyday;
mod gate;
mod journal;
mod lifetime;
mod profiles;
mod prompts;
mod refs;
mod render;
mod reply;
mod secrets;
mod subprocess;
mod tools;
mod visit;

pub use lifetime::run;
pub use tools::{goal::likeness_main, pdf::pdf_text_main};
