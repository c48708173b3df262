//! The settings as the window's form holds them: text as typed, checked when it is saved.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use foxhand_platform::credentials::{DECIDER_MODEL_VARIABLE, DECIDER_URL_VARIABLE};
use foxhand_platform::firefox::Firefox;
use foxhand_platform::{Home, Settings, paths, variable};
use foxhand_protocol::{Error, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A field that is left out stays as it is in the file, and an empty one goes back to its default.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct SettingsForm {
    firefox_path: Option<String>,
    profile: Option<String>,
    headless: Option<bool>,
    port: Option<String>,
    decider_base_url: Option<String>,
    decider_model: Option<String>,
    history_days: Option<String>,
}

impl SettingsForm {
    pub fn load(home: &Home) -> Result<Self> {
        let settings = Settings::load(home)?;
        Ok(Self {
            firefox_path: Some(settings.firefox_path.unwrap_or_default().display().to_string()),
            profile: Some(settings.profile),
            headless: Some(settings.headless),
            port: Some(settings.port.to_string()),
            decider_base_url: Some(settings.decider_base_url.unwrap_or_default()),
            decider_model: Some(settings.decider_model.unwrap_or_default()),
            history_days: Some(settings.history_days.to_string()),
        })
    }

    /// Saves all of the form or none of it.
    pub fn save(&self, home: &Home) -> Result<()> {
        let usual = Settings::default();
        let firefox_path = parsed(&self.firefox_path, None, |typed| {
            // "Copy as path" on Windows adds quotes.
            let path = paths::expand_tilde(Path::new(typed.trim_matches('"')))?;
            Firefox::find(Some(&path)).map(|_| Some(path))
        })?;
        let profile = parsed(&self.profile, usual.profile, |typed| Ok(typed.into()))?;
        let port = parsed(&self.port, usual.port, |typed| number(typed, "a port", "Give a number up to 65535."))?;
        let base_url = parsed(&self.decider_base_url, None, |typed| Ok(Some(typed.into())))?;
        let model = parsed(&self.decider_model, None, |typed| Ok(Some(typed.into())))?;
        let days = parsed(&self.history_days, usual.history_days, |typed| {
            number(typed, "a number of days", "Give a whole number, such as 30.")
        })?;
        Settings::update(home, |settings| {
            assign(&mut settings.firefox_path, firefox_path);
            assign(&mut settings.profile, profile);
            assign(&mut settings.headless, self.headless);
            assign(&mut settings.port, port);
            assign(&mut settings.decider_base_url, base_url);
            assign(&mut settings.decider_model, model);
            assign(&mut settings.history_days, days);
        })?;
        Ok(())
    }
}

/// The variables in this process's environment that win over a field, by the field's name.
pub fn overrides() -> BTreeMap<&'static str, &'static str> {
    let all = [
        ("firefoxPath", "FIREFOX_PATH"),
        ("headless", "FIREFOX_HEADLESS"),
        ("port", "JEV_BRIDGE_PORT"),
        ("deciderBaseUrl", DECIDER_URL_VARIABLE),
        ("deciderModel", DECIDER_MODEL_VARIABLE),
    ];
    all.into_iter().filter(|(_, name)| variable(name).is_some()).collect()
}

fn parsed<T>(field: &Option<String>, usual: T, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    field.as_deref().map(str::trim).map(|typed| if typed.is_empty() { Ok(usual) } else { parse(typed) }).transpose()
}

fn number<T: FromStr>(typed: &str, meant: &str, next: &str) -> Result<T> {
    typed.parse().map_err(|_| Error::bad_argument(format!("“{typed}” is not {meant}."), next))
}

fn assign<T>(setting: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *setting = value;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn save(home: &Home, fields: Value) -> Result<Settings> {
        serde_json::from_value::<SettingsForm>(fields).unwrap().save(home)?;
        Settings::load(home)
    }

    #[test]
    fn only_the_given_fields_change_and_a_bad_one_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        save(&home, json!({"port": " 9000 ", "deciderModel": "nimble"})).unwrap();
        for bad in [json!({"port": "70000"}), json!({"port": "9001", "deciderBaseUrl": "ftp://x"})] {
            assert!(save(&home, bad).is_err());
        }
        let settings = save(&home, json!({"deciderModel": ""})).unwrap();
        assert_eq!((settings.port, settings.decider_model), (9000, None));
    }
}
