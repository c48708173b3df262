// Finding elements across a page's frames.

import { Unreachable, ask, askEveryFrame, framePath } from "./frames.js";
import { readSettled } from "./settle.js";

/** @import { Call } from "../call.js" */

/**
 * @param {Protocol.Find} request
 * @param {Call} call
 * @returns {Promise<Protocol.Found>}
 */
export function find(request, call) {
  return readSettled(call, async (page) => {
    if (page.document === 0) return { page, matches: [], total: 0 };
    if (request.node) await framePath(call, request.node.frame);
    const answers = await askEveryFrame(call, (frame) => ask(call, frame, "search", request), request.node?.frame);
    const matches = answers
      .flatMap((answer) => answer.matches)
      .sort((a, b) => a.rank - b.rank)
      .slice(0, request.limit)
      .map(({ control, context, selector }) => ({ control, context, selector }));
    return { page, matches, total: answers.reduce((sum, { total }) => sum + total, 0) };
  });
}

/**
 * @param {Protocol.Seek} request
 * @param {Call} call
 * @returns {Promise<Protocol.Sought>}
 */
export function seek(request, call) {
  return readSettled(call, async (page) => {
    if (page.document === 0) throw new Unreachable(true);
    const { node } = request.search;
    if (node) await framePath(call, node.frame);
    const question = (/** @type {number} */ frame) =>
      ask(call, frame, "seek", request).then((answer) => (node ? { ...answer, frames: [] } : answer));
    const answers = await askEveryFrame(call, question, node?.frame);
    const [first] = answers.toSorted((a, b) => compare(a.rank, b.rank));
    const best = answers.filter(({ rank }) => compare(rank, first.rank) === 0);
    return {
      page,
      fit: first.fit,
      matches: best.flatMap(({ matches }) => matches).slice(0, request.limit),
      total: best.reduce((sum, { total }) => sum + total, 0),
      ways: first.fit === "sure" ? [] : answers.flatMap(({ ways }) => ways),
      isByChance: best.some(({ isByChance }) => isByChance),
      whole: (best.find(({ total }) => total > 0) ?? first).whole,
      hasAnchor: answers.some(({ hasAnchor }) => hasAnchor),
    };
  });
}

/**
 * @param {Protocol.FindPassages} request
 * @param {Call} call
 * @returns {Promise<Protocol.Passages>}
 */
export function passages(request, call) {
  return readSettled(call, async (page) => {
    if (page.document === 0) return { page, passages: [], messages: [] };
    const answers = await askEveryFrame(call, (frame) => ask(call, frame, "passagesHolding", request));
    return { page, passages: answers.flatMap((answer) => answer.passages), messages: answers[0].messages };
  });
}

/**
 * @param {number[]} one
 * @param {number[]} other
 */
function compare(one, other) {
  return one.map((score, index) => score - other[index]).find(Boolean) ?? 0;
}
