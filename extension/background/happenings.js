// Side effects in a tab, queued until the next reply for that tab carries them.

/** A page that fails in a loop must not fill memory, or crowd out a dialog or a download. */
const MOST_OF_A_KIND = 5;

/** @type {Map<number, { happening: Protocol.Happening, from: string }[]>} */
const queues = new Map();

/**
 * @param {number} tabId
 * @param {Protocol.Happening} happening
 * @param {string} [from] The address of the document that it tells of, if the site rules should decide on it.
 */
export function report(tabId, happening, from = "") {
  const queue = queues.get(tabId) ?? [];
  const alike = queue.filter((queued) => queued.happening.kind === happening.kind);
  if (alike.length < MOST_OF_A_KIND) queue.push({ happening, from });
  queues.set(tabId, queue);
}

/** @param {import("./call.js").Call} call */
export function takeHappenings(call) {
  const queue = queues.get(call.tabId) ?? [];
  queues.delete(call.tabId);
  return queue.filter(({ from }) => call.mayEnter(from)).map(({ happening }) => happening);
}

/** @param {number} tabId */
export function forgetHappenings(tabId) {
  queues.delete(tabId);
}
