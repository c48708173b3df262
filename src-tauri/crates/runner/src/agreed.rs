//! What the user has said yes to, and for how long.

use std::collections::HashMap;

use foxhand_protocol::{page::Node, step::Risk};
use tokio::time::Instant;

use crate::itinerary::Itinerary;

/// What the user has agreed to for one call.
#[derive(Default)]
pub struct Given {
    pub sites: Vec<String>,
    pub itinerary: Itinerary,
    /// The site on which they approved the itinerary.
    pub plan_site: String,
    /// The person began it in the app, so a sensitive step waits for them in any profile.
    pub asks_if_sensitive: bool,
    /// A saved login is being filled in, which is what they saved it for.
    pub is_signing_in: bool,
}

/// What they have agreed to for longer.
#[derive(Default)]
pub struct Standing {
    pub until: HashMap<String, Instant>,
    pub last: Option<Approval>,
}

/// An approved action, whose confirmation may follow.
pub struct Approval {
    pub site: String,
    pub node: Option<Node>,
    pub was_in_dialog: bool,
    pub risk: Option<Risk>,
    pub at: Instant,
    /// Its dialog has been accepted, for which the everyday profile must make it again.
    pub awaits_repeat: bool,
}
