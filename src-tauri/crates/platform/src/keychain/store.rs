//! The operating system's store.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use foxhand_protocol::{Code, Error};
use keyring_core::CredentialStore;
use serde::{Deserialize, Serialize};

const SERVICE: &str = "foxhand";
/// Long enough to answer an unlock prompt, and short of a call's deadline.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Serialize, Deserialize)]
pub enum Task {
    Get,
    Set(String),
    Remove,
}

#[derive(Serialize, Deserialize)]
pub enum Fault {
    Absent,
    Locked,
    Failed(String),
    Silent,
}

impl Fault {
    /// `otherwise` ends the sentence that says what to do.
    pub fn explain(self, otherwise: &str) -> Error {
        let (what, remedy) = match self {
            Self::Absent => ("No keychain is available.".into(), "Start one (such as GNOME Keyring or KWallet)"),
            Self::Locked => ("The keychain is locked, or has no default collection.".into(), "Unlock it"),
            Self::Failed(cause) => (format!("The keychain failed: {cause}."), "See that it runs"),
            Self::Silent => ("The keychain did not answer.".into(), "Answer its unlock prompt"),
        };
        Error::new(Code::NoKeychain, what, format!("{remedy}{otherwise}."))
    }
}

/// `None` if there is no such entry. Only `Get` gives its text.
///
/// It runs on a thread of its own: a store may wait on a prompt for ever, or start an async runtime.
pub fn run(account: String, task: Task) -> Result<Option<String>, Fault> {
    static STORE: Mutex<Option<Arc<CredentialStore>>> = Mutex::new(None);
    let kept = || crate::locked(&STORE);
    let attempt = move |store: &Arc<CredentialStore>| {
        let entry = store.build(SERVICE, &account, None)?;
        match &task {
            Task::Get => entry.get_password(),
            Task::Set(text) => entry.set_password(text).map(|()| String::new()),
            Task::Remove => entry.delete_credential().map(|()| String::new()),
        }
    };
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let store = kept().clone();
        // Only success is kept: the keychain may start after Foxhand, or restart.
        let outcome = match store.as_ref().map(&attempt) {
            None | Some(Err(keyring_core::Error::PlatformFailure(_))) => open().map(|store| {
                *kept() = Some(store.clone());
                attempt(&store)
            }),
            Some(outcome) => Ok(outcome),
        };
        let _ = sender.send(outcome);
    });
    match receiver.recv_timeout(PATIENCE).unwrap_or(Err(Fault::Silent))? {
        Ok(text) => Ok(Some(text)),
        Err(keyring_core::Error::NoEntry) => Ok(None),
        Err(keyring_core::Error::NoStorageAccess(_)) => Err(Fault::Locked),
        Err(cause) => Err(Fault::Failed(cause.to_string())),
    }
}

fn open() -> Result<Arc<CredentialStore>, Fault> {
    #[cfg(target_os = "macos")]
    use apple_native_keyring_store::keychain::Store;
    #[cfg(windows)]
    use windows_native_keyring_store::Store;
    #[cfg(target_os = "linux")]
    use zbus_secret_service_keyring_store::Store;
    Ok(Store::new().inspect_err(|cause| tracing::debug!(%cause, "no keychain")).map_err(|_| Fault::Absent)?)
}
