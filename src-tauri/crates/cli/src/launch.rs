//! The launch options, and all else that a call takes along from this process.

use std::path::{Path, PathBuf};

use foxhand_control::Client;
use foxhand_platform::desktop::Desktop;
use foxhand_platform::{Home, credentials, files, paths, variable};
use foxhand_protocol::control::{CallContext, Role};
use foxhand_protocol::{Error, LaunchOptions, Pref, Result, Viewport};

#[derive(clap::Args)]
#[command(next_help_heading = "Launch options")]
pub struct LaunchFlags {
    /// The Firefox to start [env: FIREFOX_PATH]
    #[arg(long, value_name = "PATH")]
    firefox_path: Option<PathBuf>,
    /// Show no window [env: FIREFOX_HEADLESS]
    #[arg(long)]
    headless: bool,
    /// The size of the page, such as 1280x720
    #[arg(long, value_name = "WxH")]
    viewport: Option<Viewport>,
    /// A dedicated profile with logins of its own
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Use this folder as the profile
    #[arg(long, value_name = "DIR")]
    profile_path: Option<PathBuf>,
    /// Pass an argument to Firefox (repeatable)
    #[arg(long = "firefox-arg", value_name = "ARG", allow_hyphen_values = true)]
    firefox_args: Vec<String>,
    /// Set a Firefox preference (repeatable)
    #[arg(long = "pref", value_name = "NAME=VALUE")]
    prefs: Vec<Pref>,
    /// The page to open first [env: START_URL]
    #[arg(long, value_name = "URL")]
    start_url: Option<String>,
    /// Trust self-signed and expired certificates
    #[arg(long)]
    accept_insecure_certs: bool,
    /// Let tools open file: URLs
    #[arg(long)]
    allow_file_urls: bool,
}

impl LaunchFlags {
    pub fn into_context(self) -> Result<CallContext> {
        let firefox_path = self.firefox_path.or_else(|| variable("FIREFOX_PATH").map(PathBuf::from));
        // A bare word that names no file here is a command, which the bridge looks up.
        let is_command = |path: &Path| path.components().count() == 1 && !path.exists();
        let launch = LaunchOptions {
            firefox_path: firefox_path
                .map(|path| if is_command(&path) { Ok(path) } else { absolute(&path) })
                .transpose()?,
            headless: if self.headless { Some(true) } else { headless_from_env()? },
            viewport: self.viewport,
            profile: self.profile,
            profile_path: self.profile_path.as_deref().map(absolute).transpose()?,
            firefox_args: self.firefox_args,
            prefs: self.prefs,
            start_url: self.start_url.or_else(|| variable("START_URL")),
            accept_insecure_certs: self.accept_insecure_certs,
            allow_file_urls: self.allow_file_urls,
        };
        Ok(CallContext {
            launch,
            decider: credentials::decider_env(),
            working_directory: std::env::current_dir().ok().filter(|folder| folder.to_str().is_some()),
            desktop: Desktop::current().variables().clone(),
        })
    }

    pub fn into_terminal_client(self, home: Home) -> Result<Client> {
        Ok(terminal_client(home, self.into_context()?))
    }
}

pub fn terminal_client(home: Home, context: CallContext) -> Client {
    Client::new(home, Role::Terminal, "terminal", context)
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
