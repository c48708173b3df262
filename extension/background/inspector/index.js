// The console, video, the colour scheme, and what a client's script needs from the extension.

import { noteAction } from "../network/download-causes.js";
import { report } from "../happenings.js";
import { TOP, ask, framePath, unlessGone } from "../page/frames.js";
import { logs } from "../network/log.js";
import { watches } from "../page/watch.js";
import { setColorScheme } from "./color-scheme.js";
import { readConsole } from "./console.js";
import { Recorders } from "./recorders.js";
import { stopScript } from "./stop-script.js";
import { dropVideo, startVideo, stopVideo } from "./video.js";
import { relayWorkerConsoles, stopRelaying } from "./worker-consoles.js";

/** @import { Handlers } from "../commands.js" */

/** @type {Set<number>} */
const watched = new Set();
let recorders = new Recorders(false);

/**
 * Answers whether a client works in the sender's tab.
 * @param {{inspectorNotice?: InspectorNotice}} message
 * @param {browser.runtime.MessageSender} sender
 */
function onNotice({ inspectorNotice }, { tab }) {
  if (!inspectorNotice || tab?.id === undefined) return undefined;
  const isWatched = watched.has(tab.id);
  if (isWatched && "uncaught" in inspectorNotice) {
    report(tab.id, { kind: "uncaughtError", ...inspectorNotice.uncaught }, inspectorNotice.from);
  }
  if ("served" in inspectorNotice) {
    watches.get(tab.id)?.onServed(inspectorNotice.served);
    logs.get(tab.id)?.noteServed(inspectorNotice.served);
  }
  return Promise.resolve(isWatched);
}

/** @type {Handlers<Protocol.InspectorCommands>} */
const commands = {
  readConsole: (request, call) => readConsole(recorders, request, call),
  async openScriptChannel(request, call) {
    noteAction(call.tabId);
    const [frame] = await framePath(call, request.node?.frame ?? TOP);
    await ask(call, frame, "openScriptChannel", request);
  },
  takeScriptElements: ({ frame }, call) => unlessGone(ask(call, frame, "takeScriptElements"), []),
  stopScript: (_, { tabId }) => stopScript(tabId),
  setColorScheme: ({ scheme }, { tabId }) => setColorScheme(tabId, scheme),
  startVideo: (_, { tabId }) => startVideo(tabId),
  stopVideo: (_, { tabId }) => stopVideo(tabId),
};

/** @type {import("../features.js").Feature} */
export const inspector = {
  commands,
  start({ trusted }) {
    browser.runtime.onMessage.addListener(onNotice);
    recorders = new Recorders(trusted);
    if (trusted) relayWorkerConsoles();
    return recorders.start();
  },
  stop() {
    browser.runtime.onMessage.removeListener(onNotice);
    stopRelaying();
    watched.forEach(dropVideo);
    watched.clear();
    recorders.stop();
  },
  watchTab(tabId) {
    watched.add(tabId);
    return recorders.watch(tabId);
  },
  forgetTab(tabId) {
    watched.delete(tabId);
    dropVideo(tabId);
    void setColorScheme(tabId, null);
    recorders.forget(tabId);
  },
};
