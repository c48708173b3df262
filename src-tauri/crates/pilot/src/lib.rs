//! The goal loop, its deciders and what counts as sensitive.

mod address;
mod builtin;
mod explore;
mod facts;
#[cfg(test)]
mod fixtures;
mod form;
mod journey;
mod obstacle;
mod offer;
mod page;
mod remote;
mod run;
mod sensitive;
mod thesaurus;
mod verdict;
mod words;

pub use page::{Deed, Effect, Page};
pub use remote::Remote;
pub use run::{Pursuit, pursue, rank};
pub use sensitive::{Risk, Sensitive, sensitive_action, sensitive_dialog};
