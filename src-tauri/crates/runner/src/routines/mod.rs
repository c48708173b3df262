//! Makes routines of what a client did, or of what the person showed.

mod recording;
mod saving;

use foxhand_protocol::{Code, Error, Result, step::Action, tools::RoutineArgs};
use foxhand_routine::Done;
pub use recording::{in_tab as record_tab, record, stop_recording};

use crate::call::Call;

/// With no values of its own, a routine that is being mended keeps those of its run.
pub fn save(call: &Call, name: &str, args: &RoutineArgs) -> Result<String> {
    let (steps, earlier) = {
        let trail = &call.client.state().trail;
        (trail.part(args.last.map(|last| last as usize)).to_vec(), trail.values.clone())
    };
    refuse_secrets(call, &steps)?;
    let values = if args.values.is_empty() { &earlier } else { &args.values };
    let saved = saving::keep(&call.runner.home, name, args.description.as_deref(), &steps, Some(values))?;
    Ok(saved.told(|lines| foxhand_render::fence(&foxhand_render::page_text(lines))))
}

/// A secret that was typed becomes a parameter. One that a step only looks for, or gives to a prompt, cannot.
fn refuse_secrets(call: &Call, steps: &[Done]) -> Result<()> {
    let holds_secret = |done: &Done| {
        let step = done.arguments();
        let said = step.text.iter().filter(|_| matches!(step.action, Action::Wait | Action::Dialog));
        let mut texts = said.chain(&step.find).chain(&done.saved.step.expect);
        texts.any(|text| call.mask(text) != *text)
    };
    let Some(at) = steps.iter().position(holds_secret) else { return Ok(()) };
    let message = format!("Step {} repeats a secret, which a routine never holds. Nothing was saved.", at + 1);
    Err(Error::new(Code::NotAllowed, message, "Next time, leave the secret out of that step, and save again."))
}
