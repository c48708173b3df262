//! The steps of a plan that give no input to an element: opening, pursuing a goal, waiting and reading.

use foxhand_protocol::{
    Code, Error, Result,
    goal::{GoalArgs, GoalStatus},
    page::{Locator, Search, WaitFor},
    text::{quote, shorten},
};
use foxhand_render as render;
use url::Url;

use super::parse::is_relative;
use crate::{
    goal::{self, Deciders, Pursuit},
    locate::scope,
    read::{self, Reading},
    step,
    tab::Tab,
};

const WAIT_MS: u32 = 10_000;

/// Returns the whole address. In a step, one without a scheme is relative unless it begins with a host's name.
pub async fn open(tab: &mut Tab<'_>, url: &str, is_step: bool) -> Result<String> {
    let first = url.split(['/', '?', '#']).next().unwrap_or_default();
    let is_file_name = [".html", ".htm", ".php", ".aspx", ".jsp"].iter().any(|ending| first.ends_with(ending));
    let is_host = first.contains(['.', ':']) && !is_file_name || first == "localhost";
    let base = Url::parse(&tab.url()).ok().filter(|_| is_relative(url) || (is_step && !is_host));
    let url = base.and_then(|base| base.join(url).ok()).map_or(url.to_owned(), String::from);
    if is_relative(&url) {
        return Err(Error::bad_argument("The address is relative, and no page is open.", "Give a whole address."));
    }
    step::open(tab, &url).await?;
    Ok(url)
}

/// What was done, and why the goal was not reached if it was not.
pub async fn pursue(tab: &mut Tab<'_>, args: GoalArgs) -> Result<(String, Option<Error>)> {
    let deciders = Deciders::of(tab.call).await?;
    let Pursuit { result, error } = Box::pin(goal::pursue(tab, &deciders, args)).await;
    let steps: Vec<_> = result.steps.iter().map(|step| format!("{} {}", step.action, step.target)).collect();
    let by = if steps.is_empty() { "with no action".into() } else { format!("by: {}", steps.join("; ")) };
    if result.status == GoalStatus::Done {
        return Ok((format!("Reached the goal, {by}."), None));
    }
    let candidates = result.candidates.iter().flatten().map(|one| format!("{} {}", one.reference, one.description));
    let candidates = candidates.collect::<Vec<_>>().join("\n");
    let stop =
        Error::new(Code::NotFound, format!("The goal was not reached. {}", result.reason), "Decide how to go on.");
    let stop = if candidates.is_empty() { stop } else { stop.showing(render::fence(&candidates)) };
    let report = if steps.is_empty() { String::new() } else { format!("Went toward the goal, {by}.") };
    Ok((report, Some(error.unwrap_or(stop))))
}

pub async fn wait(tab: &Tab<'_>, text: &str) -> Result<String> {
    let wait =
        WaitFor { text: Some(text.into()), selector: None, url_contains: None, gone: false, timeout_ms: WAIT_MS };
    tab.read(wait).await?;
    Ok(format!("{} is there.", quote(&shorten(text, 60))))
}

/// Without a target, the main content is read, or the whole page if it marks none.
pub async fn read(tab: &Tab<'_>, mut reading: Reading) -> Result<String> {
    if reading.target.is_none() {
        let main = Search { selector: Some("main, [role=main]".into()), nth: Some(1), ..Search::default() };
        let node = scope(tab, Some(Locator::Search(main))).await.unwrap_or_default();
        reading.target = node.map(|node| Locator::Node { node });
    }
    Ok(format!("Read:\n{}", read::read(tab, &reading).await?.1))
}
