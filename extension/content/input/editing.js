// Changing what a field holds, in ways that the page takes for the user's.

import { focusedElement } from "../base/tree.js";
import { isTextField, takesText } from "../see/forms.js";
import { uncommittedEdits } from "./synthetic-focus.js";

/**
 * Runs an editing command on the focused field. Without the check it would edit whatever was selected last.
 * @param {string} command
 * @param {string} [text]
 */
export function edit(command, text) {
  const field = focusedElement();
  if (!field || !takesText(field)) return;
  document.execCommand(command, false, text);
  if (isTextField(field)) uncommittedEdits.add(field);
}

/** @param {{text: string}} request */
export function insertText({ text }) {
  if (text === "") return edit("delete");
  if (isTextField(focusedElement())) return edit("insertText", text);
  text.split("\n").forEach((line, index) => {
    if (index > 0) edit("insertParagraph");
    if (line) edit("insertText", line);
  });
}

/** @param {Element} element */
export function selectContents(element) {
  if (isTextField(element)) element.select();
  else getSelection()?.selectAllChildren(element);
}

/**
 * Tells the page of a value that was set directly. Content scripts write past a framework's own `value` property,
 * so the framework sees it as the user's edit.
 * @param {Element} field
 */
export function announceValue(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
