//! What the window can ask for. types/commands.d.ts is generated from these functions.

mod activity;
pub mod clients;
#[cfg(test)]
mod declarations;
mod doctor;
pub mod extension;
mod keys;
mod logins;
mod models;
mod routines;
pub mod settings;
mod sites;
mod status;

use std::path::PathBuf;

use foxhand_platform::{Home, files};
use foxhand_protocol::Result;
use foxhand_setup::blocking;
use tauri::ipc::Invoke;
use tauri::{AppHandle, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

use crate::{bridge, state, window};

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        activity::calls,
        activity::call_detail,
        activity::clear_history,
        activity::export_history,
        clients::clients,
        clients::dismiss_announcement,
        clients::register,
        clients::unregister,
        doctor::examine,
        extension::extension,
        extension::install_package,
        extension::load_temporarily,
        extension::revoke_pairing,
        extension::sign_and_install,
        keys::check_key,
        keys::import_keys,
        keys::keys,
        keys::open_amo_keys_page,
        keys::remove_key,
        keys::store_key,
        logins::add_login,
        logins::logins,
        logins::remove_login,
        logins::sign_in_by_hand,
        models::download_models,
        models::has_models,
        models::remove_models,
        models::stop_download,
        routines::delete_routine,
        routines::export_routine,
        routines::import_routine,
        routines::record_routine,
        routines::routines,
        routines::run_routine,
        routines::schedule_routine,
        routines::show_routine_file,
        routines::stop_recording,
        settings::save_settings,
        settings::set_start_at_login,
        settings::settings,
        sites::add_site,
        sites::allow_all_sites,
        sites::ask_before_changes,
        sites::forget_site,
        sites::set_site,
        sites::sites,
        status::answer_prompt,
        status::close_window,
        status::overview,
        status::readiness,
        status::show_tab,
        status::stop_calls,
        status::switch_bridge,
        status::switch_firefox,
        status::try_goal,
    ]
}

/// Runs work that blocks on Foxhand's files or the keychain.
async fn with_home<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(&Home) -> Result<T> + Send + 'static,
) -> Result<T> {
    let home = state::home(app);
    blocking(move || work(&home)).await
}

/// Changes keys or settings, and has a running bridge use them at once.
async fn change<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(&Home) -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = with_home(app, work).await;
    bridge::reload(app).await;
    outcome
}

fn file_dialog(app: &AppHandle, title: &str) -> FileDialogBuilder<Wry> {
    let dialog = app.dialog().file().set_title(title);
    match window::find(app) {
        Some(window) => dialog.set_parent(&window),
        None => dialog,
    }
}

/// Blocks. `None` if the user cancels.
fn pick_file(dialog: FileDialogBuilder<Wry>) -> Option<PathBuf> {
    dialog.blocking_pick_file()?.into_path().ok()
}

/// Asks where, and only then makes the content. Blocks. Returns the file's path, or `None` if the user cancels.
fn save_file(dialog: FileDialogBuilder<Wry>, content: impl FnOnce() -> Result<Vec<u8>>) -> Result<Option<String>> {
    let Some(path) = dialog.blocking_save_file().and_then(|file| file.into_path().ok()) else { return Ok(None) };
    files::write_atomically(&path, &content()?)?;
    Ok(Some(path.display().to_string()))
}
