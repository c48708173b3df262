use std::collections::HashMap;
use std::process::ExitCode;
use std::time::Duration;

use anstyle::Style;
use chrono::{DateTime, Local};
use foxhand_history::{History, Query, Run};
use foxhand_platform::Home;
use foxhand_protocol::history::{Outcome, Record, RecordId};
use foxhand_protocol::text::one_line;
use foxhand_protocol::{Error, Result};

use crate::terminal::{BAD, BOLD, DIM, GOOD, WARN, duration, plain, say, show_step};

/// Following reads the file and not the bridge's events, so that it carries on through restarts.
const POLL: Duration = Duration::from_millis(200);
const FOLLOWED: u32 = 500;

#[derive(clap::Args)]
pub struct Args {
    /// Keep printing as things happen
    #[arg(long, short)]
    follow: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// How many of the latest calls to show
    #[arg(long, short = 'n', default_value_t = 20, value_name = "N")]
    limit: u32,
    /// Show only calls that mention this
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
}

/// How much of a call has been printed.
#[derive(Default)]
struct Shown {
    steps: usize,
    finished: bool,
}

pub async fn run(args: Args, home: Home) -> Result<ExitCode> {
    // With a limit of 0, the latest call is read only to learn where the new ones begin.
    let mut query =
        Query { limit: args.limit.max(1), search: args.search.clone().unwrap_or_default(), ..Query::default() };
    let mut shown: HashMap<RecordId, Shown> = HashMap::new();
    let mut first = None;
    loop {
        let history = History::open(&home)?;
        let page = history.page(&query)?;
        if page.is_empty() && !args.follow && !args.json {
            say!("Nothing is logged{}.", if query.search.is_empty() { " yet" } else { " that mentions that" });
        }
        let first = *first.get_or_insert(page.last().map_or(0, |record| record.id + u64::from(args.limit == 0)));
        shown.retain(|id, _| page.iter().any(|record| record.id == *id));
        for record in page.into_iter().rev().filter(|record| record.id >= first) {
            let shown = shown.entry(record.id).or_default();
            if !shown.finished {
                show(&history.with_steps(record)?, shown, &args)?;
            }
        }
        if !args.follow {
            return Ok(ExitCode::SUCCESS);
        }
        query.limit = FOLLOWED.max(args.limit);
        drop(history);
        tokio::time::sleep(POLL).await;
    }
}

fn show(run: &Run, shown: &mut Shown, args: &Args) -> Result<()> {
    shown.finished = run.record.outcome != Outcome::Running || !args.follow;
    if args.json {
        if shown.finished {
            say!("{}", plain(&serde_json::to_string(run).map_err(Error::internal)?));
        }
        return Ok(());
    }
    if run.steps.is_empty() {
        if shown.finished {
            say!("{} {}", heading(&run.record), ending(&run.record));
            remarks(&run.record);
        }
        return Ok(());
    }
    if shown.steps == 0 {
        say!("{}", heading(&run.record));
    }
    run.steps.iter().skip(shown.steps).for_each(show_step);
    shown.steps = run.steps.len();
    if shown.finished {
        say!("     {}", ending(&run.record));
        remarks(&run.record);
    }
    Ok(())
}

fn heading(record: &Record) -> String {
    let time = DateTime::from_timestamp_millis(record.started_at.cast_signed()).unwrap_or_default();
    let time = time.with_timezone(&Local).format("%b %e %H:%M:%S");
    let summary = one_line(if record.summary.is_empty() { &record.tool } else { &record.summary });
    let (style, mark) = if record.changed { (BOLD, "* ") } else { (Style::new(), "") };
    // A gap sets each errand apart.
    let gap = if record.errand == Some(record.id) { "\n" } else { "" };
    format!("{gap}{DIM}{time} {}{DIM:#} {style}{mark}{summary}{style:#}", one_line(&record.client))
}

fn remarks(record: &Record) {
    for approval in &record.approvals {
        say!("     {DIM}{}{DIM:#}", one_line(approval));
    }
    for candidate in &record.candidates {
        say!("     {DIM}Candidate: {}{DIM:#}", one_line(&candidate.description));
    }
}

fn ending(record: &Record) -> String {
    let (style, outcome) = match record.outcome {
        Outcome::Running => return format!("{WARN}running{WARN:#}"),
        _ if record.met_error_page() => {
            return format!("{WARN}error page ({}){WARN:#}", record.status.unwrap_or_default());
        }
        Outcome::Done => return format!("{GOOD}done{GOOD:#} {DIM}{}{DIM:#}", duration(record.ms)),
        Outcome::NeedDecision => (WARN, "needs a decision"),
        Outcome::MaxSteps => (WARN, "out of steps"),
        Outcome::Cancelled => (WARN, "cancelled"),
        Outcome::Interrupted => (BAD, "interrupted"),
        Outcome::Error => (BAD, "failed"),
    };
    format!("{style}{outcome}{style:#} {}", one_line(&record.reason))
}
