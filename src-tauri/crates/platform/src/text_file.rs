//! Text files as people's editors save them.

use std::path::Path;

use foxhand_protocol::{Code, Error};

use crate::files::{failure, read_if_present, write_atomically};

/// A file's text, with no byte order mark and with `\n` ending its lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextFile {
    pub text: String,
    crlf: bool,
}

impl TextFile {
    /// Reads UTF-8, or what a byte order mark announces. `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        let Some(bytes) = read_if_present(path)? else { return Ok(None) };
        Self::decode(&bytes).map(Some).map_err(|line| {
            let what = format!("{}, line {line}: the text is not UTF-8.", path.display());
            Error::new(Code::BadSettings, what, "Save the file as UTF-8.")
        })
    }

    /// For a file that the user names, which must exist and may be the wrong one.
    pub fn read_up_to(path: &Path, most_bytes: u64) -> Result<Self, Error> {
        let found = path.metadata().map_err(|cause| failure("read", path, &cause))?;
        if found.len() > most_bytes || !found.is_file() {
            let what = format!("{} is not a file of at most {} MB.", path.display(), most_bytes / 1_000_000);
            return Err(Error::new(Code::TooLarge, what, "Check that it is the right one."));
        }
        Ok(Self::read(path)?.unwrap_or_default())
    }

    /// Fails with the number of the first line that is not text.
    pub fn decode(bytes: &[u8]) -> Result<Self, usize> {
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        if let Some(fault) = text.find(|c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER)) {
            return Err(1 + text[..fault].matches('\n').count());
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "a = \"é\"\nb = 2\n";
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 5] = [
            text.into(),
            text.replace('\n', "\r").into(),
            windows.clone().into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(TextFile::decode(&bytes).unwrap().text, text);
        }
    }

    #[test]
    fn an_unannounced_encoding_is_refused_by_line() {
        assert_eq!(TextFile::decode(b"a\0=\x001\0"), Err(1));
        assert_eq!(TextFile::decode(b"a = 1\nb = \"\xe9\"\n"), Err(2));
    }
}
