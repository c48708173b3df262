import { button } from "./controls.js";
import { element, region } from "./element.js";
import { errorNotice } from "./feedback.js";

/** @import { Child } from "./element.js" */
/** @typedef {{ node: HTMLElement, reload: () => Promise<void> }} Loaded */

/**
 * Wraps `work` so that it never overlaps itself: any number of calls during a run lead to one more run.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  /** @type {Promise<void> | null} */
  let waiting = null;
  let last = Promise.resolve();
  const start = () => {
    waiting = null;
    return work();
  };
  return () => (waiting ??= last = last.then(start, start));
}

/**
 * A part of a view that shows what `load` returns, or why it could not. It loads again when the window regains the
 * focus, since the user may have edited a file or unlocked the keychain meanwhile.
 * @template Data
 * @param {AbortSignal} signal
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => Child[]} draw
 * @returns {Loaded}
 */
export function loaded(signal, load, draw) {
  const part = region(element("div", "stack"), (/** @type {{ data: Data } | { error: unknown }} */ result) =>
    "data" in result ? draw(result.data) : [errorNotice(result.error, button("Try again", reload))],
  );
  /** @type {() => Promise<void>} */
  const reload = coalesced(async () => {
    part.show(
      await load().then(
        (data) => ({ data }),
        (error) => ({ error }),
      ),
    );
  });
  window.addEventListener("focus", reload, { signal });
  void reload();
  return { node: part.node, reload };
}
