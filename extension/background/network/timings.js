// What the page's Performance API knows of its load and its requests.

import { TIMED_OUT, within } from "../time.js";

/** @import { Hop } from "./log.js" */

/** @typedef {{ url: string, started: number, phases: Protocol.Phases }} Measured */

/** The page's clock and Firefox's stamps on a request differ by a little. */
const SAME_REQUEST_MS = 250;
const CLOCK_GRAIN_MS = 5;
const PATIENCE_MS = 3000;

/** Runs in the page, as a content script. */
function readPerformance() {
  const started = performance.timeOrigin;
  const [page] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const files = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
  // Another origin's timings are all zero, unless it allows them to be seen.
  const timed = [...(page ? [page] : []), ...files].filter((entry) => entry.responseStart > 0);
  const requests = timed.map((entry) => ({
    url: entry.name,
    started: started + entry.fetchStart,
    phases: {
      dns: entry.domainLookupEnd - entry.domainLookupStart,
      connect: entry.connectEnd - entry.connectStart,
      tls: entry.secureConnectionStart > 0 ? entry.connectEnd - entry.secureConnectionStart : null,
      wait: entry.responseStart - entry.requestStart,
      receive: entry.responseEnd > 0 ? entry.responseEnd - entry.responseStart : null,
    },
  }));
  const load = {
    started,
    firstByte: page?.responseStart ?? null,
    firstPaint: performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? null,
    contentLoaded: page?.domContentLoadedEventEnd || null,
    loaded: page?.loadEventEnd || null,
  };
  return { load: location.protocol.startsWith("http") ? load : null, requests };
}

/**
 * Nothing, if the page refuses scripts or is too busy to answer.
 * @param {number} tabId
 * @returns {Promise<{ load: Protocol.LoadTimings | null, requests: Measured[] }>}
 */
export async function pageTimings(tabId) {
  const func = /** @type {() => void} */ (readPerformance);
  const asked = browser.scripting.executeScript({ target: { tabId }, func, injectImmediately: true });
  const answers = await within(PATIENCE_MS, asked).catch(() => null);
  const timings = answers === TIMED_OUT ? null : answers?.[0]?.result;
  return timings ?? { load: null, requests: [] };
}

/**
 * @param {Hop} hop
 * @param {Measured[]} measured
 * @returns {Protocol.Phases}
 */
export function phasesOf({ url, started, answered, ended }, measured) {
  const distance = (/** @type {Measured} */ request) => Math.abs(request.started - started);
  const [nearest] = measured
    .filter((request) => request.url === url)
    .sort((one, other) => distance(one) - distance(other));
  if (nearest && distance(nearest) < SAME_REQUEST_MS) return nearest.phases;
  const wait = answered === undefined ? null : answered - started;
  return { dns: null, connect: null, tls: null, wait, receive: answered && ended ? ended - answered : null };
}

/**
 * Whether a request that Firefox stamped at `began` may be one that the page has timed.
 * @param {number} began
 * @param {Pick<Served, "started" | "ended">} timed
 */
export function beganWith(began, { started, ended }) {
  return began > started - SAME_REQUEST_MS && began <= ended + CLOCK_GRAIN_MS;
}
