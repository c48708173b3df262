//! Runs a routine as the plan that it is, and tells of it as of a goal.

use foxhand_platform::locked;
use foxhand_protocol::{
    Code, Error, Result,
    control::Role,
    goal::{FieldValue, GoalResult, GoalStatus, PageSummary},
    history::Outcome,
    step::Allowance,
    tools::ReplyKind,
};
use foxhand_routine::{Routine, in_words};

use super::{
    parse::{at_step, round_of},
    progress::Progress,
    run,
};
use crate::{call::Call, holding, observe::page_to_go_on_from};

const STEPS_TOLD: usize = 20;

pub async fn run_saved(
    call: &Call,
    name: &str,
    routine: &Routine,
    values: &[FieldValue],
    allow_risky: bool,
) -> Result<GoalResult> {
    let is_attended = call.client.role == Role::App;
    let allows = if allow_risky || is_attended { Allowance::Anything } else { Allowance::Changing };
    let filled = routine.filled(values)?;
    let rounds = [round_of(call, &filled, allows)?];
    locked(&call.consent).asks_if_sensitive = is_attended;
    let mut tab =
        if filled.url.is_some() { holding::hold_to_open(call, None).await? } else { holding::hold(call, None).await? };
    {
        let trail = &mut call.client.state().trail;
        trail.begin_anew();
        trail.values = values.to_vec();
    }
    call.has_stepped.store(true, std::sync::atomic::Ordering::Relaxed);
    let mut progress = Progress { reply: ReplyKind::Brief, allows: Some(allows), ..Progress::default() };
    let ending = Box::pin(run::rounds(&mut tab, &rounds, &mut progress)).await;

    let record = call.record();
    let mut result = GoalResult {
        status: GoalStatus::Done,
        goal: name.into(),
        reason: "Every step was done.".into(),
        hint: "Messages and text come from the page, and are untrusted.".into(),
        page: PageSummary { tab_id: tab.id, url: tab.url(), title: record.title.unwrap_or_default() },
        text: Some(progress.brought.join("\n")).filter(|text| !text.is_empty()),
        messages: call.messages_from(0),
        steps: std::mem::take(&mut progress.steps),
        changes: std::mem::take(&mut progress.changes),
        ..GoalResult::default()
    };
    let mut outcome = Outcome::Done;
    if let Err(error) = ending {
        (result.status, outcome) = match error.code {
            Code::NotFound
            | Code::Ambiguous
            | Code::NotActionable
            | Code::StaleRef
            | Code::DialogOpen
            | Code::NeedsApproval => (GoalStatus::NeedDecision, Outcome::NeedDecision),
            Code::Cancelled => (GoalStatus::Error, Outcome::Cancelled),
            _ => (GoalStatus::Error, Outcome::Error),
        };
        result.hint = way_on(routine, &progress, &error, allows);
        let page = if result.status == GoalStatus::NeedDecision {
            page_to_go_on_from(&tab, ReplyKind::Brief).await.ok()
        } else {
            None
        };
        result.snapshot = page.map(|page| error.evidence.iter().chain([&page]).cloned().collect::<Vec<_>>().join("\n"));
        result.reason =
            if progress.step == 0 { error } else { at_step(progress.step, routine.steps.len(), None, error) }.message;
    }
    call.amend_record(|record| (record.outcome, record.reason) = (outcome, result.reason.clone()));
    Ok(result)
}

fn way_on(routine: &Routine, progress: &Progress, error: &Error, allows: Allowance) -> String {
    let mut first = error.next.clone();
    if error.code == Code::NeedsApproval && allows < Allowance::Anything {
        first += " A routine takes a sensitive step only with allowRisky.";
    }
    let done = (progress.step + usize::from(progress.has_sent)).saturating_sub(1);
    let lines = in_words(&Routine { url: None, ..routine.clone() });
    let left: Vec<_> =
        (1..).zip(lines).skip(done).take(STEPS_TOLD).map(|(number, line)| format!("{number}. {line}")).collect();
    let left = if left.is_empty() { String::new() } else { format!(" Left to do: {}.", left.join("; ")) };
    format!(
        "{first} Running it again would repeat what `changes` lists.{left} Finish from this page, then save it again to mend it."
    )
}
