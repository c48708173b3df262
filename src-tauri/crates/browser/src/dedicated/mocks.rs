//! Answers a tab's requests in its server's place.

use foxhand_platform::logins::Logins;
use foxhand_protocol::{Code, Error, Result, TabId};
use serde::de::IgnoredAny;

use super::Dedicated;
use crate::bidi::{
    AddIntercept, ContinueRequest, FailRequest, GetTree, Header, ProvideResponse, RemoveIntercept, Request, Subscribe,
    Unsubscribe,
};

/// The oldest that was seen to survive a preflight that is held up. 143 crashes.
const OLDEST_FIREFOX: u32 = 153;

#[derive(Clone)]
pub struct Mock {
    pub url_part: String,
    /// 0 fails the request.
    pub status: u16,
    pub body: String,
}

/// A tab's requests are held up only while it has one of these.
pub struct Mocking {
    context: String,
    intercept: String,
    subscription: String,
    /// The newest first.
    mocks: Vec<Mock>,
}

impl Dedicated {
    pub async fn add_mock(&self, tab: TabId, mock: Mock) -> Result<()> {
        let version = self.link.firefox_version().and_then(|version| version.split('.').next()?.parse::<u32>().ok());
        if version < Some(OLDEST_FIREFOX) {
            let next = format!("Use Firefox {OLDEST_FIREFOX} or later.");
            return Err(Error::new(Code::Unsupported, "This Firefox can crash while requests are mocked.", next));
        }
        let mut all = self.mocking.lock().await;
        let mut mocking = match all.remove(&tab) {
            Some(mocking) => mocking,
            None => {
                let context = self.context_of(tab, 0).await?;
                let contexts = [context.clone()];
                let listen = Subscribe { events: &["network.beforeRequestSent"], contexts: Some(contexts.clone()) };
                let subscription = self.call(&listen).await?.subscription;
                let intercept = self.call(&AddIntercept { contexts, phases: ["beforeRequestSent"] }).await?.intercept;
                Mocking { context, intercept, subscription, mocks: Vec::new() }
            }
        };
        mocking.mocks.retain(|old| old.url_part != mock.url_part);
        mocking.mocks.insert(0, mock);
        all.insert(tab, mocking);
        Ok(())
    }

    /// `None` removes them all. Says whether there was one.
    pub async fn remove_mock(&self, tab: TabId, url_part: Option<&str>) -> Result<bool> {
        let mut all = self.mocking.lock().await;
        let Some(Mocking { mocks, .. }) = all.get_mut(&tab) else { return Ok(false) };
        let removed = mocks.extract_if(.., |mock| url_part.is_none_or(|part| mock.url_part == part)).count();
        if mocks.is_empty()
            && let Some(Mocking { intercept, subscription, .. }) = all.remove(&tab)
        {
            self.call(&RemoveIntercept { intercept }).await?;
            self.call(&Unsubscribe { subscriptions: [subscription] }).await?;
        }
        Ok(removed > 0)
    }

    pub async fn mocks(&self, tab: TabId) -> Vec<Mock> {
        self.mocking.lock().await.get(&tab).map(|mocking| mocking.mocks.clone()).unwrap_or_default()
    }

    pub(super) async fn answer_held(&self, intercepts: &[String], request: Request) -> Result<IgnoredAny> {
        let id = request.id.clone();
        let Some(mock) = self.mock_for(intercepts, &request.url).await else {
            return self.call(&ContinueRequest { request: id }).await;
        };
        if mock.status == 0 {
            return self.call(&FailRequest { request: id }).await;
        }
        let asked = |name: &str| {
            let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
            header.map(|header| header.value.value.as_str())
        };
        let preflight = asked("access-control-request-method").filter(|_| request.method == "OPTIONS");
        let headers = [
            ("Content-Type", Some(content_type(&request.destination, &mock.body))),
            ("Cache-Control", Some("no-store")),
            ("Access-Control-Allow-Origin", asked("origin")),
            ("Access-Control-Allow-Credentials", asked("origin").and(Some("true"))),
            ("Access-Control-Allow-Methods", preflight),
            ("Access-Control-Allow-Headers", asked("access-control-request-headers")),
        ];
        let headers =
            headers.iter().filter_map(|(name, value)| Some(Header { name: (*name).into(), value: (*value)?.into() }));
        let (status_code, body) = if preflight.is_some() { (204, "") } else { (mock.status, mock.body.as_str()) };
        self.call(&ProvideResponse { request: id, status_code, headers: headers.collect(), body: body.into() }).await
    }

    /// None near a saved login, since a mocked script could read its password.
    async fn mock_for(&self, intercepts: &[String], url: &str) -> Option<Mock> {
        let (context, mock) = {
            let all = self.mocking.lock().await;
            let mocking = all.values().find(|mocking| intercepts.contains(&mocking.intercept))?;
            (mocking.context.clone(), mocking.mocks.iter().find(|mock| url.contains(&mock.url_part))?.clone())
        };
        let logins = Logins::load(&self.home).ok()?;
        let has_login = |url: &str| !logins.at(url).is_empty();
        let tree = self.call(&GetTree { root: Some(context) }).await.ok()?.contexts;
        (!has_login(url) && !tree.iter().any(|top| top.any(&|frame| has_login(&frame.url)))).then_some(mock)
    }
}

fn content_type(destination: &str, body: &str) -> &'static str {
    match destination {
        "script" | "worker" => "text/javascript; charset=utf-8",
        "style" => "text/css; charset=utf-8",
        "image" => "image/svg+xml",
        _ if serde_json::from_str::<IgnoredAny>(body).is_ok() => "application/json",
        _ if body.trim_start().starts_with('<') => "text/html; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    }
}
