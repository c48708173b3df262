//! The signing job. It is saved at each turn, and asks AMO what is done already, so that it survives a restart.

use std::path::PathBuf;
use std::time::Duration;

use foxhand_platform::{Home, files, state_file};
use foxhand_protocol::Error;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::amo::{Amo, File, FileStatus};
use super::package::Content;
use super::refusal::Refusal;
use super::{Stage, State};

const VERSION: u32 = 1;
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Job {
    /// Raised when an ID turns out to be taken.
    salt: u32,
    /// Raised when a version turns out to be used up.
    attempt: u8,
    /// The ID and version that `upload` holds.
    id: String,
    version: String,
    upload: Option<String>,
    pending: bool,
    /// The version of the last signed package.
    signed: Option<String>,
}

impl Job {
    pub fn load(home: &Home) -> Result<Self, Error> {
        Ok(state_file::read(&home.signing_dir().join("job.json"), VERSION)?.unwrap_or_default())
    }

    fn save(&self, home: &Home) -> Result<(), Error> {
        state_file::write(&home.signing_dir().join("job.json"), VERSION, self)
    }

    pub fn state(&self, home: &Home, content: &Content) -> State {
        let file = signed_file(home);
        match self.signed.clone().filter(|_| file.is_file()) {
            Some(version) if content.has_version(&version) => State::Signed { version, file },
            _ if self.pending && content.has_version(&self.version) => State::Pending,
            Some(_) => State::Outdated,
            None => State::Unsigned,
        }
    }

    pub async fn run(
        mut self,
        home: &Home,
        amo: &Amo,
        content: &Content,
        on_stage: &mut (impl FnMut(Stage) + Send),
    ) -> Result<PathBuf, Error> {
        let account = hex::encode(&Sha256::digest(format!("foxhand\0{}\0{}", amo.account(), self.salt))[..10]);
        let (id, version) = (format!("foxhand-{account}@foxhand.invalid"), content.version(self.attempt));
        if (&id, &version) != (&self.id, &self.version) {
            self = Self { id, version, upload: None, ..self };
        }
        self.pending = true;
        self.save(home)?;

        let outcome = self.obtain(home, amo, content, on_stage).await;
        self.pending = matches!(outcome, Err(Refusal::Unavailable(_) | Refusal::BadDownload(_)));
        match &outcome {
            Ok(()) => self.signed = Some(self.version.clone()),
            Err(Refusal::IdTaken) => self.salt += 1,
            Err(Refusal::VersionUsed | Refusal::Rejected) => self.attempt = (self.attempt + 1) % 10,
            Err(_) => {}
        }
        self.save(home)?;
        outcome?;
        Ok(signed_file(home))
    }

    async fn obtain(
        &mut self,
        home: &Home,
        amo: &Amo,
        content: &Content,
        on_stage: &mut (impl FnMut(Stage) + Send),
    ) -> Result<(), Refusal> {
        on_stage(Stage::Packing);
        let package = content.pack(Some(&self.id), &self.version)?;
        if amo.find_version(&self.id, &self.version).await?.is_none() {
            self.submit(home, amo, package, on_stage).await?;
        }
        on_stage(Stage::Signing);
        let file = poll(|| async {
            let file = amo.find_version(&self.id, &self.version).await?.ok_or(Refusal::VersionUsed)?;
            Ok((file.status != FileStatus::Unreviewed).then_some(file))
        });
        let file = file.await?;
        if file.status == FileStatus::Disabled {
            return Err(Refusal::Rejected);
        }
        on_stage(Stage::Downloading);
        let signed = amo.download(file.url.as_deref().ok_or(Refusal::BadDownload("has no address"))?).await?;
        self.verify(&signed, &file, content).map_err(Refusal::BadDownload)?;
        Ok(files::write_atomically(&signed_file(home), &signed)?)
    }

    async fn submit(
        &mut self,
        home: &Home,
        amo: &Amo,
        package: Vec<u8>,
        on_stage: &mut (impl FnMut(Stage) + Send),
    ) -> Result<(), Refusal> {
        let earlier = match &self.upload {
            Some(uuid) => amo.find_upload(uuid).await?.filter(|upload| !upload.submitted),
            None => None,
        };
        let uuid = match earlier {
            Some(upload) => upload.uuid,
            None => {
                on_stage(Stage::Uploading);
                amo.upload(package).await?.uuid
            }
        };
        self.upload = Some(uuid.clone());
        self.save(home)?;

        on_stage(Stage::Validating);
        let lost = || Refusal::Other { status: 404, detail: "It no longer has the upload.".into() };
        let upload = poll(|| async {
            Ok(Some(amo.find_upload(&uuid).await?.ok_or_else(lost)?).filter(|upload| upload.processed))
        })
        .await?;
        if !upload.valid {
            return Err(Refusal::Invalid(upload.errors()));
        }
        match amo.submit(&self.id, &uuid).await {
            // Another of the user's machines was first, or the version was deleted. The next look-up tells which.
            Err(Refusal::VersionUsed) => Ok(()),
            outcome => outcome,
        }
    }

    fn verify(&self, signed: &[u8], file: &File, content: &Content) -> Result<(), &'static str> {
        let stated_hash = file.hash.as_deref().and_then(|hash| hash.strip_prefix("sha256:"));
        if file.size.is_some_and(|size| size != signed.len())
            || stated_hash.is_some_and(|hash| !hash.eq_ignore_ascii_case(&hex::encode(Sha256::digest(signed))))
        {
            return Err("does not match AMO's checksum");
        }
        let (received, is_signed) = Content::unpack(signed).ok_or("is not an extension")?;
        if (received.id(), received.stated_version()) != (&self.id, &self.version) || !content.same_code(&received) {
            return Err("differs from what was uploaded");
        }
        if is_signed { Ok(()) } else { Err("carries no signature") }
    }
}

fn signed_file(home: &Home) -> PathBuf {
    home.signing_dir().join("foxhand.xpi")
}

/// Asks until there is an answer. A wait of a day has to ride out sleep, lost connections and AMO's own hiccups.
async fn poll<T, Asking: Future<Output = Result<Option<T>, Refusal>>>(ask: impl Fn() -> Asking) -> Result<T, Refusal> {
    let started = tokio::time::Instant::now();
    loop {
        // Quick at first, then the 10 s that Mozilla suggests, and rarer as a manual review drags on.
        let waited = started.elapsed();
        let mut pause = waited.clamp(SHORTEST_PAUSE, Duration::from_secs(10)).max(waited / 60).min(LONGEST_PAUSE);
        match ask().await {
            Ok(Some(answer)) => return Ok(answer),
            Ok(None) => {}
            Err(Refusal::Unavailable(cause)) => tracing::warn!("AMO is unavailable ({cause}); still waiting"),
            Err(Refusal::Throttled { seconds }) => {
                pause = seconds.map_or(LONGEST_PAUSE, Duration::from_secs).max(pause)
            }
            Err(refusal) => return Err(refusal),
        }
        tokio::time::sleep(pause).await;
    }
}
