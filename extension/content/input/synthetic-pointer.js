// A mouse made of events, for the everyday profile, where there is no trusted input.

import { FRAME_ID } from "../base/handles.js";
import { advise, tellBackground } from "../base/notices.js";
import { closest } from "../base/queries.js";
import { closestWhere, elementAt, parentOf, rootElement } from "../base/tree.js";
import { FOCUSABLE } from "../see/forms.js";
import { guard } from "./guard.js";
import { announceFocus, moveFocus } from "./synthetic-focus.js";
/** @import { Point } from "../base/tree.js" */

export const syntheticPointer = {
  /** @type {Element | null} */
  over: null,
  /** @type {Element | null} */
  pressed: null,
  point: { x: 0, y: 0 },
  buttons: 0,
  /** @type {string[]} */
  modifiers: [],
  /** A cancelled `pointerdown` holds back the mouse events until the button is released. */
  mouseEventsHeld: false,

  /**
   * @param {Element} target
   * @param {string} type
   * @param {MouseEventInit} [details]
   * @returns {boolean} Whether the default action should follow.
   */
  fire(target, type, details) {
    const crossing = type.endsWith("enter") || type.endsWith("leave");
    const { x, y } = this.point;
    const init = {
      bubbles: !crossing,
      cancelable: !crossing,
      composed: !crossing,
      view: window,
      buttons: this.buttons,
      clientX: x,
      clientY: y,
      screenX: x + screenX,
      screenY: y + screenY,
      ...modifierFlags(this.modifiers),
      ...details,
    };
    const pointer = { pointerId: 0, pointerType: "mouse", isPrimary: true, pressure: this.buttons ? 0.5 : 0 };
    const isMouseEvent = type.startsWith("mouse") || type === "dblclick";
    const proceeds = target.dispatchEvent(
      isMouseEvent ? new MouseEvent(type, init) : new PointerEvent(type, { ...init, ...pointer }),
    );
    announceFocus();
    return proceeds;
  },

  /** @param {Point} point */
  move(point) {
    this.point = point;
    const target = elementAt(point.x, point.y) ?? rootElement();
    const previous = this.over?.isConnected ? this.over : null;
    this.over = target;
    if (target !== previous) {
      const left = lineage(previous);
      const entered = lineage(target);
      for (const kind of ["pointer", "mouse"]) {
        if (previous) this.fire(previous, `${kind}out`, { relatedTarget: target });
        for (const element of left.difference(entered)) this.fire(element, `${kind}leave`, { relatedTarget: target });
        this.fire(target, `${kind}over`, { relatedTarget: previous });
        for (const element of [...entered.difference(left)].reverse())
          this.fire(element, `${kind}enter`, { relatedTarget: previous });
      }
    }
    this.fire(target, "pointermove", { button: -1 });
    if (!this.mouseEventsHeld) this.fire(target, "mousemove");
  },

  /**
   * @param {number} button
   * @param {number} detail Which click in a row this is.
   */
  down(button, detail) {
    const target = elementAt(this.point.x, this.point.y) ?? rootElement();
    this.pressed = target;
    this.buttons = button === 2 ? 2 : 1;
    this.mouseEventsHeld = !this.fire(target, "pointerdown", { button });
    if (this.mouseEventsHeld || this.fire(target, "mousedown", { button, detail })) {
      moveFocus(closestWhere(target, (element) => element.matches(FOCUSABLE)));
    }
    if (button === 2) this.fire(target, "contextmenu", { button });
  },

  /**
   * @param {number} button
   * @param {number} detail
   */
  up(button, detail) {
    const target = elementAt(this.point.x, this.point.y) ?? rootElement();
    this.buttons = 0;
    this.fire(target, "pointerup", { button });
    if (!this.mouseEventsHeld) this.fire(target, "mouseup", { button, detail });
    this.mouseEventsHeld = false;
    const pressed = lineage(this.pressed?.isConnected ? this.pressed : null);
    const clicked = closestWhere(target, (element) => pressed.has(element));
    if (!clicked || button !== 0 || closest(clicked, ":is(button, input, select, textarea):disabled")) return;
    clickFollowingLinks(clicked, () => this.fire(clicked, "click", { detail }));
    if (detail === 2) this.fire(clicked, "dblclick", { detail });
  },
};

/** @param {string[]} held */
export function modifierFlags(held) {
  const [shiftKey, ctrlKey, altKey, metaKey] = ["Shift", "Control", "Alt", "Meta"].map((key) => held.includes(key));
  return { shiftKey, ctrlKey, altKey, metaKey };
}

/**
 * An element and its ancestors, innermost first.
 * @param {Element | null} element
 */
function lineage(element) {
  /** @type {Set<Element>} */
  const elements = new Set();
  for (; element; element = parentOf(element)) elements.add(element);
  return elements;
}

/**
 * Makes a synthetic click. Firefox lets it open no tab and leave no frame, so such a link is followed in this tab.
 * @param {Element} target
 * @param {() => boolean} dispatch Returns whether the default action is to follow.
 */
export function clickFollowingLinks(target, dispatch) {
  const link = closestWhere(target, (element) => element instanceof HTMLAnchorElement && /^https?:/.test(element.href));
  if (!(link instanceof HTMLAnchorElement) || link.hasAttribute("download")) return void dispatch();
  const name = link.target || (document.querySelector("base[target]")?.getAttribute("target") ?? "");
  const leavesFrame = FRAME_ID !== 0 && (name === "_top" || (name === "_parent" && window.parent === window.top));
  const opensTab =
    name === "_blank" || (FRAME_ID === 0 && /^[^_]/.test(name) && document.getElementsByName(name).length === 0);
  if (!leavesFrame && !opensTab) return void dispatch();

  let wanted = false;
  const takeOver = (/** @type {Event} */ event) => {
    wanted = !event.defaultPrevented;
    event.preventDefault();
  };
  addEventListener("click", takeOver);
  const unhindered = dispatch();
  removeEventListener("click", takeOver);
  if (!wanted && !unhindered) return;
  guard.departures.push(new Event("follow"));
  tellBackground({ follow: link.href });
  if (opensTab) advise("The link asks for a new tab, and was opened in this one. browser_navigate with back returns.");
}
