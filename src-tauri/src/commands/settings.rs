use std::collections::BTreeMap;

use foxhand_protocol::{Code, Error, Result};
use foxhand_setup::settings_form::{self, SettingsForm};
use serde::Serialize;
use tauri::AppHandle;
use tauri_plugin_autostart::ManagerExt;

use super::{change, with_home};
use crate::state;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SettingsPage {
    form: SettingsForm,
    overrides: BTreeMap<&'static str, &'static str>,
    starts_at_login: bool,
    file: String,
}

#[tauri::command]
pub async fn settings(app: AppHandle) -> Result<SettingsPage> {
    Ok(SettingsPage {
        form: with_home(&app, SettingsForm::load).await?,
        overrides: settings_form::overrides(),
        starts_at_login: starts_at_login(&app),
        file: state::home(&app).settings_file().display().to_string(),
    })
}

#[tauri::command]
pub async fn save_settings(app: AppHandle, form: SettingsForm) -> Result<()> {
    change(&app, move |home| form.save(home)).await
}

#[tauri::command]
pub fn set_start_at_login(app: AppHandle, on: bool) -> Result<()> {
    let outcome = if on { app.autolaunch().enable() } else { app.autolaunch().disable() };
    state::publish(&app);
    outcome.map_err(|cause| {
        let next = "Change it in your desktop's list of login items.";
        Error::new(Code::FileFailed, format!("Start at login could not be changed: {cause}."), next)
    })
}

pub fn starts_at_login(app: &AppHandle) -> bool {
    app.autolaunch().is_enabled().unwrap_or_default()
}
