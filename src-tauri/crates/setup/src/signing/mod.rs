//! Packs the extension, has it signed by addons.mozilla.org (AMO), and hands it to the user's own Firefox.

mod amo;
mod carried;
mod install;
mod job;
mod package;
mod refusal;

use std::path::PathBuf;

use foxhand_platform::credentials::{self, AmoAccess};
use foxhand_platform::{Home, files};
use foxhand_protocol::{Code, Error, Result};
pub use install::{install, offer_temporarily};
use serde::Serialize;
use ts_rs::TS;

use self::amo::Amo;
use self::job::Job;
use self::package::Content;
use crate::blocking;

pub const KEYS_PAGE: &str = "https://addons.mozilla.org/developers/addon/api/key/";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "SigningStage")]
pub enum Stage {
    Packing,
    Uploading,
    Validating,
    /// Usually minutes, but it can take a day.
    Signing,
    Downloading,
}

impl Stage {
    pub fn description(self) -> &'static str {
        match self {
            Self::Packing => "Packing the extension",
            Self::Uploading => "Uploading it to addons.mozilla.org, as unlisted",
            Self::Validating => "Waiting for Mozilla's automatic checks",
            Self::Signing => "Waiting for the signature: usually a few minutes, at times a day",
            Self::Downloading => "Downloading and checking the signed package",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
#[ts(rename = "SigningState")]
pub enum State {
    Unsigned,
    /// A job was cut short. [`sign`] takes it up where it was.
    Pending,
    Signed {
        version: String,
        file: PathBuf,
    },
    /// What was signed is not the extension that this Foxhand carries.
    Outdated,
}

/// Reads files only.
pub fn state(home: &Home) -> Result<State> {
    Ok(state_of(&Job::load(home)?, home, &Content::current()?))
}

/// Whoever has signed it themselves goes on so, since the package that Foxhand carries would be a second add-on.
fn state_of(job: &Job, home: &Home, content: &Content) -> State {
    match job.state(home, content) {
        State::Unsigned => carried::signed(content).unwrap_or(State::Unsigned),
        own => own,
    }
}

/// Whether an installed extension that reports this version differs from the one that this Foxhand carries.
pub fn is_outdated(version: &str) -> Result<bool> {
    Ok(!Content::current()?.has_version(version))
}

/// The unsigned package. The same content always gives the same bytes.
pub fn pack() -> Result<Vec<u8>> {
    let content = Content::current()?;
    content.pack(None, &content.version(0))
}

/// Returns the signed package, doing only what is still to be done. Dropping the future leaves the job pending.
pub async fn sign(home: &Home, mut on_stage: impl FnMut(Stage) + Send) -> Result<PathBuf> {
    let _alone = files::try_lock(&home.signing_dir().join("job.lock"))?.ok_or_else(|| {
        let next = "Follow it in the app, or in the terminal where it was started.";
        Error::new(Code::SigningFailed, "The extension is being signed already.", next)
    })?;
    let (job, content) = (Job::load(home)?, Content::current()?);
    if let State::Signed { file, .. } = state_of(&job, home, &content) {
        return Ok(file);
    }
    job.run(home, &Amo::new(access().await?)?, &content, &mut on_stage).await
}

/// Asks AMO whether it accepts the key and the secret.
pub async fn check_keys() -> Result<()> {
    Ok(Amo::new(access().await?)?.check_keys().await?)
}

async fn access() -> Result<AmoAccess> {
    blocking(credentials::amo).await?.ok_or_else(|| {
        let next = format!(
            "Get both at {KEYS_PAGE} (a free Mozilla account with two-step authentication), and store them in the app \
             or with `foxhand keys set amo-key` and `foxhand keys set amo-secret`. Without them, \
             `foxhand extension install --temporary` lasts until Firefox closes, and `foxhand extension install FILE` \
             takes a package that someone else signed."
        );
        Error::new(Code::NotFound, "Signing needs an AMO key and its secret.", next)
    })
}
