//! Captured requests, kept PDFs and saving. Credentials are masked before any of this leaves the extension.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::page::PageState;

/// The requests of the command's tab that pass every filter given, oldest first.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListRequests {
    pub id: Option<u32>,
    pub url_contains: Option<String>,
    pub method: Option<String>,
    pub status: Option<u32>,
    pub kind: Option<RequestKind>,
    pub failed: Option<bool>,
    pub since_ms: Option<u32>,
    /// With headers, and with the first this many bytes of each body.
    pub in_full: Option<u32>,
    /// Send each request as a stored part, in JSON, since together they may be larger than a message.
    pub in_parts: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RequestKind {
    Document,
    Fetch,
    Script,
    Stylesheet,
    Image,
    Font,
    Media,
    Websocket,
    Other,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RequestList {
    pub page: PageState,
    pub load: Option<LoadTimings>,
    pub requests: Vec<CapturedRequest>,
    /// How many the tab holds, before the filters.
    pub total: u32,
    pub dropped_requests: u32,
    pub dropped_bodies: u32,
}

/// From the page's Performance API, in milliseconds since `started`.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LoadTimings {
    /// Milliseconds since 1970.
    pub started: f64,
    pub first_byte: Option<f64>,
    pub first_paint: Option<f64>,
    pub content_loaded: Option<f64>,
    pub loaded: Option<f64>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CapturedRequest {
    pub id: u32,
    pub kind: RequestKind,
    pub redirects: Vec<Hop>,
    pub last: Hop,
    /// The network error, as Firefox names it.
    pub error: Option<String>,
    pub pending: bool,
    /// Whether a service worker or a shared worker made it.
    pub by_worker: bool,
    /// Of a WebSocket or an event stream that is asked for by its id.
    pub stream: Option<StreamMessages>,
}

#[derive(Debug, Deserialize, TS)]
pub struct StreamMessages {
    /// The newest, in their order.
    pub messages: Vec<StreamMessage>,
    pub total: u32,
}

#[derive(Debug, Deserialize, TS)]
pub struct StreamMessage {
    /// `sent`, `received` or `closed`.
    pub kind: String,
    pub text: String,
}

/// One question to a server, and its answer.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hop {
    pub method: String,
    pub url: String,
    /// Milliseconds since 1970.
    pub started: f64,
    pub ms: f64,
    pub status: Option<u16>,
    /// Such as `HTTP/1.1 200 OK`.
    pub status_line: String,
    pub from_cache: bool,
    /// Whether a service worker gave the answer.
    pub from_worker: bool,
    pub ip: Option<String>,
    /// Bytes received, as they came over the wire.
    pub size: Option<u64>,
    /// The site rules close its site, so `url` is only the origin, and headers and bodies are left out.
    pub withheld: bool,
    pub phases: Phases,
    pub request_headers: Vec<(String, String)>,
    pub response_headers: Vec<(String, String)>,
    pub request_body: Option<CapturedBody>,
    pub response_body: Option<CapturedBody>,
}

/// In milliseconds. `connect` includes `tls`.
#[derive(Debug, Deserialize, TS)]
pub struct Phases {
    pub dns: Option<f64>,
    pub connect: Option<f64>,
    pub tls: Option<f64>,
    pub wait: Option<f64>,
    pub receive: Option<f64>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "form", rename_all = "camelCase")]
pub enum CapturedBody {
    /// `cut` if this is only the start.
    Text {
        text: String,
        cut: bool,
    },
    Binary {
        base64: String,
        cut: bool,
    },
    /// Forgotten, to make room for newer ones.
    Dropped,
}

/// The kept PDFs, newest first.
#[derive(Debug, Serialize, TS)]
pub struct ListPdfs {}

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct KeptPdf {
    /// Such as `pdf3`.
    #[serde(rename = "ref")]
    pub reference: String,
    pub url: String,
    pub name: String,
    pub bytes: u32,
    pub tab_id: crate::TabId,
}

/// Sends a file in stored parts: first a [`FileHead`] in JSON, then its bytes. The reply repeats the head.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "source", rename_all = "camelCase")]
pub enum SendFile {
    /// The tab's document.
    Shown,
    Kept {
        reference: String,
    },
    /// A PDF kept from this address, or else what the address gives now.
    Address {
        url: String,
    },
}

#[derive(Debug, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileHead {
    /// Where it came from in the end, masked.
    pub url: String,
    pub redirected: bool,
    /// As the site suggests it, and so not yet safe.
    pub name: String,
    pub mime_type: String,
    pub size: Option<u64>,
    /// It is the copy made as it arrived, and the site was not asked again.
    pub kept: bool,
}

crate::link::commands!("NetworkCommands" {
    "listRequests": ListRequests => RequestList,
    "listPdfs": ListPdfs => Vec<KeptPdf>,
    "sendFile": SendFile => FileHead,
});

crate::link::queries!(ListRequests);
