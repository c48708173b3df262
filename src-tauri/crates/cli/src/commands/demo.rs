use std::process::ExitCode;
use std::time::Duration;

use foxhand_platform::Home;
use foxhand_protocol::Result;
use foxhand_protocol::goal::{GoalResult, GoalStatus};
use foxhand_setup::local_site::LocalSite;
use foxhand_setup::visitor::Visitor;
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use super::exit_code;
use super::goal::browse;
use crate::launch::LaunchFlags;
use crate::terminal::{BAD, BOLD, DIM, GOOD, plain, say, show_result, show_step};

static SHOP: Dir = include_dir!("$CARGO_MANIFEST_DIR/demo");
/// With a window to watch, each goal's last page stays up this long.
const TIME_TO_LOOK: Duration = Duration::from_millis(1500);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    launch: LaunchFlags,
}

struct Scene {
    arguments: Value,
    went_well: fn(&GoalResult) -> bool,
}

fn scenes(shop: &str) -> [Scene; 3] {
    [
        Scene {
            arguments: json!({ "goal": "open the brass compass", "url": shop, "via": ["Catalogue"] }),
            went_well: |result| result.status == GoalStatus::Done && result.page.url.ends_with("item=compass"),
        },
        Scene {
            arguments: json!({ "goal": "search for a lantern and open the storm lantern", "typeText": "lantern" }),
            went_well: |result| result.status == GoalStatus::Done && result.page.url.ends_with("item=storm-lantern"),
        },
        Scene {
            arguments: json!({
                "goal": "pay for the order",
                "via": ["Go to checkout"],
                "values": [
                    { "name": "Name", "value": "Demo Customer" },
                    { "name": "Email", "value": "demo@example.com" },
                    { "name": "Delivery", "value": "Express" },
                ],
            }),
            went_well: |result| {
                let best = result.candidates.iter().flatten().next();
                result.status == GoalStatus::NeedDecision && best.is_some_and(|best| best.description.contains("Pay"))
            },
        },
    ]
}

pub async fn run(args: Args, home: Home) -> Result<ExitCode> {
    let shop = LocalSite::serve(|name| SHOP.get_file(name).map(|file| file.contents())).await?;
    say!("Three goals and a plan, in a small shop on this computer. {DIM}Starting Firefox…{DIM:#}");
    let visitor = Visitor::arrive(&home, "demo", args.launch.into_context()?).await?;
    let went_well = play(&visitor, &shop.url()).await;
    let left = visitor.leave().await;
    let went_well = went_well?;
    left?;
    if went_well {
        say!(
            "\n{GOOD}That went as meant:{GOOD:#} it found its own way, stopped before paying, and did an errand in one call."
        );
        say!("Next, `foxhand register` lets Claude do the same on real sites.");
    } else {
        say!("\n{BAD}That did not go as meant.{BAD:#} Run `foxhand doctor`.");
    }
    Ok(exit_code(went_well))
}

async fn play(visitor: &Visitor, shop: &str) -> Result<bool> {
    for Scene { arguments, went_well } in scenes(shop) {
        say!("\n{BOLD}Goal:{BOLD:#} {}", arguments["goal"].as_str().unwrap_or_default());
        if !browse(&visitor.client, arguments, true).await?.inspect(show_result).as_ref().is_some_and(went_well) {
            return Ok(false);
        }
        if visitor.is_visible {
            tokio::time::sleep(TIME_TO_LOOK).await;
        }
    }
    show_plan(visitor, shop).await
}

async fn show_plan(visitor: &Visitor, shop: &str) -> Result<bool> {
    say!("\n{BOLD}Plan:{BOLD:#} order the canvas tent, in steps that were written before the pages were seen");
    let steps = json!([
        { "action": "click", "label": "Catalogue" },
        { "action": "click", "label": "Canvas tent" },
        { "action": "click", "label": "checkout" },
        { "action": "set", "label": "Name", "text": "Demo Customer" },
        { "action": "set", "label": "Email", "text": "demo@example.com" },
        { "action": "click", "label": "Pay", "expect": "Paid" },
    ]);
    let plan = json!({ "url": shop, "steps": steps, "reply": "brief" });
    let reply = visitor.client.call("browser_batch", plan, |report| show_step(&report)).await?;
    if reply.is_error {
        say!("{}", plain(&reply.text));
    }
    Ok(!reply.is_error)
}
