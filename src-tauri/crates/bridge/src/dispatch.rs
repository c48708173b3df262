//! A tool call from its arrival to its reply.

use std::time::Duration;

use foxhand_platform::locked;
use foxhand_policy::secrets::secrets_in;
use foxhand_protocol::{
    Code, Error, Result,
    control::{Reply, Role},
    history::{Outcome, Record},
    text::head,
    tools::ToolCall,
};
use foxhand_runner::{
    call::{Call, Caller},
    choice, holding,
};
use serde_json::Value;
use tokio::time::Instant;

use crate::{long_run, reply, tools, typed};

const CALL_TIME: Duration = Duration::from_secs(44);
const GOAL_TIME: Duration = Duration::from_secs(49);
/// One that runs at night may wait for a yes until the morning.
const ROUTINE_TIME: Duration = Duration::from_secs(12 * 3600);
/// How long a tool has to say what it got done, once it is out of time or cancelled.
const GRACE: Duration = Duration::from_secs(1);

pub async fn call(caller: Caller, tool: String, arguments: Value) -> Reply {
    let parsed = ToolCall::parse(&tool, arguments.clone());
    match &parsed {
        Ok(ToolCall::Routine(args)) if caller.client.role == Role::Mcp => {
            let (args, client, cancel) = (args.clone(), caller.client.clone(), caller.cancel.clone());
            long_run::attend(&client, &args, cancel, Box::pin(carry_out(caller, tool, arguments, parsed))).await
        }
        _ => carry_out(caller, tool, arguments, parsed).await,
    }
}

async fn carry_out(caller: Caller, tool: String, arguments: Value, parsed: Result<ToolCall>) -> Reply {
    let (runner, client) = (caller.runner.clone(), caller.client.clone());
    let started = Instant::now();
    let summary = parsed.as_ref().map(tools::summary).unwrap_or_default();
    let typed = parsed.as_ref().map_or_else(|_| typed::all_of(&arguments), typed::by);
    for secret in parsed.iter().flat_map(typed::goals_of).flat_map(|goal| secrets_in(goal)) {
        // It has been typed on no site yet.
        locked(&runner.secrets).remember(&secret, Some(String::new()));
    }
    let record = Record { client: client.name.clone(), tool: head(&tool, 60).into(), summary, ..Record::default() };
    let mut record = runner.journal.begin(record, &client, caller.cancel.clone(), &typed);
    runner.status_changed();

    let prepared = parsed.and_then(|tool| {
        if !matches!(tool, ToolCall::Status(_) | ToolCall::Close(_)) {
            client.check_may_go_on()?;
        }
        let time = match tool {
            ToolCall::Goal(_) => GOAL_TIME,
            ToolCall::Routine(_) => ROUTINE_TIME,
            _ => CALL_TIME,
        };
        Ok((Call::new(caller, time, record.clone())?, tool))
    });
    let (call, result) = match prepared {
        Ok((call, tool)) => {
            if std::mem::take(&mut client.state().missed_restart) {
                call.announce("Foxhand's bridge restarted, so this is a new tab and earlier refs are void.");
            }
            let result = within_grace(&call, Box::pin(tools::run(&call, tool))).await;
            client.state().has_foreign_tab_ids = false;
            record = call.record();
            (Some(call), result)
        }
        Err(error) => (None, Err(error)),
    };

    record.ms = started.elapsed().as_millis() as u32;
    conclude(&mut record, result.as_ref().err());
    runner.journal.finish(record);
    runner.status_changed();
    let happenings = call.as_ref().map(Call::happenings).unwrap_or_default();
    let mask = |text: &str| call.as_ref().map_or_else(|| text.to_owned(), |call| call.mask(text));
    Reply { resume: client.state().resume(), ..reply::compose(result, &happenings, &mask) }
}

/// For what a person asks of the bridge themselves. It is no tool call, and gets no record.
pub fn unrecorded(caller: Caller) -> Result<Call> {
    Call::new(caller, CALL_TIME, Record::default())
}

/// Starts the dedicated profile for a person, who expects to see the start page.
pub async fn start_firefox(caller: Caller) -> Result<()> {
    let call = unrecorded(caller)?;
    choice::dedicated_browser(&call).await?;
    if call.context.launch.start_url.is_some() && call.runner.everyday.browser().is_none() {
        holding::hold(&call, None).await?;
    }
    Ok(())
}

async fn within_grace<T>(call: &Call, work: impl Future<Output = Result<T>>) -> Result<T> {
    let overdue = async {
        let error = call.interrupted().await;
        tokio::time::sleep(GRACE).await;
        error
    };
    tokio::select! { result = work => result, error = overdue => Err(error) }
}

fn conclude(record: &mut Record, error: Option<&Error>) {
    match error {
        Some(error) => {
            record.outcome = if error.code == Code::Cancelled { Outcome::Cancelled } else { Outcome::Error };
            // What a stopped client is told to do is of no use to whoever stopped it.
            record.reason = if error.code == Code::Cancelled { error.message.clone() } else { error.to_string() };
        }
        None if record.outcome == Outcome::Running => record.outcome = Outcome::Done,
        None => {}
    }
}
