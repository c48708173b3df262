// A page's text, with the frames in place.

import { TOP, ask, enterFrame, framePath, frameTitle } from "./frames.js";
import { readSettled } from "./settle.js";
/** @import { readDocument } from "../../content/see/reading.js" */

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
    const { text, anchor } = await gatherText(call, scope?.frame ?? TOP, 0, {
      scope,
      format,
      length,
      fromAnchor: offset === null,
    });
    const from = onCharacter(text, Math.min(offset ?? (text.length <= maxChars ? 0 : anchor), text.length));
    const end = onCharacter(text, from + maxChars);
    const to = end > from ? end : from + 2;
    const selection = call.trustedInput || scope || offset ? "" : await ask(call, TOP, "selectedText");
    const next = to < text.length ? to : null;
    return { page, text: text.slice(from, to).toWellFormed(), offset: from, next, selection: selection || undefined };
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
      const visit = await enterFrame(call, piece.frame, depth + 1, () =>
        gatherText(call, piece.frame, depth + 1, inner),
      );
      const content =
        "value" in visit ? visit.value.text : `[${frameTitle(piece, visit.url)}, not entered: ${visit.barred}]`;
      text += request.format === "html" || !text || !content ? content : `\n\n${content}`;
    }
  }
  while (text[anchor] === "\n") anchor++;
  return { text, anchor };
}
