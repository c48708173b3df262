//! Arguments of the tools that get data out of pages.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Target;
use crate::TabId;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ReadFormat {
    #[default]
    Text,
    Html,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReadArgs {
    /// Only passages with these words
    #[schemars(length(max = 1000))]
    pub find: Option<String>,
    /// Open and read each
    #[schemars(length(max = 20))]
    pub urls: Option<Vec<String>>,
    /// 8000 by default
    #[schemars(range(min = 1))]
    pub max_chars: Option<u32>,
    pub offset: Option<u32>,
    #[serde(default)]
    pub format: ReadFormat,
    #[serde(flatten)]
    pub target: Target,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExtractArgs {
    #[serde(flatten)]
    pub target: Target,
    /// Words a row must hold
    pub text: Option<String>,
    /// Follows next, load more and scrolling
    #[schemars(range(min = 1, max = 500))]
    pub pages: Option<u32>,
    /// A .csv or .json file
    pub path: Option<String>,
    pub tab_id: Option<TabId>,
}
