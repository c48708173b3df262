//! Prepares a profile, and starts and ends the Firefox that runs it.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
    sync::Arc,
    time::Duration,
};

use foxhand_platform::{
    Home, files,
    firefox::{Firefox, is_profile_locked},
    process::{end_leftover, recorded_pid, release, spawn_detached, supervised, withhold_keys},
};
use foxhand_protocol::{Code, Error, Pref, Result, text::shorten};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Child,
};

use super::{LaunchSpec, logs::Logs, prefs, session::STARTUP_PAGE};

const LISTENING: &str = "WebDriver BiDi listening on ";

/// A profile that is ready to start.
pub struct Prepared {
    firefox: Firefox,
    profile: PathBuf,
    record: PathBuf,
    pub extension: PathBuf,
}

impl Prepared {
    /// The process that was started on it.
    pub fn pid(&self) -> Option<u32> {
        recorded_pid(&self.record)
    }

    fn set_environment(&self, command: &mut Command, spec: &LaunchSpec) {
        command.envs(spec.desktop.variables()).env("MOZ_CRASHREPORTER_DISABLE", "1");
        // From macOS 27 on, a Firefox that another program starts is denied its usual data folder.
        if cfg!(target_os = "macos") {
            let folder = self.record.with_file_name("app-data");
            command.env("MOZ_APP_DATA", &folder).env("MOZ_LOCAL_APP_DATA", &folder);
        }
    }
}

/// Blocks on the file system.
pub fn prepare(home: &Home, spec: &LaunchSpec) -> Result<Prepared> {
    let firefox = Firefox::find(spec.options.firefox_path.as_deref())?;
    let profile = match &spec.options.profile_path {
        Some(path) => path.clone(),
        None => firefox.profile_dir(home, &spec.profile)?,
    };
    // The secret lies here, so it is private even in a profile that is not.
    let own = profile.join("foxhand");
    let record = own.join("process.json");
    end_leftover(&record)?;
    if is_profile_locked(&profile) {
        return Err(Error::new(
            Code::NoBrowser,
            format!("Another Firefox has the profile {} open.", profile.display()),
            "Close that Firefox once any sign-in there is done, or choose another profile with --profile NAME.",
        ));
    }
    files::create_private_dir(&own)?;
    let mut extra = spec.options.prefs.clone();
    if !spec.options.extensions.is_empty() {
        // With this, Firefox prints the errors of extensions.
        extra.push(Pref { name: "browser.dom.window.dump.enabled".into(), value: true.into() });
    }
    prefs::write(&profile, spec.is_headless(), &extra)?;
    Ok(Prepared { firefox, profile, record, extension: own.join("extension") })
}

/// Starts the profile as an ordinary Firefox, since some sites let nobody sign in while automation is on. Blocks.
pub fn open_for_signing_in(home: &Home, spec: &LaunchSpec) -> Result<()> {
    let prepared = prepare(home, spec)?;
    let mut command = Command::new(&prepared.firefox.path);
    command.args(["--no-remote", "--profile"]).arg(&prepared.profile).args(&spec.options.firefox_args);
    command.args(spec.options.start_url.iter().flat_map(|url| ["--url", url]));
    prepared.set_environment(&mut command, spec);
    withhold_keys(command.stderr(Stdio::null()));
    spawn_detached(&mut command, &[])
        .map(release)
        .map_err(|cause| files::failure("start", &prepared.firefox.path, &cause))
}

/// The supervisor of a running Firefox. Dropping it closes the supervisor's input, which ends Firefox.
pub struct Process {
    supervisor: Child,
}

impl Process {
    /// Returns once Firefox listens for BiDi, with that address.
    pub async fn start(prepared: &Prepared, spec: &LaunchSpec, logs: Arc<Logs>) -> Result<(Self, String)> {
        let mut arguments = ["--no-remote", "--remote-debugging-port", "0", "--profile"].map(Into::into).to_vec();
        arguments.push(prepared.profile.clone().into_os_string());
        arguments.extend(["--url", STARTUP_PAGE].map(Into::into));
        if spec.is_headless() {
            // Kiosk mode leaves out the toolbars, which nobody sees and whose drawing is a seventh of a page load.
            arguments.extend(["--headless", "--kiosk"].map(Into::into));
        }
        arguments.extend(spec.options.firefox_args.iter().map(Into::into));
        let mut command = supervised(&prepared.firefox.path, arguments, &prepared.record)?;
        prepared.set_environment(&mut command, spec);
        let mut supervisor = tokio::process::Command::from(command)
            .spawn()
            .map_err(|cause| files::failure("start", &prepared.firefox.path, &cause))?;

        let mut output = BufReader::new(supervisor.stderr.take().ok_or_else(|| Error::internal("no pipe"))?);
        let (mut line, mut last_words) = (Vec::new(), String::new());
        while output.read_until(b'\n', &mut line).await.is_ok_and(|length| length > 0) {
            let text = String::from_utf8_lossy(&std::mem::take(&mut line)).trim().to_owned();
            if let Some((_, address)) = text.split_once(LISTENING) {
                // Firefox would block on a full pipe. What it prints can quote pages, so it is not logged.
                tokio::spawn(async move {
                    let mut lines = output.split(b'\n');
                    while let Ok(Some(line)) = lines.next_segment().await {
                        logs.note_output(&String::from_utf8_lossy(&line));
                    }
                });
                return Ok((Self { supervisor }, format!("{address}/session")));
            }
            if !text.is_empty() {
                last_words = format!(" It said: {}", shorten(&text, 300));
            }
        }
        Err(Error::new(
            Code::NoBrowser,
            format!("{} ended as soon as it started.{last_words}", prepared.firefox.path.display()),
            "Check the launch options, or run `foxhand doctor`.",
        ))
    }

    /// Gives Firefox this long to exit by itself, then ends it. Returns when it is gone.
    pub async fn end(mut self, patience: Duration) {
        let input = self.supervisor.stdin.take();
        if tokio::time::timeout(patience, self.supervisor.wait()).await.is_err() {
            drop(input);
            let _ = self.supervisor.wait().await;
        }
    }
}
