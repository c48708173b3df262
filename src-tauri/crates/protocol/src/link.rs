//! Messages on the WebSocket between the bridge and the extension. docs/architecture.md describes the handshake.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Error, TabId,
    page::{Control, Happening},
    status::{Answer, Question},
};

/// Raised when a message changes in a way that an older peer cannot follow.
pub const VERSION: u32 = 1;

/// Something that the extension does on request.
pub trait Command: Serialize + Send + Sync {
    const NAME: &'static str;
    type Reply: DeserializeOwned + Send;
}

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
        sites: SiteScope,
    },
    Cancel {
        id: u64,
    },
    /// The outcome of the `Favour` with this number.
    Granted {
        favour: u64,
        error: Option<Error>,
    },
}

/// The sites that a command may touch, by registrable domain.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SiteScope {
    pub blocked: Vec<String>,
    /// `None` allows all that are not blocked.
    pub allowed: Option<Vec<String>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromExtension {
    Done {
        id: u64,
        reply: Value,
        happenings: Vec<Happening>,
    },
    /// `controls` are those that the error speaks of, such as a cover or the matches of an ambiguous label.
    Failed {
        id: u64,
        error: Error,
        controls: Vec<Control>,
        happenings: Vec<Happening>,
    },
    /// The command with this id needs something of the bridge.
    Favour {
        id: u64,
        favour: u64,
        need: Need,
    },
    TabClosed {
        tab_id: TabId,
    },
    /// The user switched the extension off; the socket closes next.
    SwitchedOff,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Need {
    /// WebDriver BiDi source actions, for this frame of the command's tab.
    TrustedInput { frame: u64, actions: Value },
    /// Leave to load a page of a site that is not yet allowed.
    Visit { url: String },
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
}

/// Every tab, by window and then from left to right.
#[derive(Debug, Serialize, TS)]
pub struct ListTabs {}

/// Describes the command's tab, and starts to watch it as one that a client works in.
#[derive(Debug, Serialize, TS)]
pub struct UseTab {}

/// Opens a background tab in Claude's group, or takes the active tab if it is blank and not in `taken`.
#[derive(Debug, Serialize, TS)]
pub struct OpenTab {
    pub taken: Vec<TabId>,
}

#[derive(Debug, Serialize, TS)]
pub struct CloseTab {}

/// Stops watching the command's tab, since no client works in it any more.
#[derive(Debug, Serialize, TS)]
pub struct ReleaseTab {}

/// Selects the command's tab in its window.
#[derive(Debug, Serialize, TS)]
pub struct SelectTab {
    /// Also bring the window to the front.
    pub raise: bool,
}

/// Asks the user on a page of the extension, when the app is not there to ask.
#[derive(Debug, Serialize, TS)]
pub struct AskUser {
    pub question: Question,
}

commands!("BrowserCommands" {
    "listTabs": ListTabs => Vec<TabInfo>,
    "useTab": UseTab => TabInfo,
    "openTab": OpenTab => TabInfo,
    "closeTab": CloseTab => (),
    "releaseTab": ReleaseTab => (),
    "selectTab": SelectTab => (),
    "askUser": AskUser => Answer,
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
                json!({ "type": "done", "id": 1, "reply": {}, "happenings": [{ "kind": "note", "text": "a" }] }),
                json!({ "type": "favour", "id": 1, "favour": 2, "need": { "kind": "visit", "url": "http://a.test/" } }),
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
