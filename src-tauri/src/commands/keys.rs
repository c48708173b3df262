use foxhand_platform::keychain::{self, KeyName};
use foxhand_protocol::{Error, Result};
use foxhand_setup::keys::{self as store, Keys};
use foxhand_setup::signing::KEYS_PAGE;
use tauri::AppHandle;

use super::{change, file_dialog, pick_file, with_home};
use crate::state;

#[tauri::command]
pub async fn keys(app: AppHandle) -> Result<Keys> {
    with_home(&app, store::list).await
}

#[tauri::command]
pub async fn store_key(app: AppHandle, name: KeyName, value: String) -> Result<()> {
    change(&app, move |home| store::store(home, name, &value)).await
}

#[tauri::command]
pub async fn remove_key(app: AppHandle, name: KeyName) -> Result<()> {
    change(&app, move |_| keychain::remove(name).map(drop)).await
}

#[tauri::command]
pub async fn check_key(app: AppHandle, name: KeyName) -> Result<String> {
    store::check(&state::home(&app), name).await
}

/// The file is read here, so its keys never pass through the window. `None` if the user cancels.
#[tauri::command]
pub async fn import_keys(app: AppHandle) -> Result<Option<Vec<KeyName>>> {
    let dialog = file_dialog(&app, "Import keys from a .env file");
    change(&app, move |home| pick_file(dialog).map(|path| store::import(home, &path)).transpose()).await
}

#[tauri::command]
pub fn open_amo_keys_page() -> Result<()> {
    tauri_plugin_opener::open_url(KEYS_PAGE, None::<&str>)
        .map_err(|_| Error::bad_argument("No browser could be opened.", format!("Go to {KEYS_PAGE}.")))
}
