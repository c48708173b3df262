// A control as the bridge sees it: role, name, value and state.

import { dom } from "../base/dom.js";
import { nodeFor } from "../base/handles.js";
import { closest, queryInside, visitTexts } from "../base/queries.js";
import { cut, hasWords, NAME_LIMIT, tidy, tidyLines } from "../base/text.js";
import { referencedBy } from "../base/tree.js";
import { stateOf } from "./components.js";
import { drawnChoice, drawnToggle, isDrawnOn, MAY_BE_CHOSEN_LINK } from "./drawn-states.js";
import { frameAround, hiddenListOf, isDrawnList } from "./dressed-lists.js";
import { FIELDS, isTextField } from "./forms.js";
import { givenName, nameOf, NESTED_LISTS } from "./names.js";
import {
  componentOf,
  controlRole,
  declaredRole,
  isToggleRole,
  NAMED_BY_CONTENT,
  OPAQUE_TAGS,
  semanticRole,
} from "./roles.js";
import { isSecret } from "./secrets.js";
import { Sight, visibleText } from "./sight.js";
import { levelOf } from "./tables.js";

export const VALUE_LIMIT = 300;
export const HREF_LIMIT = 2000;
const OPTIONS_SHOWN = 12;

/**
 * @param {Element} element
 * @param {string} role
 * @param {Sight} sight
 * @param {string} [seen] The text that was seen in it, if it has just been read.
 * @returns {Protocol.Control}
 */
export function describeControl(element, role, sight, seen) {
  const plainName = nameOfPlainLink(element, role, seen);
  if (plainName)
    return { node: nodeFor(element), role, name: plainName, href: addressOf(element), states: [], options: [] };
  /** @type {Protocol.Control} */
  const control = { node: nodeFor(element), role, name: nameOf(element, role, sight), states: [], options: [] };
  if (role === "link") control.href = addressOf(element);
  else if (!NAMED_BY_CONTENT.has(role)) describeValue(control, element, sight);
  else if (element.matches("[aria-haspopup=listbox]")) describeFace(control, element, sight);
  else if (element.matches("[class*=slider i][style*='%']")) control.value = handlePosition(element);
  if (role === "treeitem") control.level = levelOf(element);
  if (role !== "link" || element.matches(STATEFUL_LINK) || componentOf(element)) describeStates(control, element);
  return control;
}

const STATEFUL_LINK = `[aria-current], [aria-expanded], [aria-disabled], [aria-selected], [draggable=true], ${MAY_BE_CHOSEN_LINK}`;

const NAMED_OTHERWISE =
  "[aria-label], [aria-labelledby], [aria-hidden], [role], img, svg, input, select, textarea, slot";
const UNUSUAL_LINK = `:not(a), ${STATEFUL_LINK}, ${NAMED_OTHERWISE}`;

/**
 * Most of a page's controls are links whose text is all in sight, and need no second walk for their name.
 * @param {Element} link
 * @param {string} role
 * @param {string} [seen]
 */
export function nameOfPlainLink(link, role, seen = "") {
  const isPlain =
    role === "link" &&
    seen === dom.textContent(link) &&
    hasWords(seen) &&
    !dom.matches(link, UNUSUAL_LINK) &&
    !dom.holdsAny(link, NAMED_OTHERWISE);
  return isPlain ? tidy(seen, NAME_LIMIT) : "";
}

/**
 * Describes any element: one that is no control goes by its text.
 * @param {Element} element
 * @param {Sight} sight
 * @returns {Protocol.Control}
 */
export function describeElement(element, sight) {
  const look = sight.of(element);
  const role = look ? controlRole(look, element.localName) : semanticRole(element);
  if (role || declaredRole(element) === "listbox") return describeControl(element, role || "listbox", sight);
  const label = look?.shown ? givenName(element, "") : "";
  const name = label || visibleText(element, sight, NAME_LIMIT);
  const declared = declaredRole(element);
  const tag = /^h[1-6]$/.test(element.localName) ? "heading" : element.localName;
  const kind = /^[a-z]{2,20}$/.test(declared) ? declared : /^[a-z-]{1,30}$/.test(tag) ? tag : "element";
  return {
    node: nodeFor(element),
    role: name && /^(?:p|div|span|b|i|em|strong)$/.test(kind) ? "text" : kind,
    name,
    states: [],
    options: [],
  };
}

/** @param {Element} element */
function addressOf(element) {
  const { href } = /** @type {HTMLAnchorElement} */ (element);
  const address =
    typeof href === "string"
      ? href
      : URL.parse(element.getAttribute("href") ?? element.getAttribute("xlink:href") ?? "", document.baseURI)?.href;
  if (!address || address.startsWith("javascript:")) return undefined;
  return cut(address, address.startsWith("data:") ? 40 : HREF_LIMIT);
}

/**
 * What a field holds, secret or not.
 * @param {Element} element
 * @param {Sight} sight
 * @returns {string}
 */
export function currentValue(element, sight) {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  const list = hiddenListOf(element, sight);
  const chosen = list && !(isTextField(element) && element.value) ? currentValue(list, sight) : "";
  if (chosen) return chosen;
  if (element instanceof HTMLInputElement && element.type === "file")
    return [...(element.files ?? [])].map(({ name }) => name).join(", ");
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    return element.value || (declaredRole(element) === "combobox" ? choiceBeside(element, sight) : "");
  }
  if (declaredRole(element) === "listbox" && !semanticRole(element)) {
    return queryInside(element, "[aria-selected=true]")
      .slice(0, 20)
      .map((option) => nameOf(option, "option", sight))
      .join(", ");
  }
  if (element instanceof HTMLElement && element.isContentEditable) return element.innerText.trim();
  return (
    element.getAttribute("aria-valuetext") ??
    element.getAttribute("aria-valuenow") ??
    (declaredRole(element) || isDrawnList(element, sight) ? faceText(element, sight) : "")
  );
}

/**
 * What a drawn list shows, without the options of the open list and its arrow.
 * @param {Element} element
 * @param {Sight} sight
 */
function faceText(element, sight) {
  const face = visibleText(element, sight, VALUE_LIMIT, NESTED_LISTS).replace(/\s*[▾▼▿▽⌄˅∨⏷]$/, "");
  // A floating label stands on the face too, as a text of its own.
  const label = givenName(element, "combobox");
  let holdsLabel = false;
  if (label && face.startsWith(`${label} `)) visitTexts(element, ({ data }) => !(holdsLabel = data.trim() === label));
  return holdsLabel ? face.slice(label.length + 1) : face;
}

/**
 * A button that opens a list shows the choice, which its label hides from its name.
 * @param {Protocol.Control} control
 * @param {Element} element
 * @param {Sight} sight
 */
function describeFace(control, element, sight) {
  const face = faceText(element, sight);
  if (hasWords(face) && !control.name.includes(face)) control.value = face;
}

/**
 * A slider that declares no value still shows how far along its handle is.
 * @param {Element} handle
 */
function handlePosition(handle) {
  const share = /(?:^|[\s;])(?:left|bottom): ?([\d.]+)%/.exec(handle.getAttribute("style") ?? "")?.[1];
  return share && `${Math.round(Number(share))}% of the way`;
}

/**
 * Searchable lists keep their input empty, and draw the choice next to it.
 * @param {Element} input
 * @param {Sight} sight
 */
function choiceBeside(input, sight) {
  const around = input.parentElement?.parentElement;
  const chosen =
    around?.querySelectorAll(FIELDS).length === 1
      ? around.querySelectorAll(
          ":scope > [class*=singleValue i], :scope > [class*=multiValue i], :scope > [class*=-value]",
        )
      : [];
  const texts = [...chosen].map((part) => visibleText(part, sight, NAME_LIMIT)).filter(Boolean);
  const frame = texts.length === 0 && frameAround(input, sight);
  return frame
    ? visibleText(frame, sight, VALUE_LIMIT, `${NESTED_LISTS}, button, [class*=placeholder i]`)
    : texts.join(", ");
}

/**
 * @param {Protocol.Control} control
 * @param {Element} element
 * @param {Sight} sight
 */
function describeValue(control, element, sight) {
  const value = currentValue(element, sight);
  const list = hiddenListOf(element, sight) ?? element;
  if (isSecret(element) || isSecret(list)) {
    if (value) control.states?.push("secret");
  } else if (OPAQUE_TAGS.has(element.localName) || control.role === "textbox")
    control.value = tidyLines(value, VALUE_LIMIT) || undefined;
  else if (hasWords(value) && value !== control.name) control.value = tidy(value, VALUE_LIMIT);
  const choices =
    list instanceof HTMLSelectElement ? list.options : list instanceof HTMLInputElement ? list.list?.options : null;
  if (choices) {
    const count = Math.min(choices.length, OPTIONS_SHOWN);
    control.options = Array.from({ length: count }, (_, index) =>
      tidy(choices[index].label || choices[index].value, 60),
    ).filter(Boolean);
    if (choices.length > count) control.moreOptions = choices.length - count;
  } else if (control.role === "slider") {
    const bound = (/** @type {string} */ name) =>
      element.getAttribute(name) ?? element.getAttribute(`aria-value${name}`);
    control.options = [tidy(`${bound("min") ?? 0} to ${bound("max") ?? 100}`, 60)];
  }
}

/**
 * @param {Element} element
 * @returns {boolean | "mixed" | null} Null if it does not tell.
 */
export function checkedState(element) {
  if (element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio")) {
    return element.indeterminate ? "mixed" : element.checked;
  }
  const told = stateOf(element, "ariaChecked");
  if (told !== null) return told === "mixed" ? "mixed" : told === "true";
  return isToggleRole(declaredRole(element)) || drawnToggle(element) ? isDrawnOn(element) : null;
}

/** @param {Element} element */
export function isDisabled(element) {
  // A style sheet may switch a control off in place of its markup.
  const isStyledOff = element.classList.contains("disabled") && getComputedStyle(element).pointerEvents === "none";
  return isStyledOff || element.matches(":disabled") || closest(element, "[aria-disabled=true]") !== null;
}

/** @param {Element} element */
export function isReadOnly(element) {
  return element.matches(":is(input, textarea)[readonly], [aria-readonly=true]");
}

const MAY_BE_A_CHOICE = new Set(["button", "link", "tab", "clickable", "gridcell", "treeitem"]);
const DECLARED_CHOSEN = "[aria-selected=true], [aria-current]:not([aria-current=false], [aria-current=''])";
const DECLARED_STATE = "[aria-selected], [aria-pressed], [aria-checked], [aria-expanded]";

/**
 * @param {Protocol.Control} control
 * @param {Element} element
 */
function describeStates(control, element) {
  const checked = isToggleRole(control.role) || element.hasAttribute("aria-checked") ? checkedState(element) : null;
  const drawn = MAY_BE_A_CHOICE.has(control.role) && !element.matches(DECLARED_STATE) ? drawnChoice(element) : "";
  const expanded =
    element.localName === "summary"
      ? String(element.parentElement?.hasAttribute("open"))
      : stateOf(element, "ariaExpanded");
  const field = /** @type {HTMLInputElement} */ (element);
  // An empty required field is not wrong until someone has tried to submit it.
  const broken = element.matches(":user-invalid") || (element.matches(":invalid") && Boolean(field.value));
  /** @type {[Protocol.ControlState, boolean][]} */
  const states = [
    ["checked", checked === true],
    ["mixed", checked === "mixed"],
    [
      "selected",
      drawn === "selected" ||
        stateOf(element, "ariaSelected") === "true" ||
        [element, componentOf(element)].some((part) => part?.matches(DECLARED_CHOSEN)),
    ],
    ["highlighted", drawn === "highlighted"],
    ["pressed", stateOf(element, "ariaPressed") === "true"],
    ["expanded", expanded === "true"],
    ["collapsed", expanded === "false"],
    ["multiple", element.matches("[multiple], [aria-multiselectable=true]")],
    ["draggable", control.role !== "draggable" && element.matches("[draggable=true]")],
    ["disabled", isDisabled(element)],
    // A list that takes no typing can still be chosen from.
    ["read-only", isReadOnly(element) && !element.matches("[role=combobox][aria-expanded]:not([aria-readonly=true])")],
    ["required", element.matches(":required, [aria-required=true]")],
    ["invalid", broken || element.matches("[aria-invalid]:not([aria-invalid=false], [aria-invalid=''])")],
  ];
  for (const [state, applies] of states) if (applies) control.states?.push(state);
  if (!control.states?.includes("invalid")) return;
  const told = [...referencedBy(element, "aria-errormessage"), ...referencedBy(element, "aria-describedby")];
  const sight = new Sight();
  const problem =
    told.map((message) => visibleText(message, sight, 200)).find(Boolean) ?? tidy(field.validationMessage, 200);
  if (problem) control.problem = problem;
}
