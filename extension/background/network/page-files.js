// Files that a page makes itself pass through no request, so a script in the page tells of them.

import { expectDownload } from "./downloads.js";
import { logs } from "./log.js";
import { LARGEST_PDF, keepPdf, startsLikePdf } from "./pdfs.js";

/** @typedef {{ pageFile: "pdf", url: string, blob: Blob } | { pageFile: "download", url: string, name: string }} Notice */

/** Runs in the page's frame, as a content script. */
function tellOfFiles() {
  if (Reflect.has(globalThis, "tellsOfFiles")) return;
  Reflect.set(globalThis, "tellsOfFiles", true);
  const tell = (/** @type {Notice} */ notice) => void browser.runtime.sendMessage(notice).catch(() => {});
  const pageUrl = window.wrappedJSObject.URL;
  const create = pageUrl.createObjectURL;
  // The page may revoke the address, or be replaced by the PDF, before anyone could fetch it.
  const createAndTell = (/** @type {Blob} */ blob) => {
    const url = create(blob);
    if (/^application\/pdf\b/.test(blob.type)) tell({ pageFile: "pdf", url, blob });
    return url;
  };
  exportFunction(createAndTell, pageUrl, { defineAs: "createObjectURL" });
  Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {Event} */ event) => {
    const name = Reflect.get(event, "downloadRequest");
    if (event.isTrusted && name !== null)
      tell({ pageFile: "download", url: Reflect.get(event, "destination").url, name });
  });
}

/**
 * @param {number} tabId
 * @param {number} [frameId] All frames, if not given.
 */
export function watchPageFiles(tabId, frameId) {
  const target = frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  // Firefox's own pages, the PDF viewer among them, refuse scripts.
  browser.scripting.executeScript({ target, func: tellOfFiles, injectImmediately: true }).catch(() => {});
}

/**
 * @param {Notice | undefined} notice
 * @param {browser.runtime.MessageSender} sender
 */
export function onPageFile(notice, { tab }) {
  const tabId = tab?.id;
  if (tabId === undefined || !logs.has(tabId)) return;
  if (notice?.pageFile === "download") expectDownload(tabId, notice.url, notice.name);
  if (notice?.pageFile === "pdf" && notice.blob.size <= LARGEST_PDF) {
    const name = notice.blob instanceof File ? notice.blob.name : "document.pdf";
    keepPdf(
      { tabId, url: notice.url, name },
      ownCopy(notice.blob).catch(() => null),
    );
  }
}

/**
 * The page's blob may be a view of a file that later changes.
 * @param {Blob} blob
 */
async function ownCopy(blob) {
  const bytes = await blob.bytes();
  return startsLikePdf(bytes) ? new Blob([bytes]) : null;
}
