//! Matches the extension's tabs with BiDi's contexts.
//!
//! Both list tabs by window and then from left to right. Pairing the lists needs no script in the page, so it also
//! works while a dialog is open or the page hangs. Only BiDi lists private windows, which are left out.

use std::collections::HashMap;

use foxhand_protocol::{
    Code, Error, Result, TabId,
    link::{ListTabs, TabInfo},
};

use crate::{
    Link,
    bidi::{Bidi, Context, GetTree},
};

/// The top-level contexts, with their frames.
pub async fn tree(bidi: &Bidi) -> Result<Vec<Context>> {
    Ok(bidi.call(&GetTree { root: None }).await?.contexts)
}

/// `awaited` is a context that the extension may not have listed yet.
pub async fn pair_with_tabs(bidi: &Bidi, link: &Link, awaited: Option<&str>) -> Result<HashMap<TabId, Context>> {
    let ids = |tabs: &[TabInfo]| tabs.iter().map(|tab| tab.tab_id).collect::<Vec<_>>();
    for attempt in 0..40 {
        let before = ids(&link.ask(ListTabs {}, None).await?);
        let (mut contexts, tabs) = (tree(bidi).await?, link.ask(ListTabs {}, None).await?);
        let is_there = |contexts: &[Context]| awaited.is_some_and(|id| contexts.iter().any(|top| top.holds(id)));
        let was_there = is_there(&contexts);
        if contexts.len() > tabs.len() {
            let listed = listed_windows(&tabs, &contexts);
            contexts.retain(|context| listed.contains(&context.window));
        }
        if before == ids(&tabs) && tabs.len() == contexts.len() && was_there == is_there(&contexts) {
            return Ok(before.into_iter().zip(contexts).collect());
        }
        tokio::time::sleep(std::time::Duration::from_millis(5 * attempt)).await;
    }
    let next = "If Firefox has a private window open, ask the user to close it. Then call again.";
    Err(Error::new(Code::NoBrowser, "Firefox's tabs could not be told apart.", next))
}

/// Those of BiDi's windows that the extension lists too, by their tabs' addresses. None if that is in doubt.
fn listed_windows(tabs: &[TabInfo], contexts: &[Context]) -> Vec<Option<String>> {
    let listed: Vec<_> = tabs.chunk_by(|one, next| one.window == next.window).collect();
    let all: Vec<_> = contexts.chunk_by(|one, next| one.window == next.window).collect();
    let is_same = |tabs: &[TabInfo], contexts: &[Context]| {
        tabs.iter().map(|tab| &tab.url).eq(contexts.iter().map(|context| &context.url))
    };
    let (mut forward, mut backward) = (all.iter(), all.iter());
    let earliest = listed.iter().map(|tabs| Some(forward.find(|it| is_same(tabs, it))?[0].window.clone()));
    let latest = listed.iter().rev().map(|tabs| Some(backward.rfind(|it| is_same(tabs, it))?[0].window.clone()));
    let (earliest, mut latest): (Vec<_>, Vec<_>) = (earliest.flatten().collect(), latest.flatten().collect());
    latest.reverse();
    if earliest == latest { earliest } else { Vec::new() }
}
