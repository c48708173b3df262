// Code editors. They draw only the lines in view, and many take their keys through a textarea that nobody sees.

import { dom } from "../base/dom.js";
import { closestWithin, parentOf } from "../base/tree.js";
/** @import { Sight } from "./sight.js" */

const FIXED_WIDTH_FONT = /mono|courier|consol|menlo/i;

/**
 * The box that a person takes for the field, if this is a textarea that only catches its keys.
 * @param {Element} element
 * @param {Sight} sight
 * @returns {Element | null}
 */
export function editorSurface(element, sight) {
  const look = element.matches("textarea:not([aria-hidden=true], [readonly][tabindex='-1'])") && sight.of(element);
  if (!look || look.style.visibility !== "visible") return null;
  const isUnseen = !look.shown || look.box.width < 5 || look.box.height < 5 || look.style.color.endsWith(", 0)");
  if (!isUnseen || (look.style.position === "static" && look.outer?.style.position === "static")) return null;
  const surface = closestWithin(parentOf(element), 3, (around) => sight.shows(around));
  if (!surface || surface.matches("body, form, main")) return null;
  const { width, height } = surface.getBoundingClientRect();
  // A trap for robots is unseen too, but nothing around it invites typing.
  const parts = [surface, ...[...surface.querySelectorAll("div")].slice(0, 400)];
  return width > 40 && height > 12 && parts.some((part) => getComputedStyle(part).cursor === "text") ? surface : null;
}

/**
 * Whether the field holds plain text that its markup does not show in full, and may add to what is typed.
 * @param {Element} field
 * @param {Sight} sight
 */
export function isCodeEditor(field, sight) {
  if (field.localName === "textarea") return editorSurface(field, sight) !== null;
  if (Reflect.get(field, "editContext")) return true;
  const isEditable = field instanceof HTMLElement && field.isContentEditable;
  return (
    isEditable &&
    (field.matches("[data-language], .cm-content") || FIXED_WIDTH_FONT.test(getComputedStyle(field).fontFamily))
  );
}

/**
 * Whether it is the margin in which an editor counts its lines.
 * @param {Element} element
 */
export function isLineNumbering(element) {
  if (dom.attribute(element, "aria-hidden") !== "true") return false;
  return dom.matches(element, "[class*=gutter i], [class*=margin i]") && /^[\d\s]{3,}$/.test(element.textContent ?? "");
}
