//! The bridge from its start to its exit.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use foxhand_control::Listener;
use foxhand_platform::Home;
use foxhand_protocol::{Code, Error, Result};
use tokio_util::task::TaskTracker;

use crate::{bridge::Bridge, connection};

const IDLE_TIME: Duration = Duration::from_secs(60);
const FAREWELL_TIME: Duration = Duration::from_secs(3);

/// Serves until it is told to stop. A bridge started `on_demand` also exits when nobody needs it.
pub async fn run(home: Home, on_demand: bool) -> Result<()> {
    let Some(listener) = Listener::bind(&home).await? else {
        // Several clients may each start one at the same instant.
        let running = Error::new(Code::NoBridge, "A bridge is running already.", "Stop it with `foxhand bridge stop`.");
        return if on_demand { Ok(()) } else { Err(running) };
    };
    let bridge = Bridge::open(home, on_demand).await?;
    tracing::info!(port = bridge.port.number, on_demand, "the bridge is running");
    let connections = TaskTracker::new();
    let accept = async {
        loop {
            connections.spawn(connection::serve(bridge.clone(), listener.accept().await));
        }
    };
    tokio::select! {
        () = accept => {}
        () = bridge.shutdown.cancelled() => {}
        () = idle(&bridge) => tracing::info!("nobody needs the bridge"),
        () = interrupted() => {}
    }
    bridge.shutdown.cancel();
    bridge.profiles.stop_all().await;
    connections.close();
    let _ = tokio::time::timeout(FAREWELL_TIME, connections.wait()).await;
    bridge.journal.flush();
    Ok(())
}

async fn idle(bridge: &Arc<Bridge>) {
    let mut changes = bridge.status_changes();
    loop {
        let status = bridge.status();
        let is_needed = !bridge.on_demand.load(Ordering::Relaxed)
            || bridge.has_app()
            || !status.clients.is_empty()
            || !status.prompts.is_empty()
            || status.browsers.iter().any(|browser| !browser.headless);
        tokio::select! {
            _ = changes.changed() => {}
            () = tokio::time::sleep(IDLE_TIME), if !is_needed => return,
        }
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
