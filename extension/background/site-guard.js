// Holds the site rules while a command runs: through redirects, scripted navigations and frames.

import { Failure } from "./failure.js";

/** @import { Call } from "./call.js" */

/**
 * @template T
 * @param {Call} call
 * @param {() => Promise<T>} run
 * @param {{ leavesPage: boolean }} options A command that leaves the page may start on one that is not allowed.
 * @returns {Promise<T>}
 */
export async function withinSiteRules(call, run, { leavesPage }) {
  if (!call.hasSiteRules || call.tabId === browser.tabs.TAB_ID_NONE) return run();
  const admitShownPage = async () => call.admit((await browser.tabs.get(call.tabId)).url ?? "");

  /** @param {browser.webRequest._OnBeforeRequestDetails} request */
  const holdUntilAdmitted = async ({ url, type }) => {
    // A frame of an unknown site may load, since pages need theirs, but it is never entered.
    if (type === "sub_frame") return { cancel: call.isBlocked(url) };
    try {
      await call.admit(url);
      return {};
    } catch (refusal) {
      call.abort(Failure.from(refusal));
      return { cancel: true };
    }
  };

  if (!leavesPage) await admitShownPage();
  /** @type {browser.webRequest.RequestFilter} */
  const documents = { urls: ["<all_urls>"], tabId: call.tabId, types: ["main_frame", "sub_frame"] };
  browser.webRequest.onBeforeRequest.addListener(holdUntilAdmitted, documents, ["blocking"]);
  try {
    // A page can also arrive without a request, from history or a service worker. Even an error could quote it.
    return await run().finally(admitShownPage);
  } finally {
    browser.webRequest.onBeforeRequest.removeListener(holdUntilAdmitted);
  }
}
