// Lists that a page draws itself, often in place of a `select` that it hides.

import { dom } from "../base/dom.js";
import { queryInside } from "../base/queries.js";
import { hasWords } from "../base/text.js";
import { holds, shadowOf } from "../base/tree.js";
import { wordsIn } from "./identifiers.js";
import { generatedText } from "./prose.js";
import { visibleText } from "./sight.js";
/** @import { Sight } from "./sight.js" */

const LIST_FACE = "[role=combobox], [aria-haspopup], [aria-expanded]";
const LIST_BUTTON = "[aria-haspopup][aria-expanded]";
/** In pixels: a few lines of chosen values. */
const TALLEST_FRAME = 160;
const LIST_CLASSES = /^(?:select\d?|selectize|dropdown|chosen|choices|picker|combo|combobox|multiselect)$/;

/**
 * The hidden `select` that an element is drawn in place of.
 * @param {Element} element
 * @param {Sight} sight
 */
export function hiddenListOf(element, sight) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return sight.once(facesIn, root).get(element) ?? null;
}

/**
 * @param {Document | ShadowRoot} root
 * @param {Sight} sight
 */
function facesIn(root, sight) {
  /** @type {Map<Element, HTMLSelectElement>} */
  const faces = new Map();
  for (const list of [...root.querySelectorAll("select")].slice(0, 500)) {
    if (sight.shows(list) && list.getAttribute("aria-hidden") !== "true") continue;
    const parent = list.parentElement;
    const wrappers = [parent, parent?.parentElement].filter((around) => around?.matches(LIST_FACE));
    const face = [...wrappers, list.nextElementSibling, list.previousElementSibling, parent]
      .map((dress) => dress && faceOf(dress, list, sight))
      .find(Boolean);
    if (face && !faces.has(face)) faces.set(face, list);
  }
  return faces;
}

/**
 * The part of `dress` that a person clicks, if it is drawn in place of the list.
 * @param {Element} dress
 * @param {HTMLSelectElement} list
 * @param {Sight} sight
 */
function faceOf(dress, list, sight) {
  const holdsOthers = [...dress.querySelectorAll("select, label[for]")].some((other) => other !== list);
  if (holdsOthers || dress.matches("select, label, body, form") || !sight.shows(dress)) return null;
  const first = (/** @type {string} */ selector) =>
    [dress, ...dress.querySelectorAll(selector)].find(
      (part) => part !== list && part.matches(selector) && sight.shows(part),
    );
  const declared = first(LIST_FACE);
  if (declared) return declared;
  const chosen = list.selectedOptions[0]?.label.trim();
  const isDress =
    isNamedAsList(dress) || (chosen && !holds(dress, list) && dress.textContent?.trim().startsWith(chosen));
  return isDress ? (first("button, a, input, [tabindex]:not([tabindex='-1'])") ?? firstClickable(dress)) : null;
}

/** @param {Element} dress */
function firstClickable(dress) {
  return [dress, ...dress.children].find((part) => getComputedStyle(part).cursor === "pointer") ?? dress;
}

/** @param {Element} element */
function isNamedAsList(element) {
  return wordsIn(element.getAttribute("class")?.replace(/\bselect-(?:none|text|all|auto)\b/, "")).some((word) =>
    LIST_CLASSES.test(word),
  );
}

/**
 * Whether something clickable is a list: it stands for a hidden one, or it follows a label and has a list's arrow.
 * @param {Element} element
 * @param {Sight} sight
 */
export function isDrawnList(element, sight) {
  if (hiddenListOf(element, sight) || isListComponent(element, sight) || isFaceWithSearch(element, sight)) return true;
  let first = element;
  for (let depth = 0; depth < 3 && !first.previousElementSibling && first.parentElement; depth++)
    first = first.parentElement;
  const label = first.previousElementSibling;
  if (!(label instanceof HTMLLabelElement) || (label.control && sight.shows(label.control))) return false;
  return (
    /[▾▼▿▽⌄˅∨⏷]\s*$/.test(element.textContent + generatedText(element, "::after")) ||
    element.matches(LIST_FACE) ||
    isNamedAsList(element) ||
    isNamedAsList(first) ||
    element.querySelector("[class*=caret], [class*=chevron], [class*=arrow]") !== null
  );
}

/**
 * The list that declares itself inside an element, if that only draws its border and its arrow.
 * @param {Element} element
 * @param {Sight} sight
 */
export function listFramedBy(element, sight) {
  const lists = queryInside(element, `input[role=combobox], button${LIST_BUTTON}`).flatMap((part) => {
    if (part.localName === "input") return part;
    const root = dom.root(part);
    return root instanceof ShadowRoot && root.host !== element && isListComponent(root.host, sight) ? root.host : [];
  });
  if (lists.length !== 1 || hiddenListOf(element, sight) || isFaceWithSearch(element, sight)) return null;
  if (frameAround(lists[0], sight) === element) return lists[0];
  const [own, its] = [dom.box(element), dom.box(lists[0])];
  return its.width > own.width / 2 && its.height > own.height / 3 ? lists[0] : null;
}

/**
 * A component may say that it is a list only on an unseen button, which is there for the keyboard.
 * @param {Element} element
 * @param {Sight} sight
 */
export function isListComponent(element, sight) {
  const buttons = shadowOf(element)?.querySelectorAll("button, input") ?? [];
  return buttons.length === 1 && buttons[0].matches(LIST_BUTTON) && !sight.shows(buttons[0]);
}

/**
 * Whether an element writes out a list's choice itself, and the field in it only searches.
 * @param {Element} element
 * @param {Sight} sight
 */
function isFaceWithSearch(element, sight) {
  const searches = dom.holdsAny(element, ":scope > input[role=combobox]:not([readonly])") && isNamedAsList(element);
  return searches && hasWords(visibleText(element, sight, 60, "[role=listbox], [role=menu], label"));
}

/**
 * The outermost box of a list whose field is empty, since the box draws the choice.
 * @param {Element} field
 * @param {Sight} sight
 */
export function frameAround(field, sight) {
  let frame = null;
  let around = field.matches("input[role=combobox]") && !Reflect.get(field, "value") ? field.parentElement : null;
  for (let depth = 0; around && depth < 5; depth++, around = around.parentElement) {
    const others = queryInside(around, "input, select, textarea, label, a[href]").filter((other) => other !== field);
    if (others.some((other) => sight.shows(other)) || dom.box(around).height > TALLEST_FRAME) break;
    // An open list inside it is no part of its face.
    if (around.scrollHeight > around.clientHeight + 20) return null;
    if (isNamedAsList(around) && /pointer|text/.test(getComputedStyle(around).cursor)) frame = around;
  }
  return frame;
}
