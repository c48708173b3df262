// Pages build one control from several elements that each look like a control. Only one of them is listed.

import { dom } from "../base/dom.js";
import { queryInside } from "../base/queries.js";
import { hasWords } from "../base/text.js";
import { frameAround, listFramedBy } from "./dressed-lists.js";
import { takesText } from "./forms.js";
import { CONTROL_SELECTOR, controlRole, drawnAs, INFERRED_ROLES, isToggleRole, semanticRole } from "./roles.js";
import { visibleText } from "./sight.js";
import { ROW_TEXT } from "./tables.js";
/** @import { Look, Sight } from "./sight.js" */

/** The control around the place that is being read. @typedef {{element: Element, role: string} | null} Outer */

/** No role: the box in which a list draws its choice. */
export const LIST_FRAME = "list frame";

const SLIDERS = "[role=slider], input[type=range]";

/**
 * The role under which an element is listed, or "".
 * @param {Look} look
 * @param {string} tag
 * @param {string} declared
 * @param {{control: Outer, labelling: boolean}} outer
 */
export function listedRole(look, tag, declared, outer) {
  const { element, sight } = look;
  // The face of a list calls itself a field, though it takes no text.
  if (declared === "textbox" && outer.control?.role === "combobox" && !takesText(element)) return "";
  if (tag === "a" && outer.control?.role === "tab" && outer.control.element.textContent === element.textContent)
    return "";
  if (outer.labelling || (outer.control && !INFERRED_ROLES.has(outer.control.role)))
    return semanticRole(element, tag, declared);
  const role = controlRole(look, tag, declared);
  const list =
    (role === "combobox" && !declared) || role === "clickable" || role === "gridcell"
      ? listFramedBy(element, sight)
      : null;
  if (list) return frameAround(list, sight) === element ? LIST_FRAME : "";
  if (INFERRED_ROLES.has(role) && isPartOfSlider(element, sight)) return "";
  if (role !== "clickable" && role !== "gridcell") return role;
  if (isPaintedBox(element)) return "";
  // Of two controls that are one thing to a person, the real one or the outer one is enough.
  const shown = (/** @type {Element} */ part) => visibleText(part, sight, ROW_TEXT).replaceAll(" ", "");
  // An unseen box stands for the mark that is drawn for it, and not for a whole tile.
  const isSmall = look.box.height < 60;
  const inner = queryInside(element, CONTROL_SELECTOR)
    .slice(0, 4)
    .filter((part) => sight.shows(part) || (isSmall && drawnAs(part, sight)));
  if (!outer.control && inner.length === 0) return role;
  const text = shown(element);
  if (text && outer.control && shown(outer.control.element) === text) return "";
  return inner.length > 0 && inner.map(shown).join("") === text ? "" : role;
}

/**
 * Whether a native field only serves the control around it: the box of a drawn one, or the empty search of a list.
 * @param {Outer} control
 * @param {Element} field
 * @param {string} role
 */
export function isPartOf(control, field, role) {
  if (isToggleRole(role)) {
    if (!control || !isToggleRole(control.role) || (role === "radio") !== (control.role === "radio")) return false;
    return queryInside(control.element, "input:not([type=hidden])").length === 1;
  }
  return role === "combobox" && control?.role === role && takesText(field) && !Reflect.get(field, "value");
}

/**
 * Whether it only draws the rail, the track or the handle of a slider that declares itself.
 * @param {Element} element
 * @param {Sight} sight
 */
function isPartOfSlider(element, sight) {
  const isSlider = (/** @type {Element} */ part) => dom.matches(part, SLIDERS) && drawnAs(part, sight) !== null;
  const holdsOnlySliders = (/** @type {Element | null} */ whole) => {
    const controls = whole && dom.box(whole).height < 80 ? queryInside(whole, CONTROL_SELECTOR) : [];
    return controls.length > 0 && controls.every(isSlider);
  };
  if (holdsOnlySliders(element)) return !/\p{L}{2}/u.test(visibleText(element, sight, 60));
  return !dom.firstChild(element) && dom.box(element).height < 12 && holdsOnlySliders(element.parentElement);
}

/**
 * Whether it only draws the box or the radio button that stands before it.
 * @param {Element} element
 */
function isPaintedBox(element) {
  const box = element.previousElementSibling;
  if (!box?.matches("input:is([type=checkbox], [type=radio])") || hasWords(element.textContent ?? "")) return false;
  const [own, its] = [dom.box(element), dom.box(box)];
  return Math.abs(own.x - its.x) < own.width / 2 && Math.abs(own.y - its.y) < own.height;
}
