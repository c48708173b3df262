//! From the bytes of a PDF to its text.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pdfboss_core::{Document, Error};
use serde::{Deserialize, Serialize};

use super::page::Reader;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    NotPdf,
    Encrypted,
    Damaged,
    NoText,
    TooDemanding,
}

/// Readers allow some bytes before the header, but markup that merely quotes one is no PDF.
pub fn is_pdf(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(1024)];
    let header = start.windows(5).position(|window| window == b"%PDF-");
    header.is_some_and(|at| !start[..at].iter().any(|byte| b"<{[".contains(byte)))
}

/// Whole pages from the first on, until there are more than `wanted` characters.
pub fn extract(bytes: &[u8], wanted: usize) -> Result<String, Obstacle> {
    if !is_pdf(bytes) {
        return Err(Obstacle::NotPdf);
    }
    // Loading decrypts a file that needs no password to open.
    let document = Document::load(bytes.to_vec())
        .map_err(|error| if matches!(error, Error::Encrypted) { Obstacle::Encrypted } else { Obstacle::Damaged })?;
    if document.is_locked() {
        return Err(Obstacle::Encrypted);
    }
    let (reader, count) = (Reader::new(&document), document.page_count());
    let (mut text, mut length, mut has_text, mut is_damaged) = (String::new(), 0, false, count == 0);
    for number in 1..=count {
        // One page that the library panics on must not cost the others.
        let page = catch_unwind(AssertUnwindSafe(|| reader.text_of(number - 1))).ok().flatten();
        is_damaged |= page.is_none();
        has_text |= page.as_ref().is_some_and(|page| !page.is_empty());
        let page = match page.as_deref() {
            None => "[This page could not be read.]",
            Some("") => "[This page holds no text.]",
            Some(page) => page,
        };
        let section = if count > 1 { format!("## Page {number} of {count}\n{page}\n\n") } else { page.into() };
        length += section.chars().count();
        text += &section;
        if has_text && length > wanted.saturating_add(2) {
            break;
        }
    }
    match (has_text, is_damaged) {
        (true, _) => Ok(text.trim_end().into()),
        (false, true) => Err(Obstacle::Damaged),
        (false, false) => Err(Obstacle::NoText),
    }
}
