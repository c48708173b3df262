//! Downloads and removes the built-in decider's language model. Nothing else fetches it.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use foxhand_meaning::ModelFile;
pub use foxhand_meaning::download_size;
use foxhand_platform::files::{self, Lock, failure};
use foxhand_platform::{Home, variable};
use foxhand_protocol::{Code, Error, Result};
use reqwest::{StatusCode, header::RANGE};
use sha2::{Digest, Sha256};

use crate::blocking;

const HUB: &str = "https://huggingface.co";
const TRY_AGAIN: &str = "Try again: the download goes on where it stopped.";

pub fn are_installed(home: &Home) -> bool {
    foxhand_meaning::is_installed(&home.models_dir())
}

/// Fetches what is missing or damaged. `on_progress` hears each new percentage. Dropping the future loses nothing.
pub async fn download(home: &Home, mut on_progress: impl FnMut(u8)) -> Result<()> {
    let _lock = exclusive(home)?;
    let hub = Hub::new()?;
    let (mut finished, mut told) = (0, None);
    for file in ModelFile::all() {
        let mut report = |bytes: u64| {
            let percent = ((finished + bytes) * 100 / download_size()) as u8;
            if told.replace(percent) != Some(percent) {
                on_progress(percent);
            }
        };
        let path = file.path_in(&home.models_dir());
        if !is_intact(&path, file).await? {
            files::remove_if_present(&path)?;
            install(&hub, file, &path, &mut report).await?;
        }
        report(file.bytes);
        finished += file.bytes;
    }
    // Release 0.1.0 fetched this one too, and nothing reads its 438 MB any more.
    remove_folder(&home.models_dir().join("all-mpnet-base-v2"))
}

pub fn remove(home: &Home) -> Result<()> {
    let _lock = exclusive(home)?;
    remove_folder(&home.models_dir())
}

fn remove_folder(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(failure("remove", folder, &cause)),
        _ => Ok(()),
    }
}

fn exclusive(home: &Home) -> Result<Lock> {
    home.create()?;
    files::try_lock(&home.state_file("models.lock"))?.ok_or_else(|| {
        Error::new(Code::FileFailed, "The language model is being downloaded already.", "Wait until that ends.")
    })
}

async fn install(hub: &Hub, file: ModelFile, path: &Path, report: &mut impl FnMut(u64)) -> Result<()> {
    let partial = path.with_added_extension("part");
    path.parent().map_or(Ok(()), files::create_private_dir)?;
    hub.fetch(file, &partial, report).await?;
    if !is_intact(&partial, file).await? {
        files::remove_if_present(&partial)?;
        let what = format!("{} sent a file that does not match its checksum. It was discarded.", hub.host);
        return Err(Error::new(Code::FileFailed, what, "Try again. A proxy or a mirror may have altered it."));
    }
    fs::rename(&partial, path).map_err(|cause| failure("write", path, &cause))
}

async fn is_intact(path: &Path, file: ModelFile) -> Result<bool> {
    let path = PathBuf::from(path);
    blocking(move || match checksum(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(false),
        found => Ok(found.map_err(|cause| failure("read", &path, &cause))? == file.sha256),
    })
    .await
}

fn checksum(path: &Path) -> std::io::Result<String> {
    let (mut file, mut hash, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 20]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex::encode(hash.finalize())),
            count => hash.update(&buffer[..count]),
        }
    }
}

/// Hugging Face, or the mirror that `HF_ENDPOINT` names.
struct Hub {
    http: reqwest::Client,
    base: String,
    host: String,
}

impl Hub {
    fn new() -> Result<Self> {
        let base = variable("HF_ENDPOINT").unwrap_or_else(|| HUB.into());
        let url = url::Url::parse(&base).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let host = url.and_then(|url| url.host_str().map(str::to_owned)).ok_or_else(|| {
            Error::new(Code::BadSettings, "HF_ENDPOINT is not a web address.", format!("Set it to one like {HUB}."))
        })?;
        let http = reqwest::Client::builder()
            .user_agent(concat!("Foxhand/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(Duration::from_secs(15))
            .read_timeout(Duration::from_secs(300));
        Ok(Self { http: http.build().map_err(Error::internal)?, base: base.trim_end_matches('/').into(), host })
    }

    /// Adds what `partial` still lacks of the file.
    async fn fetch(&self, file: ModelFile, partial: &Path, report: &mut impl FnMut(u64)) -> Result<()> {
        let unwritable = |cause| failure("write", partial, &cause);
        let mut held = fs::metadata(partial).map_or(0, |found| found.len());
        if held >= file.bytes {
            return Ok(());
        }
        let mut request = self.http.get(format!("{}/{}", self.base, file.path_on_hub()));
        if held > 0 {
            request = request.header(RANGE, format!("bytes={held}-"));
        }
        let mut response = request.send().await.map_err(|error| {
            let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
            self.fault(&format!("could not be reached: {}", causes.last().unwrap_or(&error)))
        })?;
        match response.status() {
            StatusCode::PARTIAL_CONTENT => {}
            StatusCode::OK => {
                files::remove_if_present(partial)?;
                held = 0;
            }
            status => return Err(self.fault(&format!("answered {status}"))),
        }
        let mut output = File::options().create(true).append(true).open(partial).map_err(unwritable)?;
        while held < file.bytes {
            report(held);
            let chunk = response.chunk().await.ok().flatten().ok_or_else(|| self.fault("broke the download off"))?;
            output.write_all(&chunk).map_err(unwritable)?;
            held += chunk.len() as u64;
        }
        output.sync_all().map_err(unwritable)
    }

    fn fault(&self, what: &str) -> Error {
        Error::new(Code::FileFailed, format!("The language model is incomplete: {} {what}.", self.host), TRY_AGAIN)
    }
}
