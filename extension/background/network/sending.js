// Sends a file to the bridge: the copy made as it arrived where there is one, and otherwise a fresh one.

import { Failure } from "../failure.js";
import { fetchFile } from "./fetching.js";
import { fileNameOf, lengthOf, mimeTypeOf, withoutFragment } from "./headers.js";
import { requestOfPage } from "./log.js";
import { maskFileUrl } from "./masking.js";
import { storeJson, storeStream } from "./parts.js";
import { keptPdfs, pdfFrom } from "./pdfs.js";

/** @import { Call } from "../call.js" */
/** @import { Pdf } from "./pdfs.js" */

/** @typedef {{ head: Protocol.FileHead, stream: ReadableStream<Uint8Array> }} OpenFile */

/**
 * @param {Protocol.SendFile} wanted
 * @param {Call} call
 */
export async function sendFile(wanted, call) {
  const { head, stream } = await open(wanted, call);
  head.url = maskFileUrl(head.url);
  try {
    await storeJson(head, call);
    await storeStream(stream, call);
    return head;
  } catch (thrown) {
    await stream.cancel().catch(() => {});
    if (thrown instanceof Failure) throw thrown;
    throw new Failure("navigation_failed", "The file broke off before its end, so nothing was saved.", "Try again.");
  }
}

/**
 * @param {Protocol.SendFile} wanted
 * @param {Call} call
 * @returns {Promise<OpenFile>}
 */
async function open(wanted, call) {
  if (wanted.source === "shown") return openShown(call);
  if (wanted.source === "address") return (await openKept(pdfFrom(wanted.url), call)) ?? openFresh(wanted.url, call);
  const file = await openKept(
    keptPdfs().find(({ reference }) => reference === wanted.reference),
    call,
  );
  if (file) return file;
  throw new Failure(
    "not_found",
    `No ${wanted.reference} is kept.`,
    "See recentPdfs in browser_status, or open it again.",
  );
}

/**
 * @param {Pdf | undefined} pdf
 * @param {Call} call
 * @returns {Promise<OpenFile | null>}
 */
async function openKept(pdf, call) {
  if (!pdf) return null;
  await call.admit(pdf.url);
  await pdf.arrived;
  const { url, name, content } = pdf;
  return content && fromCopy(content, url, name, "application/pdf");
}

/**
 * @param {Blob} copy
 * @param {string} url
 * @param {string} name
 * @param {string} mimeType
 * @returns {OpenFile}
 */
function fromCopy(copy, url, name, mimeType) {
  return { head: { url, name, mimeType, size: copy.size, redirected: false, kept: true }, stream: copy.stream() };
}

/** @param {Call} call */
async function openShown(call) {
  const url = withoutFragment((await browser.tabs.get(call.tabId)).url ?? "");
  if (!/^(https?|blob):/.test(url)) {
    throw new Failure("not_found", "The tab shows nothing from the web.", "Open a page, or give `url` or `ref`.");
  }
  const entry = requestOfPage(call.tabId, url);
  const kept = await openKept(entry ? entry.pdf : pdfFrom(url), call);
  if (kept) return kept;
  const { method = "GET", status = 200, responseBody, responseHeaders = [] } = entry?.last ?? {};
  checkStatus(status);
  if (responseBody?.whole) {
    return fromCopy(new Blob(responseBody.chunks), url, fileNameOf(responseHeaders, url), mimeTypeOf(responseHeaders));
  }
  if (method === "GET") return openFresh(url, call);
  const message =
    "This document answered a form, and no whole copy of it is kept: it is too large, too old or broke off.";
  throw new Failure("not_found", message, "Send the form again, or ask the user to save it from Firefox.");
}

/**
 * @param {string} address
 * @param {Call} call
 * @returns {Promise<OpenFile>}
 */
async function openFresh(address, call) {
  const { url, status, headers, stream } = await fetchFile(address, call);
  if (status >= 300) await stream.cancel();
  checkStatus(status);
  const redirected = url !== withoutFragment(address);
  const [name, mimeType, size] = [fileNameOf(headers, url), mimeTypeOf(headers), lengthOf(headers)];
  return { head: { url, name, mimeType, size, redirected, kept: false }, stream };
}

/** @param {number} status */
function checkStatus(status) {
  if (status < 300 || status === 304) return;
  const next = [401, 403].includes(status)
    ? "Log in to the site first."
    : "Check the address. A PDF that was open earlier is in recentPdfs of browser_status.";
  throw new Failure("navigation_failed", `The server answered with HTTP ${status} instead of the file.`, next);
}
