//! What BiDi's commands, answers and events hold. Members that Foxhand does not use are left out.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Deserialize)]
#[serde(tag = "method", content = "params")]
pub enum Event {
    #[serde(rename = "browsingContext.userPromptOpened")]
    PromptOpened { context: String, r#type: String, message: String },
    #[serde(rename = "browsingContext.userPromptClosed")]
    PromptClosed { context: String },
    #[serde(rename = "log.entryAdded")]
    Logged(LogEntry),
    #[serde(rename = "network.beforeRequestSent")]
    RequestBegun {
        /// Those that hold the request up.
        #[serde(default)]
        intercepts: Vec<String>,
        request: Request,
    },
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LogEntry {
    /// `console`, or `javascript` for an uncaught error.
    pub r#type: String,
    pub level: String,
    /// Of the console.
    #[serde(default)]
    pub method: String,
    pub text: Option<String>,
    /// Milliseconds since 1970.
    pub timestamp: f64,
    pub source: Source,
    pub stack_trace: Option<StackTrace>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Source {
    pub context: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StackTrace {
    pub call_frames: Vec<CallFrame>,
}

/// Lines and columns count from 0.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CallFrame {
    pub url: String,
    pub line_number: i64,
    pub column_number: i64,
}

#[derive(Debug, Deserialize)]
pub struct Request {
    #[serde(rename = "request")]
    pub id: String,
    pub url: String,
    pub method: String,
    pub headers: Vec<Header>,
    #[serde(default)]
    pub destination: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub value: Text,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "string")]
pub struct Text {
    pub value: String,
}

impl From<&str> for Text {
    fn from(value: &str) -> Self {
        Self { value: value.into() }
    }
}

#[derive(Deserialize)]
pub struct Context {
    #[serde(rename = "context")]
    pub id: String,
    pub url: String,
    #[serde(rename = "clientWindow")]
    pub window: Option<String>,
    children: Option<Vec<Context>>,
}

impl Context {
    /// Whether this context, or a frame at any depth in it, passes the test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children.iter().flatten().any(|child| child.any(test))
    }

    pub fn holds(&self, id: &str) -> bool {
        self.any(&|context| context.id == id)
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Target {
    pub context: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    sandbox: Option<&'static str>,
}

impl Target {
    pub fn page(context: &str) -> Self {
        Self { context: context.into(), sandbox: None }
    }

    /// Where the page's changes to built-in objects do not reach.
    pub fn sandbox(context: &str) -> Self {
        Self { context: context.into(), sandbox: Some("foxhand") }
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluated {
    pub realm: String,
    result: Option<RemoteValue>,
    exception_details: Option<Exception>,
}

impl Evaluated {
    /// The value, if it is a string.
    pub fn text(&self) -> Option<&str> {
        self.result.as_ref()?.value.as_str()
    }

    pub fn thrown(&self) -> Option<&str> {
        Some(&self.exception_details.as_ref()?.text)
    }
}

#[derive(Deserialize)]
struct RemoteValue {
    #[serde(default)]
    value: Value,
}

#[derive(Deserialize)]
struct Exception {
    text: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    pub name: String,
    pub value: Text,
    pub domain: String,
    pub path: String,
    pub http_only: bool,
    pub secure: bool,
    pub same_site: String,
    /// Seconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expiry: Option<i64>,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(tag = "type", rename = "context")]
pub struct Partition {
    pub context: String,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum NetworkConditions {
    Offline,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Capabilities {
    pub always_match: Needs,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Needs {
    pub accept_insecure_certs: bool,
    pub unhandled_prompt_behavior: PromptHandling,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PromptHandling {
    pub default: &'static str,
    pub before_unload: &'static str,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ExtensionData {
    Path { path: PathBuf },
    Base64 { value: String },
}

#[derive(Deserialize)]
pub struct Tree {
    pub contexts: Vec<Context>,
}

#[derive(Deserialize)]
pub struct Created {
    pub context: String,
}

#[derive(Deserialize)]
pub struct Printed {
    /// In base64.
    pub data: String,
}

#[derive(Deserialize)]
pub struct Cookies {
    pub cookies: Vec<Cookie>,
}

#[derive(Deserialize)]
pub struct Intercept {
    pub intercept: String,
}

#[derive(Deserialize)]
pub struct Subscription {
    pub subscription: String,
}

#[derive(Deserialize)]
pub struct Installed {
    pub extension: String,
}
