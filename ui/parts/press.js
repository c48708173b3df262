// A control that is replaced or moved between a press and its release gets no click, so news waits for the release.

/** A drag may go on, and a native menu keeps the release to itself. */
const LONGEST_HOLD_MS = 1000;

/** @type {(() => void)[] | null} */
let held = null;
let timer = 0;

/**
 * Runs `redraw` now, or, while a mouse button is down, after its click. Redraws keep their order.
 * @param {() => void} redraw
 */
export function betweenClicks(redraw) {
  if (held) held.push(redraw);
  else redraw();
}

/** @param {number} ms */
function holdFor(ms) {
  held ??= [];
  clearTimeout(timer);
  timer = setTimeout(() => {
    const redraws = held ?? [];
    held = null;
    for (const redraw of redraws) queueMicrotask(redraw);
  }, ms);
}

window.addEventListener("mousedown", () => holdFor(LONGEST_HOLD_MS), { capture: true });
// The click is dispatched after this event, but before any timer.
window.addEventListener("mouseup", () => holdFor(0), { capture: true });
