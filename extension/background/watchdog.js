// Ends a command whose page hangs or has crashed, instead of leaving it to run into the call's deadline.

import { Failure, Unresponsive } from "./failure.js";
import { withinOrWhileLoading } from "./page/progress.js";
import { TIMED_OUT } from "./time.js";

/** @import { Call } from "./call.js" */

/** How long a command runs before its page is probed, and how long the page then has to answer. */
const PROBE_AFTER_MS = 3000;
const HUNG_AFTER_MS = 10_000;

/**
 * Waits for something that a page answers at once, unless it hangs.
 * @template T
 * @param {Call} call
 * @param {Promise<T>} asking
 */
export async function unlessHung(call, asking) {
  const answer = await withinOrWhileLoading(call.tabId, HUNG_AFTER_MS, asking);
  if (answer === TIMED_OUT) throw new Unresponsive();
  return answer;
}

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
    // Even "nobody listens here" is an answer from the page's process.
    const asking = browser.tabs.sendMessage(call.tabId, {}, { frameId: 0 }).catch(() => {});
    const fault = await unlessHung(
      call,
      asking.then(() => findCrash(call.tabId)),
    ).catch(() => new Unresponsive("An action under way may have happened."));
    if (!running) return;
    if (fault && !(fault instanceof Unresponsive && call.isWalkingPage)) call.abort(fault);
    else timer = setTimeout(probe, PROBE_AFTER_MS);
  }

  try {
    return await run();
  } catch (thrown) {
    const isGone = thrown instanceof Failure && thrown.code === "stale_ref";
    throw (isGone && (await findCrash(call.tabId))) || thrown;
  } finally {
    running = false;
    clearTimeout(timer);
  }
}

/**
 * No event tells of a crash. The tab keeps its address, and a script sent there is neither run nor refused.
 * @param {number} tabId
 */
async function findCrash(tabId) {
  const results = await browser.tabs
    .executeScript(tabId, { code: "true", runAt: "document_start" })
    .catch(() => [true]);
  const tab = await browser.tabs.get(tabId).catch(() => null);
  if (results[0] || tab?.status !== "complete" || !tab.url?.startsWith("http")) return null;
  return new Failure("page_gone", "The page crashed.", "Open its URL again with browser_navigate.");
}
