// Where Foxhand acts as the user, a form that goes by any method but GET waits for the gate, however it was set off.

import { withRequestsHeld } from "./request-hold.js";

/** @import { Call } from "./call.js" */

/**
 * @template T
 * @param {Call} call
 * @param {() => Promise<T>} run
 */
export async function withFormsHeld(call, run) {
  if (!call.holdsForms) return run();
  const approve = async (/** @type {{ url: string, method: string }} */ { url, method }) => {
    if (method !== "GET") await call.awaitUser({ kind: "send", url });
  };
  return withRequestsHeld(call, ["main_frame", "sub_frame"], approve, run);
}
