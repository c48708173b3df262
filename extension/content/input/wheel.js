// Panes that have no scroll bar of Firefox's, and move their content themselves when the wheel turns.

import { elementFor, nodeFor } from "../base/handles.js";
import { closestWhere, elementAt, holds, pageRoot } from "../base/tree.js";
import { canScroll } from "../see/panes.js";
import { drawnAs } from "../see/roles.js";
import { Sight } from "../see/sight.js";

/**
 * The box around an element that cuts its content off, if that comes before any pane that scrolls natively.
 * @param {Element | null} target Null is the middle of the viewport.
 * @param {boolean} sideways
 */
export function wheelPaneAround(target, sideways) {
  const start = target ? (drawnAs(target, new Sight()) ?? target) : elementAt(innerWidth / 2, innerHeight / 2);
  const clips = (/** @type {Element} */ box) =>
    box.clientHeight > 40 && /hidden|clip/.test(getComputedStyle(box)[sideways ? "overflowX" : "overflowY"]);
  const pane = closestWhere(start, (box) => holds(box, pageRoot()) || canScroll(box, sideways) || clips(box));
  return pane && !holds(pane, pageRoot()) && !canScroll(pane, sideways) ? nodeFor(pane) : null;
}

/**
 * Turns the wheel by about one screen over the middle of a pane.
 * @param {{node: Protocol.NodeId, direction: Protocol.Direction}} request
 * @returns {boolean} Whether the page took the turn for itself.
 */
export function turnWheel({ node, direction }) {
  const pane = elementFor(node);
  pane.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { left, top, width, height } = pane.getBoundingClientRect();
  const point = { clientX: left + width / 2, clientY: top + height / 2 };
  const hit = elementAt(point.clientX, point.clientY);
  const deltaX = { left: -0.9, right: 0.9, up: 0, down: 0 }[direction] * width;
  const deltaY = { left: 0, right: 0, up: -0.9, down: 0.9 }[direction] * height;
  const turn = { bubbles: true, cancelable: true, composed: true, view: window, ...point, deltaX, deltaY };
  return !(hit && holds(pane, hit) ? hit : pane).dispatchEvent(new WheelEvent("wheel", turn));
}
