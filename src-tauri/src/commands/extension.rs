use std::path::PathBuf;

use foxhand_protocol::control::Request;
use foxhand_protocol::{EVERYDAY_PROFILE, Result};
use foxhand_setup::overview::SigningProgress;
use foxhand_setup::signing::{self, Stage, State};
use serde::Serialize;
use tauri::{AppHandle, Manager};
use tokio::sync::Mutex;

use super::{file_dialog, pick_file, with_home};
use crate::state::{self, Shared};
use crate::{bridge, notifications};

/// A second signing would fail at once, and show that in place of the first one's progress.
static SIGNING: Mutex<()> = Mutex::const_new(());

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Extension {
    signed: State,
    /// Whether this Foxhand carries another extension than the connected one, or else the signed one.
    is_outdated: bool,
}

#[tauri::command]
pub async fn extension(app: AppHandle) -> Result<Extension> {
    let browsers = app.state::<Shared>().overview().status.browsers;
    let everyday = browsers.into_iter().find(|browser| browser.profile == EVERYDAY_PROFILE);
    with_home(&app, |home| {
        let signed = signing::state(home)?;
        let is_outdated = match everyday.and_then(|browser| browser.extension_version) {
            Some(version) => signing::is_outdated(&version)?,
            None => signed == State::Outdated,
        };
        Ok(Extension { signed, is_outdated })
    })
    .await
}

/// Its outcome goes into the overview, since signing may outlast the window.
#[tauri::command]
pub async fn sign_and_install(app: AppHandle) {
    let Ok(_alone) = SIGNING.try_lock() else { return };
    let outcome = async { install(&app, sign(&app).await?).await }.await;
    show(&app, outcome.map_or_else(SigningProgress::failed, |advice| SigningProgress::Offered { advice }));
}

/// Takes up a job that the last run of the app left. It opens no Firefox, since nobody has just asked for that.
pub async fn resume(app: AppHandle) {
    if with_home(&app, signing::state).await != Ok(State::Pending) {
        return;
    }
    let Ok(_alone) = SIGNING.try_lock() else { return };
    let outcome = sign(&app).await;
    if outcome.is_ok() {
        notifications::notify(&app, "The extension is signed.", "Open Foxhand to install it in Firefox.");
    }
    show(&app, outcome.map_or_else(SigningProgress::failed, |_| SigningProgress::Idle));
}

/// Answers with advice, or `None` if the user cancels.
#[tauri::command]
pub async fn install_package(app: AppHandle) -> Result<Option<String>> {
    let dialog = file_dialog(&app, "Install a signed package").add_filter("Firefox extension", &["xpi"]);
    with_home(&app, |home| pick_file(dialog).map(|package| signing::install(home, &package)).transpose()).await
}

/// Answers with the file to choose in Firefox.
#[tauri::command]
pub async fn load_temporarily(app: AppHandle) -> Result<PathBuf> {
    with_home(&app, signing::offer_temporarily).await
}

#[tauri::command]
pub async fn revoke_pairing(app: AppHandle, id: String) -> Result<()> {
    bridge::request(&app, Request::RevokePairing { id }).await
}

async fn sign(app: &AppHandle) -> Result<PathBuf> {
    let on_stage = |stage: Stage| show(app, SigningProgress::Working { stage, description: stage.description() });
    signing::sign(&state::home(app), on_stage).await
}

async fn install(app: &AppHandle, package: PathBuf) -> Result<String> {
    with_home(app, move |home| signing::install(home, &package)).await
}

fn show(app: &AppHandle, progress: SigningProgress) {
    if let SigningProgress::Failed { error } = &progress {
        notifications::notify(app, &error.message, "Open Foxhand to see what to do.");
    }
    state::update(app, |facts| facts.signing = progress);
}
