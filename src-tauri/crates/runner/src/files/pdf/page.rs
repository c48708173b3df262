//! One page of a PDF as text, with its tables in rows and its form filled in.

use pdfboss_core::{Document, FormField};
use pdfboss_output::{Block, Cell, Output, PageLayout, Text, page_layout_with_rulings, retain_spans_on_page};
use pdfboss_text::{FontCache, ReadingOrder, TextSpan, extract_spans_and_rulings_reporting_cached};

use super::{form, order};

pub struct Reader<'a> {
    document: &'a Document,
    fonts: FontCache,
    fields: Vec<FormField>,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, fonts: FontCache::default(), fields: document.form_fields() }
    }

    /// `None` if it is damaged.
    pub fn text_of(&self, index: usize) -> Option<String> {
        let page = self.document.page(index).ok()?;
        let read = extract_spans_and_rulings_reporting_cached(self.document, &page, &self.fonts, ReadingOrder::Content);
        let (mut spans, rulings, report) = read.ok()?;
        retain_spans_on_page(&mut spans, &page);
        if spans.is_empty() && !report.skipped.is_empty() {
            return None;
        }
        spans.iter_mut().for_each(narrow_emoji);
        mark_raised_numbers(&mut spans);
        let unplaced = form::fill_in(&mut spans, &self.fields, &self.document.annotations(&page));
        let mut blocks = page_layout_with_rulings(&spans, &rulings, report.order).blocks;
        if spans.iter().all(|span| span.rotate == 0) {
            blocks = order::top_down(blocks);
        }
        let text = blocks.into_iter().map(block_text).chain(unplaced).collect::<Vec<_>>().join("\n");
        Some(text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
    }
}

/// The library takes an emoji for as wide as its characters, which would join its cell with the next.
fn narrow_emoji(span: &mut TextSpan) {
    if span.logical && span.rotate == 0 && !span.text.contains(char::is_alphanumeric) {
        span.end_x = span.end_x.min(span.x + span.size * 1.25);
        span.bbox.x1 = span.bbox.x1.min(span.end_x);
    }
}

/// A footnote's mark, an exponent or raised cents would read as further digits of the number before them.
fn mark_raised_numbers(spans: &mut [TextSpan]) {
    for at in 1..spans.len() {
        let (before, span) = (&spans[at - 1], &spans[at]);
        let is_beside = (span.x - before.end_x).hypot(span.y - before.end_y) < before.size * 0.7
            && span.x - before.end_x < before.size * 0.2;
        let is_number = before.text.ends_with(char::is_numeric) && span.text.starts_with(char::is_numeric);
        let is_raised = span.y - before.end_y > before.size * 0.15;
        if is_number && is_beside && span.size < before.size * if is_raised { 0.95 } else { 0.8 } {
            spans[at].text.insert(0, '^');
            spans[at].glyph_x = Box::default();
        }
    }
}

fn block_text(block: Block) -> String {
    match block {
        Block::Table { rows, .. } => rows.iter().map(|row| row_text(row)).collect::<Vec<_>>().join("\n"),
        block => Text.render(&[PageLayout { blocks: vec![block] }]),
    }
}

/// An empty cell keeps its place, so that the others stay under their headings.
fn row_text(cells: &[Cell]) -> String {
    let cell = |cell: &Cell| {
        let text: String = cell.line.iter().flat_map(|line| &line.inlines).map(|part| part.text.as_str()).collect();
        format!(" {} {}", text.trim(), "|".repeat(cell.colspan.max(1).into())).replacen("  ", " ", 1)
    };
    format!("|{}", cells.iter().map(cell).collect::<String>())
}
