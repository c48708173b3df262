// Changes one passage of a field or an editor, and keeps the rest exactly.

import { changeOf, whyNotOnce } from "../../content/input/replacement.js";
import { Failure } from "../failure.js";
import { deselect, fillEditor, openEditor } from "./code-editor.js";
import { typeOver } from "./entering.js";
import { ask, askEveryFrame } from "./frames.js";
import { refuseUnlessText } from "./typing.js";

/** @import { Call } from "../call.js" */
/** @import { Action } from "./action.js" */

function changedFurther() {
  return new Failure(
    "not_actionable",
    "The passage was typed, but the field does not hold exactly what it should: the page has changed or limited it.",
    "Look at it before you save it.",
  );
}

/**
 * @param {Action} action
 * @param {{find: string, text: string}} verb
 */
export async function replace(action, verb) {
  const { node } = action;
  const [find, text] = [verb.find, verb.text].map((given) => given.replace(/\r\n?/g, "\n"));
  const field = await action.ask("examineField", { node, text: "" });
  await refuseUnlessText(action, field);
  if (field.way === "code") return replaceInEditor(action, find, text);
  if (!field.takesText) throw new Failure("not_actionable", "The field holds no text to change.", "Use set.");

  const { whole, start, end, inserted, isSelectable } = await action.ask("planReplacement", { node, find, text });
  await action.prepare(() => action.click(node));
  await action.ask("focus", { node });
  if (!isSelectable) await typeOver(action, node, whole);
  else if (start < end || inserted) {
    await action.ask("selectPassage", { node, start, end });
    // An editor takes the selection over when it hears of it.
    if (field.editor) await action.settle();
    await action.give(() => action.ask("insertText", { text: inserted }));
  }
  action.verify = async () => {
    const held = await action.ask("fieldText", { node });
    const comparable = (/** @type {string} */ all) => (field.editor ? all.replace(/\s+/g, " ").trim() : all);
    if (held !== null && comparable(held) !== comparable(whole)) throw changedFurther();
  };
}

/**
 * @param {Action} action
 * @param {string} find
 * @param {string} text
 */
async function replaceInEditor(action, find, text) {
  const held = await openEditor(action);
  /** @type {ReturnType<typeof whyNotOnce>} */
  const refusal = held.isWhole
    ? whyNotOnce(held.text, find)
    : [
        "unsupported",
        "The editor does not give out its whole text, so it was left as it is.",
        "Use set, with the whole text.",
      ];
  if (refusal) {
    await deselect(action);
    throw new Failure(...refusal);
  }
  const agrees = await fillEditor(action, changeOf(held.text, find, text).whole);
  action.value = undefined;
  if (!agrees) throw changedFurther();
}

/**
 * The target of a `replace` that names none: the one field that holds the passage, or else the one code editor.
 * @param {Call} call
 * @param {string} find
 */
export async function fieldHolding(call, find) {
  const answers = await askEveryFrame(call, (frame) => ask(call, frame, "fieldsHolding", { find }));
  const holding = answers.flatMap((answer) => answer.holding);
  const fields = holding.length > 0 ? holding : answers.flatMap(({ editors }) => editors);
  if (fields.length === 1) return fields[0].node;
  if (fields.length === 0)
    throw new Failure(
      "not_found",
      "No field on the page holds that passage.",
      "Give `find` exactly as it stands there.",
    );
  throw new Failure(
    "ambiguous",
    `${fields.length} fields may hold that passage.`,
    "Name one as the target.",
    fields.slice(0, 10),
  );
}
