//! A routine may take longer than an MCP client waits. It then goes on by itself, and `wait` fetches its reply.

use std::time::Duration;

use foxhand_protocol::{
    Code, Error,
    control::Reply,
    goal::{GoalResult, GoalStatus},
    text::quote,
    tools::{RoutineAction, RoutineArgs},
};
use foxhand_runner::client::{Client, RoutineRun};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::reply::{Output, compose};

const PATIENCE: Duration = Duration::from_secs(40);

/// `call` is the whole call, as it runs for a client that can wait. `cancel` ends it.
pub async fn attend(
    client: &Client,
    args: &RoutineArgs,
    cancel: CancellationToken,
    call: impl Future<Output = Reply> + Send + 'static,
) -> Reply {
    let own = |result| Reply { resume: client.state().resume(), ..compose(result, &[], &str::to_owned) };
    let earlier = client.state().routine_run.clone();
    let mut run = match (args.action, earlier) {
        (RoutineAction::Wait, Some(run)) => run,
        (RoutineAction::Run, Some(run)) => {
            let message =
                format!("The routine {} was begun earlier, and you have not had its result.", quote(&run.name));
            return own(Err(Error::new(Code::NotAllowed, message, "Call browser_routine with wait first.")));
        }
        (RoutineAction::Run, None) => {
            let (replied, reply) = watch::channel(None);
            tokio::spawn(async move { replied.send_replace(Some(call.await)) });
            let run = RoutineRun { name: args.name.clone().unwrap_or_default(), reply, cancel: cancel.clone() };
            client.state().routine_run.insert(run).clone()
        }
        _ => return call.await,
    };
    let passing_on = async {
        cancel.cancelled().await;
        run.cancel.cancel();
        std::future::pending().await
    };
    let ending = async { run.reply.wait_for(Option::is_some).await.ok().and_then(|reply| reply.clone()) };
    let Ok(reply) = tokio::time::timeout(PATIENCE, async {
        tokio::select! { reply = ending => reply, never = passing_on => never }
    })
    .await
    else {
        let (reason, hint) = (
            "It needs more time, or waits for the user.".into(),
            "Call browser_routine with wait. Do not run it again.".into(),
        );
        return own(Output::json(GoalResult {
            status: GoalStatus::Running,
            goal: run.name,
            reason,
            hint,
            ..GoalResult::default()
        }));
    };
    client.state().routine_run = None;
    reply.unwrap_or_else(|| own(Err(Error::internal("the routine ended without a reply"))))
}
