// Puts a value into a field, and reads it back.

import { Failure } from "../failure.js";
import { poll } from "../time.js";
import { choose } from "./choosing.js";
import { strokeFor } from "./keys.js";

/** @import { Action } from "./action.js" */

/** Longer text goes in at once, as if pasted, but for its last character. */
const LONGEST_KEYED_TEXT = 80;
/** What one key can produce. WebDriver gives the private-use characters other meanings. */
const KEYABLE = /^[^\p{C}\p{M}\u{10000}-\u{10ffff}]*$/u;
const MOST_ARROW_PRESSES = 500;
const CATCHING_UP_MS = 300;

/**
 * @param {Action} action
 * @param {Protocol.Act} request
 */
export async function type(action, { node: target, text: given, submit }) {
  const field = await action.ask("examineField", { node: target });
  const text = (given ?? "").replace(/\r\n?/g, "\n").replaceAll("\n", field.oneLine ? " " : "\n");
  let { node } = field;
  let expected = text;
  if (field.way === "list") {
    if (submit) action.advise("Enter was not pressed, since the field is a list. Click the form's button to submit it.");
    return choose(action, node, text);
  }
  if (field.way === "keys") node = await typeKeys(action, node, text, field.editor);
  else {
    await action.aim(node);
    if (field.way === "direct") expected = await action.ask("setDirectly", { node, text });
    else await stepWithArrows(action, node, text);
  }

  const check = async () => {
    const read = () => action.ask("readBack", { node, expected });
    // Before Enter the page has not settled, and may still be on its way to showing the text.
    const held = submit ? await poll(read, (now) => !now || now.agrees, CATCHING_UP_MS, action.call.signal) : await read();
    if (!held) return;
    action.value = held.value;
    if (held.agrees || (field.way === "arrows" && held.number === Number(text))) return;
    if (held.empty && !action.hasLeft && !(await action.ask("pulse", { now: true })).mutated) {
      throw new Failure("not_actionable", "The field did not accept the text, and is empty.", "Check the format that it expects.");
    }
    const mismatch = `The field does not hold exactly what was typed: the page ${held.empty ? "has emptied it" : "has changed or limited it"}.`;
    if (submit && !held.empty) throw new Failure("not_actionable", `${mismatch} Enter was not pressed.`, "Look at it with browser_snapshot, and press Enter if it will do.");
    // A box of tags empties itself for the next one.
    action.altered = !held.empty;
    action.advise(mismatch);
  };
  if (!submit) {
    action.verify = check;
    return;
  }
  await check();
  await action.press("Enter");
}

/**
 * @param {Action} action
 * @param {Protocol.NodeId} target
 * @param {string} text
 * @param {boolean} editor
 * @returns {Promise<Protocol.NodeId>} The field that took the text.
 */
async function typeKeys(action, target, text, editor) {
  await action.click(target);
  const { node, empty } = await action.ask("selectField", { node: target });
  // An editor keeps a selection of its own, which follows keys more surely than it follows the document's.
  if (editor && !empty) await action.press("ControlOrMeta+A");
  if (!empty && (editor || text === "")) await action.press("Backspace");

  const characters = [...text];
  const isKeyable = characters.length <= LONGEST_KEYED_TEXT && KEYABLE.test(text);
  const keyed = isKeyable ? characters : characters.slice(-1).filter((last) => KEYABLE.test(last));
  const pasted = characters.slice(0, characters.length - keyed.length).join("");
  if (pasted) await action.ask("insertText", { text: pasted });
  if (keyed.length > 0) await action.hands.press(keyed.map((character) => strokeFor(character)));
  return node;
}

/**
 * Brings a page-drawn slider or spinner to a value.
 * @param {Action} action
 * @param {Protocol.NodeId} node
 * @param {string} text
 */
async function stepWithArrows(action, node, text) {
  const wanted = Number(text);
  if (text.trim() === "" || !Number.isFinite(wanted)) throw new Failure("bad_argument", "A slider takes a number.", "Give its value as text.");
  await action.ask("focus", { node });
  const read = async () => (await action.ask("readBack", { node, expected: "" }))?.number ?? NaN;
  let value = await read();
  let step = 0;
  let keys = ["ArrowDown", "ArrowUp"];
  for (let round = 0; round < 6 && value !== wanted; round++) {
    if (Number.isNaN(value)) throw new Failure("not_actionable", "The slider has been replaced, or does not tell its value.", "Take a new browser_snapshot, and use press with the arrow keys.");
    const presses = step === 0 ? 1 : Math.min(MOST_ARROW_PRESSES, Math.round(Math.abs(wanted - value) / step));
    if (presses === 0) break;
    await action.hands.press(Array(presses).fill(strokeFor(keys[Number(wanted > value)])));
    const before = value;
    value = await poll(read, (now) => now !== before, 200, action.call.signal);
    if (step === 0 && value === before && round === 0) keys = ["ArrowLeft", "ArrowRight"];
    else if (value === before) break;
    else step ||= Math.abs(value - before);
  }
}
