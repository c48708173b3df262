// A hidden tab tells a script only seconds later that its animation has ended, and a list that fades out stays until then.

import { runningAnimations } from "../base/queries.js";

const LONGEST_ANIMATION_MS = 1000;

/** Ends the short animations that scripts have started, and tells them so at once. */
export function finishAnimations() {
  for (const animation of runningAnimations()) {
    const isShort = Number(animation.effect?.getComputedTiming().endTime) <= LONGEST_ANIMATION_MS;
    if (!isShort || animation.playbackRate === 0) continue;
    if (animation instanceof CSSAnimation || animation instanceof CSSTransition) continue;
    animation.finish();
    animation.dispatchEvent(new AnimationPlaybackEvent("finish"));
    // Firefox's own event still follows, and the page must hear only one.
    animation.addEventListener("finish", (event) => event.stopImmediatePropagation(), { capture: true, once: true });
  }
}
