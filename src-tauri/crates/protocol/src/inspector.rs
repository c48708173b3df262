//! What the developer tools need from the extension, apart from requests.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    page::{Control, Node},
    tools::{ColorScheme, ConsoleLevel},
};

/// The messages of the tab's current page and its frames.
#[derive(Debug, Serialize, TS)]
pub struct ReadConsole {
    /// Forget them afterwards.
    pub clear: bool,
}

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConsoleMessages {
    /// Oldest first.
    pub messages: Vec<ConsoleMessage>,
    /// How many made room for newer ones.
    pub dropped: u32,
    /// How many frames may not be entered, or did not answer.
    pub unread_frames: u32,
    /// Whether the page's scripts may have run before recording began.
    pub late: bool,
    /// If the page has made a worker: when the log began, in milliseconds since 1970.
    pub workers_since: Option<f64>,
    /// The extension's own.
    pub own_origin: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConsoleMessage {
    pub level: ConsoleLevel,
    pub text: String,
    /// `address:line:column`, or only an address.
    pub source: String,
    /// Innermost first, each as `name@address:line:column`.
    pub stack: Vec<String>,
    /// How many times in a row it came.
    pub count: u32,
    /// Since the last of those times.
    pub age_ms: u32,
}

/// Readies a document to lend `node` to a script, and to take elements back, through events named after `channel`.
#[derive(Debug, Serialize, TS)]
pub struct OpenScriptChannel {
    pub channel: String,
    /// Without one, the top document.
    pub node: Option<Node>,
}

/// Describes the elements that the script returned, in the order it sent them, and closes the channel.
#[derive(Debug, Serialize, TS)]
pub struct TakeScriptElements {
    pub frame: u64,
}

/// Aborts the script that is running in the tab.
#[derive(Debug, Serialize, TS)]
pub struct StopScript {}

/// Firefox has this for the whole profile only. `None` undoes what the tab has set.
#[derive(Debug, Serialize, TS)]
pub struct SetColorScheme {
    pub scheme: Option<ColorScheme>,
}

#[derive(Debug, Serialize, TS)]
pub struct StartVideo {}

#[derive(Debug, Serialize, TS)]
pub struct StopVideo {}

/// In VP8.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Video {
    pub width: u32,
    pub height: u32,
    pub frames: Vec<VideoFrame>,
    /// Whether a limit ended it before it was stopped.
    pub is_cut: bool,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct VideoFrame {
    pub ms: u32,
    pub is_key: bool,
    pub base64: String,
}

crate::link::commands!("InspectorCommands" {
    "readConsole": ReadConsole => ConsoleMessages,
    "openScriptChannel": OpenScriptChannel => (),
    "takeScriptElements": TakeScriptElements => Vec<Option<Control>>,
    "stopScript": StopScript => (),
    "setColorScheme": SetColorScheme => (),
    "startVideo": StartVideo => (),
    "stopVideo": StopVideo => Video,
});

crate::link::queries!(
    ReadConsole,
    OpenScriptChannel,
    TakeScriptElements,
    StopScript,
    SetColorScheme,
    StartVideo,
    StopVideo
);
