// The row, card, section or box that some words name, and whether an element belongs to it.

import { closest, queryInside, queryPage, textIn } from "../base/queries.js";
import { fold, hasWords } from "../base/text.js";
import { closestWhere, holds, pageRoot, parentOf, precedes, shadowOf } from "../base/tree.js";

const ITEM_PARTS = "tr, li, article, [role=row], [role=listitem], [role=treeitem]";
const BOXES =
  "form, fieldset, section, details, dialog, [role=dialog], [role=alertdialog], [role=group], [role=region]";
const CELL_PARTS = "td, th, dd, dt, label, span, a, button, [role=cell], [role=gridcell], [role=rowheader]";
export const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
export const POPUPS = "dialog, :popover-open, [role=menu], [role=listbox], [role=dialog], [role=alertdialog]";

/** Where the words stand. `isWhole` if nothing else stands with them. @typedef {{element: Element, isWhole: boolean}} Anchor */

/**
 * Whether two siblings are items of one list, whether or not the markup says so.
 * @param {Element} one
 * @param {Element | null} other
 */
function areAlike(one, other) {
  if (!other || one.localName !== other.localName || one.matches(CELL_PARTS)) return false;
  if (one.matches(`${ITEM_PARTS}, ${BOXES}`)) return true;
  const kind = (/** @type {Element | null} */ element) =>
    `${element?.localName}.${element?.classList[0]?.replace(/^(?:odd|even)$|\d+$/, "")}`;
  const opening = (/** @type {Element} */ item) =>
    item.firstChild instanceof Text && hasWords(item.firstChild.data) ? "text" : kind(item.firstElementChild);
  const hasOwnWords = (/** @type {Element} */ item) => {
    const commands = queryInside(item, "button, [role=button]").map(textIn).join("");
    return fold(textIn(item)).replaceAll(" ", "").length > fold(commands).replaceAll(" ", "").length;
  };
  const isItem = (/** @type {Element} */ item) => (shadowOf(item) ?? item).childElementCount > 0 && hasOwnWords(item);
  return kind(one) === kind(other) && opening(one) === opening(other) && isItem(one) && isItem(other);
}

/** @param {Element} element */
function hasLikeSiblings(element) {
  return areAlike(element, element.previousElementSibling) || areAlike(element, element.nextElementSibling);
}

/**
 * The nearest of a run of like items that holds the element and more text than it.
 * @param {Element} element
 */
export function itemAround(element) {
  const own = textIn(element);
  return closestWhere(parentOf(element), (around) => hasLikeSiblings(around) && textIn(around) !== own);
}

/**
 * The table row, or the item of a list, that holds the element.
 * @param {Element} element
 */
export function rowHolding(element) {
  return closest(parentOf(element), "tr, [role=row]") ?? itemAround(element);
}

/**
 * Whether two elements stand in different items of one list.
 * @param {Element} one
 * @param {Element} other
 */
export function standApart(one, other) {
  const shared = closestWhere(one, (around) => holds(around, other));
  const [mine, theirs] = [one, other].map((inner) => closestWhere(inner, (around) => parentOf(around) === shared));
  if (!mine || !theirs || !areAlike(mine, theirs)) return false;
  if (!(mine instanceof HTMLTableRowElement && theirs instanceof HTMLTableRowElement)) return true;
  // A row of another shape straight below continues this one.
  return mine.nextElementSibling !== theirs || mine.cells.length === theirs.cells.length;
}

/**
 * The heading, or the table row of one cell, that an element is part of.
 * @param {Element} element
 */
function headingAt(element) {
  const row = closest(element, "tr");
  return closest(element, HEADINGS) ?? (row?.cells.length === 1 && row.cells[0].colSpan > 1 ? row : null);
}

/**
 * The headings inside `part` that end the section of this one.
 * @param {Element} heading
 * @param {Element} part
 */
function rivalsOf(heading, part) {
  const level = (/** @type {Element} */ element) => Number(element.ariaLevel ?? element.localName[1]) || 2;
  const rivals =
    heading.localName === "tr"
      ? queryInside(part, "tr").filter((row) => headingAt(row) === row)
      : queryInside(part, HEADINGS).filter((other) => level(other) <= level(heading));
  return rivals.filter((other) => other !== heading && other.checkVisibility());
}

/**
 * The smallest part that holds both, unless the element belongs to another row or section than the words do.
 * @param {Element} anchor
 * @param {Element} element
 * @param {boolean} ownRowOnly Refuses what stands around the list that holds the words.
 */
export function partHolding(anchor, element, ownRowOnly) {
  const part = closestWhere(anchor, (around) => holds(around, element));
  if (!part) return null;
  const heading = headingAt(anchor);
  if (heading && !holds(heading, part)) {
    const isBefore = precedes(element, heading);
    const divides = (/** @type {Element} */ rival) =>
      isBefore || (precedes(heading, rival) && precedes(rival, element));
    if (rivalsOf(heading, part).some(divides)) return null;
    if (!closest(heading, ITEM_PARTS) || heading.localName === "tr")
      return isCard(heading, part, element) ? null : part;
  }
  if (standApart(anchor, element)) return null;
  const row = closestWhere(
    anchor,
    (around) => around === part || around.matches(ITEM_PARTS) || hasLikeSiblings(around),
  );
  if (!row || row === part || closest(row, "thead") || hasLikeSiblings(part) || part.matches(ITEM_PARTS)) return part;
  return !ownRowOnly && part.matches(BOXES) ? part : null;
}

/**
 * Whether a heading is the title of one of several cards, which the element is not in.
 * @param {Element} heading
 * @param {Element} part
 * @param {Element} element
 */
function isCard(heading, part, element) {
  if (heading.localName === "tr") return false;
  const card = closestWhere(heading, (around) => around === part || (around !== heading && hasLikeSiblings(around)));
  return card !== null && card !== part && !holds(card, element) && rivalsOf(heading, part).length > 0;
}

/**
 * The control that opened the menu in which an element stands. Pages draw a row's menu far from the row.
 * @param {Element} element
 */
export function openerOf(element) {
  const popup = closest(element, POPUPS);
  if (!popup) return null;
  const open = queryPage("[aria-expanded=true]").filter((opener) => !holds(popup, opener));
  const menus = open.filter((opener) => opener.hasAttribute("aria-haspopup"));
  const named = open.find((opener) => opener.ariaControlsElements?.some((shown) => holds(shown, element)));
  return named ?? (menus.length === 1 ? menus[0] : null);
}

/**
 * The part that the words name when no control is asked for: their row, box or section.
 * @param {Element} anchor
 */
export function partNamedBy(anchor) {
  const own = textIn(headingAt(anchor) ?? closest(anchor, "legend, summary, caption"));
  const isPart = (/** @type {Element} */ around) =>
    own ? textIn(around).length > own.length : around.matches(`${ITEM_PARTS}, ${BOXES}`) || hasLikeSiblings(around);
  return closestWhere(anchor, (around) => around === pageRoot() || isPart(around)) ?? anchor;
}
