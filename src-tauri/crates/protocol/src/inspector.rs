//! The console, and what scripts need from the extension.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    page::{Control, Node},
    tools::ConsoleLevel,
};

/// The messages of the tab's current page and its frames.
#[derive(Debug, Serialize, TS)]
pub struct ReadConsole {
    /// Forget them afterwards.
    pub clear: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, TS)]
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

crate::link::commands!("InspectorCommands" {
    "readConsole": ReadConsole => ConsoleMessages,
    "openScriptChannel": OpenScriptChannel => (),
    "takeScriptElements": TakeScriptElements => Vec<Option<Control>>,
    "stopScript": StopScript => (),
});

crate::link::queries!(ReadConsole, OpenScriptChannel, TakeScriptElements, StopScript);
