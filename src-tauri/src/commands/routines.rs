use foxhand_protocol::control::{Request, Response, WantedRecording};
use foxhand_protocol::goal::FieldValue;
use foxhand_protocol::text::given;
use foxhand_protocol::{Error, Result};
use foxhand_routine::schedule::{self, Schedule};
use foxhand_routine::{in_words, store};
use serde::Serialize;
use tauri::AppHandle;

use super::{file_dialog, pick_file, save_file, with_home};
use crate::{bridge, tray};

#[derive(Serialize)]
pub struct ListedRoutine {
    name: String,
    description: String,
    parameters: Vec<String>,
    steps: Vec<String>,
    schedule: Option<Schedule>,
    /// Why its file cannot be read.
    problem: Option<Error>,
}

#[tauri::command]
pub async fn routines(app: AppHandle) -> Result<Vec<ListedRoutine>> {
    tray::show_routines(&app);
    with_home(&app, |home| {
        let mut schedules = schedule::all(home)?;
        let list = |name: String| {
            let loaded = store::load(home, &name);
            let (problem, routine) = (loaded.as_ref().err().cloned(), loaded.unwrap_or_default());
            let (steps, schedule) = (in_words(&routine), schedules.remove(&name));
            ListedRoutine {
                name,
                description: routine.description,
                parameters: routine.parameters,
                steps,
                schedule,
                problem,
            }
        };
        Ok(store::names(home).into_iter().map(list).collect())
    })
    .await
}

/// Answers with what its pages said.
#[tauri::command]
pub async fn run_routine(app: AppHandle, name: String, values: Vec<FieldValue>) -> Result<String> {
    crate::routines::run(&app, &name, &values).await
}

/// Answers when the recording has ended, with what was saved.
#[tauri::command]
pub async fn record_routine(app: AppHandle, name: String, url: String, asks_values: bool) -> Result<String> {
    let wanted =
        WantedRecording { name: given(Some(name)), url: given(Some(url)), values: (!asks_values).then(Vec::new) };
    let response = bridge::request_with_context(&app, |context| Request::Record { wanted, context }).await?;
    Ok(if let Response::Reply(reply) = response { reply.text.lines().take(1).collect() } else { String::new() })
}

#[tauri::command]
pub async fn stop_recording(app: AppHandle) -> Result<()> {
    bridge::request(&app, Request::StopRecording).await
}

#[tauri::command]
pub async fn schedule_routine(app: AppHandle, name: String, schedule: Option<Schedule>) -> Result<()> {
    with_home(&app, move |home| {
        if let Some(schedule) = &schedule {
            store::load(home, &name)?.filled(&schedule.values)?;
        }
        schedule::set(home, &name, schedule)
    })
    .await
}

#[tauri::command]
pub async fn delete_routine(app: AppHandle, name: String) -> Result<()> {
    with_home(&app, move |home| store::delete(home, &name).map(drop)).await
}

/// Shows it in the file manager, for editing.
#[tauri::command]
pub async fn show_routine_file(app: AppHandle, name: String) -> Result<()> {
    with_home(&app, move |home| {
        let path = store::find(home, &name)?.1;
        let unopened =
            |_| Error::bad_argument("No file manager could be opened.", format!("The file is {}.", path.display()));
        tauri_plugin_opener::reveal_item_in_dir(&path).map_err(unopened)
    })
    .await
}

/// Answers with its name, or `None` if the user cancels.
#[tauri::command]
pub async fn import_routine(app: AppHandle) -> Result<Option<String>> {
    let dialog = file_dialog(&app, "Import a routine");
    with_home(&app, |home| pick_file(dialog).map(|path| store::import(home, &path, None)).transpose()).await
}

/// Answers with the file's path, or `None` if the user cancels.
#[tauri::command]
pub async fn export_routine(app: AppHandle, name: String) -> Result<Option<String>> {
    let dialog = file_dialog(&app, "Export the routine").set_file_name(format!("{name}.toml"));
    with_home(&app, move |home| {
        let text = store::text(home, &name)?;
        save_file(dialog, || Ok(text.into_bytes()))
    })
    .await
}
