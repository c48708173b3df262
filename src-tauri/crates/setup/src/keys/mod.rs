//! Storing, importing and checking the user's keys. Nothing here returns a key or repeats one in a message.

mod env_file;
mod import;
mod pasted;

use foxhand_jev::{DEFAULT_MODEL, Endpoint};
use foxhand_platform::credentials::{
    self, AMO_BASE_URL, AMO_URL_VARIABLE, DECIDER_URL_VARIABLE, KeySource, TYPESAFE_BASE_URL, origin_of,
};
use foxhand_platform::keychain::{self, KeyName};
use foxhand_platform::{Home, Settings, variable};
use foxhand_protocol::control::DeciderEnv;
use foxhand_protocol::{Code, Error, Result};
use serde::Serialize;
use ts_rs::TS;

pub use self::import::import;
use self::pasted::tidy;
use crate::blocking;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Key {
    pub name: KeyName,
    pub variable: &'static str,
    /// Where the key comes from, if there is one.
    pub source: Option<KeySource>,
    /// Why a stored key is not used.
    pub mismatch: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Keys {
    pub all: Vec<Key>,
    /// Why the keychain cannot be read.
    pub problem: Option<Error>,
    /// Who is sent page content once there is a key.
    pub decider_host: String,
    /// Whether that happens now. A server at an address of the user's own needs no key.
    pub is_sending: bool,
}

/// Which keys there are. Blocks on the keychain.
pub fn list(home: &Home) -> Result<Keys> {
    let settings = Settings::load(home)?;
    let mut problem = None;
    let all = KeyName::ALL.map(|name| {
        let mut key = Key { name, variable: name.variable(), source: None, mismatch: None };
        if variable(name.variable()).is_some() {
            key.source = Some(KeySource::Environment);
        } else if problem.is_none() {
            // After one failure the rest are not tried, since each try may raise an unlock prompt.
            match keychain::get(name) {
                Ok(Some(stored)) => {
                    key.source = Some(KeySource::Keychain);
                    key.mismatch = mismatch(name, &stored.origin, &settings);
                }
                Ok(None) => {}
                Err(error) => problem = Some(error),
            }
        }
        key
    });
    let is_sending = is_sending(&credentials::decider_env(), &settings, problem.is_some());
    Ok(Keys { all: all.into(), problem, decider_host: decider_host(&settings), is_sending })
}

/// A keychain that has just failed is not asked again. A key or an address from the environment does without it.
fn is_sending(variables: &DeciderEnv, settings: &Settings, keychain_failed: bool) -> bool {
    if keychain_failed && variables.api_key.is_none() && variables.base_url.is_none() {
        return settings.decider_base_url.is_some();
    }
    credentials::decider(variables, settings).is_ok_and(|access| access.is_some())
}

/// Stores a key as it was pasted, for the service's present address. Blocks on the keychain.
pub fn store(home: &Home, name: KeyName, pasted: &str) -> Result<()> {
    keychain::set(name, &tidy(name, pasted)?, &address(name, &Settings::load(home)?))
}

/// Asks the service whether it accepts the key, and returns its answer as a sentence.
pub async fn check(home: &Home, name: KeyName) -> Result<String> {
    let home = home.clone();
    let settings = blocking(move || require_usable(&home, name)).await?;
    if name != KeyName::Typesafe {
        crate::signing::check_keys().await?;
        return Ok("Mozilla Add-ons accepts the key and the secret.".into());
    }
    let host = decider_host(&settings);
    let access = blocking(move || credentials::decider(&credentials::decider_env(), &settings)).await?;
    let access = access.ok_or_else(|| no_key(name))?;
    let key = access.key.map(|key| key.expose().to_owned());
    let model = access.model.unwrap_or_else(|| DEFAULT_MODEL.into());
    foxhand_jev::Client::new(Endpoint { base_url: access.base_url, model, key })?.check_key().await?;
    Ok(format!("{host} accepts the key."))
}

fn require_usable(home: &Home, name: KeyName) -> Result<Settings> {
    let settings = Settings::load(home)?;
    if variable(name.variable()).is_none() {
        let stored = keychain::get(name)?.ok_or_else(|| no_key(name))?;
        if let Some(reason) = mismatch(name, &stored.origin, &settings) {
            return Err(Error::new(Code::BadSettings, "The stored key is not in use.", reason));
        }
    }
    Ok(settings)
}

fn no_key(name: KeyName) -> Error {
    let next = format!("Store one with `foxhand keys set {}`, or set {}.", name.name(), name.variable());
    Error::new(Code::NotFound, format!("There is no {} key.", name.name()), next)
}

/// The host, and any port, of the remote decider.
pub fn decider_host(settings: &Settings) -> String {
    let origin = origin_of(&address(KeyName::Typesafe, settings)).unwrap_or_default();
    origin.rsplit('/').next().unwrap_or_default().to_owned()
}

fn address_variable(name: KeyName) -> &'static str {
    if name == KeyName::Typesafe { DECIDER_URL_VARIABLE } else { AMO_URL_VARIABLE }
}

fn address(name: KeyName, settings: &Settings) -> String {
    variable(address_variable(name)).unwrap_or_else(|| match name {
        KeyName::Typesafe => settings.decider_base_url.clone().unwrap_or_else(|| TYPESAFE_BASE_URL.into()),
        KeyName::AmoKey | KeyName::AmoSecret => AMO_BASE_URL.into(),
    })
}

fn mismatch(name: KeyName, stored_for: &str, settings: &Settings) -> Option<String> {
    let chooser = address_variable(name);
    if variable(chooser).is_some() {
        return Some(format!(
            "{chooser} is set, and gets only a key from the environment. Set {} too.",
            name.variable()
        ));
    }
    let origin = origin_of(&address(name, settings)).filter(|origin| origin != stored_for)?;
    Some(format!("It was stored for {stored_for}, and is never sent to {origin}. Change the address, or the key."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_keychain_the_environment_still_decides_whether_pages_are_sent() {
        let sends = |key: Option<&str>, address: Option<&str>| {
            let variables = DeciderEnv { api_key: key.map(Into::into), base_url: address.map(Into::into), model: None };
            is_sending(&variables, &Settings::default(), true)
        };
        assert!(sends(Some("key"), None) && sends(None, Some("http://localhost:11434")));
        assert!(!sends(None, None) && !sends(None, Some(TYPESAFE_BASE_URL)));
    }
}
