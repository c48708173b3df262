// Side effects in a tab, queued until the next reply for that tab carries them.

import { within } from "./time.js";

/** @import { Call } from "./call.js" */

/** A page that fails in a loop must not fill memory, or crowd out a dialog or a download. */
const MOST_OF_A_KIND = 5;
const MOST_DOWNLOADS = 15;

/** @type {Map<number, { happening: Protocol.Happening, from: string[] }[]>} */
const queues = new Map();
/** @type {Set<{ tabId: number, over: Promise<unknown> }>} */
const holds = new Set();

/**
 * @param {number} tabId
 * @param {Protocol.Happening} happening
 * @param {string[]} from The addresses that it tells of, if the site rules should decide on it.
 */
export function report(tabId, happening, ...from) {
  const queue = queues.get(tabId) ?? [];
  const alike = queue.filter((queued) => queued.happening.kind === happening.kind);
  const isRepeat =
    happening.kind !== "dialog" &&
    alike.some((queued) => JSON.stringify(queued.happening) === JSON.stringify(happening));
  const most = happening.kind.startsWith("download") ? MOST_DOWNLOADS : MOST_OF_A_KIND;
  if (alike.length < most && !isRepeat) queue.push({ happening, from });
  queues.set(tabId, queue);
}

/**
 * Adds a note to the call's reply.
 * @param {Call} call
 * @param {string} text
 */
export function advise(call, text) {
  call.notes.add(text);
}

/**
 * Keeps the tab's next reply back for a report that is on its way.
 * @param {number} tabId
 * @param {Promise<unknown>} reported
 * @param {number} longestMs
 */
export function holdReply(tabId, reported, longestMs) {
  const hold = { tabId, over: within(longestMs, reported).finally(() => holds.delete(hold)) };
  holds.add(hold);
}

/** @param {number} tabId */
export async function reportsArrived(tabId) {
  await Promise.allSettled([...holds].filter((hold) => hold.tabId === tabId).map(({ over }) => over));
}

/**
 * @param {Call} call
 * @returns {Promise<Protocol.Happening[]>}
 */
export async function takeHappenings(call) {
  const queue = queues.get(call.tabId) ?? [];
  queues.delete(call.tabId);
  const barred = await call.barred(queue.flatMap(({ from }) => from));
  const allowed = queue.filter(({ from }) => !from.some((url) => barred.has(url))).map(({ happening }) => happening);
  return [...allowed, ...[...call.notes].map((text) => /** @type {const} */ ({ kind: "note", text }))];
}

/**
 * @param {number} tabId
 * @param {Protocol.Happening["kind"]} kind
 */
export function queuedOfKind(tabId, kind) {
  return (queues.get(tabId) ?? []).map(({ happening }) => happening).filter((happening) => happening.kind === kind);
}

/** @param {number} tabId */
export function forgetHappenings(tabId) {
  queues.delete(tabId);
}
