use foxhand_protocol::Result;
use foxhand_setup::registration::{Client, ClientId, Registrar};
use serde::Serialize;
use tauri::AppHandle;

use super::with_home;
use crate::{notifications, state};

#[derive(Serialize)]
pub struct Clients {
    all: Vec<Client>,
    snippet: String,
}

#[tauri::command]
pub async fn clients(app: AppHandle) -> Result<Clients> {
    with_registrar(&app, |registrar| Ok(Clients { all: registrar.clients(), snippet: registrar.snippet() })).await
}

/// Answers with what the user should do next.
#[tauri::command]
pub async fn register(app: AppHandle, client: ClientId) -> Result<String> {
    Ok(with_registrar(&app, move |registrar| registrar.register(client)).await?.advice)
}

#[tauri::command]
pub async fn unregister(app: AppHandle, client: ClientId) -> Result<()> {
    with_registrar(&app, move |registrar| registrar.unregister(client)).await?;
    dismiss_announcement(app, client);
    Ok(())
}

#[tauri::command]
pub fn dismiss_announcement(app: AppHandle, client: ClientId) {
    state::update(&app, |facts| facts.announcements.retain(|announcement| announcement.client != client));
}

/// Registers and repairs at start, and says what it did.
pub async fn tend(app: AppHandle) {
    for client in ClientId::ALL {
        match with_registrar(&app, move |registrar| registrar.tend(client)).await {
            Ok(Some(announcement)) => {
                notifications::notify(&app, &announcement.headline, announcement.detail);
                state::update(&app, |facts| facts.announcements.push(announcement));
            }
            Ok(None) => {}
            Err(error) => notifications::notify_failure(&app, &error),
        }
    }
}

async fn with_registrar<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(Registrar) -> Result<T> + Send + 'static,
) -> Result<T> {
    with_home(app, |home| work(Registrar::from_env(home)?)).await
}
