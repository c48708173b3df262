// Puts a text into a field, and reads it back.

import { Failure } from "../failure.js";
import { poll } from "../time.js";
import { choose } from "./choosing.js";
import { fillEditor, openEditor } from "./code-editor.js";
import { typeOver } from "./entering.js";
import { stepWithArrows } from "./spinners.js";
/** @import { FieldFacts } from "../../content/input/fields.js" */

/** @import { Action } from "./action.js" */

/**
 * @typedef {object} Held What a field holds, beside what was meant.
 * @property {string} [value] Not for a secret.
 * @property {boolean} agrees
 * @property {boolean} empty
 */

const CATCHING_UP_MS = 300;

/**
 * @param {Action} action
 * @param {{text: string, submit: boolean}} verb
 */
export async function type(action, { text, submit }) {
  const field = await action.ask("examineField", { node: action.node, text });
  if (field.way === "list") {
    if (submit)
      action.advise("Enter was not pressed, since the field is a list. Click the form's button to submit it.");
    return choose(action, text);
  }
  const read = await enter(action, field, text);
  if (!submit) {
    action.verify = async () => void (await checkTyped(action, await read()));
    return;
  }
  // Before Enter the page has not settled, and may still be on its way to showing the text.
  const held = await poll(read, (now) => !now || now.agrees, CATCHING_UP_MS, action.call.signal);
  if (held && !held.agrees && !held.empty) {
    action.value = held.value;
    throw new Failure(
      "not_actionable",
      `${mismatch(held)} Enter was not pressed.`,
      "Look at it with browser_snapshot, and press Enter if it will do.",
    );
  }
  await checkTyped(action, held);
  // A search box may fetch the script that handles its Enter only when it gets the focus.
  if (!action.hasLeft && (await action.ask("hasAskedForScript"))) await action.settle();
  // A code may have been sent with its last digit.
  if (!action.hasLeft) await action.press("Enter");
}

/** @param {Held} held */
export function mismatch({ empty }) {
  return `The field does not hold exactly what was typed: the page ${empty ? "has emptied it" : "has changed or limited it"}.`;
}

/**
 * @param {Action} action
 * @param {Held | null} held
 */
async function checkTyped(action, held) {
  action.value = held?.value;
  if (!held || held.agrees) return;
  if (held.empty && !action.hasLeft && !(await action.ask("pulse", { now: true })).mutated)
    throw new Failure(
      "not_actionable",
      "The field did not accept the text, and is empty.",
      "Check the format that it expects.",
    );
  // A box of tags empties itself for the next one.
  action.altered = !held.empty;
  action.advise(mismatch(held));
}

/**
 * @param {Action} action
 * @param {FieldFacts} field
 */
export async function refuseUnlessText(action, field) {
  if (!field.readOnly && field.way !== "toggle" && field.way !== "other") return;
  const { receiver } = await action.ask("locate", { node: action.node, verb: null });
  const [problem, next] = field.readOnly
    ? ["The field is read-only, and was left as it is.", "If it opens a calendar or a list, use set."]
    : ["The element does not take text.", "Use click, set or select on it, or press to send it keys."];
  throw new Failure("not_actionable", problem, next, [receiver]);
}

/**
 * Gives a field its text in the way that it takes it.
 * @param {Action} action
 * @param {FieldFacts} field
 * @param {string} given
 * @returns {Promise<() => Promise<Held | null>>} Reads it back. Null if the field is gone.
 */
export async function enter(action, field, given) {
  await refuseUnlessText(action, field);
  const text = given.replace(/\r\n?/g, "\n").replaceAll("\n", field.oneLine ? " " : "\n");
  const { node } = action;
  if (field.way === "keys") return enterKeys(action, field, text);
  if (field.way === "boxes") return enterBoxes(action, field.boxes);
  if (field.way === "code") {
    await openEditor(action);
    const agrees = await fillEditor(action, text);
    const { value } = action;
    return async () => ({ value, agrees, empty: false });
  }
  await action.aim(node);
  if (field.way === "direct") {
    const expected = await action.give(() => action.ask("setDirectly", { node, text }));
    return () => action.ask("readBack", { node, expected });
  }
  await stepWithArrows(action, text);
  return async () => {
    const held = await action.ask("readBack", { node, expected: text });
    return held && { ...held, agrees: held.agrees || held.number === Number(text) };
  };
}

/**
 * @param {Action} action
 * @param {FieldFacts} field
 * @param {string} text
 */
async function enterKeys(action, { editor, oneLine }, text) {
  await action.prepare(() => action.click(action.node));
  await action.letPageAnswer();
  const node = await typeOver(action, action.node, text, { editor });
  const read = () => action.ask("readBack", { node, expected: text });
  // A field that closes brackets and quotes as they are typed leaves alone what comes at once.
  if (!oneLine && /[([{<"'`*_]/.test(text)) {
    const held = await action.ask("fieldText", { node });
    if (held && held.trim().length > text.trim().length) await typeOver(action, node, text, { editor, atOnce: true });
  }
  return read;
}

/**
 * @param {Action} action
 * @param {FieldFacts["boxes"]} boxes
 */
async function enterBoxes(action, boxes) {
  await action.prepare(() => action.click(boxes[0].node));
  for (const { node, text } of boxes) {
    await action.ask("focus", { node });
    await typeOver(action, node, text);
  }
  return async () => {
    const read = await Promise.all(boxes.map(({ node, text }) => action.ask("readBack", { node, expected: text })));
    const parts = read.filter((part) => part !== null);
    if (parts.length < boxes.length) return null;
    return {
      value: parts.some(({ value }) => value === undefined) ? undefined : parts.map(({ value }) => value).join(""),
      agrees: parts.every(({ agrees }) => agrees),
      empty: parts.every(({ empty }) => empty),
    };
  };
}
