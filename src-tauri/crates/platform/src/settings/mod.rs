//! `settings.toml`: edited by hand, by the window and by the command line.

mod edit;
mod parse;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;

use foxhand_protocol::{Code, DEDICATED_PROFILE, Error};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::text_file::TextFile;
use crate::{Home, files, state_file, variable};
use foxhand_policy::sites::{Access, SiteRule, site_of};

const VERSION: i64 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub firefox_path: Option<PathBuf>,
    /// The dedicated profile of clients that name none.
    pub profile: String,
    pub headless: bool,
    /// Where the extension finds the bridge. [`Settings::effective_port`] lets the environment win.
    pub port: u16,
    pub decider_base_url: Option<String>,
    pub decider_model: Option<String>,
    /// The most options that one choice may offer the decider.
    pub options_per_choice: Option<u16>,
    pub history_days: u32,
    /// Folders that tools may write to, besides the usual ones.
    pub writable_folders: Vec<PathBuf>,
    /// Folders that tools may upload from without asking, besides those and the usual ones.
    pub upload_folders: Vec<PathBuf>,
    /// Whether the everyday Firefox may use a site that has no rule.
    pub allow_all_sites: bool,
    /// Sites on which the everyday Firefox changes things without a question, as [`site_of`] names them.
    pub change_without_asking: Vec<String>,
    /// Keyed by [`site_of`].
    pub sites: BTreeMap<String, SiteRule>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            firefox_path: None,
            profile: DEDICATED_PROFILE.into(),
            headless: false,
            port: 8765,
            decider_base_url: None,
            decider_model: None,
            options_per_choice: None,
            history_days: 30,
            writable_folders: Vec::new(),
            upload_folders: Vec::new(),
            allow_all_sites: false,
            change_without_asking: Vec::new(),
            sites: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// The defaults if there is no file. A file that cannot be understood is an error, never the defaults.
    pub fn load(home: &Home) -> Result<Self, Error> {
        Ok(Self::open(home)?.0)
    }

    /// Changes the file under a lock, keeping its comments and layout, and returns the new settings.
    pub fn update(home: &Home, change: impl FnOnce(&mut Self)) -> Result<Self, Error> {
        let _lock = files::lock(&home.state_file("settings.lock"))?;
        let (before, file) = Self::open(home)?;
        let mut after = before.clone();
        change(&mut after);
        let text = edit::apply(&file.text, &before, &after);
        // Reading the result back gives the window the same checks as a hand edit.
        let checked = parse::settings(&text).map_err(|fault| Error::new(Code::BadArgument, fault.what, fault.next))?;
        file.replace(&home.settings_file(), &text)?;
        Ok(checked)
    }

    fn open(home: &Home) -> Result<(Self, TextFile), Error> {
        let path = home.settings_file();
        let file = TextFile::read(&path)?.unwrap_or_default();
        if parse::version(&file.text).is_some_and(|version| version > VERSION) {
            return Err(state_file::too_new(&path));
        }
        let settings = parse::settings(&file.text).map_err(|fault| {
            let line = 1 + file.text.bytes().take(fault.offset).filter(|byte| *byte == b'\n').count();
            Error::new(Code::BadSettings, format!("{}, line {line}: {}", path.display(), fault.what), fault.next)
        })?;
        Ok((settings, file))
    }

    /// The rule for a URL's site, if the user made one.
    pub fn rule_for(&self, url: &str) -> Option<SiteRule> {
        self.sites.get(&site_of(url)?).copied()
    }

    /// The sites whose rule is, or is not, to block them.
    pub fn sites_blocked(&self, blocked: bool) -> Vec<String> {
        let rules = self.sites.iter().filter(|(_, rule)| (rule.access == Access::Block) == blocked);
        rules.map(|(site, _)| site.clone()).collect()
    }

    /// Sets a site's access, and keeps the rest of its rule.
    pub fn set_access(&mut self, site: &str, access: Access) {
        self.sites.entry(site.to_owned()).or_insert(access.into()).access = access;
    }

    /// `FIREFOX_PATH`, or else the setting.
    pub fn effective_firefox_path(&self) -> Option<PathBuf> {
        variable("FIREFOX_PATH").map(PathBuf::from).or_else(|| self.firefox_path.clone())
    }

    /// `JEV_BRIDGE_PORT`, or else the setting.
    pub fn effective_port(&self) -> Result<u16, Error> {
        let Some(typed) = variable("JEV_BRIDGE_PORT") else { return Ok(self.port) };
        typed.parse().map_err(|_| {
            Error::new(Code::BadSettings, format!("JEV_BRIDGE_PORT is {typed:?}."), "Set it to a port up to 65535.")
        })
    }
}
