// What is known of a tab that a client works in: its navigations, its requests and the action under way.

import { within } from "../time.js";
import { Banners } from "./banners.js";
import { Navigations } from "./navigations.js";
import { noteProgress } from "./progress.js";
import { Requests } from "./requests.js";
/** @import { DialogAnswer } from "../../content/input/guard.js" */

/** @type {Map<number, TabWatch>} */
export const watches = new Map();

export class TabWatch {
  navigations = new Navigations(() => this.announce());
  requests = new Requests();
  banners = new Banners();
  /** When the top document was parsed, by the clock that stamps requests. */
  parsedAt = 0;
  /** The frame of the action under way, if there is one. @type {number | null} */
  actingIn = null;
  /** @type {number | null} */
  lastActedIn = null;
  /** @type {number[]} */
  openedTabs = [];
  /** Whether the page has sent word of something during the action under way. */
  noticed = false;
  /** @type {DialogAnswer | null} */
  dialogAnswer = null;
  /** A settling that the next read may use, while nothing has happened since. @type {{at: number, page: Protocol.PageState} | null} */
  settled = null;

  /** @type {PromiseWithResolvers<void>} */
  #news = Promise.withResolvers();
  /** @type {(() => void)[]} */
  #removals = [];

  /** @param {number} tabId */
  constructor(tabId) {
    const { onBeforeRequest, onHeadersReceived, onCompleted, onErrorOccurred } = browser.webRequest;
    /**
     * @template Details
     * @param {{addListener(listener: (details: Details) => void, filter: browser.webRequest.RequestFilter, extras?: never[]): void,
     *   removeListener(listener: (details: Details) => void): void}} event
     * @param {browser.webRequest.ResourceType[]} types
     * @param {(details: Details) => void} listener
     * @param {string[]} [extras]
     */
    const listen = (event, types, listener, extras) => {
      const filter = { urls: ["<all_urls>"], tabId, types };
      if (extras) event.addListener(listener, filter, /** @type {never[]} */ (extras));
      else event.addListener(listener, filter);
      this.#removals.push(() => event.removeListener(listener));
    };
    /** @param {browser.webRequest._OnBeforeRequestDetails} request */
    const started = (request) => {
      if (this.actingIn !== null) this.banners.onRequest(request.method);
      if (this.requests.onStart(request, this.actingIn)) this.announce();
    };
    /** @param {browser.webRequest._OnBeforeRequestDetails} request */
    const setOff = (request) => {
      this.banners.onRequest(request.method);
      this.navigations.onRequest(request);
    };
    const ended = (/** @type {{requestId: string}} */ { requestId }) =>
      void (this.requests.onEnd(requestId) && this.announce());
    /** @type {browser.webRequest.ResourceType[]} */
    const awaited = ["sub_frame", "xmlhttprequest", "script"];

    // Firefox holds back the events of listeners that do not block for up to 250 ms, by when a page would pass for settled.
    listen(onBeforeRequest, ["main_frame"], setOff, ["blocking"]);
    listen(onHeadersReceived, ["main_frame"], (response) => this.navigations.onResponse(response), [
      "blocking",
      "responseHeaders",
    ]);
    listen(onBeforeRequest, ["sub_frame", "xmlhttprequest"], started, ["blocking"]);
    listen(onBeforeRequest, ["script"], (request) =>
      request.timeStamp > this.parsedAt ? started(request) : this.requests.onEarlyScript(request),
    );
    listen(onCompleted, awaited, ended);
    listen(onCompleted, ["script", "stylesheet"], noteProgress);
    listen(onErrorOccurred, awaited, (request) => ended(request));
    listen(onErrorOccurred, ["main_frame"], (request) => this.navigations.onRequestFailed(request));
  }

  stop() {
    for (const remove of this.#removals.splice(0)) remove();
  }

  /** @param {string} url */
  onCommitted(url) {
    this.requests = new Requests();
    this.parsedAt = Infinity;
    this.dialogAnswer = null;
    this.banners.onCommitted();
    this.navigations.onCommitted(url);
  }

  /** Whether nothing is known to be under way, and no settling has just shown that. */
  get isCalm() {
    const isParsed = this.parsedAt > 0 && Number.isFinite(this.parsedAt);
    return isParsed && !this.settled && !this.navigations.pending && this.requests.awaited().length === 0;
  }

  /** @param {Served[]} served */
  onServed(served) {
    if (served.filter((request) => this.requests.onServed(request)).length > 0) this.announce();
  }

  onParsed() {
    if (this.parsedAt !== Infinity) return;
    this.parsedAt = Date.now();
    this.requests.onParsed();
  }

  /** @param {number} frame */
  beginAction(frame) {
    Object.assign(this, { actingIn: frame, lastActedIn: frame, openedTabs: [], noticed: false, settled: null });
    this.navigations.failed = null;
    this.requests.noteAction();
    this.banners.onStep();
  }

  announce() {
    this.settled = null;
    this.wake();
  }

  wake() {
    this.#news.resolve();
    this.#news = Promise.withResolvers();
  }

  /**
   * Waits until something happens in the tab, or the time is up.
   * @param {number} ms
   * @param {AbortSignal} signal
   */
  async news(ms, signal) {
    await within(ms, this.#news.promise);
    signal.throwIfAborted();
  }
}

/** @param {number} tabId */
export function watchOf(tabId) {
  const watch = watches.get(tabId) ?? new TabWatch(tabId);
  watches.set(tabId, watch);
  return watch;
}
