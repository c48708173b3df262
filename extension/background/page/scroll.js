// Scrolls by one screen, in whichever frame holds what scrolls.

import { Failure } from "../failure.js";
import { DEEPEST_FRAME, TOP, Unreachable, ask, framePath } from "./frames.js";
import { settle } from "./settle.js";
import { watchOf } from "./watch.js";

/** @import { Call } from "../call.js" */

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
    const scrolled = await ask(call, frame, "scroll", { direction, node: depth === 0 ? node : null });
    if ("distance" in scrolled) {
      const watch = watchOf(call.tabId);
      watch.beginAction(frame);
      const { page } = await settle(call, { inputFrame: frame, begun: watch.navigations.begun }).finally(() => (watch.actingIn = null));
      // Scrolling may have made the page load more.
      const leftToGo = await ask(call, frame, "roomToScroll", { direction }).catch(() => scrolled.leftToGo);
      return { page, distance: scrolled.distance, leftToGo };
    }
    frame = scrolled.frame;
  }
  throw new Failure("unsupported", `What scrolls lies more than ${DEEPEST_FRAME} frames deep.`, "Open the frame's address with browser_navigate.");
}
