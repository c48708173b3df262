//! One action, with the new page or what changed.

use foxhand_protocol::{Code, Result, page::Sent, step::Step, tools::ReplyKind};

use super::finding::{self, Effort};
use crate::{
    observe::{Before, or_dialog},
    tab::Tab,
};

/// A step that fails after input was sent still shows what the page made of it.
pub async fn run_one(tab: &mut Tab<'_>, step: Step, reply: ReplyKind) -> Result<String> {
    let (mut before, step) = (Before::default(), Step { follows_tabs: false, ..step });
    let compared = (reply != ReplyKind::Brief).then_some(&mut before);
    let outcome = finding::run(tab, &step, Effort::Direct, compared).await;
    if let Some(receiver) = &outcome.receiver {
        tab.call.amend_record(|record| record.summary = foxhand_render::summary(&step.verb, receiver));
    }
    let mut parts = Vec::from_iter(Some(outcome.report.clone()).filter(|report| !report.is_empty()));
    match &outcome.error {
        Some(error) if outcome.left_dialog_open() => parts.push(or_dialog(Err(error.clone()))?),
        Some(error) => {
            if outcome.sent != Sent::No && !matches!(error.code, Code::Timeout | Code::NotAllowed | Code::NeedsApproval)
            {
                parts.extend(before.outcome(tab, &outcome.acted, reply).await.ok());
            }
            parts.splice(0..0, error.evidence.clone());
            return Err(if parts.is_empty() { error.clone() } else { error.clone().showing(parts.join("\n")) });
        }
        None => match or_dialog(before.outcome(tab, &outcome.acted, reply).await) {
            Ok(page) => parts.push(page),
            Err(error) => return Err(error.showing(parts.join("\n"))),
        },
    }
    Ok(parts.join("\n"))
}
