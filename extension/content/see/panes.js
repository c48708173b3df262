// Which pane scrolls, and where the reader is in it.

import { queryEverywhere } from "../base/queries.js";
import { closestWhere, elementAt, pageRoot, pageScroller, rootElement } from "../base/tree.js";

/** The element that the address points at. */
export function anchorTarget() {
  if (location.hash.length < 2) return null;
  const id = location.hash.slice(1);
  return document.getElementById(id) ?? document.querySelector(":target");
}

/**
 * @param {Element} element
 * @param {boolean} sideways
 */
export function canScroll(element, sideways) {
  const room = sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (room < 2) return false;
  const overflow = (/** @type {Element} */ box) => getComputedStyle(box)[sideways ? "overflowX" : "overflowY"];
  if (element === document.scrollingElement) {
    const own = overflow(rootElement());
    return !/hidden|clip/.test(own === "visible" ? overflow(pageRoot()) : own);
  }
  // The body hands its overflow to the viewport, unless the root has one of its own.
  if (element === document.body && overflow(rootElement()) === "visible") return false;
  return /auto|scroll/.test(overflow(element));
}

/**
 * @param {Element | null} element
 * @param {boolean} sideways
 */
export function paneAround(element, sideways) {
  return closestWhere(element, (candidate) => canScroll(candidate, sideways));
}

/**
 * The pane that scrolls most of what is in view.
 * @param {boolean} sideways
 * @returns {Element}
 */
export function mainPane(sideways) {
  const page = pageScroller();
  /** @type {Map<Element, number>} */
  const votes = new Map();
  for (const [x, y] of [
    [0.5, 0.5],
    [0.5, 0.2],
    [0.5, 0.8],
    [0.75, 0.5],
    [0.25, 0.5],
  ]) {
    const pane = paneAround(elementAt(innerWidth * x, innerHeight * y), sideways);
    if (pane) votes.set(pane, (votes.get(pane) ?? 0) + 1);
  }
  const [winner] = [...votes].sort((a, b) => b[1] - a[1]);
  if (winner) return winner[0];
  if (canScroll(page, sideways)) return page;
  const area = (/** @type {Element} */ pane) => pane.clientWidth * pane.clientHeight;
  return (
    queryEverywhere("div, main, section, article, ul, ol, pre, textarea, tbody")
      .filter((pane) => canScroll(pane, sideways))
      .sort((a, b) => area(b) - area(a))[0] ?? page
  );
}

/** What Foxhand last scrolled in this document, and at which address. */
export const lastScroll = { pane: /** @type {Element | null} */ (null), url: "" };

/**
 * Where a person would be reading: at the anchor, or at the top of the pane that has been scrolled.
 * @returns {{anchor: Element} | {pane: Element} | null} Null at the top of the page.
 */
export function readingPosition() {
  const scrolled = lastScroll.url === location.href && lastScroll.pane?.isConnected ? lastScroll.pane : null;
  const anchor = scrolled ? null : anchorTarget();
  if (anchor?.checkVisibility()) {
    const { top } = anchor.getBoundingClientRect();
    if (scrollY === 0 || (top > -50 && top < innerHeight)) return { anchor };
  }
  if (scrolled?.scrollTop) return { pane: scrolled };
  const page = pageScroller();
  if (scrollY > 0) return { pane: page };
  const pane =
    page.scrollHeight > innerHeight + 1 ? null : paneAround(elementAt(innerWidth / 2, innerHeight / 2), false);
  return pane?.scrollTop ? { pane } : null;
}
