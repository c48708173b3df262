use std::process::ExitCode;

use foxhand_control::Client;
use foxhand_platform::Home;
use foxhand_protocol::goal::{FieldValue, GoalResult, GoalStatus, StepReport};
use foxhand_protocol::{Result, TabId};
use serde::Serialize;
use serde_json::{Value, json};

use super::exit_code;
use crate::launch::LaunchFlags;
use crate::terminal::{plain, say, say_json, show_result, show_step};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    goal: Goal,
    /// Print the result as JSON, and no steps
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    launch: LaunchFlags,
}

/// Serialises as the arguments of `browse_goal`, which supplies the defaults and checks the ranges.
#[derive(clap::Args, Serialize)]
#[serde(rename_all = "camelCase")]
struct Goal {
    /// Where to get, in plain words
    goal: String,
    /// A page to open first
    #[arg(long)]
    url: Option<String>,
    /// A waypoint to reach on the way (repeatable)
    #[arg(long, value_name = "GOAL")]
    via: Vec<String>,
    /// A form field to fill (repeatable)
    #[arg(long = "value", alias = "values", value_name = "NAME=VALUE", value_parser = field_value)]
    values: Vec<FieldValue>,
    /// Typed once, such as search terms
    #[arg(long, value_name = "TEXT")]
    type_text: Option<String>,
    /// Done only when the URL contains this
    #[arg(long, value_name = "TEXT")]
    until_url: Option<String>,
    /// Done only when the page shows this
    #[arg(long, value_name = "TEXT")]
    until_text: Option<String>,
    /// Stop after this many steps, up to 20
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
    /// Below it, a choice must pass verification
    #[arg(long, value_name = "0..1")]
    min_confidence: Option<f64>,
    /// What verification must reach; 1 turns it off
    #[arg(long, value_name = "0..1")]
    verify_threshold: Option<f64>,
    /// How sure the decider must be that the goal is reached
    #[arg(long, value_name = "0..1")]
    goal_threshold: Option<f64>,
    /// Allow paying, deleting, sending and the like
    #[arg(long)]
    allow_risky: bool,
    /// Work in this tab
    #[arg(long, value_name = "ID")]
    tab_id: Option<TabId>,
}

pub fn field_value(text: &str) -> Result<FieldValue, &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as City=Oslo")?;
    Ok(FieldValue { name: name.trim().into(), value: value.into() })
}

pub async fn run(args: Args, home: Home) -> Result<ExitCode> {
    let client = args.launch.into_terminal_client(home)?;
    conclude(browse(&client, json!(args.goal), !args.json).await?, args.json)
}

/// Prints how a run ended. Only one that is done is a success.
pub fn conclude(result: Option<GoalResult>, as_json: bool) -> Result<ExitCode> {
    let Some(result) = result else { return Ok(ExitCode::FAILURE) };
    if as_json {
        say_json(&result)?;
    } else {
        show_result(&result);
        if let Some(text) = &result.text {
            say!("\n{}", plain(text));
        }
    }
    Ok(exit_code(result.status == GoalStatus::Done))
}

/// `None` if the call was refused before a run began. The refusal has been printed then.
pub async fn browse(client: &Client, arguments: Value, live: bool) -> Result<Option<GoalResult>> {
    call_with_steps(client, "browse_goal", arguments, live).await
}

/// As [`browse`], for any tool that replies as it does.
pub async fn call_with_steps(client: &Client, tool: &str, arguments: Value, live: bool) -> Result<Option<GoalResult>> {
    let on_step = |report: StepReport| {
        if live {
            show_step(&report);
        }
    };
    let reply = client.call(tool, arguments, on_step).await?;
    Ok(serde_json::from_str(&reply.text).inspect_err(|_| eprintln!("{}", plain(&reply.text))).ok())
}
