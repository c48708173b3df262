// Ends a command whose page has stopped answering, instead of leaving it to run into the call's deadline.

import { Failure } from "./failure.js";

/** @import { Call } from "./call.js" */

/** How long a command runs before its page is probed, and how long the page then has to answer. */
const PROBE_AFTER_MS = 3000;
const HUNG_AFTER_MS = 10_000;

/**
 * @template T
 * @param {Call} call
 * @param {() => Promise<T>} run
 * @returns {Promise<T>}
 */
export async function whilePageAnswers(call, run) {
  let running = true;
  let timer = setTimeout(probe, PROBE_AFTER_MS);

  async function probe() {
    const message = "The page does not respond: one of its scripts is keeping it busy.";
    const next = "Try again in a moment, or leave it with browser_navigate. An action under way may have happened.";
    timer = setTimeout(() => call.abort(new Failure("timeout", message, next)), HUNG_AFTER_MS);
    // Even "nobody listens here" is an answer from the page's process.
    await browser.tabs.sendMessage(call.tabId, {}, { frameId: 0 }).catch(() => {});
    clearTimeout(timer);
    if (running) timer = setTimeout(probe, PROBE_AFTER_MS);
  }

  try {
    return await run();
  } finally {
    running = false;
    clearTimeout(timer);
  }
}
