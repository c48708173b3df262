//! Commands that read a page.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Control, Node};
use crate::{control::Image, tools::ReadFormat};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct PageState {
    pub url: String,
    pub title: String,
    /// The address of the page that made this one, if it has no site of its own, as a blank window has none.
    pub maker: Option<String>,
    /// The top document's number, as in `Node`; 0 where scripts cannot enter.
    pub document: u32,
    /// The HTTP status of the top document.
    pub status: Option<u16>,
    /// Whether the tab shows a PDF.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>")]
    pub pdf: bool,
    /// What was still under way when the wait for the page ended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>")]
    pub pending: Vec<String>,
    /// Set if the wait ran out before a server had answered.
    pub unanswered: Option<Unanswered>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Unanswered {
    Navigation,
    Request,
}

#[derive(Debug, Serialize, TS)]
pub struct Settle {}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "at", rename_all = "camelCase")]
pub enum Start {
    /// The top if the page fits, and otherwise the viewport or the URL's anchor.
    Reader,
    /// After this many controls.
    Offset { offset: u32 },
    /// So that the node is well inside the window.
    Around { node: Node },
    /// Where the last `Around` began, so that the two compare. What the action changed elsewhere is listed too.
    Again { node: Node },
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TakeOutline {
    pub scope: Option<Node>,
    pub start: Start,
    /// At most this many controls.
    pub limit: u32,
    /// About this many characters, once rendered.
    pub max_chars: u32,
    /// Of a page that is plainly too long for that, only this many are wanted, besides the site's menus.
    pub long_page_chars: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub page: PageState,
    pub lines: Vec<Line>,
    /// The controls before the first line.
    pub offset: u32,
    /// About how many controls follow the last line. `None` at the end of the page.
    pub remaining: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Line {
    Heading {
        level: u8,
        text: String,
    },
    /// A run of text, or a table row with ` | ` between its cells.
    Text {
        text: String,
    },
    /// `nested` when it belongs to the row or text above it.
    Control {
        control: Control,
        nested: bool,
    },
    /// Where a part of the page begins or ends, in Foxhand's words: a frame, a modal, a frame that was not entered.
    Boundary {
        text: String,
    },
    /// Where the site's menus, header or footer begin or end. It is never shown.
    Menus {
        begin: bool,
    },
}

#[derive(Debug, Serialize, TS)]
pub struct Find {
    pub text: Option<String>,
    pub selector: Option<String>,
    pub node: Option<Node>,
    pub role: Option<String>,
    pub limit: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Found {
    pub page: PageState,
    /// The best first.
    pub matches: Vec<Match>,
    pub total: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Match {
    /// For plain text, the element that holds it.
    pub control: Control,
    pub context: String,
    pub selector: String,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReadText {
    pub scope: Option<Node>,
    pub format: ReadFormat,
    /// `None` starts at the URL's anchor.
    pub offset: Option<u32>,
    pub max_chars: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PageText {
    pub page: PageState,
    pub text: String,
    pub offset: u32,
    /// The offset that reads on. `None` at the end.
    pub next: Option<u32>,
    /// What is selected on the page.
    #[ts(optional)]
    pub selection: Option<String>,
}

/// The lines, headings and rows that hold these whole words. What stands in a field is none of them.
#[derive(Debug, Serialize, TS)]
pub struct FindPassages {
    pub words: String,
    /// The page's messages, of which those that hold the words are wanted too.
    pub messages: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
pub struct Passages {
    pub page: PageState,
    pub passages: Vec<String>,
    pub messages: Vec<String>,
}

/// Every control of the page with its facts, for a decider.
#[derive(Debug, Serialize, TS)]
pub struct TakeSurvey {
    /// False reads the page as it is now, so that deciding can begin while it settles.
    pub settle: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    pub page: PageState,
    /// In reading order. While a modal is open, only its controls.
    pub controls: Vec<Control>,
    /// The top document's first headings, its main one first.
    pub headings: Vec<String>,
    /// The heading or term that the URL's anchor points at.
    pub anchor: Option<String>,
    /// The start of the top document's main text, from the anchor, without field values or frames.
    pub text: String,
    /// The top document's lines of text, headings and rows, without field values. Of a long page, the first and the last.
    pub passages: Vec<String>,
    /// Whether a redirect within its origin led to the top document.
    pub was_redirected: bool,
    /// The address of each visible frame, entered or not.
    pub frames: Vec<String>,
    pub can_scroll_down: bool,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TakeScreenshot {
    pub node: Option<Node>,
    pub full_page: bool,
    pub marks: Vec<Mark>,
    /// A PNG at full size, instead of a picture within the inline limits.
    pub full_size: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Mark {
    pub node: Node,
    pub label: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Screenshot {
    pub page: PageState,
    pub image: Image,
    pub width: u32,
    pub height: u32,
    /// Picture pixels for each CSS pixel.
    pub scale: f64,
}

/// Fails with `timeout` when the condition does not come true.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WaitFor {
    pub text: Option<String>,
    pub selector: Option<String>,
    pub url_contains: Option<String>,
    pub gone: bool,
    pub timeout_ms: u32,
}
