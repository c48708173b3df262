//! What a call takes along from the process that makes it.

use std::path::{Path, PathBuf};

use foxhand_platform::desktop::Desktop;
use foxhand_platform::{credentials, files, paths, variable};
use foxhand_protocol::control::CallContext;
use foxhand_protocol::{Error, LaunchOptions, Result};

/// Fills the launch options that are unset from the environment, and makes their paths absolute.
pub fn call_context(chosen: LaunchOptions) -> Result<CallContext> {
    let firefox_path = chosen.firefox_path.or_else(|| variable("FIREFOX_PATH").map(PathBuf::from));
    // A bare word that names no file here is a command, which the bridge looks up.
    let is_command = |path: &Path| path.components().count() == 1 && !path.exists();
    let launch = LaunchOptions {
        firefox_path: firefox_path
            .map(|path| if is_command(&path) { Ok(path) } else { absolute(&path) })
            .transpose()?,
        headless: if chosen.headless.is_some() { chosen.headless } else { headless_from_env()? },
        profile_path: chosen.profile_path.as_deref().map(absolute).transpose()?,
        start_url: chosen.start_url.or_else(|| variable("START_URL")),
        extensions: chosen.extensions.iter().map(|path| absolute(path)).collect::<Result<_>>()?,
        ..chosen
    };
    Ok(CallContext {
        launch,
        decider: credentials::decider_env(),
        working_directory: std::env::current_dir().ok().filter(|folder| folder.to_str().is_some()),
        desktop: Desktop::current().variables().clone(),
        receipt: None,
    })
}

/// No shell expands the `~` in an MCP client's configuration.
fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(paths::expand_tilde(path)?).map_err(|cause| files::failure("find", path, &cause))
}

fn headless_from_env() -> Result<Option<bool>> {
    let Some(value) = variable("FIREFOX_HEADLESS") else { return Ok(None) };
    match value.to_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Ok(Some(true)),
        "0" | "false" | "no" | "off" => Ok(Some(false)),
        _ => Err(Error::bad_argument(format!("FIREFOX_HEADLESS is {value:?}."), "Set it to true or false.")),
    }
}
