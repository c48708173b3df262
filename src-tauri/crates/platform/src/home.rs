//! `FOXHAND_HOME` and what lives in it.

use std::path::{Path, PathBuf};

use foxhand_protocol::{Code, Error};

use crate::files::{create_private_dir, failure, remove_if_present, write_atomically};

pub const HOME_VARIABLE: &str = "FOXHAND_HOME";

/// The folder that holds everything Foxhand stores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    root: PathBuf,
}

/// The user's home directory.
pub fn user_home() -> Result<PathBuf, Error> {
    std::env::home_dir().filter(|home| home.is_absolute()).ok_or_else(|| {
        Error::new(Code::FileFailed, "The home directory is unknown.", "Set HOME (USERPROFILE on Windows) to its path.")
    })
}

fn usual_root(system: &str, user_home: &Path) -> PathBuf {
    let in_app_data =
        ["AppData", "Local", "Foxhand", "Data"].iter().fold(user_home.to_owned(), |path, part| path.join(part));
    match system {
        "macos" => user_home.join("Library/Application Support/Foxhand"),
        // Foxhand 0.1.0 kept it there.
        "windows" if in_app_data.is_dir() => in_app_data,
        // What a child of a packaged Claude Desktop makes in AppData, no other program sees.
        "windows" => user_home.join(".foxhand"),
        _ => user_home.join(".local/share/foxhand"),
    }
}

impl Home {
    /// `FOXHAND_HOME`, or the usual data folder. Creates nothing.
    ///
    /// `XDG_*` is ignored, since MCP clients strip it and would then miss the tray's bridge.
    pub fn from_env() -> Result<Self, Error> {
        if let Some(chosen) = std::env::var_os(HOME_VARIABLE).filter(|value| !value.is_empty()) {
            let chosen = crate::paths::expand_tilde(Path::new(&chosen))?;
            return std::path::absolute(&chosen).map(Self::at).map_err(|cause| failure("find", &chosen, &cause));
        }
        Ok(Self::at(usual_root(std::env::consts::OS, &user_home()?)))
    }

    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// Creates the folder, for its owner only.
    pub fn create(&self) -> Result<(), Error> {
        create_private_dir(&self.root)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn settings_file(&self) -> PathBuf {
        self.root.join("settings.toml")
    }

    pub fn history_file(&self) -> PathBuf {
        self.root.join("history.sqlite")
    }

    pub fn logs_dir(&self) -> PathBuf {
        self.root.join("logs")
    }

    pub fn models_dir(&self) -> PathBuf {
        self.root.join("models")
    }

    pub fn signing_dir(&self) -> PathBuf {
        self.root.join("signing")
    }

    /// A small file that only Foxhand edits, such as a lock or a [`crate::state_file`].
    pub fn state_file(&self, name: &str) -> PathBuf {
        self.root.join("state").join(name)
    }

    /// Whether the user switched the bridge off, so that no client may start one.
    pub fn is_switched_off(&self) -> bool {
        self.state_file("off").exists()
    }

    pub fn switch_off(&self) -> Result<(), Error> {
        write_atomically(&self.state_file("off"), b"")
    }

    pub fn switch_on(&self) -> Result<(), Error> {
        remove_if_present(&self.state_file("off"))
    }

    /// Tells this home from others in places that several share. FNV-1a, which no release may change.
    pub(crate) fn fingerprint(&self) -> String {
        let root = self.root.canonicalize().unwrap_or_else(|_| self.root.clone());
        let bytes = root.as_os_str().as_encoded_bytes();
        let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(*byte)).wrapping_mul(0x0000_0100_0000_01b3)
        });
        format!("{hash:016x}")
    }

    /// Where the bridge listens. The folder around it is created, for its owner only.
    #[cfg(unix)]
    pub fn socket_path(&self) -> Result<PathBuf, Error> {
        // `sun_path` holds 104 bytes on macOS and 108 on Linux.
        const LONGEST: usize = 100;
        let state = self.root.join("state");
        create_private_dir(&state)?;
        let usual = state.canonicalize().map_err(|cause| failure("find", &state, &cause))?.join("bridge.sock");
        if usual.as_os_str().len() <= LONGEST {
            return Ok(usual);
        }
        // Not TMPDIR, which differs between the tray and a client.
        let short = PathBuf::from(format!("/tmp/foxhand-{}", rustix::process::geteuid().as_raw()));
        crate::files::claim_shared_dir(&short)?;
        Ok(short.join(format!("{}.sock", self.fingerprint())))
    }

    /// The named pipe on which the bridge listens.
    #[cfg(windows)]
    pub fn socket_path(&self) -> Result<PathBuf, Error> {
        use std::hash::BuildHasher;
        // Pipe names are shared by all users, so a predictable one could be taken first.
        let file = self.state_file("pipe");
        let _lock = crate::files::lock(&self.state_file("pipe.lock"))?;
        if !file.exists() {
            let random = std::hash::RandomState::new().hash_one(&self.root);
            write_atomically(&file, format!("{random:016x}").as_bytes())?;
        }
        let token = std::fs::read_to_string(&file).map_err(|cause| failure("read", &file, &cause))?;
        Ok(PathBuf::from(format!(r"\\.\pipe\foxhand-{token}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_the_folder_lies_outside_app_data_unless_it_is_there_already() {
        let user = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(user.path().join("AppData/Local/Foxhand")).unwrap();
        assert_eq!(usual_root("windows", user.path()), user.path().join(".foxhand"));
        std::fs::create_dir(user.path().join("AppData/Local/Foxhand/Data")).unwrap();
        assert_eq!(usual_root("windows", user.path()), user.path().join("AppData/Local/Foxhand/Data"));
    }

    #[test]
    fn the_off_switch_lasts_until_it_is_lifted() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("new"));
        home.switch_on().unwrap();
        assert!(!home.is_switched_off());
        home.switch_off().unwrap();
        assert!(home.is_switched_off());
        home.switch_on().unwrap();
        assert!(!home.is_switched_off());
    }

    #[cfg(unix)]
    #[test]
    fn long_homes_get_short_sockets_of_their_own() {
        let folder = tempfile::tempdir().unwrap();
        let socket = |letter: &str| Home::at(folder.path().join(letter.repeat(200))).socket_path().unwrap();
        assert_eq!(socket("a"), socket("a"));
        assert_ne!(socket("a"), socket("b"));
        std::os::unix::net::UnixListener::bind(socket("a")).unwrap();
        std::fs::remove_file(socket("a")).unwrap();
    }
}
