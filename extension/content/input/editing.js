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

/**
 * @param {Element} field
 * @param {boolean} forward
 * @param {boolean} extend
 */
export function moveByWord(field, forward, extend) {
  if (!isTextField(field))
    return getSelection()?.modify(extend ? "extend" : "move", forward ? "forward" : "backward", "word");
  const { selectionStart: start, selectionEnd: end, value } = field;
  if (start === null || end === null) return;
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(value)].filter(
    (part) => part.isWordLike,
  );
  const caret = forward
    ? (words.map(({ index, segment }) => index + segment.length).find((at) => at > end) ?? value.length)
    : (words.findLast(({ index }) => index < start)?.index ?? 0);
  field.setSelectionRange(extend && forward ? start : caret, extend && !forward ? end : caret);
}

/**
 * Deletes what is selected, or else the word beside the caret.
 * @param {Element} field
 * @param {boolean} forward
 */
export function deleteWord(field, forward) {
  const isCollapsed = isTextField(field) ? field.selectionStart === field.selectionEnd : getSelection()?.isCollapsed;
  if (isCollapsed) moveByWord(field, forward, true);
  edit(forward ? "forwardDelete" : "delete");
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
