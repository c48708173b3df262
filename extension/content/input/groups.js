// Fields that are made of several controls: a code in one box for each digit, and a group of radio buttons or boxes.

import { nodeFor } from "../base/handles.js";
import { queryInside } from "../base/queries.js";
import { closestWhere, closestWithin, holds, parentOf } from "../base/tree.js";
import { isTextField, radioGroupOf } from "../see/forms.js";
import { drawnAs } from "../see/roles.js";
/** @import { Sight } from "../see/sight.js" */

/** In pixels: room for one character, and no more. */
const WIDEST_DIGIT_BOX = 70;

/**
 * Shares a text among a row of boxes, if the element is the first of such a row, or holds one, and the text fills it.
 * @param {Element} element
 * @param {string} text
 * @param {Sight} sight
 * @returns {{node: Protocol.NodeId, text: string}[] | null}
 */
export function splitAmongBoxes(element, text, sight) {
  const boxesIn = (/** @type {Element} */ around) =>
    queryInside(around, "input").filter((box) => isTextField(box) && sight.shows(box));
  const roomIn = (/** @type {HTMLInputElement} */ box) =>
    box.maxLength > 0 ? box.maxLength : box.offsetWidth < WIDEST_DIGIT_BOX ? 1 : Infinity;
  const characters = [...text.replace(/[\s()./-]/g, "")];
  if (element instanceof HTMLInputElement && roomIn(element) >= characters.length) return null;
  const fits = (/** @type {Element} */ around) => {
    const boxes = boxesIn(around);
    const tops = boxes.map((box) => box.getBoundingClientRect().top);
    // Narrow boxes with no limit of their own are a code only if there are several in one line.
    const isRow =
      boxes.every(({ maxLength }) => maxLength > 0) || (boxes.length > 3 && Math.max(...tops) - Math.min(...tops) < 5);
    return boxes.length > 1 && isRow && boxes.reduce((sum, box) => sum + roomIn(box), 0) === characters.length;
  };
  const row = closestWithin(element, 4, fits);
  if (!row || !holds(element, boxesIn(row)[0])) return null;
  return boxesIn(row).map((box) => ({ node: nodeFor(box), text: characters.splice(0, roomIn(box)).join("") }));
}

const RADIOS = "input[type=radio], [role=radio]";
const CHOICE_BUTTONS = `${RADIOS}, input[type=checkbox], [role=checkbox], [aria-pressed]`;

/**
 * The radio buttons that go with this one, or the toggles of the group that the element is, or is the caption of.
 * @param {Element} element
 * @param {Sight} sight
 */
export function togglesOfGroup(element, sight) {
  const inside = (/** @type {Element | null} */ group, /** @type {string} */ selector) =>
    queryInside(group, selector).filter((toggle) => drawnAs(toggle, sight));
  if (element instanceof HTMLInputElement && element.type === "radio" && element.name)
    return radioGroupOf(element).filter((radio) => drawnAs(radio, sight));
  if (element.matches(RADIOS))
    return inside(
      closestWhere(element, (around) => around.matches("[role=radiogroup], fieldset")) ?? parentOf(element),
      RADIOS,
    );
  if (
    element.matches(
      "[role=combobox], [role=listbox], [role=menu], [aria-haspopup], [aria-expanded], a, button, input, select, textarea",
    )
  )
    return [];
  const isCaption = element.matches("legend, label") && !element.querySelector(CHOICE_BUTTONS);
  const toggles = inside(isCaption ? parentOf(element) : element, CHOICE_BUTTONS);
  return toggles.length > 1 ? toggles : [];
}
