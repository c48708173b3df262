//! `browser_upload`.

use std::path::{Path, PathBuf};

use base64::{Engine, prelude::BASE64_STANDARD};
use foxhand_platform::files::failure;
use foxhand_protocol::{
    Code, Error, Result,
    page::{Upload, UploadFile},
    text::quote,
    tools::UploadArgs,
};

use super::outcome::{Before, or_dialog};
use crate::{call::Call, render};

const MOST_BYTES: u64 = 50_000_000;

pub async fn upload(call: &Call, args: UploadArgs) -> Result<String> {
    let paths = checked_paths(call, &args.paths)?;
    let visit = call.visit(args.tab_id).await?;
    let no_target = || Error::bad_argument("browser_upload needs a target.", "Give `ref`, `selector` or `label`.");
    let control = visit.resolve(visit.locator(&args.target)?.ok_or_else(no_target)?).await?;

    let listed = paths.iter().map(|path| quote(&path.to_string_lossy())).collect::<Vec<_>>().join(", ");
    let action = format!("upload {listed} through {}", render::name(&control));
    visit.approve(&control, action, "it sends files from this computer to the site".into()).await?;

    let files = tokio::task::spawn_blocking(move || paths.iter().map(|path| load(path)).collect::<Result<_>>());
    let files = files.await.map_err(Error::internal)??;
    let before = Before::around(&visit, &control).await?;
    let target = visit.mention(&control);
    Ok(match visit.run(Upload { node: control.node, files }).await {
        Ok(acted) => format!("Gave {listed} to {target}.\n{}", or_dialog(before.outcome(&visit, &acted).await)?),
        Err(error) => {
            format!("A dialog interrupted the upload to {target}, so it may be incomplete.\n{}", or_dialog(Err(error))?)
        }
    })
}

fn checked_paths(call: &Call, typed: &[String]) -> Result<Vec<PathBuf>> {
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
    Ok(paths)
}

fn load(path: &Path) -> Result<UploadFile> {
    Ok(UploadFile {
        name: path.file_name().unwrap_or_default().to_string_lossy().into(),
        mime_type: mime_guess::from_path(path).first_or_octet_stream().to_string(),
        base64: BASE64_STANDARD.encode(std::fs::read(path).map_err(|cause| failure("read", path, &cause))?),
    })
}
