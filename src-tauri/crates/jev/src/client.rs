//! The HTTP side: one pool of warm connections, attempts and their limits.

use std::fmt;
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};

use reqwest::header::{ACCEPT, HeaderValue};
use reqwest::{Method, RequestBuilder};
use serde::Serialize;
use url::{Host, Url};

use crate::{Answers, Failure, Request, retry};

pub const DEFAULT_MODEL: &str = "jev-latest";

const ATTEMPT_LIMIT: Duration = Duration::from_secs(10);
const CALL_LIMIT: Duration = Duration::from_secs(30);
const KEEP_WARM: Duration = Duration::from_secs(300);
const MAX_BODY_BYTES: usize = 8 << 20;

/// Where to ask. Local servers need no key.
#[derive(Clone)]
pub struct Endpoint {
    pub base_url: String,
    pub model: String,
    pub key: Option<String>,
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Endpoint").field("model", &self.model).finish_non_exhaustive()
    }
}

/// Cheap to make and to clone: all clients share their connections, so a new key needs no new handshake.
#[derive(Clone, Debug)]
pub struct Client {
    http: reqwest::Client,
    base: Url,
    model: String,
    authorization: Option<HeaderValue>,
}

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    #[serde(flatten)]
    request: &'a Request,
}

impl Client {
    pub fn new(endpoint: Endpoint) -> Result<Self, Failure> {
        let base = Url::parse(endpoint.base_url.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let base = base.ok_or(Failure::BadAddress(endpoint.base_url))?;
        let key = endpoint.key.as_deref().map(str::trim).filter(|key| !key.is_empty());
        let authorization = key.map(bearer).transpose()?;
        let http = pool(&base).map_err(|error| unreachable(&base, &error))?;
        Ok(Self { http, base, model: endpoint.model, authorization })
    }

    /// Asks all the questions in one round trip, retrying what may pass. Gives up within 30 s.
    pub async fn ask(&self, request: &Request) -> Result<Answers, Failure> {
        let body = Body { model: &self.model, request };
        let reply = self.send(|| self.request(Method::POST, "v1/systemone").json(&body)).await?;
        let answers = Answers::parse(request, &reply)?;
        tracing::debug!(model = answers.model, tokens = answers.input_tokens, "the decider answered");
        Ok(answers)
    }

    /// Succeeds if the server accepts the key. It costs no tokens, and does not show whether there is credit.
    pub async fn check_key(&self) -> Result<(), Failure> {
        // OpenRouter lists its models to anyone.
        let path = if self.base.host_str() == Some("openrouter.ai") { "v1/key" } else { "v1/models" };
        let reply = self.send(|| self.request(Method::GET, path)).await?;
        match serde_json::from_slice(&reply) {
            Ok(serde_json::Value::Object(_)) => Ok(()),
            _ => Err(Failure::Nonsense("it is not a list of models".to_owned())),
        }
    }

    /// Opens the connection in the background, so that the first question does not pay for the handshake.
    pub fn warm(&self) {
        let request = self.request(Method::GET, "v1/models").timeout(ATTEMPT_LIMIT);
        tokio::spawn(async move {
            // A connection returns to the pool once its body is read. A failure will show in the question.
            if let Ok(response) = request.send().await {
                let _ = read_body(response).await;
            }
        });
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{path}", self.base.path().trim_end_matches('/')));
        let request = self.http.request(method, url).header(ACCEPT, "application/json");
        match &self.authorization {
            Some(value) => request.header(reqwest::header::AUTHORIZATION, value),
            None => request,
        }
    }

    async fn send(&self, build: impl Fn() -> RequestBuilder) -> Result<Vec<u8>, Failure> {
        let deadline = Instant::now() + CALL_LIMIT;
        let mut attempt = 0;
        loop {
            let mut request = build().timeout(ATTEMPT_LIMIT.min(deadline.saturating_duration_since(Instant::now())));
            if attempt > 0 {
                request = request.header("x-typesafe-retry-count", attempt);
            }
            let (failure, requested) = match self.attempt(request).await {
                Ok(body) => return Ok(body),
                Err(failed) => failed,
            };
            let delay = requested.unwrap_or_else(|| retry::backoff(attempt));
            let time_left = deadline.saturating_duration_since(Instant::now());
            if attempt == retry::RETRIES || !failure.is_transient() || delay >= time_left {
                return Err(failure);
            }
            tracing::debug!(%failure, ?delay, "asking the decider again");
            tokio::time::sleep(delay).await;
            attempt += 1;
        }
    }

    /// A failure comes with the wait that the server asked for.
    async fn attempt(&self, request: RequestBuilder) -> Result<Vec<u8>, (Failure, Option<Duration>)> {
        let broken = |error: reqwest::Error| {
            (if error.is_timeout() { Failure::TimedOut } else { unreachable(&self.base, &error) }, None)
        };
        let response = request.send().await.map_err(broken)?;
        let (status, headers) = (response.status(), response.headers().clone());
        let body = read_body(response).await.map_err(broken)?;
        let body = body.ok_or((Failure::Nonsense("it is far too long".to_owned()), None))?;
        if status.is_success() {
            return Ok(body);
        }
        tracing::warn!(%status, id = ?headers.get("x-typesafe-request-id"), "the decider refused a request");
        let failure = Failure::from_response(status.as_u16(), &self.without_key(&String::from_utf8_lossy(&body)));
        Err((failure, retry::requested_delay(&headers, SystemTime::now())))
    }

    /// Some servers quote the key in their complaint.
    fn without_key(&self, text: &str) -> String {
        let key = self.authorization.as_ref().and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
        key.map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"))
    }
}

fn bearer(key: &str) -> Result<HeaderValue, Failure> {
    let value = key.chars().all(|character| character.is_ascii_graphic()).then(|| format!("Bearer {key}"));
    let mut value = value.and_then(|value| HeaderValue::try_from(value).ok()).ok_or(Failure::MalformedKey)?;
    value.set_sensitive(true);
    Ok(value)
}

/// A server on this machine is never asked through a proxy, and no redirect is followed with the page's text.
fn pool(base: &Url) -> reqwest::Result<reqwest::Client> {
    static LOCAL: OnceLock<reqwest::Client> = OnceLock::new();
    static REMOTE: OnceLock<reqwest::Client> = OnceLock::new();
    let is_local = match base.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    };
    let shared = if is_local { &LOCAL } else { &REMOTE };
    if let Some(client) = shared.get() {
        return Ok(client.clone());
    }
    let builder = reqwest::Client::builder()
        .user_agent(concat!("foxhand/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .pool_idle_timeout(KEEP_WARM)
        .tcp_keepalive(Duration::from_secs(30));
    let client = if is_local { builder.no_proxy() } else { builder }.build()?;
    Ok(shared.get_or_init(|| client).clone())
}

/// `None` for a body over the limit.
async fn read_body(mut response: reqwest::Response) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > MAX_BODY_BYTES {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Some(body))
}

fn unreachable(base: &Url, error: &reqwest::Error) -> Failure {
    let mut cause: &dyn std::error::Error = error;
    while let Some(source) = cause.source() {
        cause = source;
    }
    Failure::Unreachable { origin: base.origin().ascii_serialization(), cause: cause.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(base_url: &str, key: &str) -> Result<Client, Failure> {
        Client::new(Endpoint { base_url: base_url.into(), model: DEFAULT_MODEL.into(), key: Some(key.into()) })
    }

    #[test]
    fn the_path_is_appended_to_the_base_and_the_key_is_trimmed() {
        let client = client(" http://127.0.0.1:1/api// ", " secret\n").unwrap();
        let request = client.request(Method::GET, "v1/models").build().unwrap();
        assert_eq!(request.url().as_str(), "http://127.0.0.1:1/api/v1/models");
        assert_eq!(request.headers()["authorization"], "Bearer secret");
    }

    #[test]
    fn the_key_is_never_shown() {
        let client = client("http://127.0.0.1:1", "secret").unwrap();
        assert!(!format!("{client:?}").contains("secret"));
        assert_eq!(client.without_key("bad key secret"), "bad key [key]");
    }

    #[test]
    fn a_bad_address_or_key_is_refused_before_any_request() {
        assert_eq!(client("localhost:1", "key").unwrap_err(), Failure::BadAddress("localhost:1".into()));
        assert_eq!(client("http://127.0.0.1:1", "two words").unwrap_err(), Failure::MalformedKey);
    }
}
