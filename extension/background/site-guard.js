// Holds a command to the sites that it may use, through redirects and scripted navigations.

import { ownerOf } from "./makers.js";
import { withRequestsHeld } from "./request-hold.js";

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
  const admitShownPage = async () => call.hasSiteRules && call.admit(ownerOf(await call.tab()));
  // A page can also arrive without a request, from history or a service worker. Even an error could quote it.
  const runAndCheck = () => run().finally(admitShownPage);
  if (!call.hasSiteRules) return runAndCheck();

  if (!leavesPage) await admitShownPage();
  // A frame of an unknown site may load, since pages need theirs, but it is never entered.
  return withRequestsHeld(call, ["main_frame"], ({ url }) => call.admit(url), runAndCheck);
}
