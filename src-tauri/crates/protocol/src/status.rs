//! What the bridge tells the app and `foxhand status` about itself.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, goal::DeciderKind, history::RecordId};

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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Prompt {
    pub id: u64,
    pub question: Question,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    /// Does Firefox show this code too? `Once` pairs, `Deny` refuses.
    Pair { code: String },
    /// May this client use this site? Takes every answer.
    Site { client: String, site: String },
    /// May it take this sensitive action? `Once`, `Always` (stop asking on this site) or `Deny`.
    Action { client: String, site: String, action: String, reason: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Once,
    Always,
    /// Always, with the built-in decider only.
    Private,
    Block,
    /// Not this time.
    Deny,
}
