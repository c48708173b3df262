//! The extension's files, built into the binary.

use std::borrow::Cow;
use std::path::Path;
use std::{fs, io};

use foxhand_protocol::Error;
use include_dir::{Dir, include_dir};

use crate::files::failure;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../extension");

/// A path with forward slashes, such as `background/main.js`, and the file's bytes.
pub type ExtensionFile = (String, Cow<'static, [u8]>);

/// Every file, sorted by path. `FOXHAND_EXTENSION_DIR` names a folder to read instead, for development.
pub fn files() -> Result<Vec<ExtensionFile>, Error> {
    let mut files = Vec::new();
    match crate::variable("FOXHAND_EXTENSION_DIR") {
        Some(root) => {
            collect_folder(root.as_ref(), "", &mut files).map_err(|cause| failure("read", root.as_ref(), &cause))?
        }
        None => collect_embedded(&EMBEDDED, &mut files),
    }
    files.retain(|(path, _)| !path.split('/').any(|part| part.starts_with('.')));
    files.sort();
    Ok(files)
}

fn collect_embedded(folder: &'static Dir, files: &mut Vec<ExtensionFile>) {
    files.extend(folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents().into())));
    folder.dirs().for_each(|inner| collect_embedded(inner, files));
}

fn collect_folder(folder: &Path, prefix: &str, files: &mut Vec<ExtensionFile>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            collect_folder(&entry.path(), &format!("{name}/"), files)?;
        } else {
            files.push((name, fs::read(entry.path())?.into()));
        }
    }
    Ok(())
}
