//! The parts of a URL that say something about a page.

use percent_encoding::percent_decode_str;
use url::{Position, Url};

const PAGE_EXTENSIONS: [&str; 6] = ["html", "htm", "php", "aspx", "jsp", "md"];
const FILE_EXTENSIONS: [&str; 5] = ["html", "htm", "md", "txt", "pdf"];

pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address(Url);

impl Address {
    /// What is no URL counts as a blank page.
    pub fn new(url: &str) -> Self {
        Self(Url::parse(url).unwrap_or_else(|_| Url::parse("about:blank").expect("it is a URL")))
    }

    pub fn is_web(&self) -> bool {
        matches!(self.0.scheme(), "http" | "https" | "file")
    }

    /// Scheme, host and port.
    pub fn origin(&self) -> &str {
        &self.0[..Position::BeforePath]
    }

    /// Path, query and fragment.
    pub fn relative(&self) -> &str {
        &self.0[Position::BeforePath..]
    }

    /// The decoded parts of the path, without a page's extension or a closing `index`.
    pub fn segments(&self) -> Vec<String> {
        let names = self.0.path().split('/').map(|segment| match segment.rsplit_once('.') {
            Some((name, extension)) if PAGE_EXTENSIONS.contains(&extension) => name,
            _ => segment,
        });
        names.filter(|name| !matches!(*name, "" | "index")).map(decode).collect()
    }

    /// Decoded names and values.
    pub fn query(&self) -> Vec<(String, String)> {
        self.0.query_pairs().into_owned().collect()
    }

    pub fn fragment(&self) -> Option<&str> {
        self.0.fragment().filter(|fragment| !fragment.is_empty())
    }

    /// What it ends by naming: its fragment, or else the last part of its path.
    pub fn ending(&self) -> String {
        self.fragment().map(decode).or_else(|| self.segments().pop()).unwrap_or_default()
    }

    /// Whether it names a file that a server hands out as it is.
    pub fn is_static_file(&self) -> bool {
        let extension = self.0.path().rsplit_once('.').map_or("", |(_, extension)| extension);
        self.0.query().is_none() && FILE_EXTENSIONS.contains(&extension)
    }

    /// Equal for two addresses of one document.
    pub fn document(&self) -> String {
        let page = &self.0[..Position::AfterPath];
        let page = page.strip_suffix("/index.html").unwrap_or(page).trim_end_matches('/');
        format!("{page}?{}", self.0.query().unwrap_or_default())
    }

    /// Equal for two addresses of one place.
    pub fn place(&self) -> String {
        format!("{}#{}", self.document(), self.fragment().unwrap_or_default())
    }

    pub fn has_path_of(&self, other: &Self) -> bool {
        self.origin() == other.origin() && self.segments() == other.segments()
    }

    /// How many parts at the start of the path it shares with another address of its origin.
    pub fn shared_depth(&self, other: &Self) -> usize {
        if self.origin() != other.origin() {
            return 0;
        }
        self.segments().iter().zip(other.segments()).take_while(|(one, other)| *one == other).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_place_are_equal() {
        let place = |url: &str| Address::new(url).place();
        assert_eq!(place("https://a.test/book/index.html"), place("https://a.test/book/#"));
        assert_ne!(place("https://a.test/book?p=2"), place("https://a.test/book"));
        assert_ne!(place("https://a.test/book#two"), place("https://a.test/book"));
    }

    #[test]
    fn an_address_ends_by_naming_its_fragment_or_its_last_part() {
        let ending = |url: &str| Address::new(url).ending();
        assert_eq!(ending("https://a.test/library/caf%C3%A9.html?x=1"), "café");
        assert_eq!(ending("https://a.test/book/index.html"), "book");
        assert_eq!(ending("https://a.test/book#os.path"), "os.path");
    }
}
