// Lines of a diff.

import { dom } from "../base/dom.js";
import { closest } from "../base/queries.js";
import { endsInWord } from "./identifiers.js";
import { inherited } from "./sight.js";
/** @import { Look } from "./sight.js" */

/**
 * @param {Look} look
 * @param {Element | null} [outer]
 */
function nearestLine({ element }, outer = null) {
  return /add|ins|del|remov|plus|minus/i.test(dom.attribute(element, "class") ?? "") ? element : outer;
}

/**
 * The `+` or `-` of a line of a diff that only its colour or a style sheet marks.
 * @param {Look} look Holds the line's first text.
 * @param {string} data That text.
 */
export function diffSign(look, data) {
  const line = inherited(look, "diffLine", nearestLine);
  if (!line || /^\s*[-−+]/.test(data) || line.textContent?.trim().includes("\n")) return "";
  const classes = line.getAttribute("class");
  // In a diff of two columns, the unchanged lines bear their column's class too.
  if (/context|unchanged/i.test(classes ?? "")) return "";
  const isAdded = endsInWord(classes, /^(?:add|added|addition|ins|insert|inserted|insertion|plus)$/);
  if (!isAdded && !endsInWord(classes, /^(?:del|delete|deleted|deletion|remove|removed|minus)$/)) return "";
  const isInDiff = closest(line, "[class*=diff i], [id*=diff i], pre, code") !== null;
  const isCode = isInDiff || getComputedStyle(line).fontFamily.includes("monospace");
  if (!isCode || line.matches("a, button, a *, button *")) return "";
  return isAdded ? "+ " : "- ";
}
