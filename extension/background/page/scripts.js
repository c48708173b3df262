// Brings the content scripts into a page.

const CONTENT_SCRIPTS = [
  "text", "dom", "tree", "sight", "roles", "names", "secrets", "handles", "controls", "blocks", "layers", "scrolling",
  "listing", "outline", "facts", "survey", "reading", "markup", "search", "aim", "page-functions", "activity", "pulse",
  "guard", "synthetic-focus", "synthetic-pointer", "synthetic-keyboard", "fields", "lists", "transfer",
  "inspector/script-channel", "requests",
];

const EARLIEST = /** @type {const} */ ({ matchAboutBlank: true, runAt: "document_start" });

/** @type {Promise<string> | undefined} */
let joined;

/** The scripts as one: it loads in a fraction of the time, and a second injection into a document does nothing. */
function engine() {
  const load = async (/** @type {string} */ name) => (await fetch(browser.runtime.getURL(`content/${name}.js`))).text();
  return (joined ??= Promise.all(CONTENT_SCRIPTS.map(load)).then(
    (sources) => `"use strict"; if (!globalThis.engineLoaded) { globalThis.engineLoaded = true; (() => {\n${sources.join("\n")}\n})(); }`,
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
  return browser.contentScripts.register({ js: [{ code: `globalThis.isDedicated = true; ${await engine()}` }], matches: ["<all_urls>"], allFrames: true, matchOriginAsFallback: true, runAt: "document_start" });
}
