//! Matches the extension's tabs with BiDi's contexts.
//!
//! Both list tabs by window and then from left to right. Pairing the lists needs no script in the page, so it also
//! works while a dialog is open or the page hangs.

use std::collections::HashMap;

use foxhand_protocol::{Error, Result, TabId, link::ListTabs};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Link, bidi::Bidi};

#[derive(Deserialize)]
pub struct Context {
    #[serde(rename = "context")]
    pub id: String,
    pub url: String,
    children: Option<Vec<Context>>,
}

impl Context {
    pub fn holds(&self, id: &str) -> bool {
        self.id == id || self.children.iter().flatten().any(|child| child.holds(id))
    }
}

/// The top-level contexts, with their frames.
pub async fn tree(bidi: &Bidi) -> Result<Vec<Context>> {
    let mut tree = bidi.call("browsingContext.getTree", json!({})).await?;
    serde_json::from_value(tree["contexts"].take()).map_err(Error::internal)
}

/// Opens a blank "tab" or "window", and returns its context.
pub async fn create(bidi: &Bidi, kind: &str) -> Result<String> {
    created(bidi.call("browsingContext.create", json!({ "type": kind })).await?)
}

/// The context in the answer to `browsingContext.create`.
pub fn created(answer: Value) -> Result<String> {
    answer["context"].as_str().map(str::to_owned).ok_or_else(|| Error::internal("Firefox opened no tab"))
}

pub async fn pair_with_tabs(bidi: &Bidi, link: &Link) -> Result<HashMap<TabId, Context>> {
    let tab_ids =
        async || Ok::<Vec<_>, Error>(link.ask(ListTabs {}, None).await?.iter().map(|tab| tab.tab_id).collect());
    // The lists differ only while a tab opens, moves or closes.
    for attempt in 0..40 {
        let (before, contexts, after) = (tab_ids().await?, tree(bidi).await?, tab_ids().await?);
        if before == after && before.len() == contexts.len() {
            return Ok(before.into_iter().zip(contexts).collect());
        }
        tokio::time::sleep(std::time::Duration::from_millis(5 * attempt)).await;
    }
    Err(Error::internal("Firefox's tabs would not hold still"))
}
