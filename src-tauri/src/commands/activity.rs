use foxhand_history::{History, Query};
use foxhand_protocol::Result;
use foxhand_protocol::goal::StepReport;
use foxhand_protocol::history::{Record, RecordId, Thumbnail};
use serde::Serialize;
use tauri::AppHandle;

use super::{file_dialog, save_file, with_home};

#[derive(Serialize)]
pub struct CallDetail {
    record: Record,
    steps: Vec<IllustratedStep>,
}

#[derive(Serialize)]
struct IllustratedStep {
    report: StepReport,
    thumbnail: Option<Thumbnail>,
}

#[tauri::command]
pub async fn calls(app: AppHandle, query: Query) -> Result<Vec<Record>> {
    with_home(&app, move |home| History::open(home)?.page(&query)).await
}

#[tauri::command]
pub async fn call_detail(app: AppHandle, id: RecordId) -> Result<Option<CallDetail>> {
    with_home(&app, move |home| {
        let history = History::open(home)?;
        let Some(run) = history.run(id)? else { return Ok(None) };
        let illustrate =
            |report: StepReport| Ok(IllustratedStep { thumbnail: history.thumbnail(id, report.step.step)?, report });
        Ok(Some(CallDetail {
            record: run.record,
            steps: run.steps.into_iter().map(illustrate).collect::<Result<_>>()?,
        }))
    })
    .await
}

/// Answers with the file's path, or `None` if the user cancels.
#[tauri::command]
pub async fn export_history(app: AppHandle) -> Result<Option<String>> {
    let dialog = file_dialog(&app, "Export the history").set_file_name("foxhand-history.json");
    with_home(&app, |home| {
        save_file(dialog, || {
            let mut json = Vec::new();
            History::open(home)?.export(&mut json)?;
            Ok(json)
        })
    })
    .await
}

#[tauri::command]
pub async fn clear_history(app: AppHandle) -> Result<()> {
    with_home(&app, |home| History::open(home)?.clear()).await
}
