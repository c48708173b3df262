// Reads and writes a code editor as copying and pasting do, which every editor supports and none adds brackets to.
// The events are made here, so the user's clipboard is never touched.

import { elementFor } from "../base/handles.js";
import { focusedElement } from "../base/tree.js";
import { editorSurface } from "../see/editors.js";
import { isTextField } from "../see/forms.js";
import { Sight } from "../see/sight.js";
import { notActionable } from "../find/aim.js";
import { insertText } from "./editing.js";
import { guard } from "./guard.js";
import { newTransfer } from "./transfer.js";

/**
 * @param {Element} field
 * @param {"copy" | "paste"} type
 * @param {DataTransfer} transfer
 * @returns {boolean} Whether the editor has dealt with it.
 */
function fireClipboardEvent(field, type, transfer) {
  if (focusedElement() !== field)
    throw notActionable(field, "The editor does not have the focus.", "Close what is in front of it, and try again.");
  const event = new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true });
  // Firefox takes no transfer in the constructor.
  Object.defineProperty(Reflect.get(event, "wrappedJSObject"), "clipboardData", { value: transfer });
  return !field.dispatchEvent(event);
}

/**
 * What an editor holds, once all of it is selected.
 * @param {{node: Protocol.NodeId}} request
 * @returns {{text: string, isWhole: boolean}} It may be only the lines that are drawn, if the editor gave none itself.
 */
export function copyFromEditor({ node }) {
  const field = elementFor(node);
  const transfer = newTransfer();
  fireClipboardEvent(field, "copy", transfer);
  // Some put their selection in the textarea, for Firefox to copy.
  const given = String(transfer.getData("text/plain")) || (isTextField(field) ? field.value : "");
  if (given) return { text: given.replace(/\r\n?/g, "\n"), isWhole: true };
  const drawn = /** @type {HTMLElement} */ (editorSurface(field, new Sight()) ?? field);
  return { text: drawn.innerText.replace(/\n$/, ""), isWhole: drawn === field };
}

/**
 * Puts text in place of what is selected.
 * @param {{node: Protocol.NodeId, text: string}} request
 */
export function pasteIntoEditor({ node, text }) {
  const transfer = newTransfer();
  transfer.setData("text/plain", text);
  // An editor that also looks at the real clipboard would wait for Firefox to ask the user.
  const page = window.wrappedJSObject;
  for (const name of ["read", "readText"])
    guard.intercept(page.Clipboard?.prototype, name, () => page.Promise.reject(new page.Error("Not allowed")));
  if (!fireClipboardEvent(elementFor(node), "paste", transfer)) insertText({ text });
}
