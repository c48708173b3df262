// Follows the requests of watched tabs. Every event is a message between processes, so a static file gets only two,
// and only documents and data requests are ever held up.

import { holdReply, report } from "../happenings.js";
import { within } from "../time.js";
import { sentBody } from "./bodies.js";
import { Copy, START_BYTES } from "./copying.js";
import { expectDownload } from "./downloads.js";
import { fileNameOf, header, isAttachment, isPdf, mimeTypeOf } from "./headers.js";
import { hasFailed, logs } from "./log.js";
import { maskUrl } from "./masking.js";

/** @import { HeaderList } from "./headers.js" */
/** @import { Entry, Hop } from "./log.js" */

/**
 * The members of webRequest's events that are used here.
 * @typedef {object} Details
 * @property {string} requestId
 * @property {number} tabId
 * @property {number} frameId
 * @property {string} [originUrl]
 * @property {boolean} [byWorker]
 * @property {browser.webRequest.ResourceType} type
 * @property {string} method
 * @property {string} url
 * @property {number} timeStamp
 * @property {string} [documentUrl]
 * @property {{ url: string }[]} [frameAncestors]
 * @property {Hop["sent"]} [requestBody]
 * @property {HeaderList} [requestHeaders]
 * @property {HeaderList} [responseHeaders]
 * @property {number} [statusCode]
 * @property {string} [statusLine]
 * @property {boolean} [fromCache]
 * @property {string} [ip]
 * @property {number} [responseSize]
 * @property {string} [error]
 */

/** @typedef {browser.webRequest.ResourceType[]} Types */

/** @type {Types} */
const WITH_BODIES = ["main_frame", "sub_frame", "object", "xmlhttprequest"];
const NEVER_READ = /^(image\/(?!svg)|audio\/|video\/|font\/|application\/wasm)/;
const SHOWN_IN_A_TAB = /^(text\/(html|plain|css|xml)|image\/|audio\/|video\/|application\/(json|xml|xhtml)|$)/;
const ERROR_BODY_MS = 1000;
/** What service workers and shared workers have for a tab. */
export const NO_TAB = -1;

let lastId = 0;
/** @type {WeakMap<Hop, Copy>} */
const copies = new WeakMap();
/** @type {WeakSet<Entry>} */
const reported = new WeakSet();

/**
 * The entry of an event's request, which begins with whichever event comes first.
 * @param {Details} details
 */
function entryOf(details) {
  const { requestId, tabId, frameId, type, method, url, timeStamp, documentUrl, frameAncestors = [] } = details;
  const log = logs.get(tabId);
  if (!log || !/^(http|ws)/.test(url)) return undefined;
  const known = log.get(requestId);
  const isRedirected = known?.last.ended !== undefined && isRedirect(known.last);
  if (known && !isRedirected) return known;
  /** @type {Hop} */
  const last = { method, url, started: timeStamp, requestHeaders: [], responseHeaders: [] };
  if (known) return Object.assign(known, { redirects: [...known.redirects, known.last], last });
  const askers = [documentUrl ?? [], frameAncestors.map((frame) => frame.url)].flat();
  /** @type {Entry} */
  const entry = {
    id: ++lastId,
    tabId,
    frameId,
    byWorker: details.byWorker ?? false,
    type,
    askers,
    redirects: [],
    last,
  };
  log.file(requestId, entry);
  if (type === "main_frame") log.page = entry;
  return entry;
}

/** @param {Hop} hop */
function isRedirect({ status = 0, responseHeaders }) {
  return status >= 300 && status < 400 && header(responseHeaders, "location") !== "";
}

/** @param {Details} details */
function onBegun(details) {
  const entry = entryOf(details);
  if (entry && details.requestBody) entry.last.sent = details.requestBody;
}

/** @param {Details} details */
function onSent(details) {
  const hop = entryOf(details)?.last;
  if (!hop) return;
  hop.url = details.url;
  hop.requestHeaders = details.requestHeaders ?? [];
  if (hop.sent) hop.requestBody = sentBody(hop.sent, hop.requestHeaders);
  delete hop.sent;
}

/**
 * @param {Hop} hop
 * @param {Details} details
 */
function noteAnswer(hop, { statusCode, statusLine, responseHeaders, fromCache, ip }) {
  if (!statusCode) return;
  Object.assign(hop, { status: statusCode, statusLine, fromCache, ip });
  if (hop.answered === undefined || hop.responseHeaders.length === 0) hop.responseHeaders = responseHeaders ?? [];
}

/**
 * @param {Details} details
 * @returns {browser.webRequest.BlockingResponse}
 */
function onAnswered(details) {
  const entry = entryOf(details);
  if (!entry) return {};
  const { last: hop, type, tabId } = entry;
  const headers = (hop.responseHeaders = details.responseHeaders ?? []);
  hop.answered = details.timeStamp;
  noteAnswer(hop, details);
  if (isRedirect(hop)) return {};
  const mimeType = mimeTypeOf(headers);
  if (!copies.has(hop) && !NEVER_READ.test(mimeType)) copies.set(hop, new Copy(details.requestId, entry));
  reportFailure(entry);
  if (type === "main_frame" && /^application\/(.+\+)?json$/.test(mimeType) && !isAttachment(headers)) {
    return { responseHeaders: shownAsText(headers) };
  }
  if (type === "xmlhttprequest" || hasFailed(entry)) return {};
  if (isPdf(headers, hop.url) && (type === "main_frame" || !isAttachment(headers))) {
    return { responseHeaders: shownInOnePiece(headers) };
  }
  if (isAttachment(headers)) expectDownload(tabId, hop.url, fileNameOf(headers, hop.url));
  else if (type !== "object" && !SHOWN_IN_A_TAB.test(mimeType)) expectDownload(tabId, hop.url, null);
  return {};
}

/**
 * A PDF can be copied only if Firefox shows it instead of downloading it, and does not fetch it in ranges.
 * @param {HeaderList} headers
 */
function shownInOnePiece(headers) {
  const disposition = header(headers, "content-disposition").replace(/^\s*attachment/i, "inline");
  return [
    ...headers.filter(({ name }) => !/^(accept-ranges|content-disposition|content-type)$/i.test(name)),
    { name: "Content-Disposition", value: disposition || "inline" },
    { name: "Content-Type", value: "application/pdf" },
  ];
}

/**
 * Firefox's viewer for JSON is closed to extensions.
 * @param {HeaderList} headers
 */
function shownAsText(headers) {
  const others = headers.filter(({ name }) => !/^content-type$/i.test(name));
  return [...others, { name: "Content-Type", value: "text/plain; charset=utf-8" }];
}

/** @param {Details} details */
function onRedirected(details) {
  const hop = entryOf(details)?.last;
  if (!hop) return;
  noteAnswer(hop, details);
  // Firefox also redirects within itself, as to upgrade to HTTPS. The request then goes on as the same hop.
  if (isRedirect(hop)) hop.ended = details.timeStamp;
}

/** @param {Details} details */
function onEnded(details) {
  const log = logs.get(details.tabId);
  const known = log?.get(details.requestId);
  const entry = known?.last.url === details.url ? known : entryOf(details);
  if (!entry) return;
  noteAnswer(entry.last, details);
  entry.last.ended = details.timeStamp;
  if (details.responseSize) entry.last.size = details.responseSize;
  if (details.error) entry.error = details.error;
  delete entry.last.sent;
  log?.file(details.requestId, entry);
  reportFailure(entry);
}

/**
 * A page's own status is in its snapshot, and a missing picture is not worth a line in every reply.
 * @param {Entry} entry
 */
function reportFailure(entry) {
  const matters = ["xmlhttprequest", "sub_frame", "script", "stylesheet"].includes(entry.type);
  if (!matters || !hasFailed(entry) || reported.has(entry)) return;
  reported.add(entry);
  const { tabId, last: hop } = entry;
  const told = within(ERROR_BODY_MS, copies.get(hop)?.started ?? Promise.resolve()).then(() => {
    const status = (hop.status ?? 0) >= 400 ? (hop.status ?? null) : null;
    const start = hop.responseBody?.masked(hop.responseHeaders, START_BYTES);
    const body = status === null ? (entry.error ?? "") : start?.form === "text" ? start.text : "";
    const failure = { method: hop.method, url: maskUrl(hop.url), status, body };
    if (logs.has(tabId)) report(tabId, { kind: "failedRequest", ...failure }, hop.url, ...entry.askers);
  });
  holdReply(tabId, told, 2 * ERROR_BODY_MS);
}

/**
 * A worker's request goes to the tab that last loaded a page of its origin.
 * @param {Details} details
 */
function inTabOfItsSite(details) {
  const origin = URL.parse(details.originUrl ?? "")?.origin;
  const all = [...logs.values()];
  const owner =
    all.map((log) => log.get(details.requestId)).find(Boolean) ??
    all
      .flatMap(({ page }) => (page && new URL(page.last.url).origin === origin ? page : []))
      .sort((one, other) => other.id - one.id)[0];
  return { ...details, tabId: owner?.tabId ?? NO_TAB, byWorker: true };
}

/**
 * @param {Types} types
 * @param {{ tabId?: number }} where
 * @returns {() => void} Stops listening.
 */
function listen(types, where) {
  const { webRequest } = browser;
  const all = { urls: ["<all_urls>"], types, ...where };
  const only = (/** @type {Types} */ wanted) => ({ ...all, types: types.filter((type) => wanted.includes(type)) });
  // Firefox knows a listener by its identity, so each tab needs functions of its own.
  const own = (/** @type {(details: Details) => any} */ handle) => (/** @type {Details} */ details) =>
    handle(where.tabId === NO_TAB ? inTabOfItsSite(details) : details);
  const [begun, sent, answered, redirected, ended] = [onBegun, onSent, onAnswered, onRedirected, onEnded].map(own);
  webRequest.onBeforeRequest.addListener(begun, only([...WITH_BODIES, "beacon", "ping"]), ["requestBody"]);
  webRequest.onSendHeaders.addListener(sent, all, ["requestHeaders"]);
  webRequest.onHeadersReceived.addListener(answered, only(WITH_BODIES), ["blocking", "responseHeaders"]);
  webRequest.onBeforeRedirect.addListener(redirected, all, ["responseHeaders"]);
  webRequest.onCompleted.addListener(ended, all, ["responseHeaders"]);
  webRequest.onErrorOccurred.addListener(ended, all);
  return () => {
    webRequest.onBeforeRequest.removeListener(begun);
    webRequest.onSendHeaders.removeListener(sent);
    webRequest.onHeadersReceived.removeListener(answered);
    webRequest.onBeforeRedirect.removeListener(redirected);
    webRequest.onCompleted.removeListener(ended);
    webRequest.onErrorOccurred.removeListener(ended);
  };
}

/** A new tab's first request is under way before it could get listeners of its own. Other tabs' pages pass unrecorded. */
export function capturePages() {
  return listen(["main_frame"], {});
}

/** @param {number} tabId */
export function captureWithinPages(tabId) {
  const types = /** @type {Types} */ (Object.values(Reflect.get(browser.webRequest, "ResourceType")));
  return listen(
    types.filter((type) => type !== "main_frame" && type !== "speculative"),
    { tabId },
  );
}
