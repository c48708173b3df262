// The last PDFs that arrived. Many cannot be asked for again: they answer a form, or are served only once.

import { holdReply, report } from "../happenings.js";
import { withoutFragment } from "./headers.js";
import { maskUrl } from "./masking.js";

const MOST_PDFS = 10;
export const LARGEST_PDF = 30_000_000;
const ARRIVAL_MS = 3000;

/**
 * @typedef {object} Pdf
 * @property {string} reference
 * @property {number} tabId
 * @property {string} url
 * @property {string} name
 * @property {Promise<void>} arrived
 * @property {Blob | null} content Null while it arrives, and once it is forgotten.
 */

/** @type {Pdf[]} Newest first. */
let pdfs = [];
let lastNumber = 0;

/** @param {Uint8Array} start */
export function startsLikePdf(start) {
  return /^[^<{[]*%PDF-\d/.test(String.fromCharCode(...start.subarray(0, 1024)));
}

/**
 * @param {{ tabId: number, url: string, name: string }} source
 * @param {Promise<Blob | null>} arriving Null if it broke off, or is too large.
 */
export function keepPdf({ tabId, url, name }, arriving) {
  const arrived = arriving.then((content) => {
    if (!content || !pdfs.includes(pdf)) return forget([pdf]);
    pdf.content = content;
    forget(keptPdfs().slice(MOST_PDFS));
    report(tabId, { kind: "pdf", reference: pdf.reference, url: maskUrl(pdf.url), bytes: content.size }, url);
  });
  /** @type {Pdf} */
  const pdf = { reference: `pdf${++lastNumber}`, tabId, url: withoutFragment(url), name, arrived, content: null };
  pdfs.unshift(pdf);
  holdReply(tabId, arrived, ARRIVAL_MS);
  return pdf;
}

/** @param {Pdf[]} old */
function forget(old) {
  for (const pdf of old) pdf.content = null;
  pdfs = pdfs.filter((pdf) => !old.includes(pdf));
}

export function forgetPdfs() {
  forget(pdfs);
}

export function keptPdfs() {
  return pdfs.filter(({ content }) => content);
}

/**
 * The newest from an address, which a client may know only in its masked form.
 * @param {string} url
 */
export function pdfFrom(url) {
  const wanted = withoutFragment(url);
  return pdfs.find((pdf) => pdf.url === wanted || maskUrl(pdf.url) === wanted);
}

/** @returns {Promise<Protocol.KeptPdf[]>} */
export async function listPdfs() {
  return keptPdfs().map(({ reference, url, name, content, tabId }) => {
    return { ref: reference, url: maskUrl(url), name, bytes: content?.size ?? 0, tabId };
  });
}
