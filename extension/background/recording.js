// Collects what the person does in one tab, across its pages, while the tab and the badge say so.

import { showRecording } from "./badge.js";
import { Failure } from "./failure.js";
import { framesOf } from "./frame-tree.js";
import { TOP, ask } from "./page/frames.js";
import { selectTab } from "./tabs.js";
import { within } from "./time.js";

/** @import { Call } from "./call.js" */
/** @import { PageNotice } from "../content/base/notices.js" */

const RECORDING_NOTICE = { text: "Foxhand is recording your clicks and typing", isActing: false, ms: 24 * 3_600_000 };
const MOST_INPUTS = 500;

/** @type {(() => void) | null} */
let end = null;

export function isRecording() {
  return end !== null;
}

export async function stopRecording() {
  end?.();
}

/**
 * @param {Protocol.StartRecording} _
 * @param {Call} call
 * @returns {Promise<Protocol.Recording>}
 */
export async function startRecording(_, call) {
  if (end) throw new Failure("not_allowed", "A recording is under way.", "Stop that one first.");
  const { tabId, signal } = call;
  /** @type {PromiseWithResolvers<void>} */
  const { promise: ended, resolve } = Promise.withResolvers();
  end = () => resolve();
  /** @type {Protocol.Recording} */
  const recording = { title: "", url: "", inputs: [] };

  const enter = async (/** @type {number} */ frameId) => {
    await ask(call, frameId, "startRecording");
    if (frameId === TOP) await ask(call, TOP, "showNotice", RECORDING_NOTICE);
  };
  /** @param {{tabId: number, frameId: number, url: string, transitionType?: string, transitionQualifiers?: string[]}} arrival */
  const onArrival = ({ frameId, url, transitionType, transitionQualifiers = [], ...arrival }) => {
    if (arrival.tabId !== tabId) return;
    const isByHand =
      /typed|bookmark|generated/.test(transitionType ?? "") ||
      transitionQualifiers.some((it) => /address_bar|forward_back/.test(it));
    if (frameId === TOP && isByHand && /^https?:/.test(url))
      recording.inputs.push({ url: recording.url, input: { kind: "open", url } });
    if (frameId === TOP) recording.url = url;
    enter(frameId).catch(() => {});
  };
  /** @type {(message: {pageNotice?: PageNotice}, sender: browser.runtime.MessageSender) => void} */
  const onNotice = ({ pageNotice }, { tab }) => {
    if (!pageNotice || tab?.id !== tabId) return;
    if ("recorded" in pageNotice) {
      recording.inputs.push({ url: recording.url, input: pageNotice.recorded });
      recording.title ||= tab.title ?? "";
    }
    if (("user" in pageNotice && pageNotice.user === "stop") || recording.inputs.length >= MOST_INPUTS) resolve();
  };
  const onClosed = (/** @type {number} */ closed) => void (closed === tabId && resolve());
  const { onCommitted, onDOMContentLoaded, onHistoryStateUpdated, onReferenceFragmentUpdated } = browser.webNavigation;
  const listen = (/** @type {"addListener" | "removeListener"} */ change) => {
    for (const event of [onCommitted, onDOMContentLoaded, onHistoryStateUpdated, onReferenceFragmentUpdated])
      event[change](onArrival);
    browser.runtime.onMessage[change](onNotice);
    browser.tabs.onRemoved[change](onClosed);
    showRecording(change === "addListener");
  };

  signal.addEventListener("abort", () => resolve());
  listen("addListener");
  try {
    recording.url = (await call.tab()).url ?? "";
    await selectTab(tabId, true);
    for (const { frameId } of await framesOf(tabId)) enter(frameId).catch(() => {});
    await ended;
  } finally {
    const afterwards = { tabId, signal: new AbortController().signal };
    const stops = (await framesOf(tabId)).flatMap(({ frameId }) => [
      ask(afterwards, frameId, "stopRecording"),
      ask(afterwards, frameId, "hideNotice"),
    ]);
    await within(3000, Promise.allSettled(stops));
    listen("removeListener");
    end = null;
  }
  return recording;
}
