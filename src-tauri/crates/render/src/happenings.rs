//! Side effects, a line each. Whatever the page wrote in them is quoted.

use foxhand_protocol::{
    Code, Error,
    page::{Dialog, DownloadEnd, Happening},
    text::{one_line, quote, shorten},
};

fn quoted(text: &str) -> String {
    quote(&shorten(text, 300))
}

fn address(url: &str) -> String {
    shorten(&one_line(url), 300)
}

pub fn dialog_open(dialog: &Dialog) -> Error {
    let message = format!("The page's {} dialog is open: {}.", dialog.kind, quoted(&dialog.message));
    Error::new(Code::DialogOpen, message, "Answer it with browser_dialog.")
}

/// The page's messages come first.
pub fn notes(happenings: &[Happening]) -> Vec<String> {
    let (messages, others): (Vec<_>, Vec<_>) =
        happenings.iter().partition(|it| matches!(it, Happening::Message { .. }));
    messages.into_iter().chain(others).map(happening).collect()
}

pub fn happening(happening: &Happening) -> String {
    match happening {
        Happening::NewTab { tab_id, url, title } => {
            format!("A new tab opened: tabId {tab_id}, {} at {}", quoted(title), address(url))
        }
        Happening::Dialog { dialog, accepted: true } => {
            format!("The page's {} dialog was accepted: {}.", dialog.kind, quoted(&dialog.message))
        }
        Happening::Dialog { dialog, accepted: false } => {
            let retry = " To accept it, call browser_dialog and then repeat the action.";
            let retry = if dialog.kind == "alert" { "" } else { retry };
            format!("The page's {} dialog was dismissed: {}.{retry}", dialog.kind, quoted(&dialog.message))
        }
        Happening::Download { url, path: Some(path), .. } => {
            format!("A download began: Firefox saves {} as {}", address(url), quoted(path))
        }
        Happening::Download { url, name, path: None } => {
            format!(
                "A download began: {} from {} (Firefox may be asking the user where to put it)",
                quoted(name),
                address(url)
            )
        }
        Happening::DownloadEnded { path, end } => format!("The download of {} {}", quoted(path), download_end(end)),
        Happening::Pdf { reference, url, bytes } => {
            format!(
                "A PDF of {bytes} bytes arrived from {} and is kept: browser_read and browser_save take ref={reference}.",
                address(url)
            )
        }
        Happening::UncaughtError { message, source } => {
            format!("Uncaught error: {} at {}", quoted(message), address(source))
        }
        Happening::FailedRequest { method, url, status, body } => {
            let status = status.map_or_else(|| "no answer".into(), |status| status.to_string());
            format!("Failed request: {} {} gave {status}: {}", address(method), address(url), quoted(body))
        }
        Happening::Message { text, .. } => format!("The page says: {}", quoted(text)),
        Happening::Note { text } => one_line(text),
    }
}

fn download_end(end: &DownloadEnd) -> String {
    match end {
        DownloadEnd::Complete { bytes } => format!("is complete: {bytes} bytes."),
        DownloadEnd::Failed { cause } => {
            let why = match cause.as_str() {
                "USER_CANCELED" => "it was cancelled in Firefox",
                cause if cause.starts_with("FILE_") => "the file could not be written",
                _ => "the transfer broke off, or the disk is full",
            };
            format!("failed: {why}. No file was kept.")
        }
        DownloadEnd::Unasked { url } => {
            let way =
                if url.starts_with("http") { format!(" browser_save fetches {}", address(url)) } else { String::new() };
            format!("was stopped, since no action asked for it.{way}")
        }
        DownloadEnd::Cancelled => "had not ended, and was cancelled. No file was kept.".into(),
        DownloadEnd::StillRunning => "has not ended yet, and goes on in Firefox.".into(),
    }
}
