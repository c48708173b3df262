// What a control's markup tells of what it will do: the request that it sends, its warning signs and its menu.

import { dom } from "../base/dom.js";
import { closest, queryInside, textIn } from "../base/queries.js";
import { tidy } from "../base/text.js";
import { referencedBy } from "../base/tree.js";
import { iconNameIn } from "./icons.js";
import { componentOf } from "./roles.js";
/** @import { Look, Sight } from "./sight.js" */

const METHOD_ATTRIBUTES = ["data-method", "data-turbo-method", "data-request-method"];
const REQUEST_ATTRIBUTES = ["post", "put", "patch", "delete"];
const QUESTION_ATTRIBUTES = ["data-confirm", "data-turbo-confirm", "hx-confirm", "data-modal-confirm"];
const OPENERS = `[aria-expanded=false], [aria-haspopup]:not([aria-haspopup=false], [aria-expanded=true]),
  details:not([open]) > summary, [data-toggle=dropdown]:not([aria-expanded]), [data-bs-toggle=dropdown]:not([aria-expanded])`;
const MENU_ITEMS = "a[href], button, [role^=menuitem], [role=option]";
const MOST_MENU_ITEMS = 60;

/** The controls that have been found to lead to the next rows of a list. @type {WeakSet<Element>} */
export const pageTurners = new WeakSet();

/**
 * @param {Element} element
 * @param {Look | null} look
 * @returns {Partial<Protocol.Facts>}
 */
export function conductOf(element, look) {
  const component = componentOf(element);
  const told = (/** @type {string} */ name) => element.getAttribute(name) ?? component?.getAttribute(name) ?? null;
  const handler = told("onclick");
  const opens = element.matches(OPENERS) || (told("aria-expanded") !== "true" && triggersMenu(component ?? element));
  /** @type {Partial<Protocol.Facts>} */
  const conduct = { opens, tooltip: tidy(element.getAttribute("title"), 120) || undefined };
  // Most links have only these, and a page may have 100,000 of them.
  if (
    element.localName === "a" &&
    !component &&
    element.getAttributeNames().every((name) => /^(?:href|class|title)$/.test(name))
  ) {
    if (!/^(?:#|javascript:)/.test(element.getAttribute("href") ?? "#")) return conduct;
  }
  const first = (/** @type {string[]} */ names) => names.map(told).find(Boolean);
  const method = first(METHOD_ATTRIBUTES) ?? REQUEST_ATTRIBUTES.find((name) => told(`hx-${name}`) !== null);
  const script = `${handler} ${element.matches("button, input") ? closest(element, "form")?.getAttribute("onsubmit") : ""}`;
  const question = first(QUESTION_ATTRIBUTES) ?? /\bconfirm\(\s*(["'`])(.*?)\1/.exec(script)?.[2];
  const icon =
    iconNameIn(element) || element.querySelector("i[class], svg[class], span[class*=icon]")?.getAttribute("class");
  return {
    ...conduct,
    method: method && method.toLowerCase() !== "get" ? tidy(method.toLowerCase(), 10) : undefined,
    confirmation: tidy(question, 200) || undefined,
    toggles: element.matches("[aria-pressed=true], [aria-pressed=false]"),
    turnsPage: pageTurners.has(element),
    scripted: handler !== null,
    danger:
      /(?:^|[\s_-])(?:danger|destructive|negative)\b/i.test(element.getAttribute("class") ?? "") || hasRedGround(look),
    icon: tidy(icon, 80) || undefined,
  };
}

/**
 * A component takes its menu's button through a slot. So does a tooltip, whose button may do anything.
 * @param {Element} button
 */
function triggersMenu(button) {
  const isTrigger = dom.attribute(button, "slot") === "trigger";
  return isTrigger && queryInside(button.parentElement, "[role=menu], [role=listbox]").length > 0;
}

/** @param {Look | null} look */
function hasRedGround(look) {
  const [red, green, blue, alpha = 1] = look?.style.backgroundColor.match(/[\d.]+/g)?.map(Number) ?? [];
  return alpha > 0.5 && red > 150 && green < red * 0.4 && blue < red * 0.4;
}

/**
 * The names of the items in the closed menu that this control opens, by a click or by the pointer resting on it.
 * @param {Element} element
 * @param {Protocol.Facts} facts
 * @param {Sight} sight
 */
export function heldItems(element, facts, sight) {
  const menu = menuOf(element, facts);
  const items = queryInside(menu, MENU_ITEMS).slice(0, MOST_MENU_ITEMS);
  const names = items.filter((item) => !sight.shows(item)).map((item) => tidy(textIn(item), 80));
  return names.filter(Boolean);
}

/**
 * @param {Element} element
 * @param {Protocol.Facts} facts
 */
function menuOf(element, { kind, opens }) {
  if (element.localName === "select") return null;
  if (kind === "link" && !opens) {
    const next = element.nextElementSibling;
    return next?.matches("ul, [role=menu]") && !next.checkVisibility() ? next : null;
  }
  if (!opens && kind !== "list" && kind !== "other") return null;
  if (element.querySelector(MENU_ITEMS)) return element;
  const parent = element.parentElement;
  const isSoleOpener = opens && parent?.querySelectorAll(OPENERS).length === 1;
  return referencedBy(element, "aria-controls")[0] ?? (isSoleOpener ? parent : null);
}
