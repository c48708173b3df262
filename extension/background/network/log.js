// The requests of one tab.

import { isPdf, withoutFragment } from "./headers.js";
import { beganWith } from "./timings.js";

/** @import { Body } from "./bodies.js" */
/** @import { HeaderList } from "./headers.js" */
/** @import { Pdf } from "./pdfs.js" */

/**
 * @typedef {object} Hop
 * @property {string} method
 * @property {string} url
 * @property {number} started
 * @property {number} [answered]
 * @property {number} [ended]
 * @property {number} [status]
 * @property {string} [statusLine]
 * @property {boolean} [fromCache]
 * @property {boolean} [fromWorker]
 * @property {string} [ip]
 * @property {number} [size]
 * @property {HeaderList} requestHeaders
 * @property {HeaderList} responseHeaders
 * @property {browser.webRequest._OnBeforeRequestDetailsRequestBody} [sent] Until the headers say how it is encoded.
 * @property {Body} [requestBody]
 * @property {Body} [responseBody]
 */

/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {number} tabId
 * @property {number} frameId
 * @property {boolean} byWorker Whether a service worker or a shared worker made it.
 * @property {browser.webRequest.ResourceType} type
 * @property {string[]} askers The addresses of the frame that made the request, and of those around it.
 * @property {Hop[]} redirects
 * @property {Hop} last
 * @property {string} [error]
 * @property {Pdf} [pdf]
 */

const MOST_ENTRIES = 1000;

/** What a page or a user calls off, by leaving or by aborting a fetch, has not failed. */
const CANCELLED = /^NS_(BINDING_(ABORTED|CANCELLED)|ERROR_(ABORT|PARSED_DATA_CACHED))/;

/** @param {Entry} entry */
export function hasFailed({ last, error }) {
  return (last.status ?? 0) >= 400 || (error !== undefined && !CANCELLED.test(error));
}

/** @param {Entry} entry */
function bodiesOf({ redirects, last }) {
  return [...redirects, last].flatMap((hop) => [hop.requestBody ?? [], hop.responseBody ?? []]).flat();
}

export class RequestLog {
  /** @type {Map<string, Entry>} By Firefox's id, oldest first. */
  #ordinary = new Map();
  /** @type {Map<string, Entry>} Apart, so that a flood of requests that work cannot push them out. */
  #failed = new Map();
  /** @type {Served[]} */
  #served = [];
  dropped = 0;
  /** @type {Entry | undefined} The newest request for a page. */
  page;

  /** @param {string} requestId */
  get(requestId) {
    return this.#ordinary.get(requestId) ?? this.#failed.get(requestId);
  }

  /**
   * Adds an entry, or moves it once it has failed.
   * @param {string} requestId
   * @param {Entry} entry
   */
  file(requestId, entry) {
    const shelf = hasFailed(entry) ? this.#failed : this.#ordinary;
    (shelf === this.#failed ? this.#ordinary : this.#failed).delete(requestId);
    shelf.set(requestId, entry);
    for (const [oldestId, oldest] of shelf) {
      if (shelf.size <= MOST_ENTRIES) break;
      shelf.delete(oldestId);
      bodiesOf(oldest).forEach((body) => body.drop());
      this.dropped++;
    }
  }

  /** @param {Served[]} served */
  noteServed(served) {
    this.#served = [...this.#served, ...served].slice(-MOST_ENTRIES);
  }

  /** Ends the requests that Firefox has heard no more of, though the page has its answer. */
  endServed() {
    const open = this.entries().filter(({ last }) => last.ended === undefined && last.status === undefined);
    for (const { last } of open) {
      const served = this.#served.find((it) => it.url === withoutFragment(last.url) && beganWith(last.started, it));
      if (served) Object.assign(last, { ended: served.ended, status: served.status || undefined, fromWorker: true });
    }
  }

  /** Oldest first. */
  entries() {
    return [...this.#ordinary.values(), ...this.#failed.values()].sort((one, other) => one.id - other.id);
  }

  get droppedBodies() {
    return this.entries()
      .flatMap(bodiesOf)
      .filter(({ dropped }) => dropped).length;
  }

  clear() {
    this.entries()
      .flatMap(bodiesOf)
      .forEach((body) => body.drop());
    this.#ordinary.clear();
    this.#failed.clear();
  }
}

/** @type {Map<number, RequestLog>} The tabs whose requests are captured. */
export const logs = new Map();
/** @type {Map<number, number>} Tabs captured only because a watched tab opened them, and that tab. */
export const openers = new Map();

/**
 * The request that brought the page at this address.
 * @param {number} tabId
 * @param {string} url
 */
export function requestOfPage(tabId, url) {
  const brought = (/** @type {Entry} */ { type, last }) =>
    type === "main_frame" && last.status && withoutFragment(last.url) === withoutFragment(url);
  return logs.get(tabId)?.entries().findLast(brought);
}

/**
 * Knows it also of a tab that a page opened, before a client came to it.
 * @param {number} tabId
 * @param {string} url
 */
export function showsPdf(tabId, url) {
  const entry = requestOfPage(tabId, url);
  return entry !== undefined && (entry.pdf !== undefined || isPdf(entry.last.responseHeaders, url));
}
