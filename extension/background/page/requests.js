// The requests of a page that are worth waiting for, told apart from its polls.

import { beganWith } from "../network/timings.js";
import { TOP } from "./frames.js";

const REQUEST_MS = 4500;
/** Other frames and other sites' scripts are mostly advertisements and counters, and are worth a shorter wait. */
const FRAME_REQUEST_MS = 2000;
/** A route that comes up this often at a steady beat is a poll. Keys come faster than any poll does. */
const POLL_BEATS = 3;
const SHORTEST_BEAT_MS = 40;
/** A long poll is asked for again this soon after its answer. */
const REISSUE_MS = 150;
/** How late Firefox may report a request or its end. */
const REPORTING_MS = 250;

/**
 * @typedef {object} Route Requests that differ at most in the numbers of their query.
 * @property {number[]} starts
 * @property {boolean} polled
 * @property {boolean} endless Whether one of them has outlasted a wait.
 * @property {number} endedAt
 */

/** @typedef {{url: string, began: number, route: Route, awaitedUntil: number, isData: boolean}} Request */

export class Requests {
  /** When the last awaited request for data or a script ended. */
  dataAt = -Infinity;
  /** When Firefox last told of one, by `Date.now()`. */
  heardAt = 0;
  /** @type {Map<string, Request>} */
  #underWay = new Map();
  /** @type {Map<string, Route>} */
  #routes = new Map();
  /** An action may ask for what the page also polls, so the first such request after it counts. @type {Set<Route>} */
  #awaitedPolls = new Set();
  /** Scripts that were asked for while the document was parsed. @type {Map<string, browser.webRequest._OnBeforeRequestDetails>} */
  #early = new Map();

  /** @param {browser.webRequest._OnBeforeRequestDetails} request */
  onEarlyScript(request) {
    if (!request.thirdParty && request.frameId === TOP) this.#early.set(request.requestId, request);
  }

  /** The parser has waited for most early scripts. Those whose end is still not reported a little later are on their way. */
  onParsed() {
    setTimeout(() => this.#early.forEach((request) => this.onStart(request, null)), REPORTING_MS);
  }

  noteAction() {
    this.#awaitedPolls.clear();
  }

  /**
   * @param {browser.webRequest._OnBeforeRequestDetails} request
   * @param {number | null} actingIn The frame of the action under way.
   * @returns {boolean} Whether it is awaited.
   */
  onStart({ requestId, url, type, frameId, thirdParty, timeStamp }, actingIn) {
    const now = performance.now();
    if (type === "xmlhttprequest") this.heardAt = Date.now();
    const route = this.#routeOf(url);
    route.starts = [...route.starts.slice(-POLL_BEATS), now];
    const beats = route.starts.slice(1).map((start, index) => start - route.starts[index]);
    const shortest = Math.min(...beats);
    route.polled ||= beats.length === POLL_BEATS && shortest > SHORTEST_BEAT_MS && Math.max(...beats) < shortest * 1.5;

    const isPrompted =
      actingIn !== null && !this.#awaitedPolls.has(route) && !(route.endless && now - route.endedAt < REISSUE_MS);
    const isAwaited = isPrompted || !(route.polled || route.endless);
    if (isPrompted && route.polled) this.#awaitedPolls.add(route);
    const isForeign = type === "sub_frame" || (type === "script" && thirdParty && actingIn === null);
    const isOwn = !isForeign && (frameId === TOP || frameId === actingIn);
    const awaitedUntil = isAwaited ? now + (isOwn ? REQUEST_MS : FRAME_REQUEST_MS) : 0;
    this.#underWay.set(requestId, { url, began: timeStamp, route, awaitedUntil, isData: type !== "sub_frame" });
    return isAwaited;
  }

  /**
   * @param {string} requestId
   * @returns {boolean} Whether it was awaited.
   */
  onEnd(requestId) {
    this.#early.delete(requestId);
    const request = this.#underWay.get(requestId);
    if (!request) return false;
    this.#underWay.delete(requestId);
    const now = performance.now();
    const wasAwaited = now < request.awaitedUntil;
    request.route.endedAt = now;
    request.route.endless ||= !wasAwaited && request.awaitedUntil > 0;
    if (wasAwaited && request.isData) this.dataAt = now;
    return wasAwaited;
  }

  /**
   * @param {Served} served
   * @returns {boolean} Whether it was awaited.
   */
  onServed({ url, started, ended }) {
    const isIt = (/** @type {Request} */ request) =>
      request.url === url && beganWith(request.began, { started, ended });
    return this.onEnd([...this.#underWay].find(([, request]) => isIt(request))?.[0] ?? "");
  }

  awaited() {
    const now = performance.now();
    return [...this.#underWay.values()].filter(({ awaitedUntil }) => now < awaitedUntil).map(({ url }) => url);
  }

  /** Stops waiting for those under way, and for their like unless an action asks for them. */
  giveUp() {
    for (const request of this.#underWay.values()) {
      request.route.endless ||= request.awaitedUntil > 0;
      request.awaitedUntil = 0;
    }
  }

  /** @param {string} url */
  #routeOf(url) {
    const [path, query = ""] = url.slice(0, 500).split("?");
    const key = `${path}?${query.replace(/[\d.]+/g, "")}`;
    if (this.#routes.size > 1000) this.#routes.clear();
    const route = this.#routes.get(key) ?? { starts: [], polled: false, endless: false, endedAt: -Infinity };
    this.#routes.set(key, route);
    return route;
  }
}
