// Pointer and keyboard input for one frame: trusted through the bridge where that can be had, and synthetic otherwise.

import { pause } from "../time.js";
import { ask } from "./frames.js";
import { strokeFor, webDriverActions } from "./keys.js";
/** @import { Point } from "../../content/base/tree.js" */
/** @import { KeyStroke } from "../../content/input/synthetic-keyboard.js" */
/** @import { PointerStep } from "../../content/requests/index.js" */

/** @import { Call } from "../call.js" */

/**
 * @typedef {object} Hands
 * @property {(steps: (PointerStep | {holdMs: number})[], modifiers?: Protocol.Modifier[]) => Promise<void>} point
 * @property {(strokes: KeyStroke[]) => Promise<void>} press
 */

/**
 * @param {Call} call
 * @param {number} frame
 * @returns {Hands}
 */
export function handsFor(call, frame) {
  const { trustedInput } = call;
  if (!trustedInput) {
    // A page gets to draw between two moves or keys, as it does for a person.
    return {
      async point(steps, modifiers = []) {
        for (const step of steps) {
          if ("holdMs" in step) await pause(step.holdMs, call.signal);
          else await ask(call, frame, "point", { step, modifiers });
          if (steps.length > 6 && "move" in step) await pause(10, call.signal);
        }
      },
      async press(strokes) {
        for (const stroke of strokes) await ask(call, frame, "press", stroke);
      },
    };
  }
  return {
    point(steps, modifiers = []) {
      // The two sources act side by side, a step each, so each pauses while the other works.
      const idle = (/** @type {unknown[]} */ others) => others.map(() => ({ type: "pause" }));
      const held = modifiers.map((name) => webDriverActions(strokeFor(name)));
      const keys = [...held.map(([down]) => down), ...idle(steps), ...held.map(([, up]) => up)];
      const actions = [...idle(modifiers), ...steps.map(pointerAction)];
      const mouse = { type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions };
      return trustedInput(frame, held.length > 0 ? [mouse, { type: "key", id: "keyboard", actions: keys }] : [mouse]);
    },
    press: (strokes) =>
      trustedInput(frame, [{ type: "key", id: "keyboard", actions: strokes.flatMap(webDriverActions) }]),
  };
}

/** @param {PointerStep | {holdMs: number}} step */
function pointerAction(step) {
  if ("holdMs" in step) return { type: "pause", duration: step.holdMs };
  if ("move" in step)
    return {
      type: "pointerMove",
      x: Math.max(0, Math.round(step.move.x)),
      y: Math.max(0, Math.round(step.move.y)),
      duration: 0,
    };
  return "down" in step ? { type: "pointerDown", button: step.down } : { type: "pointerUp", button: step.up };
}

/**
 * @param {Point} point
 * @param {Protocol.Click} click
 */
export function clickSteps(point, { button: side, double, holdMs }) {
  const button = side === "right" ? 2 : 0;
  const hold = holdMs > 0 ? [{ holdMs }] : [];
  const presses = (double ? [1, 2] : [1]).flatMap((detail) => [
    { down: button, detail },
    ...hold,
    { up: button, detail },
  ]);
  return [{ move: point }, ...presses];
}
