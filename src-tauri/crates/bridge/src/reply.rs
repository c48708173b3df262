//! From what a tool hands back to what its client gets: notes, masking and the size limit.

use foxhand_protocol::{
    Error, Result,
    control::{Image, Reply},
    page::Happening,
    text::head,
};
use serde::Serialize;
use serde_json::Value;

use crate::{client::Client, render};

pub const LONGEST_REPLY: usize = 50_000;

/// What a tool hands back.
pub enum Output {
    Text(String),
    Picture(String, Image),
    /// One JSON object. Announcements and side effects join it as `notes`.
    Json(Value),
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Output {
    pub fn json(value: impl Serialize) -> Result<Self> {
        serde_json::to_value(value).map(Self::Json).map_err(Error::internal)
    }
}

pub fn compose(client: &Client, result: Result<Output>, happenings: &[Happening], evidence: Option<String>) -> Reply {
    let mut state = client.state();
    let mut notes = std::mem::take(&mut state.announcements);
    state.has_foreign_tab_ids = false;
    notes.extend(happenings.iter().map(render::happening));
    let is_error = result.is_err();
    let finish = |parts: Vec<String>| within_limit(state.secrets.mask(parts.join("\n")));
    let (text, image) = match result {
        Ok(Output::Text(text)) => (finish([notes, vec![text]].concat()), None),
        Ok(Output::Picture(text, image)) => (finish([notes, vec![text]].concat()), Some(image)),
        Ok(Output::Json(mut value)) => {
            if !notes.is_empty() {
                let earlier = serde_json::from_value::<Vec<String>>(value["notes"].take()).unwrap_or_default();
                value["notes"] = [earlier, notes].concat().into();
            }
            state.secrets.mask_json(&mut value);
            (value.to_string(), None)
        }
        Err(error) => (finish([error.to_string()].into_iter().chain(evidence).chain(notes).collect()), None),
    };
    Reply { text, image, is_error, resume: state.resume() }
}

/// Cuts the middle, since the end closes the fence and says how to go on.
fn within_limit(text: String) -> String {
    const END: usize = 1000;
    const CUT: &str = "\n[cut here: the reply was too long; ask for less at a time]\n";
    let length = text.chars().count();
    if length <= LONGEST_REPLY {
        return text;
    }
    let end = &text[head(&text, length - END).len()..];
    let whole_lines = end.split_once('\n').map_or("", |(_, lines)| lines);
    [head(&text, LONGEST_REPLY - END - CUT.len()), CUT, whole_lines].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_reply_keeps_its_closing_lines() {
        let cut = within_limit("é line\n".repeat(20_000) + "<<end>>");
        assert!(cut.chars().count() <= LONGEST_REPLY && cut.ends_with("é line\n<<end>>") && cut.contains("[cut here"));
    }
}
