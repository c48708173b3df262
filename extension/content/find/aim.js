// Finds the point at which a click reaches an element, or says why there is none.

import { activity } from "../base/activity.js";
import { dom } from "../base/dom.js";
import { elementFor, elementIfPresent, frameElementFor, markFrame, nodeFor, Refusal } from "../base/handles.js";
import { cornersOf } from "../base/image-maps.js";
import { closest, runningAnimations, textIn } from "../base/queries.js";
import { closestWhere, elementAt, focusedElement, holds, isFrame, pageRoot, pageScroller } from "../base/tree.js";
import { BlockReader } from "../see/blocks.js";
import { describeControl, describeElement, isDisabled } from "../see/controls.js";
import { openModal } from "../see/overlays.js";
import { paneAround } from "../see/panes.js";
import { componentOf, CONTROL_SELECTOR, drawnAs, enclosingControl, pictureOf, semanticRole } from "../see/roles.js";
import { Sight } from "../see/sight.js";
/** @import { Point } from "../base/tree.js" */

/**
 * @param {Element} element
 * @param {string} problem
 * @param {string} next
 */
export function notActionable(element, problem, next) {
  return new Refusal("not_actionable", problem, next, [describeElement(element, new Sight())]);
}

/**
 * The boxes in which an element is drawn: one a line for a link that wraps, and its content's if it has none.
 * @param {Element} element
 */
function boxesOf(element) {
  const sized = (/** @type {DOMRectList} */ boxes) => [...boxes].filter(({ width, height }) => width > 0 && height > 0);
  if (element instanceof HTMLAreaElement) return boxesOfArea(element);
  const own = sized(element.getClientRects());
  if (own.length > 0) return own;
  const range = new Range();
  range.selectNodeContents(element);
  return sized(range.getClientRects());
}

/**
 * The box around an area of an image map.
 * @param {HTMLAreaElement} area
 */
function boxesOfArea(area) {
  const picture = pictureOf(area, new Sight())?.getBoundingClientRect();
  const box = cornersOf(area)?.box;
  if (!picture || !box) return picture ? [picture] : [];
  return [new DOMRect(picture.x + box.x, picture.y + box.y, box.width, box.height)];
}

/** Where in a box to try a click, as shares of its width and height. */
const USUAL_SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.05, 0.1],
  [0.95, 0.9],
];
/** A shape may fill little of its box, as a ring or an L does. */
const SPOTS_IN_SHAPE = [
  ...USUAL_SPOTS,
  ...Array.from({ length: 225 }, (_, at) => [((at % 15) + 0.5) / 15, (Math.floor(at / 15) + 0.5) / 15]),
];

/**
 * Whether a click on `hit` counts as one on `target`.
 * @param {Element | null} hit
 * @param {Element} target
 */
export function reaches(hit, target) {
  if (!hit) return false;
  if (holds(target, hit)) return true;
  // A component may take the clicks for its one control.
  if (hit === componentOf(target)) {
    const [whole, own] = [dom.box(hit), dom.box(target)];
    const fillsIt = own.width * own.height > (whole.width * whole.height) / 2;
    return fillsIt && getComputedStyle(target).pointerEvents === "none" && !isDisabled(target);
  }
  const label = closestWhere(hit, (element) => element.localName === "label");
  return label instanceof HTMLLabelElement && label.control === target && !closest(hit, "a[href], button");
}

/**
 * Whether `hit` is part of the same widget: a painted box, a placeholder or the element that takes the events.
 * @param {Element} hit
 * @param {Element} target
 */
export function isDecorationOf(hit, target) {
  const own = target.getBoundingClientRect();
  const { width, height } = hit.getBoundingClientRect();
  if (holds(hit, target))
    return getComputedStyle(target).pointerEvents === "none" ? !semanticRole(target) : own.width < 8;
  const isField = target.matches("input, textarea, select, [contenteditable]");
  const isNear =
    holds(target.parentElement?.parentElement, hit) &&
    height <= own.height + 40 &&
    (own.width < 8 || width <= own.width + 80);
  return Boolean(isField && isNear && !closest(hit, CONTROL_SELECTOR));
}

/**
 * @param {Element} target
 * @returns {{point: Point} | {cover: Element | null}}
 */
function probe(target) {
  /** @type {Element | null} */
  let cover = null;
  /** @type {Point | null} */
  let secondBest = null;
  for (const box of boxesOf(target).slice(0, 8)) {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (right <= left || bottom <= top) continue;
    for (const [across, down] of target.matches("area, svg *") ? SPOTS_IN_SHAPE : USUAL_SPOTS) {
      const point = { x: Math.floor(left + (right - left) * across), y: Math.floor(top + (bottom - top) * down) };
      const hit = elementAt(point.x, point.y);
      if (hit === target && target.localName === "area" && isOnEdge(target, point)) secondBest ??= point;
      else if (hit && reaches(hit, target)) {
        // A button inside a row would take the click that is meant for the row.
        const inner = hit === target ? null : closest(hit, CONTROL_SELECTOR);
        if (!inner || inner === target || !holds(target, inner) || textIn(inner) === textIn(target)) return { point };
        secondBest ??= point;
      } else if (hit && isDecorationOf(hit, target)) secondBest ??= point;
      else cover ??= hit;
    }
  }
  return secondBest ? { point: secondBest } : { cover };
}

/**
 * Firefox may give a point on an area's outline to its neighbour.
 * @param {Element} area
 * @param {Point} point
 */
function isOnEdge(area, { x, y }) {
  return [-2, 2].some((step) => elementAt(x + step, y) !== area || elementAt(x, y + step) !== area);
}

/** @param {Element} element */
function isMoving(element) {
  return runningAnimations().some(({ effect }) => {
    if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) return false;
    return (
      holds(effect.target, element) &&
      movesThings(effect, /transform|translate|scale|top|left|right|bottom|margin|height|width/i)
    );
  });
}

/**
 * @param {KeyframeEffect} effect
 * @param {RegExp} properties
 */
export function movesThings(effect, properties) {
  return effect
    .getKeyframes()
    .some((frame) => Object.keys(frame).some((name) => !/color/i.test(name) && properties.test(name)));
}

/**
 * @typedef {object} Aim
 * @property {Point} point
 * @property {Area} area The element's box.
 * @property {boolean} moving
 * @property {Protocol.NodeId} [inner] A control inside the element that would take a click at that point.
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * Scrolls the element into view if need be, and finds where to point.
 * @param {Element} element
 * @returns {Aim}
 */
export function aimAt(element) {
  const sight = new Sight();
  const target = drawnAs(element, sight);
  if (
    closestWhere(element, (around) => around.hasAttribute("inert") || around.matches(":modal"))?.hasAttribute("inert")
  ) {
    throw notActionable(
      element,
      "The element is inert: the page has put it out of reach.",
      "Finish or close what is in front of it first.",
    );
  }
  /** @type {Element | null} */
  let cover = null;
  // Content that fades in as it is scrolled to gets its chance; so does one that a sticky bar hides in the middle.
  for (const block of /** @type {const} */ ([null, "center", "end", "start", "gap"])) {
    const scrolled = (target instanceof HTMLAreaElement && pictureOf(target, sight)) || (target ?? element);
    if (block === "gap") scrollBetweenBars(scrolled);
    else if (block) scrolled.scrollIntoView({ block, inline: "center", behavior: "instant" });
    if (!target) {
      if (block || !sight.of(element)?.faded) break;
      continue;
    }
    const result = probe(target);
    if ("point" in result) {
      const { x, y, width, height } = target.getBoundingClientRect();
      return {
        point: result.point,
        area: { x, y, width, height },
        moving: isMoving(target) || activity.isRestyling(target),
        inner: controlInside(element, result.point),
      };
    }
    cover = block === "center" ? result.cover : (cover ?? result.cover);
  }
  // Buttons that show only under the pointer are transparent until it comes.
  const revealed = !target && sight.of(element)?.faded ? probe(element) : null;
  if (revealed && "point" in revealed)
    return { point: revealed.point, area: element.getBoundingClientRect().toJSON(), moving: false };
  if (!target)
    throw notActionable(
      element,
      "The element is not visible.",
      "Open the menu or section that holds it, or take a new browser_snapshot.",
    );
  target.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  if (cover && !holds(cover, target)) throw coveredBy(cover);
  const modal = openModal(new Sight());
  if (modal && !holds(modal, target)) throw coveredBy(modal);
  throw notActionable(
    element,
    "The element takes no clicks: it is cut off, has no size or ignores the pointer.",
    "Take a browser_screenshot to see it, or use the keyboard with the press action.",
  );
}

/**
 * @param {Element} element
 * @param {Point} point
 */
function controlInside(element, { x, y }) {
  const hit = elementAt(x, y);
  const control = hit === element ? null : enclosingControl(hit, new Sight());
  return control && control !== element && holds(element, control) ? nodeFor(control) : undefined;
}

/**
 * Checks that a point which the client gave still lies on the element that was found there.
 * @param {Element} element
 * @param {Point} point
 * @returns {Aim}
 */
export function aimAtPoint(element, point) {
  if (!reaches(elementAt(point.x, point.y), element)) {
    throw new Refusal(
      "stale_ref",
      "Something else lies at that point now, so nothing was done.",
      "Take a new browser_screenshot.",
    );
  }
  return { point, area: element.getBoundingClientRect().toJSON(), moving: false };
}

/**
 * Brings an element to the middle of the widest gap that sticky headers and footers leave.
 * @param {Element} element
 */
function scrollBetweenBars(element) {
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const pane = paneAround(element, false);
  if (!pane) return;
  const isBar = (/** @type {Element} */ part) =>
    /fixed|sticky/.test(getComputedStyle(part).position) && !holds(part, element);
  let [gap, start] = [{ start: 0, end: 0 }, 0];
  for (let down = 0; down < innerHeight; down += 10) {
    const hit = elementAt(x + width / 2, down);
    if (!holds(pane, hit) || closestWhere(hit, isBar)) start = down + 10;
    else if (down - start > gap.end - gap.start) gap = { start, end: down };
  }
  if (gap.end > 0) pane.scrollBy({ top: y + height / 2 - (gap.start + gap.end) / 2, behavior: "instant" });
}

/** @param {Element} hit */
export function coveredBy(hit) {
  const sight = new Sight();
  const layer = closestWhere(hit, (element) => /fixed|sticky|absolute/.test(getComputedStyle(element).position)) ?? hit;
  const cover = describeElement(layer, sight);
  const controls = [cover];
  const modal = openModal(sight);
  new BlockReader(sight, (block) => {
    for (const { element, role } of block.controls)
      if (element !== layer) controls.push(describeControl(element, role, sight));
    return controls.length < 6;
  }).read(modal ?? layer);
  return new Refusal(
    "not_actionable",
    "Something covers the element, so nothing was done. The cover is listed first.",
    "Dismiss the cover, then try again.",
    controls.slice(0, 6),
  );
}

/**
 * Where a child frame's viewport begins in this one.
 * @param {Element} frame
 */
function frameOrigin(frame) {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const { offsetWidth } = /** @type {HTMLElement} */ (frame);
  const scale = box.width / (offsetWidth || 1);
  const x = box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale;
  return { x, y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale, scale };
}

/**
 * Makes sure that a point of a child frame is in view and not covered here.
 * @param {{frame: number, point: Point | null}} request With no point, it only measures.
 */
export function reachIntoFrame({ frame, point }) {
  const element = frameElementFor(frame);
  if (!point) return frameOrigin(element);
  const here = () => {
    const { x, y, scale } = frameOrigin(element);
    return { x: x + point.x * scale, y: y + point.y * scale };
  };
  const hit = () => elementAt(here().x, here().y);
  if (hit() !== element) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  if (hit() !== element) {
    (paneAround(element, false) ?? window).scrollBy({ top: here().y - innerHeight / 2, behavior: "instant" });
  }
  const cover = hit();
  if (cover === element) return frameOrigin(element);
  throw cover
    ? coveredBy(cover)
    : notActionable(
        element,
        "The element's frame cannot be brought into view.",
        "Take a browser_screenshot to see why.",
      );
}

/**
 * Where elements are in this viewport, and how large the page is.
 * @param {{nodes: Protocol.NodeId[], reveal: boolean}} request
 */
export function measure({ nodes, reveal }) {
  if (reveal) elementFor(nodes[0]).scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const sight = new Sight();
  const areas = nodes.map((node) => {
    const element = elementIfPresent(node);
    const drawn = element && drawnAs(element, sight);
    if (!drawn) return null;
    const { x, y, width, height } = drawn.getBoundingClientRect();
    return width > 0 && height > 0 ? { x, y, width, height } : null;
  });
  const page = pageScroller();
  return {
    areas,
    viewport: { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight },
    whole: {
      x: 0,
      y: 0,
      width: Math.max(page.scrollWidth, innerWidth),
      height: Math.max(page.scrollHeight, innerHeight),
    },
  };
}

/**
 * The element at a point or with the focus, or the frame to look further in.
 * @param {{point: Point | null}} request
 * @returns {{node: Protocol.NodeId} | {frame: number, point: Point | null}}
 */
export function elementOrFrameAt({ point }) {
  const element = point ? elementAt(point.x, point.y) : (focusedElement() ?? pageRoot());
  if (!element) {
    throw new Refusal(
      "bad_argument",
      `The point is outside the viewport, which is ${innerWidth} by ${innerHeight} CSS pixels.`,
      "Scroll first, or give a ref.",
    );
  }
  if (isFrame(element)) {
    const { x, y, scale } = frameOrigin(element);
    return { frame: markFrame(element).frame, point: point && { x: (point.x - x) / scale, y: (point.y - y) / scale } };
  }
  return { node: nodeFor(element) };
}
