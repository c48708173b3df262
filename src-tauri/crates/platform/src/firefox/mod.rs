//! Finding Firefox, and the folders that it can read.

mod candidates;
mod profile;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use foxhand_protocol::{Code, Error};
pub use profile::is_profile_locked;
pub(crate) use profile::{PROFILE_NAMES, is_profile_name};
use unicode_normalization::UnicodeNormalization;

use crate::{Home, user_home};

pub const OLDEST_SUPPORTED: u32 = 142;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packaging {
    Native,
    Snap,
    Flatpak,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Firefox {
    pub path: PathBuf,
    /// Such as `153.9.0`.
    pub version: String,
    pub packaging: Packaging,
}

impl Firefox {
    /// The Firefox at `chosen`, or else the first installed one that is new enough.
    pub fn find(chosen: Option<&Path>) -> Result<Self, Error> {
        match chosen {
            Some(path) => Self::inspect(&candidates::executable_meant_by(path)?)?.supported(),
            None => Self::first_supported(candidates::installed()),
        }
    }

    fn first_supported(paths: Vec<PathBuf>) -> Result<Self, Error> {
        let mut first_refusal = None;
        for path in paths {
            match Self::inspect(&path).and_then(Self::supported) {
                Ok(firefox) => return Ok(firefox),
                Err(refusal) => _ = first_refusal.get_or_insert(refusal),
            }
        }
        Err(first_refusal.unwrap_or_else(|| unusable("No Firefox is installed in any usual place.".into())))
    }

    fn inspect(path: &Path) -> Result<Self, Error> {
        let packaging = candidates::packaging_of(path);
        let version = recorded_version(path, packaging).or_else(|| reported_version(path));
        let version = version.ok_or_else(|| unusable(format!("{} does not run as Firefox.", path.display())))?;
        Ok(Self { path: path.to_owned(), version, packaging })
    }

    fn supported(self) -> Result<Self, Error> {
        if major(&self.version).is_some_and(|major| major >= OLDEST_SUPPORTED) {
            return Ok(self);
        }
        Err(unusable(format!("Firefox {} at {} is too old.", self.version, self.path.display())))
    }

    /// A folder of Foxhand's that this Firefox can read, for profiles and the extension.
    /// Snap and Flatpak see neither hidden folders nor the system's temporary one.
    pub fn readable_dir(&self, home: &Home) -> Result<PathBuf, Error> {
        let sandbox = match self.packaging {
            Packaging::Native => return Ok(home.root().to_owned()),
            Packaging::Snap => "snap/firefox/common",
            Packaging::Flatpak => ".var/app/org.mozilla.firefox/data",
        };
        Ok(user_home()?.join(sandbox).join(format!("foxhand-{}", home.fingerprint())))
    }

    /// Where the dedicated profile of that name lives. Creates nothing.
    pub fn profile_dir(&self, home: &Home, name: &str) -> Result<PathBuf, Error> {
        if !is_profile_name(name) {
            let what = format!("{name:?} cannot name a dedicated profile.");
            return Err(Error::new(Code::BadArgument, what, format!("Use {PROFILE_NAMES}.")));
        }
        // An accent can be typed in two ways, and both mean one profile.
        Ok(self.readable_dir(home)?.join("profiles").join(name.nfc().collect::<String>()))
    }
}

fn unusable(what: String) -> Error {
    let next = format!(
        "Install Firefox {OLDEST_SUPPORTED} or later from https://www.firefox.com, or name one with --firefox-path or FIREFOX_PATH."
    );
    Error::new(Code::NoBrowser, what, next)
}

fn major(version: &str) -> Option<u32> {
    version.split('.').next()?.parse().ok()
}

/// Reading `application.ini` spares starting Firefox.
fn recorded_version(path: &Path, packaging: Packaging) -> Option<String> {
    let executable = path.canonicalize().ok()?;
    let folder = match packaging {
        Packaging::Snap => Path::new("/snap/firefox/current/usr/lib/firefox"),
        _ => executable.parent()?,
    };
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).ok();
    let listing = read("application.ini").or_else(|| read("../Resources/application.ini"))?;
    listing.lines().find_map(|line| line.strip_prefix("Version=")).map(|version| version.trim().to_owned())
}

fn reported_version(path: &Path) -> Option<String> {
    let mut command = Command::new(path);
    command.arg("--version");
    let output = crate::process::output_within(command, Duration::from_secs(10)).ok()?;
    let mut after_name = output.split_whitespace().skip_while(|word| !word.eq_ignore_ascii_case("firefox"));
    after_name.find(|word| major(word).is_some()).map(str::to_owned)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn install(root: &Path, version: &str) -> PathBuf {
        let folder = root.join(version);
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("application.ini"), format!("[App]\r\nVersion={version}\r\n")).unwrap();
        fs::write(folder.join("firefox"), "").unwrap();
        fs::set_permissions(folder.join("firefox"), fs::Permissions::from_mode(0o755)).unwrap();
        folder.join("firefox")
    }

    #[test]
    fn an_old_firefox_is_passed_over_or_named() {
        let root = tempfile::tempdir().unwrap();
        let (old, nightly) = (install(root.path(), "128.5.0"), install(root.path(), "159.0a1"));
        assert_eq!(Firefox::first_supported(vec![old.clone(), nightly]).unwrap().version, "159.0a1");
        assert!(Firefox::first_supported(vec![old]).unwrap_err().to_string().contains("128.5.0"));
        assert_eq!(Firefox::first_supported(Vec::new()).unwrap_err().code, Code::NoBrowser);
    }

    #[test]
    fn a_folder_stands_for_the_firefox_in_it() {
        let root = tempfile::tempdir().unwrap();
        let path = install(root.path(), "150.0");
        assert_eq!(Firefox::find(path.parent()).unwrap().path, path);
    }

    #[test]
    fn a_profile_name_cannot_leave_the_profiles_folder() {
        let firefox = Firefox { path: "firefox".into(), version: "150.0".into(), packaging: Packaging::Native };
        let home = Home::at("/data");
        assert_eq!(firefox.profile_dir(&home, "work 2").unwrap(), Path::new("/data/profiles/work 2"));
        assert_eq!(firefox.profile_dir(&home, "bu\u{308}ro").unwrap(), Path::new("/data/profiles/büro"));
        for name in ["", "..", "a/b", "a\\b", "everyday"] {
            assert_eq!(firefox.profile_dir(&home, name).unwrap_err().code, Code::BadArgument);
        }
    }
}
