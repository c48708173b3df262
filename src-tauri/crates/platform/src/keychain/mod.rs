//! Keys in the operating system's keychain. There is no plain-text fallback.

mod sidecar;
mod store;

use std::fmt;

use foxhand_protocol::Error;
use serde::{Deserialize, Serialize};
pub use sidecar::{leave_to_sidecar, serve_app};
use store::Fault;
pub(crate) use store::Task;
use ts_rs::TS;

use crate::credentials::{AMO_BASE_URL, TYPESAFE_BASE_URL, origin_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum KeyName {
    Typesafe,
    AmoKey,
    AmoSecret,
}

impl KeyName {
    pub const ALL: [Self; 3] = [Self::Typesafe, Self::AmoKey, Self::AmoSecret];

    /// Its name on the command line, and its account in the keychain.
    pub fn name(self) -> &'static str {
        match self {
            Self::Typesafe => "typesafe",
            Self::AmoKey => "amo-key",
            Self::AmoSecret => "amo-secret",
        }
    }

    /// The environment variable that wins over the keychain.
    pub fn variable(self) -> &'static str {
        match self {
            Self::Typesafe => "TYPESAFE_API_KEY",
            Self::AmoKey => "WEB_EXT_API_KEY",
            Self::AmoSecret => "WEB_EXT_API_SECRET",
        }
    }

    fn explain(self, fault: Fault) -> Error {
        fault.explain(&format!(", or set {} in the environment", self.variable()))
    }

    fn usual_origin(self) -> String {
        origin_of(if self == Self::Typesafe { TYPESAFE_BASE_URL } else { AMO_BASE_URL }).unwrap_or_default()
    }
}

/// A key that cannot be printed or serialised by accident.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn new(value: impl Into<String>) -> Self {
        Self(value.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("[hidden]")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredKey {
    pub secret: Secret,
    /// The only origin that may be sent this key.
    pub origin: String,
}

/// How a key for another origin than the usual one is stored. A usual one is stored bare, as other tools would.
#[derive(Serialize, Deserialize)]
struct Bound {
    origin: String,
    key: String,
}

/// Stores a key for the origin of `base_url`.
pub fn set(name: KeyName, secret: &Secret, base_url: &str) -> Result<(), Error> {
    let origin = origin_of(base_url).ok_or_else(|| crate::credentials::bad_address("The key's address"))?;
    let key = secret.expose().to_owned();
    let stored = if origin == name.usual_origin() { key } else { serde_json::json!(Bound { origin, key }).to_string() };
    sidecar::run(name.name(), Task::Set(stored)).map(drop).map_err(|fault| name.explain(fault))
}

/// `None` if no such key is stored. An absent or locked keychain is an error.
pub fn get(name: KeyName) -> Result<Option<StoredKey>, Error> {
    read(name).map_err(|fault| name.explain(fault))
}

/// Like [`get`], but a machine with no keychain simply has no key.
pub(crate) fn get_if_available(name: KeyName) -> Result<Option<StoredKey>, Error> {
    match read(name) {
        Err(Fault::Absent) => Ok(None),
        outcome => outcome.map_err(|fault| name.explain(fault)),
    }
}

/// Says whether there was such a key.
pub fn remove(name: KeyName) -> Result<bool, Error> {
    sidecar::run(name.name(), Task::Remove).map(|was| was.is_some()).map_err(|fault| name.explain(fault))
}

/// For an entry that is no key, and has no variable to stand in for it.
pub(crate) fn work_on(account: &str, task: Task) -> Result<Option<String>, Error> {
    sidecar::run(account, task).map_err(|fault| fault.explain(", and try again"))
}

fn read(name: KeyName) -> Result<Option<StoredKey>, Fault> {
    let Some(stored) = sidecar::run(name.name(), Task::Get)? else { return Ok(None) };
    let bound = serde_json::from_str(&stored).unwrap_or_else(|_| Bound { origin: name.usual_origin(), key: stored });
    Ok(Some(StoredKey { secret: Secret::new(bound.key.trim()), origin: bound.origin }))
}
