//! What the menu and the window share, and how a change reaches both.

use std::sync::{Mutex, MutexGuard};

use foxhand_platform::{Home, locked};
use foxhand_protocol::Error;
use foxhand_protocol::status::Status;
use foxhand_setup::overview::{ModelsProgress, Overview, SigningProgress};
use foxhand_setup::registration::Announcement;
use tauri::{AppHandle, Emitter, Manager};
use tokio::sync::Notify;

use crate::tray;

pub struct Shared {
    pub home: Home,
    /// Ends the wait for a bridge early.
    pub bridge_switched: Notify,
    /// Pauses the download of the language model.
    pub download_stopped: Notify,
    facts: Mutex<Facts>,
}

#[derive(Default)]
pub struct Facts {
    pub status: Status,
    /// Why the bridge could not be started when the app opened.
    pub start_problem: Option<Error>,
    pub announcements: Vec<Announcement>,
    pub signing: SigningProgress,
    pub models: ModelsProgress,
}

impl Shared {
    pub fn new(home: Home) -> Self {
        Self { home, bridge_switched: Notify::new(), download_stopped: Notify::new(), facts: Mutex::default() }
    }

    pub fn overview(&self) -> Overview {
        let facts = self.facts();
        let mut status = facts.status.clone();
        status.problems.extend(facts.start_problem.clone());
        Overview::new(status, facts.announcements.clone(), facts.signing.clone(), facts.models.clone())
    }

    fn facts(&self) -> MutexGuard<'_, Facts> {
        locked(&self.facts)
    }
}

pub fn home(app: &AppHandle) -> Home {
    app.state::<Shared>().home.clone()
}

/// Changes the facts, and shows the result if it differs.
pub fn update(app: &AppHandle, change: impl FnOnce(&mut Facts)) {
    let shared = app.state::<Shared>();
    let before = shared.overview();
    change(&mut shared.facts());
    if shared.overview() != before {
        publish(app);
    }
}

/// Reads the facts on the main thread, so that an older state can never overtake a newer one.
pub fn publish(app: &AppHandle) {
    let handle = app.clone();
    // This fails only while the app is quitting.
    let _ = app.run_on_main_thread(move || {
        let overview = handle.state::<Shared>().overview();
        if let Err(error) = tray::show(&handle, &overview).and_then(|()| handle.emit("overview", overview)) {
            eprintln!("The state could not be shown: {error}");
        }
    });
}
