//! The files that an upload sends.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use foxhand_browser::Browser;
use foxhand_platform::{Settings, files::failure};
use foxhand_protocol::{
    Code, Error, Result,
    page::UploadFile,
    status::{Answer, Question},
};

use crate::{
    asking::{ask, can_ask},
    call::Call,
    consent::site_or_page,
};

const MOST_BYTES: u64 = 50_000_000;

/// The full paths, if the path rules allow them all.
pub fn checked_paths(call: &Call, typed: &[String]) -> Result<Vec<String>> {
    if typed.is_empty() {
        return Err(Error::bad_argument("`paths` is empty.", "Give at least one file."));
    }
    let rules = call.path_rules()?;
    let paths = typed.iter().map(|path| rules.for_upload(path)).collect::<Result<Vec<_>>>()?;
    let size = |path: &PathBuf| path.metadata().map(|file| file.len()).map_err(|cause| failure("read", path, &cause));
    let bytes = paths.iter().map(size).sum::<Result<u64>>()?;
    if bytes > MOST_BYTES {
        let message =
            format!("The files hold {:.1} MB, and one call takes {} MB.", bytes as f64 / 1e6, MOST_BYTES / 1_000_000);
        return Err(Error::new(Code::TooLarge, message, "Upload fewer or smaller files."));
    }
    Ok(paths.iter().map(|path| path.to_string_lossy().into()).collect())
}

/// Asks the user about each folder that files do not leave unasked. Returns whether they saw every file so.
pub async fn clear_folders(call: &Call, browser: &Browser, url: &str, paths: &[String]) -> Result<bool> {
    let rules = call.path_rules()?;
    let mut folders = BTreeMap::<&Path, Vec<String>>::new();
    for path in paths.iter().map(Path::new).filter(|path| !rules.uploads_freely(path)) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        folders.entry(path.parent().unwrap_or(path)).or_default().push(name.into());
    }
    let asked: usize = folders.values().map(Vec::len).sum();
    for (path, files) in folders {
        let folder = path.display().to_string();
        if !can_ask(call, browser) {
            let settings = call.runner.home.settings_file();
            return Err(Error::new(
                Code::NeedsApproval,
                format!("Files in {folder} are uploaded only if the user agrees, and there is no window to ask in."),
                format!(
                    "They can open the Foxhand app, or add the folder to upload_folders in {}.",
                    settings.display()
                ),
            ));
        }
        let subject = format!("the upload from {folder}");
        let (client, site) = (call.client.name.clone(), site_or_page(url));
        if ask(call, browser, Question::Upload { client, site, folder, files }, &subject).await? == Answer::Always {
            Settings::update(&call.runner.home, |settings| settings.upload_folders.push(path.into()))?;
        }
    }
    Ok(asked == paths.len())
}

pub async fn load(paths: Vec<String>) -> Result<Vec<UploadFile>> {
    let read_all = move || paths.iter().map(|path| read(path.as_ref())).collect();
    tokio::task::spawn_blocking(read_all).await.map_err(Error::internal)?
}

fn read(path: &Path) -> Result<UploadFile> {
    Ok(UploadFile {
        name: path.file_name().unwrap_or_default().to_string_lossy().into(),
        mime_type: mime_guess::from_path(path).first_or_octet_stream().to_string(),
        base64: BASE64_STANDARD.encode(std::fs::read(path).map_err(|cause| failure("read", path, &cause))?),
    })
}
