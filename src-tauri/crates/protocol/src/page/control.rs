//! An element that can be acted on.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The extension's handle on an element. The bridge turns it into a ref.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(rename = "NodeId")]
pub struct Node {
    /// The WebExtension frame id; 0 is the top.
    pub frame: u64,
    /// Drawn at random for each document, so that a handle never fits another one.
    pub document: u32,
    pub index: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Control {
    pub node: Node,
    /// An ARIA role, or `clickable` for a control without semantics.
    pub role: String,
    pub name: String,
    /// A link's absolute address.
    pub href: Option<String>,
    /// Never set for a secret field.
    pub value: Option<String>,
    /// The first options of a list.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>")]
    pub options: Vec<String>,
    /// How many options are not in `options`.
    pub more_options: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>")]
    pub states: Vec<State>,
    /// How deep an item lies in its tree, from 2.
    pub level: Option<u8>,
    /// Why the field is invalid.
    pub problem: Option<String>,
    /// Present in a survey and in the reply to `locate`.
    pub facts: Option<Box<Facts>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "ControlState")]
pub enum State {
    /// A password or card field that holds a value.
    Secret,
    Checked,
    Mixed,
    Selected,
    /// Stands out from the like controls beside it by its colour alone.
    Highlighted,
    Pressed,
    Expanded,
    Collapsed,
    Multiple,
    Draggable,
    Disabled,
    ReadOnly,
    Required,
    Invalid,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ControlKind {
    Link,
    Button,
    /// Anything that takes `type`, but for a search field.
    TextField,
    SearchField,
    /// A native or page-drawn list, which takes `select`.
    List,
    /// A checkbox, radio button or switch.
    Toggle,
    FileInput,
    #[default]
    Other,
}

/// What a decider and the gate need to know beyond a snapshot line.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Facts {
    pub kind: ControlKind,
    /// An input's `type`.
    pub input_type: Option<String>,
    /// A field's `name`, `id`, `placeholder` and `autocomplete`, one a line.
    pub field_hints: Option<String>,
    /// The nearest heading or legend before it.
    pub section: Option<String>,
    /// In a survey, the heading of a higher level that `section` stands under.
    pub outer_section: Option<String>,
    /// The short text of its row, list item or sentence.
    pub context: Option<String>,
    /// In a survey, the separate texts of its row, list item or card, without the labels of buttons.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>")]
    pub item: Vec<String>,
    pub tooltip: Option<String>,
    /// The role of the nearest landmark, such as `navigation`, `main` or `contentinfo`.
    pub landmark: Option<String>,
    /// Shared by controls that stand at the same place in repeated items, such as the titles of a list of stories.
    pub series: Option<u32>,
    /// A link's `rel`.
    pub rel: Option<String>,
    pub form: Option<Form>,
    /// Set outside any form, where it follows card fields as a part of theirs would.
    pub near_card_fields: Option<bool>,
    /// Set on a single control whose value is hidden, such as a password or a card number.
    pub secret: Option<bool>,
    /// Whether a click on it submits its form.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>")]
    pub submits: bool,
    /// Whether it opens a menu or a collapsed part.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>")]
    pub opens: bool,
    /// In a survey, the names of the items in the closed menu that it opens.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>")]
    pub holds: Vec<String>,
    /// The HTTP method that its markup asks a script to send, unless that is `get`.
    pub method: Option<String>,
    /// The question that its markup says will be asked first.
    pub confirmation: Option<String>,
    /// Whether it is a button that stays pressed or not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>")]
    pub toggles: bool,
    /// Whether it was found to lead to the next rows of a list.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>")]
    pub turns_page: bool,
    /// Whether it is a link that only gives the page's own path another query.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>")]
    pub keeps_path: bool,
    /// Whether it has an `onclick` attribute.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>")]
    pub scripted: bool,
    /// Whether it is styled as dangerous.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>")]
    pub danger: bool,
    /// The classes of its icon.
    pub icon: Option<String>,
    /// The start of the text of the dialog or fixed banner that holds it.
    pub overlay: Option<String>,
    /// The address of its frame, unless that is the top one.
    pub frame_url: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "FormFacts")]
pub struct Form {
    pub node: Node,
    pub action: String,
    pub method: String,
    /// The name of the button that Enter stands for.
    pub submit_label: String,
    pub has_password: bool,
    pub has_search_field: bool,
    pub has_card_fields: bool,
}
