//! Arguments of the tools that `--tools core` leaves out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::TabId;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EvaluateArgs {
    /// An expression or a function body; await is allowed
    pub script: String,
    /// Bound as `element`
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ConsoleLevel {
    Debug,
    Log,
    Info,
    Warn,
    Error,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConsoleArgs {
    /// This level and above
    pub level: Option<ConsoleLevel>,
    pub contains: Option<String>,
    /// No older than this
    pub since_ms: Option<u32>,
    #[schemars(range(min = 1))]
    pub limit: Option<u32>,
    /// Empty the log after reading
    #[serde(default)]
    pub clear: bool,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RequestOrder {
    Time,
    Duration,
    Size,
    Status,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NetworkArgs {
    pub url_contains: Option<String>,
    pub method: Option<String>,
    pub status: Option<u32>,
    /// Such as document, fetch, script or image
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Errors and statuses from 400
    pub failed: Option<bool>,
    /// No older than this
    pub since_ms: Option<u32>,
    pub sort_by: Option<RequestOrder>,
    #[schemars(range(min = 1))]
    pub limit: Option<u32>,
    /// From the list, such as r7. A WebSocket or event stream shows its messages
    pub id: Option<String>,
    pub har_path: Option<String>,
    /// Answer requests whose URL holds this with status and body; status 0 fails them. Alone, it ends that mock
    pub mock: Option<String>,
    pub body: Option<String>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StorageArea {
    Cookies,
    Local,
    Session,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StorageAction {
    #[default]
    Get,
    Set,
    Delete,
    Clear,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StorageArgs {
    pub area: StorageArea,
    #[serde(default)]
    pub action: StorageAction,
    pub name: Option<String>,
    pub value: Option<String>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EmulateArgs {
    #[schemars(range(min = 100, max = 10_000))]
    pub width: Option<u32>,
    #[schemars(range(min = 100, max = 10_000))]
    pub height: Option<u32>,
    #[schemars(range(min = 0.25, max = 8))]
    pub pixel_ratio: Option<f64>,
    pub user_agent: Option<String>,
    /// Such as fr-FR
    pub locale: Option<String>,
    /// Such as Europe/Paris
    pub timezone: Option<String>,
    #[schemars(range(min = -90, max = 90))]
    pub latitude: Option<f64>,
    #[schemars(range(min = -180, max = 180))]
    pub longitude: Option<f64>,
    pub offline: Option<bool>,
    pub color_scheme: Option<ColorScheme>,
    /// Undo all emulation first
    #[serde(default)]
    pub reset: bool,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ColorScheme {
    Light,
    Dark,
}
