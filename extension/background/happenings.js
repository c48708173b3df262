// Side effects in a tab, queued until the next reply for that tab carries them.

/** A page that fails in a loop must not fill memory, or crowd out a dialog or a download. */
const MOST_OF_A_KIND = 5;

/** @type {Map<number, Protocol.Happening[]>} */
const queues = new Map();

/**
 * @param {number} tabId
 * @param {Protocol.Happening} happening
 */
export function report(tabId, happening) {
  const queue = queues.get(tabId) ?? [];
  if (queue.filter(({ kind }) => kind === happening.kind).length < MOST_OF_A_KIND) queue.push(happening);
  queues.set(tabId, queue);
}

/** @param {number} tabId */
export function takeHappenings(tabId) {
  const queue = queues.get(tabId) ?? [];
  queues.delete(tabId);
  return queue;
}

export function forgetHappenings() {
  queues.clear();
}
