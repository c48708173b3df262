//! The tools, one file for each family.

mod acting;
mod console;
mod data;
mod emulate;
mod evaluate;
mod navigation;
mod network;
mod reading;
mod routine;
mod screenshot;
mod session;
mod storage;
mod summary;

use foxhand_protocol::{Result, tools::ToolCall};
use foxhand_runner::{call::Call, goal, plan};

pub use self::summary::summary;
use crate::reply::Output;

pub async fn run(call: &Call, tool: ToolCall) -> Result<Output> {
    let text = match tool {
        ToolCall::Goal(args) => return Output::json(goal::browse(call, args).await?),
        ToolCall::Rank(args) => return Output::json(goal::rank(call, args).await?),
        ToolCall::Status(_) => return session::status(call).await,
        ToolCall::Snapshot(args) => return reading::snapshot(call, args).await,
        ToolCall::Screenshot(args) => return screenshot::take(call, args).await,
        ToolCall::Routine(args) => return routine::routine(call, args).await,
        ToolCall::AskUser(args) => acting::ask_user(call, args).await,
        ToolCall::Launch(args) => session::launch(call, args).await,
        ToolCall::Tabs(args) => session::tabs(call, args).await,
        ToolCall::Close(_) => session::close(call).await,
        ToolCall::Navigate(args) => navigation::navigate(call, args).await,
        ToolCall::Scroll(args) => navigation::scroll(call, args).await,
        ToolCall::Wait(args) => navigation::wait(call, args).await,
        ToolCall::Find(args) => reading::find(call, args).await,
        ToolCall::Read(args) => data::read(call, args).await,
        ToolCall::Extract(args) => data::extract(call, args).await,
        ToolCall::Act(args) => acting::act(call, args).await,
        ToolCall::Batch(args) => plan::run(call, args).await,
        ToolCall::Dialog(args) => acting::dialog(call, args).await,
        ToolCall::Upload(args) => acting::upload(call, args).await,
        ToolCall::Save(args) => acting::save(call, args).await,
        ToolCall::Evaluate(args) => evaluate::evaluate(call, args).await,
        ToolCall::Console(args) => console::console(call, args).await,
        ToolCall::Network(args) => network::network(call, args).await,
        ToolCall::Storage(args) => storage::storage(call, args).await,
        ToolCall::Emulate(args) => emulate::emulate(call, args).await,
    };
    text.map(Output::from)
}
