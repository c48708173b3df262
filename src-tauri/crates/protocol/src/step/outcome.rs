//! What came of a step. It is the same whoever chose the step, and whether or not it failed.

use super::effect::Effect;
use crate::{
    Code, Error, Result,
    page::{Acted, Control, Happening, Naming, Sent},
};

#[derive(Debug, Clone, Default)]
pub struct Outcome {
    pub sent: Sent,
    /// With `dialog_open` after input was sent, the step raised that dialog.
    pub error: Option<Error>,
    /// The gravest of its inputs.
    pub effect: Effect,
    pub receiver: Option<Control>,
    /// Set if the receiver was not found by words.
    pub naming: Option<Naming>,
    /// What was done, as a sentence. Empty if nothing was.
    pub report: String,
    /// `navigated` is also set when the work goes on in another tab.
    pub acted: Acted,
    pub happenings: Vec<Happening>,
}

impl Outcome {
    pub fn succeeded(mut self) -> Result<Self> {
        self.error.take().map_or(Ok(self), Err)
    }

    /// Whether the step raised a dialog that is still open or, in the everyday profile, a question that was dismissed.
    pub fn raised_dialog(&self) -> bool {
        let is_dismissed = |happening: &Happening| matches!(happening, Happening::Dialog { dialog, accepted: false } if dialog.kind != "alert");
        self.left_dialog_open() || self.happenings.iter().any(is_dismissed)
    }

    pub fn has_changed(&self) -> bool {
        self.sent != Sent::No && self.effect != Effect::Moves
    }

    pub fn left_dialog_open(&self) -> bool {
        self.sent != Sent::No && self.error.as_ref().is_some_and(|error| error.code == Code::DialogOpen)
    }

    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.happenings.iter().filter_map(|happening| match happening {
            Happening::Message { text, .. } => Some(text.as_str()),
            _ => None,
        })
    }
}
