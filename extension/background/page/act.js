// The actions of `browser_act`.

import { Failure } from "../failure.js";
import { Action } from "./action.js";
import { choose } from "./choosing.js";
import { drag } from "./drag.js";
import { Unreachable, framePath } from "./frames.js";
import { clickSteps } from "./hands.js";
import { parseChord } from "./keys.js";
import { type } from "./typing.js";

/** @import { Call } from "../call.js" */
/** @typedef {(action: Action, request: Protocol.Act) => Promise<void>} Performer */

/** @type {Record<Protocol.Action, Performer>} */
const PERFORMERS = {
  click: (action, request) => click(action, request, {}),
  double_click: (action, request) => click(action, request, { count: 2 }),
  right_click: (action, request) => click(action, request, { button: 2 }),
  hover,
  type,
  select: (action, { node, text }) => choose(action, node, text ?? ""),
  check: (action) => setChecked(action, true),
  uncheck: (action) => setChecked(action, false),
  press,
  drag,
};

/**
 * @param {Protocol.Act} request
 * @param {Call} call
 */
export async function act(request, call) {
  await framePath(call, request.node.frame);
  const perform = PERFORMERS[request.action];
  return new Action(call, request.node, request.thumbnail).run((action) => perform(action, request), { hurry: request.hurry });
}

/**
 * @param {Action} action
 * @param {Protocol.Act} request
 * @param {{enabled?: boolean}} [needs]
 */
async function pointFor(action, { node, point }, needs) {
  if (!point) return action.aim(node, needs);
  await action.begin(node, needs);
  return action.inOwnFrame(point);
}

/**
 * @param {Action} action
 * @param {Protocol.Act} request
 * @param {{button?: number, count?: number}} manner
 */
async function click(action, request, manner) {
  const times = Math.max(1, request.repeat);
  const once = async () => (request.point ? action.hands.point(clickSteps(await pointFor(action, request), manner)) : action.click(request.node, manner));
  const label = async () => (await action.ask("describe", { node: request.node })).name.replace(/\P{L}/gu, "");
  // The user's approval rests on the label, and "Next" may turn into "Pay".
  const approved = times > 1 && !action.call.trustedInput ? await label() : null;
  const again = async () => (approved === null || (await label()) === approved) && once().then(() => true);
  await once();
  for (let done = 1; done < times; done++) {
    const isGone = (/** @type {unknown} */ thrown) => thrown instanceof Failure && ["stale_ref", "not_actionable"].includes(thrown.code);
    const clicked = !action.hasLeft && (await again().catch((thrown) => (isGone(thrown) ? false : Promise.reject(thrown))));
    if (clicked) continue;
    action.times = done;
    return action.advise(`Stopped after ${done} of ${times} clicks: the element went, changed or takes no more.`);
  }
  action.expectsAnswer = true;
}

/** @type {Performer} */
async function hover(action, request) {
  const point = await pointFor(action, request, { enabled: false });
  await action.hands.point([{ move: { x: point.x + 1, y: point.y } }, { move: point }]);
  action.expectsAnswer = true;
}

/** @type {Performer} */
async function press(action, { node, text, repeat }) {
  const stroke = parseChord(text ?? "");
  await action.begin(node);
  await action.ask("focus", { node });
  await action.hands.press(Array(Math.max(1, repeat)).fill(stroke));
}

/**
 * @param {Action} action
 * @param {boolean} wanted
 */
async function setChecked(action, wanted) {
  await action.begin(action.node);
  const toggle = await action.ask("examineToggle", { node: action.node });
  if (!toggle) throw new Unreachable(false);
  if (toggle.checked === wanted) return action.advise(`It was already ${wanted ? "checked" : "unchecked"}.`);
  if (toggle.radio && !wanted) throw new Failure("not_actionable", "A radio button cannot be unchecked.", "Check another one of its group.");
  const { node } = toggle;
  await action.click(node);
  // A mixed box may take a second click to reach the state that is wanted.
  if (toggle.checked === "mixed" && (await action.ask("examineToggle", { node }))?.checked === !wanted) await action.click(node);
  action.verify = async () => {
    const after = await action.ask("examineToggle", { node });
    if (!after || after.checked === wanted) return;
    throw new Failure("not_actionable", `The element was clicked, but is still not ${wanted ? "checked" : "unchecked"}.`, "See with browser_snapshot whether the page says why.");
  };
}
