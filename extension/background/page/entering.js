// Enters text where the focus is: key by key where it can, since masks and searches listen for keys.

import { SHORTCUT, strokeFor } from "./keys.js";

/** @import { Action } from "./action.js" */

/** Longer text goes in at once, as if pasted, but for its last character. */
const LONGEST_KEYED_TEXT = 80;
/** What one key can produce. WebDriver gives the private-use characters other meanings. */
const KEYABLE = /^[^\p{C}\p{M}\u{10000}-\u{10ffff}]*$/u;

/**
 * Types over what a field holds.
 * @param {Action} action
 * @param {Protocol.NodeId} target A click on it may have handed the focus to another field.
 * @param {string} text
 * @param {{editor?: boolean, atOnce?: boolean}} [manner]
 * @returns {Promise<Protocol.NodeId>} The field that took the text.
 */
export async function typeOver(action, target, text, { editor = false, atOnce = false } = {}) {
  const { node, empty } = await action.ask("selectField", { node: target });
  if (node.index !== action.node.index) await action.permit(node, { action: "type", text, submit: false });
  // An editor keeps a selection of its own, which follows keys more surely than it follows the document's.
  if (editor && !empty) await action.press("a", [SHORTCUT]);
  if (!empty && (editor || text === "")) await action.press("Backspace");

  const characters = [...text];
  const isKeyable = characters.length <= LONGEST_KEYED_TEXT && KEYABLE.test(text);
  const keyed = atOnce ? [] : isKeyable ? characters : characters.slice(-1).filter((last) => KEYABLE.test(last));
  const pasted = characters.slice(0, characters.length - keyed.length).join("");
  if (pasted) await action.give(() => action.ask("insertText", { text: pasted }));
  if (keyed.length > 0) await action.keys(keyed.map((character) => strokeFor(character)));
  return node;
}
