// The rows of a list, in whichever frame holds it.

import { pause } from "../time.js";
import { TOP, Unreachable, ask, askEveryFrame, framePath, unlessGone } from "./frames.js";
import { readSettled, settle } from "./settle.js";
import { watchOf } from "./watch.js";

/** @import { Call } from "../call.js" */

/** How long a list may take to show new rows when nothing on the page says that they are coming. */
const PATIENCE_MS = { start: 0, scroll: 700, press: 2000 };
const LOOK_AGAIN_MS = 50;
/** How long a load that was set off may take to be reported. */
const LEAVING_MS = 5000;

/**
 * @param {Protocol.ReadRows} request
 * @param {Call} call
 * @returns {Promise<Protocol.Rows | null>}
 */
export async function rows(request, call) {
  const { after, frame } = request;
  if (after === "scroll") {
    await framePath(call, frame);
    await scrollList(call, frame, () => ask(call, frame, "scrollPastRows"));
  }
  const start = performance.now();
  for (;;) {
    const found = await (after === "press" ? readOnArrival : readSettled)(call, (page) =>
      readList(request, page, call),
    );
    // A pane that draws only some rows may need several screens to reach the next one.
    const isAnswer =
      found && (found.rows.length > 0 || (after === "scroll" && found.hasUndrawn && performance.now() - start > 200));
    if (isAnswer || performance.now() - start >= PATIENCE_MS[after]) return found;
    await pause(LOOK_AGAIN_MS, call.signal);
  }
}

/**
 * @param {Protocol.FindPageLink} request
 * @param {Call} call
 * @returns {Promise<Protocol.PageLink>}
 */
export function findPageLink(request, call) {
  /** @type {Protocol.Located | null | undefined} */
  let early;
  // The link comes with the first look at the new page, and is dropped if that page has yet to settle.
  const firstPulse = async () => {
    const answer = await ask(call, TOP, "pulseAndPageLink", request);
    early = answer.link;
    return answer.pulse;
  };
  /** @type {(page: Protocol.PageState, atOnce: boolean) => Promise<Protocol.PageLink>} */
  const read = async (page, atOnce) => {
    // A pager that posts must be clicked. So must any under site rules, which ask about a redirect only during a command.
    const needsClick = watchOf(call.tabId).navigations.answersForm || call.hasSiteRules;
    if (page.document === 0 || needsClick) return { page, link: null };
    return { page, link: atOnce && early !== undefined ? early : await ask(call, TOP, "findPageLink", request) };
  };
  return readOnArrival(call, read, { firstPulse });
}

/**
 * Answers without waiting for the next page, so that a slow server cannot cost the rows of this one.
 * @param {Protocol.TurnPage} request
 * @param {Call} call
 * @returns {Promise<Protocol.Field[][] | null>}
 */
export async function turnPage(request, call) {
  const watch = watchOf(call.tabId);
  const { begun } = watch.navigations;
  call.sent = "maybe";
  const { hasTurned, read } = await ask(call, TOP, "turnPage", request);
  call.sent = hasTurned ? "yes" : "no";
  const until = performance.now() + LEAVING_MS;
  while (hasTurned && watch.navigations.begun === begun && performance.now() < until)
    await watch.news(LOOK_AGAIN_MS, call.signal);
  return read?.rows ?? null;
}

/**
 * A list's next page gets the call's whole time to come, since the page that is still shown has been read.
 * @template T
 * @param {Call} call
 * @param {(page: Protocol.PageState, atOnce: boolean) => Promise<T>} read
 * @param {import("./settle.js").SettleOptions} [options]
 */
async function readOnArrival(call, read, options) {
  for (;;) {
    const answer = await readSettled(
      call,
      async (page, atOnce) => page.unanswered !== "navigation" && { value: await read(page, atOnce) },
      options,
    );
    if (answer) return answer.value;
  }
}

/**
 * @param {Protocol.ReadRows} request
 * @param {Protocol.PageState} page
 * @param {Call} call
 */
async function readList({ after, frame, ...sought }, page, call) {
  if (page.document === 0) throw new Unreachable(true);
  if (sought.mark && frame === TOP) {
    const read = await ask(call, TOP, "readRows", { mark: sought.mark, after });
    return read && { ...read, page, frame };
  }
  const home = sought.scope?.frame ?? TOP;
  await framePath(call, home);
  const question = async (/** @type {number} */ frameId) => {
    const { frames, found } = await ask(call, frameId, "findList", sought);
    return { frames: sought.scope && found ? [] : frames, found, frameId };
  };
  const answers = await askEveryFrame(
    call,
    (frameId) =>
      sought.scope && frameId !== home ? Promise.resolve({ frames: [], found: null, frameId }) : question(frameId),
    home,
  );
  const [{ found, frameId }] = answers.sort((a, b) => (b.found?.score ?? 0) - (a.found?.score ?? 0));
  if (!found) return null;
  const { mark } = found;
  if (after === "start") await scrollList(call, frameId, () => ask(call, frameId, "rewindList", { mark }));
  const read = await unlessGone(ask(call, frameId, "readRows", { mark, after }), null);
  return read && { ...read, page, frame: frameId };
}

/**
 * @param {Call} call
 * @param {number} frame
 * @param {() => Promise<boolean | void>} scroll False if nothing moved.
 */
async function scrollList(call, frame, scroll) {
  const watch = watchOf(call.tabId);
  if ((await scroll()) === false) return;
  watch.beginAction(frame);
  await settle(call, { inputFrame: frame, begun: watch.navigations.begun }).finally(() => (watch.actingIn = null));
}
