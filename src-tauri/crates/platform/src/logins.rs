//! Saved logins. The keychain holds their secrets, and a state file says which there are.

use std::collections::{BTreeMap, BTreeSet};

use foxhand_protocol::{Code, Error, Result, text::quote};
use serde::{Deserialize, Serialize};
use totp_rs::Totp;
use ts_rs::TS;
use url::Url;

use crate::keychain::{self, Secret, Task};
use crate::{Home, files, state_file};

const VERSION: u32 = 1;
const FILE: &str = "logins.json";
/// Windows keeps 1,280 characters in an entry.
const LONGEST_TEXT: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Login {
    pub origin: String,
    pub account: String,
    /// Whether it can make one-time codes.
    pub has_code: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Logins {
    pub all: Vec<Login>,
    /// For each dedicated profile, the sites that it has signed in to. Their cookies outlast a login that is removed.
    used: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    password: String,
    otpauth: Option<String>,
}

pub struct Credentials {
    pub password: Secret,
    totp: Option<Totp>,
}

impl Credentials {
    /// The present one-time code, and for how many more seconds it holds.
    pub fn code(&self) -> Option<(Secret, u64)> {
        self.totp.as_ref().map(|totp| (Secret::new(totp.generate_current().to_string()), totp.ttl()))
    }
}

impl Login {
    fn entry_name(&self) -> String {
        format!("login {} {}", self.origin, self.account)
    }

    /// May wait on the keychain.
    pub fn credentials(&self) -> Result<Credentials> {
        let stored = keychain::work_on(&self.entry_name(), Task::Get)?;
        let entry =
            stored.and_then(|text| serde_json::from_str::<Entry>(&text).ok()).filter(|it| it.version <= VERSION);
        let entry = entry.ok_or_else(|| {
            let message =
                format!("The keychain holds no password for {} that this Foxhand can read.", quote(&self.account));
            Error::new(Code::NoKeychain, message, "Ask the user to save the login again.")
        })?;
        Ok(Credentials { password: Secret::new(entry.password), totp: entry.otpauth.as_deref().map(totp).transpose()? })
    }
}

impl Logins {
    pub fn load(home: &Home) -> Result<Self> {
        Ok(state_file::read(&home.state_file(FILE), VERSION)?.unwrap_or_default())
    }

    fn update<T>(home: &Home, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        home.create()?;
        let _lock = files::lock(&home.state_file("logins.lock"))?;
        let mut logins = Self::load(home)?;
        let outcome = change(&mut logins)?;
        state_file::write(&home.state_file(FILE), VERSION, &logins)?;
        Ok(outcome)
    }

    /// Those for the origin of this address.
    pub fn at(&self, url: &str) -> Vec<&Login> {
        let origin = Url::parse(url).map(|url| url.origin().ascii_serialization()).ok();
        self.all.iter().filter(|login| Some(&login.origin) == origin.as_ref()).collect()
    }

    pub fn was_used(&self, profile: &str, site: &str) -> bool {
        self.used.get(profile).is_some_and(|sites| sites.contains(site))
    }

    pub fn note_use(home: &Home, profile: &str, site: &str) -> Result<()> {
        Self::update(home, |logins| Ok(logins.used.entry(profile.into()).or_default().insert(site.into()))).map(drop)
    }

    /// Replaces a login of the same origin and account. `site` is as typed.
    pub fn add(home: &Home, site: &str, account: &str, password: &str, otpauth: Option<&str>) -> Result<Login> {
        let (account, otpauth) = (account.trim(), otpauth.map(str::trim).filter(|address| !address.is_empty()));
        let login = Login { origin: origin_meant_by(site)?, account: account.into(), has_code: otpauth.is_some() };
        for (what, text) in
            [("account", account), ("password", password)].into_iter().chain(otpauth.map(|it| ("code's address", it)))
        {
            if text.is_empty() || text.chars().count() > LONGEST_TEXT || text.contains(char::is_control) {
                let message = format!("The {what} must be one line of 1 to {LONGEST_TEXT} characters.");
                return Err(Error::bad_argument(message, "Give it again."));
            }
        }
        otpauth.map(totp).transpose()?;
        let entry = Entry { version: VERSION, password: password.into(), otpauth: otpauth.map(Into::into) };
        Self::update(home, |logins| {
            keychain::work_on(&login.entry_name(), Task::Set(serde_json::json!(entry).to_string()))?;
            logins.all.retain(|known| known.entry_name() != login.entry_name());
            logins.all.push(login.clone());
            logins.all.sort_by_key(Login::entry_name);
            Ok(login)
        })
    }

    pub fn remove(home: &Home, site: &str, account: &str) -> Result<Login> {
        let origin = origin_meant_by(site)?;
        Self::update(home, |logins| {
            let at = logins.all.iter().position(|login| login.origin == origin && login.account == account.trim());
            let at = at.ok_or_else(|| {
                let message = format!("No login {} is saved for {origin}.", quote(account));
                Error::new(Code::NotFound, message, "See them with `foxhand logins list`.")
            })?;
            keychain::work_on(&logins.all[at].entry_name(), Task::Remove)?;
            Ok(logins.all.remove(at))
        })
    }
}

fn origin_meant_by(typed: &str) -> Result<String> {
    let url = foxhand_policy::schemes::complete(typed).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    // What was typed is not repeated: it may be a password in the wrong place.
    let refusal = || Error::bad_argument("The site is not a web address.", "Give one such as https://example.com.");
    url.map(|url| url.origin().ascii_serialization()).ok_or_else(refusal)
}

/// Many sites give shorter secrets than the standard asks for, so only what making a code needs is checked.
fn totp(address: &str) -> Result<Totp> {
    let is_usable = |totp: &Totp| totp.step() > 0 && (6..=8).contains(&totp.digits()) && !totp.secret().is_empty();
    // The label and the issuer play no part, and sites often let them disagree. Some spell the secret in small groups.
    let plain = Url::parse(address).ok().and_then(|mut url| {
        let pairs = url.query_pairs().filter(|(name, _)| name != "issuer");
        let pairs: Vec<_> =
            pairs.map(|(name, value)| (name.into_owned(), value.to_uppercase().replace([' ', '='], ""))).collect();
        url.set_path("/account");
        url.query_pairs_mut().clear().extend_pairs(pairs);
        Totp::from_url_unchecked(url).ok()
    });
    plain.filter(is_usable).ok_or_else(|| {
        let next = "Give the address in the site's QR code, such as otpauth://totp/Shop:ann?secret=JBSWY3DPEHPK3PXP.";
        Error::bad_argument("The one-time-code address cannot be used.", next)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_belongs_to_one_origin() {
        let origin = origin_meant_by("Shop.Example/login?next=/").unwrap();
        let logins =
            Logins { all: vec![Login { origin, account: "ann".into(), has_code: false }], ..Logins::default() };
        assert_eq!(logins.at("https://shop.example:443/cart").len(), 1);
        for other in ["http://shop.example/", "https://shop.example:8443/", "https://a.shop.example/", "about:blank"] {
            assert!(logins.at(other).is_empty(), "{other}");
        }
    }

    #[test]
    fn codes_follow_the_standard_and_an_unusable_address_is_refused() {
        let address = "otpauth://totp/Shop:ann?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&digits=8";
        assert_eq!(totp(address).unwrap().generate(59).to_string(), "94287082");
        assert!(totp("otpauth://totp/ann?secret=jbswy3dpehpk3pxp").is_ok());
        for bad in [
            "123456",
            "otpauth://totp/ann",
            "otpauth://hotp/ann?secret=JBSWY3DP",
            "otpauth://totp/a?secret=JBSWY3DP&period=0",
        ] {
            assert!(totp(bad).is_err(), "{bad}");
        }
    }
}
