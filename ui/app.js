// The window's only way to the rest of Foxhand.

/**
 * Rejects with a `Protocol.Failure`.
 * @template {keyof App.Commands} Name
 * @param {Name} name
 * @param {App.Commands[Name]["params"]} [params]
 * @returns {Promise<App.Commands[Name]["reply"]>}
 */
export function ask(name, params) {
  return window.__TAURI__.core.invoke(name, params);
}

const news = new EventTarget();
await Promise.all(
  ["overview", "call", "check"].map((name) =>
    window.__TAURI__.event.listen(name, ({ payload }) =>
      news.dispatchEvent(new CustomEvent(name, { detail: payload })),
    ),
  ),
);

/**
 * @template {keyof App.Events} Name
 * @param {Name} name
 * @param {(payload: App.Events[Name]) => void} listener
 * @param {AbortSignal} [signal]
 */
export function listen(name, listener, signal) {
  news.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}

/** @type {App.Overview | undefined} */
let pushed;
listen("overview", (overview) => (pushed = overview));
const first = await ask("overview");

export function overview() {
  return pushed ?? first;
}

/**
 * Calls `listener` now, and whenever the state of the bridge changes.
 * @param {(overview: App.Overview) => void} listener
 * @param {AbortSignal} [signal]
 */
export function watch(listener, signal) {
  listener(overview());
  listen("overview", listener, signal);
}
