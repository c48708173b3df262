// Keeps the documents that a command's tab asks for from leaving the browser until they are approved.

import { Failure } from "./failure.js";

/** @import { Call } from "./call.js" */

/**
 * @template T
 * @param {Call} call
 * @param {browser.webRequest.ResourceType[]} types
 * @param {(request: { url: string, method: string }) => Promise<void>} approve A refusal cancels the request and ends the command.
 * @param {() => Promise<T>} run
 */
export async function withRequestsHeld(call, types, approve, run) {
  /** @param {browser.webRequest._OnBeforeRequestDetails} request */
  const hold = async (request) => {
    try {
      await approve(request);
      return {};
    } catch (refusal) {
      call.abort(Failure.from(refusal));
      return { cancel: true };
    }
  };
  const { onBeforeRequest } = browser.webRequest;
  onBeforeRequest.addListener(hold, { urls: ["<all_urls>"], tabId: call.tabId, types }, ["blocking"]);
  try {
    return await run();
  } finally {
    onBeforeRequest.removeListener(hold);
  }
}
