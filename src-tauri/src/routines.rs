//! Runs routines for the person: from the window, from the tray menu, and at their set times.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use foxhand_control::Client;
use foxhand_platform::locked;
use foxhand_protocol::control::Role;
use foxhand_protocol::goal::{FieldValue, GoalResult, GoalStatus};
use foxhand_protocol::{Code, Error, LaunchOptions, Result};
use foxhand_routine::{schedule, store};
use foxhand_setup::blocking;
use serde_json::json;
use tauri::AppHandle;

use crate::{bridge, notifications, state};

/// The clock is looked at often, since a timer would not notice the computer's sleep.
const LOOK_AGAIN: Duration = Duration::from_secs(15);

/// By the routine's name. Routines run side by side, but each waits for its own earlier runs.
static QUEUES: Mutex<BTreeMap<String, Arc<tokio::sync::Mutex<()>>>> = Mutex::new(BTreeMap::new());

/// Fails unless it was done. Answers with what its pages said and gave.
pub async fn run(app: &AppHandle, name: &str, values: &[FieldValue]) -> Result<String> {
    let queue = locked(&QUEUES).entry(name.into()).or_default().clone();
    let _turn = queue.lock().await;
    let (home, context) = (bridge::home_if_on(app)?, foxhand_control::call_context(LaunchOptions::default())?);
    store::load(&home, name)?.filled(values)?;
    let arguments = json!({ "action": "run", "name": name, "values": values });
    let reply = Client::new(home, Role::App, bridge::NAME, context).call("browser_routine", arguments, |_| {}).await?;
    match serde_json::from_str::<GoalResult>(&reply.text) {
        Ok(result) if result.status == GoalStatus::Done => Ok(result.messages.join(" ")),
        Ok(result) => Err(Error::new(
            Code::NotActionable,
            result.reason,
            "Activity shows what was done. Claude can finish it and mend it.",
        )),
        Err(_) => Err(Error::new(Code::Internal, "The routine could not be run.", reply.text)),
    }
}

/// Some desktops read markup in a notification, so it holds nothing from a page.
pub async fn run_and_notify(app: AppHandle, name: String, values: Vec<FieldValue>) {
    match run(&app, &name, &values).await {
        Ok(_) => notifications::notify(&app, &format!("{name} is done"), "Activity shows its steps."),
        Err(error) if error.code == Code::NotActionable => {
            notifications::notify(&app, &format!("{name} stopped"), "Activity shows where and why.")
        }
        Err(_) => notifications::notify(&app, &format!("{name} could not be run"), "Run it from Routines to see why."),
    }
}

/// A time that comes while the bridge is switched off counts as missed, and runs once it is on.
pub async fn keep_times(app: AppHandle) {
    loop {
        let home = state::home(&app);
        match blocking(move || if home.is_switched_off() { Ok(None) } else { schedule::take_due(&home) }).await {
            Ok(Some((name, values))) => drop(tauri::async_runtime::spawn(run_and_notify(app.clone(), name, values))),
            // The Routines view tells of a file that cannot be read.
            Ok(None) | Err(_) => tokio::time::sleep(LOOK_AGAIN).await,
        }
        crate::tray::show_routines(&app);
    }
}

/// Those that need no values.
pub fn for_menu(app: &AppHandle) -> Vec<String> {
    let home = state::home(app);
    store::names(&home)
        .into_iter()
        .filter(|name| store::load(&home, name).is_ok_and(|it| it.parameters.is_empty()))
        .collect()
}
