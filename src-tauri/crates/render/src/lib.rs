//! The text that a client reads: data and refs in, text out.

mod changes;
mod fence;
mod happenings;
mod lines;
mod menus;
mod refs;
mod snapshot;
mod snapshot_json;
mod steps;

pub use changes::changes;
pub use fence::{fence, outside_fences, page_text};
pub use happenings::{dialog_open, happening, notes};
pub use lines::{control_line, controls, from_root, mention, name, placed};
pub use menus::{Fold, SeenMenus};
pub use refs::{Refs, TabRefs};
pub use snapshot::{header, snapshot};
pub use snapshot_json::snapshot_json;
pub use steps::{action_report, question, scroll_report, summary, whereabouts};
