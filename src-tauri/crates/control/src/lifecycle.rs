//! Starting the bridge, stopping it, and asking whether it runs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use foxhand_platform::credentials::{DECIDER_MODEL_VARIABLE, DECIDER_URL_VARIABLE};
use foxhand_platform::desktop::Desktop;
use foxhand_platform::{Home, files, process};
use foxhand_protocol::control::{Hello, Request, Role};
use foxhand_protocol::status::{BridgeState, Status};
use foxhand_protocol::text::{one_line, shorten};
use foxhand_protocol::{Code, Error, Result};
use tokio::time::{sleep, timeout};

use crate::connection::{Connection, hello};

pub(crate) const BRIDGE_LOCK: &str = "bridge.lock";
pub(crate) const BRIDGE_RECORD: &str = "bridge.json";
const STDERR_FILE: &str = "bridge.stderr";
const START_PATIENCE: Duration = Duration::from_secs(20);
const STOP_PATIENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(5);
/// Each client sends its own with every call, so the first one's must not stick to the bridge.
const CLIENT_VARIABLES: [&str; 5] =
    [DECIDER_URL_VARIABLE, DECIDER_MODEL_VARIABLE, "FIREFOX_PATH", "FIREFOX_HEADLESS", "START_URL"];

/// Connects, starting a bridge on demand unless the user switched it off.
pub async fn connect_or_start(home: &Home, role: Role, name: &str) -> Result<Connection> {
    greet_or_start(home, &hello(role, name)).await
}

pub(crate) async fn greet_or_start(home: &Home, hello: &Hello) -> Result<Connection> {
    let attempts = async {
        // The lock lets one client start a bridge while the others wait for it.
        let mut started: Option<(Child, files::Lock)> = None;
        loop {
            if let Some(connection) = Connection::greet(home, hello).await? {
                if let Some((child, _)) = started {
                    process::release(child);
                }
                return Ok(connection);
            }
            if home.is_switched_off() {
                let next = "Ask the user to switch it on in the tray, or to run `foxhand bridge start`.";
                return Err(Error::new(Code::SwitchedOff, "Foxhand is switched off.", next));
            }
            home.create()?;
            if let Some((child, _)) = &mut started {
                match child.try_wait().map_err(Error::internal)? {
                    Some(exit) if !exit.success() && !bridge_lives(home)? => return Err(not_started(home)),
                    Some(_) => started = None,
                    None => {}
                }
            } else if let Some(turn) = files::try_lock(&home.state_file("start.lock"))?
                && !bridge_lives(home)?
            {
                started = Some((spawn_bridge(home, hello.role)?, turn));
            }
            sleep(POLL).await;
        }
    };
    timeout(START_PATIENCE, attempts).await.unwrap_or_else(|_| Err(not_started(home)))
}

/// True also while it starts or shuts down, and so does not listen.
fn bridge_lives(home: &Home) -> Result<bool> {
    Ok(home.root().exists() && files::try_lock(&home.state_file(BRIDGE_LOCK))?.is_none())
}

fn spawn_bridge(home: &Home, starter: Role) -> Result<Child> {
    let executable = process::foxhand_executable()?;
    let mut command = Command::new(&executable);
    command
        .args(["bridge", "run", "--on-demand"])
        .env(foxhand_platform::HOME_VARIABLE, home.root())
        .current_dir(home.root());
    command.envs(Desktop::recover(home, &BTreeMap::new()).variables());
    command.stderr(File::create(home.state_file(STDERR_FILE)).map_or_else(|_| Stdio::null(), Stdio::from));
    process::withhold_keys(&mut command);
    for name in CLIENT_VARIABLES {
        command.env_remove(name);
    }
    let if_confined: &[_] = if starter == Role::Mcp { &["--confined"] } else { &[] };
    process::spawn_detached(&mut command, if_confined).map_err(|cause| files::failure("start", &executable, &cause))
}

fn not_started(home: &Home) -> Error {
    let said = fs::read_to_string(home.state_file(STDERR_FILE)).unwrap_or_default();
    let said = shorten(&one_line(&said), 600);
    Error::new(Code::NoBridge, format!("The bridge did not start. {said}").trim_end(), "Run `foxhand doctor`.")
}

/// The bridge's own status, or `Stopped` or `Off`. Starts nothing.
pub async fn status(home: &Home) -> Result<Status> {
    if let Some(connection) = Connection::open(home, Role::Observer, "status").await? {
        match connection.status().await {
            Err(error) if error.code == Code::NoBridge => {}
            outcome => return outcome,
        }
    }
    let bridge = if home.is_switched_off() { BridgeState::Off } else { BridgeState::Stopped };
    Ok(Status { bridge, ..Status::default() })
}

/// Ends the bridge, even a frozen one or one of another version, and waits until it is gone.
///
/// A client may start another at once, unless [`Home::switch_off`] came first.
pub async fn stop_bridge(home: &Home) -> Result<()> {
    if !bridge_lives(home)? {
        return Ok(());
    }
    let politely = async {
        let mut asked = None;
        while bridge_lives(home)? {
            match Connection::open(home, Role::Observer, "stop").await? {
                Some(connection) if *asked.get_or_insert(connection.pid()) != connection.pid() => break,
                Some(connection) => drop(connection.request(Request::Shutdown).await),
                None => {}
            }
            sleep(POLL).await;
        }
        Ok::<(), Error>(())
    };
    if !matches!(timeout(STOP_PATIENCE, politely).await, Ok(Ok(()))) {
        let record = home.state_file(BRIDGE_RECORD);
        tokio::task::spawn_blocking(move || process::end_leftover(&record)).await.map_err(Error::internal)??;
    }
    Ok(())
}
