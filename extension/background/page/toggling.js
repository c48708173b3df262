// Brings a box, a switch or a radio button to a state.

import { Failure } from "../failure.js";
import { Unreachable } from "./frames.js";

/** @import { Action } from "./action.js" */

/**
 * @param {Action} action
 * @param {{checked: boolean}} verb
 */
export async function check(action, { checked: wanted }) {
  const { node } = action;
  const state = wanted ? "checked" : "unchecked";
  const read = () => action.ask("examineToggle", { node });
  await action.begin(node);
  const toggle = await read();
  if (!toggle) throw new Unreachable(false);
  if (toggle.checked === wanted) return action.advise(`It was already ${state}.`);
  if (toggle.radio && !wanted) {
    throw new Failure("not_actionable", "A radio button cannot be unchecked.", "Check another one of its group.");
  }
  await action.click(node);
  // A mixed box may take a second click to reach the state that is wanted.
  if (toggle.checked === "mixed" && (await read())?.checked === !wanted) await action.click(node);
  action.verify = async () => {
    const after = await read();
    if (!after || after.checked === wanted) return;
    throw new Failure(
      "not_actionable",
      `The element was clicked, but is still not ${state}.`,
      "See whether the page says why.",
    );
  };
}
