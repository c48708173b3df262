// Talks to the documents of a tab, and finds the way between them.

import { Failure } from "../failure.js";
import { TIMED_OUT, poll, within } from "../time.js";
import { withinOrWhileLoading } from "./progress.js";
import { injectIfMissing } from "./scripts.js";
/** @import { FrameMark } from "../../content/base/handles.js" */
/** @import { Point } from "../../content/base/tree.js" */
/** @import { Area } from "../../content/find/aim.js" */
/** @import { pageRequests } from "../../content/requests/index.js" */
/** @import { Pulse } from "../../content/requests/pulse.js" */

/** @import { Call } from "../call.js" */
/** @typedef {typeof pageRequests} Requests */

export const TOP = 0;
export const DEEPEST_FRAME = 5;
const FRAME_PATIENCE_MS = 3000;
const FRAME_START_MS = 2000;

/**
 * Requests that must not reach the next document. Those that name a node are safe, since it is stale there.
 * @type {Set<keyof Requests>}
 */
const SENT_ONCE = new Set([
  "point",
  "press",
  "insertText",
  "pasteIntoEditor",
  "dropFiles",
  "missedTarget",
  "end",
  "turnPage",
]);

/** The document went away before it answered, or is one that scripts may not enter. */
export class Unreachable extends Failure {
  /** @param {boolean} closed Whether it is closed to scripts. */
  constructor(closed) {
    super(
      closed ? "unsupported" : "stale_ref",
      closed ? "Firefox lets no extension into this page." : "The page changed while Foxhand was working in it.",
      closed ? "Go to a web page with browser_navigate." : "Take a new browser_snapshot.",
    );
    this.closed = closed;
  }
}

/**
 * @template {keyof Requests} Name
 * @param {Pick<Call, "tabId" | "signal">} call
 * @param {number} frameId
 * @param {Name} name
 * @param {Parameters<Requests[Name]>[0]} [params]
 * @returns {Promise<Awaited<ReturnType<Requests[Name]>>>}
 */
export async function ask({ tabId, signal }, frameId, name, params) {
  const send = () => {
    signal.throwIfAborted();
    return browser.tabs.sendMessage(tabId, { pageRequest: name, params }, { frameId });
  };
  // Firefox gives the same answer for a document with no listener as for one that left after hearing the request, so
  // input is never sent twice. It always follows a request that has brought the scripts in.
  let reply = await send().catch(() => undefined);
  if (reply === undefined && !SENT_ONCE.has(name)) {
    signal.throwIfAborted();
    await injectIfMissing(tabId, frameId).catch(() => Promise.reject(new Unreachable(frameId === TOP)));
    reply = await send().catch(() => undefined);
  }
  signal.throwIfAborted();
  if (reply === undefined) throw new Unreachable(false);
  const { value, failure } = JSON.parse(reply);
  if (failure) throw new Failure(failure.code, failure.message, failure.next, failure.controls);
  return value;
}

/**
 * Resolves to `fallback` if the document is gone.
 * @template T, Fallback
 * @param {Promise<T>} asking
 * @param {Fallback} fallback
 */
export function unlessGone(asking, fallback) {
  return asking.catch((thrown) => (thrown instanceof Unreachable ? fallback : Promise.reject(thrown)));
}

/**
 * Visits a child frame if the depth, the site rules and the frame itself allow.
 * @template T
 * @param {Call} call
 * @param {number} frameId
 * @param {number} depth
 * @param {() => Promise<T>} visit
 * @returns {Promise<{url: string, value: T} | {url: string, barred: string}>}
 */
export async function enterFrame(call, frameId, depth, visit) {
  const url = await frameUrl(call, frameId);
  if (depth > DEEPEST_FRAME) return { url, barred: `more than ${DEEPEST_FRAME} levels deep` };
  if (!(await call.mayEnter(url))) return { url, barred: "its site is not allowed" };
  const asking = unlessGone(ask(call, frameId, "pulse", { now: true }), null);
  const pulse = await withinOrWhileLoading(call.tabId, FRAME_PATIENCE_MS, asking);
  if (pulse === TIMED_OUT) return { url, barred: "it does not answer" };
  if (!pulse) return { url, barred: "it could not be loaded or entered" };
  // It may have moved on since its address was looked up.
  if (!(await call.mayEnter(pulse.page.url))) return { url: pulse.page.url, barred: "its site is not allowed" };
  const isDrawn = (/** @type {Pulse | null} */ now) => !now?.starting;
  if (pulse.pending.length > 0 || !isDrawn(pulse))
    await within(
      FRAME_START_MS,
      poll(() => unlessGone(ask(call, frameId, "pulse", {}), null), isDrawn, FRAME_START_MS, call.signal),
    );
  const visited = await unlessGone(
    visit().then((value) => ({ url, value })),
    null,
  );
  return visited ?? { url, barred: "it changed while it was read" };
}

/**
 * @param {Call} call
 * @param {number} frameId
 */
async function frameUrl({ tabId }, frameId) {
  return (await browser.webNavigation.getFrame({ tabId, frameId }).catch(() => null))?.url ?? "";
}

/**
 * A frame and its ancestors, innermost first, ending with the top.
 * @param {Call} call
 * @param {number} frameId
 */
export async function framePath(call, frameId) {
  const path = [frameId];
  while (frameId !== TOP) {
    const frame = await browser.webNavigation.getFrame({ tabId: call.tabId, frameId }).catch(() => null);
    if (!frame)
      throw new Failure(
        "stale_ref",
        "The element's frame is no longer on the page.",
        "Take a new browser_snapshot and use a ref from it.",
      );
    if (!(await call.mayEnter(frame.url))) {
      throw new Failure(
        "not_allowed",
        "The element is in a frame of a site that is not allowed.",
        "Open that site with browser_navigate, so that the user is asked.",
      );
    }
    frameId = frame.parentFrameId;
    path.push(frameId);
  }
  return path;
}

/**
 * Where a frame's viewport lies in the top one.
 * @param {Call} call
 * @param {number} frameId
 * @param {Point | null} point A point of the frame to bring into view, and to check for covers at every level.
 */
export async function placeFrame(call, frameId, point) {
  const place = { x: 0, y: 0, scale: 1 };
  const path = await framePath(call, frameId);
  for (const [level, parent] of path.slice(1).entries()) {
    const here = point && { x: place.x + point.x * place.scale, y: place.y + point.y * place.scale };
    const origin = await ask(call, parent, "reachIntoFrame", { frame: path[level], point: here });
    Object.assign(place, {
      x: origin.x + place.x * origin.scale,
      y: origin.y + place.y * origin.scale,
      scale: place.scale * origin.scale,
    });
  }
  return place;
}

/**
 * @param {Area} area
 * @param {{x: number, y: number, scale: number}} place
 */
export function inTopViewport({ x, y, width, height }, place) {
  return {
    x: place.x + x * place.scale,
    y: place.y + y * place.scale,
    width: width * place.scale,
    height: height * place.scale,
  };
}

/**
 * Asks the top document and every frame in it that can be entered.
 * @template {{frames: FrameMark[]}} Answer
 * @param {Call} call
 * @param {(frameId: number) => Promise<Answer>} question
 * @returns {Promise<Answer[]>}
 */
export async function askEveryFrame(call, question, frameId = TOP, depth = 0) {
  const answer = await question(frameId);
  const inner = await Promise.all(
    answer.frames.map(({ frame }) =>
      enterFrame(call, frame, depth + 1, () => askEveryFrame(call, question, frame, depth + 1)),
    ),
  );
  return [answer, ...inner.flatMap((visit) => ("value" in visit ? visit.value : []))];
}

/**
 * @param {FrameMark} mark
 * @param {string} url
 */
export function frameTitle({ name }, url) {
  return ["frame", name && JSON.stringify(name), URL.parse(url)?.host && `from ${URL.parse(url)?.host}`]
    .filter(Boolean)
    .join(" ");
}
