// What every action goes through: stand guard, aim, give input, settle, and report what it set off.

import { Failure } from "../failure.js";
import { advise, report } from "../happenings.js";
import { ownerOf } from "../makers.js";
import { noteAction } from "../network/download-causes.js";
import { pause, poll, whenAborted, within } from "../time.js";
import { TOP, Unreachable, ask, inTopViewport, placeFrame, unlessGone } from "./frames.js";
import { clickSteps, handsFor } from "./hands.js";
import { strokeFor } from "./keys.js";
import { explainFailure } from "./navigate.js";
import { settle } from "./settle.js";
import { captureThumbnail } from "./thumbnail.js";
import { watchOf } from "./watch.js";
/** @import { Point } from "../../content/base/tree.js" */
/** @import { Aim, Area } from "../../content/find/aim.js" */
/** @import { KeyStroke } from "../../content/input/synthetic-keyboard.js" */
/** @import { pageRequests } from "../../content/requests/index.js" */

/** @import { Call } from "../call.js" */

/** How long a moving element is given to come to rest, and a cover to fade away. */
const STEADYING_MS = 1000;
const UNCOVERING_MS = 250;
/** How long a busy page may take to receive a click that was sent. */
const HEARING_MS = 2000;
/** A page may put the caret in its place a moment after a field has got the focus. */
const BRIEF_TIMER_MS = 50;
const MOST_TRIES = 4;

/** @type {Protocol.Click & {action: "click"}} */
export const CLICK = { action: "click", button: "left", double: false, modifiers: [], holdMs: 0, repeat: 1 };

/**
 * @typedef {object} Needs
 * @property {boolean} [enabled]
 * @property {boolean} [press] No press may land elsewhere.
 * @property {Protocol.Stamp | null} [stamp]
 * @property {Protocol.Point | null} [point] Where exactly to point.
 */

export class Action {
  /** What the field or list holds afterwards. @type {string | undefined} */
  value;
  /** Whether the page changed or limited what was typed. */
  altered = false;
  /** How many clicks were made, if a repeat was cut short. @type {number | undefined} */
  times;
  /** The labels that `listOptions` found. @type {string[] | undefined} */
  options;
  /** Checks the effect once the page has settled. @type {(() => Promise<void>) | undefined} */
  verify;
  /** Whether a person would expect to see the page answer. */
  expectsAnswer = false;

  #hands;
  /** What the gate approved, until it has had input, which may well change it. @type {Protocol.Stamp | null} */
  #unchecked;
  #watch;
  #begun;
  #commits;
  #wantsThumbnail;
  /** @type {Protocol.Thumbnail | undefined} */
  #thumbnail;
  /** The top document as the action found it. @type {{url: string} | undefined} */
  #top;

  /**
   * @param {Call} call
   * @param {Protocol.Act} request
   */
  constructor(call, { stamp, thumbnail }) {
    this.call = call;
    this.stamp = this.#unchecked = stamp;
    /** The receiver. */
    this.node = stamp.identities[0].node;
    this.#hands = handsFor(call, this.node.frame);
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
   * Has the gate judge input to an element that the action came upon. Throws the refusal.
   * @param {Protocol.NodeId | null} node Null is the focus.
   * @param {Protocol.Verb} [verb]
   */
  async permit(node, verb = CLICK) {
    const at = await this.ask("locate", { node, verb });
    await this.call.askBridge({ kind: "approval", verb, at });
    return at.stamp;
  }

  /**
   * Gives input, and keeps the record of whether any has been sent.
   * @template T
   * @param {() => Promise<T>} input
   */
  async give(input) {
    const before = this.call.sent;
    if (before === "no") this.call.sent = "maybe";
    const result = await input().catch((thrown) => {
      const wasRefused = thrown instanceof Failure && ["bad_argument", "not_actionable"].includes(thrown.code);
      if (wasRefused) this.call.sent = before;
      throw thrown;
    });
    this.call.sent = "yes";
    this.#unchecked = null;
    return result;
  }

  /**
   * For input that leaves nothing behind, such as opening a list or giving a field the focus: it does not count as sent.
   * @template T
   * @param {() => Promise<T>} input
   */
  async prepare(input) {
    const before = this.call.sent;
    const result = await input();
    if (!this.hasLeft) this.call.sent = before;
    return result;
  }

  /** @param {Parameters<import("./hands.js").Hands["point"]>} steps */
  point(...steps) {
    return this.give(() => this.#hands.point(...steps));
  }

  /** @param {KeyStroke[]} strokes */
  keys(strokes) {
    return this.give(() => this.#hands.press(strokes));
  }

  /**
   * Presses a key of the action's own choosing. One that may set something off passes the gate first.
   * @param {string} key
   * @param {Protocol.Modifier[]} [modifiers]
   */
  async press(key, modifiers = []) {
    if (key === "Enter" || key === " ")
      await this.permit(null, { action: "press", chord: { key, modifiers }, repeat: 1 });
    await this.keys([strokeFor(key, modifiers)]);
  }

  /**
   * Stands guard in the target's document and the top one. Fails if the page no longer has what was approved.
   * @param {Protocol.NodeId} node
   * @param {Needs & {aim?: boolean}} [needs]
   */
  async begin(node, { aim = false, enabled = true, press = false, stamp = this.#unchecked, point = null } = {}) {
    const guarding = { first: !this.#top, synthetic: !this.call.trustedInput, answer: this.#watch.dialogAnswer };
    const begun = await this.ask("begin", { node, aim, enabled, press, stamp, point, ...guarding });
    this.#top ??= node.frame === TOP ? begun : await ask(this.call, TOP, "begin", { node: null, ...guarding });
    if (!aim) await this.#takeThumbnail(null);
    return begun.aim;
  }

  /**
   * Brings an element into view, waits for it to hold still, and returns where to point in its frame.
   * @param {Protocol.NodeId} node
   * @param {Needs} [needs]
   */
  async aim(node, needs) {
    const start = performance.now();
    /** @type {Area | undefined} */
    let before;
    for (;;) {
      const waited = performance.now() - start;
      try {
        const { point, area, moving, inner } = /** @type {Aim} */ (await this.begin(node, { ...needs, aim: true }));
        const isStill = !moving || (before && Math.abs(before.x - area.x) + Math.abs(before.y - area.y) < 0.1);
        if (isStill || waited > STEADYING_MS) {
          const place = await placeFrame(this.call, node.frame, point);
          await this.#takeThumbnail(inTopViewport(area, place));
          return { point, inner };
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
   * Clicks an element; any but the receiver passes the gate first. If the page shifts between the aiming and the press,
   * the press is swallowed and made again.
   * @param {Protocol.NodeId} node
   * @param {Protocol.Click} [manner]
   */
  async click(node, manner = CLICK) {
    const isOwn = [this.node, this.stamp.aim].some(({ index }) => index === node.index);
    let stamp = isOwn ? this.#unchecked : await this.permit(node);
    const before = this.call.sent;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const { point, inner } = await this.aim(node, { press: true, stamp, point: isOwn ? this.stamp.point : null });
      if (inner) {
        // A control inside the element would take the click.
        [node, stamp] = [inner, await this.permit(inner, { ...manner, action: "click" })];
        continue;
      }
      await this.point(clickSteps(point, manner), manner.modifiers);
      const look = async () => (this.hasLeft ? null : unlessGone(this.ask("missedTarget"), null));
      const miss = await poll(look, (now) => now !== "unheard", HEARING_MS, this.call.signal);
      if (!miss) return;
      if (miss === "unheard") {
        this.call.sent = "maybe";
        throw new Failure("not_actionable", "The page did not receive the whole click.", "See what it shows now.");
      }
      this.call.sent = before;
      // Some controls take another name under the pointer. Otherwise the next aim finds what has changed.
      if (miss === "renamed") stamp = await this.permit(node, { ...manner, action: "click" });
    }
    throw new Failure(
      "not_actionable",
      "The element keeps moving away from under the pointer, so it was not clicked.",
      "Wait for the page to calm down, or use press with Enter.",
    );
  }

  /** Waits for what the page does at once in answer to the input so far, but for no request and no long timer. */
  async letPageAnswer() {
    const isBusy = () => this.ask("awaitsBriefTimer", { longestMs: BRIEF_TIMER_MS });
    await poll(isBusy, (busy) => !busy, 4 * BRIEF_TIMER_MS, this.call.signal);
  }

  /** Waits for what the input so far has set off, for an action that has more to give. */
  async settle() {
    await settle(this.call, { inputFrame: this.hasLeft ? undefined : this.node.frame, begun: this.#begun });
  }

  /** @param {Area | null} target */
  async #takeThumbnail(target) {
    if (!this.#wantsThumbnail) return;
    this.#wantsThumbnail = false;
    this.#thumbnail = await captureThumbnail(this.call, target);
  }

  /**
   * @param {(action: Action) => Promise<void>} perform
   * @param {{hurry?: boolean}} [options]
   * @returns {Promise<Protocol.Acted>}
   */
  async run(perform, { hurry = false } = {}) {
    const watch = this.#watch;
    watch.beginAction(this.node.frame);
    noteAction(this.call.tabId);
    try {
      // Input that opens a dialog never comes back; the call is cancelled instead.
      await Promise.race([perform(this), whenAborted(this.call.signal)]).catch((thrown) => this.#forgiveIfLeft(thrown));
      if (this.call.sent === "maybe") this.call.sent = "yes";
      const inputEnd = performance.now();
      const inputFrame = watch.navigations.commits === this.#commits ? this.node.frame : undefined;
      watch.settled = null;
      const {
        page,
        mutated = false,
        heeded,
        hidden = false,
      } = await settle(this.call, { inputFrame, begun: this.#begun, hurry: hurry && !this.verify });
      const waitingMs = Math.round(performance.now() - inputEnd);
      const navigated = watch.navigations.commits !== this.#commits || page.url !== this.#top?.url;
      if (!this.hasLeft) await this.verify?.().catch((thrown) => this.#forgiveIfLeft(thrown));
      const heldPicker = await this.#end();
      const opened = await this.#reportOpenedTabs();
      if (watch.navigations.failed?.error && watch.navigations.failed.status === undefined)
        this.advise(explainFailure({ ...watch.navigations.failed, url: "The next page" }).message);
      if (heldPicker)
        this.advise(
          "This opens a file picker, which was held back. Give the files with browser_upload, on the same element.",
        );
      const answered =
        mutated ||
        heeded ||
        navigated ||
        heldPicker ||
        opened ||
        watch.navigations.begun !== this.#begun ||
        watch.noticed;
      if (this.expectsAnswer && !answered && !this.call.trustedInput && !hurry) this.advise(unansweredAdvice(hidden));
      return {
        page,
        navigated,
        mutated,
        value: this.value,
        altered: this.altered,
        times: this.times,
        options: this.options,
        waitingMs,
        thumbnail: this.#thumbnail,
      };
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
    const isInterruption =
      thrown instanceof Unreachable || (thrown instanceof Failure && ["internal", "page_gone"].includes(thrown.code));
    if (!this.#top || !isInterruption || this.call.signal.aborted) throw thrown;
    if (this.call.sent === "no") throw thrown;
    if (thrown instanceof Unreachable) return;
    if (!this.hasLeft) await this.#watch.news(200, this.call.signal);
    const frameIsGone =
      this.node.frame !== TOP &&
      (await this.ask("readBack", { node: this.node, expected: "" }).catch(() => null)) === null;
    if (!this.hasLeft && !frameIsGone) throw thrown;
  }

  /** Stands the guard down, even after a cancellation, and tells whether it held back a file picker. */
  async #end() {
    if (this.#watch.navigations.commits !== this.#commits) return false;
    const call = { tabId: this.call.tabId, signal: new AbortController().signal };
    const ends = [...new Set([this.node.frame, TOP])].map((frame) =>
      within(
        1000,
        ask(call, frame, "end").catch(() => false),
      ),
    );
    return (await Promise.all(ends)).includes(true);
  }

  async #reportOpenedTabs() {
    const opened = this.#watch.openedTabs.splice(0, 5);
    await Promise.all(
      opened.map(async (tabId) => {
        const look = () => browser.tabs.get(tabId).catch(() => null);
        const tab = await poll(
          look,
          (seen) => !seen || (seen.status === "complete" && seen.url !== "about:blank"),
          1500,
          this.call.signal,
        );
        if (!tab) return;
        const { url = "", title = "" } = tab;
        const shown = (await this.call.mayEnter(ownerOf(tab)))
          ? { url, title: title.toWellFormed() }
          : { url: URL.parse(ownerOf(tab))?.origin ?? "", title: "" };
        report(this.call.tabId, { kind: "newTab", tabId, ...shown });
      }),
    );
    return opened.length > 0;
  }
}

/** @param {boolean} hidden */
function unansweredAdvice(hidden) {
  const whileHidden = hidden
    ? " Some pages also draw nothing in a background tab: browser_navigate with activate shows it."
    : "";
  return `The page did not react. Input in this Firefox is synthetic, which some pages ignore; browser_launch with a profile gives real input.${whileHidden}`;
}
