//! What a step does. A new action is declared here, and performed in extension/background/page/actions.js.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::chord::{Chord, Modifier};
use crate::{
    Error, Result,
    page::{Locator, Navigate},
    text::given,
    tools::{ActStep, Direction},
};

// A verb as a client names it. A doc comment would go into the tool list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[default]
    Click,
    DoubleClick,
    RightClick,
    Hover,
    Type,
    Set,
    Replace,
    Select,
    Check,
    Uncheck,
    Press,
    Drag,
    SignIn,
    Open,
    Goal,
    Wait,
    Dialog,
    Upload,
    Save,
    Read,
    Extract,
    AskUser,
}

impl Action {
    /// Whether it is a step of a plan only, since it has a tool of its own.
    pub fn is_for_plans(self) -> bool {
        self as u8 >= Self::Open as u8
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum Verb {
    Click(Click),
    Hover,
    Type {
        text: String,
        submit: bool,
    },
    /// Gives any kind of field a value.
    Set {
        text: String,
    },
    /// Changes one passage of a field.
    Replace {
        find: String,
        text: String,
    },
    /// `text` has one option a line.
    Select {
        text: String,
    },
    Check {
        checked: bool,
    },
    Press {
        chord: Chord,
        repeat: u32,
    },
    Drag {
        to: Locator,
    },
    Upload {
        paths: Vec<String>,
    },
    /// Reads all of a list's options, opening and closing a list that the page draws.
    ListOptions,
    #[serde(skip)]
    Scroll(Direction),
    /// An address may be as a person would type it.
    #[serde(skip)]
    Navigate(Navigate),
    #[serde(skip)]
    Answer(DialogAnswer),
    /// Saves the target link's file, the file at `source` (an address or a kept PDF), or else the tab's document.
    #[serde(skip)]
    Save {
        source: Option<String>,
        path: Option<String>,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Click {
    pub button: Button,
    pub double: bool,
    pub modifiers: Vec<Modifier>,
    pub hold_ms: u32,
    pub repeat: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Button {
    #[default]
    Left,
    Right,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DialogAnswer {
    pub accept: bool,
    pub text: Option<String>,
}

impl Verb {
    pub fn click() -> Self {
        Self::Click(Click::default())
    }

    /// Fails if an argument is missing or does not go with the action.
    pub fn from_arguments(step: &ActStep) -> Result<Self> {
        let action = step.action;
        let needs = |what: &str| Error::bad_argument(format!("{action} needs {what}."), "Add it and call again.");
        let text = || step.text.clone().ok_or_else(|| needs("`text`"));
        let repeat = step.repeat.unwrap_or(1);
        let click = |button, double| {
            let modifiers = step.modifiers.as_deref().map_or(Some(Vec::new()), Modifier::parse_all);
            let modifiers = modifiers.ok_or_else(|| needs("`modifiers` such as Control+Shift"))?;
            Ok(Self::Click(Click { button, double, modifiers, hold_ms: step.hold_ms.unwrap_or(0), repeat }))
        };
        let verb = match action {
            Action::Click => click(Button::Left, false)?,
            Action::DoubleClick => click(Button::Left, true)?,
            Action::RightClick => click(Button::Right, false)?,
            Action::Hover => Self::Hover,
            Action::Type => Self::Type { text: text()?, submit: step.submit },
            Action::Set => Self::Set { text: text()? },
            Action::Replace => Self::Replace { find: step.find.clone().ok_or_else(|| needs("`find`"))?, text: text()? },
            Action::Select => Self::Select { text: text()? },
            Action::Check | Action::Uncheck => Self::Check { checked: action == Action::Check },
            Action::Press => Self::Press { chord: text()?.parse()?, repeat },
            Action::Drag => match (step.to.clone().filter(|to| !to.is_empty()), step.to_x.zip(step.to_y)) {
                (Some(reference), _) => Self::Drag { to: Locator::Ref { reference } },
                (None, Some((x, y))) => Self::Drag { to: Locator::Point { x, y } },
                (None, None) => return Err(needs("`to`, or `toX` and `toY`")),
            },
            Action::Upload => {
                let paths: Vec<_> = text()?.lines().filter_map(|path| given(Some(path.trim().into()))).collect();
                Self::Upload { paths: Some(paths).filter(|paths| !paths.is_empty()).ok_or_else(|| needs("`text`"))? }
            }
            Action::Save => Self::Save { source: None, path: given(step.text.clone()) },
            _ => return Err(Error::bad_argument(format!("{action} is a step of a plan."), "Use browser_batch.")),
        };
        if repeat > verb.repeat() {
            return Err(Error::bad_argument(format!("{action} cannot be repeated."), "Leave `repeat` out."));
        }
        if !matches!(verb, Self::Click(_)) && (step.modifiers.is_some() || step.hold_ms.is_some()) {
            return Err(Error::bad_argument("Only a click takes `modifiers` and `holdMs`.", "Leave them out."));
        }
        Ok(verb)
    }

    /// Its name, and the start of the sentence that says it was done.
    pub fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::Click(Click { button: Button::Right, .. }) => ("right_click", "Right-clicked"),
            Self::Click(Click { double: true, .. }) => ("double_click", "Double-clicked"),
            Self::Click(_) => ("click", "Clicked"),
            Self::Hover => ("hover", "Hovered over"),
            Self::Type { .. } => ("type", "Typed into"),
            Self::Set { .. } => ("set", "Set"),
            Self::Replace { .. } => ("replace", "Replaced the passage in"),
            Self::Select { .. } => ("select", "Selected in"),
            Self::Check { checked: true } => ("check", "Checked"),
            Self::Check { checked: false } => ("uncheck", "Unchecked"),
            Self::Press { .. } => ("press", "Pressed"),
            Self::Drag { .. } => ("drag", "Dragged"),
            Self::Upload { .. } => ("upload", "Gave"),
            Self::ListOptions => ("open", "Opened"),
            Self::Scroll(_) => ("scroll", "Scrolled"),
            Self::Navigate(_) => ("open", "Opened"),
            Self::Answer(_) => ("dialog", "Answered"),
            Self::Save { .. } => ("save", "Saved"),
        }
    }

    pub fn repeat(&self) -> u32 {
        match self {
            Self::Click(Click { repeat, .. }) | Self::Press { repeat, .. } => (*repeat).max(1),
            _ => 1,
        }
    }

    /// The text that it puts into a field.
    pub fn typed(&self) -> Option<&str> {
        match self {
            Self::Type { text, .. } | Self::Set { text } | Self::Replace { text, .. } => Some(text),
            _ => None,
        }
    }

    /// Whether it gives a field a state, so that doing it twice does no more than doing it once.
    pub fn is_entry(&self) -> bool {
        matches!(self, Self::Type { submit: false, .. } | Self::Set { .. } | Self::Select { .. } | Self::Check { .. })
    }

    /// The arguments that [`Self::from_arguments`] makes it of, but for the target. `None` if no plan can hold it.
    pub fn to_arguments(&self) -> Option<ActStep> {
        let step = |action, text: Option<String>| ActStep { action, text, ..ActStep::default() };
        let repeat = Some(self.repeat()).filter(|times| *times > 1);
        Some(match self.clone() {
            Self::Click(Click { button, double, modifiers, hold_ms, .. }) => {
                let action = match button {
                    Button::Right => Action::RightClick,
                    Button::Left if double => Action::DoubleClick,
                    Button::Left => Action::Click,
                };
                let modifiers: Vec<_> = modifiers.iter().map(|key| format!("{key:?}")).collect();
                let (modifiers, hold_ms) = (given(Some(modifiers.join("+"))), Some(hold_ms).filter(|ms| *ms > 0));
                ActStep { modifiers, hold_ms, repeat, ..step(action, None) }
            }
            Self::Hover => step(Action::Hover, None),
            Self::Type { text, submit } => ActStep { submit, ..step(Action::Type, Some(text)) },
            Self::Set { text } => step(Action::Set, Some(text)),
            Self::Replace { find, text } => ActStep { find: Some(find), ..step(Action::Replace, Some(text)) },
            Self::Select { text } => step(Action::Select, Some(text)),
            Self::Check { checked } => step(if checked { Action::Check } else { Action::Uncheck }, None),
            Self::Press { chord, .. } => ActStep { repeat, ..step(Action::Press, Some(chord.to_string())) },
            Self::Drag { .. } => step(Action::Drag, None),
            Self::Upload { paths } => step(Action::Upload, Some(paths.join("\n"))),
            Self::Navigate(Navigate::Url { url }) => step(Action::Open, Some(url)),
            Self::Answer(answer) => step(Action::Dialog, Some(if answer.accept { "accept" } else { "dismiss" }.into())),
            Self::Save { source: None, path } => step(Action::Save, path),
            Self::ListOptions | Self::Scroll(_) | Self::Navigate(_) | Self::Save { .. } => return None,
        })
    }

    /// Whether it is one stroke, which has been made in full if the page answers with a dialog.
    pub fn is_one_stroke(&self) -> bool {
        self.repeat() == 1
            && matches!(self, Self::Click(Click { double: false, .. }) | Self::Hover | Self::Press { .. })
    }
}
