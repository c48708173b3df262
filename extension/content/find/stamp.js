// Tells whether an element is still the one that was judged: by its name, its address and its row.

import { elementIfPresent, nodeFor } from "../base/handles.js";
import { cut, hasWords } from "../base/text.js";
import { closestWhere, pageRoot, parentOf } from "../base/tree.js";
import { describeElement } from "../see/controls.js";
import { Sight } from "../see/sight.js";

const ROW_MARKUP = "tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem]";
const ROW_TEXTS = 12;

/**
 * The item of a list that holds an element, whether or not the markup calls it one. Otherwise the element itself.
 * @param {Element} element
 */
function rowAround(element) {
  const own = element.textContent?.trim();
  let levels = 0;
  const found = closestWhere(element, (around) => {
    if (around.matches(ROW_MARKUP) || around === pageRoot() || ++levels > 8) return true;
    const isLike = (/** @type {Element | null} */ other) =>
      other?.localName === around.localName &&
      other.classList[0] === around.classList[0] &&
      other.querySelector(element.localName);
    const isRepeated =
      around !== element && (isLike(around.previousElementSibling) || isLike(around.nextElementSibling));
    return isRepeated && around.textContent?.trim() !== own;
  });
  return found && found !== pageRoot() && levels <= 8 ? found : element;
}

/**
 * What the markup says, shown or not, so that hovering changes nothing. Clocks and fields are left out.
 * @param {Element} element
 * @param {number} most
 */
function rowTexts(element, most) {
  const texts = [];
  const walker = document.createTreeWalker(rowAround(element), NodeFilter.SHOW_TEXT);
  for (let steps = 0; texts.length < most && steps < most * 20 && walker.nextNode(); steps++) {
    const text = walker.currentNode.textContent?.trim() ?? "";
    const holder = /** @type {Element} */ (walker.currentNode.parentElement);
    if (hasWords(text) && !holder.closest("time, [role=timer], textarea, script, style")) texts.push(cut(text, 80));
  }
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
