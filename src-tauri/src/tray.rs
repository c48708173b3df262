//! The tray icon and its menu.

use std::sync::Mutex;

use foxhand_platform::locked;
use foxhand_protocol::control::Request;
use foxhand_protocol::status::BridgeState;
use foxhand_protocol::{EVERYDAY_PROFILE, Result};
use foxhand_setup::overview::{Badge, Overview};
use tauri::image::Image;
use tauri::menu::{CheckMenuItem, MenuBuilder, MenuItem, Submenu};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use tauri::{AppHandle, Manager, Wry};

use crate::commands::settings::{set_start_at_login, starts_at_login};
use crate::{bridge, notifications, routines, state, window};

/// Before a routine's name, in the id of its item.
const ROUTINE: &str = "routine ";

struct Tray {
    icon: TrayIcon,
    badge: Mutex<Badge>,
    summary: MenuItem<Wry>,
    bridge: CheckMenuItem<Wry>,
    firefox: CheckMenuItem<Wry>,
    stop: MenuItem<Wry>,
    answer: MenuItem<Wry>,
    login: CheckMenuItem<Wry>,
    routines: Submenu<Wry>,
    /// The names in that menu.
    listed: Mutex<Vec<String>>,
}

pub fn create(app: &AppHandle) -> tauri::Result<()> {
    let item = |id, text, enabled| MenuItem::with_id(app, id, text, enabled, None::<&str>);
    let toggle = |id, text| CheckMenuItem::with_id(app, id, text, true, false, None::<&str>);
    let (summary, stop) = (item("summary", "Starting", false)?, item("stop", "Stop current run", false)?);
    let (bridge, firefox) = (toggle("bridge", "Bridge")?, toggle("firefox", "Firefox")?);
    let answer = item("answer", "Answer the question…", false)?;
    let login = toggle("login", "Start at login")?;
    let routines = Submenu::new(app, "Run a routine", false)?;
    let menu = MenuBuilder::new(app)
        .item(&summary)
        .separator()
        .items(&[&bridge, &firefox, &routines, &stop, &answer])
        .separator()
        .text("open", "Open Foxhand")
        .item(&login)
        .separator()
        .text("quit", "Quit")
        .build()?;
    let icon = TrayIconBuilder::with_id("foxhand")
        .icon_templated(picture(Badge::Off)?)
        .menu(&menu)
        .on_menu_event(|app, event| drop(tauri::async_runtime::spawn(on_click(app.clone(), event.id.0))))
        .build(app)?;
    app.manage(Tray {
        icon,
        badge: Mutex::new(Badge::Off),
        summary,
        bridge,
        firefox,
        stop,
        answer,
        login,
        routines,
        listed: Mutex::default(),
    });
    show_routines(app);
    state::publish(app);
    Ok(())
}

pub fn show(app: &AppHandle, overview: &Overview) -> tauri::Result<()> {
    let Some(tray) = app.try_state::<Tray>() else { return Ok(()) };
    let status = &overview.status;
    tray.summary.set_text(overview.summary)?;
    tray.bridge.set_checked(status.bridge == BridgeState::Running)?;
    tray.firefox.set_checked(status.browsers.iter().any(|browser| browser.profile != EVERYDAY_PROFILE))?;
    tray.firefox.set_enabled(status.bridge != BridgeState::Off)?;
    tray.stop.set_enabled(!status.running.is_empty())?;
    tray.answer.set_enabled(!status.prompts.is_empty())?;
    tray.login.set_checked(starts_at_login(app))?;
    tray.icon.set_tooltip(Some(format!("Foxhand: {}", overview.summary)))?;
    // On Linux each new icon is a new file.
    let shown = std::mem::replace(&mut *locked(&tray.badge), overview.badge);
    if shown != overview.badge {
        tray.icon.set_icon_templated(Some(picture(overview.badge)?))?;
    }
    Ok(())
}

pub fn show_routines(app: &AppHandle) {
    let (handle, names) = (app.clone(), routines::for_menu(app));
    let show = move || {
        let tray = handle.state::<Tray>();
        if std::mem::replace(&mut *locked(&tray.listed), names.clone()) == names {
            return Ok(());
        }
        while tray.routines.remove_at(0)?.is_some() {}
        for name in &names {
            tray.routines.append(&MenuItem::with_id(&handle, format!("{ROUTINE}{name}"), name, true, None::<&str>)?)?;
        }
        tray.routines.set_enabled(!names.is_empty())
    };
    // This fails only while the app is quitting.
    let _ = app.run_on_main_thread(move || show().unwrap_or_else(|error| eprintln!("{error}")));
}

async fn on_click(app: AppHandle, item: String) {
    if let Err(error) = carry_out(&app, &item).await {
        notifications::notify_failure(&app, &error);
    }
    // A toggle flips when it is clicked, and must flip back if nothing came of it.
    state::publish(&app);
}

async fn carry_out(app: &AppHandle, item: &str) -> Result<()> {
    let tray = app.state::<Tray>();
    let is_on = |toggle: &CheckMenuItem<Wry>| toggle.is_checked().unwrap_or_default();
    match item {
        "bridge" => bridge::switch_bridge(app, is_on(&tray.bridge)).await?,
        "firefox" => bridge::switch_firefox(app, is_on(&tray.firefox)).await?,
        "stop" => bridge::request(app, Request::StopCalls { only: None }).await?,
        "open" | "answer" => window::show(app),
        "login" => set_start_at_login(app.clone(), !starts_at_login(app))?,
        "quit" => app.exit(0),
        other => {
            if let Some(name) = other.strip_prefix(ROUTINE) {
                routines::run_and_notify(app.clone(), name.into(), Vec::new()).await;
            }
        }
    }
    Ok(())
}

fn picture(badge: Badge) -> tauri::Result<Image<'static>> {
    macro_rules! png {
        ($name:literal) => {
            if cfg!(target_os = "macos") {
                include_bytes!(concat!("../../icons/tray/", $name, "-template.png"))
            } else {
                include_bytes!(concat!("../../icons/tray/", $name, ".png"))
            }
        };
    }
    Image::from_bytes(match badge {
        Badge::Off => png!("off"),
        Badge::Waiting => png!("waiting"),
        Badge::Connected => png!("connected"),
        Badge::Working => png!("working"),
        Badge::NeedsYou => png!("needs-you"),
    })
}
