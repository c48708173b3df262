// Dragging, with the pointer or as HTML5 drag and drop.

import { Failure } from "../failure.js";
import { pause } from "../time.js";
/** @import { Point } from "../../content/base/tree.js" */

/** @import { Action } from "./action.js" */

/** Libraries start a drag after a few pixels, and sort by the moves along the way. */
const MOVES = 12;

/**
 * @param {Action} action
 * @param {{to: Protocol.Locator}} verb
 */
export async function drag(action, { to: place }) {
  const node = action.stamp.aim;
  const to = "node" in place ? place.node : null;
  if (to && to.frame !== node.frame)
    throw new Failure(
      "unsupported",
      "A drag cannot cross from one frame into another.",
      "Look for a button or a key that does the same.",
    );
  const { point: from } = await action.aim(node, { point: action.stamp.point });
  // A list may shift as soon as the drag begins, so the place is measured first where it can be.
  const known = to
    ? await action.ask("dropPoint", { node: to, from: node, reveal: false })
    : await action.inOwnFrame(/** @type {Point} */ (place));
  if (known) await action.ask("elementOrFrameAt", { point: known });
  const destination = async () =>
    known ??
    /** @type {Point} */ (
      await action.ask("dropPoint", { node: /** @type {Protocol.NodeId} */ (to), from: node, reveal: true })
    );

  await action.point([{ move: from }, { down: 0, detail: 1 }]);
  action.expectsAnswer = true;
  try {
    // Asked after the press, since sortable lists make an item draggable only then.
    if (await action.ask("beginDrag", { point: from })) await dragAndDrop(action, await destination());
    else {
      const end = await destination();
      const nudge = { x: from.x + Math.sign(end.x - from.x) * 3, y: from.y + Math.sign(end.y - from.y) * 3 };
      const along = Array.from({ length: MOVES }, (_, index) => (index + 1) / MOVES).map((part) => ({
        x: from.x + (end.x - from.x) * part,
        y: from.y + (end.y - from.y) * part,
      }));
      await action.point([nudge, ...along, end].map((move) => ({ move })));
      await pause(30, action.call.signal);
    }
  } finally {
    await action.point([{ up: 0, detail: 1 }]);
  }
}

/**
 * @param {Action} action
 * @param {Point} point
 */
async function dragAndDrop(action, point) {
  for (let moves = 0; moves < 2; moves++) {
    await pause(30, action.call.signal);
    await action.ask("continueDrag", { point, drop: false });
  }
  if (!(await action.ask("continueDrag", { point, drop: true }))) action.advise("The place did not accept a drop.");
}
