//! Which addresses tools may open, and what a person means by one without a scheme.

use foxhand_protocol::{Code, Error, Result, text::shorten};
use url::{Host, Url};

pub fn complete(typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let invalid = |cause| {
        Error::bad_argument(
            format!("{:?} is not a URL: {cause}.", shorten(typed, 200)),
            "Give one such as https://example.com/.",
        )
    };
    if has_scheme(typed) {
        return Url::parse(typed).map_err(invalid);
    }
    let bare = typed.strip_prefix("//").unwrap_or(typed);
    if bare.starts_with(['/', '\\', '.', '~']) {
        return Err(invalid(url::ParseError::RelativeUrlWithoutBase));
    }
    let plain = Url::parse(&format!("http://{bare}")).map_err(invalid)?;
    let names_plain_port = bare.split(['/', '?', '#']).next().is_some_and(|host| host.ends_with(":80"));
    if is_local(&plain) || names_plain_port {
        Ok(plain)
    } else {
        Url::parse(&format!("https://{bare}")).map_err(invalid)
    }
}

/// `localhost:3000` has none, whatever a URL parser thinks.
fn has_scheme(typed: &str) -> bool {
    let Some((scheme, rest)) = typed.split_once(':') else { return false };
    let port = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let is_port = !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    !is_port && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
}

/// Such hosts seldom have a certificate.
fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => {
            !name.contains('.') || [".localhost", ".local", ".test"].iter().any(|end| name.ends_with(end))
        }
        _ => url.port() != Some(443),
    }
}

pub fn check_scheme(url: &str, allow_files: bool) -> Result<()> {
    let scheme = url.split(':').next().unwrap_or_default();
    match scheme {
        "http" | "https" => Ok(()),
        "about" if url.split(['#', '?']).next() == Some("about:blank") => Ok(()),
        "file" if allow_files => Ok(()),
        "file" => Err(Error::new(
            Code::NotAllowed,
            "Local files are closed to tools.",
            "The user can start Foxhand with --allow-file-urls.",
        )),
        _ => Err(Error::new(
            Code::NotAllowed,
            format!("Tools do not work on {}: pages.", shorten(scheme, 30)),
            "Open an http or https address with browser_navigate.",
        )),
    }
}

/// As [`check_scheme`], for the page that a tab already shows. A site may have opened one of its own blobs there.
pub fn check_shown(url: &str, allow_files: bool) -> Result<()> {
    if ["about:newtab", "about:home"].contains(&url) {
        return Ok(());
    }
    check_scheme(url.strip_prefix("blob:").unwrap_or(url), allow_files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adds_the_scheme_that_a_person_means() {
        for (typed, meant) in [
            (" example.com/a?b=c:d ", "https://example.com/a?b=c:d"),
            ("example.com:8443", "https://example.com:8443/"),
            ("example.com:80/a", "http://example.com/a"),
            ("localhost:3000/x", "http://localhost:3000/x"),
            ("127.0.0.1:8000", "http://127.0.0.1:8000/"),
            ("[::1]:8000", "http://[::1]:8000/"),
            ("HTTP://Example.com", "http://example.com/"),
            ("about:blank", "about:blank"),
        ] {
            assert_eq!(complete(typed).unwrap().as_str(), meant);
        }
        assert!(["", "two words", "/etc/hosts"].iter().all(|typed| complete(typed).is_err()));
    }

    #[test]
    fn opens_only_the_web() {
        for typed in ["javascript:alert(1)", "data:text/html,x", "about:config", "view-source:http://a", "FILE:///a"] {
            assert_eq!(check_scheme(complete(typed).unwrap().as_str(), false).unwrap_err().code, Code::NotAllowed);
        }
        assert!(check_scheme("file:///a", true).is_ok());
    }
}
