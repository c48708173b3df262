//! Arguments of the core tools. A field's doc comment is what the model reads, and counts toward the list's size.

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{TabId, step::Action};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct NoArgs {}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Target {
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub selector: Option<String>,
    pub label: Option<String>,
    pub within: Option<String>,
    pub role: Option<String>,
    #[schemars(range(min = 1))]
    pub nth: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReplyKind {
    #[default]
    Main,
    Page,
    Brief,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LaunchArgs {
    /// A name, or everyday
    pub profile: Option<String>,
    pub headless: Option<bool>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct NavigateArgs {
    pub url: Option<String>,
    pub new_tab: bool,
    pub container: Option<String>,
    pub back: bool,
    pub forward: bool,
    pub reload: bool,
    /// Show it to the user
    pub activate: bool,
    /// main folds menus once seen, brief shows no page
    pub reply: ReplyKind,
    /// Default: your working tab
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SnapshotArgs {
    /// Controls, 200 by default
    #[schemars(range(min = 1, max = 1000))]
    pub limit: Option<u32>,
    pub offset: Option<u32>,
    pub format: Option<SnapshotFormat>,
    #[serde(flatten)]
    pub target: Target,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SnapshotFormat {
    Text,
    Json,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActStep {
    pub action: Action,
    #[serde(flatten)]
    pub target: Target,
    /// CSS pixels in the viewport
    pub x: Option<f64>,
    pub y: Option<f64>,
    /// The value, options one a line, or a key such as Control+A
    pub text: Option<String>,
    /// replace: the passage to change
    pub find: Option<String>,
    /// Then press Enter
    #[serde(default)]
    pub submit: bool,
    /// drag: the ref to drop on
    pub to: Option<String>,
    pub to_x: Option<f64>,
    pub to_y: Option<f64>,
    #[schemars(range(min = 1, max = 200))]
    pub repeat: Option<u32>,
    /// Such as Control+Shift
    pub modifiers: Option<String>,
    #[schemars(range(max = 10_000))]
    pub hold_ms: Option<u32>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = without_plan_actions)]
pub struct ActArgs {
    #[serde(flatten)]
    pub step: ActStep,
    #[serde(default)]
    pub reply: ReplyKind,
    pub tab_id: Option<TabId>,
}

fn without_plan_actions(schema: &mut Schema) {
    if let Some(Value::Array(actions)) = schema.pointer_mut("/properties/action/enum") {
        actions.retain(|name| Action::deserialize(name).is_ok_and(|action| !action.is_for_plans()));
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = as_in_browser_act)]
pub struct PlanStep {
    #[serde(flatten)]
    pub step: ActStep,
    /// Words that must then newly show
    pub expect: Option<String>,
    /// Skip if not there
    #[serde(default)]
    pub optional: bool,
    /// On every match
    #[serde(default)]
    pub all: bool,
    #[schemars(range(min = 1, max = 500))]
    pub pages: Option<u32>,
    pub path: Option<String>,
}

/// What `browser_act` has explained is not said again.
fn as_in_browser_act(schema: &mut Schema) {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    for (_, property) in properties.filter(|(name, _)| !["expect", "optional", "all"].contains(&name.as_str())) {
        property.as_object_mut().map(|property| property.shift_remove("description"));
    }
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BatchArgs {
    /// Opened first
    pub url: Option<String>,
    pub steps: Vec<PlanStep>,
    /// Repeats the plan, as {each} in its texts
    pub each: Option<Vec<String>>,
    #[serde(default)]
    pub reply: ReplyKind,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct UploadArgs {
    #[serde(flatten)]
    pub target: Target,
    pub paths: Vec<String>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SaveArgs {
    /// A link, or one of recentPdfs
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub url: Option<String>,
    /// Default: Downloads
    pub path: Option<String>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    #[default]
    Down,
    Left,
    Right,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScrollArgs {
    #[serde(default)]
    pub direction: Direction,
    #[serde(flatten)]
    pub target: Target,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FindArgs {
    pub text: Option<String>,
    pub selector: Option<String>,
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub role: Option<String>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WaitArgs {
    pub text: Option<String>,
    pub selector: Option<String>,
    pub url_contains: Option<String>,
    #[serde(default)]
    pub gone: bool,
    /// 10000 by default
    #[schemars(range(max = 40_000))]
    pub timeout_ms: Option<u32>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TabsAction {
    #[default]
    List,
    Select,
    Close,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TabsArgs {
    #[serde(default)]
    pub action: TabsAction,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DialogArgs {
    pub accept: bool,
    pub text: Option<String>,
    #[serde(default)]
    pub reply: ReplyKind,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScreenshotArgs {
    #[serde(flatten)]
    pub target: Target,
    #[serde(default)]
    pub full_page: bool,
    /// Draw the refs
    #[serde(default)]
    pub marks: bool,
    /// Save it there
    pub path: Option<String>,
    /// An earlier picture's path
    pub compare_to: Option<String>,
    pub video: Option<VideoAction>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum VideoAction {
    Start,
    Stop,
}
