//! The part of AMO's API that signs an unlisted add-on.

use std::time::{Duration, SystemTime};

use foxhand_platform::credentials::AmoAccess;
use foxhand_protocol::Error;
use jsonwebtoken::{EncodingKey, Header};
use reqwest::header::{AUTHORIZATION, LOCATION, RETRY_AFTER};
use reqwest::{RequestBuilder, Response, multipart, redirect};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::json;
use url::Url;

use super::package::MOST_BYTES;
use super::refusal::Refusal;

/// AMO allows a token 300 s and a clock 5 s of error. Dating it back spreads that over slow and fast clocks.
const BACKDATED_SECONDS: u64 = 120;
const LIFETIME_SECONDS: u64 = 290;
const MOST_REDIRECTS: usize = 5;

type Result<T> = std::result::Result<T, Refusal>;

#[derive(Deserialize)]
pub struct Upload {
    pub uuid: String,
    pub processed: bool,
    pub valid: bool,
    pub submitted: bool,
    validation: Option<Validation>,
}

#[derive(Deserialize)]
struct Validation {
    #[serde(default)]
    messages: Vec<Finding>,
}

#[derive(Deserialize)]
struct Finding {
    #[serde(rename = "type")]
    severity: String,
    message: String,
}

impl Upload {
    pub fn errors(self) -> Vec<String> {
        let findings = self.validation.into_iter().flat_map(|validation| validation.messages);
        findings.filter(|finding| finding.severity == "error").map(|finding| finding.message).collect()
    }
}

#[derive(Deserialize)]
struct Version {
    file: File,
}

#[derive(Deserialize)]
pub struct File {
    pub status: FileStatus,
    pub url: Option<String>,
    pub hash: Option<String>,
    pub size: Option<usize>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum FileStatus {
    Public,
    Disabled,
    #[serde(other)]
    Unreviewed,
}

pub struct Amo {
    http: reqwest::Client,
    base: Url,
    access: AmoAccess,
}

impl Amo {
    pub fn new(access: AmoAccess) -> std::result::Result<Self, Error> {
        let http = reqwest::Client::builder()
            .user_agent(concat!("Foxhand/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .connect_timeout(Duration::from_secs(15))
            .timeout(Duration::from_secs(120));
        Ok(Self {
            http: http.build().map_err(Error::internal)?,
            base: access.base_url.parse().map_err(Error::internal)?,
            access,
        })
    }

    /// The middle of `user:123:45`, which stays when the keys are replaced.
    pub fn account(&self) -> &str {
        let key = self.access.key.expose();
        key.split(':').nth(1).unwrap_or(key)
    }

    pub async fn check_keys(&self) -> Result<()> {
        self.json::<IgnoredAny>(self.http.get(self.address(&["accounts", "profile"]))).await.map(drop)
    }

    pub async fn upload(&self, package: Vec<u8>) -> Result<Upload> {
        let part = multipart::Part::bytes(package).file_name("foxhand.xpi");
        let form = multipart::Form::new().text("channel", "unlisted").part("upload", part);
        self.json(self.http.post(self.address(&["addons", "upload"])).multipart(form)).await
    }

    /// `None` once AMO has forgotten it.
    pub async fn find_upload(&self, uuid: &str) -> Result<Option<Upload>> {
        self.find(&["addons", "upload", uuid]).await
    }

    /// Creates the add-on, or adds a version to it.
    pub async fn submit(&self, id: &str, uuid: &str) -> Result<()> {
        let request =
            self.http.put(self.address(&["addons", "addon", id])).json(&json!({ "version": { "upload": uuid } }));
        match self.json::<IgnoredAny>(request).await {
            Err(Refusal::Other { status: 403, .. }) => Err(Refusal::IdTaken),
            outcome => outcome.map(drop),
        }
    }

    pub async fn find_version(&self, id: &str, version: &str) -> Result<Option<File>> {
        Ok(self.find::<Version>(&["addons", "addon", id, "versions", version]).await?.map(|version| version.file))
    }

    /// Follows redirects itself, so that each hop is judged before it is sent the token.
    pub async fn download(&self, address: &str) -> Result<Vec<u8>> {
        let mut url = self.base.join(address);
        for _ in 0..=MOST_REDIRECTS {
            let current = url.map_err(|_| Refusal::BadDownload("has no usable address"))?;
            let response = self.send(self.http.get(current.clone())).await?;
            let location = response.headers().get(LOCATION).and_then(|value| value.to_str().ok());
            match location {
                Some(next) if response.status().is_redirection() => url = current.join(next),
                _ => return body(response).await,
            }
        }
        Err(Refusal::BadDownload("was redirected too often"))
    }

    /// AMO answers for what is not ours to see as it does for what is not there.
    async fn find<T: DeserializeOwned>(&self, path: &[&str]) -> Result<Option<T>> {
        match self.json(self.http.get(self.address(path))).await {
            Err(Refusal::Other { status: 403 | 404, .. }) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    fn address(&self, path: &[&str]) -> Url {
        let mut url = self.base.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(path).push("");
        }
        url
    }

    async fn json<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        let bytes = body(self.send(request).await?).await?;
        serde_json::from_slice(&bytes).map_err(|_| Refusal::Unavailable("its answer was not understood".into()))
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response> {
        let mut request = request.build().map_err(unavailable)?;
        if request.url().origin() == self.base.origin() {
            request
                .headers_mut()
                .insert(AUTHORIZATION, format!("JWT {}", self.token()?).parse().map_err(Error::internal)?);
        }
        self.http.execute(request).await.map_err(unavailable)
    }

    fn token(&self) -> Result<String> {
        let now = SystemTime::UNIX_EPOCH.elapsed().map_err(|_| Refusal::SlowClock)?.as_secs();
        let issued = now.saturating_sub(BACKDATED_SECONDS);
        let unique = getrandom::u64().map_err(Error::internal)?.to_string();
        let claims =
            json!({ "iss": self.access.key.expose(), "jti": unique, "iat": issued, "exp": issued + LIFETIME_SECONDS });
        let key = EncodingKey::from_secret(self.access.secret.expose().as_bytes()).map_err(|_| Refusal::WrongSecret)?;
        jsonwebtoken::encode(&Header::default(), &claims, &key).map_err(|_| Refusal::WrongSecret)
    }
}

async fn body(mut response: Response) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unavailable)? {
        bytes.extend(chunk);
        if bytes.len() > MOST_BYTES {
            return Err(Refusal::BadDownload("is far too large"));
        }
    }
    if response.status().is_success() {
        return Ok(bytes);
    }
    let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    Err(Refusal::from_response(response.status().as_u16(), retry_after, &bytes))
}

fn unavailable(error: reqwest::Error) -> Refusal {
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
    Refusal::Unavailable(causes.last().map(ToString::to_string).unwrap_or_default())
}
