// Scrolls by one screen, in whichever frame holds what scrolls.

import { Failure } from "../failure.js";
import { within } from "../time.js";
import { DEEPEST_FRAME, TOP, Unreachable, ask, framePath, unlessGone } from "./frames.js";
import { settle } from "./settle.js";
import { watchOf } from "./watch.js";

/** @import { Call } from "../call.js" */

const OBSERVERS_MS = 3000;

/**
 * @param {Protocol.Scroll} request
 * @param {Call} call
 * @returns {Promise<Protocol.Scrolled>}
 */
export async function scroll({ direction, node }, call) {
  if ((await settle(call)).page.document === 0) throw new Unreachable(true);
  let frame = node?.frame ?? TOP;
  for (let depth = 0; depth <= DEEPEST_FRAME; depth++) {
    await framePath(call, frame);
    const scrolled = await scrollIn(call, frame, { direction, node: depth === 0 ? node : null });
    if ("page" in scrolled) return scrolled;
    frame = scrolled.frame;
  }
  throw new Failure(
    "unsupported",
    `What scrolls lies more than ${DEEPEST_FRAME} frames deep.`,
    "Open the frame's address with browser_navigate.",
  );
}

/**
 * @param {Call} call
 * @param {number} frame
 * @param {{direction: Protocol.Direction, node: Protocol.NodeId | null}} request
 * @returns {Promise<Protocol.Scrolled | {frame: number}>} A frame, if that is what should scroll.
 */
async function scrollIn(call, frame, request) {
  const { direction, node } = request;
  const watch = watchOf(call.tabId);
  const settled = () => settle(call, { inputFrame: frame, begun: watch.navigations.begun });
  const nextFrame = () => within(OBSERVERS_MS, unlessGone(ask(call, frame, "letObserversLook"), undefined));
  // The guard runs what a hidden tab holds back, such as the drawing of a grid's next rows.
  await ask(call, frame, "begin", { node, first: true, enabled: false, synthetic: !call.trustedInput, answer: null });
  watch.beginAction(frame);
  try {
    let scrolled = await ask(call, frame, "scroll", request);
    if ("wheelPane" in scrolled) {
      if (await ask(call, frame, "turnWheel", { node: scrolled.wheelPane, direction })) {
        await nextFrame();
        const { page, mutated = false } = await settled();
        return { page, distance: 0, leftToGo: 0, byWheel: mutated };
      }
      scrolled = await ask(call, frame, "scroll", { ...request, natively: true });
    }
    if (!("distance" in scrolled)) return "frame" in scrolled ? scrolled : { frame };
    const { distance, leftToGo } = scrolled;
    if (leftToGo <= distance) await nextFrame();
    const { page } = await settled();
    // Scrolling may have made the page load more.
    return { page, distance, leftToGo: await ask(call, frame, "roomToScroll", { direction }).catch(() => leftToGo) };
  } finally {
    watch.actingIn = null;
    await ask(call, frame, "end").catch(() => {});
  }
}
