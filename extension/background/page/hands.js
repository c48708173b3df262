// Pointer and keyboard input for one frame: trusted through the bridge where that can be had, and synthetic otherwise.

import { pause } from "../time.js";
import { ask } from "./frames.js";
import { webDriverActions } from "./keys.js";

/** @import { Call } from "../call.js" */

/**
 * @typedef {object} Hands
 * @property {(steps: PointerStep[]) => Promise<void>} point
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
      async point(steps) {
        for (const step of steps) {
          await ask(call, frame, "point", step);
          if (steps.length > 6 && "move" in step) await pause(10, call.signal);
        }
      },
      async press(strokes) {
        for (const stroke of strokes) await ask(call, frame, "press", stroke);
      },
    };
  }
  return {
    point: (steps) => trustedInput(frame, [{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions: steps.map(pointerAction) }]),
    press: (strokes) => trustedInput(frame, [{ type: "key", id: "keyboard", actions: strokes.flatMap(webDriverActions) }]),
  };
}

/** @param {PointerStep} step */
function pointerAction(step) {
  if ("move" in step) return { type: "pointerMove", x: Math.max(0, Math.round(step.move.x)), y: Math.max(0, Math.round(step.move.y)), duration: 0 };
  return "down" in step ? { type: "pointerDown", button: step.down } : { type: "pointerUp", button: step.up };
}

/**
 * @param {Point} point
 * @param {{button?: number, count?: number}} [options] A count of 2 is a double click.
 * @returns {PointerStep[]}
 */
export function clickSteps(point, { button = 0, count = 1 } = {}) {
  const presses = Array.from({ length: count }, (_, index) => [{ down: button, detail: index + 1 }, { up: button, detail: index + 1 }]);
  return [{ move: point }, ...presses.flat()];
}
