//! Messages on the WebSocket between the bridge and the extension. docs/architecture.md describes the handshake.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Error, TabId,
    history::Thumbnail,
    page::{Control, Happening, Located, Node, Sent},
    status::{Answer, Question},
    step::Verb,
};

/// Raised when a message changes in a way that an older peer cannot follow.
pub const VERSION: u32 = 2;

/// Something that the extension does on request.
pub trait Command: Serialize + Send + Sync {
    const NAME: &'static str;
    type Reply: DeserializeOwned + Send;
}

/// A command that gives the page no input, and so does not pass the gate.
pub trait Query: Command {}

macro_rules! queries {
    ($($params:ty),*) => { $(impl $crate::link::Query for $params {})* };
}
pub(crate) use queries;

/// Names commands and their replies, for Rust and for the TypeScript declarations.
macro_rules! commands {
    ($interface:literal { $($name:literal: $params:ty => $reply:ty,)* }) => {
        $(impl $crate::link::Command for $params {
            const NAME: &'static str = $name;
            type Reply = $reply;
        })*

        #[cfg(test)]
        pub(crate) fn declare(declarations: &mut $crate::typescript::Declarations) {
            $(declarations.command::<$params, $reply>($interface, $name);)*
        }
    };
}
pub(crate) use commands;

/// What passes before both ends have proved the secret. Keys, nonces and proofs are in hex.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Handshake {
    Hello {
        version: u32,
        key_id: String,
        nonce: String,
    },
    Challenge {
        nonce: String,
        proof: String,
    },
    Proof {
        proof: String,
        extension_version: String,
        firefox_version: String,
    },
    Welcome,
    /// The bridge knows no such key: it was revoked, or belongs to another bridge.
    UnknownKey,
    /// The bridge speaks this version, and not the extension's.
    WrongVersion {
        version: u32,
    },
    /// Another everyday Firefox is connected.
    Busy,
    PairCommit {
        version: u32,
        commitment: String,
    },
    PairKey {
        public_key: String,
    },
    /// The user confirmed the code on the sender's side.
    PairConfirmed,
    PairRefused,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToExtension {
    Command {
        id: u64,
        name: String,
        params: Value,
        tab_id: Option<TabId>,
        /// The sites that it may touch. `None` allows all that are not blocked.
        allowed: Option<Vec<String>>,
        /// Whether a form that is sent meanwhile must wait for the gate.
        holds_forms: bool,
    },
    /// The sites that no client's tab may load from, until the next such message.
    Blocked {
        sites: Vec<String>,
    },
    /// Each site's rule by its name, for the toolbar button's menu.
    Rules {
        rules: BTreeMap<String, String>,
    },
    /// The answer to `WhichSite`.
    Site {
        host: String,
        site: String,
    },
    Cancel {
        id: u64,
    },
    /// The answer to the `Request` with this number.
    Response {
        request: u64,
        error: Option<Error>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromExtension {
    Done {
        id: u64,
        reply: Value,
        happenings: Vec<Happening>,
        sent: Sent,
    },
    /// `controls` are those that the error speaks of, such as a cover or the matches of an ambiguous label.
    Failed {
        id: u64,
        error: Error,
        controls: Vec<Control>,
        happenings: Vec<Happening>,
        sent: Sent,
    },
    /// The command with this id needs something of the bridge.
    Request {
        id: u64,
        request: u64,
        need: Need,
    },
    /// Only the bridge knows the public suffixes, and so where a host's site begins.
    WhichSite {
        host: String,
    },
    TabClosed {
        tab_id: TabId,
    },
    User {
        wish: Wish,
    },
    /// The user switched the extension off; the socket closes next.
    SwitchedOff,
}

/// What the user has done in their own Firefox.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Wish {
    /// They pressed the Stop button in a tab.
    Stop { tab_id: TabId },
    /// They clicked or typed in a tab while a client was acting in it.
    TakeOver { tab_id: TabId },
    /// They chose Record in the toolbar button's menu.
    Record { tab_id: TabId },
    /// They chose a site's rule by its name, or none.
    Rule { site: String, access: Option<String> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Need {
    /// WebDriver BiDi source actions, for this frame of the command's tab.
    TrustedInput { frame: u64, actions: Value },
    /// The gate's verdict on input to an element that an action came upon, such as an option.
    Approval { verb: Verb, at: Box<Located> },
    /// Leave to load a page of a site that is not yet allowed.
    Visit { url: String },
    /// Leave to send a form by another method than GET.
    Send { url: String },
    /// Somewhere to put the next part of a file.
    Store { base64: String },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TabInfo {
    pub tab_id: TabId,
    pub url: String,
    pub title: String,
    /// Selected in its window.
    pub active: bool,
    /// As in `PageState`.
    #[ts(optional)]
    pub maker: Option<String>,
    /// Counted from 1.
    pub window: u32,
    /// The one that the user is looking at.
    pub is_in_front: bool,
    #[ts(optional)]
    pub container: Option<String>,
    /// The user has let clients use it as their own.
    pub is_lent: bool,
    /// Whether a client has worked in it, or in the tab that opened it.
    pub was_used: bool,
}

/// Every tab, by window and then from left to right.
#[derive(Debug, Serialize, TS)]
pub struct ListTabs {}

/// Describes the command's tab, and starts to watch it as one that a client works in.
#[derive(Debug, Serialize, TS)]
pub struct UseTab {}

/// Opens a background tab in Claude's group.
#[derive(Debug, Serialize, TS)]
pub struct OpenTab {
    /// By name. Without one, it is that of the tab `like`.
    pub container: Option<String>,
    pub like: Option<TabId>,
}

/// Opens a window that is not private, with a blank tab.
#[derive(Debug, Serialize, TS)]
pub struct OpenWindow {}

#[derive(Debug, Serialize, TS)]
pub struct CloseTab {}

/// Stops watching the command's tab, since no client works in it any more.
#[derive(Debug, Serialize, TS)]
pub struct ReleaseTab {}

/// Whether the user has looked at the command's tab, or something has been typed into its page.
#[derive(Debug, Serialize, TS)]
pub struct IsWorthKeeping {}

/// Looks at the command's tab for a question to the user.
#[derive(Debug, Serialize, TS)]
pub struct Illustrate {
    pub target: Option<Node>,
    /// Further elements to describe.
    pub nodes: Vec<Option<Node>>,
}

#[derive(Debug, Default, Deserialize, TS)]
pub struct Illustration {
    pub title: String,
    pub picture: Option<Thumbnail>,
    pub controls: Vec<Option<Control>>,
}

/// Selects the command's tab in its window.
#[derive(Debug, Serialize, TS)]
pub struct SelectTab {
    /// Also bring the window to the front.
    pub raise: bool,
}

/// Asks the user on a page of the extension.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AskUser {
    pub question: Question,
    /// The app asks too, so the page opens only while the user is in Firefox.
    pub has_app: bool,
}

/// Waits for the downloads that began in these tabs, or in any client's, and tells what became of them.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AwaitDownloads {
    pub tabs: Option<Vec<TabId>>,
    pub wait_ms: u32,
    /// Ends those that are then still under way, and removes their files.
    pub cancel_rest: bool,
}

/// Opens Firefox's dialog for saving the command's tab as a PDF. The reply says whether it was saved, if the user has chosen.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OfferPdf {
    pub name: String,
    pub wait_ms: u32,
}

/// Shows a sentence in the command's tab for a moment.
#[derive(Debug, Serialize, TS)]
pub struct TellUser {
    pub text: String,
}

/// Notes what the user does in the command's tab, until they or [`StopRecording`] end it.
#[derive(Debug, Serialize, TS)]
pub struct StartRecording {}

#[derive(Debug, Serialize, TS)]
pub struct StopRecording {}

#[derive(Debug, Deserialize, TS)]
pub struct Recording {
    pub title: String,
    pub inputs: Vec<RecordedInput>,
    /// Where the tab was at the end.
    pub url: String,
}

#[derive(Debug, Deserialize, TS)]
pub struct RecordedInput {
    /// The tab's address before it.
    pub url: String,
    pub input: UserInput,
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum UserInput {
    /// The text for a secret field is empty.
    Act {
        verb: Verb,
        at: Box<Located>,
    },
    /// An address that they typed, or went back to.
    Open {
        url: String,
    },
    Answer {
        accept: bool,
    },
}

commands!("BrowserCommands" {
    "tellUser": TellUser => (),
    "startRecording": StartRecording => Recording,
    "stopRecording": StopRecording => (),
    "listTabs": ListTabs => Vec<TabInfo>,
    "useTab": UseTab => TabInfo,
    "openTab": OpenTab => TabInfo,
    "openWindow": OpenWindow => TabId,
    "closeTab": CloseTab => (),
    "releaseTab": ReleaseTab => (),
    "isWorthKeeping": IsWorthKeeping => bool,
    "illustrate": Illustrate => Illustration,
    "selectTab": SelectTab => (),
    "askUser": AskUser => Answer,
    "offerPdf": OfferPdf => Option<bool>,
    "awaitDownloads": AwaitDownloads => Vec<Happening>,
});

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde::de::DeserializeOwned;
    use serde_json::json;

    use super::*;
    use crate::control::ToBridge;

    fn any_json() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            Just(Value::Null),
            any::<bool>().prop_map(Value::from),
            any::<i64>().prop_map(Value::from),
            any::<u64>().prop_map(Value::from),
            any::<String>().prop_map(Value::from),
        ];
        leaf.prop_recursive(3, 12, 3, |inner| {
            let members = prop::collection::btree_map("type|kind|id|url", inner.clone(), 0..3);
            prop_oneof![prop::collection::vec(inner, 0..3).prop_map(Value::from), members.prop_map(Value::from_iter)]
        })
    }

    /// A message with one member replaced is either refused, or read as one that survives being sent on.
    /// One that is cut short is always refused.
    fn check_damaged<M>(mut message: Value, member: prop::sample::Index, other: Value) -> Result<(), TestCaseError>
    where
        M: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
    {
        let text = message.to_string();
        prop_assert!(serde_json::from_str::<M>(&text).is_ok());
        prop_assert!(serde_json::from_str::<M>(&text[..member.index(text.len())]).is_err());
        let members = message.as_object_mut().unwrap();
        let at = member.index(members.len());
        *members.values_mut().nth(at).unwrap() = other;
        if let Ok(read) = serde_json::from_value::<M>(message) {
            prop_assert_eq!(serde_json::from_str::<M>(&serde_json::to_string(&read).unwrap()).unwrap(), read);
        }
        Ok(())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_damaged_message_is_refused_or_stays_whole(member: prop::sample::Index, other in any_json()) {
            for message in [
                json!({ "type": "done", "id": 1, "reply": {}, "happenings": [{ "kind": "note", "text": "a" }], "sent": "no" }),
                json!({ "type": "request", "id": 1, "request": 2, "need": { "kind": "visit", "url": "http://a.test/" } }),
                json!({ "type": "tabClosed", "tabId": 3 }),
            ] {
                check_damaged::<FromExtension>(message, member, other.clone())?;
            }
            let hello = json!({ "type": "hello", "version": VERSION, "keyId": "ab", "nonce": "cd" });
            check_damaged::<Handshake>(hello, member, other.clone())?;
            let request = ToBridge::Request { id: 1, request: crate::control::Request::Reload };
            check_damaged::<ToBridge>(serde_json::to_value(request).unwrap(), member, other)?;
        }
    }
}
