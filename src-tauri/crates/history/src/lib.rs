//! The step log, in SQLite. The bridge writes it through a [`Recorder`]; any process may read it through [`History`].

mod database;
mod reader;
mod recorder;
mod retention;
#[cfg(test)]
mod tests;

pub use reader::{History, Query, Run};
pub use recorder::Recorder;
