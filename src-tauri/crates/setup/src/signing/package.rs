//! The extension as a zip, and the version that its content earns.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use foxhand_platform::extension;
use foxhand_protocol::{Error, Result};
use serde_json::Value;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

const MANIFEST: &str = "manifest.json";
const SIGNATURE_FOLDER: &str = "META-INF/";
/// Many times the real size, packed or unpacked.
pub const MOST_BYTES: usize = 20_000_000;

/// What a package holds, apart from its signature.
pub struct Content {
    manifest: Value,
    others: BTreeMap<String, Vec<u8>>,
}

impl Content {
    pub fn current() -> Result<Self> {
        let files = extension::files()?.into_iter().map(|(name, bytes)| (name, bytes.into_owned()));
        Self::from_files(files.collect()).ok_or_else(|| Error::internal("the extension has no manifest"))
    }

    fn from_files(mut others: BTreeMap<String, Vec<u8>>) -> Option<Self> {
        let manifest: Value = serde_json::from_slice(&others.remove(MANIFEST)?).ok()?;
        manifest.pointer("/browser_specific_settings/gecko/id")?;
        Some(Self { manifest, others })
    }

    /// A package's content, and whether it carries a signature. `None` if it is no extension.
    pub fn unpack(package: &[u8]) -> Option<(Self, bool)> {
        let mut archive = ZipArchive::new(Cursor::new(package)).ok()?;
        let (mut files, mut room) = (BTreeMap::new(), MOST_BYTES);
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index).ok()?;
            let mut bytes = Vec::new();
            room = room.checked_sub(entry.by_ref().take(room as u64 + 1).read_to_end(&mut bytes).ok()?)?;
            if !entry.is_dir() {
                files.insert(String::from_utf8_lossy(entry.name_raw()).into_owned(), bytes);
            }
        }
        let is_signed = files.keys().any(|name| name.starts_with(SIGNATURE_FOLDER));
        files.retain(|name, _| !name.starts_with(SIGNATURE_FOLDER));
        Some((Self::from_files(files)?, is_signed))
    }

    pub fn name(&self) -> &str {
        self.manifest["name"].as_str().unwrap_or_default()
    }

    pub fn id(&self) -> &str {
        self.manifest["browser_specific_settings"]["gecko"]["id"].as_str().unwrap_or_default()
    }

    pub fn stated_version(&self) -> &str {
        self.manifest["version"].as_str().unwrap_or_default()
    }

    /// The stated version, then eight digits of the content's hash and one that counts attempts.
    ///
    /// AMO takes each version once, so every machine of an account finds what another had signed.
    pub fn version(&self, attempt: u8) -> String {
        let mut hash = Sha256::new_with_prefix(self.manifest.to_string());
        for (name, bytes) in &self.others {
            hash.update(format!("\0{name}\0{}\0", bytes.len()));
            hash.update(bytes);
        }
        let number = hash.finalize().iter().fold(0, |number, byte| (number * 256 + u64::from(*byte)) % 90_000_000);
        format!("{}.{}{}", self.stated_version(), 10_000_000 + number, attempt % 10)
    }

    /// The bare stated version counts too: a folder that was loaded by hand reports it.
    pub fn has_version(&self, version: &str) -> bool {
        let own = self.version(0);
        version == self.stated_version() || (version.len() == own.len() && version.starts_with(&own[..own.len() - 1]))
    }

    /// Whether the other is this content, under whatever ID and version.
    pub fn same_code(&self, other: &Self) -> bool {
        self.others == other.others && self.manifest_for(Some(other.id()), other.stated_version()) == other.manifest
    }

    fn manifest_for(&self, id: Option<&str>, version: &str) -> Value {
        let mut manifest = self.manifest.clone();
        manifest["version"] = version.into();
        manifest["browser_specific_settings"]["gecko"]["id"] = id.unwrap_or(self.id()).into();
        manifest
    }

    pub fn pack(&self, id: Option<&str>, version: &str) -> Result<Vec<u8>> {
        let manifest = format!("{:#}\n", self.manifest_for(id, version));
        // Nothing of the time or the machine goes in.
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let write = || -> io::Result<Vec<u8>> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            let others = self.others.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
            for (name, bytes) in [(MANIFEST, manifest.as_bytes())].into_iter().chain(others) {
                zip.start_file(name, options)?;
                zip.write_all(bytes)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(Error::internal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_follows_the_content() {
        let (content, mut changed) = (Content::current().unwrap(), Content::current().unwrap());
        changed.others.insert("extra.js".into(), Vec::new());
        assert!(content.has_version(&content.version(3)));
        assert!(!content.has_version(&changed.version(0)));
        assert!(!content.same_code(&changed));
    }

    #[test]
    fn a_package_is_the_same_code_under_any_identity() {
        let content = Content::current().unwrap();
        let (mut unpacked, is_signed) = Content::unpack(&content.pack(Some("a@b"), "9.9").unwrap()).unwrap();
        assert_eq!((unpacked.id(), unpacked.stated_version(), is_signed), ("a@b", "9.9", false));
        assert!(content.same_code(&unpacked));
        unpacked.manifest["update_url"] = "https://example.com/".into();
        assert!(!content.same_code(&unpacked));
    }
}
