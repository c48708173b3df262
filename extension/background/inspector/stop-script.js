// Ends a script that never yields.

import { within } from "../time.js";

/** The top-level domain is reserved, so the address belongs to nobody. */
const NOWHERE = "https://stop-script.foxhand.invalid/";
const PATIENCE_MS = 5000;

/**
 * Firefox aborts a running script when the user navigates away. The navigation is then cancelled before its request
 * leaves, so the page stays as it is.
 * @param {number} tabId
 */
export async function stopScript(tabId) {
  const { promise, resolve } = Promise.withResolvers();
  const cancel = () => {
    resolve(null);
    return { cancel: true };
  };
  browser.webRequest.onBeforeRequest.addListener(cancel, { urls: [NOWHERE], tabId }, ["blocking"]);
  try {
    await browser.tabs.update(tabId, { url: NOWHERE });
    await within(PATIENCE_MS, promise);
  } finally {
    browser.webRequest.onBeforeRequest.removeListener(cancel);
  }
}
