//! The launch options, as flags.

use std::path::PathBuf;

use foxhand_control::Client;
use foxhand_platform::Home;
use foxhand_protocol::control::{CallContext, Role};
use foxhand_protocol::{LaunchOptions, Pref, RemoteAddress, Result, Viewport};

use crate::CLIENT_NAME;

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
    /// Load an extension from its folder or .xpi file (repeatable)
    #[arg(long = "extension", value_name = "PATH")]
    extensions: Vec<PathBuf>,
    /// Drive a Firefox that was started with --remote-debugging-port
    #[arg(long, value_name = "URL", conflicts_with_all = ["profile", "profile_path"])]
    connect: Option<RemoteAddress>,
}

impl LaunchFlags {
    pub fn into_context(self) -> Result<CallContext> {
        foxhand_control::call_context(LaunchOptions {
            firefox_path: self.firefox_path,
            headless: self.headless.then_some(true),
            viewport: self.viewport,
            profile: self.profile,
            profile_path: self.profile_path,
            firefox_args: self.firefox_args,
            prefs: self.prefs,
            start_url: self.start_url,
            accept_insecure_certs: self.accept_insecure_certs,
            allow_file_urls: self.allow_file_urls,
            extensions: self.extensions,
            connect: self.connect,
        })
    }

    pub fn into_terminal_client(self, home: Home) -> Result<Client> {
        Ok(Client::new(home, Role::Terminal, CLIENT_NAME, self.into_context()?))
    }
}
