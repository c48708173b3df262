//! Keys in the operating system's keychain. There is no plain-text fallback.

use std::fmt;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use foxhand_protocol::{Code, Error};
use keyring_core::{CredentialStore, Entry};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::credentials::{AMO_BASE_URL, TYPESAFE_BASE_URL, origin_of};

const SERVICE: &str = "foxhand";
/// Long enough to answer an unlock prompt, and short of a call's deadline.
const PATIENCE: Duration = Duration::from_secs(30);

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
    with_entry(name, move |entry| entry.set_password(&stored)).map_err(|fault| fault.explain(name))
}

/// `None` if no such key is stored. An absent or locked keychain is an error.
pub fn get(name: KeyName) -> Result<Option<StoredKey>, Error> {
    read(name).map_err(|fault| fault.explain(name))
}

/// Like [`get`], but a machine with no keychain simply has no key.
pub(crate) fn get_if_available(name: KeyName) -> Result<Option<StoredKey>, Error> {
    match read(name) {
        Err(Fault::Absent(_)) => Ok(None),
        outcome => outcome.map_err(|fault| fault.explain(name)),
    }
}

/// Says whether there was such a key.
pub fn remove(name: KeyName) -> Result<bool, Error> {
    match with_entry(name, Entry::delete_credential) {
        Ok(()) => Ok(true),
        Err(Fault::Refused(keyring_core::Error::NoEntry)) => Ok(false),
        Err(fault) => Err(fault.explain(name)),
    }
}

fn read(name: KeyName) -> Result<Option<StoredKey>, Fault> {
    let stored = match with_entry(name, Entry::get_password) {
        Err(Fault::Refused(keyring_core::Error::NoEntry)) => return Ok(None),
        outcome => outcome?,
    };
    let bound = serde_json::from_str(&stored).unwrap_or_else(|_| Bound { origin: name.usual_origin(), key: stored });
    Ok(Some(StoredKey { secret: Secret::new(bound.key.trim()), origin: bound.origin }))
}

enum Fault {
    Absent(keyring_core::Error),
    Refused(keyring_core::Error),
    Silent,
}

impl Fault {
    fn explain(self, name: KeyName) -> Error {
        let (what, remedy) = match self {
            Self::Absent(cause) => {
                tracing::debug!(%cause, "no keychain");
                ("No keychain is available.".into(), "Start one (such as GNOME Keyring or KWallet)")
            }
            Self::Refused(keyring_core::Error::NoStorageAccess(_)) => {
                ("The keychain is locked, or has no default collection.".into(), "Unlock it")
            }
            Self::Refused(cause) => (format!("The keychain failed: {cause}."), "Try again"),
            Self::Silent => ("The keychain did not answer.".into(), "Answer its unlock prompt and try again"),
        };
        Error::new(Code::NoKeychain, what, format!("{remedy}, or set {} in the environment.", name.variable()))
    }
}

/// Runs on a thread of its own: a store may wait on a prompt for ever, or start an async runtime.
fn with_entry<T: Send + 'static>(
    name: KeyName,
    action: impl Fn(&Entry) -> keyring_core::Result<T> + Send + 'static,
) -> Result<T, Fault> {
    static STORE: Mutex<Option<Arc<CredentialStore>>> = Mutex::new(None);
    let kept = || crate::locked(&STORE);
    let attempt = move |store: &Arc<CredentialStore>| action(&store.build(SERVICE, name.name(), None)?);
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let store = kept().clone();
        // Only success is kept: the keychain may start after Foxhand, or restart.
        let outcome = match store.as_ref().map(&attempt) {
            None | Some(Err(keyring_core::Error::PlatformFailure(_))) => {
                open_store().map_err(Fault::Absent).and_then(|store| {
                    *kept() = Some(store.clone());
                    attempt(&store).map_err(Fault::Refused)
                })
            }
            Some(outcome) => outcome.map_err(Fault::Refused),
        };
        let _ = sender.send(outcome);
    });
    receiver.recv_timeout(PATIENCE).unwrap_or(Err(Fault::Silent))
}

fn open_store() -> keyring_core::Result<Arc<CredentialStore>> {
    #[cfg(target_os = "macos")]
    use apple_native_keyring_store::keychain::Store;
    #[cfg(windows)]
    use windows_native_keyring_store::Store;
    #[cfg(target_os = "linux")]
    use zbus_secret_service_keyring_store::Store;
    Ok(Store::new()?)
}
