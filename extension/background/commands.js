// The table from a command's name to the code that carries it out.

import { askUser } from "./ask-user.js";
import { Failure } from "./failure.js";
import { features } from "./features.js";
import { withFormsHeld } from "./form-guard.js";
import { awaitDownloads } from "./network/downloads.js";
import { withoutSignInPrompts } from "./page/authentication.js";
import { handOver, illustrate, isWorthKeeping, tellUser, withNotice } from "./presence.js";
import { startRecording, stopRecording } from "./recording.js";
import { withinSiteRules } from "./site-guard.js";
import { closeTab, listTabs, offerPdf, openTab, releaseTab, selectTab, useTab } from "./tabs.js";
import { whilePageAnswers } from "./watchdog.js";

/** @import { Call } from "./call.js" */

/**
 * @template {Record<keyof Table, { params: unknown, reply: unknown }>} Table
 * @typedef {{ [Name in keyof Table]: (params: Table[Name]["params"], call: Call) =>
 *   Promise<Table[Name]["reply"] extends null ? unknown : Table[Name]["reply"]> }} Handlers
 */

/** @type {Handlers<Protocol.BrowserCommands>} */
const browserCommands = {
  listTabs,
  useTab: (_, call) => useTab(call.tabId, call.signal),
  openTab: (request, call) => openTab(request, call.signal),
  openWindow: async () => (await browser.windows.create({ url: "about:blank", incognito: false })).tabs?.[0].id ?? 0,
  closeTab: (_, call) => closeTab(call.tabId),
  releaseTab: async (_, call) => releaseTab(call.tabId),
  selectTab: ({ raise }, call) => selectTab(call.tabId, raise),
  isWorthKeeping: (_, call) => isWorthKeeping(call),
  illustrate,
  askUser({ question, hasApp }, call) {
    if (question.kind === "task") handOver(question.scene.tabId);
    return askUser(question, call.signal, { hasApp });
  },
  tellUser,
  startRecording,
  stopRecording,
  offerPdf: (request, call) => offerPdf(call.tabId, request),
  awaitDownloads: (request, call) => awaitDownloads(request, call.signal),
};

/**
 * Such a command touches no page, and its reply never reaches a client.
 * @param {string} name
 */
export function isBrowserCommand(name) {
  return Object.hasOwn(browserCommands, name);
}

/**
 * @param {object} table
 * @param {string} name
 * @returns {((params: unknown, call: Call) => Promise<unknown>) | undefined}
 */
function lookUp(table, name) {
  return Object.hasOwn(table, name) ? Reflect.get(table, name) : undefined;
}

/**
 * @param {string} name
 * @param {unknown} params
 * @param {Call} call
 */
export async function runCommand(name, params, call) {
  const onBrowser = lookUp(browserCommands, name);
  if (onBrowser) return onBrowser(params, call);
  const onPage = features.map(({ commands }) => lookUp(commands, name)).find(Boolean);
  if (!onPage) {
    throw new Failure("outdated", `The extension does not know "${name}".`, "Update it in Foxhand's Extension view.");
  }
  const leavesPage = name === "navigate";
  const run = () => withoutSignInPrompts(call, () => onPage(params, call));
  const guarded = () => withFormsHeld(call, leavesPage ? run : () => whilePageAnswers(call, run));
  return withinSiteRules(call, () => withNotice(call, { name, params }, guarded), { leavesPage });
}
