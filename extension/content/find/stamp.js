// Tells whether an element is still the one that was judged: by its name, its address and its row.

import { elementIfPresent, nodeFor } from "../base/handles.js";
import { closest, queryInside, textIn, visitTexts } from "../base/queries.js";
import { cut, hasWords } from "../base/text.js";
import { pageRoot, parentOf, writtenParentOf } from "../base/tree.js";
import { describeElement } from "../see/controls.js";
import { Sight } from "../see/sight.js";

const ROW_MARKUP = "tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem]";
const ROW_TEXTS = 12;

/**
 * The item of a list that holds an element, whether or not the markup calls it one. Otherwise the element itself.
 * @param {Element} element
 */
function rowAround(element) {
  const own = textIn(element);
  let around = /** @type {Element | null} */ (element);
  for (let levels = 0; around && around !== pageRoot() && levels <= 8; levels++, around = writtenParentOf(around)) {
    if (around.matches(ROW_MARKUP)) return around;
    const { localName, classList, previousElementSibling, nextElementSibling } = around;
    const isLike = (/** @type {Element | null} */ other) =>
      other?.localName === localName &&
      other.classList[0] === classList[0] &&
      queryInside(other, element.localName).length > 0;
    const isRepeated = levels > 0 && levels < 8 && (isLike(previousElementSibling) || isLike(nextElementSibling));
    if (isRepeated && textIn(around) !== own) return around;
  }
  return element;
}

/**
 * What the markup says, shown or not, so that hovering changes nothing. Clocks and fields are left out.
 * @param {Element} element
 * @param {number} most
 */
function rowTexts(element, most) {
  /** @type {string[]} */
  const texts = [];
  let steps = 0;
  visitTexts(rowAround(element), (node) => {
    const text = node.data.trim();
    if (hasWords(text) && !closest(parentOf(node), "time, [role=timer], textarea, script, style"))
      texts.push(cut(text, 80));
    return ++steps < most * 20 && texts.length < most;
  });
  return texts;
}

/**
 * @param {Element} element
 * @param {Protocol.Control} control Its description.
 * @returns {Protocol.Identity}
 */
export function identify(element, { name, href }) {
  const isPage = element === pageRoot() || !parentOf(element);
  return { node: nodeFor(element), name, href: href ?? null, row: isPage ? [] : rowTexts(element, ROW_TEXTS) };
}

/**
 * A row is the same while it keeps its first text and most of the others. A price may tick, and buttons may appear.
 * @param {Protocol.Identity} identity
 * @param {Element | null} [element] What stands in its place, if the page has drawn it anew.
 * @returns {"same" | "renamed" | "replaced"}
 */
export function compareWith({ node, name, href, row }, element = elementIfPresent(node)) {
  if (!element) return "replaced";
  if (element === pageRoot()) return "same";
  const now = describeElement(element, new Sight());
  const texts = rowTexts(element, ROW_TEXTS * 2);
  const lost = row.filter((text) => !texts.includes(text));
  if ((now.href ?? null) !== href || (lost.length > 0 && lost[0] === row[0]) || lost.length > row.length / 2)
    return "replaced";
  return now.name === name ? "same" : "renamed";
}
