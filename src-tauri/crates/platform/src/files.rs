//! Owner-only folders, atomic replacement and locks.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use foxhand_protocol::{Code, Error};

/// The error for a file operation that failed. `verb` completes "Could not ...".
pub fn failure(verb: &str, path: &Path, cause: &io::Error) -> Error {
    let next = match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "Free some disk space and try again.",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "Check its owner and permissions.",
        _ => "Check the path and try again.",
    };
    Error::new(Code::FileFailed, format!("Could not {verb} {}: {cause}.", path.display()), next)
}

/// Creates a folder and its missing parents, and leaves it open to its owner only.
pub fn create_private_dir(path: &Path) -> Result<(), Error> {
    create_missing_dirs(path)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(path).map_err(|cause| failure("read", path, &cause))?.permissions().mode();
        if mode & 0o077 != 0 {
            // A sticky folder, such as /tmp, is meant for everyone and must stay so.
            if mode & 0o1000 != 0 {
                let what = format!("{} is shared by all users.", path.display());
                return Err(Error::new(Code::FileFailed, what, "Choose a folder of your own."));
            }
            fs::set_permissions(path, fs::Permissions::from_mode(0o700))
                .map_err(|cause| failure("restrict", path, &cause))?;
        }
    }
    Ok(())
}

fn create_missing_dirs(path: &Path) -> Result<(), Error> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|cause| failure("create", path, &cause))
}

/// Creates an owner-only folder in a place where another user could have made it first.
#[cfg(unix)]
pub(crate) fn claim_shared_dir(path: &Path) -> Result<(), Error> {
    use std::os::unix::fs::MetadataExt;
    create_missing_dirs(path)?;
    let found = fs::symlink_metadata(path).map_err(|cause| failure("read", path, &cause))?;
    if found.is_dir() && found.uid() == rustix::process::geteuid().as_raw() && found.mode() & 0o077 == 0 {
        return Ok(());
    }
    let what = format!("{} is not a private folder of yours.", path.display());
    Err(Error::new(Code::FileFailed, what, "Remove it, or set FOXHAND_HOME to a shorter path."))
}

/// Replaces a file whole or not at all, following a link. A new file is owner-only; an old one keeps its mode.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Some(parent) = target.parent() {
        create_missing_dirs(parent)?;
    }
    let write = || {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut options = atomic_write_file::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.open(&target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|cause| failure("write", path, &cause))
}

/// A file's bytes, or `None` if there is no such file.
pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        // A link whose target is gone is a fault, not an absent file.
        Err(cause) if cause.kind() == ErrorKind::NotFound && !path.is_symlink() => Ok(None),
        Err(cause) => Err(failure("read", path, &cause)),
    }
}

pub fn remove_if_present(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(failure("remove", path, &cause)),
        _ => Ok(()),
    }
}

/// Held until dropped, or until the process ends.
#[derive(Debug)]
pub struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child that is being spawned shares the descriptor.
        let _ = self.0.unlock();
    }
}

/// Waits for the lock.
pub fn lock(path: &Path) -> Result<Lock, Error> {
    let file = open_lock_file(path)?;
    file.lock().map_err(|cause| failure("lock", path, &cause))?;
    Ok(Lock(file))
}

/// The lock, or `None` while someone else holds it.
pub fn try_lock(path: &Path) -> Result<Option<Lock>, Error> {
    let file = open_lock_file(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(Lock(file))),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(failure("lock", path, &cause)),
    }
}

fn open_lock_file(path: &Path) -> Result<File, Error> {
    if let Some(parent) = path.parent() {
        create_missing_dirs(parent)?;
    }
    File::options().create(true).truncate(false).write(true).open(path).map_err(|cause| failure("open", path, &cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_has_one_holder() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a/lock");
        let held = lock(&path).unwrap();
        assert!(try_lock(&path).unwrap().is_none());
        drop(held);
        assert!(try_lock(&path).unwrap().is_some());
    }

    #[cfg(unix)]
    #[test]
    fn replacing_keeps_links_and_modes() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        let mode = || fs::metadata(&real).unwrap().permissions().mode() & 0o777;
        write_atomically(&real, b"old").unwrap();
        assert_eq!(mode(), 0o600);
        fs::set_permissions(&real, fs::Permissions::from_mode(0o644)).unwrap();
        symlink(&real, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read(&real).unwrap(), mode()), (b"new".to_vec(), 0o644));
    }
}
