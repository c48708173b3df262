// What lies over the page.

import { closest, queryPage } from "../base/queries.js";
import {
  closestWhere,
  elementAt,
  focusedElement,
  hasMoreElementsThan,
  holds,
  outermostOf,
  pageRoot,
} from "../base/tree.js";
import { isInViewport, NEVER_DRAWN, visibleText } from "./sight.js";
/** @import { Sight } from "./sight.js" */

const MODAL = "dialog:modal, [aria-modal=true], [role=alertdialog]";

/** A page with fewer elements is listed whole, so nothing in it needs to be moved up front. */
export const LONG_PAGE = 400;

export function isLongPage() {
  return hasMoreElementsThan(document, LONG_PAGE);
}

/** @param {Element} element */
export function floats(element) {
  return /absolute|fixed/.test(getComputedStyle(element).position);
}

/**
 * The topmost open modal.
 * @param {Sight} sight
 */
export function openModal(sight) {
  const focused = closestWhere(focusedElement(), (element) => element.matches(MODAL));
  const open = [...(focused ? [focused] : []), ...queryPage(MODAL).reverse()].filter((modal) => {
    const look = sight.of(modal);
    return look?.shown && isInViewport(look.box) && !closest(modal, "[inert], [aria-hidden=true]");
  });
  if (open.length < 2) return open[0] ?? boxOverBackdrop(sight);
  const onTop = (/** @type {Element} */ modal) => {
    const { x, y, width, height } = modal.getBoundingClientRect();
    return holds(modal, elementAt(x + width / 2, y + height / 2));
  };
  return open.find(onTop) ?? open[0];
}

/**
 * A modal that does not say it is one: whatever lies on a veil that dims the whole page.
 * @param {Sight} sight
 */
function boxOverBackdrop(sight) {
  const stackAt = (/** @type {number} */ x, /** @type {number} */ y) =>
    document.elementsFromPoint(innerWidth * x, innerHeight * y);
  const backdrop = stackAt(0.02, 0.9).find(isBackdrop);
  if (!backdrop) return null;
  // The middle, and then the sides at which drawers stand.
  for (const [x, y] of [
    [0.5, 0.5],
    [0.5, 0.3],
    [0.5, 0.15],
    [0.95, 0.5],
    [0.05, 0.5],
    [0.5, 0.95],
  ]) {
    const [top] = stackAt(x, y);
    let box = top && top !== backdrop && holds(backdrop, top) ? backdrop : null;
    for (let part = /** @type {Element | null} */ (top); part && !holds(part, backdrop); part = part.parentElement)
      if (!holds(backdrop, part) && floats(part)) box = part;
    const text = box && visibleText(box, sight, 300);
    // With nothing beside it, it is the page itself on a tinted ground.
    if (
      box &&
      text &&
      pageRoot().textContent?.trim() !== box.textContent?.trim() &&
      !box.querySelector("main, [role=main]")
    )
      return box;
  }
  return null;
}

/** @param {Element} element */
function isBackdrop(element) {
  const { width, height } = element.getBoundingClientRect();
  if (width < innerWidth * 0.9 || height < innerHeight * 0.8) return false;
  const { position, backgroundColor, opacity, backdropFilter, zIndex } = getComputedStyle(element);
  if (!/fixed|absolute/.test(position) || Number(zIndex) < 0) return false;
  const alpha = Number(/(?:^rgba.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1) * Number(opacity);
  const isPinned = closestWhere(element, (around) => getComputedStyle(around).position === "fixed") !== null;
  return (
    (isPinned || element.parentElement === document.body) &&
    ((alpha >= 0.1 && alpha < 0.98) || backdropFilter !== "none")
  );
}

/**
 * Banners, menus and notices in view. Pages put them at the end of the body, which a long page's listing never reaches.
 * @param {Sight} sight
 */
export function floatingParts(sight) {
  if (!isLongPage()) return [];
  const candidates = new Set(queryPage("dialog[open], [role=dialog], :popover-open, [role=listbox], [role=alert]"));
  let last = pageRoot().lastElementChild;
  for (let count = 0; last && count < 12; last = last.previousElementSibling) {
    if (NEVER_DRAWN.has(last.localName)) continue;
    count++;
    candidates.add(last);
    if (last.childElementCount <= 3) for (const child of last.children) candidates.add(child);
  }
  const floating = [...candidates].slice(0, 80).filter((element) => {
    if (!element.checkVisibility() || !floats(element)) return false;
    // Some sites lay their own menus out this way.
    if (
      !element.matches("dialog, [role], :popover-open") &&
      getComputedStyle(element).position === "absolute" &&
      element.querySelector("nav, [role=navigation]")
    )
      return false;
    const look = sight.of(element);
    return look?.shown && isInViewport(look.box) && !hasMoreElementsThan(element, LONG_PAGE / 2);
  });
  return outermostOf(floating);
}
