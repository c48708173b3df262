// From a step's target to the element that will receive its input, across a page's frames.

import { Failure, Unresponsive } from "../failure.js";
import { TIMED_OUT, within } from "../time.js";
import { DEEPEST_FRAME, TOP, Unreachable, ask, framePath, unlessGone } from "./frames.js";
import { fieldHolding } from "./replacing.js";
import { readSettled } from "./settle.js";

/** @import { Call } from "../call.js" */
/** @typedef {{node: Protocol.NodeId, point?: Protocol.Point | null}} Spot `point` is in the node's own frame. */

const SNAPSHOT_AGAIN = "Take a new browser_snapshot and use a ref from it.";

/**
 * @param {Protocol.Locate} request
 * @param {Call} call
 * @returns {Promise<Protocol.Located>}
 */
export async function locate({ locator, verb, name }, call) {
  const { node, point } = await findSpot(locator, verb, call);
  await framePath(call, node.frame);
  const asking = ask(call, node.frame, "locate", {
    node,
    point,
    verb,
    name,
    seen: locator.by === "unchanged" ? locator : null,
  });
  const located = await within(5000, unlessGone(asking, null));
  if (located === TIMED_OUT) throw new Unresponsive();
  if (!located) throw new Failure("stale_ref", "The element belongs to a page that has been left.", SNAPSHOT_AGAIN);
  if (verb?.action === "drag")
    located.activates.push((await locate({ locator: verb.to, verb: null, name: false }, call)).receiver);
  return located;
}

/**
 * @param {Protocol.Locator} locator
 * @param {Protocol.Verb | null} verb
 * @param {Call} call
 * @returns {Promise<Spot>}
 */
async function findSpot(locator, verb, call) {
  if ("node" in locator) return locator;
  return readSettled(call, async (page) => {
    if (page.document === 0) throw new Unreachable(true);
    if (locator.by === "point") return descend(call, { x: locator.x, y: locator.y });
    if (verb?.action === "replace") return { node: await fieldHolding(call, verb.find) };
    return descend(call, null);
  });
}

/**
 * Goes down through the frames to what lies at a point.
 * @param {Call} call
 * @param {Protocol.Point | null} point Null looks for the focus.
 * @returns {Promise<Spot>}
 */
async function descend(call, point) {
  let frame = TOP;
  for (let depth = 0; depth <= DEEPEST_FRAME; depth++) {
    const found = await ask(call, frame, "elementOrFrameAt", { point });
    if ("node" in found) return { node: found.node, point };
    ({ frame, point } = found);
    await framePath(call, frame);
  }
  throw new Failure(
    "unsupported",
    `That lies in a frame more than ${DEEPEST_FRAME} levels deep.`,
    "Open the frame's address with browser_navigate.",
  );
}
