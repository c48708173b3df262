// Brings the content scripts into a page.

import { joinModules } from "./join-modules.js";

const EARLIEST = /** @type {const} */ ({ matchAboutBlank: true, runAt: "document_start" });

/** @type {Promise<string> | undefined} */
let joined;

/** The scripts as one: it loads in a fraction of the time, and a second injection into a document does nothing. */
function engine() {
  const read = async (/** @type {string} */ url) => (await fetch(url)).text();
  return (joined ??= joinModules(browser.runtime.getURL("content/requests/index.js"), read).then(
    (source) =>
      `"use strict"; if (!globalThis.engineLoaded) { globalThis.engineLoaded = true; (() => {\n${source}\n})(); }`,
  ));
}

/**
 * @param {number} tabId
 * @param {number} frameId
 */
export async function inject(tabId, frameId) {
  await browser.tabs.executeScript(tabId, { code: await engine(), frameId, ...EARLIEST });
}

/**
 * A document hears nothing in the moment between its arrival and its first element, when scripts that are on
 * their way come in. Waiting for those spares compiling a second copy.
 * @param {number} tabId
 * @param {number} frameId
 */
export async function injectIfMissing(tabId, frameId) {
  const [isThere] = await browser.tabs.executeScript(tabId, { code: "globalThis.engineLoaded", frameId, ...EARLIEST });
  if (!isThere) await inject(tabId, frameId);
}

/** Has the scripts ready in every document. Firefox then compiles them once, and lets them into sandboxed frames too. */
export async function registerEverywhere() {
  return browser.contentScripts.register({
    js: [{ code: `globalThis.isDedicated = true; ${await engine()}` }],
    matches: ["<all_urls>"],
    allFrames: true,
    matchOriginAsFallback: true,
    runAt: "document_start",
  });
}
