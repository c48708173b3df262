//! The tools, one file for each family.

mod acting;
mod console;
mod destination;
mod dialog;
mod emulate;
mod evaluate;
pub mod goal;
mod incoming;
mod navigation;
mod network;
mod outcome;
pub mod pdf;
mod reading;
mod save;
mod screenshot;
mod session;
mod storage;
mod upload;

use foxhand_protocol::{Result, text::shorten, tools::ToolCall};

use crate::{call::Call, reply::Output};

pub async fn run(call: &Call, tool: ToolCall) -> Result<Output> {
    let text = match tool {
        ToolCall::Goal(args) => return goal::browse(call, args).await,
        ToolCall::Rank(args) => return goal::rank(call, args).await,
        ToolCall::Status(_) => return session::status(call).await,
        ToolCall::Screenshot(args) => return screenshot::take(call, args).await,
        ToolCall::Launch(args) => session::launch(call, args).await,
        ToolCall::Tabs(args) => session::tabs(call, args).await,
        ToolCall::Close(_) => session::close(call).await,
        ToolCall::Navigate(args) => navigation::navigate(call, args).await,
        ToolCall::Scroll(args) => navigation::scroll(call, args).await,
        ToolCall::Wait(args) => navigation::wait(call, args).await,
        ToolCall::Snapshot(args) => reading::snapshot(call, args).await,
        ToolCall::Find(args) => reading::find(call, args).await,
        ToolCall::Read(args) => reading::read(call, args).await,
        ToolCall::Act(args) => acting::act(call, args).await,
        ToolCall::Batch(args) => acting::batch(call, args).await,
        ToolCall::Dialog(args) => dialog::answer(call, args).await,
        ToolCall::Upload(args) => upload::upload(call, args).await,
        ToolCall::Save(args) => save::save(call, args).await,
        ToolCall::Evaluate(args) => evaluate::evaluate(call, args).await,
        ToolCall::Console(args) => console::console(call, args).await,
        ToolCall::Network(args) => network::network(call, args).await,
        ToolCall::Storage(args) => storage::storage(call, args).await,
        ToolCall::Emulate(args) => emulate::emulate(call, args).await,
    };
    text.map(Output::from)
}

/// A line for the log, which never holds what was typed. A tool may improve on it once it knows its target.
pub fn summary(tool: &ToolCall) -> String {
    let summary = match tool {
        ToolCall::Goal(args) => args.goal.clone(),
        ToolCall::Rank(args) => args.goal.clone(),
        ToolCall::Navigate(args) => args.url.clone().unwrap_or_default(),
        ToolCall::Find(args) => args.text.clone().or_else(|| args.selector.clone()).unwrap_or_default(),
        ToolCall::Act(args) => args.step.action.to_string(),
        ToolCall::Batch(args) => format!("{} steps", args.steps.len()),
        ToolCall::Upload(args) => args.paths.join(", "),
        _ => String::new(),
    };
    shorten(&summary, 500)
}
