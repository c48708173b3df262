use std::time::Duration;

use foxhand_protocol::Result;
use foxhand_setup::registration::{Client, ClientId, Registrar};
use serde::Serialize;
use tauri::AppHandle;

use super::with_home;
use crate::{notifications, state};

const LOOK_AGAIN: Duration = Duration::from_secs(3);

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

/// Registers and repairs at start. Claude Desktop writes its file from memory, so its entry is looked after for good.
pub async fn tend(app: AppHandle) {
    let last_written = async || with_registrar(&app, |it| Ok(it.last_written(ClientId::ClaudeDesktop))).await;
    let mut seen = last_written().await;
    for client in ClientId::ALL {
        if let Err(error) = tend_one(&app, client).await {
            notifications::notify_failure(&app, &error);
        }
    }
    loop {
        tokio::time::sleep(LOOK_AGAIN).await;
        let now = last_written().await;
        if std::mem::replace(&mut seen, now) != seen {
            // A file that someone is editing may be unreadable for now. The Clients view says so.
            let _ = tend_one(&app, ClientId::ClaudeDesktop).await;
        }
    }
}

async fn tend_one(app: &AppHandle, client: ClientId) -> Result<()> {
    if let Some(announcement) = with_registrar(app, move |registrar| registrar.tend(client)).await? {
        notifications::notify(app, &announcement.headline, announcement.detail);
        dismiss_announcement(app.clone(), client);
        state::update(app, |facts| facts.announcements.push(announcement));
    }
    Ok(())
}

async fn with_registrar<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(Registrar) -> Result<T> + Send + 'static,
) -> Result<T> {
    with_home(app, |home| work(Registrar::from_env(home)?)).await
}
