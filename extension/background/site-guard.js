// Holds a command to the sites that it may use, through redirects and scripted navigations.

import { Failure } from "./failure.js";
import { ownerOf } from "./makers.js";

/** @import { Call } from "./call.js" */

/**
 * @template T
 * @param {Call} call
 * @param {() => Promise<T>} run
 * @param {{ leavesPage: boolean }} options A command that leaves the page may start on one that is not allowed.
 * @returns {Promise<T>}
 */
export async function withinSiteRules(call, run, { leavesPage }) {
  if (call.tabId === browser.tabs.TAB_ID_NONE) return run();
  // A rule may be set while the command runs.
  const admitShownPage = async () => call.hasSiteRules && call.admit(ownerOf(await browser.tabs.get(call.tabId)));
  if (!call.hasSiteRules) return run().finally(admitShownPage);

  /** @param {browser.webRequest._OnBeforeRequestDetails} request */
  const holdUntilAdmitted = async ({ url }) => {
    try {
      await call.admit(url);
      return {};
    } catch (refusal) {
      call.abort(Failure.from(refusal));
      return { cancel: true };
    }
  };

  if (!leavesPage) await admitShownPage();
  // A frame of an unknown site may load, since pages need theirs, but it is never entered.
  /** @type {browser.webRequest.RequestFilter} */
  const documents = { urls: ["<all_urls>"], tabId: call.tabId, types: ["main_frame"] };
  browser.webRequest.onBeforeRequest.addListener(holdUntilAdmitted, documents, ["blocking"]);
  try {
    // A page can also arrive without a request, from history or a service worker. Even an error could quote it.
    return await run().finally(admitShownPage);
  } finally {
    browser.webRequest.onBeforeRequest.removeListener(holdUntilAdmitted);
  }
}
