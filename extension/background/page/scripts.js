// Brings the content scripts into a page.

import { joinModules } from "./join-modules.js";

const EARLIEST = /** @type {const} */ ({ matchAboutBlank: true, runAt: "document_start" });

/** @type {Promise<string> | undefined} */
let joined;

/**
 * The scripts as one: it loads in a fraction of the time, and a second injection into a document does nothing.
 * @param {(url: string) => Promise<string>} read
 */
function engine(read = async (url) => (await fetch(url)).text()) {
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
  // The bridge writes this file for a dedicated Firefox, whose first page would wait for a hundred requests otherwise.
  const sources = await (await fetch("/content.json")).json();
  const code = await engine(async (url) => sources[new URL(url).pathname.slice(1)]);
  return browser.contentScripts.register({
    js: [{ code: `globalThis.isDedicated = true; ${code}` }],
    matches: ["<all_urls>"],
    allFrames: true,
    matchOriginAsFallback: true,
    runAt: "document_start",
  });
}
