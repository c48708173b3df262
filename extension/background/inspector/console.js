// Gathers the console messages of a tab's frames.

import { framesOf } from "../frame-tree.js";
import { TOP, Unreachable } from "../page/frames.js";
import { TIMED_OUT, within } from "../time.js";

/** @import { Call } from "../call.js" */
/** @import { Recorders } from "./recorders.js" */

/** A frame in another process may hang while the page itself is fine. */
const FRAME_MS = 3000;
const TAB_ENTRIES = 1000;

/**
 * @param {Recorders} recorders
 * @param {Protocol.ReadConsole} request
 * @param {Call} call
 * @returns {Promise<Protocol.ConsoleMessages>}
 */
export async function readConsole(recorders, { clear }, call) {
  const frames = await framesOf(call.tabId);
  const byId = new Map(frames.map((frame) => [frame.frameId, frame]));
  const barred = await call.barred(frames.map(({ url }) => url));
  /** @param {number} frameId @returns {boolean} */
  const isOpen = (frameId) => {
    const frame = byId.get(frameId);
    return !frame || (!barred.has(frame.url) && isOpen(frame.parentFrameId));
  };
  /** @param {number} frameId */
  const read = (frameId) => recorders.ask(call.tabId, frameId, "readConsole", { clear });
  /** @param {number} frameId */
  const readChild = async (frameId) => {
    const answer = await within(FRAME_MS, read(frameId));
    return answer === TIMED_OUT ? undefined : answer;
  };

  const top = await read(TOP);
  if (!top) throw new Unreachable(true);
  const children = frames.filter(({ frameId }) => frameId !== TOP);
  const answers = await Promise.all(children.map(({ frameId }) => (isOpen(frameId) ? readChild(frameId) : undefined)));
  /** @type {Pick<Protocol.ConsoleMessages, "messages" | "dropped" | "workersSince">[]} */
  const logs = [top, ...answers.filter(Boolean)];
  const all = logs.flatMap(({ messages }) => messages).sort((one, other) => other.ageMs - one.ageMs);
  const errors = all.filter(({ level }) => level === "error");
  const others = all.filter(({ level }) => level !== "error");
  const surplus = new Set([...errors.slice(TAB_ENTRIES / 2, -TAB_ENTRIES / 2), ...others.slice(0, -TAB_ENTRIES)]);
  const dropped = [...logs.map((log) => log.dropped), ...[...surplus].map(({ count }) => count)];
  return {
    messages: all.filter((message) => !surplus.has(message)),
    dropped: dropped.reduce((sum, count) => sum + count, 0),
    unreadFrames: answers.filter((answer) => !answer).length,
    late: top.late,
    workersSince: logs.find((log) => log.workersSince !== null)?.workersSince ?? null,
    ownOrigin: location.origin,
  };
}
