// The row, list item or card that a control belongs to, as its separate texts.

import { queryInside, textIn } from "../base/queries.js";
import { hasWords, tidy } from "../base/text.js";
import { drawnNodes, hasMoreElementsThan, holds, parentOf } from "../base/tree.js";
import { visibleText } from "./sight.js";
/** @import { Sight } from "./sight.js" */

const ITEM_MARKUP = "tr, li, [role=row], [role=listitem]";
const BOUNDS = "main, form, nav, dialog, body, [role=main], [role=dialog], [role=menu], [role=tablist]";
const ACTING = "button, input, select, textarea, [role=button], [role=switch], [role=checkbox], a[href='#']";
const LARGEST_ITEM = 120;
const MOST_TEXTS = 12;

/**
 * Without the control's own label, and without those of other buttons.
 * @param {Element} control
 * @param {Sight} sight
 * @returns {string[]}
 */
export function textsAround(control, sight) {
  const labels = [...(Reflect.get(control, "labels") ?? []), control];
  for (let item = parentOf(control); item && !item.matches(BOUNDS); item = parentOf(item)) {
    if (hasMoreElementsThan(item, LARGEST_ITEM) || item.querySelector("h1")) break;
    if (!item.matches(ITEM_MARKUP) && !isRepeated(item)) continue;
    const texts = sight.once(textsOfItem, item).filter(({ holder }) => !labels.some((label) => holds(label, holder)));
    if (texts.length > 0) return texts.slice(0, MOST_TEXTS).map(({ text }) => text);
    // The other items of a menu or a toolbar are not this one's surroundings.
    if (item.matches(ITEM_MARKUP)) break;
  }
  return [];
}

/**
 * @param {Element} element
 * @param {Sight} sight
 * @returns {{holder: Element, text: string}[]}
 */
function textsOfItem(element, sight) {
  if (element.matches(ACTING) || !sight.of(element)) return [];
  const isOwnText = (/** @type {Node} */ node) => node instanceof Text && hasWords(node.data);
  const parts = drawnNodes(element);
  // Marks within a text, as in "<b>Apollo</b> 2", do not part it.
  if (parts.some(isOwnText) && queryInside(element, `${ACTING}, div, p, ul, br`).length === 0) {
    return [{ holder: element, text: visibleText(element, sight, 160) }].filter(({ text }) => text);
  }
  return parts.flatMap((part) => {
    if (part instanceof Element) return textsOfItem(part, sight);
    return isOwnText(part) && sight.shows(element) ? { holder: element, text: tidy(part.textContent, 160) } : [];
  });
}

/**
 * Whether a neighbour is built like it, with the same button or link.
 * @param {Element} element
 */
function isRepeated(element) {
  const lastLabel = (/** @type {Element} */ item) => queryInside(item, "button, a, input").slice(-1).map(textIn)[0];
  return [element.previousElementSibling, element.nextElementSibling].some(
    (other) =>
      other?.localName === element.localName &&
      other.classList[0] === element.classList[0] &&
      lastLabel(other) === lastLabel(element),
  );
}
