//! A file that the extension sends in parts.

use base64::{Engine, prelude::BASE64_STANDARD};
use foxhand_protocol::{
    Code, Error, Result,
    network::{FileHead, SendFile},
};

use crate::{
    gate::{Approved, Gate},
    tab::Tab,
};

/// Hands each part to `take`. Every part but the last is at least a megabyte, so the first shows what the file is.
pub async fn receive(
    tab: &Tab<'_>,
    gate: &mut Gate<'_>,
    source: Approved<SendFile>,
    largest: u64,
    mut take: impl FnMut(&FileHead, &[u8]) -> Result<()> + Send,
) -> Result<(FileHead, u64)> {
    let (mut head, mut received) = (None::<FileHead>, 0);
    let mut store = |part: &str| {
        let bytes = BASE64_STANDARD.decode(part).map_err(Error::internal)?;
        let Some(head) = &head else {
            let first: &FileHead = head.insert(serde_json::from_slice(&bytes).map_err(Error::internal)?);
            return check_size(first.size.unwrap_or_default(), largest);
        };
        received += bytes.len() as u64;
        check_size(received, largest)?;
        take(head, &bytes)
    };
    let head = tab.perform(&source, gate, Some(&mut store)).await.1?;
    if head.size.is_some_and(|size| received < size) {
        return Err(Error::new(
            Code::NavigationFailed,
            "The file broke off before its end, so nothing was saved.",
            "Try again.",
        ));
    }
    Ok((head, received))
}

pub fn check_size(bytes: u64, largest: u64) -> Result<()> {
    if bytes <= largest {
        return Ok(());
    }
    let message = format!("The file is larger than the limit of {} MB.", largest / 1_000_000);
    Err(Error::new(Code::TooLarge, message, "Ask the user to open or download it in Firefox."))
}
