// Turns down Firefox's prompt for a user name and password while a command runs, since the page would wait for ever.

import { report } from "../happenings.js";
import { watches } from "./watch.js";

/** @import { Call } from "../call.js" */

/** @type {Set<Call>} */
const running = new Set();

/**
 * @template T
 * @param {Call} call
 * @param {() => Promise<T>} run
 */
export async function withoutSignInPrompts(call, run) {
  running.add(call);
  return run().finally(() => running.delete(call));
}

/**
 * Between commands the prompt is left to the user, who may have come to sign in. So is a proxy's, whose password
 * Firefox may know.
 * @param {browser.webRequest._OnAuthRequiredDetails} request
 */
export function onAuthRequired({ tabId, isProxy, url }) {
  const call = [...running].find((call) => call.tabId === tabId || watches.get(call.tabId)?.openedTabs.includes(tabId));
  if (!call) return {};
  const text = isProxy
    ? "The proxy asks for a user name and password (HTTP 407). Only the user can answer Firefox's prompt."
    : `${new URL(url).host} asks for a user name and password (HTTP authentication, 401), and Firefox's prompt was ` +
      "dismissed. Open the address as https://USER:PASSWORD@HOST/, or ask the user to reload the tab and sign in.";
  report(call.tabId, { kind: "note", text }, url);
  return { cancel: !isProxy };
}
