//! Commands that change a page. Each checks its effect and lets the page settle before it replies.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Node, PageState};
use crate::{
    history::Thumbnail,
    tools::{Action, Direction},
};

/// Fails with `navigation_failed`, naming the cause. An address that turns out to be a download is no failure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "to", rename_all = "camelCase")]
pub enum Navigate {
    Url { url: String },
    Back,
    Forward,
    Reload,
}

/// CSS pixels in the top viewport.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Act {
    pub action: Action,
    /// From `resolve`. For `press` with no target, the element that has the focus.
    pub node: Node,
    /// Where exactly to point, when the client gave coordinates.
    pub point: Option<Point>,
    pub text: Option<String>,
    pub submit: bool,
    pub to: Option<Node>,
    pub to_point: Option<Point>,
    pub repeat: u32,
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
    /// The part of the time that went to settling.
    pub waiting_ms: u32,
    pub thumbnail: Option<Thumbnail>,
}

/// The labels of all the options. A page-drawn list is opened, read and closed.
#[derive(Debug, Serialize, TS)]
pub struct ListOptions {
    pub node: Node,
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
}

#[derive(Debug, Serialize, TS)]
pub struct Upload {
    pub node: Node,
    pub files: Vec<UploadFile>,
}

#[derive(Debug, Serialize, TS)]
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
