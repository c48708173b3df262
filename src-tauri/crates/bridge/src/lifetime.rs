//! The bridge from its start to its exit.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use foxhand_control::Listener;
use foxhand_platform::Home;
use foxhand_protocol::{Code, Error, Result, link::AwaitDownloads};
use foxhand_runner::runner::Runner;
use tokio_util::task::TaskTracker;

use crate::connection;

const IDLE_TIME: Duration = Duration::from_secs(60);
const LONGEST_DOWNLOAD_MS: u32 = 6 * 3_600_000;
const FAREWELL_TIME: Duration = Duration::from_secs(3);

/// Serves until it is told to stop. A bridge started `on_demand` also exits when nobody needs it, and a
/// `confined` one with its last client.
pub async fn run(home: Home, on_demand: bool, confined: bool) -> Result<()> {
    let Some(listener) = Listener::bind(&home).await? else {
        // Several clients may each start one at the same instant.
        let running = Error::new(Code::NoBridge, "A bridge is running already.", "Stop it with `foxhand bridge stop`.");
        return if on_demand { Ok(()) } else { Err(running) };
    };
    let runner = Runner::open(home, on_demand).await?;
    tokio::spawn(foxhand_runner::wishes::attend(runner.clone()));
    tracing::info!(port = runner.port.number, on_demand, "the bridge is running");
    let connections = TaskTracker::new();
    let accept = async {
        loop {
            connections.spawn(connection::serve(runner.clone(), listener.accept().await));
        }
    };
    tokio::select! {
        () = accept => {}
        () = runner.shutdown.cancelled() => {}
        () = idle(&runner) => tracing::info!("nobody needs the bridge"),
        () = last_client_gone(&runner), if confined => {}
        () = interrupted() => {}
    }
    runner.shutdown.cancel();
    runner.profiles.stop_all().await;
    connections.close();
    let _ = tokio::time::timeout(FAREWELL_TIME, connections.wait()).await;
    runner.journal.flush();
    Ok(())
}

async fn idle(runner: &Arc<Runner>) {
    let mut changes = runner.status_changes();
    loop {
        let status = runner.status();
        let is_needed = !runner.on_demand.load(Ordering::Relaxed)
            || runner.prompts.has_app()
            || !status.clients.is_empty()
            || !status.prompts.is_empty()
            || status.browsers.iter().any(|browser| !browser.headless);
        tokio::select! {
            _ = changes.changed() => {}
            () = rest(runner), if !is_needed => return,
        }
    }
}

async fn last_client_gone(runner: &Runner) {
    let mut changes = runner.status_changes();
    for has_none in [false, true] {
        let _ = changes.wait_for(|()| runner.clients.status().is_empty() == has_none).await;
    }
}

/// Lets some time pass, and the downloads end that closing Firefox would cut off.
async fn rest(runner: &Runner) {
    tokio::time::sleep(IDLE_TIME).await;
    for browser in runner.profiles.running() {
        let downloads = AwaitDownloads { wait_ms: LONGEST_DOWNLOAD_MS, ..AwaitDownloads::default() };
        let _ = browser.unless_frozen(browser.link.ask(downloads, None)).await;
    }
}

/// Ctrl-C, or a service manager's request to stop.
async fn interrupted() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! { _ = terminate.recv() => {}, _ = tokio::signal::ctrl_c() => {} };
    }
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
