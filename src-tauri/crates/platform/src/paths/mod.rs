//! Which files a tool may upload, and where it may write. Links are resolved before a path is judged.

mod saving;
#[cfg(test)]
#[cfg(unix)]
mod tests;

use std::io;
use std::path::{Component, Path, PathBuf};

use foxhand_protocol::{Code, Error, text::shorten};
pub use saving::{NewFile, safe_file_name, save_new};

use crate::files::failure;
use crate::{Home, Settings, user_home, variable};

const UNIX_SYSTEM: [&str; 18] = [
    "/bin", "/boot", "/dev", "/etc", "/lib", "/lib32", "/lib64", "/proc", "/root", "/run", "/sbin", "/snap", "/sys",
    "/usr", "/var", "/Library", "/System", "/private",
];
const WINDOWS_SYSTEM: [&str; 4] = ["Windows", "Program Files", "Program Files (x86)", "ProgramData"];
/// Below the home directory.
const APPLICATION_DATA: [&str; 3] = ["Library", "AppData", "snap"];
const CLOUD_DRIVES: [&str; 2] = ["Library/Mobile Documents", "Library/CloudStorage"];

const HIDDEN: &str = "hidden, or in a hidden folder";

/// Replaces a leading `~` with the home directory.
pub fn expand_tilde(path: &Path) -> Result<PathBuf, Error> {
    match path.strip_prefix("~") {
        Ok(rest) => Ok(user_home()?.join(rest)),
        Err(_) => Ok(path.to_owned()),
    }
}

/// The rules for one client.
#[derive(Clone, Debug)]
pub struct PathRules {
    user_home: PathBuf,
    foxhand_home: PathBuf,
    working_dir: Option<PathBuf>,
    temporary: PathBuf,
    downloads: PathBuf,
    /// Documents, Desktop and the folders that the user added.
    also_writable: Vec<PathBuf>,
    /// All the folders in the settings.
    also_uploadable: Vec<PathBuf>,
}

impl PathRules {
    pub fn new(home: &Home, working_dir: Option<&Path>, settings: &Settings) -> Result<Self, Error> {
        let real = |path: &Path| resolve(path).unwrap_or_else(|_| path.to_owned());
        let user_home = real(&user_home()?);
        let known = directories::UserDirs::new();
        // A desktop without one of these folders points it at the home directory itself.
        let usual = |pick: fn(&directories::UserDirs) -> Option<&Path>, name: &str| {
            let chosen = known.as_ref().and_then(pick).map(real).filter(|folder| *folder != user_home);
            chosen.unwrap_or_else(|| real(&user_home.join(name)))
        };
        let mut also_writable = vec![
            usual(directories::UserDirs::document_dir, "Documents"),
            usual(directories::UserDirs::desktop_dir, "Desktop"),
        ];
        let listed = |folders: &[PathBuf]| -> Result<Vec<_>, Error> {
            folders.iter().map(|folder| Ok(real(&expand_tilde(folder)?))).collect()
        };
        let added = listed(&settings.writable_folders)?;
        // People write /tmp even where the temporary folder is another.
        if cfg!(unix) && variable("TMPDIR").is_some() || cfg!(target_os = "macos") {
            also_writable.push(real("/tmp".as_ref()));
        }
        also_writable.extend_from_slice(&added);
        let temporary = real(&std::env::temp_dir());
        // Clients often start their servers in a system folder, which is no project.
        let is_usable =
            |folder: &PathBuf| !is_system(folder) || folder.starts_with(&user_home) || folder.starts_with(&temporary);
        Ok(Self {
            downloads: usual(directories::UserDirs::download_dir, "Downloads"),
            foxhand_home: real(home.root()),
            working_dir: working_dir.filter(|folder| folder.is_absolute()).map(real).filter(is_usable),
            temporary,
            user_home,
            also_writable,
            also_uploadable: [added, listed(&settings.upload_folders)?].concat(),
        })
    }

    /// Where a save goes when no path is given.
    pub fn downloads(&self) -> &Path {
        &self.downloads
    }

    /// The real path of a file that may be uploaded.
    pub fn for_upload(&self, typed: &str) -> Result<PathBuf, Error> {
        let path = self.locate(typed)?;
        self.refuse_protected(&path, "Ask the user to copy the file to an ordinary folder, such as Downloads.")?;
        if path.is_file() {
            return Ok(path);
        }
        let (code, fault) =
            if path.exists() { (Code::BadArgument, "is not a file") } else { (Code::NotFound, "does not exist") };
        Err(Error::new(code, format!("{} {fault}.", path.display()), "Give the full path of a file."))
    }

    /// Whether a file, by its real path, may be uploaded without the user being asked.
    pub fn uploads_freely(&self, path: &Path) -> bool {
        // A home directory may itself lie in the temporary folder.
        let is_temporary = |folder: &Path| {
            path.starts_with(folder) && (!self.user_home.starts_with(folder) || !path.starts_with(&self.user_home))
        };
        let mut usual = [&self.downloads].into_iter().chain(self.project_dir()).chain(&self.also_uploadable);
        usual.any(|folder| path.starts_with(folder))
            || [&*self.temporary, "/tmp".as_ref(), "/private/tmp".as_ref()].into_iter().any(is_temporary)
            || saving::was_saved_here(path)
    }

    /// The real path of a file or folder that may be written. Write to it with [`NewFile`], which never overwrites.
    pub fn for_write(&self, typed: &str) -> Result<PathBuf, Error> {
        let path = self.locate(typed)?;
        let next = format!(
            "Choose a path in {}, or ask the user to add a folder in Foxhand's settings.",
            self.downloads.display()
        );
        self.refuse_protected(&path, &next)?;
        if self.writable().any(|folder| path.starts_with(folder)) {
            return Ok(path);
        }
        Err(Error::new(
            Code::NotAllowed,
            format!("{} is outside the folders that Foxhand writes to.", path.display()),
            next,
        ))
    }

    fn writable(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.downloads, &self.temporary].into_iter().chain(self.project_dir()).chain(&self.also_writable)
    }

    /// The working directory, unless it is the root or holds the whole home directory.
    fn project_dir(&self) -> Option<&PathBuf> {
        self.working_dir.as_ref().filter(|folder| folder.parent().is_some() && !self.user_home.starts_with(folder))
    }

    fn locate(&self, typed: &str) -> Result<PathBuf, Error> {
        // On Windows, merely looking at a network path sends the user's credentials there.
        let remote = cfg!(windows) && is_windows_network_path(typed);
        if typed.trim().is_empty() || typed.contains(char::is_control) || remote {
            return Err(Error::new(
                Code::BadArgument,
                format!("{:?} is not a local path.", shorten(typed, 200)),
                "Give a full path.",
            ));
        }
        let path = match Path::new(typed).strip_prefix("~") {
            Ok(rest) => self.user_home.join(rest),
            Err(_) => self.project_dir().unwrap_or(&self.downloads).join(typed),
        };
        // A hidden folder may be a link to a plain one, as with dotfiles.
        if self.is_hidden(&path) {
            let next = "Use an ordinary folder, such as Documents.";
            return Err(Error::new(Code::NotAllowed, format!("{} is {HIDDEN}.", path.display()), next));
        }
        resolve(&path).map_err(|cause| failure("follow", &path, &cause))
    }

    fn refuse_protected(&self, path: &Path, next: &str) -> Result<(), Error> {
        match self.protection(path) {
            Some(reason) => Err(Error::new(Code::NotAllowed, format!("{} is {reason}.", path.display()), next)),
            None => Ok(()),
        }
    }

    /// A folder that Foxhand was given may itself lie in a hidden one, so only what is beneath it counts.
    fn is_hidden(&self, path: &Path) -> bool {
        let is_hidden_in = |folder: &PathBuf| path.strip_prefix(folder).is_ok_and(has_hidden_part);
        let is_plain_in = |folder: &PathBuf| path.starts_with(folder) && !is_hidden_in(folder);
        [&self.user_home].into_iter().chain(self.project_dir()).any(is_hidden_in)
            || (has_hidden_part(path) && !self.writable().chain([&self.user_home]).any(is_plain_in))
    }

    fn protection(&self, path: &Path) -> Option<&'static str> {
        let in_home = |name: &&str| is_within(path, &self.user_home.join(name));
        let temporary = path.starts_with(&self.temporary) && !self.user_home.starts_with(&self.temporary);
        if is_within(path, &self.foxhand_home) {
            Some("in Foxhand's own folder")
        } else if self.is_hidden(path) {
            Some(HIDDEN)
        } else if path.ancestors().any(is_browser_profile) {
            Some("in a browser profile")
        } else if APPLICATION_DATA.iter().any(in_home) && !CLOUD_DRIVES.iter().any(in_home) && !temporary {
            Some("among applications' private data")
        } else if is_system(path)
            && !temporary
            && !(path.starts_with(&self.user_home) && self.user_home.parent().is_some())
        {
            Some("in a system folder")
        } else {
            None
        }
    }
}

/// Resolves every link, in a path whose end need not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let existing =
        path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok()).ok_or(io::ErrorKind::NotFound)?;
    let mut resolved = dunce::canonicalize(existing)?;
    for part in path.components().skip(existing.components().count()) {
        match part {
            Component::Normal(name) => resolved.push(name),
            _ => return Err(io::ErrorKind::NotFound.into()),
        }
    }
    Ok(resolved)
}

/// Of the paths that start with two slashes, only the long form of a drive, `\\?\C:`, is sure to be local.
fn is_windows_network_path(typed: &str) -> bool {
    let is_drive = |rest: &str| matches!(rest.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    typed.replace('/', "\\").starts_with(r"\\") && !typed.strip_prefix(r"\\?\").is_some_and(is_drive)
}

/// Ignores case, as the file systems of macOS and Windows do.
fn is_within(path: &Path, folder: &Path) -> bool {
    let lower = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
    lower(path).starts_with(lower(folder))
}

fn has_hidden_part(path: &Path) -> bool {
    path.components().any(|part| matches!(part, Component::Normal(name) if name.as_encoded_bytes().starts_with(b".")))
}

fn is_browser_profile(folder: &Path) -> bool {
    ["cookies.sqlite", "key4.db", "Local State"].iter().any(|name| folder.join(name).is_file())
}

fn is_system(path: &Path) -> bool {
    if cfg!(windows) {
        let top = path.components().find(|part| matches!(part, Component::Normal(_)));
        return top.is_some_and(|top| WINDOWS_SYSTEM.iter().any(|name| top.as_os_str().eq_ignore_ascii_case(name)));
    }
    // Removable drives, and /tmp on macOS.
    let exempt = ["/run/media", "/private/tmp"].iter().any(|folder| path.starts_with(folder));
    !exempt && UNIX_SYSTEM.iter().any(|folder| is_within(path, folder.as_ref()))
}
