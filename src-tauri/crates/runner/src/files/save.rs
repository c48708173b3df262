//! Saves a file from the browser to the disk.

use std::path::Path;

use foxhand_platform::paths::{NewFile, safe_file_name};
use foxhand_policy::schemes;
use foxhand_protocol::{
    Code, Error, Result,
    network::{FileHead, SendFile},
    page::{Control, Locator, Settle},
    text::{one_line, shorten},
};
use url::Url;

use super::{destination::Destination, incoming, pdf, printing::print};
use crate::{gate::Gate, locate::locate, tab::Tab};

const LARGEST_FILE: u64 = 1_000_000_000;
/// A control carries only the start of a longer address, and of any `data:` one.
const LONGEST_HREF: usize = 1999;

/// Returns the sentence that says where it went.
pub async fn save(
    tab: &Tab<'_>,
    gate: &mut Gate<'_>,
    link: Option<&Locator>,
    source: Option<String>,
    path: Option<String>,
) -> Result<String> {
    let call = tab.call;
    let rules = call.path_rules()?;
    let destination = match path {
        Some(typed) => Destination::new(&rules, &typed)?,
        None => Destination::Folder(rules.downloads().into()),
    };
    let link = match link {
        Some(locator) => Some(locate(tab, locator, None).await?),
        None => None,
    };
    let (source, is_called_pdf) = match (&link, source) {
        (Some(link), _) => link_target(tab, &link.receiver)?,
        (None, Some(reference)) if pdf::is_reference(&reference) => (SendFile::Kept { reference }, true),
        (None, Some(typed)) => at_address(tab, &typed)?,
        (None, None) => (SendFile::Shown, names_pdf(&tab.url())),
    };
    let pdf_path = Some(destination.path("")).filter(|path| !path.is_dir() && ends_in_pdf(path));
    if let Some(path) = pdf_path.as_ref().filter(|_| matches!(source, SendFile::Shown) && !is_called_pdf)
        && !tab.read(Settle {}).await?.pdf
    {
        return print(tab, path).await;
    }
    let source = gate.pass_fetch(source, link.as_ref()).await?;
    let wants_pdf = is_called_pdf || pdf_path.is_some();

    let start = |head: &FileHead, bytes: &[u8]| {
        check_content(head, bytes, wants_pdf)?;
        NewFile::create(&destination.path(&file_name(head, bytes)))
    };
    let mut file = None;
    let (head, size) = incoming::receive(tab, gate, source, LARGEST_FILE, |head, bytes| match &mut file {
        None => file.insert(start(head, bytes)?).append(bytes),
        Some(file) => file.append(bytes),
    })
    .await?;
    let saved = file.map_or_else(|| start(&head, &[]), Ok)?.finish()?.display().to_string();
    call.amend_record(|record| record.summary.clone_from(&saved));
    let copy = if head.kept { "the copy kept as it arrived from" } else { "from" };
    Ok(format!("Saved {saved}: {size} bytes, {copy} {}", shorten(&one_line(&head.url), 300)))
}

/// With whether the link promises a PDF.
fn link_target(tab: &Tab<'_>, control: &Control) -> Result<(SendFile, bool)> {
    let is_usable =
        |href: &&String| (href.starts_with("http") || href.starts_with("blob:")) && href.len() < LONGEST_HREF;
    let Some(href) = control.href.as_ref().filter(is_usable) else {
        let message = format!("{} has no address that can be fetched.", tab.mention(control));
        return Err(Error::new(
            Code::NotActionable,
            message,
            "Click it; the reply names the PDF or download that follows.",
        ));
    };
    let (source, is_called_pdf) = at_address(tab, href)?;
    Ok((source, is_called_pdf || control.name.trim().eq_ignore_ascii_case("pdf")))
}

/// Takes an address as a snapshot shows it, relative to the page, or as a person types it.
fn at_address(tab: &Tab<'_>, typed: &str) -> Result<(SendFile, bool)> {
    let typed = typed.trim();
    let joined = Url::parse(&tab.url())
        .ok()
        .filter(|_| typed.starts_with(['/', '.', '?']))
        .and_then(|page| page.join(typed).ok());
    let url = joined.map_or_else(|| schemes::complete(typed), Ok)?;
    if !matches!(url.scheme(), "http" | "https" | "blob" | "data") {
        let message = format!("browser_save does not fetch {}: addresses.", shorten(url.scheme(), 30));
        return Err(Error::new(Code::NotAllowed, message, "Give an http or https address."));
    }
    let is_called_pdf = names_pdf(url.as_str());
    Ok((SendFile::Address { url: url.into() }, is_called_pdf))
}

fn names_pdf(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| !url.cannot_be_a_base() && ends_in_pdf(url.path().as_ref()))
}

fn ends_in_pdf(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"))
}

/// Sites answer a lapsed session with their login page, and a status that says all is well.
fn check_content(head: &FileHead, start: &[u8], wants_pdf: bool) -> Result<()> {
    if pdf::is_pdf(start) {
        return Ok(());
    }
    let wants_pdf = wants_pdf || head.mime_type == "application/pdf" || ends_in_pdf(head.name.as_ref());
    let markup = String::from_utf8_lossy(start).to_lowercase().replace(['"', '\''], "");
    let is_page = head.mime_type.contains("html") || markup.trim_start().starts_with('<');
    let is_login = is_page && markup.contains("type=password");
    let (sent, next) = match (is_login, is_page) {
        (true, _) if wants_pdf || head.redirected => ("a login page", "Log in, then save it again."),
        _ if !wants_pdf => return Ok(()),
        (_, true) => ("a web page", "Open the address with browser_navigate to see what it says."),
        (_, false) => ("something else", "Check the address, and the ending of `path`."),
    };
    let wanted = if wants_pdf { "a PDF" } else { "the file" };
    let message = format!(
        "The site sent {sent} instead of {wanted}, from {}. Nothing was saved.",
        shorten(&one_line(&head.url), 300)
    );
    Err(Error::new(Code::NotFound, message, next))
}

/// The site's name, made safe, with an ending that says what the file is.
fn file_name(head: &FileHead, start: &[u8]) -> String {
    let name = safe_file_name(&head.name);
    let known = mime_guess::from_path(&name).first().is_some();
    let ending = match head.mime_type.as_str() {
        _ if pdf::is_pdf(start) => Some("pdf").filter(|_| !ends_in_pdf(name.as_ref())),
        "text/html" => Some("html").filter(|_| !name.ends_with(".html") && !name.ends_with(".htm")),
        _ if known => None,
        "application/octet-stream" => None,
        "text/plain" => Some("txt").filter(|_| !name.contains('.')),
        other => {
            let endings = mime_guess::get_mime_extensions_str(other).unwrap_or_default();
            endings.iter().find(|ending| other.ends_with(*ending)).or(endings.first()).copied()
        }
    };
    ending.map_or_else(|| name.clone(), |ending| format!("{name}.{ending}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn head(name: &str, mime_type: &str) -> FileHead {
        FileHead { name: name.into(), mime_type: mime_type.into(), ..FileHead::default() }
    }

    #[test]
    fn a_name_ends_in_what_the_file_is() {
        for (name, mime_type, start, saved) in [
            ("invoice.php", "application/octet-stream", "%PDF-1.4", "invoice.php.pdf"),
            ("A.PDF", "application/pdf", "%PDF-1.4", "A.PDF"),
            ("../../.profile", "text/plain", "", "profile.txt"),
            ("export", "text/csv", "", "export.csv"),
            ("photo", "image/jpeg", "", "photo.jpeg"),
            ("data.csv", "text/plain", "", "data.csv"),
            ("", "text/html", "", "download.html"),
        ] {
            assert_eq!(file_name(&head(name, mime_type), start.as_bytes()), saved);
        }
    }

    #[test]
    fn a_login_page_is_saved_only_when_it_is_what_was_asked_for() {
        let (page, login) = (head("login", "text/html"), b"<p>%PDF-1.4<input type='password'>");
        assert!(check_content(&page, login, false).is_ok());
        assert!(check_content(&page, login, true).is_err());
        assert!(check_content(&head("a", "application/pdf"), login, false).is_err());
        assert!(check_content(&FileHead { redirected: true, ..page }, login, false).is_err());
    }
}
