//! The cookies of the tab's page, through BiDi.

use foxhand_browser::bidi::{Cookie, DeleteCookies, GetCookies, Partition, SetCookie, Text};
use foxhand_protocol::{Code, Error, Result, text::one_line, tools::StorageAction};

use super::{Item, Store};

impl Store<'_> {
    pub(super) async fn cookie_items(&self) -> Result<Vec<Item>> {
        Ok(self.cookies().await?.iter().map(cookie_item).collect())
    }

    fn partition(&self) -> Partition {
        Partition { context: self.context.clone() }
    }

    /// The cookies that the page's host gets, on any path.
    async fn cookies(&self) -> Result<Vec<Cookie>> {
        let mut cookies = self.dedicated.call(&GetCookies { partition: self.partition() }).await?.cookies;
        cookies.retain(|cookie| {
            reaches(&cookie.domain, self.page.host_str().unwrap_or_default())
                && self.args.name.as_ref().is_none_or(|name| cookie.name == *name)
        });
        Ok(cookies)
    }

    pub(super) async fn change_cookies(&self) -> Result<()> {
        let before = self.cookies().await?;
        let value = Text::from(self.args.value.as_deref().unwrap_or_default());
        if self.args.action == StorageAction::Set {
            let new = Cookie {
                name: self.args.name.clone().unwrap_or_default(),
                domain: self.page.host_str().unwrap_or_default().into(),
                path: "/".into(),
                secure: self.page.scheme() == "https",
                same_site: "lax".into(),
                ..Cookie::default()
            };
            // A cookie that exists keeps its attributes.
            for cookie in if before.is_empty() { vec![new] } else { before.clone() } {
                // Given a partition, Firefox would make a partitioned cookie beside the ordinary one.
                let set = self.dedicated.call(&SetCookie { cookie: Cookie { value: value.clone(), ..cookie } }).await;
                set.map_err(|error| match error.code {
                    Code::Internal => Error::bad_argument(error.message, "Check the cookie's name and value."),
                    _ => error,
                })?;
            }
        }
        for old in before.into_iter().filter(|old| self.args.action != StorageAction::Set || old.value != value) {
            let filter = Cookie { expiry: None, ..old };
            self.dedicated.call(&DeleteCookies { filter, partition: self.partition() }).await?;
        }
        Ok(())
    }
}

/// A domain with a leading dot includes its subdomains.
fn reaches(domain: &str, host: &str) -> bool {
    let host = host.trim_matches(['[', ']']);
    domain.strip_prefix('.').map_or(domain == host, |parent| parent == host || host.ends_with(domain))
}

fn cookie_item(cookie: &Cookie) -> Item {
    let mut attributes = vec![format!("{}{}", cookie.domain, cookie.path)];
    attributes.extend(cookie.http_only.then(|| "HttpOnly".into()));
    attributes.extend(cookie.secure.then(|| "Secure".into()));
    attributes.extend((cookie.same_site != "default").then(|| format!("SameSite={}", cookie.same_site)));
    let expiry = cookie.expiry.and_then(|seconds| chrono::DateTime::from_timestamp(seconds, 0));
    attributes.push(expiry.map_or("for the session".into(), |time| format!("until {}", time.format("%F %R UTC"))));
    let attributes = format!(" ({})", one_line(&attributes.join(", ")));
    Item { name: cookie.name.clone(), value: cookie.value.value.clone(), attributes }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cookie_belongs_to_its_host_or_to_the_hosts_under_its_domain() {
        assert!(reaches("a.test", "a.test") && reaches(".a.test", "a.test") && reaches(".a.test", "www.a.test"));
        assert!(!reaches("a.test", "www.a.test") && !reaches(".a.test", "ba.test") && !reaches("www.a.test", "a.test"));
    }
}
