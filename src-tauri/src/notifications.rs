//! Desktop notifications, for when the window is closed or behind others.

use foxhand_protocol::Error;
use tauri::AppHandle;
use tauri_plugin_notification::NotificationExt;

pub fn notify(app: &AppHandle, title: &str, text: &str) {
    if let Err(error) = app.notification().builder().title(title).body(text).show() {
        eprintln!("{title} {text} ({error})");
    }
}

pub fn notify_failure(app: &AppHandle, error: &Error) {
    notify(app, &error.message, &error.next);
}
