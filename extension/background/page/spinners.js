// Brings a slider or spinner that the page draws to a value, with the arrow keys.

import { fold } from "../../content/base/text.js";
import { Failure } from "../failure.js";
import { poll } from "../time.js";
import { strokeFor } from "./keys.js";

/** @import { Action } from "./action.js" */

const MOST_ARROW_PRESSES = 500;
const STEP_MS = 200;

/**
 * @param {Action} action
 * @param {string} text A number, or the word that it shows for one.
 */
export async function stepWithArrows(action, text) {
  const { node } = action;
  const isNumber = text.trim() !== "" && Number.isFinite(Number(text));
  const word = (await action.ask("readBack", { node, expected: "" }))?.value ?? "";
  if (!isNumber && !(/\p{L}/u.test(word) && /\p{L}/u.test(text)))
    throw new Failure("bad_argument", "A slider takes a number.", "Give its value as text.");
  await action.ask("focus", { node });
  await (isNumber ? stepToNumber(action, Number(text)) : stepToWord(action, text));
}

/**
 * @param {Action} action
 * @param {number} wanted
 */
async function stepToNumber(action, wanted) {
  const read = async () => (await action.ask("readBack", { node: action.node, expected: "" }))?.number ?? NaN;
  let value = await read();
  let step = 0;
  let keys = ["ArrowDown", "ArrowUp"];
  for (let round = 0; round < 6 && value !== wanted; round++) {
    if (Number.isNaN(value)) {
      const next = "Take a new browser_snapshot, and use press with the arrow keys.";
      throw new Failure("not_actionable", "The slider has been replaced, or does not tell its value.", next);
    }
    const presses = step === 0 ? 1 : Math.min(MOST_ARROW_PRESSES, Math.round(Math.abs(wanted - value) / step));
    if (presses === 0) break;
    await action.keys(Array(presses).fill(strokeFor(keys[Number(wanted > value)])));
    const before = value;
    value = await poll(read, (now) => now !== before, STEP_MS, action.call.signal);
    if (step === 0 && value === before && round === 0) keys = ["ArrowLeft", "ArrowRight"];
    else if (value === before) break;
    else step ||= Math.abs(value - before);
  }
}

/**
 * Goes up through its words and then down. If none is the wanted one, it goes back to where it was.
 * @param {Action} action
 * @param {string} text
 */
async function stepToWord(action, text) {
  const read = async () => (await action.ask("readBack", { node: action.node, expected: "" }))?.value ?? "";
  let word = await read();
  const seen = new Set([word]);
  const stepTo = async (/** @type {string} */ wanted) => {
    for (const key of ["ArrowUp", "ArrowDown"]) {
      const passed = new Set();
      while (fold(word) !== fold(wanted) && !passed.has(word) && passed.size < MOST_ARROW_PRESSES) {
        const before = word;
        passed.add(before);
        await action.keys([strokeFor(key)]);
        seen.add((word = await poll(read, (now) => now !== before, STEP_MS, action.call.signal)));
      }
    }
    return fold(word) === fold(wanted);
  };
  const first = word;
  if (await stepTo(text)) return;
  await stepTo(first);
  const words = [...seen].slice(0, 40).map((shown) => JSON.stringify(shown));
  throw new Failure(
    "not_found",
    `The spinner has no such value. It goes through ${words.join(", ")}.`,
    "Give one of them as text.",
  );
}
