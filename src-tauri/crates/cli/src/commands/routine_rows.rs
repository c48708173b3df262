//! `foxhand routine run --input`: each row once, however often the run is stopped and begun again.

use std::path::Path;

use foxhand_control::Client;
use foxhand_platform::Home;
use foxhand_protocol::Result;
use foxhand_protocol::control::{CallContext, Role};
use foxhand_protocol::goal::{FieldValue, GoalResult, GoalStatus};
use foxhand_protocol::text::one_line;
use foxhand_routine::receipt::{self, Progress, Receipt};
use foxhand_routine::{Routine, input};
use serde_json::json;

use super::goal::call_with_steps;
use crate::CLIENT_NAME;
use crate::terminal::{BAD, DIM, GOOD, WARN, plain, say};

pub struct Run {
    pub home: Home,
    pub name: String,
    pub context: CallContext,
    pub allow_risky: bool,
    pub json: bool,
}

impl Run {
    /// `None` if it was refused before it began. The refusal has been printed then.
    pub async fn once(&self, values: &[FieldValue], receipt: Option<&Receipt>) -> Result<Option<GoalResult>> {
        let context = CallContext { receipt: receipt.map(|receipt| receipt.name.clone()), ..self.context.clone() };
        let client = Client::new(self.home.clone(), Role::Terminal, CLIENT_NAME, context);
        let arguments = json!({ "action": "run", "name": self.name, "values": values, "allowRisky": self.allow_risky });
        call_with_steps(&client, "browser_routine", arguments, !self.json && receipt.is_none()).await
    }

    fn report(&self, line: u64, status: &str, reason: &str, text: Option<&str>) {
        let style = match status {
            "done" => GOOD,
            "skipped" => DIM,
            "unsure" => WARN,
            _ => BAD,
        };
        if self.json {
            say!("{}", plain(&json!({ "line": line, "status": status, "reason": reason, "text": text }).to_string()));
        } else {
            say!("Line {line}: {style}{status}.{style:#} {}", one_line(reason));
            if let Some(text) = text {
                say!("{}", plain(text));
            }
        }
    }
}

/// Says whether every row is known to be done. `is_redone` takes a row's line.
pub async fn run(
    run: &Run,
    routine: &Routine,
    file: &Path,
    fixed: &[FieldValue],
    is_redone: impl Fn(u64) -> bool,
) -> Result<bool> {
    let input = input::read(file, routine, fixed)?;
    if !input.unused.is_empty() {
        eprintln!("These columns name no parameter, and are not used: {}.", one_line(&input.unused.join(", ")));
    }
    let (_lock, receipts) = receipt::for_rows(&run.home, &run.name, file, &input.rows)?;
    let rows: Vec<_> = input.rows.iter().zip(&receipts).collect();
    rows.iter().filter(|(row, _)| is_redone(row.line)).try_for_each(|(_, receipt)| receipt.write(None))?;
    let (mut done, mut earlier, mut unsure) = (0, 0, 0);
    for (row, receipt) in &rows {
        let doubt =
            format!("It may have been sent, so it is not repeated. If the site lacks it, add --redo {}.", row.line);
        match receipt.read()? {
            Some(Progress::Done) => {
                earlier += 1;
                run.report(row.line, "skipped", "An earlier run did it.", None);
            }
            Some(Progress::Sent) => {
                unsure += 1;
                run.report(row.line, "unsure", &doubt, None);
            }
            None => match run.once(&row.values, Some(receipt)).await {
                Ok(Some(result)) if result.status == GoalStatus::Done => {
                    receipt.write(Some(Progress::Done))?;
                    done += 1;
                    run.report(row.line, "done", &result.messages.join(" "), result.text.as_deref());
                }
                stop => {
                    let why = stop
                        .map_or_else(|error| error.message, |result| result.map(|it| it.reason).unwrap_or_default());
                    let state = if receipt.read()?.is_some() { &doubt } else { "Nothing of it was sent." };
                    run.report(row.line, "stopped", &format!("{why} {state}"), None);
                    break;
                }
            },
        }
    }
    let left = rows.len() - done - earlier - unsure;
    let next = match () {
        () if left > 0 => " Run the same command to go on, without --again or --redo.",
        () if earlier > 0 && done == 0 && unsure == 0 => " To do them all once more, add --again.",
        () => "",
    };
    eprintln!("Of {} rows: {done} done, {earlier} done earlier, {unsure} unsure, {left} left.{next}", rows.len());
    Ok(left + unsure == 0)
}
