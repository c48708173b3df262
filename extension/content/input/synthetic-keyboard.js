// A keyboard made of events. Firefox gives a synthetic key no effect of its own, so the usual effects are made here.

import { queryEverywhere } from "../base/queries.js";
import { focusedElement, rootElement, walkTree } from "../base/tree.js";
import { defaultButton, FOCUSABLE, isTextField, radioGroupOf, takesText } from "../see/forms.js";
import { mainPane, paneAround } from "../see/panes.js";
import { isEditingHost } from "../see/roles.js";
import { announceValue, deleteWord, edit, moveByWord, selectContents } from "./editing.js";
import { announceFocus, commitEdit, moveFocus } from "./synthetic-focus.js";
import { clickFollowingLinks, modifierFlags } from "./synthetic-pointer.js";

/**
 * @typedef {object} KeyStroke
 * @property {string} key
 * @property {string} code
 * @property {number} keyCode
 * @property {string[]} modifiers
 */

const MODIFIER_KEY_CODES = new Map([
  ["Shift", 16],
  ["Control", 17],
  ["Alt", 18],
  ["Meta", 224],
]);

/**
 * @param {string} type
 * @param {KeyStroke} stroke
 */
function fireKey(type, { key, code, keyCode, modifiers }) {
  const charCode = type !== "keypress" ? 0 : key === "Enter" ? 13 : (key.codePointAt(0) ?? 0);
  const event = new KeyboardEvent(type, {
    key,
    code,
    charCode,
    keyCode: charCode || keyCode,
    which: charCode || keyCode,
    ...modifierFlags(modifiers),
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
  });
  const proceeds = (focusedElement() ?? rootElement()).dispatchEvent(event);
  announceFocus();
  return proceeds;
}

/** @param {KeyStroke} stroke */
export function pressSyntheticKey(stroke) {
  const { key, modifiers } = stroke;
  const held = modifiers.map((name) => ({
    key: name,
    code: `${name}Left`,
    keyCode: MODIFIER_KEY_CODES.get(name) ?? 0,
  }));
  held.forEach((modifier, index) => fireKey("keydown", { ...modifier, modifiers: modifiers.slice(0, index + 1) }));
  const shortcut = modifiers.some((name) => name !== "Shift");
  const prints = !shortcut && ([...key].length === 1 || key === "Enter");
  const proceeds = fireKey("keydown", stroke) && (!prints || fireKey("keypress", stroke));
  const target = focusedElement() ?? rootElement();
  if (proceeds) {
    if (shortcut && key.length === 1) applyShortcut(stroke, target);
    else applyKey(stroke, target);
  }
  const released = fireKey("keyup", stroke);
  if (proceeds && released && key === " " && target.matches(PRESSED_BY_SPACE))
    /** @type {HTMLElement} */ (target).click();
  for (const [index, modifier] of [...held.entries()].reverse())
    fireKey("keyup", { ...modifier, modifiers: modifiers.slice(0, index) });
}

const PRESSED_BY_ENTER =
  "a[href], button, summary, input:is([type=button], [type=submit], [type=reset], [type=image], [type=file])";
const PRESSED_BY_SPACE = `:is(${PRESSED_BY_ENTER}, input[type=checkbox], input[type=radio]):not(a)`;

/**
 * Control and Meta stand for each other, so that a shortcut works on every system.
 * @param {KeyStroke} stroke
 * @param {Element} target
 */
function applyShortcut({ key, modifiers }, target) {
  const { shiftKey, ctrlKey, altKey, metaKey } = modifierFlags(modifiers);
  if (altKey || ctrlKey === metaKey) return;
  const letter = key.toLowerCase();
  if (letter === "z") edit(shiftKey ? "redo" : "undo");
  else if (letter === "y" && !shiftKey) edit("redo");
  else if (letter === "a" && !shiftKey) selectContents(takesText(target) ? target : document.body);
}

/**
 * @param {KeyStroke} stroke
 * @param {Element} target
 */
function applyKey({ key, modifiers }, target) {
  const shift = modifiers.includes("Shift");
  // Control on Linux and Windows, and Alt on macOS.
  const byWord = takesText(target) && (modifiers.includes("Control") || modifiers.includes("Alt"));
  if (byWord && /^(?:Backspace|Delete)$/.test(key)) deleteWord(target, key === "Delete");
  else if (byWord && /^Arrow(?:Left|Right)$/.test(key)) moveByWord(target, key === "ArrowRight", shift);
  else if (key === "Tab") moveFocusAlong(target, shift ? -1 : 1);
  else if (key === "Enter") applyEnter(target, modifiers);
  else if (key === "Escape") closeTopLayer();
  else if (key === "Backspace") edit("delete");
  else if (key === "Delete") edit("forwardDelete");
  else if ([...key].length === 1) edit("insertText", key);
  else applyMovement(key, shift, target);
}

/**
 * @param {Element} target
 * @param {string[]} modifiers
 */
function applyEnter(target, modifiers) {
  const click = new PointerEvent("click", { bubbles: true, cancelable: true, composed: true, view: window });
  if (target.matches(PRESSED_BY_ENTER)) clickFollowingLinks(target, () => target.dispatchEvent(click));
  else if (target instanceof HTMLInputElement) {
    commitEdit(target);
    if (target.form) submitImplicitly(target.form);
  } else if (modifiers.every((name) => name === "Shift"))
    edit(modifiers.includes("Shift") || isTextField(target) ? "insertLineBreak" : "insertParagraph");
}

/**
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
 * @param {HTMLFormElement} form
 */
function submitImplicitly(form) {
  const button = defaultButton(form);
  if (button) button.click();
  else if ([...form.elements].filter((control) => control.localName === "input" && isTextField(control)).length <= 1)
    form.requestSubmit();
}

function closeTopLayer() {
  const top = queryEverywhere(":popover-open:not([popover=manual]), dialog:modal").at(-1);
  if (top instanceof HTMLDialogElement && top.open) top.requestClose();
  else if (top instanceof HTMLElement) top.hidePopover();
}

/**
 * @param {Element} from
 * @param {1 | -1} step
 */
function moveFocusAlong(from, step) {
  /** @type {HTMLElement[]} */
  const stops = [];
  walkTree(document.querySelector("dialog:modal") ?? rootElement(), true, {
    enter(element) {
      if (element.hasAttribute("inert")) return null;
      const stop = /** @type {HTMLElement} */ (element);
      const reachable =
        stop.matches(FOCUSABLE) && (stop.tabIndex >= 0 || isEditingHost(stop)) && !stop.matches(":disabled");
      if (element === from || (reachable && stop.checkVisibility({ visibilityProperty: true }))) stops.push(stop);
      return true;
    },
  });
  const order = (/** @type {HTMLElement} */ stop) => (stop.tabIndex > 0 ? stop.tabIndex : 2 ** 15);
  stops.sort((a, b) => order(a) - order(b));
  const next = stops.at((stops.indexOf(/** @type {HTMLElement} */ (from)) + step) % stops.length);
  if (!next) return;
  moveFocus(next);
  next.scrollIntoView({ block: "nearest", behavior: "instant" });
  if (next instanceof HTMLInputElement && isTextField(next)) next.select();
}

/**
 * The arrows, Home, End and the page keys.
 * @param {string} key
 * @param {boolean} shift
 * @param {Element} target
 */
function applyMovement(key, shift, target) {
  if (!/^(?:Arrow|Page|Home$|End$)/.test(key)) return;
  const forward = /Right|Down|End/.test(key);
  const vertical = /Up|Down/.test(key);
  const toEdge = key === "Home" || key === "End";
  if (target instanceof HTMLInputElement && (target.type === "range" || (target.type === "number" && vertical))) {
    if (toEdge) target.value = forward ? target.max || "100" : target.min || "0";
    else target.stepUp((forward === vertical ? -1 : 1) * (key.startsWith("Page") ? 10 : 1));
    announceValue(target);
  } else if (target instanceof HTMLSelectElement) {
    const options = [...target.options].filter((option) => !option.disabled);
    const current = options.findIndex((option) => option.selected);
    const next = toEdge ? options.at(forward ? -1 : 0) : options[current + (forward ? 1 : -1)];
    if (!next) return;
    target.selectedIndex = next.index;
    announceValue(target);
  } else if (target instanceof HTMLInputElement && target.type === "radio") {
    const group = radioGroupOf(target).filter((radio) => radio.matches(":enabled"));
    const next = group.at((group.indexOf(target) + (forward ? 1 : -1)) % group.length);
    moveFocus(next ?? target);
    next?.click();
  } else if (isTextField(target)) moveCaret(target, forward, toEdge || vertical, shift);
  else if (takesText(target)) {
    getSelection()?.modify(
      shift ? "extend" : "move",
      forward ? "forward" : "backward",
      toEdge ? "lineboundary" : vertical ? "line" : "character",
    );
  } else {
    const sideways = !vertical && !toEdge;
    const pane = paneAround(target, sideways) ?? mainPane(sideways);
    const distance =
      (toEdge ? pane.scrollHeight : key.startsWith("Page") ? pane.clientHeight * 0.9 : 50) * (forward ? 1 : -1);
    pane.scrollBy({ [sideways ? "left" : "top"]: distance, behavior: "instant" });
  }
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {boolean} forward
 * @param {boolean} toEdge
 * @param {boolean} extend
 */
function moveCaret(field, forward, toEdge, extend) {
  const { selectionStart: start, selectionEnd: end, value } = field;
  if (start === null || end === null) return;
  const distance = toEdge ? value.length : start === end || extend ? 1 : 0;
  const caret = forward ? Math.min(value.length, end + distance) : Math.max(0, start - distance);
  field.setSelectionRange(extend && forward ? start : caret, extend && !forward ? end : caret);
}
