// Whether a match is the very thing that some words name. A routine takes nothing less.

import { closest } from "../base/queries.js";
import { holds } from "../base/tree.js";
import { isInSiteMenus } from "../see/site-menus.js";
import { bare, NAME_FIT } from "./labels.js";
import { HEADINGS, openerOf, rowHolding } from "./parts.js";
/** @import { Candidate } from "./candidates.js" */
/** @import { Anchor } from "./parts.js" */

const TITLES = `${HEADINGS}, legend, caption, summary, th, td[colspan]`;

/**
 * In a menu "Issues 58" is "Issues". In a list, "Oak Tray 2" is not "Oak Tray".
 * @param {Element} element
 */
export function mayEndInCount(element) {
  return (
    isInSiteMenus(element) ||
    closest(element, "nav, [role=tab], [role=menuitem], [role=navigation]") !== null ||
    element.childElementCount > 0
  );
}

/**
 * @param {Candidate} candidate
 * @param {string | null} label
 */
export function isWholeName({ element, role, name, fit }, label) {
  if (label === null) return true;
  const isNumbered = bare(name) !== bare(label) && bare(name).replace(/ \d+$/, "") === bare(label);
  return role !== "" && fit === NAME_FIT.whole && (!isNumbered || mayEndInCount(element));
}

/**
 * The words must stand alone, and in the element's own row or in a title. A search box above the list names no row.
 * @param {{element: Element, anchors?: Anchor[]}} match
 */
export function isWholePlace({ element, anchors }) {
  const row = anchors && rowHolding(openerOf(element) ?? element);
  const isItsOwn = (/** @type {Element} */ words) =>
    !row || holds(row, words) || holds(words, row) || closest(words, TITLES);
  return anchors?.some((anchor) => anchor.isWhole && isItsOwn(anchor.element)) ?? true;
}
