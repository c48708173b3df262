// Waiting. Timers belong in the background script, since those of a hidden tab fire once a second.

export const TIMED_OUT = Symbol("timed out");

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<never>}
 */
export function whenAborted(signal) {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason), { once: true }));
}

/**
 * @template T
 * @param {number} ms
 * @param {Promise<T>} promise
 * @returns {Promise<T | typeof TIMED_OUT>}
 */
export function within(ms, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, TIMED_OUT);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Asks until the answer is good or the time is up, and returns the last answer.
 * @template T
 * @param {() => Promise<T>} look
 * @param {(answer: T) => boolean} isGood
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function poll(look, isGood, ms, signal) {
  const deadline = performance.now() + ms;
  for (let gap = 10; ; gap = Math.min(gap * 1.5, 100)) {
    const began = performance.now();
    const answer = await look();
    const now = performance.now();
    if (isGood(answer) || now >= deadline) return answer;
    // A look at a huge page is slow; the page keeps at least half of the time for itself.
    await pause(Math.min(Math.max(gap, now - began), deadline - now), signal);
  }
}
