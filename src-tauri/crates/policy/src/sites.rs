//! What the user decided about each site. A site is a registrable domain, or an IP address.

use foxhand_protocol::{Code, Error};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::{Host, Url};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    Allow,
    /// Allowed, but nothing about it goes to a remote decider.
    Private,
    Block,
}

impl Access {
    pub const ALL: [Self; 3] = [Self::Allow, Self::Private, Self::Block];

    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Private => "private",
            Self::Block => "block",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SiteRule {
    pub access: Access,
    /// Whether a sensitive action in the everyday Firefox waits for the user's approval.
    pub ask_before_sensitive: bool,
}

impl From<Access> for SiteRule {
    fn from(access: Access) -> Self {
        Self { access, ask_before_sensitive: true }
    }
}

/// The site of a URL, in lower-case ASCII. `None` for one with no host, such as `about:blank`.
pub fn site_of(url: &str) -> Option<String> {
    let url = Url::parse(url).ok()?;
    match url.scheme() {
        "blob" | "view-source" => site_of(url.path()),
        "http" | "https" | "ws" | "wss" => url.host().map(site_of_host),
        _ => None,
    }
}

fn site_of_host(host: Host<&str>) -> String {
    match host {
        Host::Domain(name) => {
            let name = name.trim_end_matches('.');
            psl::domain_str(name).unwrap_or(name).to_owned()
        }
        Host::Ipv6(address) => address.to_ipv4_mapped().map_or_else(|| host.to_string(), |inner| inner.to_string()),
        Host::Ipv4(address) => address.to_string(),
    }
}

/// The site that a person means by a domain, a host name or a URL.
pub fn parse_site(typed: &str) -> Result<String, Error> {
    typed_url(typed).as_ref().and_then(Url::host).map(site_of_host).ok_or_else(|| {
        Error::new(Code::BadArgument, format!("{typed:?} is not a site."), "Give a domain such as example.com.")
    })
}

/// As [`parse_site`], for a new rule. A rule for `github.io` or `co.uk` would seem to cover the sites beneath it.
pub fn parse_site_for_rule(typed: &str) -> Result<String, Error> {
    let site = parse_site(typed)?;
    // A name with no dot, such as `dev`, may be a machine on the local network.
    let is_suffix = psl::suffix(site.as_bytes()).is_some_and(|suffix| suffix.is_known() && suffix == site.as_bytes());
    if is_suffix && site.contains('.') {
        let what = format!("{site} is an ending that many owners' sites share, and a rule covers one site.");
        return Err(Error::new(Code::BadArgument, what, format!("Name the site, such as example.{site}.")));
    }
    Ok(site)
}

/// Whether what was typed names a whole site, and not one of its subdomains or pages.
pub fn names_whole_site(typed: &str) -> bool {
    let Some(url) = typed_url(typed) else { return false };
    let Some(site) = url.host().map(site_of_host) else { return false };
    let whole_host = |name: &str| [Some(name), name.strip_prefix("www.")].contains(&Some(&site));
    url.path() == "/" && url.domain().is_none_or(|name| whole_host(name.trim_end_matches('.')))
}

fn typed_url(typed: &str) -> Option<Url> {
    let typed = typed.trim();
    let address = typed.split_once("://").map_or(typed, |(_, rest)| rest);
    let url = Url::parse(&format!("http://{}", address.trim_start_matches("*.").trim_start_matches('.'))).ok()?;
    let is_label =
        |label: &str| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    url.domain().is_none_or(|name| name.trim_end_matches('.').split('.').all(is_label)).then_some(url)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_site_is_the_registrable_domain() {
        for (url, site) in [
            ("https://mail.Example.com./a", Some("example.com")),
            ("https://shop.example.co.uk:8443/", Some("example.co.uk")),
            ("https://one.github.io/", Some("one.github.io")),
            ("https://bank.com@other.org/", Some("other.org")),
            ("https://www.bücher.de/", Some("xn--bcher-kva.de")),
            ("blob:https://a.example.com/1", Some("example.com")),
            ("http://localhost:3000/", Some("localhost")),
            ("http://127.1/", Some("127.0.0.1")),
            ("http://[::ffff:127.0.0.1]/", Some("127.0.0.1")),
            ("http://[::1]/", Some("[::1]")),
            ("about:blank", None),
            ("file:///a", None),
        ] {
            assert_eq!(site_of(url).as_deref(), site, "{url}");
        }
    }

    #[test]
    fn typed_sites_are_read_as_meant() {
        for typed in [" Example.com ", "*.example.com", "https://www.example.com/a?b", "example.com:8080"] {
            assert_eq!(parse_site(typed).unwrap(), "example.com");
        }
        for typed in ["", "*", "two words", "a.com,b.com", "a..com"] {
            assert_eq!(parse_site(typed).unwrap_err().code, Code::BadArgument, "{typed}");
        }
    }

    #[test]
    fn a_rule_names_one_owners_site() {
        for typed in ["github.io", "*.co.uk"] {
            assert_eq!(parse_site_for_rule(typed).unwrap_err().code, Code::BadArgument, "{typed}");
        }
        for typed in ["one.github.io", "example.co.uk", "localhost", "dev", "10.0.0.1"] {
            assert_eq!(parse_site_for_rule(typed).unwrap(), typed);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn nothing_around_the_domain_changes_the_site(
            user in "([a-z]{1,5}\\.com@)?", below in "([a-zA-Z]{1,8}\\.){0,3}", dot in "\\.?",
            port in 1..u16::MAX, rest in "[/?#\\\\]\\PC{0,20}",
        ) {
            let url = format!("https://{user}{below}example.co.uk{dot}:{port}{rest}");
            prop_assert_eq!(site_of(&url), Some("example.co.uk".to_owned()));
        }

        #[test]
        fn a_parsed_site_parses_to_itself(typed in "\\PC{0,12}|[a-z0-9.*:-]{1,16}") {
            if let Ok(site) = parse_site(&typed) {
                prop_assert_eq!(parse_site(&site).unwrap(), site);
            }
        }
    }
}
