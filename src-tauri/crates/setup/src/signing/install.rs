//! Opens things in the user's own Firefox profile. Firefox asks the user; Foxhand never writes into that profile.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use foxhand_platform::desktop::Desktop;
use foxhand_platform::firefox::Firefox;
use foxhand_platform::{Home, Settings, files, process};
use foxhand_protocol::{Code, Error, Result};

use super::package::{Content, MOST_BYTES};

const DEBUGGING_PAGE: &str = "about:debugging#/runtime/this-firefox";

/// Has Firefox show its Add prompt for a package, ours or someone else's. Returns what the user should know. Blocks.
pub fn install(home: &Home, package: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(package).and_then(|file| file.take(MOST_BYTES as u64).read_to_end(&mut bytes));
    read.map_err(|cause| files::failure("read", package, &cause))?;
    let own = Content::current()?;
    let (content, is_signed) =
        Content::unpack(&bytes).filter(|(content, _)| content.name() == own.name()).ok_or_else(|| {
            Error::bad_argument(
                format!("{} is not a package of the Foxhand extension.", package.display()),
                "Choose its .xpi file.",
            )
        })?;
    let firefox = find_firefox(home)?;
    open(home, &firefox, hand_over(home, &firefox, &bytes)?.as_os_str())?;

    let mut advice = "Choose Add in Firefox, then click Foxhand's toolbar button.".to_owned();
    if !is_signed {
        advice += " This package is unsigned: only ESR, Developer Edition and Nightly take it, with \
                   xpinstall.signatures.required set to false.";
    }
    if !own.same_code(&content) {
        advice += " Its code differs from this Foxhand's, so add it only if you trust whoever made it.";
    }
    Ok(advice)
}

/// Opens Firefox's page for temporary add-ons, and returns the unsigned package to choose there. Blocks.
pub fn offer_temporarily(home: &Home) -> Result<PathBuf> {
    let firefox = find_firefox(home)?;
    // Firefox goes on reading a temporary package, so an install must not replace it.
    let package = firefox.readable_dir(home)?.join("foxhand-temporary.xpi");
    files::write_atomically(&package, &super::pack()?)?;
    open(home, &firefox, DEBUGGING_PAGE.as_ref())?;
    Ok(package)
}

fn find_firefox(home: &Home) -> Result<Firefox> {
    Firefox::find(Settings::load(home)?.effective_firefox_path().as_deref())
}

/// A copy that even a sandboxed Firefox can read, under a name that makes it an install.
fn hand_over(home: &Home, firefox: &Firefox, package: &[u8]) -> Result<PathBuf> {
    let copy = firefox.readable_dir(home)?.join("foxhand-install.xpi");
    files::write_atomically(&copy, package)?;
    Ok(copy)
}

fn open(home: &Home, firefox: &Firefox, target: &OsStr) -> Result<()> {
    let desktop = Desktop::recover(home, &BTreeMap::new());
    if !desktop.has_display() {
        let next = format!("On your desktop, open {} in Firefox.", target.display());
        return Err(Error::new(Code::NoBrowser, "There is no display to show Firefox on.", next));
    }
    let mut command = starter_of(&firefox.path);
    command.arg(target).envs(desktop.variables()).stderr(Stdio::null());
    process::withhold_keys(&mut command);
    process::spawn_detached(&mut command, &[])
        .map(process::release)
        .map_err(|cause| files::failure("start", &firefox.path, &cause))
}

/// From macOS 27 on, only a Firefox that the system starts may read the user's profiles. A new instance hands its
/// argument to the one that has the user's profile, where a running instance might be the dedicated one.
fn starter_of(firefox: &Path) -> Command {
    let bundle = firefox.ancestors().nth(3).filter(|bundle| firefox.starts_with(bundle.join("Contents/MacOS")));
    let Some(bundle) = bundle else { return Command::new(firefox) };
    let mut command = Command::new("/usr/bin/open");
    command.args(["-n", "-a"]).arg(bundle).arg("--args");
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_application_bundle_is_started_by_the_system() {
        let command = starter_of("/Applications/Firefox.app/Contents/MacOS/firefox".as_ref());
        assert_eq!(command.get_args().collect::<Vec<_>>(), ["-n", "-a", "/Applications/Firefox.app", "--args"]);
        assert_eq!(starter_of("/usr/lib/firefox/firefox".as_ref()).get_program(), "/usr/lib/firefox/firefox");
    }
}
