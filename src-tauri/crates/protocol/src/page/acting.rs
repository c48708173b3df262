//! Commands that change a page. Each checks its effect and lets the page settle before it replies.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Node, PageState, Stamp};
use crate::{history::Thumbnail, step::Verb, tools::Direction};

/// Fails with `navigation_failed`, naming the cause. An address that turns out to be a download is no failure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "to", rename_all = "camelCase")]
pub enum Navigate {
    Url { url: String },
    Back,
    Forward,
    Reload,
}

/// Whether a step's input reached the page. Only after `No` is it safe to try again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Sent {
    #[default]
    No,
    Maybe,
    Yes,
}

/// Input to any element that the stamp does not name needs an approval of its own.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Act {
    pub verb: Verb,
    pub stamp: Stamp,
    /// What an upload's paths hold.
    pub files: Vec<UploadFile>,
    /// Capture the viewport once the target is in view, without holding the action up.
    pub thumbnail: bool,
    /// Reply once any navigation has a parsed document, without waiting for requests or a quiet spell.
    pub hurry: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Acted {
    pub page: PageState,
    /// Whether the top document, or its address, changed.
    pub navigated: bool,
    /// Whether anything in the DOM changed, background noise aside.
    pub mutated: bool,
    /// What the field or list holds now, as read back. Never set for a secret field.
    pub value: Option<String>,
    /// Whether the page changed or limited what was typed.
    pub altered: bool,
    /// How many clicks were made, if `repeat` was cut short.
    pub times: Option<u32>,
    /// The usable options that `listOptions` found.
    pub options: Option<Vec<String>>,
    /// The part of the time that went to settling.
    pub waiting_ms: u32,
    pub thumbnail: Option<Thumbnail>,
}

#[derive(Debug, Serialize, TS)]
pub struct Scroll {
    pub direction: Direction,
    /// Scroll this pane, or the one that holds this element.
    pub node: Option<Node>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Scrolled {
    pub page: PageState,
    /// In CSS pixels; 0 if nothing moved.
    pub distance: u32,
    /// How much further the pane can go in that direction.
    pub left_to_go: u32,
    /// Whether a pane moved its content itself, in answer to the wheel. It tells no distances.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub by_wheel: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UploadFile {
    pub name: String,
    pub mime_type: String,
    pub base64: String,
}

/// Everyday profile: how to answer the dialog that the next action raises, instead of dismissing it.
#[derive(Debug, Serialize, TS)]
pub struct SetDialogAnswer {
    /// Only a dialog with this very message gets the answer, since that is what the user approved.
    pub message: String,
    pub accept: bool,
    pub text: Option<String>,
}
