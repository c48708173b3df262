//! Firefox, and a screen to show it on.

use std::collections::BTreeMap;
use std::path::Path;

use foxhand_platform::Home;
use foxhand_platform::desktop::Desktop;
use foxhand_platform::firefox::{Firefox, Packaging};
use foxhand_protocol::Result;

use super::Finding;

pub fn firefox(home: &Home, chosen: Option<&Path>) -> Result<Finding> {
    let firefox = Firefox::find(chosen)?;
    let found = format!("{} at {}", firefox.version, firefox.path.display());
    let sandbox = match firefox.packaging {
        Packaging::Native => return Ok(Finding::Fine(found)),
        Packaging::Snap => "Snap",
        Packaging::Flatpak => "Flatpak",
    };
    let folder = firefox.readable_dir(home)?;
    Ok(Finding::Fine(format!("{found}. It is a {sandbox}, so its profiles are kept in {}", folder.display())))
}

pub fn display(home: &Home, headless: bool) -> Finding {
    if headless {
        Finding::Fine("Not needed: Firefox is set to run headless.".into())
    } else if Desktop::recover(home, &BTreeMap::new()).has_display() {
        Finding::Fine("Firefox can show a window.".into())
    } else {
        let fix = "To see it, open the app or run `foxhand bridge start` on your desktop.";
        Finding::Doubtful("There is none, so Firefox runs headless.".into(), fix.into())
    }
}
