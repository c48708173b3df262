//! The text that a client reads.

mod changes;
mod fence;
mod happenings;
mod lines;
mod snapshot;

pub use changes::changes;
pub use fence::{fence, page_text};
pub use happenings::{dialog_open, happening};
pub use lines::{control_line, controls, from_root, name};
pub use snapshot::{header, snapshot};
