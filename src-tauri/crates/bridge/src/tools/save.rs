//! `browser_save`.

use std::path::Path;

use foxhand_platform::paths::{NewFile, safe_file_name};
use foxhand_protocol::{
    Code, Error, Result,
    network::{FileHead, SendFile},
    page::{Act, Locator},
    text::{one_line, shorten},
    tools::{Action, SaveArgs},
};
use url::Url;

use super::{destination::Destination, incoming, pdf};
use crate::{address, argument::given, call::Call, visit::Visit};

const LARGEST_FILE: u64 = 1_000_000_000;
/// A control carries only the start of a longer address, and of any `data:` one.
const LONGEST_HREF: usize = 1999;

pub async fn save(call: &Call, args: SaveArgs) -> Result<String> {
    let [reference, url, path] = [args.reference, args.url, args.path].map(given);
    if reference.is_some() && url.is_some() {
        return Err(Error::bad_argument("browser_save has two things to save.", "Give `ref` or `url`, or neither."));
    }
    let rules = call.path_rules()?;
    let destination = match path {
        Some(typed) => Destination::new(&rules, &typed)?,
        None => Destination::Folder(rules.downloads().into()),
    };
    let visit = call.visit(args.tab_id).await?;
    let (source, is_called_pdf) = match (reference, url) {
        (Some(reference), _) if pdf::is_reference(&reference) => (SendFile::Kept { reference }, true),
        (Some(reference), _) => link_target(&visit, &reference).await?,
        (None, Some(typed)) => {
            let found = at_address(&visit, &typed)?;
            if let SendFile::Address { url } = &found.0 {
                visit.approve_address(url).await?;
            }
            found
        }
        (None, None) => (SendFile::Shown, names_pdf(&visit.url())),
    };
    let wants_pdf = is_called_pdf || matches!(&destination, Destination::File(path) if ends_in_pdf(path));

    let start = |head: &FileHead, bytes: &[u8]| {
        check_content(head, bytes, wants_pdf)?;
        NewFile::create(&destination.path(&file_name(head, bytes)))
    };
    let mut file = None;
    let (head, size) = incoming::receive(&visit, source, LARGEST_FILE, |head, bytes| match &mut file {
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
async fn link_target(visit: &Visit<'_>, reference: &str) -> Result<(SendFile, bool)> {
    let control = visit.resolve(Locator::Node { node: visit.node(reference)? }).await?;
    let is_usable =
        |href: &&String| (href.starts_with("http") || href.starts_with("blob:")) && href.len() < LONGEST_HREF;
    let Some(href) = control.href.as_ref().filter(is_usable) else {
        let message = format!("{} has no address that can be fetched.", visit.mention(&control));
        return Err(Error::new(
            Code::NotActionable,
            message,
            "Click it; the reply names the PDF or download that follows.",
        ));
    };
    let (source, is_called_pdf) = at_address(visit, href)?;
    visit.approve_action(&control, &Act { action: Action::Click, ..Act::default() }).await?;
    Ok((source, is_called_pdf || control.name.trim().eq_ignore_ascii_case("pdf")))
}

/// Takes an address as a snapshot shows it, relative to the page, or as a person types it.
fn at_address(visit: &Visit<'_>, typed: &str) -> Result<(SendFile, bool)> {
    let typed = typed.trim();
    let joined = Url::parse(&visit.url())
        .ok()
        .filter(|_| typed.starts_with(['/', '.', '?']))
        .and_then(|page| page.join(typed).ok());
    let url = joined.map_or_else(|| address::complete(typed), Ok)?;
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
