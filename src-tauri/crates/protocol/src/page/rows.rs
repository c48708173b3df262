//! The rows of a table, or of a list of like items.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Control, Located, Node, PageState, Stamp};

/// Gives the rows that have not been given since `Advance::Start`, or `None` if there is no such list.
/// It presses nothing, and scrolls only to have the list draw its rows.
#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct ReadRows {
    /// The list, or one item of it. With no `scope`, `selector`, `within` or `mark`, the page's main list is read.
    pub scope: Option<Node>,
    /// As `scope`. It may match every item.
    pub selector: Option<String>,
    pub within: Option<String>,
    /// The list that an earlier answer gave, in `frame`.
    pub mark: Option<ListMark>,
    pub frame: u64,
    pub after: Advance,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Advance {
    #[default]
    Start,
    /// Scroll past the rows that have been given first.
    Scroll,
    /// The control that leads on has just been pressed.
    Press,
}

/// Finds the link to the next page of a list in the top document, and reads no rows.
#[derive(Debug, Serialize, TS)]
pub struct FindPageLink {
    pub mark: ListMark,
}

#[derive(Debug, Deserialize, TS)]
pub struct PageLink {
    pub page: PageState,
    /// `None` too if the list is not all drawn, or if the link must be clicked.
    pub link: Option<Located>,
}

/// Begins to load that link's address, and meanwhile reads the rows of the page that it leaves.
#[derive(Debug, Serialize, TS)]
pub struct TurnPage {
    pub mark: ListMark,
    pub stamp: Stamp,
}

/// What a list is known by on its other pages.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ListMark {
    pub signature: String,
    /// Which of the lists with that signature, from 0. `None` takes them as one.
    pub nth: Option<i32>,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Rows {
    pub page: PageState,
    pub frame: u64,
    pub mark: ListMark,
    pub rows: Vec<Vec<Field>>,
    /// Whether `rows` are all that the list shows, and not only what it has gained.
    pub is_whole: bool,
    /// Whether the list keeps room for further rows, which it draws once they are scrolled to.
    pub has_undrawn: bool,
    /// The height of all that its pane scrolls over.
    pub extent: u32,
    /// How many rows it has by its own account.
    pub total: Option<u32>,
    /// What leads to more rows.
    pub next: Option<Control>,
    /// Without it, `next` merely stands where such a control would. With it and no `next`, a pager shows its last page.
    pub is_next_sure: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Deserialize, TS)]
#[ts(rename = "Field")]
pub struct Field {
    /// Where in its row it stands: a column's number, or a path such as `>div.body>a`.
    pub place: String,
    /// Empty under a blank heading.
    pub name: String,
    pub text: String,
    pub links: Vec<String>,
}
