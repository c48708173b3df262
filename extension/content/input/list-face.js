// What a list that the page draws shows of its choice while it is closed.

import { elementFor, elementIfPresent, nodeFor } from "../base/handles.js";
import { queryInside } from "../base/queries.js";
import { NAME_LIMIT, tidy } from "../base/text.js";
import { holds, pageRoot, parentOf, walkTree } from "../base/tree.js";
import { holdsWords } from "../base/words.js";
import { currentValue, VALUE_LIMIT } from "../see/controls.js";
import { isTextField } from "../see/forms.js";
import { semanticRole } from "../see/roles.js";
import { showsText, Sight, visibleText } from "../see/sight.js";
import { popupsOf } from "./popups.js";

export const OPTION_SELECTOR =
  "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";

const REMOVERS = `[aria-label*=remove i], [title*=remove i], [class*=remove i], [class*=delete i], [class*=close i], button,
  [role=button]`;

/**
 * The list with what stands beside it, up to where the next field begins.
 * @param {Element} list
 * @param {Sight} sight
 */
function widgetAround(list, sight) {
  const popups = popupsOf(list, sight);
  const isOther = (/** @type {Element} */ field) =>
    ![list, ...popups].some((own) => holds(own, field)) &&
    !holds(field, list) &&
    field.clientWidth > 4 &&
    sight.shows(field);
  let widget = list;
  for (let level = 0, around; level < 4 && (around = parentOf(widget)) && !holds(around, pageRoot()); level++) {
    if (queryInside(around, "input, select, textarea, [role=combobox]").some(isOther)) break;
    widget = around;
  }
  return { widget, popups };
}

/**
 * The texts on a list and beside it, without its options.
 * @param {Element} list
 * @param {Sight} sight
 * @returns {{text: string, holder: Element}[]}
 */
export function textsOnFace(list, sight) {
  const { widget, popups } = widgetAround(list, sight);
  const texts = isTextField(list) && list.value ? [{ text: list.value, holder: /** @type {Element} */ (list) }] : [];
  const isOptionOfPopup = (/** @type {Element} */ element) =>
    popups.includes(element) || (element.matches(OPTION_SELECTOR) && !element.matches("[data-item], [class*=choice]"));
  walkTree(widget, sight.of(parentOf(widget)), {
    enter: (element, tag, outer) =>
      tag === "select" || element.matches("[aria-live]") || isOptionOfPopup(element)
        ? null
        : sight.inside(element, tag, outer),
    text(node, look) {
      const text = look && showsText(look) ? tidy(node.data, NAME_LIMIT) : "";
      if (look && text) texts.push({ text, holder: look.element });
    },
    done: () => texts.length > 200,
  });
  return texts;
}

/**
 * @param {{node: Protocol.NodeId}} request
 * @returns {{text: string, parts: string[], value: string, submitted: string[] | null, isCombobox: boolean} | null} Null if the list is gone.
 *   `submitted` are the chosen options of the hidden native list that it stands for, if there is one.
 */
export function listFace({ node }) {
  const list = elementIfPresent(node);
  if (!list) return null;
  const sight = new Sight();
  const natives = widgetAround(list, sight).widget.querySelectorAll("select");
  const chosen = natives.length === 1 ? [...natives[0].selectedOptions].filter(({ value }) => value !== "") : null;
  const submitted = chosen?.map(({ label }) => tidy(label, NAME_LIMIT)) ?? null;
  const texts = textsOnFace(list, sight).map(({ text }) => text);
  return {
    text: texts.join(" "),
    parts: texts,
    value: tidy(submitted?.join(", ") || currentValue(list, sight), VALUE_LIMIT),
    submitted,
    isCombobox: semanticRole(list) === "combobox",
  };
}

/**
 * @param {Element} chip
 * @param {Sight} sight
 */
function removerIn(chip, sight) {
  return queryInside(chip, REMOVERS).find((button) => sight.shows(button));
}

/**
 * @param {Element} holder Holds a text on the list's face.
 * @param {Element} list
 * @param {Sight} sight
 */
function chipAround(holder, list, sight) {
  return [holder, holder.parentElement].find((part) => part && !holds(part, list) && removerIn(part, sight));
}

/** @param {{node: Protocol.NodeId, label: string}} request */
export function hasChip({ node, label }) {
  const [list, sight] = [elementFor(node), new Sight()];
  return textsOnFace(list, sight).some(({ text, holder }) => text === label && chipAround(holder, list, sight));
}

/**
 * In a list of several values, the button that removes one which is not wanted. Only the likes of a wanted value's own
 * chip count, so that no other button near the list is ever taken for one.
 * @param {{node: Protocol.NodeId, wanted: string[]}} request
 */
export function surplusChip({ node, wanted }) {
  const list = elementIfPresent(node);
  if (!list) return null;
  const sight = new Sight();
  const isWanted = (/** @type {string} */ text) => wanted.some((label) => holdsWords(text, label));
  for (const { holder } of textsOnFace(list, sight).filter(({ text }) => isWanted(text))) {
    const chip = chipAround(holder, list, sight);
    if (!chip?.parentElement?.parentElement) continue;
    // Some lists wrap each chip in an element of its own.
    const row = chip.parentElement.childElementCount === 1 ? chip.parentElement.parentElement : chip.parentElement;
    const likes = [...row.getElementsByTagName(chip.localName)].filter(
      (other) =>
        other.classList[0] === chip.classList[0] && !holds(other, chip) && !holds(chip, other) && !holds(other, list),
    );
    const remover = likes
      .filter((other) => !isWanted(visibleText(other, sight, NAME_LIMIT)))
      .map((other) => removerIn(other, sight))
      .find(Boolean);
    if (remover) return nodeFor(remover);
  }
  return null;
}
