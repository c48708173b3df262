use foxhand_protocol::{Result, page::PageText};

use crate::{call::Call, visit::Visit};

/// The body of `foxhand pdf-text`.
pub fn pdf_text_main() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}

/// The text of the PDF that the tab shows.
pub async fn read(_: &Visit<'_>, _offset: u32, _max_chars: u32) -> Result<PageText> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}

/// `recentPdfs` of `browser_status`.
pub async fn recent(_: &Call, _: &foxhand_browser::Browser) -> Result<Vec<serde_json::Value>> {
    Ok(Vec::new())
}
