//! Prints a web page to a PDF file.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use foxhand_browser::bidi::Print;
use foxhand_platform::paths::save_new;
use foxhand_protocol::{Code, Error, Result, link::OfferPdf};

use crate::tab::Tab;

/// How long the user has to choose a place.
const CHOOSING_MS: u32 = 35_000;

/// Returns the sentence that says where it went.
pub async fn print(tab: &Tab<'_>, path: &Path) -> Result<String> {
    let Some(dedicated) = tab.browser.dedicated() else { return offer(tab, path).await };
    let request = Print { context: dedicated.context_of(tab.id, 0).await?, background: true };
    let printed = tab.attend(dedicated.call(&request)).await?;
    let bytes = BASE64_STANDARD.decode(printed.data).map_err(Error::internal)?;
    let saved = save_new(path, &bytes)?.display().to_string();
    tab.call.amend_record(|record| record.summary.clone_from(&saved));
    Ok(format!("Saved {saved}: {} bytes, the page as printed.", bytes.len()))
}

async fn offer(tab: &Tab<'_>, path: &Path) -> Result<String> {
    const WHY: &str =
        "The everyday Firefox prints to PDF only through its own dialog, where the user chooses the place.";
    let name = path.file_name().unwrap_or_default().to_string_lossy().into();
    match tab.attend(tab.browser.link.ask(OfferPdf { name, wait_ms: CHOOSING_MS }, Some(tab.id))).await? {
        Some(true) => Ok(format!("{WHY} They saved it; Firefox does not tell where.")),
        Some(false) => Err(Error::new(Code::NotAllowed, format!("{WHY} They did not save it."), "Ask them first.")),
        None => Err(Error::new(Code::NeedsApproval, format!("{WHY} It is still open."), "Ask them to answer it.")),
    }
}
