//! From the bytes of a PDF to its text.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pdf_extract::{Document, PlainTextOutput, output_doc_page};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    NotPdf,
    Encrypted,
    Damaged,
    NoText,
    TooDemanding,
}

/// Whole pages from the first on, until there are more than `wanted` characters.
pub fn extract(bytes: &[u8], wanted: usize) -> Result<String, Obstacle> {
    if !super::is_pdf(bytes) {
        return Err(Obstacle::NotPdf);
    }
    // Loading decrypts a file that needs no password to open.
    let document = Document::load_mem(bytes).map_err(|_| {
        if bytes.windows(8).any(|window| window == b"/Encrypt") { Obstacle::Encrypted } else { Obstacle::Damaged }
    })?;
    if document.is_encrypted() {
        return Err(Obstacle::Encrypted);
    }
    let count = document.get_pages().len() as u32;
    let (mut text, mut length, mut has_text, mut is_damaged) = (String::new(), 0, false, count == 0);
    for number in 1..=count {
        let page = page_text(&document, number);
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

/// The library panics on much that it does not know, and one such page must not cost the others.
fn page_text(document: &Document, number: u32) -> Option<String> {
    let mut text = String::new();
    let output = || output_doc_page(document, &mut PlainTextOutput::new(&mut text), number);
    catch_unwind(AssertUnwindSafe(output)).ok()?.ok()?;
    Some(text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
}
