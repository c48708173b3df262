//! Lends Firefox's one mouse to one tab at a time.
//!
//! A press captures the mouse for its page, across all the tabs of a process. Until the release, the mouse events of
//! other tabs go astray, so two clients that click at once would each get half a click.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use foxhand_platform::locked;
use foxhand_protocol::TabId;
use serde_json::Value;
use tokio_util::task::AbortOnDropHandle;

/// A page that hangs under a click, or a drag that was abandoned, keeps the others waiting no longer than this.
const LONGEST_TURN: Duration = Duration::from_secs(3);

type Turn = AbortOnDropHandle<()>;

#[derive(Default)]
pub struct Pointer {
    mouse: Arc<tokio::sync::Mutex<()>>,
    /// Tabs in which a button is still down, as in the middle of a drag.
    pressing: Mutex<HashMap<TabId, Turn>>,
}

impl Pointer {
    /// Runs `input`, which performs these BiDi source actions, once no other tab has the mouse.
    pub async fn in_turn<T>(&self, tab: TabId, sources: &Value, input: impl Future<Output = T>) -> T {
        let Some(source) = sources.as_array().into_iter().flatten().find(|source| source["type"] == "pointer") else {
            return input.await;
        };
        let kept = locked(&self.pressing).remove(&tab);
        let mut actions = source["actions"].as_array().into_iter().flatten();
        let last_button = actions.rfind(|action| action["type"] == "pointerDown" || action["type"] == "pointerUp");
        let stays_down = last_button.map_or(kept.is_some(), |action| action["type"] == "pointerDown");
        let turn = match kept.filter(|turn| !turn.is_finished()) {
            Some(turn) => turn,
            None => self.wait_for_turn().await,
        };
        let result = input.await;
        if stays_down {
            locked(&self.pressing).insert(tab, turn);
        }
        result
    }

    async fn wait_for_turn(&self) -> Turn {
        let mouse = self.mouse.clone().lock_owned().await;
        AbortOnDropHandle::new(tokio::spawn(async move {
            tokio::time::sleep(LONGEST_TURN).await;
            drop(mouse);
        }))
    }
}
