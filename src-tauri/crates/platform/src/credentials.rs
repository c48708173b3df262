//! Which key goes to which address. A stored key goes only to the origin that it was stored for, and an address
//! from the environment gets the environment's key or none.

use foxhand_protocol::control::DeciderEnv;
use foxhand_protocol::{Code, Error};
use serde::Serialize;
use ts_rs::TS;
use url::Url;

use crate::keychain::{self, KeyName, Secret, StoredKey};
use crate::{Settings, variable};

pub const DECIDER_URL_VARIABLE: &str = "TYPESAFE_BASE_URL";
pub const DECIDER_MODEL_VARIABLE: &str = "TYPESAFE_DEFAULT_MODEL";
pub const AMO_URL_VARIABLE: &str = "WEB_EXT_AMO_BASE_URL";

pub const TYPESAFE_BASE_URL: &str = "https://api.typesafe.ai";
pub const AMO_BASE_URL: &str = "https://addons.mozilla.org/api/v5/";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum KeySource {
    Environment,
    Keychain,
}

/// This process's `TYPESAFE_*` variables.
pub fn decider_env() -> DeciderEnv {
    DeciderEnv {
        api_key: variable(KeyName::Typesafe.variable()),
        base_url: variable(DECIDER_URL_VARIABLE),
        model: variable(DECIDER_MODEL_VARIABLE),
    }
}

/// How to reach Jev, or another System One server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeciderAccess {
    pub base_url: String,
    /// `None` means the server's default.
    pub model: Option<String>,
    pub key: Option<Secret>,
    pub options_per_choice: Option<u16>,
}

/// The remote decider, or `None` for the built-in one. May wait on the keychain.
pub fn decider(variables: &DeciderEnv, settings: &Settings) -> Result<Option<DeciderAccess>, Error> {
    decider_with(variables, settings, || keychain::get_if_available(KeyName::Typesafe))
}

fn decider_with(
    variables: &DeciderEnv,
    settings: &Settings,
    stored: impl FnOnce() -> Result<Option<StoredKey>, Error>,
) -> Result<Option<DeciderAccess>, Error> {
    let base_url = variables.base_url.as_deref().or(settings.decider_base_url.as_deref()).unwrap_or(TYPESAFE_BASE_URL);
    let origin = origin_of(base_url).ok_or_else(|| bad_address(DECIDER_URL_VARIABLE))?;
    let key = key_for(&origin, variables.api_key.clone(), variables.base_url.is_some(), stored)?;
    // Other servers may need no key, but TypeSafe does.
    if key.is_none() && Some(origin) == origin_of(TYPESAFE_BASE_URL) {
        return Ok(None);
    }
    Ok(Some(DeciderAccess {
        base_url: base_url.to_owned(),
        model: variables.model.clone().or_else(|| settings.decider_model.clone()),
        key,
        options_per_choice: settings.options_per_choice,
    }))
}

/// How to reach addons.mozilla.org.
#[derive(Clone, Debug)]
pub struct AmoAccess {
    /// Ends with a slash.
    pub base_url: String,
    pub key: Secret,
    pub secret: Secret,
}

/// `None` unless there are both a key and a secret. May wait on the keychain.
pub fn amo() -> Result<Option<AmoAccess>, Error> {
    let chosen = variable(AMO_URL_VARIABLE);
    let base_url = format!("{}/", chosen.as_deref().unwrap_or(AMO_BASE_URL).trim_end_matches('/'));
    let origin = origin_of(&base_url).ok_or_else(|| bad_address(AMO_URL_VARIABLE))?;
    let find = |name: KeyName| {
        key_for(&origin, variable(name.variable()), chosen.is_some(), || keychain::get_if_available(name))
    };
    let pair = find(KeyName::AmoKey)?.zip(find(KeyName::AmoSecret)?);
    Ok(pair.map(|(key, secret)| AmoAccess { base_url, key, secret }))
}

fn key_for(
    origin: &str,
    environment_key: Option<String>,
    environment_chose_origin: bool,
    stored: impl FnOnce() -> Result<Option<StoredKey>, Error>,
) -> Result<Option<Secret>, Error> {
    if environment_key.is_some() || environment_chose_origin {
        return Ok(environment_key.map(Secret::new));
    }
    Ok(stored()?.filter(|key| key.origin == origin).map(|key| key.secret))
}

/// The scheme, host and port of a web address.
pub fn origin_of(address: &str) -> Option<String> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(url.origin().ascii_serialization())
}

// The value is not repeated: a key pasted into the wrong variable must not be printed.
pub(crate) fn bad_address(source: &str) -> Error {
    Error::new(Code::BadSettings, format!("{source} is not a web address."), "Start it with https:// or http://.")
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOCAL: &str = "http://localhost:11434";

    /// The address and key that a client would use, with a key stored for `stored_for`.
    fn resolve(
        key: Option<&str>,
        address: Option<&str>,
        setting: Option<&str>,
        stored_for: &str,
    ) -> Option<(String, Option<String>)> {
        let variables = DeciderEnv { api_key: key.map(Into::into), base_url: address.map(Into::into), model: None };
        let settings = Settings { decider_base_url: setting.map(Into::into), ..Settings::default() };
        let stored = StoredKey { secret: Secret::new("stored"), origin: stored_for.into() };
        let access = decider_with(&variables, &settings, || Ok(Some(stored))).unwrap()?;
        Some((access.base_url, access.key.map(|key| key.expose().to_owned())))
    }

    #[test]
    fn a_stored_key_reaches_its_own_origin_only() {
        let usual = TYPESAFE_BASE_URL;
        assert_eq!(resolve(None, None, None, usual), Some((usual.into(), Some("stored".into()))));
        assert_eq!(resolve(None, None, Some(LOCAL), LOCAL), Some((LOCAL.into(), Some("stored".into()))));
        assert_eq!(resolve(None, None, Some(LOCAL), usual), Some((LOCAL.into(), None)));
        assert_eq!(resolve(None, None, None, LOCAL), None);
    }

    #[test]
    fn an_address_from_the_environment_never_gets_a_stored_key() {
        assert_eq!(resolve(None, Some(LOCAL), None, LOCAL), Some((LOCAL.into(), None)));
        assert_eq!(resolve(Some("own"), Some(LOCAL), None, LOCAL), Some((LOCAL.into(), Some("own".into()))));
    }
}
