//! Where each system keeps Firefox.

use std::io::Read;
use std::path::{Path, PathBuf};

use foxhand_protocol::Error;

use super::{Packaging, unusable};
use crate::{user_home, variable};

const COMMANDS: [&str; 5] =
    ["firefox", "firefox-esr", "firefox-developer-edition", "firefox-devedition", "firefox-nightly"];
const FLATPAK: &str = "flatpak/exports/bin/org.mozilla.firefox";

/// Executables that exist, the likeliest first.
pub fn installed() -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = COMMANDS.into_iter().filter_map(|name| which::which(name).ok()).collect();
    let home = user_home().unwrap_or_default();
    if cfg!(target_os = "macos") {
        for app in ["Firefox", "Firefox ESR", "Firefox Developer Edition", "Firefox Nightly"] {
            let executable = format!("Applications/{app}.app/Contents/MacOS/firefox");
            paths.extend([Path::new("/").join(&executable), home.join(executable)]);
        }
    } else if cfg!(windows) {
        #[cfg(windows)]
        paths.extend(registered());
        let mut roots: Vec<PathBuf> =
            ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(variable).map(Into::into).collect();
        roots.extend([r"C:\Program Files".into(), home.join(r"AppData\Local")]);
        for folder in ["Mozilla Firefox", "Mozilla Firefox ESR", "Firefox Developer Edition", "Firefox Nightly"] {
            paths.extend(roots.iter().map(|root| root.join(folder).join("firefox.exe")));
        }
    } else {
        for name in COMMANDS {
            paths.extend([format!("/usr/bin/{name}"), format!("/opt/{name}/firefox")].map(PathBuf::from));
        }
        paths.extend([home.join("firefox/firefox"), "/snap/bin/firefox".into()]);
        paths.extend([home.join(".local/share").join(FLATPAK), Path::new("/var/lib").join(FLATPAK)]);
    }
    paths.retain(|path| path.is_absolute() && path.is_file());
    paths
}

/// Where Firefox's installer says that it put it, for this user or for all.
#[cfg(windows)]
fn registered() -> impl Iterator<Item = PathBuf> {
    const KEY: &str = r"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\firefox.exe";
    let roots = [windows_registry::CURRENT_USER, windows_registry::LOCAL_MACHINE].into_iter();
    roots.filter_map(|root| root.open(KEY).ok()?.get_string("").ok()).map(|path| path.trim_matches('"').into())
}

/// People name an executable, a command, an installation folder or an application bundle.
pub fn executable_meant_by(chosen: &Path) -> Result<PathBuf, Error> {
    let path = crate::paths::expand_tilde(chosen)?;
    let inside = ["firefox", "firefox-esr", "firefox.exe", "Contents/MacOS/firefox"].map(|name| path.join(name));
    which::which(&path)
        .ok()
        .or_else(|| inside.into_iter().find(|candidate| candidate.is_file()))
        .ok_or_else(|| unusable(format!("There is no Firefox at {}.", chosen.display())))
}

pub fn packaging_of(path: &Path) -> Packaging {
    let target = path.canonicalize().unwrap_or_default();
    // Ubuntu's /usr/bin/firefox is a script that starts the Snap.
    let mut start = Vec::new();
    let _ = std::fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    let script = if start.starts_with(b"#!") { String::from_utf8_lossy(&start) } else { "".into() };
    if path.starts_with("/snap") || target.ends_with("bin/snap") || script.contains("/snap/bin/firefox") {
        Packaging::Snap
    } else if path.ends_with(FLATPAK) || script.contains("flatpak run") {
        Packaging::Flatpak
    } else {
        Packaging::Native
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapper_scripts_give_their_packaging_away() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("firefox");
        for (command, packaging) in [
            ("/snap/bin/firefox", Packaging::Snap),
            ("/usr/bin/flatpak run --branch=stable org.mozilla.firefox", Packaging::Flatpak),
            ("firefox-esr", Packaging::Native),
        ] {
            std::fs::write(&path, format!("#!/bin/sh\nexec {command} \"$@\"\n")).unwrap();
            assert_eq!(packaging_of(&path), packaging);
        }
    }
}
