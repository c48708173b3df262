use foxhand_platform::logins::{Login, Logins};
use foxhand_protocol::Result;
use foxhand_protocol::control::Request;
use tauri::AppHandle;

use super::with_home;
use crate::bridge;

#[tauri::command]
pub async fn logins(app: AppHandle) -> Result<Vec<Login>> {
    with_home(&app, |home| Ok(Logins::load(home)?.all)).await
}

#[tauri::command]
pub async fn add_login(
    app: AppHandle,
    site: String,
    account: String,
    password: String,
    otpauth: String,
) -> Result<Login> {
    with_home(&app, move |home| Logins::add(home, &site, &account, &password, Some(&otpauth))).await
}

#[tauri::command]
pub async fn remove_login(app: AppHandle, origin: String, account: String) -> Result<()> {
    with_home(&app, move |home| Logins::remove(home, &origin, &account).map(drop)).await
}

#[tauri::command]
pub async fn sign_in_by_hand(app: AppHandle) -> Result<()> {
    bridge::request_with_context(&app, |context| Request::OpenForSigningIn { context }).await.map(drop)
}
