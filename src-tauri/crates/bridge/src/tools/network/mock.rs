//! The `mock` argument of `browser_network`.

use foxhand_browser::Mock;
use foxhand_protocol::{Code, Error, Result, TabId, text::quote};
use foxhand_runner::{call::Call, holding::hold, tab::Tab};

pub async fn set(
    call: &Call,
    tab_id: Option<TabId>,
    url_part: String,
    status: Option<u32>,
    body: Option<String>,
) -> Result<String> {
    let status = status.or(body.as_ref().map(|_| 200));
    if status.is_some_and(|status| status != 0 && !(200..600).contains(&status)) {
        return Err(Error::bad_argument(
            "A mock cannot have that `status`.",
            "Give 200 to 599, or 0 to fail requests.",
        ));
    }
    let tab = hold(call, tab_id).await?;
    let dedicated = tab.dedicated("Mocking a request")?;
    let done = if let Some(status) = status {
        tab.refuse_near_login("Mocking a request", None).await?;
        let mock = Mock { url_part, status: status as u16, body: body.unwrap_or_default() };
        tab.attend(dedicated.add_mock(tab.id, mock)).await?;
        "The mock holds in this tab from now on. Give `mock` alone to end it."
    } else if tab.attend(dedicated.remove_mock(tab.id, Some(&url_part))).await? {
        "The mock has ended."
    } else {
        let message = format!("This tab has no mock for {}.{}", quote(&url_part), in_force(&tab).await);
        return Err(Error::new(Code::NotFound, message, "To make one, give `status` or `body`."));
    };
    Ok(format!("{done}{}", in_force(&tab).await))
}

/// A line to end a reply with, if the tab has mocks.
pub async fn in_force(tab: &Tab<'_>) -> String {
    let Some(dedicated) = tab.browser.dedicated() else { return String::new() };
    let describe = |mock: &Mock| match mock.status {
        0 => format!("{} fails", quote(&mock.url_part)),
        status => format!("{} gives {status}", quote(&mock.url_part)),
    };
    let mocks: Vec<_> = dedicated.mocks(tab.id).await.iter().map(describe).collect();
    if mocks.is_empty() { String::new() } else { format!("\nMocked: {}.", mocks.join(", ")) }
}
