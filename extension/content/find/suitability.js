// Whether an element is the kind of control that an action needs.

import { holdsWords } from "../base/words.js";
import { conductOf } from "../see/conduct.js";
import { checkedState, isReadOnly } from "../see/controls.js";
import { takesText } from "../see/forms.js";
import { isToggleRole } from "../see/roles.js";

/** Lower is better. */
export const SUITS = { well: 0, perhaps: 1, barely: 2, not: 3 };

const LISTS = new Set(["combobox", "listbox", "menu", "radiogroup", "group"]);
const NO_FIELDS = /^(?:link|button|tab|menuitem|option|treeitem|clickable|draggable|gridcell|)$/;

/** @param {string} role Empty for plain text. */
export function isFieldRole(role) {
  return !NO_FIELDS.test(role);
}

/**
 * Whether it is a field that holds a value, rather than a tick.
 * @param {string} role
 */
export function isValueRole(role) {
  return isFieldRole(role) && !/checkbox|radio|switch/.test(role);
}

/**
 * @param {Element} element
 * @param {string} role Empty for plain text.
 * @param {Protocol.Verb | null} verb
 * @param {boolean} isWhole Whether the label is its whole name.
 */
export function suitability(element, role, verb, isWhole) {
  const byName = isWhole ? SUITS.perhaps : SUITS.not;
  switch (verb?.action) {
    case undefined:
      return SUITS.well;
    case "type":
    case "replace":
      if (takesText(element)) return isReadOnly(element) ? SUITS.barely : SUITS.well;
      return isFieldRole(role) && !isToggleRole(role) ? SUITS.perhaps : SUITS.not;
    case "check":
      if (isToggleRole(role) || checkedState(element) !== null) return SUITS.well;
      return role && role !== "link" ? Math.max(byName, SUITS.barely) : SUITS.not;
    case "upload":
      return role === "file" ? SUITS.well : role && role !== "link" ? SUITS.perhaps : SUITS.barely;
    case "set":
    case "select":
      if (!isFieldRole(role)) {
        if (role && conductOf(element, null).opens) return isWhole ? SUITS.well : SUITS.perhaps;
        return role && role !== "link" ? byName : SUITS.not;
      }
      if (!canTake(element, role, verb.text)) return isWhole ? SUITS.perhaps : SUITS.barely;
      return verb.action === "set" || LISTS.has(role) ? SUITS.well : SUITS.perhaps;
    default:
      return role ? SUITS.well : SUITS.perhaps;
  }
}

/**
 * @param {Element} field
 * @param {string} role
 * @param {string} value
 */
function canTake(field, role, value) {
  if (field instanceof HTMLSelectElement) {
    const [first] = value.split("\n");
    return !first || [...field.options].some((option) => option.value === first || holdsWords(option.label, first));
  }
  if (isToggleRole(role)) return /^(?:yes|no|on|off|true|false|(?:un)?checked|[01])$/i.test(value.trim());
  if (role === "file" || (role !== "combobox" && isReadOnly(field))) return false;
  return !/^(?:spinbutton|slider|date|time|datetime)$/.test(role) || !value || /\d/.test(value);
}
