//! From what a tool hands back to what its client gets: notes, masking and the size limit.

use foxhand_protocol::{
    Error, Result,
    control::{Image, Reply},
    page::Happening,
    without_credentials,
};
use foxhand_render as render;
use serde::Serialize;
use serde_json::Value;

/// In bytes. Codex cuts the middle out of a reply past 40,000, and counts the escapes of JSON among them.
pub const LONGEST_REPLY: usize = 36_000;
/// What a reply has room for, beside its header and notes.
pub const MOST_CONTENT: u32 = LONGEST_REPLY as u32 - 4000;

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

/// Every reply passes through here. `mask` takes out typed secrets. Tokens are taken out of addresses, but for those
/// in a page's own text, which a client may have to write back whole.
pub fn compose(result: Result<Output>, happenings: &[Happening], mask: &dyn Fn(&str) -> String) -> Reply {
    let notes = render::notes(happenings);
    let is_error = result.is_err();
    let redact = |text: &str| render::outside_fences(&mask(text), without_credentials);
    let finish = |parts: Vec<String>| within_limit(redact(&parts.join("\n")));
    let (text, image) = match result {
        Ok(Output::Text(text)) => (finish([notes, vec![text]].concat()), None),
        Ok(Output::Picture(text, image)) => (finish([notes, vec![text]].concat()), Some(image)),
        Ok(Output::Json(mut value)) => {
            if !notes.is_empty() {
                let earlier = serde_json::from_value::<Vec<String>>(value["notes"].take()).unwrap_or_default();
                value["notes"] = [earlier, notes].concat().into();
            }
            change_strings(&mut value, &redact);
            (value.to_string(), None)
        }
        Err(error) => (finish([error.to_string()].into_iter().chain(notes).chain(error.evidence).collect()), None),
    };
    Reply { text, image, is_error, ..Reply::default() }
}

/// Leaves its names and numbers as they are.
pub fn change_strings(value: &mut Value, change: &dyn Fn(&str) -> String) {
    let inner: Vec<_> = match value {
        Value::String(text) => return *text = change(text),
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    for value in inner {
        change_strings(value, change);
    }
}

/// Cuts the middle, since the end closes the fence and says how to go on.
fn within_limit(text: String) -> String {
    const END: usize = 1000;
    const CUT: &str = "\n[cut here: the reply was too long; ask for less at a time]\n";
    if text.len() <= LONGEST_REPLY {
        return text;
    }
    let end = &text[text.ceil_char_boundary(text.len() - END)..];
    let whole_lines = end.split_once('\n').map_or("", |(_, lines)| lines);
    [&text[..text.floor_char_boundary(LONGEST_REPLY - END - CUT.len())], CUT, whole_lines].concat()
}

/// Reads again with fewer characters while they take too many bytes, so that the reply's offset still leads on.
/// `room` is for the content, in bytes.
pub async fn fitting<Read: Future<Output = Result<String>>>(
    mut max_chars: u32,
    room: u32,
    read: impl Fn(u32) -> Read,
) -> Result<String> {
    loop {
        let text = read(max_chars).await?;
        let fewer = (text.chars().count() * room as usize / text.len().max(1)) as u32;
        if text.len() <= (room + room / 16) as usize || fewer >= max_chars {
            return Ok(text);
        }
        max_chars = fewer;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_reply_keeps_its_closing_lines() {
        let cut = within_limit("é line\n".repeat(20_000) + "<<end>>");
        assert!(cut.len() <= LONGEST_REPLY && cut.ends_with("é line\n<<end>>") && cut.contains("[cut here"));
    }
}
