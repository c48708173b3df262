use foxhand_protocol::Result;
use foxhand_setup::models;
use foxhand_setup::overview::ModelsProgress;
use tauri::{AppHandle, State};

use super::with_home;
use crate::state::{self, Shared};

/// Its outcome goes into the overview, since the download may outlast the window.
#[tauri::command]
pub async fn download_models(app: AppHandle, shared: State<'_, Shared>) -> Result<()> {
    if matches!(shared.overview().models, ModelsProgress::Working { .. }) {
        return Ok(());
    }
    let show = |progress| state::update(&app, |facts| facts.models = progress);
    let stopped = shared.download_stopped.notified();
    show(ModelsProgress::Working { percent: 0 });
    let outcome = tokio::select! {
        outcome = models::download(&shared.home, |percent| show(ModelsProgress::Working { percent })) => outcome,
        () = stopped => Ok(()),
    };
    show(outcome.map_or_else(|error| ModelsProgress::Failed { error }, |()| ModelsProgress::Idle));
    Ok(())
}

#[tauri::command]
pub fn stop_download(shared: State<Shared>) {
    shared.download_stopped.notify_waiters();
}

#[tauri::command]
pub async fn has_models(app: AppHandle) -> Result<bool> {
    with_home(&app, |home| Ok(models::are_installed(home))).await
}

#[tauri::command]
pub async fn remove_models(app: AppHandle) -> Result<()> {
    with_home(&app, models::remove).await
}
