//! The variables that tie a process to the user's desktop. MCP clients strip them, so they are recovered.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use foxhand_protocol::Error;

use crate::{Home, state_file, variable};

const VERSION: u32 = 1;
const FILE: &str = "desktop.json";
const NAMES: [&str; 13] = [
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_RUNTIME_DIR",
    "XDG_CURRENT_DESKTOP",
    "XDG_SESSION_TYPE",
    "XDG_CONFIG_HOME",
    "XDG_CONFIG_DIRS",
    "XDG_DATA_HOME",
    "XDG_DATA_DIRS",
    "XDG_CACHE_HOME",
    "LANG",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Desktop {
    variables: BTreeMap<String, String>,
}

impl Desktop {
    /// Remembers this process's desktop, for a bridge that a client starts later.
    pub fn save(home: &Home) -> Result<(), Error> {
        state_file::write(&home.state_file(FILE), VERSION, &Self::current().variables)
    }

    /// What this process has of it.
    pub fn current() -> Self {
        Self::from_lookup(variable)
    }

    /// The desktop of a client or of this process; failing that, the saved one or the service manager's.
    pub fn recover(home: &Home, from_client: &BTreeMap<String, String>) -> Self {
        let own = Self::from_lookup(|name| from_client.get(name).cloned().or_else(|| variable(name)));
        if own.has_display() {
            return own;
        }
        let saved = Self::saved(home).filter(Self::display_exists);
        let mut found = saved.or_else(|| Self::of_service_manager().filter(Self::display_exists)).unwrap_or_default();
        found.variables.extend(own.variables);
        found
    }

    /// Whether a window can be shown.
    pub fn has_display(&self) -> bool {
        !cfg!(target_os = "linux") || self.get("DISPLAY").or(self.get("WAYLAND_DISPLAY")).is_some()
    }

    /// For `Command::envs`.
    pub fn variables(&self) -> &BTreeMap<String, String> {
        &self.variables
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(String::as_str)
    }

    fn from_lookup(lookup: impl Fn(&str) -> Option<String>) -> Self {
        Self { variables: NAMES.into_iter().filter_map(|name| Some((name.to_owned(), lookup(name)?))).collect() }
    }

    fn saved(home: &Home) -> Option<Self> {
        let saved: BTreeMap<String, String> = state_file::read(&home.state_file(FILE), VERSION).ok()??;
        Some(Self::from_lookup(|name| saved.get(name).cloned()))
    }

    fn of_service_manager() -> Option<Self> {
        let runtime_dir = variable("XDG_RUNTIME_DIR").map(PathBuf::from).or_else(usual_runtime_dir)?;
        if !runtime_dir.join("systemd").exists() {
            return None;
        }
        let mut command = Command::new("systemctl");
        command.args(["--user", "show-environment"]).env("XDG_RUNTIME_DIR", runtime_dir);
        let listing = crate::process::output_within(command, std::time::Duration::from_secs(2)).ok()?;
        let value = |name: &str| listing.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='));
        Some(Self::from_lookup(|name| value(name).filter(|value| !value.starts_with("$'")).map(str::to_owned)))
    }

    /// A display saved during an earlier login may be gone.
    fn display_exists(&self) -> bool {
        let wayland =
            self.get("WAYLAND_DISPLAY").map(|name| Path::new(self.get("XDG_RUNTIME_DIR").unwrap_or("/")).join(name));
        let x11 = self.get("DISPLAY").and_then(|name| name.strip_prefix(':')?.split('.').next());
        wayland.is_some_and(|socket| socket.exists())
            || x11.is_some_and(|number| Path::new(&format!("/tmp/.X11-unix/X{number}")).exists())
    }
}

fn usual_runtime_dir() -> Option<PathBuf> {
    #[cfg(unix)]
    return Some(format!("/run/user/{}", rustix::process::geteuid().as_raw()).into());
    #[cfg(not(unix))]
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_desktop_counts_only_while_its_display_exists() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let runtime_dir = folder.path().to_str().unwrap();
        let saved =
            BTreeMap::from([("WAYLAND_DISPLAY", "wayland-0"), ("XDG_RUNTIME_DIR", runtime_dir), ("PATH", "/x")]);
        state_file::write(&home.state_file(FILE), VERSION, &saved).unwrap();
        let desktop = Desktop::saved(&home).unwrap();
        assert_eq!(desktop.get("PATH"), None);
        assert!(!desktop.display_exists());
        std::fs::write(folder.path().join("wayland-0"), "").unwrap();
        assert!(desktop.display_exists());
    }
}
