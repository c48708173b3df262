// Turns what a person does in this document into steps. The text of a secret field is never read.

import { nodeFor } from "../base/handles.js";
import { tellBackground } from "../base/notices.js";
import { replacePageFunction } from "../base/page-functions.js";
import { closest } from "../base/queries.js";
import { holds, NOTICE_TAG, shadowOf } from "../base/tree.js";
import { checkedState, currentValue, describeElement } from "../see/controls.js";
import { isTextField, takesText } from "../see/forms.js";
import { enclosingControl } from "../see/roles.js";
import { isSecret } from "../see/secrets.js";
import { Sight } from "../see/sight.js";
import { locate } from "../find/receiver.js";

/** What a list or a calendar opens. */
const CHOOSERS =
  "[role=listbox], [role=option], [role=grid], [class*=calendar i], [class*=picker i], [class*=dropdown i]";
/** @type {Protocol.Verb} */
const PLAIN_CLICK = { action: "click", button: "left", double: false, modifiers: [], holdMs: 0, repeat: 1 };

/**
 * The field that is being filled in. It becomes one step, with its last value, however that was entered.
 * @typedef {object} FieldInUse
 * @property {Element} field
 * @property {Protocol.Located} at As it was found, since the page may have replaced it by the end.
 * @property {string} before
 * @property {string} last
 * @property {boolean} isTyped
 * @property {Protocol.UserInput[]} clicks In what it opened. They are steps only if they gave it no value.
 */

/** @type {FieldInUse | null} */
let inUse = null;
/** What the pointer went down on, named before the page could react. @type {{element: Element, at: Protocol.Located} | null} */
let pressed = null;
/**
 * Enter in a field clicks its form's button, which is no step of its own. A dialog can swallow the key's release, so
 * the next press of a key or the pointer ends this too.
 */
let isSubmitting = false;
/** @type {(() => void) | null} */
let endRecording = null;

export function startRecording() {
  if (endRecording) return;
  const ended = new AbortController();
  const options = { capture: true, signal: ended.signal };
  const listeners = {
    pointerdown: onUserPress,
    focusin: onUserFocus,
    input: onUserInput,
    change: onUserChange,
    keydown: onUserKey,
    keyup: () => (isSubmitting = false),
    click: onUserClick,
  };
  for (const [type, listener] of Object.entries(listeners)) {
    const hear = (/** @type {Event} */ event) => {
      const element = innermostTarget(event);
      if (event.isTrusted && element.localName !== NOTICE_TAG)
        listener(/** @type {never} */ (element), /** @type {never} */ (event));
    };
    addEventListener(type, hear, options);
  }
  addEventListener("beforeunload", () => finishField(), options);
  const restore = replacePageFunction(window.wrappedJSObject, "confirm", (proceed) => {
    const accept = Boolean(proceed());
    void tellBackground({ recorded: { kind: "answer", accept } });
    return accept;
  });
  endRecording = () => (ended.abort(), restore());
}

export async function stopRecording() {
  endRecording?.();
  endRecording = null;
  pressed = null;
  isSubmitting = false;
  await finishField();
}

/** @param {Event} event */
function innermostTarget(event) {
  const [target] = event.composedPath();
  const element = target instanceof Element ? target : document.documentElement;
  return (
    (event instanceof MouseEvent || element.localName === NOTICE_TAG ? null : shadowOf(element)?.activeElement) ??
    element
  );
}

/**
 * @param {Element} element
 * @param {Protocol.Verb} verb
 */
function locateNow(element, verb) {
  return locate({ node: nodeFor(element), verb, name: true });
}

/**
 * @param {Protocol.Verb} verb
 * @param {Protocol.Located} at
 */
function recordAct(verb, at) {
  return tellBackground({ recorded: { kind: "act", verb, at } });
}

/** @param {Element} field */
function recordedValue(field) {
  if (isSecret(field)) return "";
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join("\n");
  return currentValue(field, new Sight());
}

/** @param {Element} element */
function holdsValue(element) {
  if (
    element.matches(
      "input:is([type=checkbox], [type=radio], [type=file], [type=button], [type=submit], [type=reset], [type=image])",
    )
  )
    return false;
  return (
    takesText(element) ||
    element.matches("input, select, textarea") ||
    describeElement(element, new Sight()).role === "combobox"
  );
}

/** @param {Element} element */
function isInChooser(element) {
  const chooser = inUse && closest(element, CHOOSERS);
  return Boolean(
    inUse &&
    chooser &&
    !holds(element, inUse.field) &&
    (!holds(chooser, inUse.field) || inUse.at.receiver.facts?.kind === "list"),
  );
}

/** @param {Element} field */
function beginField(field) {
  if (inUse && (holds(inUse.field, field) || holds(field, inUse.field) || isInChooser(field))) return;
  void finishField();
  const before = recordedValue(field);
  inUse = {
    field,
    at: locateNow(field, { action: "set", text: "" }),
    before,
    last: before,
    isTyped: false,
    clicks: [],
  };
}

/** @param {{submit?: boolean}} [how] */
function finishField({ submit = false } = {}) {
  if (!inUse) return undefined;
  const { field, at, before, last, isTyped, clicks } = inUse;
  inUse = null;
  const text = field.isConnected ? recordedValue(field) : last;
  if (isSecret(field) && at.receiver.facts) at.receiver.facts.secret = true;
  if (submit) return recordAct({ action: "type", text, submit }, at);
  if (text !== before || isTyped) return recordAct({ action: "set", text }, at);
  return Promise.all(clicks.map((recorded) => tellBackground({ recorded })));
}

/** @param {Element} element */
function onUserPress(element) {
  const control = enclosingControl(element, new Sight());
  pressed = null;
  isSubmitting = false;
  if (control && holdsValue(control)) return beginField(control);
  if (!isInChooser(element)) void finishField();
  else if (inUse && control) inUse.last = describeElement(control, new Sight()).name;
  // A click on a blank spot is no part of the errand.
  if (control) pressed = { element: control, at: locateNow(control, PLAIN_CLICK) };
}

/** @param {Element} element */
function onUserFocus(element) {
  if (holdsValue(element)) beginField(element);
}

/** @param {Element} element */
function onUserInput(element) {
  if (!holdsValue(element)) return;
  const isUnseen =
    inUse?.field !== element && !isInChooser(element) && !holds(inUse?.field ?? element.ownerDocument.head, element);
  beginField(element);
  if (inUse?.field !== element) return;
  inUse.last = recordedValue(element);
  inUse.isTyped ||= isUnseen || isSecret(element) || inUse.last !== "";
}

/** @param {Element} element */
function onUserChange(element) {
  if (!(element instanceof HTMLInputElement) || holdsValue(element)) return;
  void finishField();
  /** @type {Protocol.Verb} */
  const verb =
    element.type === "file" ? { action: "upload", paths: [] } : { action: "check", checked: element.checked };
  void recordAct(verb, locateNow(element, verb));
}

/**
 * @param {Element} element
 * @param {KeyboardEvent} event
 */
function onUserKey(element, { key, isComposing, ctrlKey, metaKey }) {
  isSubmitting = false;
  if (key !== "Enter" || isComposing || !takesText(element) || element.matches("[aria-expanded=true]")) return;
  const isOneLine = isTextField(element) && element.localName === "input";
  if (isInChooser(element) || (!isOneLine && !ctrlKey && !metaKey)) return;
  beginField(element);
  isSubmitting = true;
  void finishField({ submit: isOneLine });
  /** @type {Protocol.Verb} */
  const chord = { action: "press", chord: { key, modifiers: [metaKey ? "Meta" : "Control"] }, repeat: 1 };
  if (!isOneLine) void recordAct(chord, locateNow(element, chord));
}

/** @param {Element} element */
function onUserClick(element) {
  const control = enclosingControl(element, new Sight());
  const known =
    pressed && (!control || holds(pressed.element, control) || holds(control, pressed.element)) ? pressed : null;
  const target = known?.element ?? control;
  pressed = null;
  if (
    !target ||
    isSubmitting ||
    holdsValue(target) ||
    target.matches("input:is([type=checkbox], [type=radio], [type=file])")
  )
    return;
  const state = checkedState(target);
  /** @type {Protocol.UserInput} */
  const recorded = {
    kind: "act",
    verb: state === null ? PLAIN_CLICK : { action: "check", checked: state !== true },
    at: known?.at ?? locateNow(target, PLAIN_CLICK),
  };
  if (inUse && isInChooser(element)) return void inUse.clicks.push(recorded);
  void finishField();
  void tellBackground({ recorded });
}
