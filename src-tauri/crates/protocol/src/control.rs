//! Messages on the control socket, one JSON value a line. A client opens with `Hello`, and the bridge with `Welcome`.

use std::{collections::BTreeMap, fmt, path::PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Error, LaunchOptions,
    goal::{FieldValue, StepReport},
    history::{Record, RecordId},
    status::{Answer, Status},
    tools::LaunchArgs,
};

/// Raised when a message changes in a way that an older peer cannot follow.
pub const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBridge {
    Hello(Hello),
    Request { id: u64, request: Request },
    Cancel { id: u64 },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hello {
    pub version: u32,
    pub role: Role,
    /// Shown in the log, such as `claude-code`.
    pub name: String,
    /// After a reconnection, what the last reply held. The bridge then announces the restart.
    #[serde(default)]
    pub resume: Option<Resume>,
}

/// What a client carries from one bridge to the next: no ref is reused, and it stays in the profile that it chose.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Resume {
    pub next_ref: u64,
    pub choice: Option<LaunchArgs>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Has a working tab for as long as it is connected.
    Mcp,
    /// `foxhand call`, `goal` and `routine`: all of them share one working tab, which outlasts the connection.
    Terminal,
    /// The tray app. While one is subscribed, prompts go to it and steps get thumbnails.
    App,
    /// `foxhand status`, `sites` and the like: no client, and no reason for the bridge to stay.
    Observer,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// Answered with `Response::Reply`, also when the tool fails.
    Call {
        tool: String,
        arguments: Value,
        context: Box<CallContext>,
    },
    /// Answered with `Response::Status`.
    Status,
    /// Answered with `Response::Status`; events follow.
    Subscribe,
    /// Starts a dedicated profile, and answers when it is connected.
    StartFirefox {
        context: Box<CallContext>,
    },
    /// Opens a dedicated profile without automation, for the user to sign in by hand.
    OpenForSigningIn {
        context: Box<CallContext>,
    },
    /// Closes every dedicated profile.
    StopFirefox,
    /// Records what the user does. Answered with `Response::Reply` once that has ended and the routine is saved.
    Record {
        wanted: WantedRecording,
        context: Box<CallContext>,
    },
    StopRecording,
    /// Cancels one call, or all.
    StopCalls {
        only: Option<RecordId>,
    },
    Answer {
        prompt: u64,
        answer: Answer,
    },
    /// Brings the tab that a question is about to the front.
    ShowTab {
        prompt: u64,
    },
    RevokePairing {
        id: String,
    },
    /// The keys or the settings changed.
    Reload,
    /// Keeps a bridge that was started on demand from exiting when idle.
    Stay,
    /// Closes Firefox, answers and exits.
    Shutdown,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct WantedRecording {
    /// By default, the page's title.
    pub name: Option<String>,
    /// Opened in a new tab. Without it, the tab in front is recorded.
    pub url: Option<String>,
    /// These become its parameters. With `None`, every text that is typed does.
    pub values: Option<Vec<FieldValue>>,
}

/// What a client's process knows and the bridge's may not.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct CallContext {
    pub launch: LaunchOptions,
    pub decider: DeciderEnv,
    pub working_directory: Option<PathBuf>,
    /// `DISPLAY` and the like, where the client has them.
    pub desktop: BTreeMap<String, String>,
    /// The name of a receipt, which the bridge writes before the call's first input that must not be repeated.
    pub receipt: Option<String>,
}

/// The client's `TYPESAFE_*` variables.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct DeciderEnv {
    pub api_key: Option<String>,
    pub base_url: Option<String>,
    pub model: Option<String>,
}

impl fmt::Debug for DeciderEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeciderEnv")
            .field("base_url", &self.base_url)
            .field("model", &self.model)
            .finish_non_exhaustive()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBridge {
    Welcome {
        version: u32,
        pid: u32,
    },
    Response {
        id: u64,
        result: Result<Response, Error>,
    },
    /// A step of the goal, plan or routine with this id.
    Progress {
        id: u64,
        step: StepReport,
    },
    Event {
        event: Event,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Response {
    Reply(Reply),
    Status(Status),
    Done,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Reply {
    pub text: String,
    pub image: Option<Image>,
    pub is_error: bool,
    pub resume: Resume,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    pub mime_type: String,
    pub base64: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(rename = "BridgeEvent")]
pub enum Event {
    Status {
        status: Status,
    },
    /// A call began or ended.
    Record {
        record: Record,
    },
    /// The history on disk has changed.
    Written,
    /// A step was taken. Its thumbnail, if it has one, goes to the history.
    Step {
        record: RecordId,
        step: StepReport,
    },
}
