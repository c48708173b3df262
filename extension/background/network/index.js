// Network capture, kept PDFs and downloads, for the tabs that clients work in and the tabs that those open.

import { NO_TAB, capturePages, captureWithinPages } from "./capture.js";
import { abandonCopies } from "./copying.js";
import { forgetCause } from "./download-causes.js";
import { onDownload, onDownloadChanged } from "./downloads.js";
import { listRequests } from "./listing.js";
import { RequestLog, logs, openers } from "./log.js";
import { onPageFile, watchPageFiles } from "./page-files.js";
import { forgetPdfs, listPdfs } from "./pdfs.js";
import { sendFile } from "./sending.js";

/** @type {Map<number, () => void>} How to stop capturing each tab. */
const stops = new Map();
/** @type {(() => void) | null} */
let stopPages = null;

/** @param {number} tabId */
function capture(tabId) {
  if (logs.has(tabId)) return;
  logs.set(tabId, new RequestLog());
  stopPages ??= capturePages();
  stops.set(tabId, captureWithinPages(tabId));
  watchPageFiles(tabId);
}

/** @param {number} tabId */
function forgetTab(tabId) {
  stops.get(tabId)?.();
  logs.get(tabId)?.clear();
  forgetCause(tabId);
  for (const table of [stops, logs, openers]) table.delete(tabId);
  for (const [opened, opener] of openers) if (opener === tabId) forgetTab(opened);
  if (logs.size > 0) return;
  stopPages?.();
  stopPages = null;
}

/** @param {{ sourceTabId: number, tabId: number }} details */
function onTabOpened({ sourceTabId, tabId }) {
  if (!logs.has(sourceTabId) || logs.has(tabId)) return;
  openers.set(tabId, sourceTabId);
  capture(tabId);
}

/** @param {{ tabId: number, frameId: number }} details */
function onDocument({ tabId, frameId }) {
  if (logs.has(tabId)) watchPageFiles(tabId, frameId);
}

/** @param {"addListener" | "removeListener"} change */
function setListeners(change) {
  browser.webNavigation.onCreatedNavigationTarget[change](onTabOpened);
  browser.webNavigation.onCommitted[change](onDocument);
  browser.tabs.onRemoved[change](forgetTab);
  browser.downloads.onCreated[change](onDownload);
  browser.downloads.onChanged[change](onDownloadChanged);
  browser.runtime.onMessage[change](onPageFile);
}

/** @type {import("../commands.js").Handlers<Protocol.NetworkCommands>} */
const commands = { listRequests, listPdfs, sendFile };

/** @type {import("../features.js").Feature} */
export const network = {
  commands,
  start({ trusted }) {
    setListeners("addListener");
    // In the everyday profile a site's workers also serve the user's own tabs.
    if (trusted) stops.set(NO_TAB, captureWithinPages(NO_TAB));
  },
  stop() {
    forgetTab(NO_TAB);
    setListeners("removeListener");
    abandonCopies();
    [...logs.keys()].forEach(forgetTab);
    forgetPdfs();
  },
  watchTab(tabId) {
    openers.delete(tabId);
    capture(tabId);
  },
  forgetTab,
};
