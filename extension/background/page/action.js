// What every action goes through: stand guard, aim, give input, settle, and report what it set off.

import { Failure } from "../failure.js";
import { advise, report } from "../happenings.js";
import { pause, poll, whenAborted, within } from "../time.js";
import { TOP, Unreachable, ask, inTopViewport, placeFrame, unlessGone } from "./frames.js";
import { clickSteps, handsFor } from "./hands.js";
import { parseChord } from "./keys.js";
import { explainFailure } from "./navigate.js";
import { captureThumbnail } from "./screenshot.js";
import { settle } from "./settle.js";
import { watchOf } from "./watch.js";

/** @import { Call } from "../call.js" */

/** How long a moving element is given to come to rest, and a cover to fade away. */
const STEADYING_MS = 1000;
const UNCOVERING_MS = 250;
const MOST_TRIES = 4;

export class Action {
  /** What the field or list holds afterwards. @type {string | undefined} */
  value;
  /** Whether the page changed or limited what was typed. */
  altered = false;
  /** How many clicks were made, if a repeat was cut short. @type {number | undefined} */
  times;
  /** Checks the effect once the page has settled. @type {(() => Promise<void>) | undefined} */
  verify;
  /** Whether a person would expect to see the page answer. */
  expectsAnswer = false;

  #watch;
  #begun;
  #commits;
  #wantsThumbnail;
  /** @type {Promise<Protocol.Thumbnail | undefined> | undefined} */
  #thumbnail;
  /** The top document as the action found it. @type {{url: string, viewport: {width: number, height: number}} | undefined} */
  #top;

  /**
   * @param {Call} call
   * @param {Protocol.NodeId} node
   * @param {boolean} thumbnail
   */
  constructor(call, node, thumbnail) {
    this.call = call;
    this.node = node;
    this.hands = handsFor(call, node.frame);
    this.#watch = watchOf(call.tabId);
    this.#begun = this.#watch.navigations.begun;
    this.#commits = this.#watch.navigations.commits;
    this.#wantsThumbnail = thumbnail;
  }

  /**
   * Asks the target's document.
   * @template {keyof typeof pageRequests} Name
   * @param {Name} name
   * @param {Parameters<(typeof pageRequests)[Name]>[0]} [params]
   */
  ask(name, params) {
    return ask(this.call, this.node.frame, name, params);
  }

  /** Whether the top document has been left, or is being left. */
  get hasLeft() {
    return this.#watch.navigations.pending !== null || this.#watch.navigations.commits !== this.#commits;
  }

  /** @param {string} text */
  advise(text) {
    advise(this.call, text);
  }

  /**
   * Stands guard in the target's document and the top one.
   * @param {Protocol.NodeId} node
   * @param {{aim?: boolean, enabled?: boolean, press?: boolean}} [needs]
   */
  async begin(node, { aim = false, enabled = true, press = false } = {}) {
    const guarding = { first: !this.#top, synthetic: !this.call.trustedInput, answer: this.#watch.dialogAnswer };
    const begun = await this.ask("begin", { node, aim, enabled, press, ...guarding });
    this.#top ??= node.frame === TOP ? begun : await ask(this.call, TOP, "begin", { node: null, ...guarding });
    if (!aim) this.#takeThumbnail(null);
    return begun.aim;
  }

  /**
   * Brings an element into view, waits for it to hold still, and returns where to point in its frame.
   * @param {Protocol.NodeId} node
   * @param {{enabled?: boolean, press?: boolean}} [needs]
   */
  async aim(node, needs) {
    const start = performance.now();
    /** @type {Area | undefined} */
    let before;
    for (;;) {
      const waited = performance.now() - start;
      try {
        const { point, area, moving } = /** @type {Aim} */ (await this.begin(node, { ...needs, aim: true }));
        const isStill = !moving || (before && Math.abs(before.x - area.x) + Math.abs(before.y - area.y) < 0.1);
        if (isStill || waited > STEADYING_MS) {
          const place = await placeFrame(this.call, node.frame, point);
          this.#takeThumbnail(inTopViewport(area, place));
          return point;
        }
        before = area;
      } catch (thrown) {
        if (!(thrown instanceof Failure) || thrown.code !== "not_actionable" || waited > UNCOVERING_MS) throw thrown;
      }
      await pause(50, this.call.signal);
    }
  }

  /**
   * A point of the top viewport, in the target's frame.
   * @param {Point} point
   */
  async inOwnFrame({ x, y }) {
    const place = await placeFrame(this.call, this.node.frame, null);
    return { x: (x - place.x) / place.scale, y: (y - place.y) / place.scale };
  }

  /**
   * Clicks an element. If the page shifts between the aiming and the press, the press is swallowed and made again.
   * @param {Protocol.NodeId} node
   * @param {{button?: number, count?: number}} [manner]
   */
  async click(node, manner) {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      await this.hands.point(clickSteps(await this.aim(node, { press: true }), manner));
      if (this.hasLeft || !(await unlessGone(this.ask("missedTarget"), false))) return;
    }
    throw new Failure("not_actionable", "The element keeps moving away from under the pointer, so it was not clicked.", "Wait for the page to calm down, or use press with Enter.");
  }

  /** @param {string} chord */
  press(chord) {
    return this.hands.press([parseChord(chord)]);
  }

  /** @param {Area | null} target */
  #takeThumbnail(target) {
    if (this.#wantsThumbnail && this.#top) this.#thumbnail ??= captureThumbnail(this.call, this.#top.viewport, target);
  }

  /**
   * @param {(action: Action) => Promise<void>} perform
   * @param {{hurry?: boolean}} [options]
   * @returns {Promise<Protocol.Acted>}
   */
  async run(perform, { hurry = false } = {}) {
    const watch = this.#watch;
    watch.beginAction(this.node.frame);
    try {
      // Input that opens a dialog never comes back; the call is cancelled instead.
      await Promise.race([perform(this), whenAborted(this.call.signal)]).catch((thrown) => this.#forgiveIfLeft(thrown));
      const inputEnd = performance.now();
      const inputFrame = watch.navigations.commits === this.#commits ? this.node.frame : undefined;
      watch.settled = null;
      const { page, mutated = false, heeded, hidden = false } = await settle(this.call, { inputFrame, begun: this.#begun, hurry: hurry && !this.verify });
      const waitingMs = Math.round(performance.now() - inputEnd);
      const navigated = watch.navigations.commits !== this.#commits || page.url !== this.#top?.url;
      if (!this.hasLeft) await this.verify?.().catch((thrown) => this.#forgiveIfLeft(thrown));
      const heldPicker = await this.#end();
      const opened = await this.#reportOpenedTabs();
      if (watch.navigations.failed?.error && watch.navigations.failed.status === undefined) this.advise(explainFailure({ ...watch.navigations.failed, url: "The next page" }).message);
      if (heldPicker) this.advise("This opens a file picker, which was held back. Give the files with browser_upload, on the same element.");
      const answered = mutated || heeded || navigated || heldPicker || opened || watch.navigations.begun !== this.#begun || watch.noticed;
      if (this.expectsAnswer && !answered && !this.call.trustedInput && !hurry) this.advise(unansweredAdvice(hidden));
      return { page, navigated, mutated, value: this.value, altered: this.altered, times: this.times, waitingMs, thumbnail: await this.#thumbnail };
    } catch (thrown) {
      this.#end().catch(() => {});
      throw thrown;
    } finally {
      watch.actingIn = null;
    }
  }

  /**
   * Input that makes the page leave may be cut short by that, and has done its job all the same.
   * @param {unknown} thrown
   */
  async #forgiveIfLeft(thrown) {
    const isInterruption = thrown instanceof Unreachable || (thrown instanceof Failure && ["internal", "page_gone"].includes(thrown.code));
    if (!this.#top || !isInterruption || this.call.signal.aborted) throw thrown;
    if (thrown instanceof Unreachable) return;
    if (!this.hasLeft) await this.#watch.news(200, this.call.signal);
    const frameIsGone = this.node.frame !== TOP && (await this.ask("readBack", { node: this.node, expected: "" }).catch(() => null)) === null;
    if (!this.hasLeft && !frameIsGone) throw thrown;
  }

  /** Stands the guard down, even after a cancellation, and tells whether it held back a file picker. */
  async #end() {
    if (this.#watch.navigations.commits !== this.#commits) return false;
    const call = { tabId: this.call.tabId, signal: new AbortController().signal };
    const ends = [...new Set([this.node.frame, TOP])].map((frame) => within(1000, ask(call, frame, "end").catch(() => false)));
    return (await Promise.all(ends)).includes(true);
  }

  async #reportOpenedTabs() {
    const opened = this.#watch.openedTabs.splice(0, 5);
    await Promise.all(opened.map(async (tabId) => {
      const look = () => browser.tabs.get(tabId).catch(() => null);
      const tab = await poll(look, (seen) => !seen || (seen.status === "complete" && seen.url !== "about:blank"), 1500, this.call.signal);
      if (!tab) return;
      const { url = "", title = "" } = tab;
      const shown = this.call.mayEnter(url) ? { url, title: title.toWellFormed() } : { url: URL.parse(url)?.origin ?? "", title: "" };
      report(this.call.tabId, { kind: "newTab", tabId, ...shown });
    }));
    return opened.length > 0;
  }
}

/** @param {boolean} hidden */
function unansweredAdvice(hidden) {
  const whileHidden = hidden ? " Some pages also draw nothing in a background tab: browser_navigate with activate shows it." : "";
  return `The page did not react. Input in this Firefox is synthetic, which some pages ignore; browser_launch with a profile gives real input.${whileHidden}`;
}
