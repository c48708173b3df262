//! What a plan has done so far, and the reply that tells it.

use foxhand_protocol::{
    Code, Error, Result, goal,
    page::Acted,
    step::Allowance,
    text::{quote, shorten},
    tools::ReplyKind,
};

use super::parse::{Round, at_step};
use crate::{
    observe::{Before, or_dialog, page_to_go_on_from},
    tab::Tab,
};

#[derive(Default)]
pub struct Progress {
    pub reply: ReplyKind,
    pub before: Before,
    /// `navigated` and `mutated` are set if they were for any step.
    pub acted: Acted,
    pub lines: Vec<String>,
    pub round: usize,
    /// From 1; 0 is the opening of `url`.
    pub step: usize,
    /// Whether the present step has sent input, or may have.
    pub has_sent: bool,
    /// As the log has them.
    pub steps: Vec<goal::Step>,
    /// Each action that changed or sent something, in words.
    pub changes: Vec<String>,
    /// What `read` and `extract` steps gave.
    pub brought: Vec<String>,
    /// What the steps may do, if they are a routine's.
    pub allows: Option<Allowance>,
}

impl Progress {
    pub fn say(&mut self, report: &str) {
        match self.step {
            _ if report.is_empty() => {}
            0 => self.lines.push(report.into()),
            step => self.lines.push(format!("{step}. {report}")),
        }
    }

    pub async fn finish(mut self, tab: &Tab<'_>) -> Result<String> {
        match or_dialog(self.before.outcome(tab, &self.acted, self.reply).await) {
            Ok(page) => self.lines.push(page),
            Err(error) => return Err(error.showing(format!("Every step was done:\n{}", self.lines.join("\n")))),
        }
        Ok(self.lines.join("\n"))
    }

    /// Says why the plan stopped, what it did, where to go on, and what the page shows.
    pub async fn stop(self, tab: &Tab<'_>, rounds: &[Round], error: Error) -> Error {
        let Round { each, steps, .. } = &rounds[self.round];
        let mut parts = Vec::from_iter(error.evidence.clone());
        if self.lines.iter().any(|line| line.starts_with(char::is_numeric)) {
            parts.push("These steps were done, and the rest were not:".into());
        }
        parts.extend(self.lines.iter().cloned());
        parts.push(self.where_to_go_on(rounds));
        let is_readable = !matches!(error.code, Code::Cancelled | Code::DialogOpen | Code::NotAllowed);
        if is_readable && tokio::time::Instant::now() < tab.call.deadline {
            if !self.before.is_empty() && !self.acted.navigated && self.acted.mutated {
                parts.extend(self.before.outcome(tab, &self.acted, ReplyKind::Brief).await.ok());
            }
            parts.extend(page_to_go_on_from(tab, self.reply).await.ok());
        }
        let error = if self.step == 0 { error } else { at_step(self.step, steps.len(), each.as_deref(), error) };
        error.showing(parts.join("\n"))
    }

    fn where_to_go_on(&self, rounds: &[Round]) -> String {
        let next = self.step + usize::from(self.has_sent);
        let sent = if self.has_sent { format!("Do not repeat step {}. ", self.step) } else { String::new() };
        let this_round = match next {
            0 => "No step was done.".into(),
            _ if next > rounds[self.round].steps.len() => "No step follows it.".into(),
            _ => format!("Go on from step {next}, without `url`."),
        };
        let rest = rounds.get(self.round + 1).and_then(|round| round.each.as_ref()).map(|each| {
            let left = rounds.len() - self.round - 1;
            format!(" Then run the plan for the last {left} of `each`, from {}.", quote(&shorten(each, 60)))
        });
        format!("{sent}{this_round}{}", rest.unwrap_or_default())
    }
}
