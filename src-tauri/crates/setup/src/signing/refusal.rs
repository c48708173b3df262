//! Every way in which signing fails, each with its own next step.

use foxhand_protocol::text::{one_line, shorten};
use foxhand_protocol::{Code, Error};
use serde_json::Value;

use super::KEYS_PAGE;

const DEVELOPER_HUB: &str = "https://addons.mozilla.org/developers/";

#[derive(Debug, PartialEq)]
pub enum Refusal {
    WrongKey,
    WrongSecret,
    SlowClock,
    FastClock,
    Agreement,
    Invalid(Vec<String>),
    IdTaken,
    VersionUsed,
    Throttled {
        seconds: Option<u64>,
    },
    Rejected,
    BadDownload(&'static str),
    /// No answer, or a server error: worth trying again.
    Unavailable(String),
    Other {
        status: u16,
        detail: String,
    },
    /// A fault on this side, such as a full disk.
    Local(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Local(error)
    }
}

impl Refusal {
    /// AMO has no error codes, so its wording is all that tells some refusals apart.
    pub fn from_response(status: u16, retry_after: Option<u64>, body: &[u8]) -> Self {
        let detail = shorten(&one_line(&sentences(&serde_json::from_slice(body).unwrap_or_default())), 300);
        let says = |words: &str| detail.to_lowercase().contains(words);
        match status {
            401 | 403 if says("agreement") => Self::Agreement,
            401 if says("issuer") => Self::WrongKey,
            401 if says("decoding signature") => Self::WrongSecret,
            401 if says("expired") => Self::SlowClock,
            401 if says("jwt iat") => Self::FastClock,
            400 | 409 if says("duplicate add-on id") => Self::IdTaken,
            409 => Self::VersionUsed,
            429 => Self::Throttled {
                seconds: retry_after.or_else(|| detail.split(' ').find_map(|word| word.parse().ok())),
            },
            500.. => Self::Unavailable(format!("status {status}")),
            _ => Self::Other { status, detail },
        }
    }
}

fn sentences(body: &Value) -> String {
    match body {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(sentences).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => fields.values().map(sentences).collect::<Vec<_>>().join(" "),
        _ => String::new(),
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let fail = |what: &str, next: &str| Error::new(Code::SigningFailed, what, next);
        let set_clock = "Set the date and time automatically, and sign again.";
        match refusal {
            Refusal::WrongKey => fail(
                "AMO does not know this key.",
                &format!("Copy the JWT issuer from {KEYS_PAGE} and store it again."),
            ),
            Refusal::WrongSecret => fail(
                "AMO knows the key, but the secret does not fit it.",
                &format!("Copy the JWT secret from {KEYS_PAGE} and store it again."),
            ),
            Refusal::SlowClock => fail("This computer's clock is behind AMO's.", set_clock),
            Refusal::FastClock => fail("This computer's clock is ahead of AMO's.", set_clock),
            Refusal::Agreement => fail(
                "Your account has not accepted Mozilla's developer agreement.",
                &format!("Accept it at {DEVELOPER_HUB} and sign again."),
            ),
            Refusal::Invalid(messages) => fail(
                &format!("The package failed Mozilla's validation: {}", shorten(&one_line(&messages.join(" ")), 600)),
                "Update Foxhand, or report this. Until then, load the extension temporarily.",
            ),
            Refusal::IdTaken => {
                fail("The extension's ID is taken, or was deleted on AMO.", "Sign again: Foxhand has chosen a new ID.")
            }
            Refusal::VersionUsed => fail(
                "This version was uploaded before, and AMO takes each only once.",
                "Sign again: Foxhand has chosen a new number.",
            ),
            Refusal::Throttled { seconds } => {
                fail("AMO limits how often an account may upload.", &format!("Sign again {}.", when(seconds)))
            }
            Refusal::Rejected => fail(
                "Mozilla rejected or disabled this version.",
                &format!("Read why in Mozilla's e-mail or at {DEVELOPER_HUB}addons. Signing again submits it anew."),
            ),
            Refusal::BadDownload(fault) => {
                fail(&format!("The download {fault}, so it was not kept."), "Sign again to download it anew.")
            }
            Refusal::Unavailable(cause) => fail(
                &format!("AMO is unavailable ({cause})."),
                "Check the connection, and sign again: the job goes on from where it was.",
            ),
            Refusal::Other { status, detail } => fail(
                format!("AMO refused with status {status}. {detail}").trim_end(),
                &format!("Check your account at {DEVELOPER_HUB} and sign again."),
            ),
            Refusal::Local(error) => error,
        }
    }
}

fn when(seconds: Option<u64>) -> String {
    match seconds {
        None => "in an hour".into(),
        Some(..=60) => "in a minute".into(),
        Some(seconds @ ..=7200) => format!("in {} minutes", seconds.div_ceil(60)),
        Some(seconds) => format!("in {} hours", seconds.div_ceil(3600)),
    }
}
