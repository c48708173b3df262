// Copies a response on its way to the page.

import { Body } from "./bodies.js";
import { fileNameOf, lengthOf } from "./headers.js";
import { LARGEST_PDF, keepPdf, startsLikePdf } from "./pdfs.js";

/** @import { Entry } from "./log.js" */

/** Enough to tell a PDF by, and to quote an error from. */
export const START_BYTES = 1024;

/** @type {Set<Copy>} */
const running = new Set();

export class Copy {
  #entry;
  #filter;
  #body = new Body();
  #received = 0;
  /** @type {Uint8Array<ArrayBuffer>[] | null} All of it so far, while it is or may be a PDF. */
  #pdfChunks = [];
  /** @type {PromiseWithResolvers<Blob | null>} */
  #pdf = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} */
  #start = Promise.withResolvers();
  #isStarted = false;
  /** Resolves when the start of the body is there, or none will come. */
  started = this.#start.promise;

  /**
   * Firefox allows this only while a blocking listener holds the request.
   * @param {string} requestId
   * @param {Entry} entry
   */
  constructor(requestId, entry) {
    this.#entry = entry;
    entry.last.responseBody = this.#body;
    this.#filter = browser.webRequest.filterResponseData(requestId);
    this.#filter.ondata = ({ data }) => this.#pass(new Uint8Array(data));
    this.#filter.onstop = () => this.#stop();
    // A download never passes through a filter.
    this.#filter.onerror = () => {
      if (this.#received === 0) delete entry.last.responseBody;
      this.#end(null);
    };
    running.add(this);
  }

  /** @param {Uint8Array<ArrayBuffer>} chunk */
  #pass(chunk) {
    this.#filter.write(chunk);
    this.#received += chunk.length;
    this.#body.append(chunk);
    this.#pdfChunks?.push(chunk);
    if (this.#received >= START_BYTES) this.#examineStart();
    if (this.#received > LARGEST_PDF) this.#pdfChunks = null;
    if (!this.#pdfChunks && !this.#body.wantsMore) this.abandon();
  }

  #examineStart() {
    if (this.#isStarted) return;
    this.#isStarted = true;
    const { tabId, last } = this.#entry;
    if (last.status !== 206 && startsLikePdf(this.#body.start(START_BYTES))) {
      const name = fileNameOf(last.responseHeaders, last.url);
      this.#entry.pdf = keepPdf({ tabId, url: last.url, name }, this.#pdf.promise);
    } else {
      this.#pdfChunks = null;
    }
    this.#start.resolve();
  }

  #stop() {
    this.#filter.close();
    this.#examineStart();
    const isWhole = !this.#entry.error && this.#received >= (lengthOf(this.#entry.last.responseHeaders) ?? 0);
    if (isWhole || this.#entry.last.method === "HEAD") this.#body.end();
    this.#end(isWhole && this.#pdfChunks ? new Blob(this.#pdfChunks) : null);
  }

  /** Passes the rest on without a look. Some Firefoxes jumble a response whose filter is disconnected half way. */
  abandon() {
    this.#filter.ondata = ({ data }) => this.#filter.write(data);
    this.#filter.onstop = () => this.#filter.close();
    this.#end(null);
  }

  /** @param {Blob | null} pdf */
  #end(pdf) {
    running.delete(this);
    this.#pdfChunks = null;
    this.#pdf.resolve(pdf);
    this.#start.resolve();
  }
}

export function abandonCopies() {
  running.forEach((copy) => copy.abandon());
}
