//! The text of a page or a PDF: a stretch of it, or the passages that hold some words.

mod passages;

use foxhand_protocol::{
    Result,
    page::{Locator, PageState, PageText, ReadText},
    text::quote,
    tools::ReadFormat,
};
use foxhand_render as render;

use self::passages::Source;
use crate::{files::pdf, locate::scope, tab::Tab};

pub const USUAL_CHARS: u32 = 8000;
/// How much of a text `find` searches.
const MOST_SEARCHED: u32 = 5_000_000;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    /// A part of the page, or the ref of a kept PDF.
    pub target: Option<Locator>,
    /// Words that a passage must hold.
    pub find: Option<String>,
    pub format: ReadFormat,
    /// `None` starts at the URL's anchor.
    pub offset: Option<u32>,
    pub max_chars: Option<u32>,
}

/// The page that was read, and its text for a reply, with how to read on.
pub async fn read(tab: &Tab<'_>, reading: &Reading) -> Result<(PageState, String)> {
    let max_chars = reading.max_chars.unwrap_or(USUAL_CHARS);
    let Some(words) = &reading.find else {
        let (read, _) = text_of(tab, reading, reading.offset, max_chars).await?;
        let mut reply = render::fence(&render::page_text(&read.text));
        if let Some(selection) = read.selection.as_deref().filter(|_| tab.browser.is_everyday()) {
            reply =
                format!("The user has selected:\n{}\nThe page:\n{reply}", render::fence(&render::page_text(selection)));
        }
        if read.offset > 0 {
            reply += &format!("\nThis starts at character {}; offset=0 reads from the top.", read.offset);
        }
        if let Some(next) = read.next {
            reply += &format!("\nMore follows: use browser_read with offset={next}.");
        }
        return Ok((read.page, reply));
    };
    let (read, source) = text_of(tab, reading, Some(0), MOST_SEARCHED).await?;
    let found = passages::find(&read.text, source, words, reading.offset.unwrap_or_default(), max_chars);
    let mut reply = match found.count {
        0 => format!("No passage holds {}.", quote(words)),
        _ => render::fence(&render::page_text(&found.text)),
    };
    if let Some(next) = found.next {
        reply += &format!("\n{} passages hold the words: for the rest, call again with offset={next}.", found.count);
    }
    if let Some(end) = read.next {
        reply += &format!("\nOnly the first {end} characters were searched.");
    }
    Ok((read.page, reply))
}

async fn text_of(tab: &Tab<'_>, reading: &Reading, offset: Option<u32>, max_chars: u32) -> Result<(PageText, Source)> {
    let from = offset.unwrap_or_default();
    if let Some(Locator::Ref { reference }) = &reading.target
        && pdf::is_reference(reference)
    {
        return Ok((pdf::read_kept(tab, reference.clone(), from, max_chars).await?, Source::Pdf));
    }
    let scope = scope(tab, reading.target.clone()).await?;
    let read = tab.read(ReadText { scope, format: reading.format, offset, max_chars }).await?;
    if read.page.pdf {
        return Ok((pdf::read(tab, from, max_chars).await?, Source::Pdf));
    }
    Ok((read, Source::Page))
}
