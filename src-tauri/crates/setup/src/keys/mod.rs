//! Storing, importing and checking the user's keys. Nothing here returns a key or repeats one in a message.

mod env_file;

use std::path::Path;

use foxhand_jev::{DEFAULT_MODEL, Endpoint};
use foxhand_platform::credentials::{self, AMO_BASE_URL, KeySource, TYPESAFE_BASE_URL, origin_of};
use foxhand_platform::keychain::{self, KeyName, Secret};
use foxhand_platform::text_file::TextFile;
use foxhand_platform::{Home, Settings, variable};
use foxhand_protocol::{Code, Error, Result};
use serde::Serialize;
use ts_rs::TS;

use crate::blocking;

/// Windows refuses secrets of more than 1,280 characters, and real keys are far shorter.
const LONGEST_KEY: usize = 1024;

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
    Ok(Keys { all: all.into(), problem, decider_host: decider_host(&settings) })
}

/// Stores a key as it was pasted, for the service's present address. Blocks on the keychain.
pub fn store(home: &Home, name: KeyName, pasted: &str) -> Result<()> {
    keychain::set(name, &tidy(name, pasted)?, &address(name, &Settings::load(home)?))
}

/// Stores the keys in a `.env` file, and says which those were. A fault in the file stores none.
pub fn import(home: &Home, path: &Path) -> Result<Vec<KeyName>> {
    let settings = Settings::load(home)?;
    let missing = || Error::new(Code::NotFound, format!("There is no file {}.", path.display()), "Check the path.");
    let text = TextFile::read(path)?.ok_or_else(missing)?.text;
    let found = keys_in(&text).map_err(|(line, problem)| {
        let what = format!("{}, line {line}: {problem}", path.display());
        Error::new(Code::BadSettings, what, "No key was stored. Correct that line and try again.")
    })?;
    if found.is_empty() {
        let [first, second, third] = KeyName::ALL.map(KeyName::variable);
        let next = format!("Add a line for {first}, {second} or {third}.");
        return Err(Error::new(Code::NotFound, format!("{} holds none of Foxhand's keys.", path.display()), next));
    }
    for FileKey { name, secret, base_url } in &found {
        keychain::set(*name, secret, &base_url.clone().unwrap_or_else(|| address(*name, &settings)))?;
    }
    Ok(found.iter().map(|key| key.name).collect())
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
    if name == KeyName::Typesafe { "TYPESAFE_BASE_URL" } else { "WEB_EXT_AMO_BASE_URL" }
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

#[derive(Debug, PartialEq)]
struct FileKey {
    name: KeyName,
    secret: Secret,
    /// The address beside the key, which is the only one that it may go to.
    base_url: Option<String>,
}

/// Fails with a line's number and what is wrong with it.
fn keys_in(text: &str) -> Result<Vec<FileKey>, (usize, String)> {
    let variables = env_file::parse(text).map_err(|fault| (fault.line, format!("{}.", fault.problem)))?;
    let given = |name: &str| variables.get(name).filter(|variable| !variable.value.trim().is_empty());
    let mut found = Vec::new();
    for name in KeyName::ALL {
        let Some(key) = given(name.variable()) else { continue };
        let secret = tidy(name, &key.value).map_err(|error| (key.line, error.message))?;
        let address = given(address_variable(name));
        if let Some(address) = address.filter(|address| origin_of(&address.value).is_none()) {
            return Err((address.line, format!("{} is not a web address.", address_variable(name))));
        }
        found.push(FileKey { name, secret, base_url: address.map(|address| address.value.clone()) });
    }
    Ok(found)
}

/// Drops what comes along when a key is copied: spaces, line breaks, invisible marks, quotes, or its `NAME=`.
fn tidy(name: KeyName, pasted: &str) -> Result<Secret> {
    let refuse = |what: &str| Err(Error::bad_argument(what, "Copy the key again, and nothing else."));
    let visible = pasted.replace(['\u{feff}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}'], "");
    let assigned = env_file::parse(&visible).ok().and_then(|mut variables| variables.remove(name.variable()));
    let key = assigned.as_ref().map_or(visible.as_str(), |variable| &variable.value).trim();
    let mut inner = key.chars();
    let unquoted = inner.next().and_then(env_file::closing_quote).and_then(|quote| inner.as_str().strip_suffix(quote));
    let key: String = unquoted.unwrap_or(key).trim_start_matches("Bearer ").split_whitespace().collect();
    match key.len() {
        0 => refuse("The key is empty."),
        length if length > LONGEST_KEY => refuse("That is too long to be a key."),
        _ if !key.bytes().all(|byte| byte.is_ascii_graphic()) => refuse("The key holds a character that no key has."),
        _ if key.starts_with('$') => refuse("That is the name of a variable, not a key."),
        _ => Ok(Secret::new(key)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_key_loses_what_came_along() {
        for pasted in [
            " ts_a=b \n",
            "\u{feff}ts_\u{200b}a=b\u{a0}",
            "ts_\r\n  a=b",
            "\"ts_a=b\"",
            "Bearer ts_a=b",
            "export TYPESAFE_API_KEY='ts_a=b'",
        ] {
            assert_eq!(tidy(KeyName::Typesafe, pasted).unwrap().expose(), "ts_a=b", "{pasted:?}");
        }
    }

    #[test]
    fn what_cannot_be_a_key_is_refused_without_being_repeated() {
        for pasted in [" \n", "\"\"", "ts_abc…", "${ts_abc}", &"ts_abc".repeat(200)] {
            assert!(!tidy(KeyName::Typesafe, pasted).unwrap_err().to_string().contains("ts_abc"), "{pasted:?}");
        }
    }

    #[test]
    fn a_key_in_a_file_is_bound_to_the_address_beside_it() {
        let text =
            "TYPESAFE_API_KEY=a\nTYPESAFE_BASE_URL=https://openrouter.ai/api\nWEB_EXT_API_KEY=\nWEB_EXT_API_SECRET=b";
        let key = |name, secret, address: Option<&str>| FileKey {
            name,
            secret: Secret::new(secret),
            base_url: address.map(Into::into),
        };
        let expected =
            [key(KeyName::Typesafe, "a", Some("https://openrouter.ai/api")), key(KeyName::AmoSecret, "b", None)];
        assert_eq!(keys_in(text).unwrap(), expected);
        assert_eq!(keys_in("TYPESAFE_API_KEY=a\nTYPESAFE_BASE_URL=nowhere").unwrap_err().0, 2);
    }
}
