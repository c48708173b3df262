//! How a client wants the dedicated Firefox started.

use std::{
    fmt,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    str::FromStr,
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const DEDICATED_PROFILE: &str = "dedicated";
pub const EVERYDAY_PROFILE: &str = "everyday";

/// What is left unset falls to the settings, and fits any running Firefox. Paths are absolute.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct LaunchOptions {
    pub firefox_path: Option<PathBuf>,
    pub headless: Option<bool>,
    pub viewport: Option<Viewport>,
    pub profile: Option<String>,
    pub profile_path: Option<PathBuf>,
    pub firefox_args: Vec<String>,
    pub prefs: Vec<Pref>,
    pub start_url: Option<String>,
    pub accept_insecure_certs: bool,
    pub allow_file_urls: bool,
    pub extensions: Vec<PathBuf>,
    pub connect: Option<RemoteAddress>,
}

/// Where a Firefox that was started elsewhere listens for BiDi. That has no password and no encryption, so it is
/// always on loopback.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RemoteAddress(SocketAddr);

impl FromStr for RemoteAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let rest = ["ws://", "http://"].iter().find_map(|scheme| text.strip_prefix(scheme)).unwrap_or(&text);
        let place = rest.trim_end_matches('/').trim_end_matches("/session");
        let port = place.strip_prefix("localhost:").unwrap_or(place).parse();
        let address = port.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))).or_else(|_| place.parse());
        address.ok().filter(|address| address.ip().is_loopback()).map(Self).ok_or_else(|| {
            "expected an address on this machine, such as ws://127.0.0.1:9222; reach another through a tunnel".into()
        })
    }
}

impl fmt::Display for RemoteAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ws://{}/session", self.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
}

impl FromStr for Viewport {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|pixels| (100..=10_000).contains(pixels));
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }))
            .ok_or_else(|| "expected WIDTHxHEIGHT, each from 100 to 10000, such as 1280x720".into())
    }
}

impl fmt::Display for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A Firefox preference. Its value is a boolean, an integer or a string.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pref {
    pub name: String,
    pub value: Value,
}

impl FromStr for Pref {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text
            .split_once('=')
            .filter(|(name, _)| !name.trim().is_empty())
            .ok_or("expected NAME=VALUE, such as intl.accept_languages=fr")?;
        let value = match serde_json::from_str(value) {
            Ok(typed @ (Value::Bool(_) | Value::String(_))) => typed,
            _ => value.parse::<i32>().map_or_else(|_| value.into(), Value::from),
        };
        Ok(Self { name: name.trim().into(), value })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_pref_gets_the_type_that_its_value_spells() {
        let value = |text: &str| text.parse::<Pref>().unwrap().value;
        assert_eq!(value("a=true"), json!(true));
        assert_eq!(value("a=-1"), json!(-1));
        assert_eq!(value("a=1.5"), json!("1.5"));
        assert_eq!(value(r#"a="7""#), json!("7"));
        assert_eq!(value("a=x=y"), json!("x=y"));
        assert!("novalue".parse::<Pref>().is_err());
    }

    #[test]
    fn a_remote_firefox_is_named_in_any_usual_way_and_only_on_loopback() {
        for text in ["9222", "localhost:9222", "http://127.0.0.1:9222/", "WS://127.0.0.1:9222/session"] {
            assert_eq!(text.parse::<RemoteAddress>().unwrap().to_string(), "ws://127.0.0.1:9222/session");
        }
        for text in ["192.0.2.1:9222", "localhost.example:9222", "localhost"] {
            assert!(text.parse::<RemoteAddress>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_viewport_needs_two_sensible_sides() {
        assert_eq!("1280x720".parse(), Ok(Viewport { width: 1280, height: 720 }));
        assert!("1280".parse::<Viewport>().is_err());
        assert!("0x720".parse::<Viewport>().is_err());
    }
}
