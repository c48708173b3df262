// What Firefox tells of a tab that a client works in: its navigations, its requests and the tabs that it opens.

import { within } from "./time.js";

/** @type {browser.webRequest.ResourceType[]} */
const AWAITED_TYPES = ["main_frame", "sub_frame", "xmlhttprequest", "script"];

/** A request that the page makes this often unprompted is a poll. */
const POLL_REPEATS = 3;
/** Frames are mostly advertisements, and are worth a shorter wait. */
const FRAME_REQUEST_MS = 1500;
const REQUEST_MS = 4000;

/** NS_BINDING_ABORTED and NS_BINDING_RETARGETED, as `webNavigation` words them. */
const SUPERSEDED = /215239885[01]/;

/** @typedef {{url: string, route: string, type: string, frameId: number, startedAt: number}} AwaitedRequest */

/**
 * @typedef {object} Navigation
 * @property {string} url
 * @property {number} [status]
 * @property {boolean} [pdf]
 * @property {string} [error] Firefox's name for what went wrong.
 */

/** @type {Map<number, TabWatch>} */
export const watches = new Map();

export class TabWatch {
  /** The navigation that has begun and has not yet brought a document. @type {Navigation | null} */
  navigation = null;
  /** The last one that brought none. @type {Navigation | null} */
  failed = null;
  /** The one that brought the top document. @type {Navigation | null} */
  shown = null;
  /** Counts the navigations that have begun, within the document too. */
  begun = 0;
  commits = 0;
  /** By the clock that stamps requests. */
  parsedAt = 0;
  committedAt = -Infinity;
  /** When the last awaited request for data ended. */
  dataAt = -Infinity;
  /** The frame of the action under way, if there is one. @type {number | null} */
  actingIn = null;
  /** @type {number[]} */
  openedTabs = [];
  /** Whether the page has sent word of something during the action under way. */
  noticed = false;
  /** @type {DialogAnswer | null} */
  dialogAnswer = null;
  /** The last settling, while nothing has happened since. @type {{at: number, page: Protocol.PageState} | null} */
  settled = null;

  /** @type {Map<string, AwaitedRequest>} */
  #requests = new Map();
  /** @type {Map<string, number>} How often each route has been asked for unprompted. */
  #repeats = new Map();
  /** @type {PromiseWithResolvers<void>} */
  #news = Promise.withResolvers();
  /** @type {(() => void)[]} */
  #removals = [];

  /** @param {number} tabId */
  constructor(tabId) {
    const filter = { urls: ["<all_urls>"], tabId, types: AWAITED_TYPES };
    const { onBeforeRequest, onHeadersReceived, onCompleted, onErrorOccurred } = browser.webRequest;
    const started = this.#requestStarted.bind(this);
    const answered = this.#documentAnswered.bind(this);
    const ended = this.#requestEnded.bind(this);
    const scriptStarted = this.#scriptStarted.bind(this);
    // Firefox holds back the events of other listeners for up to 250 ms, by when a page would pass for settled.
    onBeforeRequest.addListener(started, { ...filter, types: ["main_frame", "sub_frame", "xmlhttprequest"] }, ["blocking"]);
    onBeforeRequest.addListener(scriptStarted, { ...filter, types: ["script"] });
    onHeadersReceived.addListener(answered, { ...filter, types: ["main_frame"] }, ["blocking", "responseHeaders"]);
    onCompleted.addListener(ended, filter);
    onErrorOccurred.addListener(ended, filter);
    this.#removals.push(() => {
      onBeforeRequest.removeListener(started);
      onBeforeRequest.removeListener(scriptStarted);
      onHeadersReceived.removeListener(answered);
      onCompleted.removeListener(ended);
      onErrorOccurred.removeListener(ended);
    });
  }

  stop() {
    for (const remove of this.#removals.splice(0)) remove();
  }

  announce() {
    this.settled = null;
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

  /** @param {string} url */
  navigationBegan(url) {
    if (this.navigation?.url === url) return;
    this.navigation = { url };
    this.failed = null;
    this.begun++;
    this.announce();
  }

  /** @param {string} url */
  committed(url) {
    const isKnown = this.navigation && (this.navigation.status !== undefined || this.navigation.url === url);
    this.shown = isKnown ? this.navigation : { url };
    this.navigation = null;
    this.commits++;
    this.begun++;
    this.parsedAt = Infinity;
    this.committedAt = performance.now();
    this.dataAt = -Infinity;
    this.#requests.clear();
    this.#repeats.clear();
    this.announce();
  }

  /** Wakes whoever waits for the page's scripts, and leaves a finished settling as it is. */
  loaded() {
    const { settled } = this;
    this.announce();
    this.settled = settled;
  }

  movedWithinDocument() {
    if (this.navigation?.status === undefined && !this.#hasDocumentRequest()) this.navigation = null;
    this.begun++;
    this.announce();
  }

  /**
   * @param {string} url
   * @param {string} error
   */
  navigationEnded(url, error) {
    const { navigation } = this;
    // The navigation that this one replaced reports its end too.
    if (!navigation || (SUPERSEDED.test(error) && navigation.status === undefined && (url !== navigation.url || this.#hasDocumentRequest()))) return;
    if (!SUPERSEDED.test(error)) navigation.error ??= error;
    this.failed = navigation;
    this.navigation = null;
    this.announce();
  }

  #hasDocumentRequest() {
    return [...this.#requests.values()].some(({ type }) => type === "main_frame");
  }

  /** The addresses of the requests that are worth waiting for. */
  awaitedRequests() {
    const now = performance.now();
    return [...this.#requests.values()].filter(({ type, frameId, route, startedAt }) => {
      const isOwn = type !== "sub_frame" && (frameId === 0 || frameId === this.actingIn);
      if (type === "main_frame") return false;
      if (now - startedAt < (isOwn ? REQUEST_MS : FRAME_REQUEST_MS) + 500) return true;
      this.#repeats.set(route, POLL_REPEATS);
      return false;
    }).map(({ url }) => url);
  }

  /** Stops waiting for the requests under way, and for their like from now on. */
  giveUp() {
    for (const [id, { type, route }] of this.#requests) {
      if (type === "main_frame") continue;
      this.#repeats.set(route, POLL_REPEATS);
      this.#requests.delete(id);
    }
  }

  /**
   * The parser has already waited for the scripts that the document itself asked for.
   * @param {browser.webRequest._OnBeforeRequestDetails} details
   */
  #scriptStarted(details) {
    if (details.timeStamp > this.parsedAt) this.#requestStarted(details);
  }

  /** @param {browser.webRequest._OnBeforeRequestDetails} details */
  #requestStarted({ requestId, url, type, frameId }) {
    const route = url.split(/[?#]/)[0].replace(/\d+/g, "0");
    if (type === "main_frame") {
      const isRedirect = this.#requests.has(requestId);
      if (isRedirect && this.navigation) Object.assign(this.navigation, { url, status: undefined });
      else this.navigationBegan(url);
    } else if (type === "xmlhttprequest") {
      const repeats = this.#repeats.get(route) ?? 0;
      const prompted = this.actingIn !== null || performance.now() - this.committedAt < 1500;
      if (this.#repeats.size > 1000) this.#repeats.clear();
      if (!prompted) this.#repeats.set(route, repeats + 1);
      if (repeats >= POLL_REPEATS && this.actingIn === null) return;
    }
    this.#requests.set(requestId, { url, route, type, frameId, startedAt: performance.now() });
    this.announce();
  }

  /** @param {browser.webRequest._OnHeadersReceivedDetails} details */
  #documentAnswered({ statusCode, responseHeaders }) {
    const type = responseHeaders?.find(({ name }) => name.toLowerCase() === "content-type")?.value ?? "";
    if (this.navigation) Object.assign(this.navigation, { status: statusCode, pdf: /^application\/(?:x-)?pdf/i.test(type) });
  }

  /** @param {{requestId: string, error?: string}} details */
  #requestEnded({ requestId, error }) {
    const request = this.#requests.get(requestId);
    if (!request) return;
    this.#requests.delete(requestId);
    const navigation = this.navigation ?? this.failed;
    if (request.type === "main_frame") {
      if (error && navigation?.url === request.url && !/ABORT/.test(error)) navigation.error = error;
    } else if (request.type !== "sub_frame") this.dataAt = performance.now();
    this.announce();
  }
}

/** @param {number} tabId */
export function watchOf(tabId) {
  const watch = watches.get(tabId) ?? new TabWatch(tabId);
  watches.set(tabId, watch);
  return watch;
}
