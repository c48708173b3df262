//! Text files as people's editors save them.

use std::path::Path;

use foxhand_protocol::{Code, Error};

use crate::files::{read_if_present, write_atomically};

/// A file's text, with no byte order mark and with `\n` ending its lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextFile {
    pub text: String,
    crlf: bool,
}

impl TextFile {
    /// Reads UTF-8 or UTF-16. `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        let Some(bytes) = read_if_present(path)? else { return Ok(None) };
        Self::decode(&bytes).map(Some).map_err(|line| {
            let what = format!("{}, line {line}: the text is neither UTF-8 nor UTF-16.", path.display());
            Error::new(Code::BadSettings, what, "Save the file as UTF-8.")
        })
    }

    /// Fails with the number of the first line that is not text.
    pub fn decode(bytes: &[u8]) -> Result<Self, usize> {
        let decoded = match bytes {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
            _ => str::from_utf8(bytes)
                .map(str::to_owned)
                .map_err(|fault| 1 + bytes[..fault.valid_up_to()].iter().filter(|byte| **byte == b'\n').count()),
        }?;
        // Some DOS tools end a file with Ctrl-Z.
        let text = decoded.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        Ok(Self {
            text: text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"),
            crlf: text.contains("\r\n"),
        })
    }

    /// Replaces the file with `text` as UTF-8 with no byte order mark, keeping its line endings.
    pub fn replace(&self, path: &Path, text: &str) -> Result<(), Error> {
        let text = if self.crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        write_atomically(path, text.as_bytes())
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, usize> {
    let (pairs, rest) = bytes.as_chunks();
    let line_after = |text: &str| 1 + text.matches('\n').count();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| line_after(&text))?);
    }
    if rest.is_empty() { Ok(text) } else { Err(line_after(&text)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "a = \"é\"\nb = 2\n";
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 6] = [
            text.into(),
            text.replace('\n', "\r").into(),
            windows.clone().into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(TextFile::decode(&bytes).unwrap().text, text);
        }
    }

    #[test]
    fn a_legacy_encoding_is_refused_by_line() {
        assert_eq!(TextFile::decode(b"a = 1\nb = \"\xe9\"\n"), Err(2));
    }
}
