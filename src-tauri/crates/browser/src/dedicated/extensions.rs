//! Foxhand's extension as a dedicated Firefox gets it, and the user's own extensions.

use std::{
    io::{self, Cursor, Write},
    path::Path,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use foxhand_platform::{
    extension::{self, ExtensionFile},
    files,
};
use foxhand_protocol::{Error, Result};
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{Key, bidi::ExtensionData};

/// For the colour scheme and for service workers' consoles. The everyday Firefox is not asked for these.
const MORE_PERMISSIONS: [&str; 2] = ["browserSettings", "webRequestFilterResponse.serviceWorkerScript"];

/// With the way to the bridge in it, and the content scripts once more as one file.
pub fn own_files(port: u16, key: &Key) -> Result<Vec<ExtensionFile>> {
    let mut files = extension::files()?;
    for (_, bytes) in files.iter_mut().filter(|(name, _)| name == "manifest.json") {
        let mut manifest: Value = serde_json::from_slice(bytes).map_err(Error::internal)?;
        if let Some(permissions) = manifest["permissions"].as_array_mut() {
            permissions.extend(MORE_PERMISSIONS.map(Value::from));
        }
        *bytes = manifest.to_string().into_bytes().into();
    }
    let content = files.iter().filter(|(name, _)| name.starts_with("content/"));
    let sources: Value = content.map(|(name, bytes)| (name, String::from_utf8_lossy(bytes))).collect();
    files.push(("content.json".into(), sources.to_string().into_bytes().into()));
    files.push(("bridge.json".into(), json!({ "port": port, "key": key }).to_string().into_bytes().into()));
    Ok(files)
}

pub fn unpack(files: &[ExtensionFile], folder: &Path) -> Result<ExtensionData> {
    // Files of an older version must not linger; on the first start there is no folder.
    let _ = std::fs::remove_dir_all(folder);
    for (name, bytes) in files {
        let path = folder.join(name);
        let written =
            std::fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| std::fs::write(&path, bytes));
        written.map_err(|cause| files::failure("write", &path, &cause))?;
    }
    Ok(ExtensionData::Path { path: folder.into() })
}

/// For a Firefox that may not see this machine's files.
pub fn pack(files: &[ExtensionFile]) -> Result<ExtensionData> {
    let write = || -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    Ok(ExtensionData::Base64 { value: BASE64_STANDARD.encode(write().map_err(Error::internal)?) })
}

/// A folder, its manifest or a package.
pub fn users(path: &Path) -> Result<ExtensionData> {
    let folder = path.parent().filter(|_| path.ends_with("manifest.json")).unwrap_or(path);
    if folder.is_dir() {
        return Ok(ExtensionData::Path { path: folder.into() });
    }
    let package = std::fs::read(path).map_err(|cause| files::failure("read the extension", path, &cause))?;
    Ok(ExtensionData::Base64 { value: BASE64_STANDARD.encode(package) })
}
