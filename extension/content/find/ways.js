// What to hover over or open so that a target shows.

import { dom } from "../base/dom.js";
import { closest, queryEverywhere, queryInside, textIn } from "../base/queries.js";
import { closestWhere, closestWithin, holds, outermostOf, pageRoot, parentOf } from "../base/tree.js";
import { conductOf } from "../see/conduct.js";
import { CONTROL_SELECTOR } from "../see/roles.js";
import { isInSiteMenus } from "../see/site-menus.js";
import { fitterOf, NAME_FIT } from "./labels.js";
import { itemAround, partHolding, partNamedBy, standApart } from "./parts.js";
import { areTwins } from "./twins.js";
/** @import { Sight } from "../see/sight.js" */
/** @import { Anchor } from "./parts.js" */

/** @typedef {{kind: Protocol.WayKind, element: Element, back?: Element | null}} Way */

const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal], .modal";
const WAY_OPENERS = "[aria-expanded=false], [aria-haspopup], summary, [data-toggle], [data-bs-toggle], [slot=trigger]";
const MOST_BLIND_WAYS = 8;

/**
 * The likeliest first.
 * @param {Protocol.Search} search
 * @param {Anchor[]} anchors
 * @param {Element | null} modal
 * @param {Sight} sight
 * @returns {Way[]}
 */
export function waysTo({ label, within }, anchors, modal, sight) {
  const isEligible = (/** @type {Element} */ element) =>
    (!modal || holds(modal, element)) &&
    (!within || anchors.some((anchor) => partHolding(anchor.element, element, true)));
  const whole = anchors.filter(({ isWhole }) => isWhole);
  const rows = [...new Set((whole.length > 0 ? whole : anchors).map(({ element }) => partNamedBy(element)))];
  /** @type {Way[]} */
  const hovers = rows
    .filter((row) => row !== pageRoot() && !isInSiteMenus(row))
    .slice(0, 2)
    .map((element) => ({ kind: "hover", element }));
  // Hovering over one of several rows that hold the words would choose between them.
  const ways = hovers.length === 1 ? hovers : [];
  if (!label) return ways;

  const hidden = hiddenControlsNamed(label, sight).filter(
    (control) => isEligible(control) && [null, modal].includes(closest(control, DIALOGS)),
  );
  const inMain = hidden.filter((control) => !isInSiteMenus(control));
  const [first, ...others] = inMain.length > 0 ? inMain : hidden;
  const isRival = (/** @type {Element} */ other) => standApart(first, other) && !areTwins(first, other);
  if (first && !others.some(isRival)) ways.push(...waysInto(first, sight));
  if (first) return ways;

  const closed = queryEverywhere(`${WAY_OPENERS}, [role=tab]`).filter(
    (opener) => isClosed(opener) && sight.shows(opener) && isEligible(opener) && (within || !hasTwinInNextRow(opener)),
  );
  // Opening one of several rows' menus would choose the row.
  const isOneRow = !within || closed.every((opener) => !standApart(closed[0], opener) || opener.matches("[role=tab]"));
  const likeliest = isOneRow ? closed.toSorted((a, b) => Number(isInSiteMenus(a)) - Number(isInSiteMenus(b))) : [];
  for (const element of likeliest.slice(0, MOST_BLIND_WAYS)) {
    const shown = closest(element, "[role=tablist]")?.querySelector("[aria-selected=true]");
    ways.push({ kind: "search", element, back: element.matches("[role=tab]") ? shown : element });
  }
  return ways;
}

/** @param {Element} opener */
function isClosed(opener) {
  const href = opener.getAttribute("href") ?? "#";
  if (!/^(?:#|javascript:)/.test(href) || opener.matches("input, select, [role=combobox], :disabled")) return false;
  if (opener.matches("[role=tab]")) return opener.ariaSelected !== "true";
  return Boolean(conductOf(opener, null).opens) && !/dialog|listbox/.test(opener.ariaHasPopup ?? "");
}

/** @param {Element} opener */
function hasTwinInNextRow(opener) {
  const row = opener.matches("[role=tab]") ? null : itemAround(opener);
  const shape = (/** @type {Element} */ control) => `${control.className} ${textIn(control)}`;
  return [row?.previousElementSibling, row?.nextElementSibling].some((next) =>
    queryInside(next, WAY_OPENERS).some((other) => shape(other) === shape(opener)),
  );
}

/**
 * @param {string} label
 * @param {Sight} sight
 */
function hiddenControlsNamed(label, sight) {
  const fitOf = fitterOf(label);
  return queryEverywhere(`${CONTROL_SELECTOR}, [role^=menuitem], label`).filter((control) => {
    const names = [textIn(control).slice(0, 300), control.ariaLabel, control.getAttribute("title")];
    if (control.matches("input[type=submit], input[type=button]")) names.push(control.getAttribute("value"));
    return names.some((name) => name && fitOf(name) === NAME_FIT.whole) && !sight.shows(control);
  });
}

/**
 * @param {Element} control One that is not shown.
 * @param {Sight} sight
 * @returns {Way[]}
 */
function waysInto(control, sight) {
  const isShown = (/** @type {Element | null | undefined} */ element) => Boolean(element && sight.shows(element));
  /** @type {Element | null} */
  let around = control;
  for (; around && !isShown(around); around = parentOf(around)) {
    const opener = declaredOpener(around).find(isShown);
    if (opener) return [{ kind: "open", element: opener }];
  }
  if (!around || around === pageRoot()) return [];
  if (around.matches("details:not([open])"))
    return [{ kind: "open", element: around.querySelector("summary") ?? around }];
  const near = closestWithin(around, 3, (outer) => outer.matches(WAY_OPENERS) || queryInside(outer, WAY_OPENERS)[0]);
  const openers = near?.matches(WAY_OPENERS) ? [near] : queryInside(near, WAY_OPENERS);
  const before = outermostOf(openers.filter((opener) => isShown(opener) && !standApart(opener, control)));
  /** @type {Way[]} */
  const ways = before.length === 1 ? [{ kind: "open", element: before[0] }] : [];
  const surface = closestWhere(around, (outer) => outer.getBoundingClientRect().height > 4 && isShown(outer));
  return surface && surface !== pageRoot() ? [...ways, { kind: "hover", element: surface }] : ways;
}

/**
 * The controls that the markup names as showing this part.
 * @param {Element} part
 */
function declaredOpener(part) {
  const id = CSS.escape(part.id);
  const naming = `[aria-controls~="${id}"], [popovertarget="${id}"], [href="#${id}"], [data-target="#${id}"], [data-bs-target="#${id}"]`;
  const tabs = part.matches("[role=tabpanel], [role=menu]") ? (part.ariaLabelledByElements ?? []) : [];
  return [...(id ? dom.root(part).querySelectorAll(naming) : []), ...tabs];
}
