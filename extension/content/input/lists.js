// The page's side of choosing from a list, native or drawn by the page.

import { activity } from "../base/activity.js";
import { elementFor, elementIfPresent, nodeFor } from "../base/handles.js";
import { closest, queryInside, visitTexts } from "../base/queries.js";
import { cut, hasWords, NAME_LIMIT, tidy } from "../base/text.js";
import { closestWhere, focusedElement, holds, isDrawn, pageRoot, parentOf, referencedBy } from "../base/tree.js";
import { holdsWords } from "../base/words.js";
import { BlockReader } from "../see/blocks.js";
import { checkedState, isDisabled } from "../see/controls.js";
import { FIELDS, isTextField, takesText } from "../see/forms.js";
import { nameOf } from "../see/names.js";
import { paneAround } from "../see/panes.js";
import { semanticRole } from "../see/roles.js";
import { Sight } from "../see/sight.js";
import { notActionable } from "../find/aim.js";
import { announceValue } from "./editing.js";
import { refuseIfDisabled } from "./fields.js";
import { togglesOfGroup } from "./groups.js";
import { guard } from "./guard.js";
import { OPTION_SELECTOR, textsOnFace } from "./list-face.js";
import { popupsOf } from "./popups.js";
import { announceScroll } from "./scrolling.js";
import { moveFocus } from "./synthetic-focus.js";

/**
 * @typedef {object} ListOption
 * @property {Protocol.NodeId} node
 * @property {string} label
 * @property {string} title The label without the description or the count that follows in an element of its own.
 * @property {string} value
 * @property {boolean} selected Whether it is surely chosen.
 * @property {boolean} marked Whether it is chosen or only highlighted, which many lists mark in the same way.
 * @property {boolean} disabled
 * @property {boolean} [exclusive] Whether only the choice of another one takes it back.
 * @property {boolean} [leaves] Whether it is a link to another page.
 */

/**
 * @param {{node: Protocol.NodeId}} request
 * @returns {{kind: "native" | "suggestions" | "toggles" | "drawn", multiple: boolean, standing: boolean, options: ListOption[]}}
 *   `options` is empty for a drawn list that is closed. A `standing` one is never closed.
 */
export function examineList({ node }) {
  const list = elementFor(node);
  refuseIfDisabled(list);
  const sight = new Sight();
  const plain = { multiple: false, standing: false };
  if (list instanceof HTMLSelectElement)
    return { ...plain, kind: "native", multiple: list.multiple, options: describeNativeOptions(list) };
  if (list instanceof HTMLInputElement && list.list)
    return { ...plain, kind: "suggestions", options: describeNativeOptions(list.list) };
  const toggles = togglesOfGroup(list, sight);
  if (toggles.length > 0) {
    const options = toggles.map((toggle) => describeToggle(toggle, sight));
    return { ...plain, kind: "toggles", multiple: !options[0].exclusive, options };
  }
  const submits = list.matches("form button:not([type=button]), input:is([type=submit], [type=image], [type=reset])");
  const isOtherControl = submits || /^(?:link|checkbox|radio|switch|file)$/.test(semanticRole(list));
  if (isOtherControl && !list.matches("[aria-haspopup], [aria-expanded], [popovertarget], [role=combobox]"))
    throw notActionable(list, "The element is not a list.", "Use click or check on it.");
  const options = list.matches("[aria-expanded=false]") ? [] : describeOptions(list, ownOptions(list, sight), sight);
  return { ...plain, kind: "drawn", standing: isStanding(list) && options.length > 0, options };
}

/** @param {Element} list */
function isStanding(list) {
  return list.matches(":is([role=listbox], [role=tree], [role=menu]):not([aria-expanded])");
}

/**
 * @param {HTMLSelectElement | HTMLDataListElement} list
 * @returns {ListOption[]}
 */
function describeNativeOptions(list) {
  return [...list.options]
    .filter((option) => !option.hidden)
    .map((option) => {
      const label = tidy(option.label || option.value, NAME_LIMIT);
      const { selected } = option;
      const value = cut(option.value, 2000);
      return {
        node: nodeFor(option),
        label,
        title: label,
        value,
        selected,
        marked: selected,
        disabled: option.matches(":disabled"),
      };
    });
}

/**
 * @param {Element} toggle
 * @param {Sight} sight
 * @returns {ListOption}
 */
function describeToggle(toggle, sight) {
  const role = semanticRole(toggle) || "button";
  const label = nameOf(toggle, role, sight);
  const selected = checkedState(toggle) === true || toggle.matches("[aria-pressed=true]");
  const value = tidy(toggle.getAttribute("value"), NAME_LIMIT);
  const exclusive = role === "radio";
  return {
    node: nodeFor(toggle),
    label,
    title: label,
    value,
    selected,
    marked: selected,
    disabled: isDisabled(toggle),
    exclusive,
  };
}

/**
 * @param {Element} list
 * @param {Sight} sight
 */
function ownOptions(list, sight) {
  const owners = [list, ...referencedBy(list, "aria-controls"), ...referencedBy(list, "aria-owns")];
  const options = new Set(owners.flatMap((owner) => queryInside(owner, OPTION_SELECTOR)));
  return [...options].filter((option) => sight.shows(option));
}

/**
 * The first of an option's texts. The part that a search has highlighted is no text of its own.
 * @param {Element} option
 */
function titleOf(option) {
  if (option.querySelector("mark, em, b, strong, [class*=highlight], [class*=match]")) return "";
  let title = "";
  visitTexts(option, (node) => {
    if (hasWords(node.data) && isDrawn(node)) title = tidy(node.data, NAME_LIMIT);
    return !title;
  });
  return title;
}

/**
 * @param {Element | null} list
 * @param {Element[]} options
 * @param {Sight} sight
 * @returns {ListOption[]}
 */
function describeOptions(list, options, sight) {
  const face = list && options.length > 0 ? textsOnFace(list, sight).map(({ text }) => text) : [];
  return options.map((option) => {
    const label = nameOf(option, "option", sight);
    const first = titleOf(option);
    const title = first && holdsWords(label, first) ? first : label;
    const isChecked =
      option.matches("[aria-checked=true], .checked, :checked") || option.querySelector(":checked") !== null;
    const marked = isChecked || option.matches("[aria-selected=true], .active, [class*=selected]");
    // What has been typed to search is on the face too, in the list's own field.
    const isOnFace = !isTextField(list) || list.value !== title ? face.includes(title) : false;
    const leaves = !/^(?:#|javascript:|$)/.test(closest(option, "a[href]")?.getAttribute("href") ?? "");
    // The link of a filter that is on has a tick, and leads to the page without that filter.
    const tick =
      leaves && option.matches("[role=option]") ? option.querySelector("svg[class$=-check], i[class$=-check]") : null;
    return {
      node: nodeFor(option),
      label,
      title,
      value: tidy(option.getAttribute("data-value"), NAME_LIMIT),
      selected:
        isChecked || Boolean(tick && sight.shows(tick)) || (marked && (isOnFace || Boolean(list && isStanding(list)))),
      marked,
      disabled: isDisabled(option),
      exclusive: /radio/.test(semanticRole(option)) || option.querySelector("input[type=radio]") !== null,
      leaves,
    };
  });
}

/**
 * The controls in some parts of the page, and their lines that hold none.
 * @param {Element[]} roots
 * @param {boolean} withLines
 * @param {Sight} sight
 */
function itemsIn(roots, withLines, sight) {
  /** @type {Set<Element>} */
  const items = new Set();
  const reader = new BlockReader(sight, (block) => {
    for (const { element } of block.controls) items.add(element);
    if (withLines && block.controls.length === 0 && block.look) items.add(block.look.element);
    return items.size < 2000;
  });
  for (const root of roots) reader.read(root);
  return [...items];
}

/**
 * A popup that takes the clicks for all its options is not one of them.
 * @param {Element} popup
 */
function partsOfPopup(popup) {
  const hasOwnWords = [...popup.childNodes].some((node) => node instanceof Text && hasWords(node.data));
  const isStack = [...popup.children].every((part) => !getComputedStyle(part).display.startsWith("inline"));
  return popup.childElementCount > 1 && isStack && !hasOwnWords && !popup.shadowRoot ? [...popup.children] : [popup];
}

/** The outermost of the elements that the action has changed. */
function changedParts() {
  const changed = new Set(
    [...activity.touched].filter((element) => element.isConnected && !holds(element, pageRoot())),
  );
  return [...changed].filter((element) => !closestWhere(parentOf(element), (around) => changed.has(around)));
}

/**
 * The options in view after a list was opened: its own, or failing that whatever the opening brought up.
 * @param {{node: Protocol.NodeId, floating?: boolean}} request With `floating`, only what floats beside the list counts.
 */
export function openOptions({ node, floating }) {
  activity.watch();
  guard.catchUp();
  const list = elementIfPresent(node);
  const sight = new Sight();
  const own = list ? ownOptions(list, sight) : [];
  if (own.length > 0 || list?.matches("[aria-expanded=false]")) return describeOptions(list, own, sight);

  // In a list that has said where its options are, a mere line of text is "No results".
  const declaredLists = (list ? referencedBy(list, "aria-controls") : []).filter(
    (owner) => owner.matches("[role=listbox], [role=menu]") && sight.shows(owner),
  );
  const popups = declaredLists.length > 0 || !list ? declaredLists : popupsOf(list, sight);
  const found = itemsIn(
    popups.length > 0 || floating ? popups.flatMap(partsOfPopup) : changedParts(),
    declaredLists.length === 0,
    sight,
  ).filter(
    (item) =>
      !(list && holds(item, list)) &&
      !guard.shownBefore.has(item) &&
      !item.matches("[aria-live], [aria-live] *, [role=listbox], [role=alert], [role=status]") &&
      (!item.matches(FIELDS) || checkedState(item) !== null),
  );
  const declared = found.filter((item) => item.matches(OPTION_SELECTOR));
  return describeOptions(list, declared.length > 0 ? declared : found, sight);
}

/**
 * The field that searches an open list: the list itself, or one that came up with its options.
 * @param {{node: Protocol.NodeId}} request
 */
export function searchFieldOf({ node }) {
  const list = elementIfPresent(node);
  if (!list || takesText(list)) return list && node;
  const sight = new Sight();
  const parts = [list, ...popupsOf(list, sight)];
  const focused = focusedElement();
  const isBroughtUp = (/** @type {Element} */ field) =>
    parts.some((part) => holds(part, field)) || (field !== guard.focusedBefore && !guard.shownBefore.has(field));
  const fields = [focused, ...parts.flatMap((part) => queryInside(part, "input"))];
  const found = fields.find(
    (field) => isTextField(field) && takesText(field) && isBroughtUp(field) && field.checkVisibility(),
  );
  return found ? nodeFor(found) : null;
}

/** @param {{node: Protocol.NodeId, options: Protocol.NodeId[]}} request `options` are some that it showed last. */
export function isListOpen({ node, options }) {
  guard.catchUp();
  const list = elementIfPresent(node);
  const told = list?.getAttribute("aria-expanded");
  if (!list || told === "false") return false;
  const sight = new Sight();
  const shown = [...ownOptions(list, sight), ...options.map(elementIfPresent)];
  if (shown.some((option) => option && sight.shows(option))) return true;
  // A page may be slow to say that its list has closed.
  const named = told ? referencedBy(list, "aria-controls") : [];
  const searches = (/** @type {Element} */ popup) =>
    told || popup.matches("[role=listbox]") || popup.querySelector("input, [role=listbox]");
  return named.some((popup) => sight.shows(popup)) || popupsOf(list, sight).some(searches);
}

/**
 * Notes what stands around a closed list, so that none of it is taken for an option.
 * @param {{node: Protocol.NodeId}} request
 */
export function noteSurroundings({ node }) {
  const list = elementFor(node);
  new BlockReader(new Sight(), (block) => {
    for (const element of [block.look?.element, ...block.controls.map((control) => control.element)])
      if (element) guard.shownBefore.add(element);
    return guard.shownBefore.size < 500;
  }).read(list.parentElement?.parentElement ?? list);
}

/**
 * Scrolls a long list on by one screen, since it may draw only the options in view.
 * @param {{node: Protocol.NodeId, toTop: boolean}} request `node` is one of its options.
 */
export function scrollOptions({ node, toTop }) {
  const pane = paneAround(elementIfPresent(node), false);
  if (!pane || pane === document.scrollingElement) return false;
  const options = queryInside(pane, OPTION_SELECTOR);
  const drawn = options.reduce((sum, option) => sum + option.getBoundingClientRect().height, 0);
  if (options.length === 0 || drawn > pane.scrollHeight * 0.8) return false;
  const before = pane.scrollTop;
  pane.scrollTo({ top: toTop ? 0 : before + pane.clientHeight, behavior: "instant" });
  if (pane.scrollTop === before) return false;
  announceScroll(pane);
  return true;
}

/** @param {{node: Protocol.NodeId, options: Protocol.NodeId[]}} request */
export function chooseNatively({ node, options }) {
  const list = /** @type {HTMLSelectElement} */ (elementFor(node));
  const chosen = /** @type {HTMLOptionElement[]} */ (options.map(elementFor));
  moveFocus(list);
  if (chosen.length === list.selectedOptions.length && chosen.every((option) => option.selected)) return;
  if (list.multiple) for (const option of list.options) option.selected = chosen.includes(option);
  else list.selectedIndex = chosen[0].index;
  announceValue(list);
}
