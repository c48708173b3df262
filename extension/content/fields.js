// The page's side of typing: finding the field, setting what takes no keys, and reading back.

const TEXT_INPUT_TYPES = new Set(["text", "search", "url", "tel", "email", "password", "number"]);
const FORMATS = new Map(Object.entries({
  date: "2026-03-31", time: "14:30", "datetime-local": "2026-03-31T14:30", month: "2026-03", week: "2026-W14",
  color: "#ff8800", range: "50",
}));

/**
 * The field that typing at this element is meant for.
 * @param {Element} element
 */
function fieldAt(element) {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (element.matches("input, textarea, select, [role=slider], [role=spinbutton]")) return element;
  const host = closestWhere(element, (around) => isEditingHost(around));
  const inner = [...(shadowOf(element) ?? element).querySelectorAll(FIELDS)].filter((field) => field.checkVisibility());
  return host ?? (inner.length === 1 ? inner[0] : element);
}

/** @param {Element} element */
function refuseIfDisabled(element) {
  if (isDisabled(element)) throw notActionable(element, "The element is disabled.", "Do what the page needs first, such as filling in required fields.");
}

/**
 * How a field takes its value.
 * @param {{node: Protocol.NodeId}} request
 * @returns {{node: Protocol.NodeId, way: "keys" | "direct" | "list" | "arrows", editor: boolean, oneLine: boolean}}
 */
function examineField({ node }) {
  const field = fieldAt(elementFor(node));
  refuseIfDisabled(field);
  if (isReadOnly(field)) {
    throw notActionable(field, "The field is read-only, and was left as it is.", "If it opens a picker or a list, click it and choose there.");
  }
  const isInput = field instanceof HTMLInputElement;
  const found = { node: nodeFor(field), editor: !isTextField(field), oneLine: isInput };
  if (isInput && FORMATS.has(field.type) && !isTextField(field)) return { ...found, way: "direct" };
  if (field instanceof HTMLSelectElement) return { ...found, way: "list" };
  if (takesText(field) || /^(?:textbox|searchbox|combobox)$/.test(declaredRole(field))) return { ...found, way: "keys" };
  if (field.hasAttribute("aria-valuenow")) return { ...found, way: "arrows" };
  const next = isInput && field.type === "file" ? "Use browser_upload." : "Use click, check or select on it, or press to send it keys.";
  throw notActionable(field, "The element does not take text.", next);
}

/**
 * Gives the field the focus and selects what it holds. A click on it may have moved the focus to another one.
 * @param {{node: Protocol.NodeId}} request
 */
function selectField({ node }) {
  const focused = focusedElement();
  const asked = elementIfPresent(node);
  const handedOver = focused && focused !== guard.focusedBefore && takesText(focused);
  const field = handedOver ? focused : (asked ?? elementFor(node));
  moveFocus(field);
  if (focusedElement() !== field || !takesText(field)) {
    throw notActionable(field, "The element did not take the focus as a text field, so nothing was typed.", "Click it, then type into the field that appears.");
  }
  selectContents(field);
  return { node: nodeFor(field), empty: rawValue(field) === "" };
}

/** @param {Element} field */
function rawValue(field) {
  return isTextField(field) ? field.value : currentValue(field, new Sight());
}

/** @param {{text: string}} request */
function insertText({ text }) {
  if (isTextField(focusedElement())) return edit("insertText", text);
  text.split("\n").forEach((line, index) => {
    if (index > 0) edit("insertParagraph");
    if (line) edit("insertText", line);
  });
}

/**
 * Sets a date, time, colour or range, which take no typed text.
 * @param {{node: Protocol.NodeId, text: string}} request
 */
function setDirectly({ node, text }) {
  const field = /** @type {HTMLInputElement} */ (elementFor(node));
  const value = inFormatOf(field.type, text.trim());
  const trial = Object.assign(document.createElement("input"), { type: field.type });
  trial.value = value;
  const fits = field.type === "range" ? value !== "" && Number.isFinite(Number(value)) : field.type === "color" ? /^#[\da-f]{6}$/i.test(value) : trial.value !== "" || value === "";
  if (!fits) {
    throw new Refusal("bad_argument", `The ${field.type} field cannot hold that text, and was left as it is.`, `Write it like ${FORMATS.get(field.type)}.`);
  }
  moveFocus(field);
  field.value = value;
  announceValue(field);
  return value;
}

/**
 * Takes dates and times as people write them, where only one reading is possible.
 * @param {string} type
 * @param {string} text
 */
function inFormatOf(type, text) {
  const pad = (/** @type {number} */ number) => String(number).padStart(2, "0");
  const clock = /^(\d{1,2})(?::(\d\d))? ?(?:([ap])\.?m\.?)?$/i.exec(text);
  if (type === "time" && clock) {
    const hour = clock[3] ? (Number(clock[1]) % 12) + (/p/i.test(clock[3]) ? 12 : 0) : Number(clock[1]);
    return `${pad(hour)}:${clock[2] ?? "00"}`;
  }
  const date = type === "date" && /[a-z]{3}/i.test(text) && /\d{4}/.test(text) ? new Date(text) : null;
  const isSameDay = date && new RegExp(`\\b0?${date.getDate()}\\b`).test(text);
  return date && isSameDay ? `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}` : text;
}

/**
 * Compares what a field holds with what was meant, here, so that a secret stays in the page.
 * @param {{node: Protocol.NodeId, expected: string}} request
 */
function readBack({ node, expected }) {
  const field = elementIfPresent(node);
  if (!field) return null;
  const value = rawValue(field);
  return {
    value: isSecret(field) ? undefined : tidy(value || currentValue(field, new Sight()), VALUE_LIMIT),
    agrees: isSameEntry(value, expected),
    empty: value === "",
    number: Number(field.getAttribute("aria-valuenow")),
  };
}

/**
 * A mask may add punctuation, and regroup digits. It may not drop a decimal point, a minus or the dot in an address.
 * @param {string} held
 * @param {string} typed
 */
function isSameEntry(held, typed) {
  const essence = (/** @type {string} */ text) => fold(text).replace(/[^\p{L}\p{N}]/gu, "");
  const amount = (/** @type {string} */ text) => Number(text.replace(/[^\d.,-]|[.,](?=.*[.,])/g, "").replace(",", "."));
  if (/^-?\d+(?:[.,]\d+)?$/.test(typed) && /\d/.test(held) && amount(held) === amount(typed) && !typed.startsWith("0")) return true;
  if (essence(held) !== essence(typed) || (held === "" && typed !== "")) return false;
  const isGroupedDigits = /^[\d\s()+./-]*$/.test(typed) && !/^-\d+$|^-?\d+\.\d+$/.test(typed);
  const marks = (/** @type {string} */ text) => [...(text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').match(/[.,@'"_\p{S}]|^-/gu) ?? [])];
  const kept = marks(held);
  return isGroupedDigits || marks(typed).every((mark) => kept.includes(mark));
}

/**
 * The state of a checkbox, radio button or switch; null if it is gone.
 * @param {{node: Protocol.NodeId}} request
 */
function examineToggle({ node }) {
  const element = elementIfPresent(node);
  if (!element) return null;
  const inner = element instanceof HTMLLabelElement ? [element.control] : [...element.querySelectorAll("input:is([type=checkbox], [type=radio]), [aria-checked]")];
  const toggle = checkedState(element) === null && inner.length === 1 && inner[0] ? inner[0] : element;
  const told = toggle.getAttribute("aria-pressed") ?? toggle.getAttribute("aria-selected");
  const checked = checkedState(toggle) ?? (told === null ? null : told === "true");
  if (checked === null) throw notActionable(element, "The element does not tell whether it is checked.", "Use click, and see what changes.");
  return { node: nodeFor(toggle), checked, radio: /radio/.test(semanticRole(toggle)) };
}

/**
 * @param {Element | null} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
function isTextField(element) {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && TEXT_INPUT_TYPES.has(element.type));
}

/** @param {Element | null} element */
function takesText(element) {
  return isTextField(element) ? !element.readOnly : element instanceof HTMLElement && element.isContentEditable;
}

/**
 * Tells the page of a value that was set directly. Content scripts write past a framework's own `value` property,
 * so the framework sees it as the user's edit.
 * @param {Element} field
 */
function announceValue(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
