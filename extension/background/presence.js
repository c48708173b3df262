// What the user sees of a client in their own Firefox: a notice in its tab, and a picture with each question.

import { TOP, ask, unlessGone } from "./page/frames.js";
import { captureThumbnail } from "./page/thumbnail.js";
import { lookedAt } from "./tabs.js";
import { TIMED_OUT, within } from "./time.js";

/** @import { Call } from "./call.js" */
/** @import { PageNotice } from "../content/base/notices.js" */

/** The notice bridges the pauses between a call's commands. */
const LINGER_MS = 3000;
const TELLING_MS = 10_000;
const LONGEST_COMMAND_MS = 60_000;
/** A page that hangs must not hold up a question about it. */
const LOOKING_MS = 3000;

/** Until when a client counts as acting in each tab, and what it last did. @type {Map<number, {until: number, text: string}>} */
const acting = new Map();

/**
 * What an input command does, in words. Null for one that only reads.
 * @param {string} name
 * @param {unknown} params
 */
function describeInput(name, params) {
  if (name === "navigate" || name === "turnPage") return "Claude is opening a page";
  if (name === "scroll") return "Claude is scrolling";
  if (name !== "act") return null;
  const { verb, stamp } = /** @type {Protocol.Act} */ (params);
  const doing = { click: "clicking", type: "typing into", set: "filling in" }[String(verb.action)] ?? "using";
  const target = stamp.identities[0]?.name;
  return target ? `Claude is ${doing} “${target.slice(0, 60)}”` : "Claude is acting on this page";
}

/**
 * @template T
 * @param {Call} call
 * @param {{name: string, params: unknown}} command
 * @param {() => Promise<T>} run
 */
export async function withNotice(call, { name, params }, run) {
  const { tabId } = call;
  if (call.trustedInput || tabId === browser.tabs.TAB_ID_NONE) return run();
  const earlier = acting.get(tabId);
  const text = describeInput(name, params) ?? (earlier && earlier.until > Date.now() ? earlier.text : null);
  const show = (/** @type {number} */ ms) => {
    if (text) acting.set(tabId, { until: Date.now() + ms, text });
    else acting.delete(tabId);
    const notice = { text: text ?? "Claude is reading this page", isActing: text !== null, ms };
    // A document that no command has entered stays without scripts.
    browser.tabs.sendMessage(tabId, { pageRequest: "showNotice", params: notice }, { frameId: TOP }).catch(() => {});
  };
  show(LONGEST_COMMAND_MS);
  return run().finally(() => show(LINGER_MS));
}

/**
 * The user is asked to work in the tab, so their input there is no taking over.
 * @param {number} tabId
 */
export function handOver(tabId) {
  acting.delete(tabId);
  browser.tabs.sendMessage(tabId, { pageRequest: "hideNotice" }, { frameId: TOP }).catch(() => {});
}

/**
 * @param {Protocol.TellUser} request
 * @param {Call} call
 */
export function tellUser({ text }, call) {
  return ask(call, TOP, "showNotice", { text, isActing: false, ms: TELLING_MS, button: "OK" });
}

/**
 * @param {(wish: Protocol.Wish) => void} tell
 * @returns {(message: {pageNotice?: PageNotice}, sender: browser.runtime.MessageSender) => void}
 */
export function listenerForUser(tell) {
  return ({ pageNotice }, { tab }) => {
    if (pageNotice && "user" in pageNotice && tab?.id !== undefined) tell({ kind: pageNotice.user, tabId: tab.id });
  };
}

/**
 * @param {Protocol.Illustrate} request
 * @param {Call} call
 * @returns {Promise<Protocol.Illustration>}
 */
export async function illustrate({ target, nodes }, call) {
  const { title = "" } = await call.tab();
  const describe = async (/** @type {Protocol.NodeId | null} */ node) =>
    node &&
    ask(call, node.frame, "locate", { node, verb: null }).then(
      ({ receiver }) => receiver,
      () => null,
    );
  const look = async () => {
    await unlessGone(ask(call, TOP, "hideNotice"), undefined);
    const own = target?.frame === TOP ? [target] : [];
    const measured = await ask(call, TOP, "measure", { nodes: own, reveal: own.length > 0 }).catch(() => null);
    const picture = (await captureThumbnail(call, measured?.areas[0] ?? null)) ?? null;
    return { title, picture, controls: await Promise.all(nodes.map(describe)) };
  };
  const seen = await within(LOOKING_MS, look());
  return seen === TIMED_OUT ? { title, picture: null, controls: [] } : seen;
}

/** @param {Call} call */
export async function isWorthKeeping(call) {
  if (lookedAt.has(call.tabId) || (await call.tab()).active) return true;
  return (await within(LOOKING_MS, unlessGone(ask(call, TOP, "holdsEntries"), false))) !== false;
}
