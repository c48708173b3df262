//! The one error type that reaches users: a code, what happened and the next step.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadArgument,
    /// A settings or client configuration file cannot be used as it is.
    BadSettings,
    SwitchedOff,
    NoBridge,
    NoBrowser,
    NoKeychain,
    /// Two parts of Foxhand speak different protocol versions, or a newer one wrote a file.
    Outdated,
    StaleRef,
    NotFound,
    Ambiguous,
    NotActionable,
    DialogOpen,
    NavigationFailed,
    /// The tab crashed or closed.
    PageGone,
    ScriptFailed,
    NotAllowed,
    NeedsApproval,
    Unsupported,
    TooLarge,
    FileFailed,
    DeciderFailed,
    SigningFailed,
    Timeout,
    Cancelled,
    /// A fault in Foxhand itself. It also stands for codes that a newer peer knows.
    #[serde(other)]
    Internal,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[ts(rename = "Failure")]
#[error("{code}: {message} {next}")]
pub struct Error {
    pub code: Code,
    /// What happened, as a sentence.
    pub message: String,
    /// What to do next, as a sentence.
    pub next: String,
    /// What a reply shows under it, such as the matches of a label. Page content in it is fenced.
    #[serde(skip)]
    pub evidence: Option<String>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>, next: impl Into<String>) -> Self {
        Self { code, message: message.into(), next: next.into(), evidence: None }
    }

    pub fn showing(self, evidence: String) -> Self {
        Self { evidence: Some(evidence), ..self }
    }

    pub fn bad_argument(message: impl Into<String>, next: impl Into<String>) -> Self {
        Self::new(Code::BadArgument, message, next)
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(
            Code::Internal,
            format!("Foxhand ran into a fault: {cause}."),
            "Try again; if it repeats, run `foxhand doctor`.",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_as_code_cause_and_next_step() {
        let error = Error::new(Code::StaleRef, "e4 is gone.", "Take a snapshot.");
        assert_eq!(error.to_string(), "stale_ref: e4 is gone. Take a snapshot.");
    }

    #[test]
    fn a_code_from_a_newer_peer_still_parses() {
        assert_eq!(serde_json::from_str::<Code>(r#""not_yet_invented""#).unwrap(), Code::Internal);
    }
}
