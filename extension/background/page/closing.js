// Closes the list or calendar that an action has opened, so that it covers nothing for the next step.

import { poll } from "../time.js";

/** @import { Action } from "./action.js" */

const CLOSING_MS = 400;

/**
 * Tries one way after another until it has closed.
 * @param {Action} action
 * @param {() => Promise<boolean>} isOpen
 * @param {{way: "escape" | "leave", byItself?: boolean}} options The first way to try: Escape would take back what was typed.
 *   `byItself` gives it a moment first, since Escape on a list that has closed would close the dialog around it.
 */
export async function closePopup(action, isOpen, { way, byItself = false }) {
  const closes = async (/** @type {number} */ ms) =>
    action.hasLeft || !(await poll(isOpen, (open) => !open || action.hasLeft, ms, action.call.signal));
  if (await closes(byItself ? CLOSING_MS : 0)) return;
  const first = way === "escape" ? () => action.press("Escape") : () => action.ask("leaveField");
  for (const attempt of [first, () => clickAway(action), () => action.click(action.node).catch(() => {})]) {
    await action.prepare(attempt);
    if (await closes(CLOSING_MS)) return;
  }
  action.advise("The list is still open.");
}

/** @param {Action} action */
async function clickAway(action) {
  const away = await action.ask("pointAway", { node: action.node });
  if (!away) return;
  await action.permit(away.node);
  await action.point([{ move: away.point }, { down: 0, detail: 1 }, { up: 0, detail: 1 }]);
}
