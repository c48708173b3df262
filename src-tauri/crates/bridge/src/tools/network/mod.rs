//! `browser_network`.

mod har;
mod mock;
mod render;

use std::cmp::Reverse;

use foxhand_protocol::{
    Error, Result,
    network::{CapturedRequest, Hop, ListRequests, RequestKind},
    text::{given, shorten},
    tools::{NetworkArgs, RequestOrder},
};
use foxhand_runner::{call::Call, files::destination::Destination, holding::hold, tab::Tab};

const LISTED: u32 = 50;
/// Two bodies and their headers fit in a reply.
const BODY_BYTES: u32 = 14_000;

pub async fn network(call: &Call, args: NetworkArgs) -> Result<String> {
    if let Some(url_part) = given(args.mock) {
        return mock::set(call, args.tab_id, url_part, args.status, args.body).await;
    }
    if given(args.body).is_some() {
        return Err(Error::bad_argument("Only a `mock` takes a `body`.", "Give `mock`, a part of the URL to answer."));
    }
    let [url_contains, method, kind, id, har_path] =
        [args.url_contains, args.method, args.kind, args.id, args.har_path]
            .map(|text| given(text).map(|text| text.trim().to_owned()));
    let id = id.as_deref().map(parse_id).transpose()?;
    let filters = ListRequests {
        id,
        url_contains,
        method,
        status: args.status,
        kind: kind.as_deref().map(parse_kind).transpose()?,
        failed: args.failed,
        since_ms: args.since_ms,
        ..ListRequests::default()
    };
    let archive = har_path.map(|typed| Destination::new(&call.path_rules()?, &typed)).transpose()?;
    let tab = hold(call, args.tab_id).await?;
    match (archive, id) {
        (Some(archive), _) => har::export(&tab, filters, &archive.path("network.har")).await,
        (None, Some(_)) => {
            let found = tab.read(ListRequests { id, in_full: Some(BODY_BYTES), ..ListRequests::default() }).await?;
            Ok(found.requests.iter().map(render::in_full).collect())
        }
        (None, None) => list(&tab, filters, args.sort_by, args.limit.unwrap_or(LISTED) as usize).await,
    }
}

async fn list(tab: &Tab<'_>, filters: ListRequests, order: Option<RequestOrder>, limit: usize) -> Result<String> {
    let mut found = tab.read(filters).await?;
    let matches = found.requests.len();
    let which = arrange(&mut found.requests, order.unwrap_or(RequestOrder::Time), limit);
    Ok(format!("{}\n{}{}", tab.header(&found.page), render::list(&found, matches, which), mock::in_force(tab).await))
}

/// Sorts and cuts the list, and returns the word for those that are left.
fn arrange(requests: &mut Vec<CapturedRequest>, order: RequestOrder, limit: usize) -> &'static str {
    let which = match order {
        RequestOrder::Time => {
            requests.drain(..requests.len().saturating_sub(limit));
            "newest"
        }
        RequestOrder::Duration => {
            requests.sort_by(|one, other| duration(other).total_cmp(&duration(one)));
            "slowest"
        }
        RequestOrder::Size => {
            requests.sort_by_key(|request| Reverse(request.last.size));
            "largest"
        }
        RequestOrder::Status => {
            requests.sort_by_key(|request| Reverse(request.last.status.or(request.error.as_ref().map(|_| u16::MAX))));
            "worst"
        }
    };
    requests.truncate(limit);
    which
}

fn hops(request: &CapturedRequest) -> impl Iterator<Item = &Hop> {
    request.redirects.iter().chain([&request.last])
}

fn duration(request: &CapturedRequest) -> f64 {
    hops(request).map(|hop| hop.ms).sum()
}

fn parse_id(id: &str) -> Result<u32> {
    id.strip_prefix('r').unwrap_or(id).parse().map_err(|_| {
        Error::bad_argument(
            format!("{:?} is not a request's `id`.", shorten(id, 40)),
            "Give one from the list, such as r7.",
        )
    })
}

/// Also takes the names that Firefox's and Chrome's own tools use.
fn parse_kind(kind: &str) -> Result<RequestKind> {
    Ok(match kind.to_lowercase().as_str() {
        "document" | "doc" | "html" | "main_frame" | "sub_frame" => RequestKind::Document,
        "fetch" | "xhr" | "xmlhttprequest" => RequestKind::Fetch,
        "script" | "js" => RequestKind::Script,
        "stylesheet" | "style" | "css" => RequestKind::Stylesheet,
        "image" | "img" => RequestKind::Image,
        "font" => RequestKind::Font,
        "media" => RequestKind::Media,
        "websocket" | "ws" => RequestKind::Websocket,
        "other" | "beacon" | "ping" => RequestKind::Other,
        _ => {
            let next = "Give document, fetch, script, stylesheet, image, font, media, websocket or other.";
            return Err(Error::bad_argument(format!("{:?} is not a `type` of request.", shorten(kind, 40)), next));
        }
    })
}
