// Where Foxhand acts as the user, a form that goes by any method but GET waits for the gate, however it was set off.

import { Failure } from "./failure.js";

/** @import { Call } from "./call.js" */

/**
 * @template T
 * @param {Call} call
 * @param {() => Promise<T>} run
 */
export async function withFormsHeld(call, run) {
  if (!call.holdsForms) return run();

  /** @param {browser.webRequest._OnBeforeRequestDetails} request */
  const hold = async ({ url, method }) => {
    try {
      if (method !== "GET") await call.awaitUser({ kind: "send", url });
      return {};
    } catch (refusal) {
      call.abort(Failure.from(refusal));
      return { cancel: true };
    }
  };
  /** @type {browser.webRequest.RequestFilter} */
  const documents = { urls: ["<all_urls>"], tabId: call.tabId, types: ["main_frame", "sub_frame"] };
  browser.webRequest.onBeforeRequest.addListener(hold, documents, ["blocking"]);
  return run().finally(() => browser.webRequest.onBeforeRequest.removeListener(hold));
}
