// Reads and writes the whole text of a code editor, through its own selecting, copying and pasting.

import { tidy } from "../../content/base/text.js";
import { poll } from "../time.js";
import { SHORTCUT } from "./keys.js";

/** @import { Action } from "./action.js" */

/** An editor may paste only after it has asked its plug-ins. */
const PASTING_MS = 1500;

/**
 * Gives the editor the focus and returns its text, all of which is then selected.
 * @param {Action} action
 */
export async function openEditor(action) {
  await action.prepare(() => action.click(action.node));
  await action.ask("focus", { node: action.node });
  return selectAndCopy(action);
}

/** @param {Action} action */
async function selectAndCopy(action) {
  await action.prepare(() => action.press("a", [SHORTCUT]));
  // Some editors show their selection to the document only with the next frame.
  await action.settle();
  return action.ask("copyFromEditor", { node: action.node });
}

/**
 * Leaves nothing selected that a later key would wipe out.
 * @param {Action} action
 */
export function deselect(action) {
  return action.prepare(() => action.press("ArrowRight"));
}

/**
 * Puts a text in place of all that an open editor holds.
 * @param {Action} action
 * @param {string} text
 * @returns {Promise<boolean>} Whether it then holds just that.
 */
export async function fillEditor(action, text) {
  if (text === "") await action.press("Backspace");
  else await action.give(() => action.ask("pasteIntoEditor", { node: action.node, text }));
  await action.settle();
  const agrees = (/** @type {{text: string, isWhole: boolean}} */ held) =>
    // An empty editor copies its one line, or shows that line's number.
    text === ""
      ? /^[\s1\u200b]*$/.test(held.text)
      : held.text === text || (!held.isWhole && held.text.includes(text.trim()));
  const held = await poll(() => selectAndCopy(action), agrees, PASTING_MS, action.call.signal);
  await deselect(action);
  action.value = tidy(agrees(held) ? text : held.text, 300);
  return agrees(held);
}
