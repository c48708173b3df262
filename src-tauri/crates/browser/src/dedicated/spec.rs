//! Everything that is fixed when a dedicated profile starts.

use foxhand_platform::{desktop::Desktop, firefox::Firefox};
use foxhand_protocol::{Error, LaunchOptions, Result};

#[derive(Debug, Clone)]
pub struct LaunchSpec {
    pub profile: String,
    /// The client's options, with the settings filled in.
    pub options: LaunchOptions,
    pub desktop: Desktop,
}

impl LaunchSpec {
    pub fn is_headless(&self) -> bool {
        self.options.headless == Some(true) || self.lacks_display()
    }

    /// Whether it runs headless only because no window can be shown.
    pub fn lacks_display(&self) -> bool {
        self.options.headless != Some(true) && self.options.connect.is_none() && !self.desktop.has_display()
    }

    /// Refuses a client that needs something which this profile was not started with.
    pub fn check_serves(&self, wanted: &LaunchOptions) -> Result<()> {
        fn differs<T: PartialEq>(wanted: &Option<T>, has: &Option<T>) -> bool {
            wanted.is_some() && wanted != has
        }
        let binary =
            |options: &LaunchOptions| Firefox::find(options.firefox_path.as_deref()).ok()?.path.canonicalize().ok();
        let has = &self.options;
        let conflicts = [
            ("--firefox-path", differs(&wanted.firefox_path, &has.firefox_path) && binary(wanted) != binary(has)),
            ("--headless", differs(&wanted.headless, &has.headless) && !self.lacks_display()),
            ("--viewport", differs(&wanted.viewport, &has.viewport)),
            ("--profile-path", wanted.profile_path != has.profile_path),
            ("--firefox-arg", wanted.firefox_args.iter().any(|argument| !has.firefox_args.contains(argument))),
            ("--pref", wanted.prefs.iter().any(|pref| !has.prefs.contains(pref))),
            ("--extension", wanted.extensions.iter().any(|path| !has.extensions.contains(path))),
            ("--connect", wanted.connect != has.connect),
            ("--accept-insecure-certs", wanted.accept_insecure_certs && !has.accept_insecure_certs),
        ];
        let flags: Vec<_> = conflicts.iter().filter(|(_, conflicts)| *conflicts).map(|(flag, _)| *flag).collect();
        if flags.is_empty() {
            return Ok(());
        }
        Err(Error::bad_argument(
            format!("The profile {:?} is already running with another {}.", self.profile, flags.join(" and ")),
            "Give this client a profile of its own with --profile NAME, or run `foxhand firefox stop`.",
        ))
    }
}
