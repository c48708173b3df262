//! HTTP Archive 1.2 files.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, SecondsFormat};
use foxhand_platform::paths::save_new;
use foxhand_protocol::{
    Error, Result,
    network::{CapturedBody, CapturedRequest, Hop, ListRequests, RequestList},
};
use har::v1_2::{
    Cache, Content, Cookies, Creator, Entries, Headers, Log, PageTimings, Pages, PostData, QueryString, Request,
    Response, Timings,
};
use serde_json::{Value, json};
use url::{Position, Url};

use super::render;
use foxhand_runner::tab::Tab;

use crate::reply::change_strings;

const PAGE_ID: &str = "page_1";
/// How the format writes a figure that is not known.
const UNKNOWN: f64 = -1.0;
const CUT: &str = "Only the start was kept.";

pub async fn export(tab: &Tab<'_>, filters: ListRequests, path: &Path) -> Result<String> {
    let mut requests = Vec::new();
    let found = tab
        .read_in_parts(ListRequests { in_full: Some(u32::MAX), in_parts: true, ..filters }, &mut |part| {
            let json = BASE64_STANDARD.decode(part).map_err(Error::internal)?;
            requests.push(serde_json::from_slice(&json).map_err(Error::internal)?);
            Ok(())
        })
        .await?;
    let mut archive = json!({ "log": log(&found, &requests, tab.browser.link.firefox_version()) });
    archive["log"]["version"] = "1.2".into();
    drop_nulls(&mut archive);
    change_strings(&mut archive, &|text| tab.call.mask(text));
    let saved = save_new(path, &serde_json::to_vec_pretty(&archive).map_err(Error::internal)?)?;
    let dropped = render::dropped(&found).map(|dropped| format!("\n{dropped}")).unwrap_or_default();
    Ok(format!(
        "Saved {}: {} of {} requests, with credentials masked.{dropped}",
        saved.display(),
        requests.len(),
        found.total
    ))
}

/// The format leaves out what is absent.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

fn log(found: &RequestList, requests: &[CapturedRequest], firefox_version: Option<&str>) -> Log {
    let program = |name: &str, version: &str| Creator { name: name.into(), version: version.into(), comment: None };
    let page = found.load.as_ref().map(|load| Pages {
        started_date_time: date(load.started),
        id: PAGE_ID.into(),
        title: found.page.title.clone(),
        page_timings: PageTimings {
            on_content_load: load.content_loaded.or(Some(UNKNOWN)),
            on_load: load.loaded.or(Some(UNKNOWN)),
            comment: None,
        },
        comment: None,
    });
    let mut entries = Vec::new();
    for request in requests {
        let is_of_page = found.load.as_ref().is_some_and(|load| request.last.started >= load.started.floor());
        let pageref = is_of_page.then(|| PAGE_ID.to_owned());
        let comment = request.error.clone().or_else(|| request.pending.then(|| "Still under way.".into()));
        entries.extend(request.redirects.iter().map(|hop| Entries { pageref: pageref.clone(), ..entry(hop) }));
        entries.push(Entries { pageref, comment, ..entry(&request.last) });
    }
    entries.sort_by(|one, other| one.started_date_time.cmp(&other.started_date_time));
    Log {
        creator: program("Foxhand", env!("CARGO_PKG_VERSION")),
        browser: firefox_version.map(|version| program("Firefox", version)),
        pages: Some(page.into_iter().collect()),
        entries,
        comment: None,
    }
}

fn date(ms: f64) -> String {
    DateTime::from_timestamp_millis(ms as i64).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Millis, true)
}

fn entry(hop: &Hop) -> Entries {
    let mut status_line = hop.status_line.splitn(3, ' ');
    let http_version = status_line.next().unwrap_or_default().to_owned();
    let (timings, time) = timings(hop);
    Entries {
        pageref: None,
        started_date_time: date(hop.started),
        time,
        request: request(hop, http_version.clone()),
        response: Response {
            status: hop.status.unwrap_or_default().into(),
            status_text: status_line.nth(1).unwrap_or_default().into(),
            http_version,
            cookies: values(&hop.response_headers, "set-cookie")
                .filter_map(|line| line.split(';').next())
                .map(cookie)
                .collect(),
            headers: headers(&hop.response_headers),
            content: content(hop),
            redirect_url: Some(first(&hop.response_headers, "location")),
            headers_size: -1,
            body_size: if hop.from_cache { 0 } else { -1 },
            comment: None,
        },
        cache: Cache::default(),
        timings,
        server_ip_address: hop.ip.clone(),
        connection: None,
        comment: None,
    }
}

/// With their sum. What the phases do not account for was spent in Firefox's queue.
fn timings(hop: &Hop) -> (Timings, f64) {
    let phases = &hop.phases;
    let [dns, connect, ssl, wait, receive] =
        [phases.dns, phases.connect, phases.tls, phases.wait, phases.receive].map(|ms| ms.map(|ms| ms.max(0.0)));
    let (wait, receive) = (wait.unwrap_or(hop.ms), receive.unwrap_or_default());
    let accounted = dns.unwrap_or_default() + connect.unwrap_or_default() + wait + receive;
    let blocked = (hop.ms - accounted).max(0.0);
    let [dns, connect, ssl] = [dns, connect, ssl].map(|ms| ms.or(Some(UNKNOWN)));
    (
        Timings { blocked: Some(blocked), dns, connect, send: 0.0, wait, receive, ssl, comment: None },
        blocked + accounted,
    )
}

fn request(hop: &Hop, http_version: String) -> Request {
    let url = Url::parse(&hop.url).ok();
    let pairs = url.iter().flat_map(Url::query_pairs);
    let post_data = hop.request_body.as_ref().map(|body| {
        let Content { text, encoding, comment, .. } = kept(body);
        let comment = comment.or(encoding.map(|encoding| format!("In {encoding}.")));
        PostData { mime_type: first(&hop.request_headers, "content-type"), text, params: None, comment }
    });
    let unsent = if post_data.is_some() { -1 } else { 0 };
    Request {
        method: hop.method.clone(),
        url: url.as_ref().map(as_uri).unwrap_or_default(),
        http_version,
        cookies: values(&hop.request_headers, "cookie").flat_map(|line| line.split(';')).map(cookie).collect(),
        headers: headers(&hop.request_headers),
        query_string: pairs
            .map(|(name, value)| QueryString { name: name.into(), value: value.into(), comment: None })
            .collect(),
        post_data,
        headers_size: -1,
        body_size: first(&hop.request_headers, "content-length").parse().unwrap_or(unsent),
        comment: None,
    }
}

/// Browsers send characters, brackets among them, that RFC 3986 and so the format do not allow.
fn as_uri(url: &Url) -> String {
    let rest = &url[Position::BeforePath..Position::AfterQuery];
    let mut uri = url[..Position::BeforePath].to_owned();
    for (at, character) in rest.char_indices() {
        let is_escape = || rest.get(at + 1..at + 3).is_some_and(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
        if "[]{}|\\^`\"<> ".contains(character) || (character == '%' && !is_escape()) {
            uri += &format!("%{:02X}", u32::from(character));
        } else {
            uri.push(character);
        }
    }
    uri
}

fn content(hop: &Hop) -> Content {
    let content = hop.response_body.as_ref().map(kept).unwrap_or_default();
    let is_whole = content.text.is_some() && content.comment.is_none();
    let declared = first(&hop.response_headers, "content-length").parse().unwrap_or(content.size);
    let size = if is_whole { content.size } else { declared };
    Content { size, mime_type: Some(first(&hop.response_headers, "content-type")), ..content }
}

fn kept(body: &CapturedBody) -> Content {
    let (text, size, encoding, cut) = match body {
        CapturedBody::Text { text, cut } => (text, text.len(), None, cut),
        CapturedBody::Binary { base64, cut } => {
            (base64, base64.trim_end_matches('=').len() * 3 / 4, Some("base64".into()), cut)
        }
        CapturedBody::Dropped => return Content { comment: Some("No longer kept.".into()), ..Content::default() },
    };
    Content {
        size: size as i64,
        text: Some(text.clone()),
        encoding,
        comment: cut.then(|| CUT.into()),
        ..Content::default()
    }
}

fn values<'a>(headers: &'a [(String, String)], wanted: &'a str) -> impl Iterator<Item = &'a str> {
    headers.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_str())
}

fn first(headers: &[(String, String)], wanted: &str) -> String {
    values(headers, wanted).next().unwrap_or_default().into()
}

fn headers(headers: &[(String, String)]) -> Vec<Headers> {
    headers.iter().map(|(name, value)| Headers { name: name.clone(), value: value.clone(), comment: None }).collect()
}

fn cookie(pair: &str) -> Cookies {
    let (name, value) = pair.trim().split_once('=').unwrap_or(("", pair));
    Cookies { name: name.into(), value: value.into(), ..Cookies::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_becomes_a_strict_uri() {
        let url = Url::parse("http://[::1]:8/a|b?c[]=100%&d=%20#e").unwrap();
        assert_eq!(as_uri(&url), "http://[::1]:8/a%7Cb?c%5B%5D=100%25&d=%20");
    }
}
