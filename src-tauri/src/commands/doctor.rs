use foxhand_protocol::{LaunchOptions, Result};
use foxhand_setup::doctor::{self, Check, Report};
use tauri::{AppHandle, Emitter};

use crate::state;

/// Each check is also sent as an event when it ends.
#[tauri::command]
pub async fn examine(app: AppHandle) -> Result<Report> {
    let context = foxhand_control::call_context(LaunchOptions::default())?;
    Ok(doctor::examine(&state::home(&app), context, |check: &Check| drop(app.emit("check", check))).await)
}
