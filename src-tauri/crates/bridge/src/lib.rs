//! The long-lived process that serves every client: connections, dispatch and tools.

mod connection;
mod dispatch;
mod lifetime;
mod long_run;
mod reply;
mod tools;
mod typed;

pub use foxhand_runner::{files::pdf::pdf_text_main, goal::likeness_main};
pub use lifetime::run;
