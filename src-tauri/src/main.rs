//! The tray app: wires the menu and the window to the bridge, the history and the setup crate.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bridge;
mod commands;
mod notifications;
mod routines;
mod state;
mod tray;
#[cfg(debug_assertions)]
mod ui_folder;
mod window;

use std::process::ExitCode;

use foxhand_platform::desktop::Desktop;
use foxhand_platform::{Home, variable};
use tauri::{AppHandle, Manager, RunEvent};

use crate::state::Shared;

/// Starts with the tray icon alone, as at login.
const HIDDEN: &str = "--hidden";

fn main() -> ExitCode {
    match std::env::args_os().nth(1).unwrap_or_default().to_str() {
        Some("--version" | "-V") => println!("foxhand-tray {}", env!("CARGO_PKG_VERSION")),
        Some("--help" | "-h") => println!("Foxhand's tray app. With {HIDDEN}, it starts without its window."),
        first => {
            if let Err(error) = run(first == Some(HIDDEN)) {
                eprintln!("{error}");
                return ExitCode::FAILURE;
            }
        }
    }
    ExitCode::SUCCESS
}

fn run(is_hidden: bool) -> Result<(), Box<dyn std::error::Error>> {
    if cfg!(target_os = "linux") && variable("DISPLAY").or_else(|| variable("WAYLAND_DISPLAY")).is_none() {
        return Err("There is no display for the app. `foxhand` works without one: try `foxhand demo`.".into());
    }
    let home = Home::from_env()?;
    home.create()?;
    foxhand_platform::keychain::leave_to_sidecar();

    #[cfg_attr(not(debug_assertions), expect(unused_mut))]
    let mut context = tauri::generate_context!();
    #[cfg(debug_assertions)]
    ui_folder::serve_if_named(&mut context);

    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, arguments, _| {
            if !arguments.iter().any(|argument| argument == HIDDEN) {
                window::show(app);
            }
        }))
        .plugin(tauri_plugin_autostart::Builder::new().arg(HIDDEN).build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_shell::init())
        .plugin(window::size_keeper(&home))
        .manage(Shared::new(home))
        .invoke_handler(commands::handler())
        .setup(move |app| {
            #[cfg(target_os = "macos")]
            app.set_activation_policy(tauri::ActivationPolicy::Accessory);
            Ok(start(app.handle(), is_hidden)?)
        })
        .build(context)?;
    app.run(on_event);
    Ok(())
}

fn start(app: &AppHandle, is_hidden: bool) -> tauri::Result<()> {
    tray::create(app)?;
    if !is_hidden {
        window::show(app);
    }
    if let Err(error) = Desktop::save(&app.state::<Shared>().home) {
        eprintln!("{error}");
    }
    tauri::async_runtime::spawn(bridge::attend(app.clone()));
    tauri::async_runtime::spawn(routines::keep_times(app.clone()));
    tauri::async_runtime::spawn(commands::clients::tend(app.clone()));
    tauri::async_runtime::spawn(commands::extension::resume(app.clone()));
    Ok(())
}

fn on_event(app: &AppHandle, event: RunEvent) {
    match event {
        // Closing the window frees the webview, and the tray stays.
        RunEvent::ExitRequested { code: None, api, .. } => {
            window::keep_size(app);
            api.prevent_exit();
        }
        RunEvent::Exit => tauri::async_runtime::block_on(bridge::shut_down(app)),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => window::show(app),
        _ => {}
    }
}
