// Which elements are controls, and of what kind.

import { dom } from "../base/dom.js";
import { areasOf } from "../base/image-maps.js";
import { closest, textIn } from "../base/queries.js";
import { hasWords } from "../base/text.js";
import { internalsOf } from "./components.js";
import { drawnToggle } from "./drawn-states.js";
import { isDrawnList, isListComponent } from "./dressed-lists.js";
import { editorSurface } from "./editors.js";
import { visibleText } from "./sight.js";
/** @import { Look, Sight } from "./sight.js" */

const PRESSED_ROLES =
  "button checkbox link menuitem menuitemcheckbox menuitemradio option radio switch tab treeitem".split(" ");
const CONTROL_ROLES = new Set([...PRESSED_ROLES, "combobox", "searchbox", "slider", "spinbutton", "textbox"]);

export const CONTROL_SELECTOR = `a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable=true],
  ${[...CONTROL_ROLES].map((role) => `[role=${role}]`).join()}`;

/** Inputs that a person fills through a picker keep their type as their role, since it tells the format. */
const INPUT_ROLES = new Map(
  Object.entries({
    button: "button",
    submit: "button",
    reset: "button",
    image: "button",
    checkbox: "checkbox",
    radio: "radio",
    range: "slider",
    number: "spinbutton",
    search: "searchbox",
    file: "file",
    color: "color",
    date: "date",
    time: "time",
    "datetime-local": "datetime",
    month: "month",
    week: "week",
  }),
);

/** Controls whose inside is a value or a picture, not a name or more controls. */
export const OPAQUE_TAGS = new Set(["input", "select", "textarea", "canvas", "video", "audio"]);

/** Roles that Foxhand gives to what only behaves like a control. */
export const INFERRED_ROLES = new Set(["clickable", "draggable", "gridcell"]);

/** Roles that may be named by the text inside them. */
export const NAMED_BY_CONTENT = new Set([...PRESSED_ROLES, ...INFERRED_ROLES]);

/** Containers take a `tabindex` or a delegated handler without being something to click. */
const CONTAINER_ROLES = new Set([
  "alertdialog",
  "application",
  "dialog",
  "document",
  "grid",
  "listbox",
  "main",
  "menu",
  "menubar",
  "navigation",
  "radiogroup",
  "region",
  "tablist",
  "tabpanel",
  "toolbar",
  "tree",
  "treegrid",
]);
const CONTAINER_TAGS = new Set([
  "html",
  "body",
  "main",
  "form",
  "dialog",
  "table",
  "tbody",
  "ul",
  "ol",
  "nav",
  "iframe",
]);

const DRAWN_TOGGLES = "[role=checkbox], [role=radio], [role=switch]";
const OPENER = "[tabindex]:is([aria-haspopup], [aria-expanded=false]), [tabindex='0'][aria-expanded]";

/** @param {string} role */
export function isToggleRole(role) {
  return role === "checkbox" || role === "radio" || role === "switch";
}

/**
 * @param {Element} element
 * @param {string} [tag]
 */
export function declaredRole(element, tag) {
  const role = dom.attribute(element, "role") ?? internalsOf(element, tag)?.role;
  return role ? (/\S+/.exec(role.slice(0, 100))?.[0].toLowerCase() ?? "") : "";
}

/**
 * The role that markup gives to a control, or "" for anything else.
 * @param {Element} element
 * @param {string} [tag]
 * @param {string} [declared]
 */
export function semanticRole(element, tag = element.localName, declared = declaredRole(element)) {
  if (CONTROL_ROLES.has(declared)) return declared;
  // Some libraries give the role of a menu or a list to what opens it.
  if ((declared === "menu" || declared === "listbox") && element.matches(OPENER))
    return declared === "menu" ? "button" : "combobox";
  switch (tag) {
    case "a":
      return dom.hasAttribute(element, "href") || element.hasAttribute("xlink:href") ? "link" : "";
    case "area":
      return "link";
    case "button":
    case "summary":
      return "button";
    case "textarea":
      return "textbox";
    case "select":
      return /** @type {HTMLSelectElement} */ (element).multiple ? "listbox" : "combobox";
    case "input": {
      const { type } = /** @type {HTMLInputElement} */ (element);
      return INPUT_ROLES.get(type) ?? (element.hasAttribute("list") ? "combobox" : "textbox");
    }
    case "video":
    case "audio":
      return element.hasAttribute("controls") ? tag : "";
    case "canvas":
      return "canvas";
    default:
      return isEditingHost(element, tag) ? "textbox" : "";
  }
}

/**
 * @param {Element} element
 * @param {string} [tag]
 */
export function isEditingHost(element, tag = element.localName) {
  if (tag === "body" && document.designMode === "on") return true;
  if (!dom.hasAttribute(element, "contenteditable")) return false;
  return /** @type {HTMLElement} */ (element).isContentEditable && !element.parentElement?.isContentEditable;
}

/**
 * The role of a control with or without semantics, or "" for anything else.
 * @param {Look} look
 * @param {string} tag
 * @param {string} [declared]
 */
export function controlRole(look, tag, declared = declaredRole(look.element)) {
  const { element } = look;
  const role = semanticRole(element, tag, declared);
  if (role === "button" && !declared) return drawnRole(element, look.sight) || role;
  if (role || !look.shown || CONTAINER_TAGS.has(tag) || CONTAINER_ROLES.has(declared)) return role;
  if (tag.includes("-") && isListComponent(element, look.sight)) return "combobox";
  const label = tag === "label" ? /** @type {HTMLLabelElement} */ (element) : null;
  if (label && (label.control || document.getElementById(label.htmlFor))) return "";
  const inferred = inferredRole(look, tag);
  if (inferred && isGridCell(element, tag, declared)) return "gridcell";
  return (inferred === "clickable" && drawnRole(element, look.sight)) || inferred;
}

/**
 * The role of a button or a clickable box that is drawn as another kind of control.
 * @param {Element} element
 * @param {Sight} sight
 */
function drawnRole(element, sight) {
  return drawnToggle(element) || (isDrawnList(element, sight) ? "combobox" : "");
}

/**
 * @param {Look} look
 * @param {string} tag
 */
function inferredRole(look, tag) {
  const { element, box } = look;
  const cursor = cursorOf(look);
  const ownCursor = cursor !== "auto" && (!look.outer || cursor !== cursorOf(look.outer));
  let role = "";
  if (ownCursor && (cursor === "pointer" || cursor === "zoom-in")) role = "clickable";
  else if (ownCursor && /^(?:grab|move|all-scroll|\w+-resize)$/.test(cursor)) role = "draggable";
  else if (dom.matches(element, BEHAVIOUR_HINTS)) role = hintedRole(look, tag);
  if (!role && hasClickHandler(element)) role = "clickable";
  if (!role || box.width < 2 || box.height < 2) return "";
  // A handler on most of the page serves the things inside it.
  const isBackdrop = box.width * box.height > innerWidth * innerHeight * 0.5 && element.firstElementChild;
  return isBackdrop && !ownCursor ? "" : role;
}

const BEHAVIOUR_HINTS = `[onclick], [ondblclick], [onmousedown], [onmouseup], [onpointerdown], [oncontextmenu],
  [ng-click], [jsaction], [data-action], [hx-get], [hx-post], [aria-haspopup], [aria-expanded], [tabindex],
  [draggable=true], .ui-sortable-handle, .ui-draggable-handle`;

/**
 * @param {Look} look
 * @param {string} tag
 */
function hintedRole({ element, style }, tag) {
  if (element.matches("[draggable=true], .ui-sortable-handle, .ui-draggable-handle")) return "draggable";
  const jsaction = element.getAttribute("jsaction");
  if (jsaction !== null && !/(?:^|;)\s*(?:click:|[^:;]+(?:;|$))/.test(jsaction.slice(0, 500))) return "";
  if (!element.hasAttribute("tabindex") || element.matches("[onclick], [aria-haspopup], [aria-expanded]"))
    return "clickable";
  // Panes and code blocks take the focus so that keys can scroll them, and headings so that links can jump to them.
  if (tag === "pre" || /auto|scroll/.test(style.overflow)) return "";
  const reachable = /** @type {HTMLElement} */ (element).tabIndex >= 0;
  return reachable || isGridCell(element, tag, declaredRole(element, tag)) ? "clickable" : "";
}

/**
 * The cells of a table that calls itself a grid need not say so, as in a calendar. Its blank ones only fill it up.
 * @param {Element} element
 * @param {string} tag
 * @param {string} declared
 */
function isGridCell(element, tag, declared) {
  if (declared || tag !== "td") return declared === "gridcell";
  return closest(element, "table")?.role === "grid" && hasWords(textIn(element));
}

/** @param {Look} look */
function cursorOf(look) {
  return (look.cursor ??= look.style.cursor);
}

const CLICK_EVENTS = ["click", "dblclick", "mousedown", "pointerdown", "contextmenu"];
const CLICK_PROPS = ["onClick", "onDoubleClick", "onMouseDown", "onPointerDown", "onContextMenu"];

/**
 * Firefox does not list an element's listeners, but the common libraries keep theirs on the element.
 * @param {Element} element
 */
function hasClickHandler(element) {
  try {
    const own = element.wrappedJSObject;
    for (const key of Object.keys(own)) {
      if (key.startsWith("__reactContainer") || key === "_reactRootContainer") return false;
      if (key.startsWith("__reactProps") || key.startsWith("__reactEventHandlers") || key === "_vei") {
        if (CLICK_PROPS.some((name) => own[key]?.[name])) return true;
      } else if (key.startsWith("jQuery")) {
        const data = typeof own[key] === "number" ? window.wrappedJSObject.jQuery?.cache?.[own[key]] : own[key];
        const direct = (/** @type {any} */ handlers) => handlers && handlers.length > (handlers.delegateCount ?? 0);
        if (CLICK_EVENTS.some((type) => direct(data?.events?.[type]))) return true;
      } else if (/^(?:__(?:on)?|\$\$)click$/.test(key)) return true;
      else if (key === "__on" && CLICK_EVENTS.includes(own[key]?.[0]?.type)) return true;
    }
    return Boolean(/** @type {HTMLElement} */ (element).onclick);
  } catch {
    // The page's own getters may throw.
    return false;
  }
}

/**
 * What a person clicks in place of a native input that has been styled out of sight.
 * @param {Element} element
 * @param {Sight} sight
 * @returns {Element | null}
 */
export function standIn(element, sight) {
  if (element.localName === "area") return pictureOf(element, sight) && element;
  if (isUnderRestingLabel(element, sight)) return element;
  if (element.localName === "textarea") return editorSurface(element, sight);
  if (!element.matches("input:is([type=checkbox], [type=radio], [type=file], [type=range], [role=combobox]), select"))
    return null;
  // It is there for the form, and what a person uses stands beside it.
  if (element.ariaHidden === "true" && element.previousElementSibling?.matches(DRAWN_TOGGLES)) return null;
  const look = sight.of(element);
  const transparentOverlay = look?.outer?.shown && look.faded && !look.clippedBy && look.style.visibility === "visible";
  if (transparentOverlay && look.box.width > 4 && look.box.height > 4 && look.box.right > 0) return element;
  if (element.localName === "select") return null;
  if (element.matches("[type=range]"))
    return look?.clippedBy === look && look?.outer?.shown ? look.outer.element : null;
  if (element.matches("[role=combobox]")) return look?.outer?.shown ? look.outer.element : null;
  const { labels } = /** @type {HTMLInputElement} */ (element);
  return [...(labels ?? [])].find((label) => sight.shows(label)) ?? null;
}

/**
 * Some components keep an empty field transparent, and show its label in its place until it has the focus.
 * @param {Element} field
 * @param {Sight} sight
 */
function isUnderRestingLabel(field, sight) {
  const component = field.matches("input, textarea") && !Reflect.get(field, "value") ? componentOf(field) : null;
  const look = component && sight.of(field);
  if (!look?.faded || look.clippedBy || look.box.width < 20 || look.box.height < 10) return false;
  return look.style.visibility === "visible" && hasWords(visibleText(/** @type {Element} */ (component), sight, 60));
}

/**
 * The visible picture that an area of an image map lies on.
 * @param {Element} area
 * @param {Sight} sight
 */
export function pictureOf(area, sight) {
  const root = /** @type {ParentNode} */ (area.getRootNode());
  const pictures = [...root.querySelectorAll("img[usemap]")];
  return pictures.find((picture) => areasOf(picture).some((own) => own === area) && sight.shows(picture)) ?? null;
}

/**
 * The element itself or its stand-in, whichever a person sees.
 * @param {Element} element
 * @param {Sight} sight
 */
export function drawnAs(element, sight) {
  const surface = element.localName === "textarea" && editorSurface(element, sight);
  if (surface) return surface;
  return sight.shows(element) ? element : standIn(element, sight);
}

/**
 * The web component that is only this control. The page puts its label, its tooltip and its state there.
 * @param {Element} control
 */
export function componentOf(control) {
  const root = dom.root(control);
  if (!(root instanceof ShadowRoot)) return null;
  // A field may come with buttons of its own, and with an unseen twin that its form submits.
  const fields = ":is(input, select, textarea):not([type=hidden], [aria-hidden=true])";
  const likes = control.matches(fields) ? fields : CONTROL_SELECTOR;
  return root.querySelector(likes) === control && root.querySelectorAll(likes).length === 1 ? root.host : null;
}

/**
 * The control that an element is or lies in, if any.
 * @param {Element | null} element
 * @param {Sight} sight
 */
export function enclosingControl(element, sight) {
  /** @type {Element | null} */
  let inferred = null;
  for (let look = sight.of(element), depth = 0; look && depth < 12; look = look.outer, depth++) {
    const candidate = look.element;
    if (candidate instanceof HTMLLabelElement && candidate.control) return inferred ?? candidate.control;
    const role = controlRole(look, candidate.localName);
    if (INFERRED_ROLES.has(role)) inferred ??= candidate;
    else if (role) return NAMED_BY_CONTENT.has(role) ? candidate : (inferred ?? candidate);
  }
  return inferred;
}
