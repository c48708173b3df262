// Tells a control that shows only because the pointer was left on its row.

import { closest } from "../base/queries.js";
import { holds } from "../base/tree.js";
import { itemAround, POPUPS } from "./parts.js";

/** The last element that a step aimed at, and whether that step was a hover. */
export const lastAim = { element: /** @type {Element | null} */ (null), wasHover: false };

/**
 * Whether the pointer rests on the element's row without the client having put it there for that purpose.
 * @param {Element} element
 */
export function mayShowByChance(element) {
  const row = itemAround(element);
  const aim = lastAim.element;
  if (!row || closest(element, POPUPS) || aim === element) return false;
  if (lastAim.wasHover && aim && (holds(row, aim) || holds(aim, row) || !itemAround(aim))) return false;
  // A row's title is always there.
  const own = element.textContent?.trim();
  return (
    (row.matches(":hover") || (aim !== null && holds(row, aim))) && !(own && row.textContent?.trim().startsWith(own))
  );
}
