// The lists and calendars that float beside a field once it has been clicked or typed into.

import { activity } from "../base/activity.js";
import { elementIfPresent, nodeFor } from "../base/handles.js";
import { closest } from "../base/queries.js";
import {
  closestWhere,
  elementAt,
  holds,
  isFrame,
  outermostOf,
  pageRoot,
  parentOf,
  referencedBy,
} from "../base/tree.js";
import { floats } from "../see/overlays.js";
import { enclosingControl } from "../see/roles.js";
import { Sight } from "../see/sight.js";
import { guard } from "./guard.js";

/** How far from its field a popup may begin, in pixels. */
const POPUP_GAP = 50;
const MOST_EXAMINED = 1500;

/** @param {DOMRect} box */
function fillsViewport({ width, height }) {
  return width > innerWidth * 0.9 && height > innerHeight * 0.9;
}

/**
 * @param {Element} layer
 * @param {DOMRect} own The field's box.
 */
function hangsFrom(layer, own) {
  const box = layer.getBoundingClientRect();
  if (box.width < 30 || box.height < 15 || fillsViewport(box)) return false;
  const gap = Math.max(box.top - own.bottom, own.top - box.bottom, box.left - own.right, own.left - box.right);
  // A placeholder or a floating label stays on its field.
  const sticksOut = box.bottom > own.bottom + 14 || box.top < own.top - 24;
  return layer.matches("dialog, [role=dialog]") || (gap < POPUP_GAP && sticksOut);
}

/**
 * What the action has brought up beside a field.
 * @param {Element} field
 * @param {Sight} sight
 */
export function popupsOf(field, sight) {
  activity.watch();
  guard.catchUp();
  const named = [...referencedBy(field, "aria-controls"), ...referencedBy(field, "aria-owns")];
  /** @type {Set<Element>} */
  const candidates = new Set();
  for (const changed of [...named, ...activity.touched]) {
    if (!changed.isConnected || holds(changed, pageRoot()) || candidates.size > MOST_EXAMINED) continue;
    closestWhere(changed, (around) => holds(around, field) || void candidates.add(around));
    const inner = changed.getElementsByTagName("*");
    for (let index = 0; index < 100 && index < inner.length; index++) candidates.add(inner[index]);
  }
  const own = field.getBoundingClientRect();
  const popups = [...candidates].filter(
    (layer) => floats(layer) && hangsFrom(layer, own) && !holds(layer, field) && sight.shows(layer),
  );
  return outermostOf(popups);
}

/**
 * A place where a click does nothing but close what is open: the bare ground around the field, or a popup's backdrop.
 * It lies inside any box that holds the field, which a click outside would close too.
 * @param {{node: Protocol.NodeId}} request
 */
export function pointAway({ node }) {
  const field = elementIfPresent(node);
  if (!field) return null;
  const sight = new Sight();
  const isRoomy = (/** @type {Element} */ layer) => layer.clientHeight > field.clientHeight + 40;
  const layer = closestWhere(
    parentOf(field),
    (around) => around.matches("dialog, [role=dialog]") || (floats(around) && isRoomy(around)),
  );
  const { left, top, right, bottom } = layer?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  const shares = [0.5, 0.3, 0.7, 0.15, 0.85, 0.03, 0.97];
  const points = shares.flatMap((down) =>
    shares.map((across) => ({
      x: Math.floor(left + (right - left) * across),
      y: Math.floor(top + (bottom - top) * down),
    })),
  );
  for (const point of points) {
    const hit = elementAt(point.x, point.y);
    if (!hit || isFrame(hit) || hit === field) continue;
    const isBackdrop = floats(hit) && fillsViewport(hit.getBoundingClientRect());
    const isGround =
      holds(hit, field) && !isBackdrop && !closest(hit, "label, tr, [role=row]") && !enclosingControl(hit, sight);
    if (isGround || (isBackdrop && !holds(hit, field))) return { node: nodeFor(hit), point };
  }
  return null;
}
