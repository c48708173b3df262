//! What the bridge tells the app and `foxhand status` about itself.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Error, TabId,
    goal::DeciderKind,
    history::{RecordId, Thumbnail},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Status {
    pub bridge: BridgeState,
    pub pid: Option<u32>,
    /// The port that extensions connect to.
    pub port: Option<u16>,
    /// The configured port, when another program holds it. The everyday Firefox cannot connect then.
    pub port_taken: Option<u16>,
    pub browsers: Vec<BrowserStatus>,
    /// Connected MCP clients and command lines; the app is not one.
    pub clients: Vec<ClientStatus>,
    pub decider: DeciderKind,
    /// The calls under way.
    pub running: Vec<RecordId>,
    /// Whether the user is showing a routine.
    pub is_recording: bool,
    pub prompts: Vec<Prompt>,
    pub pairings: Vec<Pairing>,
    /// Standing faults, such as a Firefox that would not start or a history that was set aside.
    pub problems: Vec<Error>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BridgeState {
    Running,
    /// Not running, but a client may start it.
    #[default]
    Stopped,
    /// Switched off by the user.
    Off,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct BrowserStatus {
    /// `everyday`, or a dedicated profile's name.
    pub profile: String,
    /// False while it starts.
    pub connected: bool,
    pub headless: bool,
    pub extension_version: Option<String>,
    pub firefox_version: Option<String>,
    /// Of a dedicated Firefox's main process.
    pub pid: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ClientStatus {
    pub name: String,
}

/// An everyday Firefox that may connect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Pairing {
    pub id: String,
    /// Milliseconds since 1970.
    pub paired_at: u64,
}

/// A question that waits for the user.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Prompt {
    pub id: u64,
    pub question: Question,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    /// Does Firefox show this code too? `Once` pairs, `Deny` refuses.
    Pair { code: String },
    /// May this client use this site? Takes every answer.
    Site { client: String, site: String },
    /// May it begin to change things on this site? `Once` (in this call), `ForAWhile`, `Always` or `Deny`.
    Change { client: String, site: String, action: String, scene: Box<Scene> },
    /// May it take this sensitive action? `Once` or `Deny`.
    Action { client: String, site: String, action: String, reason: String, scene: Box<Scene> },
    /// May it send these files of a folder to this site? `Once`, `Always` (from that folder) or `Deny`.
    Upload { client: String, site: String, folder: String, files: Vec<String> },
    /// Will they do this in the tab? `Once` when they have, or `Deny`.
    Task { client: String, text: String, scene: Box<Scene> },
}

impl Question {
    pub fn scene(&self) -> Option<&Scene> {
        match self {
            Self::Change { scene, .. } | Self::Action { scene, .. } | Self::Task { scene, .. } => Some(scene),
            _ => None,
        }
    }
}

/// What the user needs to answer without looking elsewhere.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub tab_id: TabId,
    pub title: String,
    /// The text of the target's row or dialog.
    pub place: String,
    pub picture: Option<Thumbnail>,
    /// A plan's steps from this one on, in words.
    pub steps: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Once,
    /// For 30 minutes.
    ForAWhile,
    Always,
    /// Always, with the built-in decider only.
    Private,
    Block,
    /// Not this time.
    Deny,
}
