// Works out which element will receive a verb's input, and what else that input sets off.

import { elementFor, nodeFor, Refusal } from "../base/handles.js";
import { closest, queryInside } from "../base/queries.js";
import { NAME_LIMIT, tidy } from "../base/text.js";
import { closestWhere, focusedElement, holds, pageRoot } from "../base/tree.js";
import { checkedState, describeElement } from "../see/controls.js";
import { describeFully } from "../see/facts.js";
import { defaultButton, fieldAt, FOCUSABLE, radioGroupOf, takesText } from "../see/forms.js";
import { enclosingControl } from "../see/roles.js";
import { Sight } from "../see/sight.js";
import { nameAgain } from "./naming.js";
import { lastAim } from "./pointer-rest.js";
import { identify } from "./stamp.js";

/** Keys that leave a list or a group of radio buttons as it is. */
const LEAVING_KEYS = new Set(["Tab", "Escape", "Enter"]);

/**
 * @param {object} request
 * @param {Protocol.NodeId | null} request.node Null is the focus.
 * @param {Protocol.Verb | null} request.verb
 * @param {Protocol.Point | null} [request.point]
 * @param {{name: string, href: string | null} | null} [request.seen] What the element was when it was chosen.
 * @param {boolean} [request.name] Whether its naming is wanted.
 * @returns {Protocol.Located}
 */
export function locate({ node, verb, point = null, seen, name }) {
  const sight = new Sight();
  const named = node ? elementFor(node) : (focusedElement() ?? pageRoot());
  const now = seen && describeElement(named, sight);
  if (now && (now.name !== seen.name || (now.href ?? null) !== seen.href)) {
    throw new Refusal("stale_ref", "The element changed after it was chosen.", "Take a snapshot.");
  }
  const receiver = receiverOf(point ? (enclosingControl(named, sight) ?? named) : named, verb, sight);
  if (verb) Object.assign(lastAim, { element: receiver, wasHover: verb.action === "hover" });
  const elements = [receiver, ...(verb ? pressedBy(verb, receiver) : [])];
  /** @type {Protocol.Control[]} */
  const controls = elements.map((element) => describeFully(element, sight));
  const identities = elements.map((element, index) => identify(element, controls[index]));
  const aim = nodeFor(verb?.action === "click" && !point && holds(receiver, named) ? named : receiver);
  const [described, ...activates] = controls;
  if (receiver instanceof HTMLOptionElement) Object.assign(described, describeOption(receiver));
  if (verb?.action === "press" && !LEAVING_KEYS.has(verb.chord.key)) activates.push(...choicesOf(receiver, sight));
  const naming = name ? nameAgain(receiver, described, verb) : undefined;
  return { receiver: described, activates, stamp: { aim, point, identities }, naming };
}

/**
 * @param {Element} element
 * @param {Protocol.Verb | null} verb
 * @param {Sight} sight
 */
function receiverOf(element, verb, sight) {
  switch (verb?.action) {
    case "click":
      return element instanceof HTMLOptionElement ? element : (enclosingControl(element, sight) ?? element);
    case "type":
    case "replace":
    case "set":
      return fieldAt(element);
    case "select":
    case "listOptions":
      return closest(element, "select") ?? (element.matches("[role]") ? element : fieldAt(element));
    case "check":
      return checkedState(element) === null
        ? onlyInside(element, "input:is([type=checkbox], [type=radio]), [aria-checked]")
        : element;
    case "upload":
      return onlyInside(element, "input[type=file]");
    case "press":
      return element === pageRoot() || element.matches(FOCUSABLE) || element === focusedElement()
        ? element
        : (queryInside(element, FOCUSABLE)[0] ??
            closestWhere(element, (around) => around.matches(FOCUSABLE)) ??
            element);
    default:
      return element;
  }
}

/**
 * The one such control that an element labels or holds, or else the element.
 * @param {Element} element
 * @param {string} selector
 */
function onlyInside(element, selector) {
  const labelled = closest(element, "label")?.control;
  const inner = queryInside(element, selector);
  return labelled?.matches(selector) ? labelled : inner.length === 1 ? inner[0] : element;
}

/**
 * What Enter presses from this element: the option that is marked in its list, or its form's button.
 * @param {Protocol.Verb} verb
 * @param {Element} receiver
 */
function pressedBy(verb, receiver) {
  const chord = verb.action === "press" ? verb.chord : null;
  if (chord?.key !== "Enter" && !(verb.action === "type" && verb.submit)) return [];
  // In a field of several lines, plain Enter begins a new one.
  const submits =
    receiver.matches("select, input:not([type=submit], [type=button], [type=image], [type=reset])") ||
    (takesText(receiver) && Boolean(chord?.modifiers.length));
  const form = submits ? (Reflect.get(receiver, "form") ?? closest(receiver, "form")) : null;
  return [receiver.ariaActiveDescendantElement, form && defaultButton(form)].filter(
    (element) => element instanceof Element,
  );
}

/**
 * What other keys can choose in a list or a group of radio buttons.
 * @param {Element} receiver
 * @param {Sight} sight
 */
function choicesOf(receiver, sight) {
  if (receiver instanceof HTMLSelectElement) return [...receiver.options].map(describeOption);
  const isNative = receiver instanceof HTMLInputElement && receiver.type === "radio";
  const group = isNative ? radioGroupOf(receiver) : drawnChoicesOf(receiver, sight);
  return group.filter((choice) => choice !== receiver).map((choice) => describeFully(choice, sight));
}

/**
 * In a group that the page draws, the focus is on the group or on one of its choices.
 * @param {Element} receiver
 * @param {Sight} sight
 */
function drawnChoicesOf(receiver, sight) {
  const [groups, choices] = ["[role=radiogroup], [role=listbox]", "[role=radio], [role=option]"];
  if (!receiver.matches(`${groups}, ${choices}`)) return [];
  const group =
    closestWhere(receiver, (around) => around.matches(groups)) ??
    closestWhere(receiver, (around) => queryInside(around, choices).length > 1);
  return queryInside(group, choices).filter((choice) => sight.shows(choice));
}

/**
 * The options of a closed list are not drawn, and so have no name to be seen.
 * @param {HTMLOptionElement} option
 * @returns {Protocol.Control}
 */
function describeOption(option) {
  return { node: nodeFor(option), role: "option", name: tidy(option.label, NAME_LIMIT) };
}
