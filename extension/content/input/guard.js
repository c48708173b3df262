// Stands by for the length of one action, to learn what it sets off and to catch what would hang it.
// Whatever it puts in the page is taken out again when the action ends.

import { activity } from "../base/activity.js";
import { advise, tellBackground } from "../base/notices.js";
import { noteRequests, replacePageFunction, runForPage } from "../base/page-functions.js";
import { cut } from "../base/text.js";
import { elementAt, focusedElement } from "../base/tree.js";
import { takesText } from "../see/forms.js";
import { enclosingControl } from "../see/roles.js";
import { Sight } from "../see/sight.js";
import { isDecorationOf, reaches } from "../find/aim.js";
import { compareWith } from "../find/stamp.js";
import { finishAnimations } from "./late-animations.js";
import { holdBackPrinting, namePermissionPrompts } from "./prompts.js";
import { announceFocus, beginAnnouncingFocus } from "./synthetic-focus.js";

/** Longer timers are not an answer to the action; nor are middling ones, once the page has answered. */
const LONGEST_TIMER_MS = 1000;
const LONGEST_FOLLOW_UP_MS = 400;
/** Enough for a short animation; one that never ends gets no more. */
const FRAMES_DRAWN = 20;
/** The guard stands down by itself if the action's end is never announced. */
const GUARD_MS = 15_000;

const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "dblclick",
  "auxclick",
  "contextmenu",
];

/** @typedef {{message: string, accept: boolean, text: string | null}} DialogAnswer */

export const guard = {
  active: false,
  /** @type {(() => void)[]} */
  undo: [],
  /** @type {Map<number, {delay: number, due: number, run: () => unknown}>} The timers that have yet to fire. */
  timers: new Map(),
  /** @type {Map<number, (time: number) => void>} */
  frameRequests: new Map(),
  framesLeft: 0,
  /** @type {Event[]} Events whose default action is to leave the page. */
  departures: [],
  /** @type {HTMLInputElement | null} The file input whose picker was held back. */
  picker: null,
  /** A box that is ticked, or a field that takes the focus, has answered without any change to the markup. */
  heeded: false,
  /** What the next press must land on. @type {{element: Element, identity?: Protocol.Identity} | null} */
  expected: null,
  /** What a press has landed on, until its release. @type {{element: Element, outlastedHandlers: boolean} | null} */
  pressed: null,
  /** Why the last press was swallowed. @type {"moved" | "renamed" | "replaced" | null} */
  missed: null,
  /** The events of the last click that have not arrived. @type {Set<string>} */
  unheard: new Set(),
  beganAt: 0,
  /** @type {Element | null} */
  focusedBefore: null,
  /** @type {Set<Element>} What stood around a list before it was opened. */
  shownBefore: new Set(),

  /**
   * @param {Element} target
   * @param {{synthetic: boolean, answer: DialogAnswer | null}} options
   */
  begin(target, { synthetic, answer }) {
    this.end();
    activity.beginAction(target);
    this.active = true;
    this.beganAt = performance.now();
    this.framesLeft = FRAMES_DRAWN;
    this.picker = null;
    this.focusedBefore = focusedElement();
    this.undo.push(beginAnnouncingFocus());
    const expiry = setTimeout(() => this.end(), GUARD_MS);
    this.undo.push(() => clearTimeout(expiry));
    for (const type of [
      "pointerover",
      "pointerdown",
      "pointerup",
      "click",
      "keydown",
      "keyup",
      "input",
      "change",
      "dragstart",
      "dragover",
      "drop",
    ]) {
      this.listen(window, type, () => (activity.inputAt = performance.now()));
    }
    for (const type of PRESS_EVENTS)
      this.listen(window, type, (event) => this.checkPress(/** @type {MouseEvent} */ (event)));
    this.listen(window, "mousedown", (event) => this.notePressHeld(/** @type {MouseEvent} */ (event)), false);
    this.listen(window, "change", () => (this.heeded = true));
    this.listen(window, "focusin", () => (this.heeded ||= takesText(focusedElement())));
    for (const root of new Set([window, target.getRootNode()])) {
      this.listen(root, "click", (event) => this.noteClick(event));
      this.listen(root, "submit", (event) => this.noteSubmit(event, synthetic));
    }
    if (window.navigation)
      this.listen(
        window.navigation,
        "navigate",
        (event) => Reflect.get(event, "destination").sameDocument || this.departures.push(event),
      );
    else this.listen(window, "beforeunload", (event) => this.departures.push(event));
    this.listen(window, "pagehide", () => this.end());
    // A tab that a script opens is heard of a moment later.
    this.intercept(window.wrappedJSObject, "open", (proceed) => (this.departures.push(new Event("open")), proceed()));
    this.noteTimers();
    const intercept = this.intercept.bind(this);
    if (synthetic) noteRequests(intercept);
    if (synthetic) holdBackPrinting(intercept);
    namePermissionPrompts(intercept);
    this.holdBackPickers();
    if (synthetic) this.answerDialogs(answer);
    if (document.hidden) this.noteFrameRequests();
  },

  end() {
    for (const undo of this.undo.splice(0).reverse()) undo();
    Object.assign(this, { active: false, heeded: false, expected: null, pressed: null, missed: null });
    this.unheard.clear();
    this.timers.clear();
    this.frameRequests.clear();
    this.shownBefore.clear();
    this.departures = [];
  },

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: Event) => unknown} listener
   */
  listen(target, type, listener, capture = true) {
    target.addEventListener(type, listener, capture);
    this.undo.push(() => target.removeEventListener(type, listener, capture));
  },

  /** @param {Parameters<typeof replacePageFunction>} replacing */
  intercept(...replacing) {
    this.undo.push(replacePageFunction(...replacing));
  },

  /** @param {MouseEvent} event */
  checkPress(event) {
    // A context menu takes the release for itself.
    if (event.type === "contextmenu" || event.type === "click") this.unheard.clear();
    else this.unheard.delete(event.type.replace("mouse", "pointer"));
    if (event.type === "pointerdown" && this.expected) {
      this.missed = whyMissed(elementAt(event.clientX, event.clientY), this.expected);
      this.pressed = this.missed ? null : { element: this.expected.element, outlastedHandlers: false };
      this.expected = null;
    } else if (event.type === "pointerup" && this.pressed) {
      // The page shifted under a button that was held down, so no click will come of it.
      if (this.pressed.outlastedHandlers && hasMovedFrom(this.pressed.element, event)) this.missed = "moved";
      this.pressed = null;
    }
    if (!this.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },

  /**
   * An element that the press itself moves has been answered, and must not be pressed again.
   * @param {MouseEvent} event
   */
  notePressHeld(event) {
    if (this.pressed)
      this.pressed.outlastedHandlers = !event.defaultPrevented && !hasMovedFrom(this.pressed.element, event);
  },

  noteTimers() {
    const page = window.wrappedJSObject;
    this.intercept(page, "setTimeout", (proceed, _, args) => {
      const id = proceed();
      const delay = typeof args[1] === "number" ? args[1] : 0;
      if (delay <= LONGEST_TIMER_MS && this.timers.size < 200 && activity.isAnsweringInput()) {
        const [callback, , ...rest] = args;
        if (typeof callback === "function")
          this.timers.set(id, { delay, due: performance.now() + delay, run: () => callback(...rest) });
        // This one fires right after the page's, however much the tab is throttled.
        setTimeout(() => this.timers.delete(id), delay);
      }
      return id;
    });
    this.intercept(page, "clearTimeout", (proceed, _, [id]) => {
      this.timers.delete(id);
      return proceed();
    });
  },

  /** A hidden tab gets a frame every few seconds at best, and much of what a click opens waits for one. */
  noteFrameRequests() {
    const page = window.wrappedJSObject;
    this.intercept(page, "requestAnimationFrame", (proceed, _, [callback]) => {
      const id = proceed();
      if (this.framesLeft === 0) return id;
      this.frameRequests.set(id, callback);
      requestAnimationFrame(() => this.frameRequests.delete(id));
      return id;
    });
    this.intercept(page, "cancelAnimationFrame", (proceed, _, [id]) => {
      this.frameRequests.delete(id);
      return proceed();
    });
  },

  /** Runs the action's timers, frame callbacks and animations that a hidden tab is holding back. */
  catchUp() {
    if (!this.active || !document.hidden) return;
    for (const [id, { due, run }] of [...this.timers]) {
      if (due > performance.now() || !this.timers.delete(id)) continue;
      clearTimeout(id);
      runForPage(run);
    }
    if (this.frameRequests.size > 0) this.framesLeft = Math.max(0, this.framesLeft - 1);
    for (const [id, callback] of [...this.frameRequests]) {
      if (!this.frameRequests.delete(id)) continue;
      cancelAnimationFrame(id);
      runForPage(() => callback(performance.now()));
    }
    finishAnimations();
    announceFocus();
  },

  awaitsTimer() {
    return (
      this.frameRequests.size > 0 ||
      [...this.timers.values()].some(({ delay }) => delay <= LONGEST_FOLLOW_UP_MS || !activity.mutated)
    );
  },

  /** @param {Event} event */
  noteClick(event) {
    const path = event.composedPath();
    if (path[0] instanceof HTMLInputElement && path[0].type === "file") this.holdBack(path[0], event);
    const link = path.find((step) => step instanceof HTMLAnchorElement && /^https?:/.test(step.href));
    if (
      link instanceof HTMLAnchorElement &&
      !(link.href.includes("#") && link.href.split("#")[0] === location.href.split("#")[0])
    ) {
      this.departures.push(event);
    }
  },

  /**
   * @param {Event} event
   * @param {boolean} synthetic
   */
  noteSubmit(event, synthetic) {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form.method === "dialog") return;
    this.departures.push(event);
    // Firefox would block the new tab as a popup.
    if (!synthetic || form.target !== "_blank") return;
    form.target = "_self";
    this.undo.push(() => (form.target = "_blank"));
  },

  isLeaving() {
    return this.departures.some((event) => !event.defaultPrevented);
  },

  /**
   * @param {HTMLInputElement} input
   * @param {Event} [click]
   */
  holdBack(input, click) {
    click?.preventDefault();
    this.picker = input;
  },

  /** A native file picker would wait for a person. Inputs outside the document raise no event that reaches the window. */
  holdBackPickers() {
    const { prototype } = window.wrappedJSObject.HTMLInputElement;
    for (const name of ["click", "showPicker"]) {
      this.intercept(prototype, name, (proceed, self) => {
        const input = XPCNativeWrapper(self);
        if (!(input instanceof HTMLInputElement) || input.type !== "file") return proceed();
        if (name === "showPicker") return this.holdBack(input);
        this.listen(input, "click", (event) => this.holdBack(input, event));
        return proceed();
      });
    }
  },

  /**
   * An extension cannot answer a real dialog, so none may open.
   * @param {DialogAnswer | null} answer
   */
  answerDialogs(answer) {
    const page = window.wrappedJSObject;
    for (const type of ["alert", "confirm", "prompt"]) {
      this.intercept(page, type, (_, __, [asked, suggestion]) => {
        const message = cut(String(asked ?? ""), 2000);
        const given = answer?.message === message ? answer : null;
        if (given) {
          answer = null;
          tellBackground({ answerUsed: true });
        }
        const accepted = given?.accept ?? false;
        tellBackground({ happening: { kind: "dialog", dialog: { type, message }, accepted } });
        if (type === "prompt") return accepted ? (given?.text ?? String(suggestion ?? "")) : null;
        return type === "confirm" ? accepted : undefined;
      });
    }
    this.intercept(page, "open", (proceed) => {
      const opened = proceed();
      if (!opened)
        advise(
          "The page tried to open a window, which Firefox allows only after a real click. Use the dedicated profile for this step, or ask the user to click.",
        );
      return opened;
    });
  },
};

/**
 * Whether a click on it may go to another document, or to a picker of Firefox's own.
 * @param {Element} element
 */
export function swallowsPointer(element) {
  const takers = "iframe, frame, object, embed, select, video, audio, :disabled";
  return element.matches(takers) || element.querySelector(takers) !== null;
}

/**
 * @param {Element} element
 * @param {MouseEvent} pointer
 */
function hasMovedFrom(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom, width } = element.getBoundingClientRect();
  return width > 0 && (x < left - 1 || x > right + 1 || y < top - 1 || y > bottom + 1);
}

/**
 * @param {Element | null} hit
 * @param {{element: Element, identity?: Protocol.Identity}} expected
 */
function whyMissed(hit, { element, identity }) {
  const isRedrawn = !element.isConnected;
  if (!hit || !(isRedrawn || reaches(hit, element) || isDecorationOf(hit, element))) return "moved";
  if (!identity) return null;
  const likeness = compareWith(identity, isRedrawn ? (enclosingControl(hit, new Sight()) ?? hit) : undefined);
  return likeness === "same" ? null : likeness;
}
