// Kinds of field, and how they hang together with their labels and forms.

import { dom } from "../base/dom.js";
import { closest, queryInside } from "../base/queries.js";
import { closestWhere, holds } from "../base/tree.js";
import { isEditingHost } from "./roles.js";

export const FIELDS = "input:not([type=hidden]), select, textarea, [contenteditable]";

export const FOCUSABLE = `a[href], area[href], button, input, select, textarea, summary, iframe, [tabindex],
  [contenteditable]:not([contenteditable=false]), audio[controls], video[controls]`;

const TEXT_INPUT_TYPES = new Set(["text", "search", "url", "tel", "email", "password", "number"]);

/**
 * @param {Element | null} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextField(element) {
  return (
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && TEXT_INPUT_TYPES.has(element.type))
  );
}

/** @param {Element | null} element */
export function takesText(element) {
  return isTextField(element) ? !element.readOnly : element instanceof HTMLElement && element.isContentEditable;
}

/**
 * The field that typing at this element is meant for.
 * @param {Element} element
 */
export function fieldAt(element) {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (element.matches("input, textarea, select, [role=slider], [role=spinbutton]")) return element;
  const host = closestWhere(element, (around) => isEditingHost(around));
  const inner = queryInside(element, FIELDS).filter((field) => field.checkVisibility());
  return host ?? (inner.length === 1 ? inner[0] : element);
}

/**
 * The radio buttons of the same name and form, this one among them.
 * @param {HTMLInputElement} radio
 */
export function radioGroupOf(radio) {
  const inputs = [.../** @type {ParentNode} */ (radio.getRootNode()).querySelectorAll("input")];
  return inputs.filter(({ type, name, form }) => type === "radio" && name === radio.name && form === radio.form);
}

/**
 * With those inside web components, which join the form by script.
 * @param {HTMLFormElement} form
 */
export function controlsOfForm(form) {
  const inComponents = queryInside(form, "input, select, textarea, button").filter(
    (control) => dom.root(control) !== dom.root(form) && !Reflect.get(control, "form"),
  );
  return [...form.elements, ...inComponents];
}

/** @param {HTMLFormElement} form */
export function defaultButton(form) {
  // A button in a component submits nothing unless it says so.
  const submits = (/** @type {Element} */ control) =>
    Reflect.get(control, "form") ? Reflect.get(control, "type") === "submit" : control.matches("[type=submit]");
  const button = controlsOfForm(form).find(submits);
  return /** @type {HTMLElement | null} */ (button ?? form.querySelector("input[type=image]"));
}

/**
 * A label's `for` means nothing to the browser when it names a `div`, and a person reads it all the same. Of several
 * labels, one in a row with another field is that field's.
 * @param {Element} element
 * @returns {Element[]}
 */
export function labelsOf(element) {
  const root = /** @type {ParentNode} */ (element.getRootNode());
  const named = () => (element.id ? root.querySelectorAll(`label[for="${CSS.escape(element.id)}"]`) : []);
  const labels = element instanceof HTMLFormElement ? [] : [...(Reflect.get(element, "labels") ?? named())];
  const isElsewhere = (/** @type {Element} */ label) => {
    const row = closest(label, "tr, p, li");
    return row && !holds(row, element) && row.querySelector(FIELDS);
  };
  return labels.length > 1 ? labels.filter((label) => !isElsewhere(label)) : labels;
}
