//! The app's side of the bridge: switching it through the sidecar, following its events, and asking it things.

use std::time::Duration;

use foxhand_control::{Client, Connection, Events};
use foxhand_platform::Home;
use foxhand_protocol::control::{CallContext, Event, Request, Response, Role};
use foxhand_protocol::status::{BridgeState, Status};
use foxhand_protocol::{Code, EVERYDAY_PROFILE, Error, LaunchOptions, Result};
use foxhand_setup::overview::{SigningProgress, notification};
use serde_json::json;
use tauri::{AppHandle, Emitter, Manager};
use tauri_plugin_shell::ShellExt;

use crate::state::{self, Shared};
use crate::{notifications, tray, window};

/// The app's name in the history; ui/views/home/trial.js knows its runs by it.
pub const NAME: &str = "Foxhand";
/// How often to look for a bridge that something else has started. Nothing is polled while one is attached.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

/// Starts the bridge unless the user switched it off, then follows whichever bridge runs until the app quits.
pub async fn attend(app: AppHandle) {
    let home = state::home(&app);
    if !home.is_switched_off()
        && let Err(error) = switch_bridge(&app, true).await
    {
        state::update(&app, |facts| facts.start_problem = Some(error));
    }
    loop {
        let mut problems = Vec::new();
        match attach(&app).await {
            Ok(Some((_connection, status, events))) => follow(&app, status, events).await,
            // The bridge was on its way out.
            Err(error) if error.code == Code::NoBridge => {}
            Err(error) => problems.push(error),
            Ok(None) => {}
        }
        let bridge = if home.is_switched_off() { BridgeState::Off } else { BridgeState::Stopped };
        state::update(&app, |facts| facts.status = Status { bridge, problems, ..Status::default() });
        let _ = tokio::time::timeout(LOOK_AGAIN, app.state::<Shared>().bridge_switched.notified()).await;
    }
}

async fn attach(app: &AppHandle) -> Result<Option<(Connection, Status, Events)>> {
    let Some(connection) = Connection::open(&state::home(app), Role::App, NAME).await? else { return Ok(None) };
    connection.request(Request::Stay).await?;
    let (status, events) = connection.subscribe().await?;
    Ok(Some((connection, status, events)))
}

async fn follow(app: &AppHandle, status: Status, mut events: Events) {
    let mut announced = Vec::new();
    let mut show = |status: Status| {
        for prompt in status.prompts.iter().filter(|prompt| !announced.contains(&prompt.id)) {
            let (title, text) = notification(&prompt.question);
            notifications::notify(app, &title, text);
            window::beckon(app);
        }
        announced = status.prompts.iter().map(|prompt| prompt.id).collect();
        state::update(app, |facts| {
            let is_installed = status.browsers.iter().any(|browser| browser.profile == EVERYDAY_PROFILE);
            if is_installed && matches!(facts.signing, SigningProgress::Offered { .. }) {
                facts.signing = SigningProgress::Idle;
            }
            (facts.status, facts.start_problem) = (status, None);
        });
    };
    show(status);
    while let Some(event) = events.recv().await {
        match event {
            Event::Status { status } => show(status),
            Event::Record { record } if record.tool == "browser_routine" => {
                tray::show_routines(app);
                let _ = app.emit("call", Event::Record { record });
            }
            // The window reads the history when it opens, so it misses nothing while it is closed.
            call => drop(app.emit("call", call)),
        }
    }
}

pub async fn switch_bridge(app: &AppHandle, on: bool) -> Result<()> {
    let failure = if on { "The bridge could not be started." } else { "The bridge could not be stopped." };
    sidecar(app, "bridge", on, Code::NoBridge, failure).await?;
    state::update(app, |facts| facts.start_problem = None);
    Ok(())
}

pub async fn switch_firefox(app: &AppHandle, on: bool) -> Result<()> {
    let failure = if on { "Firefox could not be started." } else { "Firefox could not be closed." };
    sidecar(app, "firefox", on, Code::NoBrowser, failure).await
}

async fn sidecar(app: &AppHandle, subject: &str, on: bool, code: Code, failure: &str) -> Result<()> {
    let run =
        async { app.shell().sidecar("foxhand")?.args([subject, if on { "start" } else { "stop" }]).output().await };
    let outcome = run.await;
    app.state::<Shared>().bridge_switched.notify_one();
    match outcome {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => Err(Error::new(code, failure, String::from_utf8_lossy(&output.stderr).trim())),
        Err(cause) => {
            let next = format!("The foxhand program must sit beside the app ({cause}). Install Foxhand again.");
            Err(Error::new(code, failure, next))
        }
    }
}

pub async fn request(app: &AppHandle, request: Request) -> Result<()> {
    let stopped = || Error::new(Code::NoBridge, "The bridge is not running.", "Switch it on in Home.");
    let connection = Connection::open(&state::home(app), Role::App, NAME).await?.ok_or_else(stopped)?;
    connection.request(request).await.map(drop)
}

/// Has a running bridge read the keys and the settings again. One that starts later reads them anyway.
pub async fn reload(app: &AppHandle) {
    let _ = request(app, Request::Reload).await;
}

pub fn home_if_on(app: &AppHandle) -> Result<Home> {
    let home = state::home(app);
    if home.is_switched_off() {
        return Err(Error::new(Code::SwitchedOff, "The bridge is switched off.", "Switch it on, and try again."));
    }
    Ok(home)
}

/// For a request that takes the app's own launch options. It starts a bridge if need be.
pub async fn request_with_context(
    app: &AppHandle,
    request: impl FnOnce(Box<CallContext>) -> Request,
) -> Result<Response> {
    let context = foxhand_control::call_context(LaunchOptions::default())?;
    foxhand_control::connect_or_start(&home_if_on(app)?, Role::App, NAME).await?.request(request(context.into())).await
}

pub async fn browse_goal(app: &AppHandle, goal: String, url: Option<String>) -> Result<()> {
    let home = home_if_on(app)?;
    if goal.is_empty() {
        return Err(Error::bad_argument("There is no goal.", "Say where to get, such as “Open the pricing page”."));
    }
    let mut arguments = json!({ "goal": goal });
    if let Some(url) = url {
        arguments["url"] = url.into();
    }
    let context = foxhand_control::call_context(LaunchOptions::default())?;
    // As the terminal does, it keeps its tab afterwards, so that the user can see where the run ended.
    let reply = Client::new(home, Role::Terminal, NAME, context).call("browse_goal", arguments, |_| {}).await?;
    if reply.is_error { Err(Error::new(Code::Internal, "The goal could not be run.", reply.text)) } else { Ok(()) }
}

/// Stops the bridge without switching it off, so that clients can still start it.
pub async fn shut_down(app: &AppHandle) {
    if let Err(error) = foxhand_control::stop_bridge(&state::home(app)).await {
        eprintln!("{error}");
    }
}
