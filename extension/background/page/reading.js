// A page's text, and its survey for a decider, with the frames in place.

import { TOP, ask, enterFrame, framePath, frameTitle } from "./frames.js";
import { readSettled } from "./settle.js";

/** @import { Call } from "../call.js" */

/**
 * @param {Protocol.ReadText} request
 * @param {Call} call
 * @returns {Promise<Protocol.PageText>}
 */
export function read({ scope, format, offset, maxChars }, call) {
  return readSettled(call, async (page) => {
    if (page.document === 0) return { page, text: "", offset: 0, next: null };
    const length = (offset ?? 0) + maxChars + 1;
    await framePath(call, scope?.frame ?? TOP);
    const { text, anchor } = await gatherText(call, scope?.frame ?? TOP, 0, { scope, format, length, fromAnchor: offset === null });
    const from = onCharacter(text, Math.min(offset ?? (text.length <= maxChars ? 0 : anchor), text.length));
    const end = onCharacter(text, from + maxChars);
    const to = end > from ? end : from + 2;
    return { page, text: text.slice(from, to).toWellFormed(), offset: from, next: to < text.length ? to : null };
  });
}

/**
 * Steps back out of the middle of a surrogate pair.
 * @param {string} text
 * @param {number} index
 */
function onCharacter(text, index) {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

/**
 * @param {Call} call
 * @param {number} frameId
 * @param {number} depth
 * @param {Parameters<typeof readDocument>[0]} request
 * @returns {Promise<{text: string, anchor: number}>}
 */
async function gatherText(call, frameId, depth, request) {
  const pieces = await ask(call, frameId, "read", request);
  let text = "";
  let anchor = pieces.some((piece) => typeof piece !== "string" && piece.kind === "anchor") ? Infinity : 0;
  for (const piece of pieces) {
    if (text.length - anchor > request.length) break;
    if (typeof piece === "string") text += piece;
    else if (piece.kind === "anchor") anchor = text.length;
    else {
      const length = anchor === Infinity ? Number.MAX_SAFE_INTEGER : request.length;
      const inner = { ...request, scope: null, fromAnchor: false, length };
      const visit = await enterFrame(call, piece.frame, depth + 1, () => gatherText(call, piece.frame, depth + 1, inner));
      const content = "value" in visit ? visit.value.text : `[${frameTitle(piece, visit.url)}, not entered: ${visit.barred}]`;
      text += request.format === "html" || !text || !content ? content : `\n\n${content}`;
    }
  }
  while (text[anchor] === "\n") anchor++;
  return { text, anchor };
}

/**
 * @param {Protocol.TakeSurvey} request
 * @param {Call} call
 * @returns {Promise<Protocol.Survey>}
 */
export function survey(request, call) {
  const take = async (/** @type {Protocol.PageState} */ page) => {
    if (page.document === 0) return { page, controls: [], headings: [], anchor: null, text: "", frames: [], canScrollDown: false };
    const { entries, headings, anchor, text, canScrollDown } = await ask(call, TOP, "survey");
    return { page, headings, anchor: anchor ?? null, text, canScrollDown, ...(await withFrames(call, entries, 1)) };
  };
  return readSettled(call, take, { hurry: !request.settle });
}

/**
 * @param {Call} call
 * @param {ReturnType<typeof surveyDocument>["entries"]} entries
 * @param {number} depth
 * @returns {Promise<{controls: Protocol.Control[], frames: string[]}>}
 */
async function withFrames(call, entries, depth) {
  const marks = entries.filter((entry) => "kind" in entry);
  const visits = new Map(await Promise.all(marks.map(async (mark) => {
    const visit = await enterFrame(call, mark.frame, depth, async () => {
      const inner = await ask(call, mark.frame, "survey");
      const found = await withFrames(call, inner.entries, depth + 1);
      // A banner in a frame of its own cannot tell that it floats.
      for (const { facts } of mark.floating ? found.controls : []) if (facts) facts.overlay ??= inner.text.slice(0, 300).toWellFormed();
      return found;
    });
    return /** @type {const} */ ([mark, visit]);
  })));
  const controls = entries.flatMap((entry) => {
    if (!("kind" in entry)) return entry;
    const visit = visits.get(entry);
    return visit && "value" in visit ? visit.value.controls : [];
  });
  return { controls, frames: [...visits.values()].flatMap((visit) => [visit.url, ...("value" in visit ? visit.value.frames : [])]) };
}
