//! `browse_goal` and `jev_rank`: the pilot, with a tab to steer and the client's decider.

mod likeness;
mod page;

use foxhand_jev::{Client, DEFAULT_MODEL, Endpoint};
use foxhand_pilot::{Pursuit, Remote, pursue};
use foxhand_protocol::{
    Code, Error, Result,
    goal::{GoalArgs, GoalStatus, RankArgs},
    history::Outcome,
};
pub use likeness::likeness_main;
use page::Steered;

use crate::{call::Call, decider, reply::Output};

const LONGEST_GOAL: usize = 1000;

pub async fn browse(call: &Call, args: GoalArgs) -> Result<Output> {
    check_arguments(&args)?;
    // First, so that its connection warms up while the page loads.
    let remote = remote_decider(call).await?;
    call.client.state().remember_values(&args.values);
    let visit = match &args.url {
        Some(url) => {
            let visit = Box::pin(call.visit_to_leave(args.tab_id.into())).await?;
            Box::pin(visit.open(url)).await?;
            visit
        }
        None => Box::pin(call.visit(args.tab_id)).await?,
    };
    let Pursuit { result, error } =
        pursue(&Steered::new(&visit, remote.is_some()), remote.as_ref(), &args, call.interrupted()).await;
    call.amend_record(|record| {
        record.outcome = match result.status {
            GoalStatus::Done => Outcome::Done,
            GoalStatus::NeedDecision => Outcome::NeedDecision,
            GoalStatus::MaxSteps => Outcome::MaxSteps,
            GoalStatus::Error if error.is_some_and(|error| error.code == Code::Cancelled) => Outcome::Cancelled,
            GoalStatus::Error => Outcome::Error,
        };
        (record.reason, record.decider, record.jev) = (result.reason.clone(), Some(result.decider), result.jev);
    });
    Output::json(result)
}

pub async fn rank(call: &Call, args: RankArgs) -> Result<Output> {
    check_text("goal", &args.goal)?;
    let remote = remote_decider(call).await?;
    let visit = Box::pin(call.visit(args.tab_id)).await?;
    let page = Steered::new(&visit, remote.is_some());
    let result = call.bounded(foxhand_pilot::rank(&page, remote.as_ref(), &args)).await?;
    call.amend_record(|record| (record.decider, record.jev) = (Some(result.decider), result.jev));
    Output::json(result)
}

async fn remote_decider(call: &Call) -> Result<Option<Remote>> {
    let access = call.bounded(decider::access(&call.context.decider, &call.settings)).await?;
    call.amend_record(|record| {
        record.decider = Some(decider::kind(access.as_ref()));
        call.bridge.journal.update(record.clone());
    });
    let Some(access) = access else { return Ok(None) };
    let client = Client::new(Endpoint {
        base_url: access.base_url,
        model: access.model.unwrap_or_else(|| DEFAULT_MODEL.into()),
        key: access.key.map(|key| key.expose().to_owned()),
    })?;
    let earlier_values = call.client.state().values.clone();
    Ok(Some(Remote::new(client, access.options_per_choice.map(usize::from), earlier_values)))
}

fn check_arguments(args: &GoalArgs) -> Result<()> {
    check_text("goal", &args.goal)?;
    args.via.iter().try_for_each(|waypoint| check_text("via", waypoint))?;
    args.values.iter().try_for_each(|value| check_text("name in values", &value.name))?;
    args.until_url.iter().try_for_each(|part| check_text("untilUrl", part))?;
    args.until_text.iter().try_for_each(|text| check_text("untilText", text))
}

fn check_text(argument: &str, text: &str) -> Result<()> {
    let fault = match text.trim().chars().count() {
        0 => "is empty".to_owned(),
        1..=LONGEST_GOAL => return Ok(()),
        _ => format!("is longer than {LONGEST_GOAL} characters"),
    };
    Err(Error::bad_argument(format!("The {argument} {fault}."), "Say it in a few words."))
}
