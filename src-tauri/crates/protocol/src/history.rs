//! What the step log holds.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::goal::{Candidate, DeciderKind, JevUsage};

/// Microseconds since 1970 at the start of the call, made unique by the bridge.
pub type RecordId = u64;

/// One tool call. A `browse_goal` call is a run, and has a goal and steps.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "CallRecord")]
pub struct Record {
    pub id: RecordId,
    /// Milliseconds since 1970.
    pub started_at: u64,
    pub client: String,
    pub tool: String,
    /// The goal of a run, or a line about any other call. It never holds typed text.
    pub summary: String,
    pub outcome: Outcome,
    /// Why it stopped.
    pub reason: String,
    pub ms: u32,
    pub profile: Option<String>,
    pub url: Option<String>,
    pub title: Option<String>,
    pub decider: Option<DeciderKind>,
    pub jev: JevUsage,
    /// The first of the calls that its client made in one go.
    #[serde(default)]
    pub errand: Option<RecordId>,
    /// Whether it changed or sent something, and did not only look.
    #[serde(default)]
    pub changed: bool,
    /// The HTTP status of the page that it ended on.
    #[serde(default)]
    pub status: Option<u16>,
    /// What the user agreed to, and where, as sentences.
    #[serde(default)]
    pub approvals: Vec<String>,
    /// Those that a run was handed back with.
    #[serde(default)]
    pub candidates: Vec<Candidate>,
}

impl Record {
    /// Whether it ended on an error page, though nothing else went wrong.
    pub fn met_error_page(&self) -> bool {
        self.outcome == Outcome::Done && self.status.is_some_and(|status| status >= 400)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Running,
    Done,
    NeedDecision,
    MaxSteps,
    Error,
    Cancelled,
    /// The bridge ended while the call ran.
    Interrupted,
}

/// The viewport just before an action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Thumbnail {
    /// A JPEG, in base64.
    pub jpeg: String,
    pub target: Option<Area>,
}

/// A part of a picture, in fractions of its width and height.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}
