//! Requests as a client reads them.

use foxhand_protocol::{
    network::{CapturedBody, CapturedRequest, Hop, LoadTimings, RequestKind, RequestList, StreamMessages},
    text::{one_line, shorten},
};
use url::{Position, Url};

use super::{duration, hops};
use foxhand_render::{fence, page_text};

const MESSAGE_BYTES: usize = 24_000;

pub fn list(found: &RequestList, matches: usize, which: &str) -> String {
    let mut lines: Vec<_> = found.load.iter().map(load_timings).collect();
    let (shown, total) = (found.requests.len(), found.total as usize);
    lines.push(match matches {
        _ if total == 0 => {
            "No requests yet. Capture begins when a client first works in a tab; reload to see them.".into()
        }
        0 => format!("No request matches, of {total}."),
        _ if matches < total => format!("Requests that match: {matches} of {total}. `id` shows one in full."),
        _ => format!("Requests: {total}. `id` shows one in full."),
    });
    if shown > 0 {
        let page = Url::parse(&found.page.url).ok();
        let rows: Vec<_> = found.requests.iter().map(|request| row(request, page.as_ref())).collect();
        lines.push(fence(&rows.join("\n")));
    }
    if shown < matches {
        lines.push(format!("These are the {shown} {which}; raise `limit`, or filter."));
    }
    if found.requests.iter().flat_map(hops).any(|hop| hop.withheld) {
        lines.push("A withheld request went to a site that the user has not allowed.".into());
    }
    lines.extend(dropped(found));
    lines.join("\n")
}

pub fn dropped(found: &RequestList) -> Option<String> {
    let (requests, bodies) = (found.dropped_requests, found.dropped_bodies);
    (requests + bodies > 0)
        .then(|| format!("Dropped to stay within the limits: {requests} older requests, {bodies} bodies."))
}

fn load_timings(load: &LoadTimings) -> String {
    let reached = milliseconds(&[
        ("first byte", load.first_byte),
        ("first paint", load.first_paint),
        ("DOMContentLoaded", load.content_loaded),
        ("load", load.loaded),
    ]);
    format!("Load timings: {reached}{}.", if load.loaded.is_none() { "; still loading" } else { "" })
}

fn milliseconds(figures: &[(&str, Option<f64>)]) -> String {
    let known = figures.iter().filter_map(|(name, ms)| Some(format!("{name} {:.0} ms", ms.as_ref()?.max(0.0))));
    known.collect::<Vec<_>>().join(", ")
}

/// Such as `r7 POST /login 302 -> GET /home 200 (document, 1.2 kB, 34 ms)`.
fn row(request: &CapturedRequest, page: Option<&Url>) -> String {
    let step = |hop: &Hop| {
        let status = hop.status.map(|status| format!(" {status}")).unwrap_or_default();
        format!("{} {}{status}", shorten(&one_line(&hop.method), 20), shorten(&relative(&hop.url, page), 200))
    };
    let last = &request.last;
    let facts = [
        Some(format!("{:?}", request.kind).to_lowercase()),
        request.by_worker.then(|| "by a worker".into()),
        last.from_worker.then(|| "answered by a service worker".into()),
        last.from_cache.then(|| "cached".into()),
        last.size.map(size),
        Some(format!("{:.0} ms", duration(request))),
        request.pending.then(|| "pending".into()),
        request.error.as_deref().map(one_line),
        hops(request).any(|hop| hop.withheld).then(|| "withheld".into()),
    ];
    let steps: Vec<_> = hops(request).map(step).collect();
    format!("r{} {} ({})", request.id, steps.join(" -> "), facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn relative(url: &str, page: Option<&Url>) -> String {
    match (Url::parse(url), page) {
        (Ok(url), Some(page)) if url.origin() == page.origin() => url[Position::BeforePath..].into(),
        _ => one_line(url),
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        1000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

pub fn in_full(request: &CapturedRequest) -> String {
    let mut sections = vec![row(request, None)];
    sections.extend(hops(request).map(exchange));
    sections.extend(request.stream.iter().map(messages));
    let bodies = || hops(request).flat_map(|hop| [&hop.request_body, &hop.response_body]).flatten();
    let mut reply = fence(&page_text(&sections.join("\n\n")));
    if bodies().any(|body| matches!(body, CapturedBody::Text { cut: true, .. })) {
        reply += "\nA body is cut short here; `harPath` with this `id` writes all that is kept, up to 1 MB.";
    }
    if request.kind == RequestKind::Websocket && request.stream.is_none() {
        reply +=
            "\nIts messages are not known: they are kept while the page that opened it stays, and not for workers.";
    } else if request.last.response_body.is_none() && request.last.status.is_some() && request.stream.is_none() {
        reply += "\nResponse bodies are kept only for documents and data requests; browser_save fetches any URL.";
    }
    reply
}

/// As many of the newest as fit.
fn messages(stream: &StreamMessages) -> String {
    let mut room = MESSAGE_BYTES;
    let lines = stream.messages.iter().rev().map(|it| format!("  {}: {}", it.kind, it.text.replace('\n', "\n      ")));
    let mut lines: Vec<_> =
        lines.take_while(|line| room.checked_sub(line.len() + 1).inspect(|left| room = *left).is_some()).collect();
    lines.push(match lines.len() {
        shown if shown < stream.total as usize => format!("Messages, the newest {shown} of {}:", stream.total),
        shown => format!("Messages: {shown}"),
    });
    lines.reverse();
    lines.join("\n")
}

fn exchange(hop: &Hop) -> String {
    let mut lines = vec![format!("{} {}", one_line(&hop.method), shorten(&one_line(&hop.url), 2000))];
    let headers = |headers: &[(String, String)]| -> Vec<_> {
        headers
            .iter()
            .map(|(name, value)| format!("  {}", shorten(&one_line(&format!("{name}: {value}")), 1000)))
            .collect()
    };
    lines.extend(headers(&hop.request_headers));
    lines.extend(hop.request_body.iter().map(|sent| body("Request body", sent)));
    if hop.status.is_some() && !hop.withheld {
        let server = hop.ip.as_ref().map(|ip| format!(" from {ip}")).unwrap_or_default();
        lines.push(format!("{}{server}", one_line(&hop.status_line)));
    }
    lines.extend(headers(&hop.response_headers));
    let phases = &hop.phases;
    let timings = milliseconds(&[
        ("DNS", phases.dns),
        ("connect", phases.connect),
        ("TLS", phases.tls),
        ("wait", phases.wait),
        ("receive", phases.receive),
        ("total", Some(hop.ms)),
    ]);
    lines.push(format!("Timings: {timings}"));
    lines.extend(hop.response_body.iter().map(|received| body("Response body", received)));
    lines.join("\n")
}

fn body(title: &str, body: &CapturedBody) -> String {
    match body {
        CapturedBody::Text { text, cut: false } if text.is_empty() => format!("{title}: empty"),
        CapturedBody::Text { text, cut } => format!("{title}:\n{text}{}", if *cut { "…" } else { "" }),
        CapturedBody::Binary { .. } => format!("{title}: binary; `harPath` writes it in base64"),
        CapturedBody::Dropped => format!("{title}: dropped, to make room for newer ones"),
    }
}
