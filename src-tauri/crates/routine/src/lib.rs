//! Saved plans: their file, their parameters, their input and their times. Nothing here touches a browser.

mod dead_ends;
mod format;
pub mod input;
mod parameters;
mod placeholders;
pub mod receipt;
mod routine;
pub mod schedule;
pub mod store;
mod trail;
mod words;

pub use parameters::{Made, make};
pub use routine::{Loose, Routine, SavedStep};
pub use trail::{Done, Kind, Trail};
pub use words::in_words;
