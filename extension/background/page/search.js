// Finding elements across a page's frames.

import { Failure, Unresponsive } from "../failure.js";
import { TIMED_OUT, within } from "../time.js";
import { DEEPEST_FRAME, TOP, Unreachable, ask, askEveryFrame, framePath, unlessGone } from "./frames.js";
import { readSettled } from "./settle.js";

/** @import { Call } from "../call.js" */

const AMBIGUOUS_SHOWN = 10;

/**
 * @param {Call} call
 * @param {SearchRequest} request
 */
async function searchEverywhere(call, request) {
  if (request.node) await framePath(call, request.node.frame);
  const answers = await askEveryFrame(call, (frame) => ask(call, frame, "search", request), request.node?.frame);
  const matches = answers.flatMap((answer) => answer.matches).sort((a, b) => a.rank - b.rank).slice(0, request.limit);
  const withBest = answers.filter((answer) => answer.matches[0]?.rank === matches[0]?.rank);
  return { matches, total: answers.reduce((sum, { total }) => sum + total, 0), best: withBest.reduce((sum, { best }) => sum + best, 0) };
}

/**
 * @param {Protocol.Find} request
 * @param {Call} call
 * @returns {Promise<Protocol.Found>}
 */
export function find(request, call) {
  return readSettled(call, async (page) => {
    if (page.document === 0) return { page, matches: [], total: 0 };
    const { matches, total } = await searchEverywhere(call, request);
    return { page, total, matches: matches.map(({ control, context, selector }) => ({ control, context, selector })) };
  });
}

/**
 * @param {Protocol.Resolve} request
 * @param {Call} call
 * @returns {Promise<Protocol.Control>}
 */
export async function resolve({ locator }, call) {
  if (locator.by === "node" || locator.by === "under") {
    const { node } = locator;
    await framePath(call, node.frame);
    const control = await within(5000, unlessGone(ask(call, node.frame, locator.by === "node" ? "describe" : "describeUnder", { node }), null));
    if (control === TIMED_OUT) throw new Unresponsive();
    if (control) return control;
    throw new Failure("stale_ref", "The element belongs to a page that has been left.", "Take a new browser_snapshot and use a ref from it.");
  }
  return readSettled(call, async (page) => {
    if (page.document === 0) throw new Unreachable(true);
    if (locator.by === "point") return locateThroughFrames(call, { x: locator.x, y: locator.y });
    if (locator.by === "focus") return locateThroughFrames(call, null);
    const asked = locator.by === "label" ? { text: locator.label } : { selector: locator.selector };
    const { matches, best } = await searchEverywhere(call, { ...asked, limit: AMBIGUOUS_SHOWN, facts: true });
    const what = `The ${locator.by} ${JSON.stringify((asked.text ?? asked.selector).slice(0, 200).toWellFormed())}`;
    if (matches.length === 0) throw new Failure("not_found", `${what} matches nothing on the page.`, "Look with browser_snapshot or browser_find.");
    if (best === 1) return matches[0].control;
    const controls = matches.slice(0, best).map(({ control }) => control);
    throw new Failure("ambiguous", `${what} matches ${best} elements.`, "Call again with the ref of the one you mean.", controls);
  });
}

/**
 * @param {Call} call
 * @param {Point | null} point Null looks for the focus.
 */
async function locateThroughFrames(call, point) {
  let frame = TOP;
  for (let depth = 0; depth <= DEEPEST_FRAME; depth++) {
    const found = await ask(call, frame, "locate", { point });
    if ("control" in found) return found.control;
    ({ frame, point } = found);
    await framePath(call, frame);
  }
  throw new Failure("unsupported", `That lies in a frame more than ${DEEPEST_FRAME} levels deep.`, "Open the frame's address with browser_navigate.");
}
