// Captured requests as a client may see them: filtered, masked and within the site rules.

import { Failure } from "../failure.js";
import { pause } from "../time.js";
import { hasFailed, logs } from "./log.js";
import { maskHeader, maskUrl } from "./masking.js";
import { storeJson } from "./parts.js";
import { streamOf } from "./streams.js";
import { pageTimings, phasesOf } from "./timings.js";

/** @import { Call } from "../call.js" */
/** @import { HeaderList } from "./headers.js" */
/** @import { Entry, Hop } from "./log.js" */
/** @import { Measured } from "./timings.js" */

/** Firefox delivers the events of requests in batches, up to 250 ms late. */
const EVENT_DELAY_MS = 270;

/** @type {Record<string, Protocol.RequestKind>} */
const KINDS = {
  main_frame: "document",
  sub_frame: "document",
  object: "document",
  xmlhttprequest: "fetch",
  script: "script",
  stylesheet: "stylesheet",
  image: "image",
  imageset: "image",
  font: "font",
  media: "media",
  websocket: "websocket",
};

/**
 * @param {Protocol.ListRequests} wanted
 * @param {Call} call
 * @returns {Promise<Protocol.RequestList>}
 */
export async function listRequests(wanted, call) {
  await pause(EVENT_DELAY_MS, call.signal);
  const [tab, { load, requests: measured }] = await Promise.all([
    browser.tabs.get(call.tabId),
    pageTimings(call.tabId),
  ]);
  const log = logs.get(call.tabId);
  log?.endServed();
  const all = log?.entries() ?? [];
  const barredAskers = await call.barred(all.flatMap(({ askers }) => askers));
  const visible = all.filter(({ askers }) => !askers.some((url) => barredAskers.has(url)));
  // A request may be redirected while the rules are looked up.
  const entries = (wanted.id === null ? visible : [await admitted(visible, wanted.id, call)]).map((it) => ({ ...it }));
  const barred = await call.barred(
    entries.flatMap(({ redirects, last }) => [...redirects, last].map(({ url }) => url)),
  );
  const requests = [];
  for (const entry of entries.filter((entry) => passes(entry, wanted, barred))) {
    const view = (/** @type {Hop} */ hop) => describe(hop, barred, measured, wanted.inFull);
    const { id, redirects, last, byWorker, error = null } = entry;
    const stream = wanted.id !== null && !wanted.inParts ? await streamOf(entry) : null;
    const hops = { redirects: redirects.map(view), last: { ...view(last), ...(stream && { responseBody: null }) } };
    const request = { id, kind: kindOf(entry), ...hops, error, pending: last.ended === undefined, byWorker, stream };
    if (wanted.inParts) await storeJson(request, call);
    else requests.push(request);
  }
  return {
    page: { url: maskUrl(tab.url ?? ""), title: maskUrl(tab.title ?? ""), document: 0 },
    load,
    requests,
    total: visible.length,
    droppedRequests: log?.dropped ?? 0,
    droppedBodies: log?.droppedBodies ?? 0,
  };
}

/** @param {Entry} entry */
function kindOf({ type }) {
  return KINDS[type] ?? "other";
}

/**
 * @param {Entry[]} entries
 * @param {number} id
 * @param {Call} call
 */
async function admitted(entries, id, call) {
  const entry = entries.find((entry) => entry.id === id);
  if (!entry) throw new Failure("not_found", `This tab holds no request r${id}.`, "List them with browser_network.");
  await call.admit(entry.last.url);
  return entry;
}

/**
 * @param {Hop} hop
 * @param {Set<string>} barred
 */
function shownUrl({ url }, barred) {
  return barred.has(url) ? `${new URL(url).origin}/` : maskUrl(url);
}

/**
 * Goes by the address as it is shown, or a filter could spell out what is hidden.
 * @param {Entry} entry
 * @param {Protocol.ListRequests} wanted
 * @param {Set<string>} barred
 */
function passes(entry, { urlContains, method, status, kind, failed, sinceMs }, barred) {
  const hops = [...entry.redirects, entry.last];
  return (
    (!urlContains || hops.some((hop) => shownUrl(hop, barred).toLowerCase().includes(urlContains.toLowerCase()))) &&
    (!method || hops.some((hop) => hop.method.toUpperCase() === method.toUpperCase())) &&
    (status === null || hops.some((hop) => hop.status === status)) &&
    (kind === null || kindOf(entry) === kind) &&
    (failed === null || hasFailed(entry) === failed) &&
    (sinceMs === null || Date.now() - entry.last.started <= sinceMs)
  );
}

/**
 * @param {Hop} hop
 * @param {Set<string>} barred
 * @param {Measured[]} measured
 * @param {number | null} bodyBytes Null leaves out headers and bodies.
 * @returns {Protocol.Hop}
 */
function describe(hop, barred, measured, bodyBytes) {
  const withheld = barred.has(hop.url);
  const inFull = bodyBytes !== null && !withheld;
  const keptSize = hop.responseBody?.whole ? hop.responseBody.size : null;
  return {
    method: hop.method,
    url: shownUrl(hop, barred),
    started: hop.started,
    ms: Math.max(0, (hop.ended ?? Date.now()) - hop.started),
    status: hop.status ?? null,
    statusLine: withheld ? "" : (hop.statusLine ?? ""),
    fromCache: hop.fromCache ?? false,
    fromWorker: hop.fromWorker ?? false,
    ip: hop.ip ?? null,
    size: hop.size ?? (hop.fromCache ? null : keptSize),
    withheld,
    phases: phasesOf(hop, inFull ? measured : []),
    requestHeaders: inFull ? masked(hop.requestHeaders) : [],
    responseHeaders: inFull ? masked(hop.responseHeaders) : [],
    requestBody: (inFull && hop.requestBody?.masked(hop.requestHeaders, bodyBytes)) || null,
    responseBody: (inFull && hop.responseBody?.masked(hop.responseHeaders, bodyBytes)) || null,
  };
}

/**
 * @param {HeaderList} headers
 * @returns {[string, string][]}
 */
function masked(headers) {
  return headers.flatMap(({ name, value = "" }) =>
    value.split("\n").map((line) => /** @type {[string, string]} */ ([name, maskHeader(name, line)])),
  );
}
