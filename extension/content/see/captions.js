// The text beside a field, which a person reads as its label though the markup does not tie the two.

import { dom } from "../base/dom.js";
import { closest, queryInside } from "../base/queries.js";
import { hasWords, isAmount, NAME_LIMIT, tidy, withoutColon } from "../base/text.js";
import { closestWithin, holds, parentOf, precedes } from "../base/tree.js";
import { FIELDS } from "./forms.js";
import { endsInWord } from "./identifiers.js";
import { CONTROL_SELECTOR, controlRole, drawnAs, isToggleRole } from "./roles.js";
import { showsText, visibleText } from "./sight.js";
import { CELLS } from "./tables.js";
/** @import { Sight } from "./sight.js" */

/**
 * @typedef {object} Caption
 * @property {string} text
 * @property {boolean} sure Whether it is written as a label, or has the field to itself.
 */

const NO_CAPTION = { text: "", sure: false };
const TOGGLES = "input:is([type=checkbox], [type=radio]), [role=checkbox], [role=radio], [role=switch]";
const ANY_FIELD = `${FIELDS}, ${TOGGLES}, [role=combobox], [role=textbox], [role=slider], [role=spinbutton]`;

/**
 * @param {Element} field
 * @param {string} role
 * @param {Sight} sight
 * @returns {Caption}
 */
export function captionOf(field, role, sight) {
  const isToggle = isToggleRole(role);
  let isInCell = true;
  let followsCommand = false;
  for (let from = field, depth = 0; depth < 6; depth++) {
    const parent = parentOf(from);
    if (!parent) break;
    isInCell &&= !from.matches(CELLS);
    const others = otherFieldsIn(parent, field, sight);
    const isAlone = others.length === 0 && parent.childElementCount <= 8 && parent !== document.body;
    const before = nearestText(from, "previousSibling", sight);
    const after = isToggle || isAlone ? nearestText(from, "nextSibling", sight) : null;
    // Where the last box of a run has nothing after it, the captions come first.
    const last = others.findLast((other) => other.parentElement === parent);
    const leads =
      before?.isLabel && !after?.isLabel
        ? true
        : after && last && !nearestText(last, "nextSibling", sight) && precedes(from, last);
    const found = isToggle
      ? leads
        ? (before ?? after)
        : (after ?? before)
      : !before?.isLabel && after?.isLabel
        ? after
        : before;
    if (found) {
      const text = withoutColon(found.text);
      const isSentence = !found.isLabel && (text.length > 60 || / \p{L}{3,}\.$/u.test(text));
      const isWritten = found.isLabel || (found === before && /:\W*$/.test(found.text));
      if (!isToggle && (isAmount(text) || isSentence || (followsCommand && !isWritten))) break;
      const isOwn = isAlone && !found.isHeading && role !== "searchbox" && /^\p{L}.{0,40}[\p{L}\d)?]$/u.test(text);
      return { text, sure: isInCell && (isWritten || isOwn) };
    }
    if (
      !isAlone &&
      (others.some((other) => precedes(other, field)) || parent === document.body || parent.childElementCount > 8)
    )
      break;
    followsCommand ||= followsDistantCommand(from, sight);
    from = parent;
  }
  return NO_CAPTION;
}

/**
 * The label of a few fields together, such as a list and a text that make one title, with the field's place among them.
 * @param {Element} field
 * @param {Sight} sight
 */
export function sharedCaptionOf(field, sight) {
  const group = closestWithin(parentOf(field), 4, (around) => otherFieldsIn(around, field, sight).length > 0);
  const fields = group ? sight.once(fieldsIn, group) : [];
  const caption = group && fields.length > 1 && fields.length <= 5 ? captionOf(group, "textbox", sight) : NO_CAPTION;
  const before = new Set(
    fields
      .filter((other) => precedes(other, field) && other.getBoundingClientRect().width > 1)
      .map((other) => closest(other, "[role=combobox]") ?? other),
  );
  return caption.sure ? `${caption.text} (${before.size + 1})` : "";
}

/**
 * @param {Element} around
 * @param {Element} field
 * @param {Sight} sight
 */
function otherFieldsIn(around, field, sight) {
  return sight.once(fieldsIn, around).filter((other) => !holds(other, field) && !holds(field, other));
}

/**
 * @param {Element} around
 * @param {Sight} sight
 */
function fieldsIn(around, sight) {
  return queryInside(around, ANY_FIELD)
    .slice(0, 50)
    .filter((field) => drawnAs(field, sight));
}

/**
 * The nearest words on one side, unless a control stands in between.
 * @param {Element} from
 * @param {"nextSibling" | "previousSibling"} side
 * @param {Sight} sight
 */
function nearestText(from, side, sight) {
  for (let node = from[side], steps = 0; node && steps < 8; node = node[side], steps++) {
    if (node instanceof Text) {
      const look = sight.of(parentOf(node));
      const text = look && showsText(look) ? tidy(node.data, NAME_LIMIT) : "";
      if (hasWords(text)) return { text, isLabel: false, isHeading: false };
    }
    if (!(node instanceof Element) || !sight.of(node)) continue;
    const label = node.matches("label") ? node : (queryInside(node, "label")[0] ?? null);
    const control = label instanceof HTMLLabelElement ? label.control : null;
    if (control && !holds(from, control) && drawnAs(control, sight)) return null;
    const isLabel =
      label !== null || node.matches("legend, dt") || endsInWord(node.getAttribute("class"), /^(?:label|caption)$/);
    if (sight.once(fieldsIn, node).length > 0 || (!isLabel && holdsControl(node, sight))) return null;
    const text = visibleText(label ?? node, sight, NAME_LIMIT);
    if (hasWords(text)) return { text, isLabel, isHeading: node.matches("h3, h4, h5, h6, [role=heading]") };
  }
  return null;
}

/**
 * @param {Element} element
 * @param {Sight} sight
 */
function holdsControl(element, sight) {
  const look = sight.of(element);
  if (look?.shown && (element.matches("h1, h2") || controlRole(look, element.localName))) return true;
  return queryInside(element, `${CONTROL_SELECTOR}, h1, h2`)
    .slice(0, 20)
    .some((inner) => sight.shows(inner));
}

/**
 * Whether a button with words stands before it and apart from it, unlike the country code on a phone number.
 * Plain text above the two is then not the field's.
 * @param {Element} field
 * @param {Sight} sight
 */
function followsDistantCommand(field, sight) {
  const before = field.previousElementSibling;
  if (!before || dom.box(field).left - dom.box(before).right < 24) return false;
  return holdsControl(before, sight) && hasWords(visibleText(before, sight, 60));
}
