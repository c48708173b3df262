//! The text of PDFs, and the list of those that the extension keeps.

mod extraction;
mod form;
mod isolation;
mod order;
mod page;

pub use extraction::is_pdf;
use foxhand_browser::Browser;
use foxhand_protocol::{
    Code, Error, Result,
    network::{KeptPdf, ListPdfs, SendFile},
    page::{PageState, PageText},
    step::Allowance,
    text::head,
};
pub use isolation::pdf_text_main;
use url::Url;

use super::incoming;
use crate::{call::Call, site_gate::SiteGate, tab::Tab};

const LARGEST_READ: u64 = 100_000_000;

/// Whether a `ref` names a kept PDF, as `pdf3` does.
pub fn is_reference(reference: &str) -> bool {
    reference.strip_prefix("pdf").is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The text of the PDF that the tab shows.
pub async fn read(tab: &Tab<'_>, offset: u32, max_chars: u32) -> Result<PageText> {
    // A tool gets as far as a local file only under --allow-file-urls.
    let local =
        Url::parse(&tab.url()).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
    let (page, bytes) = match local {
        Some(path) => {
            let unreadable =
                |cause| Error::new(Code::NotFound, format!("The file cannot be read: {cause}."), "Check its path.");
            incoming::check_size(path.metadata().map_err(unreadable)?.len(), LARGEST_READ)?;
            let title = path.file_name().unwrap_or_default().to_string_lossy().into();
            (
                PageState { url: tab.url(), title, ..PageState::default() },
                tokio::fs::read(path).await.map_err(unreadable)?,
            )
        }
        None => receive(tab, SendFile::Shown).await?,
    };
    excerpt(tab, page, bytes, offset, max_chars).await
}

/// The text of a kept PDF, whatever the tab shows by now.
pub async fn read_kept(tab: &Tab<'_>, reference: String, offset: u32, max_chars: u32) -> Result<PageText> {
    let (page, bytes) = receive(tab, SendFile::Kept { reference }).await?;
    excerpt(tab, page, bytes, offset, max_chars).await
}

async fn receive(tab: &Tab<'_>, source: SendFile) -> Result<(PageState, Vec<u8>)> {
    let mut bytes = Vec::new();
    let mut gate = tab.gate(Allowance::Moving);
    let source = gate.pass_fetch(source, None).await?;
    let (file, _) = incoming::receive(tab, &mut gate, source, LARGEST_READ, |_, part| {
        bytes.extend_from_slice(part);
        Ok(())
    })
    .await?;
    Ok((PageState { url: file.url, title: file.name, ..PageState::default() }, bytes))
}

async fn excerpt(tab: &Tab<'_>, page: PageState, bytes: Vec<u8>, offset: u32, max_chars: u32) -> Result<PageText> {
    let end = offset.saturating_add(max_chars);
    let text = tab.call.bounded(isolation::text_of(bytes, end)).await?;
    let rest = &text[head(&text, offset as usize).len()..];
    let shown = head(rest, max_chars as usize);
    let next = (shown.len() < rest.len()).then_some(end);
    Ok(PageText { page, text: shown.into(), offset, next, selection: None })
}

/// `recentPdfs` of `browser_status`, without those of sites that are closed to the client.
pub async fn recent(call: &Call, browser: &Browser) -> Result<Vec<KeptPdf>> {
    let gate = SiteGate::new(call, browser);
    let mut kept = call.bounded(browser.link.ask(ListPdfs {}, None)).await?;
    kept.retain(|pdf| gate.is_open(&pdf.url));
    Ok(kept)
}
