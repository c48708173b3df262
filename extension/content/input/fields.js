// The page's side of typing: finding the field, setting what takes no keys, and reading back.

import { elementFor, elementIfPresent, nodeFor, Refusal } from "../base/handles.js";
import { closest } from "../base/queries.js";
import { tidy } from "../base/text.js";
import { focusedElement } from "../base/tree.js";
import { checkedState, currentValue, isDisabled, isReadOnly, VALUE_LIMIT } from "../see/controls.js";
import { isCodeEditor } from "../see/editors.js";
import { isTextField, takesText } from "../see/forms.js";
import { declaredRole, semanticRole } from "../see/roles.js";
import { isSecret } from "../see/secrets.js";
import { Sight } from "../see/sight.js";
import { notActionable } from "../find/aim.js";
import { announceValue, selectContents } from "./editing.js";
import { splitAmongBoxes } from "./groups.js";
import { guard } from "./guard.js";
import { moveFocus, reclaimFocus } from "./synthetic-focus.js";
import { inFormatOf, isSameEntry } from "./values.js";

const FORMATS = new Map(
  Object.entries({
    date: "2026-03-31",
    time: "14:30",
    "datetime-local": "2026-03-31T14:30",
    month: "2026-03",
    week: "2026-W14",
    color: "#ff8800",
    range: "50",
  }),
);

/** @param {Element} element */
export function refuseIfDisabled(element) {
  if (isDisabled(element))
    throw notActionable(
      element,
      "The element is disabled.",
      "Do what the page needs first, such as filling in required fields.",
    );
}

/**
 * @typedef {object} FieldFacts
 * @property {"keys" | "code" | "boxes" | "direct" | "arrows" | "list" | "toggle" | "other"} way How it takes its value.
 * @property {{node: Protocol.NodeId, text: string}[]} boxes Each box's share of the text.
 * @property {boolean} editor Whether it is an editable element rather than a native field.
 * @property {boolean} oneLine
 * @property {boolean} readOnly
 * @property {boolean} takesText
 * @property {boolean} searches Whether it searches the site, so that its suggestions are no values for it.
 * @property {boolean} isCombobox Whether it has a list of the page's own making.
 * @property {string} placeholder
 */

/**
 * @param {{node: Protocol.NodeId, text: string}} request
 * @returns {FieldFacts}
 */
export function examineField({ node, text }) {
  const field = elementFor(node);
  refuseIfDisabled(field);
  if (field.matches("input[type=file]"))
    throw notActionable(field, "The element does not take text.", "Use browser_upload.");
  const sight = new Sight();
  const boxes = splitAmongBoxes(field, text, sight) ?? [];
  const form = closest(field, "form");
  const isCombobox = field.matches(
    "[role=combobox], [role=combobox] *, [aria-autocomplete=list], [aria-haspopup=listbox]",
  );
  return {
    way: boxes.length > 0 ? "boxes" : wayOf(field, sight),
    boxes,
    editor: !isTextField(field),
    oneLine: field instanceof HTMLInputElement,
    readOnly: isReadOnly(field),
    takesText: takesText(field),
    searches:
      field.matches("[role=search] *, search *") ||
      (field.matches("[type=search]") && (!isCombobox || form?.getAttribute("action")?.includes("search") === true)),
    isCombobox,
    placeholder: tidy(field.getAttribute("placeholder"), 100),
  };
}

/**
 * @param {Element} field
 * @param {Sight} sight
 * @returns {FieldFacts["way"]}
 */
function wayOf(field, sight) {
  if (field instanceof HTMLInputElement && FORMATS.has(field.type)) return "direct";
  if (field instanceof HTMLSelectElement) return "list";
  if (isCodeEditor(field, sight)) return "code";
  if (isTextField(field) || takesText(field) || /^(?:textbox|searchbox|combobox)$/.test(declaredRole(field)))
    return "keys";
  if (field.hasAttribute("aria-valuenow") || field.hasAttribute("aria-valuetext")) return "arrows";
  return checkedState(field) !== null || field.hasAttribute("aria-pressed") ? "toggle" : "other";
}

/** Takes the focus from a field, as a person does who goes on to the next. */
export function leaveField() {
  moveFocus(null);
}

/**
 * Gives the field the focus and selects what it holds. A click on it may have moved the focus to another one.
 * @param {{node: Protocol.NodeId}} request
 */
export function selectField({ node }) {
  const focused = focusedElement();
  const asked = elementIfPresent(node);
  const handedOver = focused && focused !== guard.focusedBefore && takesText(focused);
  const field = handedOver ? focused : (asked ?? elementFor(node));
  moveFocus(field);
  if (focusedElement() !== field) reclaimFocus(field);
  if (focusedElement() !== field || !takesText(field)) {
    throw notActionable(
      field,
      "The element did not take the focus as a text field, so nothing was typed.",
      "Click it, then type into the field that appears.",
    );
  }
  selectContents(field);
  return { node: nodeFor(field), empty: rawValue(field) === "" };
}

/** @param {Element} field */
function rawValue(field) {
  return isTextField(field) ? field.value : currentValue(field, new Sight());
}

/**
 * Sets a date, time, colour or range, which take no typed text.
 * @param {{node: Protocol.NodeId, text: string}} request
 */
export function setDirectly({ node, text }) {
  const field = /** @type {HTMLInputElement} */ (elementFor(node));
  const value = inFormatOf(field.type, text.trim());
  const trial = Object.assign(document.createElement("input"), { type: field.type });
  trial.value = value;
  const fits =
    field.type === "range"
      ? value !== "" && Number.isFinite(Number(value))
      : field.type === "color"
        ? /^#[\da-f]{6}$/i.test(value)
        : trial.value !== "" || value === "";
  if (!fits) {
    throw new Refusal(
      "bad_argument",
      `The ${field.type} field cannot hold that text, and was left as it is.`,
      `Write it like ${FORMATS.get(field.type)}.`,
    );
  }
  moveFocus(field);
  field.value = value;
  announceValue(field);
  return value;
}

/**
 * Compares what a field holds with what was meant, here, so that a secret stays in the page.
 * @param {{node: Protocol.NodeId, expected: string}} request
 */
export function readBack({ node, expected }) {
  const field = elementIfPresent(node);
  if (!field) return null;
  const value = rawValue(field);
  return {
    value: isSecret(field) ? undefined : tidy(value || currentValue(field, new Sight()), VALUE_LIMIT),
    agrees: isSameEntry(value, expected),
    empty: value === "",
    number: Number(field.getAttribute("aria-valuenow") ?? NaN),
  };
}

/**
 * The state of a checkbox, radio button or switch; null if it is gone.
 * @param {{node: Protocol.NodeId}} request
 */
export function examineToggle({ node }) {
  const toggle = elementIfPresent(node);
  if (!toggle) return null;
  const told = toggle.getAttribute("aria-pressed") ?? toggle.getAttribute("aria-selected");
  const checked = checkedState(toggle) ?? (told === null ? null : told === "true");
  if (checked === null)
    throw notActionable(toggle, "The element does not tell whether it is checked.", "Use click, and see what changes.");
  return { checked, radio: /radio/.test(semanticRole(toggle)) };
}
