//! Makes routines of what a client did, or of what the person showed.

mod recording;
mod saving;

use foxhand_protocol::{Result, tools::RoutineArgs};
pub use recording::{in_tab as record_tab, record, stop_recording};

use crate::call::Call;

/// With no values of its own, a routine that is being mended keeps those of its run.
pub fn save(call: &Call, name: &str, args: &RoutineArgs) -> Result<String> {
    let (steps, earlier) = {
        let trail = &call.client.state().trail;
        (trail.part(args.last.map(|last| last as usize)).to_vec(), trail.values.clone())
    };
    let values = if args.values.is_empty() { &earlier } else { &args.values };
    let saved = saving::keep(&call.runner.home, name, args.description.as_deref(), &steps, Some(values))?;
    Ok(saved.told(|lines| foxhand_render::fence(&foxhand_render::page_text(lines))))
}
