//! The one window. It exists only while it is open.

use foxhand_platform::Home;
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Manager, Url, UserAttentionType, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Wry};
use tauri_plugin_window_state::{AppHandleExt, Builder, StateFlags};

const LABEL: &str = "main";
const KEPT: StateFlags = StateFlags::SIZE.union(StateFlags::MAXIMIZED);

/// Gives each new window the size of the last.
pub fn size_keeper(home: &Home) -> TauriPlugin<Wry> {
    let file = home.state_file("window.json").to_string_lossy().into_owned();
    Builder::new().with_state_flags(KEPT).with_filename(file).build()
}

pub fn keep_size(app: &AppHandle) {
    if let Err(error) = app.save_window_state(KEPT) {
        eprintln!("The window's size could not be kept: {error}");
    }
}

pub fn find(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window(LABEL)
}

pub fn show(app: &AppHandle) {
    open(app, true);
}

/// Brings the window into view without taking the keyboard from what the user is doing.
pub fn beckon(app: &AppHandle) {
    open(app, false);
}

fn open(app: &AppHandle, takes_focus: bool) {
    let app = app.clone();
    // On Windows, building a webview inside an event handler deadlocks.
    tauri::async_runtime::spawn(async move {
        let outcome = match find(&app) {
            Some(window) if takes_focus => window.unminimize().and_then(|()| window.set_focus()),
            Some(window) => window.request_user_attention(Some(UserAttentionType::Critical)),
            None => build(&app, takes_focus),
        };
        if let Err(error) = outcome {
            eprintln!("The window could not be shown: {error}");
        }
    });
}

fn build(app: &AppHandle, takes_focus: bool) -> tauri::Result<()> {
    WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title("Foxhand")
        .inner_size(1120.0, 760.0)
        .min_inner_size(800.0, 520.0)
        .prevent_overflow()
        .center()
        .focused(takes_focus)
        .on_navigation(is_own_page)
        .build()
        .map(drop)
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}
