//! Side effects in a tab. The extension queues them, and the next reply for that tab carries them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::TabId;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Happening {
    NewTab {
        tab_id: TabId,
        url: String,
        title: String,
    },
    /// Everyday profile: a dialog that was answered on the spot.
    Dialog {
        dialog: Dialog,
        accepted: bool,
    },
    Download {
        url: String,
        name: String,
        /// Where Firefox puts it, once that is decided.
        path: Option<String>,
    },
    DownloadEnded {
        path: String,
        end: DownloadEnd,
    },
    Pdf {
        /// Such as `pdf3`.
        reference: String,
        url: String,
        bytes: u32,
    },
    UncaughtError {
        message: String,
        source: String,
    },
    /// `body` is the start of the response, or the network error when there is no status.
    FailedRequest {
        method: String,
        url: String,
        status: Option<u16>,
        body: String,
    },
    /// What the page told its user: an alert, a toast, or why it refused a field.
    Message {
        text: String,
        /// Whether it is marked as an error, whatever its words.
        is_error: bool,
    },
    /// Advice in Foxhand's own words, with no text from the page.
    Note {
        text: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "PageDialog")]
pub struct Dialog {
    /// `alert`, `confirm`, `prompt` or `beforeunload`.
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum DownloadEnd {
    Complete {
        bytes: u64,
    },
    /// `cause` is Firefox's name for it, such as `NETWORK_FAILED`.
    Failed {
        cause: String,
    },
    /// No action caused it, so it was stopped.
    Unasked {
        url: String,
    },
    /// Firefox is closing.
    Cancelled,
    StillRunning,
}
