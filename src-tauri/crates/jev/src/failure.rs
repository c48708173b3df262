//! Why a request failed, read from any of the error shapes that hosts send.

use foxhand_protocol::text::{head, one_line};
use foxhand_protocol::{Code, Error};
use serde_json::Value;

const MAX_MESSAGE_CHARS: usize = 300;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("The decider's address \"{0}\" is not an http or https URL.")]
    BadAddress(String),
    #[error("The TypeSafe key holds characters that no key has.")]
    MalformedKey,
    #[error("The decider refused the key.")]
    WrongKey,
    #[error("The decider needs a key, and none is set for its address.")]
    NoKey,
    #[error("The decider's account has no credit left.")]
    NoCredit,
    #[error("A firewall in front of the decider refused this page's content; the key is not at fault.")]
    Firewall,
    /// A smaller request may succeed.
    #[error("The request is larger than the decider accepts.")]
    TooLarge,
    #[error("The decider is limiting the rate of requests.")]
    Throttled,
    #[error("The decider is unavailable (HTTP {status}{}).", aside(message))]
    Unavailable { status: u16, message: String },
    #[error("The decider rejected the request (HTTP {status}{}).", aside(message))]
    Rejected { status: u16, message: String },
    #[error("The decider at {origin} could not be reached: {cause}.")]
    Unreachable { origin: String, cause: String },
    #[error("The decider did not answer in time.")]
    TimedOut,
    #[error("The decider's reply makes no sense: {0}.")]
    Nonsense(String),
}

fn aside(message: &str) -> String {
    if message.is_empty() { String::new() } else { format!(": {}", message.trim_end_matches('.')) }
}

impl Failure {
    pub(crate) fn from_response(status: u16, body: &str) -> Self {
        let json = serde_json::from_str::<Value>(body).ok();
        let is_html = json.is_none() && body.trim_start().starts_with('<');
        let message = match &json {
            Some(json) => message_in(json),
            None if is_html => String::new(),
            None => body.to_owned(),
        };
        // Gateways pass TypeSafe's body on inside their own message.
        let over_limit = json.is_some_and(|json| json["detail"]["error_type"] == "max_tokens_exceeded")
            || message.contains("max_tokens_exceeded")
            // As Ollama says it.
            || message.contains("tokens; expected")
            || message.contains("questions must contain 1–");
        let message = head(&one_line(&message), MAX_MESSAGE_CHARS).to_owned();
        match status {
            400 if over_limit => Self::TooLarge,
            401 => Self::WrongKey,
            402 => Self::NoCredit,
            403 if is_html => Self::Firewall,
            403 => Self::NoKey,
            408 => Self::TimedOut,
            413 => Self::TooLarge,
            429 => Self::Throttled,
            500.. => Self::Unavailable { status, message },
            _ => Self::Rejected { status, message },
        }
    }

    pub(crate) fn is_transient(&self) -> bool {
        matches!(self, Self::Throttled | Self::Unavailable { .. } | Self::Unreachable { .. } | Self::TimedOut)
    }

    fn next_step(&self) -> &'static str {
        match self {
            Self::BadAddress(_) => "Correct TYPESAFE_BASE_URL, or the decider's address in the settings.",
            Self::MalformedKey | Self::WrongKey | Self::NoKey => {
                "Set a valid one with `foxhand keys set typesafe` or in TYPESAFE_API_KEY."
            }
            Self::NoCredit => "Add credit, or remove the key to use the built-in decider.",
            Self::Firewall => "Go on with browser_snapshot and browser_act on this page.",
            Self::TooLarge => "Go on with browser_snapshot and browser_act, or choose a model that takes more.",
            Self::Throttled | Self::Unavailable { .. } | Self::TimedOut => {
                "Try again shortly, or go on with browser_snapshot and browser_act."
            }
            Self::Unreachable { .. } => "Check the network and the decider's address.",
            Self::Rejected { .. } | Self::Nonsense(_) => {
                "Check the decider's address, model and options per choice in the settings."
            }
        }
    }
}

/// Of a validation error only the place and the message are kept, since its `input` echoes page text.
fn message_in(json: &Value) -> String {
    let places = [json, &json["error"], &json["error"]["message"], &json["message"], &json["detail"]];
    if let Some(message) = places.into_iter().chain([&json["detail"]["message"]]).find_map(Value::as_str) {
        return message.to_owned();
    }
    let describe = |violation: &Value| {
        let place = violation["loc"].as_array().into_iter().flatten();
        let place: Vec<_> = place.map(|part| part.as_str().map_or_else(|| part.to_string(), str::to_owned)).collect();
        format!("{}: {}", place.join("."), violation["msg"].as_str().unwrap_or("invalid"))
    };
    json["detail"].as_array().into_iter().flatten().map(describe).collect::<Vec<_>>().join("; ")
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Error::new(Code::DeciderFailed, failure.to_string(), failure.next_step())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cause_is_told_apart() {
        let auth = r#"{"detail":{"error_type":"authentication_error","message":"No."}}"#;
        let wrapped = r#"{"error":{"code":400,"message":"{\"detail\":{\"error_type\":\"max_tokens_exceeded\"}}"}}"#;
        for (status, body, failure) in [
            (400, r#"{"detail":{"error_type":"max_tokens_exceeded"}}"#, Failure::TooLarge),
            (400, wrapped, Failure::TooLarge),
            (400, r#"{"error":"prompt 0 has 9568 tokens; expected 1–8194"}"#, Failure::TooLarge),
            (400, r#"{"error":"questions must contain 1–64 fields"}"#, Failure::TooLarge),
            (413, "", Failure::TooLarge),
            (401, auth, Failure::WrongKey),
            (403, auth, Failure::NoKey),
            (403, "<!DOCTYPE html><title>Blocked</title>", Failure::Firewall),
            (402, "{}", Failure::NoCredit),
            (429, "slow down", Failure::Throttled),
            (502, "<html>Bad gateway</html>", Failure::Unavailable { status: 502, message: String::new() }),
        ] {
            assert_eq!(Failure::from_response(status, body), failure, "{body}");
        }
    }

    #[test]
    fn the_message_is_found_in_every_shape() {
        for body in [
            "Why.",
            r#""Why.""#,
            r#"{"error":"Why."}"#,
            r#"{"error":{"message":"Why."}}"#,
            r#"{"message":"Why."}"#,
            r#"{"detail":"Why."}"#,
            r#"{"detail":{"error_type":"api_usage_error","message":"Why."}}"#,
        ] {
            let message = Failure::from_response(400, body).to_string();
            assert_eq!(message, "The decider rejected the request (HTTP 400: Why).", "{body}");
        }
    }

    #[test]
    fn a_validation_error_does_not_echo_the_page() {
        let body = r#"{"detail":[{"type":"missing","loc":["body",0],"msg":"Field required","input":"PAGE TEXT"}]}"#;
        let message = "body.0: Field required".to_owned();
        assert_eq!(Failure::from_response(422, body), Failure::Rejected { status: 422, message });
    }
}
