//! Arguments and results of `browse_goal` and `jev_rank`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::TabId;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GoalArgs {
    pub goal: String,
    /// Opened first
    pub url: Option<String>,
    /// Waypoints, reached in turn
    #[serde(default)]
    pub via: Vec<String>,
    /// Fields to fill, by label
    #[serde(default)]
    pub values: Vec<FieldValue>,
    /// Typed once, such as search terms
    pub type_text: Option<String>,
    /// Needed in the URL for done
    pub until_url: Option<String>,
    /// Needed on the page for done
    pub until_text: Option<String>,
    #[serde(default = "default_max_steps")]
    #[schemars(range(min = 1, max = 20))]
    pub max_steps: u32,
    /// Below it, a choice is verified
    #[serde(default = "default_min_confidence")]
    #[schemars(range(max = 1))]
    pub min_confidence: f64,
    /// 1 turns that off
    #[serde(default = "default_verify_threshold")]
    #[schemars(range(max = 1))]
    pub verify_threshold: f64,
    #[serde(default = "default_goal_threshold")]
    #[schemars(range(max = 1))]
    pub goal_threshold: f64,
    /// Only if the user wants that paying, deleting or sending
    #[serde(default)]
    pub allow_risky: bool,
    pub tab_id: Option<TabId>,
}

impl GoalArgs {
    /// The goal, with every other argument at its default.
    pub fn new(goal: &str) -> Self {
        Self {
            goal: goal.into(),
            url: None,
            via: Vec::new(),
            values: Vec::new(),
            type_text: None,
            until_url: None,
            until_text: None,
            max_steps: default_max_steps(),
            min_confidence: default_min_confidence(),
            verify_threshold: default_verify_threshold(),
            goal_threshold: default_goal_threshold(),
            allow_risky: false,
            tab_id: None,
        }
    }
}

fn default_max_steps() -> u32 {
    6
}

fn default_min_confidence() -> f64 {
    0.6
}

fn default_verify_threshold() -> f64 {
    0.8
}

fn default_goal_threshold() -> f64 {
    0.85
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct FieldValue {
    pub name: String,
    pub value: String,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RankArgs {
    pub goal: String,
    pub type_text: Option<String>,
    pub tab_id: Option<TabId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DeciderKind {
    Jev,
    #[default]
    Builtin,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalStatus {
    Done,
    #[default]
    NeedDecision,
    MaxSteps,
    Error,
    /// A routine that needs more time.
    Running,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Candidate {
    #[serde(rename = "ref")]
    pub reference: String,
    pub description: String,
    pub probability: f64,
    pub fit: Option<f64>,
}

/// A step as the client sees it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Step {
    pub step: u32,
    pub url: String,
    pub action: String,
    pub target: String,
    pub probability: f64,
    pub confidence: f64,
    pub fit: Option<f64>,
    pub ms: u32,
}

/// A step as the log and the progress display see it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StepReport {
    #[serde(flatten)]
    pub step: Step,
    pub candidates: Vec<Candidate>,
    pub deciding_ms: u32,
    pub acting_ms: u32,
    pub waiting_ms: u32,
    pub jev: JevUsage,
    /// Whether it changed or sent something.
    #[serde(default)]
    pub changed: bool,
}

impl StepReport {
    /// All that a page had a hand in.
    pub fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let descriptions = self.candidates.iter_mut().map(|candidate| &mut candidate.description);
        [&mut self.step.url, &mut self.step.target].into_iter().chain(descriptions)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct JevUsage {
    pub calls: u32,
    pub input_tokens: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageSummary {
    pub tab_id: TabId,
    pub url: String,
    pub title: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GoalResult {
    pub status: GoalStatus,
    pub goal: String,
    pub reason: String,
    pub steps: Vec<Step>,
    pub page: PageSummary,
    pub hint: String,
    pub decider: DeciderKind,
    pub jev: JevUsage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal_reached_probability: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<Candidate>>,
    /// Each action that changed or sent something, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    /// What the page told its user.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<String>,
    /// The names of the `values` that found no field.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unplaced: Vec<String>,
    /// On a hand-back, the page's main content with refs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    /// Announcements, such as a change of browser or a download.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RankResult {
    pub page: PageSummary,
    /// The ref of the best element, or `none`.
    pub choice: String,
    pub confidence: f64,
    pub goal_reached_probability: f64,
    pub candidates: Vec<Candidate>,
    pub decider: DeciderKind,
    pub jev: JevUsage,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}
