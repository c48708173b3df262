//! The parts of a URL that say something about a page.

use percent_encoding::percent_decode_str;

pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub fn without_fragment(url: &str) -> &str {
    url.split_once('#').map_or(url, |(document, _)| document)
}

pub fn fragment(url: &str) -> Option<&str> {
    url.split_once('#').map(|(_, fragment)| fragment).filter(|fragment| !fragment.is_empty())
}

pub fn query(url: &str) -> &str {
    without_fragment(url).split_once('?').map_or("", |(_, query)| query)
}

/// Scheme, host and port.
pub fn origin(url: &str) -> &str {
    let host = url.find("://").map_or(0, |at| at + 3);
    url[host..].find(['/', '?', '#']).map_or(url, |end| &url[..host + end])
}

pub fn path(url: &str) -> &str {
    url[origin(url).len()..].split(['?', '#']).next().unwrap_or_default()
}

/// The address up to the last slash of its path.
pub fn folder(url: &str) -> &str {
    &url[..origin(url).len() + path(url).rfind('/').map_or(0, |slash| slash + 1)]
}

/// The last part of the path that names something: `json` in `/library/json.html`, `book` in `/book/index.html`.
pub fn slug(url: &str) -> &str {
    let names = path(url).rsplit('/').map(|segment| match segment.rsplit_once('.') {
        Some((name, "html" | "htm" | "php" | "aspx" | "jsp" | "md")) => name,
        _ => segment,
    });
    names.into_iter().find(|name| !matches!(*name, "" | "index")).unwrap_or_default()
}

/// What an address ends by naming: its fragment, or else its slug.
pub fn ending(url: &str) -> &str {
    fragment(url).unwrap_or_else(|| slug(url))
}

/// Equal for two addresses of one place.
pub fn canonical(url: &str) -> String {
    let document = without_fragment(url);
    let document = document.strip_suffix("/index.html").unwrap_or(document).trim_end_matches('/');
    fragment(url).map_or_else(|| document.to_owned(), |fragment| format!("{document}#{fragment}"))
}

pub fn same_origin(one: &str, other: &str) -> bool {
    origin(one) == origin(other)
}

pub fn same_document(one: &str, other: &str) -> bool {
    canonical(without_fragment(one)) == canonical(without_fragment(other))
}

/// As a snapshot shows it: without the origin when that is the page's own.
pub fn relative<'a>(url: &'a str, page: &str) -> &'a str {
    if same_origin(url, page) { &url[origin(url).len()..] } else { url }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_falls_into_its_parts() {
        let url = "https://a.test:8/library/os.path.html?q=1/2#join";
        assert_eq!((origin(url), path(url)), ("https://a.test:8", "/library/os.path.html"));
        assert_eq!((slug(url), query(url), fragment(url)), ("os.path", "q=1/2", Some("join")));
        assert_eq!((folder(url), folder("https://a.test")), ("https://a.test:8/library/", "https://a.test"));
        assert_eq!((slug("https://a.test/book/index.html"), slug("https://a.test")), ("book", ""));
        assert_eq!((ending(url), ending(without_fragment(url))), ("join", "os.path"));
    }

    #[test]
    fn a_folder_and_its_index_are_one_place() {
        assert_eq!(canonical("https://a.test/book/index.html#"), canonical("https://a.test/book/"));
        assert_eq!(relative("https://a.test.evil/x", "https://a.test/"), "https://a.test.evil/x");
    }
}
