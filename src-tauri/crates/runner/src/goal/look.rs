//! One look at the page, for the pilot.

use foxhand_pilot::Page;
use foxhand_policy::{address::decode, schemes};
use foxhand_protocol::{
    Result,
    goal::GoalArgs,
    page::{Find, TakeSurvey},
};

use super::deciders::Deciders;
use crate::tab::Tab;

/// Unless `settle` is set, the page is read as it is now.
pub async fn look(tab: &Tab<'_>, deciders: &Deciders<'_>, args: &GoalArgs, settle: bool) -> Result<Page> {
    let survey = Box::pin(tab.read(TakeSurvey { settle })).await?;
    let url = &survey.page.url;
    schemes::check_shown(url, tab.call.context.launch.allow_file_urls)?;
    tab.saw(&survey.page);
    let is_private = deciders.is_private(&tab.owner())?;
    Ok(Page { meets_condition: meets_condition(tab, args, url).await?, is_private, survey })
}

async fn meets_condition(tab: &Tab<'_>, args: &GoalArgs, url: &str) -> Result<bool> {
    let is_in_url = |part: &String| url.contains(part) || decode(url).contains(part);
    match (&args.until_url, &args.until_text) {
        (Some(part), _) if !is_in_url(part) => Ok(false),
        (_, Some(text)) => {
            let find = Find { text: Some(text.clone()), selector: None, node: None, role: None, limit: 1 };
            Ok(Box::pin(tab.read(find)).await?.total > 0)
        }
        (part, None) => Ok(part.is_some()),
    }
}
