//! What a piece of text may stand for, once a page has encoded it for an address, for HTML or for JSON.

/// An address within an address within an address.
const DEEPEST: usize = 3;

/// Each character that the text may begin with, and how many bytes spell it.
pub fn readings(text: &str) -> impl Iterator<Item = (char, usize)> {
    let first = text.chars().next();
    let escapes = match first {
        Some('%') => (0..DEEPEST).filter_map(|depth| percent_escape(text, depth)).chain(code_point(text)).collect(),
        Some('&') => (0..DEEPEST).filter_map(|depth| entity(text, depth)).collect(),
        Some('\\') => json_escape(text).into_iter().collect(),
        _ => Vec::new(),
    };
    first.map(|first| (first, first.len_utf8())).into_iter().chain(escapes)
}

/// What pages put between the groups of a number, and what encodings put in place of a space or before a sign.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || "-+.\\|·–\u{ad}\u{200b}".contains(character)
}

fn percent_escape(text: &str, depth: usize) -> Option<(char, usize)> {
    let start = format!("%{}", "25".repeat(depth));
    let (mut rest, mut bytes) = (text, Vec::new());
    while bytes.len() < 4 {
        let (digits, after) = rest.strip_prefix(&start)?.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        rest = after;
        if let Ok(whole) = str::from_utf8(&bytes) {
            return Some((whole.chars().next()?, text.len() - rest.len()));
        }
    }
    None
}

/// `%E9` and `%u20AC`, as JavaScript's `escape` and pages in Latin-1 write them.
fn code_point(text: &str) -> Option<(char, usize)> {
    let digits = if text.starts_with("%u") { 2..6 } else { 1..3 };
    Some((char::from_u32(u32::from_str_radix(text.get(digits.clone())?, 16).ok()?)?, digits.end))
}

fn entity(text: &str, depth: usize) -> Option<(char, usize)> {
    let rest = text.strip_prefix(&format!("&{}", "amp;".repeat(depth)))?;
    let name = &rest[..rest.bytes().take(10).position(|byte| byte == b';')?];
    let decoded = html_escape::decode_html_entities(&format!("&{name};")).parse().ok()?;
    Some((decoded, text.len() - rest.len() + name.len() + 1))
}

fn json_escape(text: &str) -> Option<(char, usize)> {
    // A character beyond the basic plane takes two escapes.
    [6, 12]
        .into_iter()
        .find_map(|length| Some((serde_json::from_str::<char>(&format!("\"{}\"", text.get(..length)?)).ok()?, length)))
}
