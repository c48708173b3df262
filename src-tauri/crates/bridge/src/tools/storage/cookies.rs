//! The cookies of the tab's page, through BiDi.

use foxhand_protocol::{Code, Error, Result, text::one_line, tools::StorageAction};
use serde_json::{Value, json};

use super::{Item, Store};

impl Store<'_> {
    pub(super) async fn cookie_items(&self) -> Result<Vec<Item>> {
        Ok(self.cookies().await?.iter().map(cookie_item).collect())
    }

    fn partition(&self) -> Value {
        json!({ "type": "context", "context": self.context })
    }

    /// The cookies that the page's host gets, on any path.
    async fn cookies(&self) -> Result<Vec<Value>> {
        let mut answer = self.dedicated.call("storage.getCookies", json!({ "partition": self.partition() })).await?;
        let mut cookies: Vec<Value> = serde_json::from_value(answer["cookies"].take()).map_err(Error::internal)?;
        cookies.retain(|cookie| {
            reaches(cookie["domain"].as_str().unwrap_or_default(), self.page.host_str().unwrap_or_default())
                && self.args.name.as_ref().is_none_or(|name| cookie["name"] == name.as_str())
        });
        Ok(cookies)
    }

    pub(super) async fn change_cookies(&self) -> Result<()> {
        let before = self.cookies().await?;
        let value = json!({ "type": "string", "value": self.args.value });
        if self.args.action == StorageAction::Set {
            let (domain, secure) = (self.page.host_str(), self.page.scheme() == "https");
            let new = json!({ "name": self.args.name, "domain": domain, "secure": secure, "sameSite": "lax" });
            // A cookie that exists keeps its attributes.
            for mut cookie in if before.is_empty() { vec![new] } else { before.clone() } {
                cookie["value"] = value.clone();
                // Given a partition, Firefox would make a partitioned cookie beside the ordinary one.
                let set = self.dedicated.call("storage.setCookie", json!({ "cookie": cookie })).await;
                set.map_err(|error| match error.code {
                    Code::Internal => Error::bad_argument(error.message, "Check the cookie's name and value."),
                    _ => error,
                })?;
            }
        }
        for old in before.iter().filter(|old| self.args.action != StorageAction::Set || old["value"] != value) {
            let filter =
                json!({ "name": old["name"], "domain": old["domain"], "path": old["path"], "value": old["value"] });
            self.dedicated
                .call("storage.deleteCookies", json!({ "filter": filter, "partition": self.partition() }))
                .await?;
        }
        Ok(())
    }
}

/// A domain with a leading dot includes its subdomains.
fn reaches(domain: &str, host: &str) -> bool {
    let host = host.trim_matches(['[', ']']);
    domain.strip_prefix('.').map_or(domain == host, |parent| parent == host || host.ends_with(domain))
}

fn cookie_item(cookie: &Value) -> Item {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let mut attributes = vec![text(&cookie["domain"]) + &text(&cookie["path"])];
    let flags = [("httpOnly", "HttpOnly"), ("secure", "Secure")];
    attributes.extend(flags.iter().filter(|(flag, _)| cookie[flag] == true).map(|(_, name)| name.to_string()));
    attributes
        .extend(cookie["sameSite"].as_str().filter(|rule| *rule != "default").map(|rule| format!("SameSite={rule}")));
    let expiry = cookie["expiry"].as_i64().and_then(|seconds| chrono::DateTime::from_timestamp(seconds, 0));
    attributes.push(expiry.map_or("for the session".into(), |time| format!("until {}", time.format("%F %R UTC"))));
    let attributes = format!(" ({})", one_line(&attributes.join(", ")));
    Item { name: text(&cookie["name"]), value: text(&cookie["value"]["value"]), attributes }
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
