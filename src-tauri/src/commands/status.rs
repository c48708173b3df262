use foxhand_protocol::Result;
use foxhand_protocol::control::Request;
use foxhand_protocol::history::RecordId;
use foxhand_protocol::status::Answer;
use foxhand_setup::overview::{Overview, Readiness};
use tauri::{AppHandle, State, WebviewWindow};

use super::with_home;
use crate::bridge;
use crate::state::Shared;

#[tauri::command]
pub fn overview(shared: State<Shared>) -> Overview {
    shared.overview()
}

#[tauri::command]
pub async fn readiness(app: AppHandle) -> Result<Readiness> {
    with_home(&app, Readiness::survey).await
}

#[tauri::command]
pub async fn switch_bridge(app: AppHandle, on: bool) -> Result<()> {
    bridge::switch_bridge(&app, on).await
}

#[tauri::command]
pub async fn switch_firefox(app: AppHandle, on: bool) -> Result<()> {
    bridge::switch_firefox(&app, on).await
}

#[tauri::command]
pub async fn stop_calls(app: AppHandle, only: Option<RecordId>) -> Result<()> {
    bridge::request(&app, Request::StopCalls { only }).await
}

#[tauri::command]
pub async fn answer_prompt(app: AppHandle, prompt: u64, answer: Answer) -> Result<()> {
    bridge::request(&app, Request::Answer { prompt, answer }).await
}

#[tauri::command]
pub async fn show_tab(app: AppHandle, prompt: u64) -> Result<()> {
    bridge::request(&app, Request::ShowTab { prompt }).await
}

#[tauri::command]
pub async fn try_goal(app: AppHandle, goal: String, url: Option<String>) -> Result<()> {
    bridge::browse_goal(&app, goal, url).await
}

#[tauri::command]
pub async fn close_window(window: WebviewWindow) {
    // It can only fail if the window is gone already.
    let _ = window.close();
}
