// Waits for a text, an element or an address to come or to go.

import { Failure } from "../failure.js";
import { TIMED_OUT, poll, within } from "../time.js";
import { Unreachable, ask, askEveryFrame } from "./frames.js";
import { settle } from "./settle.js";
import { watchOf } from "./watch.js";

/** @import { Call } from "../call.js" */

/**
 * @param {Protocol.WaitFor} request
 * @param {Call} call
 */
export async function waitFor({ text, selector, urlContains, gone, timeoutMs }, call) {
  const watch = watchOf(call.tabId);
  const isMet = async () => {
    const inUrl = urlContains === null || ((await call.tab()).url ?? "").includes(urlContains) !== gone;
    if (!inUrl || (text === null && selector === null)) return inUrl;
    const asking = askEveryFrame(call, (frame) => ask(call, frame, "checkPresence", { text, selector }));
    const answers = await within(
      Math.max(timeoutMs, 1000),
      asking.catch((thrown) => (thrown instanceof Unreachable ? thrown : Promise.reject(thrown))),
    );
    if (answers === TIMED_OUT) return false;
    // Between two documents nothing is there, and nothing has gone either.
    if (answers instanceof Unreachable) return gone && answers.closed && !watch.navigations.pending;
    return answers.some(({ present }) => present) !== gone;
  };
  if (await poll(isMet, Boolean, timeoutMs, call.signal)) return (await settle(call)).page;
  const wanted = Object.entries({ text, selector, "address part": urlContains }).filter(([, value]) => value !== null);
  const what = wanted
    .map(([kind, value]) => `the ${kind} ${JSON.stringify(value?.slice(0, 200).toWellFormed())}`)
    .join(" with ");
  throw new Failure(
    "timeout",
    `After ${timeoutMs} ms, ${what} ${gone ? "is still there" : "has not appeared"}.`,
    "See what the page shows with browser_snapshot, or wait again.",
  );
}
