//! Runs a client's steps in order, across pages and tabs, and says what came of them.

mod every_match;
mod expectation;
mod finding;
mod parse;
mod progress;
mod refusal;
mod run;
mod saved;
mod single;
mod tasks;

use foxhand_protocol::{Result, tools::BatchArgs};
pub use parse::step_from;
pub use saved::run_saved;
pub use single::run_one;

use crate::{call::Call, holding};

pub async fn run(call: &Call, args: BatchArgs) -> Result<String> {
    let rounds = parse::rounds_from(call, &args)?;
    let mut tab = match &rounds[0].url {
        Some(url) if !parse::is_relative(url) => holding::hold_to_open(call, args.tab_id).await?,
        _ => holding::hold(call, args.tab_id).await?,
    };
    let mut progress = progress::Progress { reply: args.reply, ..Default::default() };
    match Box::pin(run::rounds(&mut tab, &rounds, &mut progress)).await {
        Ok(()) => progress.finish(&tab).await,
        Err(error) => Err(progress.stop(&tab, &rounds, error).await),
    }
}
