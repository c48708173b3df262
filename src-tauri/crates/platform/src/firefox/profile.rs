//! Profile names and locks.

use std::fs::File;
use std::path::Path;

use unicode_normalization::char::is_combining_mark;

pub const PROFILE_NAMES: &str = "up to 64 letters, digits, spaces, dashes and underscores, other than \"everyday\"";

pub fn is_profile_name(name: &str) -> bool {
    (1..=64).contains(&name.chars().count())
        && name.trim() == name
        && !name.eq_ignore_ascii_case(foxhand_protocol::EVERYDAY_PROFILE)
        && name.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || " -_".contains(c))
}

/// Whether a running Firefox has this profile open. The lock file itself outlives Firefox, and proves nothing.
#[cfg(unix)]
pub fn is_profile_locked(profile: &Path) -> bool {
    use rustix::process::{Flock, FlockType, fcntl_getlk};
    let Ok(file) = File::open(profile.join(".parentlock")) else { return false };
    fcntl_getlk(&file, &Flock::from(FlockType::WriteLock)).is_ok_and(|holder| holder.is_some())
}

/// Whether a running Firefox has this profile open.
#[cfg(windows)]
pub fn is_profile_locked(profile: &Path) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    File::open(profile.join("parent.lock")).is_err_and(|cause| cause.raw_os_error() == Some(SHARING_VIOLATION))
}
