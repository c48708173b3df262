//! What the tray and the window say about Foxhand as a whole.

use foxhand_platform::credentials;
use foxhand_platform::firefox::Firefox;
use foxhand_platform::{Home, Settings};
use foxhand_protocol::goal::DeciderKind;
use foxhand_protocol::status::{BridgeState, Question, Status};
use foxhand_protocol::{EVERYDAY_PROFILE, Error, Result};
use serde::Serialize;
use ts_rs::TS;

use crate::keys::decider_host;
use crate::models;
use crate::registration::{Announcement, Client, Registrar};
use crate::signing::Stage;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Badge {
    Off,
    Waiting,
    Connected,
    Working,
    NeedsYou,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub status: Status,
    pub badge: Badge,
    /// The badge in words.
    pub summary: &'static str,
    pub announcements: Vec<Announcement>,
    pub signing: SigningProgress,
    pub models: ModelsProgress,
    pub model_megabytes: u64,
    pub dollars_per_million_tokens: f64,
}

impl Overview {
    pub fn new(
        status: Status,
        announcements: Vec<Announcement>,
        signing: SigningProgress,
        models: ModelsProgress,
    ) -> Self {
        let (badge, summary) = badge(&status);
        let dollars_per_million_tokens = foxhand_jev::DOLLARS_PER_MILLION_TOKENS;
        let model_megabytes = models::download_size() / 1_000_000;
        Self { status, badge, summary, announcements, signing, models, model_megabytes, dollars_per_million_tokens }
    }
}

/// How the app's own attempt to sign and install the extension stands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum SigningProgress {
    #[default]
    Idle,
    Working {
        stage: Stage,
        description: &'static str,
    },
    /// Firefox was handed the package.
    Offered {
        advice: String,
    },
    Failed {
        error: Error,
    },
}

impl SigningProgress {
    pub fn failed(error: Error) -> Self {
        Self::Failed { error }
    }
}

/// How the app's own download of the language model stands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum ModelsProgress {
    #[default]
    Idle,
    Working {
        percent: u8,
    },
    Failed {
        error: Error,
    },
}

fn badge(status: &Status) -> (Badge, &'static str) {
    let connected = || status.browsers.iter().filter(|browser| browser.connected);
    match status.bridge {
        BridgeState::Off => (Badge::Off, "Switched off"),
        _ if !status.prompts.is_empty() => (Badge::NeedsYou, "Needs your answer"),
        _ if status.is_recording => (Badge::Working, "Recording"),
        _ if !status.running.is_empty() => (Badge::Working, "Working"),
        _ if !status.problems.is_empty() => (Badge::NeedsYou, "Needs your attention"),
        BridgeState::Stopped => (Badge::Off, "Not running"),
        _ if connected().any(|browser| browser.profile == EVERYDAY_PROFILE) => {
            (Badge::Connected, "Ready, in your Firefox")
        }
        _ if connected().next().is_some() => (Badge::Connected, "Ready, in its own Firefox"),
        BridgeState::Running => (Badge::Waiting, "Ready"),
    }
}

/// A notification's title and text. Some desktops read markup in the text, so it holds nothing from a page or a client.
pub fn notification(question: &Question) -> (String, &'static str) {
    match question {
        Question::Pair { .. } => ("Firefox wants to pair with Foxhand".into(), "Open Foxhand to compare the codes."),
        Question::Site { site, .. } => (format!("Allow {site}?"), "Open Foxhand to answer."),
        Question::Task { .. } => ("Claude needs you in Firefox".into(), "Open Foxhand to see what for."),
        Question::Upload { site, .. } => (format!("Send files to {site}?"), "Open Foxhand to see which."),
        Question::Change { site, .. } => (format!("Allow changes on {site}?"), "Open Foxhand to see what they are."),
        Question::Action { site, .. } => (format!("Approve an action on {site}?"), "Open Foxhand to see what it is."),
    }
}

/// What is set up, whether or not the bridge runs.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Readiness {
    pub clients: Vec<Client>,
    pub firefox_problem: Option<Error>,
    /// The decider in use, or why there is none, such as a locked keychain.
    pub decider: Result<DeciderKind>,
    pub decider_host: String,
    pub has_models: bool,
}

impl Readiness {
    /// Blocks on files and the keychain.
    pub fn survey(home: &Home) -> Result<Self> {
        let settings = Settings::load(home)?;
        let firefox_path = settings.effective_firefox_path();
        let remote = credentials::decider(&credentials::decider_env(), &settings);
        Ok(Self {
            clients: Registrar::from_env(home)?.clients(),
            firefox_problem: Firefox::find(firefox_path.as_deref()).err(),
            decider: remote.map(|remote| if remote.is_some() { DeciderKind::Jev } else { DeciderKind::Builtin }),
            decider_host: decider_host(&settings),
            has_models: models::are_installed(home),
        })
    }
}

#[cfg(test)]
mod tests {
    use foxhand_protocol::status::{BrowserStatus, Prompt};

    use super::*;

    #[test]
    fn the_badge_shows_the_most_pressing_state() {
        let mut status = Status::default();
        let mut after = |change: fn(&mut Status)| {
            change(&mut status);
            badge(&status).0
        };
        assert_eq!(after(|_| ()), Badge::Off);
        assert_eq!(after(|status| status.bridge = BridgeState::Running), Badge::Waiting);
        assert_eq!(after(|status| status.browsers.push(BrowserStatus::default())), Badge::Waiting);
        assert_eq!(after(|status| status.browsers[0].connected = true), Badge::Connected);
        assert_eq!(after(|status| status.problems.push(Error::internal("test"))), Badge::NeedsYou);
        assert_eq!(after(|status| status.running.push(1)), Badge::Working);
        let ask =
            |status: &mut Status| status.prompts.push(Prompt { id: 1, question: Question::Pair { code: "1".into() } });
        assert_eq!(after(ask), Badge::NeedsYou);
        assert_eq!(after(|status| status.bridge = BridgeState::Off), Badge::Off);
    }
}
