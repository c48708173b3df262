//! The goal loop, its deciders and what counts as sensitive.

pub mod address;
pub mod facts;
#[cfg(test)]
mod fixtures;
mod sensitive;
pub mod words;

pub use sensitive::{Risk, Sensitive, sensitive_action, sensitive_dialog};
