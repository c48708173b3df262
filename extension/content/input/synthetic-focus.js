// A tab without the system's focus fires no focus events, whoever moves the focus in it. They are made up here.

import { closest } from "../base/queries.js";
import { focusedElement, holds } from "../base/tree.js";

/** Where the page last heard that the focus is. @type {Element | null} */
let focusTold = null;
let isAnnouncing = false;

/** Events are made up only during an action. Returns what ends that. */
export function beginAnnouncingFocus() {
  focusTold = focusedElement();
  isAnnouncing = true;
  return () => (isAnnouncing = false);
}

/** @param {Element | null} element Null takes the focus away. */
export function moveFocus(element) {
  announceFocus();
  const previous = /** @type {HTMLElement | null} */ (focusedElement());
  if (previous === element) return;
  if (previous && !document.hasFocus()) commitEdit(previous);
  if (element) /** @type {HTMLElement} */ (element).focus?.({ preventScroll: true });
  else previous?.blur?.();
  announceFocus();
}

/**
 * In such a tab `:focus-within` matches nothing. A dialog that asks it believes that the focus has left, and takes it back
 * from its own field. This gives it to the field again, without telling the page a second time.
 * @param {Element} field
 */
export function reclaimFocus(field) {
  const dialog = document.hasFocus() ? null : closest(field, "dialog, [role=dialog], [role=alertdialog]");
  if (!holds(dialog, focusedElement())) return;
  /** @type {HTMLElement} */ (field).focus?.({ preventScroll: true });
  focusTold = focusedElement();
}

/** Fires the events for a move of the focus that the page has not heard of. */
export function announceFocus() {
  const [from, to] = [focusTold, focusedElement()].map((element) => (element === document.body ? null : element));
  focusTold = to;
  if (from === to || !isAnnouncing || document.hasFocus()) return;
  /** @type {[Element | null, string, Element | null][]} */
  const events = [
    [from, "blur", to],
    [from, "focusout", to],
    [to, "focus", from],
    [to, "focusin", from],
  ];
  for (const [target, type, relatedTarget] of events) {
    const bubbles = type === "focusin" || type === "focusout";
    target?.dispatchEvent(new FocusEvent(type, { bubbles, composed: true, relatedTarget, view: window }));
  }
}

/** Fields that were typed into and have not yet had their `change` event. @type {WeakSet<Element>} */
export const uncommittedEdits = new WeakSet();

/** @param {Element} field */
export function commitEdit(field) {
  if (!uncommittedEdits.delete(field)) return;
  field.dispatchEvent(new Event("change", { bubbles: true }));
  // Firefox may fire one of its own for the same edit, when the focus leaves.
  const untilNextEdit = new AbortController();
  const options = { capture: true, signal: untilNextEdit.signal };
  field.addEventListener("input", () => untilNextEdit.abort(), options);
  field
    .getRootNode()
    .addEventListener(
      "change",
      (event) => event.isTrusted && event.target === field && event.stopImmediatePropagation(),
      options,
    );
}
