// Tells a page that is slow because it is loading from one that hangs. Neither answers, but only one gets further.

import { TIMED_OUT, within } from "../time.js";

/** Nearly a call's whole time. A page that is still loading then is shown as far as it has come. */
const LONGEST_LOAD_MS = 40_000;

/** The tabs whose top document is loading. @type {Map<number, {beganAt: number, advancedAt: number}>} */
const loads = new Map();

/** @param {number} tabId */
export function beginLoad(tabId) {
  const now = performance.now();
  loads.set(tabId, { beganAt: now, advancedAt: now });
}

/** @param {number} tabId */
export function endLoad(tabId) {
  loads.delete(tabId);
}

/**
 * Notes that a frame or a script of the tab has come a step further.
 * @param {{tabId: number}} event
 */
export function noteProgress({ tabId }) {
  const load = loads.get(tabId);
  if (load) load.advancedAt = performance.now();
}

/**
 * As `within`, but the time starts anew whenever the tab's page gets further with loading.
 * @template T
 * @param {number} tabId
 * @param {number} ms
 * @param {Promise<T>} promise
 */
export async function withinOrWhileLoading(tabId, ms, promise) {
  for (let left = ms; left > 0;) {
    const outcome = await within(left, promise);
    if (outcome !== TIMED_OUT) return outcome;
    const load = loads.get(tabId);
    left = load ? Math.min(load.advancedAt + ms, load.beganAt + LONGEST_LOAD_MS) - performance.now() : 0;
  }
  return TIMED_OUT;
}
