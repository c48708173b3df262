// Stitches the outlines of a page's documents into one snapshot.

import { TOP, ask, enterFrame, framePath, frameTitle } from "./frames.js";
import { readSettled } from "./settle.js";
import { watchOf } from "./watch.js";
/** @import { FrameMark } from "../../content/base/handles.js" */
/** @import { OutlinePart, OutlineRequest } from "../../content/see/outline.js" */

/** @import { Call } from "../call.js" */

/** Frames are read this many at a time, so that hundreds of them cost only as many as fit. */
const FRAMES_AT_ONCE = 8;

/** @typedef {{lines: Protocol.Line[], skipped: number, remaining: number | null}} Stitched */

/**
 * @param {Protocol.TakeOutline} request
 * @param {Call} call
 * @returns {Promise<Protocol.Outline>}
 */
export function outline(request, call) {
  const { scope, start, limit, maxChars } = request;
  /** @type {OutlinePart | undefined} */
  let early;
  // A page is usually settled already, so its outline comes with the check, and is dropped if that fails.
  const firstPulse = async () => {
    const answer = await ask(call, TOP, "pulseAndOutline", request);
    early = answer.part;
    return answer.pulse;
  };
  const startsInTop = !scope && (!("node" in start) || start.node.frame === TOP);
  const isNearReader = start.at !== "again" && start.at !== "offset";
  const options = startsInTop && isNearReader && watchOf(call.tabId).isCalm ? { firstPulse } : {};

  /** @type {(page: Protocol.PageState, atOnce: boolean) => Promise<Protocol.Outline>} */
  const read = async (page, atOnce) => {
    if (page.document === 0) return { page, lines: [], offset: 0, remaining: null };
    const root = scope?.frame ?? TOP;
    await framePath(call, root);
    const path = "node" in start ? await framePath(call, start.node.frame).catch(() => []) : [];
    const stitched = await stitch(call, root, 0, request, path, atOnce ? early : undefined);
    const unskipped = start.at === "offset" ? start.offset - stitched.skipped : 0;
    const { lines, dropped, cut } = windowOf(stitched.lines, unskipped, limit, maxChars);
    return {
      page,
      lines,
      offset: stitched.skipped + dropped,
      remaining: cut === null ? stitched.remaining : cut + (stitched.remaining ?? 0),
    };
  };
  return readSettled(call, read, options);
}

/**
 * @param {Call} call
 * @param {number} frameId
 * @param {number} depth
 * @param {OutlineRequest} request
 * @param {number[]} path The frames that lead to the node to start around, innermost first.
 * @param {OutlinePart} [known] This frame's own part, if it has been read already.
 * @returns {Promise<Stitched>}
 */
async function stitch(call, frameId, depth, request, path, known) {
  const toward = path[path.indexOf(frameId) - 1];
  /** @type {OutlineRequest} */
  const own =
    toward === undefined
      ? request
      : { ...request, start: { at: "frame", frame: toward, again: request.start.at === "again" } };
  const part = known ?? (await ask(call, frameId, "outline", own));
  const items = [...part.front, ...part.items];
  const stillToSkip = request.start.at === "offset" ? request.start.offset - part.skipped : 0;
  const limit = request.limit + stillToSkip;
  const maxChars = stillToSkip > 0 ? Number.MAX_SAFE_INTEGER : request.maxChars;

  /** @param {FrameMark} mark */
  const read = (mark) => {
    const follows = mark.frame === toward || (mark.dominant && request.start.at === "reader");
    /** @type {OutlineRequest} */
    const inner = { scope: null, start: follows ? request.start : { at: "offset", offset: 0 }, limit, maxChars };
    return enterFrame(call, mark.frame, depth + 1, () => stitch(call, mark.frame, depth + 1, inner, path));
  };
  const passed = await Promise.all(part.skippedFrames.map(({ frame }) => countControls(call, frame, depth + 1)));
  /** @type {Stitched} */
  const whole = {
    lines: [],
    skipped: passed.reduce((sum, count) => sum + count, part.skipped),
    remaining: part.remaining,
  };
  const waiting = items.filter((item) => item.kind === "frame");
  /** @type {Awaited<ReturnType<typeof read>>[]} */
  let visits = [];
  let frontLines = 0;

  for (const [index, item] of items.entries()) {
    if (index === part.front.length) frontLines = whole.lines.length;
    if (item.kind !== "frame") {
      whole.lines.push(item);
      continue;
    }
    const isFull =
      visits.length === 0 &&
      (controlsIn(whole.lines) >= limit || whole.lines.reduce((sum, line) => sum + lengthOf(line), 0) > maxChars);
    const rest = () =>
      items.slice(index + 1).filter(({ kind }) => kind === "control" || kind === "frame").length +
      (part.remaining ?? 0);
    if (isFull) return { ...whole, remaining: rest() + 1 };
    if (visits.length === 0) visits = await Promise.all(waiting.splice(0, FRAMES_AT_ONCE).map(read));
    const [visit] = visits.splice(0, 1);
    const title = frameTitle(item, visit.url);
    if ("barred" in visit) {
      whole.lines.push({ kind: "boundary", text: `${title}, not entered: ${visit.barred}` });
      continue;
    }
    const { lines, skipped, remaining } = visit.value;
    if (skipped > 0) whole.skipped += skipped + controlsIn(whole.lines.splice(frontLines));
    if (lines.length > 0) whole.lines.push({ kind: "boundary", text: title }, ...lines);
    if (remaining !== null) return { ...whole, remaining: remaining + rest() };
    if (lines.length > 0) whole.lines.push({ kind: "boundary", text: "end of frame" });
  }
  return whole;
}

/**
 * @param {Call} call
 * @param {number} frameId
 * @param {number} depth
 */
async function countControls(call, frameId, depth) {
  /** @type {OutlineRequest} */
  const pastTheEnd = { scope: null, start: { at: "offset", offset: 2 ** 30 }, limit: 1, maxChars: 1 };
  const visit = await enterFrame(call, frameId, depth, () => stitch(call, frameId, depth, pastTheEnd, []));
  return "value" in visit ? visit.value.skipped + controlsIn(visit.value.lines) : 0;
}

/** @param {Protocol.Line[]} lines */
function controlsIn(lines) {
  return lines.filter(({ kind }) => kind === "control").length;
}

/** Less than a document reckons for a line, so that only what frames have added is cut here. @param {Protocol.Line} line */
function lengthOf(line) {
  if (line.kind === "menus") return 0;
  return line.kind === "control" ? 10 + line.control.role.length + line.control.name.length : line.text.length;
}

/**
 * @param {Protocol.Line[]} all
 * @param {number} skip
 * @param {number} limit
 * @param {number} maxChars
 */
function windowOf(all, skip, limit, maxChars) {
  let from = 0;
  let dropped = 0;
  for (; from < all.length && dropped < skip; from++) if (all[from].kind === "control") dropped++;
  let to = from;
  for (let controls = 0, characters = 0; to < all.length && characters < maxChars * 1.1 + 1000; to++) {
    if (all[to].kind === "control" && ++controls > limit) break;
    characters += lengthOf(all[to]);
  }
  return { lines: all.slice(from, to), dropped, cut: to < all.length ? controlsIn(all.slice(to)) : null };
}
