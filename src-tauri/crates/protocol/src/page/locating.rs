//! From a step's target to the element that will receive its input.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Control, Node, PageState};
use crate::step::Verb;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "by", rename_all = "camelCase")]
pub enum Locator {
    /// The runner turns it into its node.
    #[serde(skip)]
    Ref {
        reference: String,
    },
    Node {
        node: Node,
    },
    /// The control that a decider chose, as long as it has this name and address.
    Unchanged {
        node: Node,
        name: String,
        href: Option<String>,
    },
    /// The runner seeks it, and picks among its matches.
    #[serde(skip)]
    Search(Search),
    /// The control at this point of the top viewport, through frames; or the bare element there.
    Point {
        x: f64,
        y: f64,
    },
    /// The element that has the focus, through frames; or the body.
    Focus,
}

impl From<&Control> for Locator {
    fn from(control: &Control) -> Self {
        Self::Unchanged { node: control.node, name: control.name.clone(), href: control.href.clone() }
    }
}

/// A target in the page's own words, or by a selector.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Search {
    pub label: Option<String>,
    pub selector: Option<String>,
    pub within: Option<String>,
    pub role: Option<String>,
    /// From 1.
    pub nth: Option<u32>,
    /// A ref that came with a label, which must be its own. The runner turns it into `node`.
    #[serde(skip)]
    pub reference: Option<String>,
    pub node: Option<Node>,
    /// Set for a routine's step, which takes no lookalike.
    pub whole: Option<Whole>,
}

/// Which of a search's words are all that the page says there, and not a part of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Whole {
    pub label: bool,
    pub within: bool,
}

/// Words that find an element again on a later day.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Naming {
    pub label: Option<String>,
    pub role: Option<String>,
    /// Each would do for `within`. The best is first.
    pub places: Vec<String>,
    pub nth: Option<u32>,
    pub whole: Whole,
}

/// Gives no input.
#[derive(Debug, Serialize, TS)]
pub struct Seek {
    pub search: Search,
    /// Tells what kind of control is wanted.
    pub verb: Option<Verb>,
    /// Whether every match is wanted, and not the likeliest.
    pub all: bool,
    pub limit: u32,
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Sought {
    pub page: PageState,
    /// The equally good ones, in reading order.
    pub matches: Vec<Placed>,
    pub total: u32,
    pub fit: Fit,
    /// What may bring a better match into view, the likeliest first.
    pub ways: Vec<Way>,
    /// Whether a match may show only because the pointer was left on its row.
    pub is_by_chance: bool,
    /// Whether the words of `within` are on the page.
    pub has_anchor: bool,
    pub whole: Whole,
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct Placed {
    pub control: Control,
    /// The text of its row, or the heading above it.
    pub place: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Fit {
    /// A control of the right kind, named by whole words.
    Sure,
    /// Plain text that says just the label.
    Text,
    /// Good enough for a step that only moves.
    Guess,
    /// Nothing, a part of some text, or the wrong kind of control.
    Poor,
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct Way {
    pub kind: WayKind,
    pub control: Control,
    /// What to click to put the page as it was.
    pub back: Option<Control>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum WayKind {
    Hover,
    /// A closed part that holds a control of that name.
    Open,
    /// A menu or tab whose content is unknown until it opens.
    Search,
}

/// Gives no input. Fails with `stale_ref`.
#[derive(Debug, Serialize, TS)]
pub struct Locate {
    pub locator: Locator,
    /// Without one, the receiver is the very element that the locator names.
    pub verb: Option<Verb>,
    /// Whether its naming is wanted.
    pub name: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Located {
    /// The element that gets the input, with its facts: the field of a label, the button around an icon.
    pub receiver: Control,
    /// What else the input sets off: the button that Enter presses, the options that keys go through, the place of a drop.
    pub activates: Vec<Control>,
    pub stamp: Stamp,
    #[ts(optional)]
    pub naming: Option<Naming>,
}

/// How the page tells, at the moment of input, that it still has what was judged.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Stamp {
    /// Where to point: the receiver, or the part of it that was named.
    pub aim: Node,
    /// Where exactly, in the receiver's frame, if the client gave coordinates.
    pub point: Option<Point>,
    /// The receiver first, then what it activates.
    pub identities: Vec<Identity>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Identity {
    pub node: Node,
    pub name: String,
    pub href: Option<String>,
    /// The texts of its row.
    pub row: Vec<String>,
}

/// In CSS pixels.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}
