// What each verb does to its receiver. A new action is performed here, and declared in protocol's step/verb.rs.

import { Failure } from "../failure.js";
import { selectTab } from "../tabs.js";
import { poll } from "../time.js";
import { Action } from "./action.js";
import { choose, listOptions } from "./choosing.js";
import { drag } from "./drag.js";
import { TOP, ask, framePath } from "./frames.js";
import { strokeFor } from "./keys.js";
import { replace } from "./replacing.js";
import { set } from "./setting.js";
import { check } from "./toggling.js";
import { type } from "./typing.js";
import { upload } from "./upload.js";

/** @import { Call } from "../call.js" */

const FOCUSING_MS = 1000;

/**
 * @template {Protocol.Verb["action"]} Name
 * @typedef {(action: Action, verb: Extract<Protocol.Verb, {action: Name}>, request: Protocol.Act) => Promise<void>} Performer
 */

/** @type {{[Name in Protocol.Verb["action"]]: Performer<Name>}} */
const PERFORMERS = {
  click,
  hover,
  type,
  set,
  replace,
  select: (action, { text }) => choose(action, text),
  listOptions,
  check,
  press,
  drag,
  upload: (action, _, { files }) => upload(action, files),
};

/**
 * @param {Protocol.Act} request
 * @param {Call} call
 */
export async function act(request, call) {
  const action = new Action(call, request);
  await framePath(call, action.node.frame);
  const perform = /** @type {Performer<Protocol.Verb["action"]>} */ (PERFORMERS[request.verb.action]);
  return action.run(() => perform(action, request.verb, request), { hurry: request.hurry });
}

/** @type {Performer<"click">} */
async function click(action, manner) {
  const letters = (/** @type {string} */ name) => name.replace(/\P{L}/gu, "");
  const clickAgain = async () => {
    // The user's approval rests on the label, and "Next" may turn into "Pay".
    const { receiver } = await action.ask("locate", { node: action.node, verb: null });
    if (!action.call.trustedInput && letters(receiver.name) !== letters(action.stamp.identities[0].name)) return false;
    await action.click(action.stamp.aim, manner);
    return true;
  };
  const ifGone = (/** @type {unknown} */ thrown) =>
    thrown instanceof Failure && ["stale_ref", "not_actionable"].includes(thrown.code) ? false : Promise.reject(thrown);

  await action.click(action.stamp.aim, manner);
  for (let done = 1; done < manner.repeat; done++) {
    if (!action.hasLeft && (await clickAgain().catch(ifGone))) continue;
    action.times = done;
    return action.advise(
      `Stopped after ${done} of ${manner.repeat} clicks: the element went, changed or takes no more.`,
    );
  }
  action.expectsAnswer = true;
}

/** @type {Performer<"hover">} */
async function hover(action) {
  const { point } = await action.aim(action.node, { enabled: false, point: action.stamp.point });
  await action.point([{ move: { x: point.x + 1, y: point.y } }, { move: point }]);
  action.expectsAnswer = true;
}

/** @type {Performer<"press">} */
async function press(action, { chord, repeat }) {
  // Only in the window that has the focus does a key press a button, and each tab has a window of its own.
  if (action.call.trustedInput) await focusPage(action.call);
  await action.begin(action.node);
  await action.ask("focus", { node: action.node });
  await action.keys(Array(repeat).fill(strokeFor(chord.key, chord.modifiers)));
}

/** @param {Call} call */
async function focusPage(call) {
  const hasFocus = () => ask(call, TOP, "hasFocus");
  if (await hasFocus()) return;
  await selectTab(call.tabId, true);
  await poll(hasFocus, Boolean, FOCUSING_MS, call.signal);
}
