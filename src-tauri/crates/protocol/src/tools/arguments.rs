//! Arguments of the core tools. A field's doc comment is what the model reads, and counts toward the list's size.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::TabId;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct NoArgs {}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Target {
    /// Such as e12
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    /// CSS
    pub selector: Option<String>,
    /// Accessible name or visible text
    pub label: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LaunchArgs {
    /// Name of a dedicated profile, or everyday
    pub profile: Option<String>,
    pub headless: Option<bool>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct NavigateArgs {
    pub url: Option<String>,
    pub new_tab: bool,
    pub back: bool,
    pub forward: bool,
    pub reload: bool,
    /// Show the tab to the user
    pub activate: bool,
    /// Default, in every tool: your working tab
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SnapshotArgs {
    /// Elements, 200 by default
    #[schemars(range(min = 1, max = 1000))]
    pub limit: Option<u32>,
    /// Elements to skip from the top
    pub offset: Option<u32>,
    #[serde(flatten)]
    pub target: Target,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[default]
    Click,
    DoubleClick,
    RightClick,
    Hover,
    Type,
    Select,
    Check,
    Uncheck,
    Press,
    Drag,
}

impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActStep {
    pub action: Action,
    #[serde(flatten)]
    pub target: Target,
    /// CSS pixels in the viewport
    pub x: Option<f64>,
    pub y: Option<f64>,
    /// type: the new value. select: the option, one a line. press: a key, such as Control+A
    pub text: Option<String>,
    /// Press Enter after typing
    #[serde(default)]
    pub submit: bool,
    /// drag: the ref to drop on
    pub to: Option<String>,
    pub to_x: Option<f64>,
    pub to_y: Option<f64>,
    /// Times to click or press
    #[schemars(range(min = 1, max = 200))]
    pub repeat: Option<u32>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActArgs {
    #[serde(flatten)]
    pub step: ActStep,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BatchArgs {
    pub steps: Vec<ActStep>,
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
    /// File or folder; Downloads by default
    pub path: Option<String>,
    pub tab_id: Option<TabId>,
}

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
    /// 8000 by default
    #[schemars(range(min = 1))]
    pub max_chars: Option<u32>,
    /// Characters to skip from the top
    pub offset: Option<u32>,
    #[serde(default)]
    pub format: ReadFormat,
    #[serde(flatten)]
    pub target: Target,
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
    /// CSS
    pub selector: Option<String>,
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    /// Only this role, such as link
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
    /// The answer to a prompt
    pub text: Option<String>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScreenshotArgs {
    #[serde(flatten)]
    pub target: Target,
    #[serde(default)]
    pub full_page: bool,
    /// Draw the refs on the picture
    #[serde(default)]
    pub marks: bool,
    /// Save it there at full size
    pub path: Option<String>,
    pub tab_id: Option<TabId>,
}
