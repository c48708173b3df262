// Keeps blocked sites out of the clients' tabs, at all times and for every kind of request.

import { report } from "./happenings.js";
import { logs, openers } from "./network/log.js";
import { isBlocked, siteOf } from "./sites.js";
import { poll } from "./time.js";

/** How long Firefox may take to say who opened a new tab. */
const ADOPTION_MS = 500;

let isDedicated = false;

/**
 * It holds up every request of the browser, so it listens only while some site is blocked.
 * @param {boolean} on
 * @param {boolean} trusted Whether this is the dedicated profile, where all tabs and workers are the clients'.
 */
export function switchBlocking(on, trusted) {
  const { onBeforeRequest } = browser.webRequest;
  isDedicated = trusted;
  if (!on) onBeforeRequest.removeListener(judge);
  else if (!onBeforeRequest.hasListener(judge))
    onBeforeRequest.addListener(judge, { urls: ["<all_urls>"] }, ["blocking"]);
}

/** @param {browser.webRequest._OnBeforeRequestDetails} request */
function judge(request) {
  const mayBeOfClient = isDedicated || logs.has(request.tabId) || (request.type === "main_frame" && logs.size > 0);
  return mayBeOfClient ? cancelIfBlocked(request) : {};
}

/** @param {browser.webRequest._OnBeforeRequestDetails} request */
async function cancelIfBlocked(request) {
  const { url, tabId, type } = request;
  if (!(await isBlocked(url)) || (!isDedicated && (await isUsersOwn(request)))) return {};
  if (type === "main_frame") {
    await isAdopted(tabId);
    const text = `The page tried to open ${await siteOf(url)}, which the user has blocked.`;
    if (logs.has(tabId)) report(openers.get(tabId) ?? tabId, { kind: "note", text });
  }
  return { cancel: true };
}

/**
 * The user may still type a blocked address into a tab that a client has used.
 * @param {browser.webRequest._OnBeforeRequestDetails & {frameAncestors?: {url: string}[]}} request
 */
async function isUsersOwn({ tabId, type, originUrl, documentUrl, frameAncestors = [] }) {
  if (type === "main_frame") return !originUrl || !(await isAdopted(tabId));
  return isBlocked(frameAncestors.at(-1)?.url ?? documentUrl ?? "");
}

/**
 * Whether the tab is a client's, or one that such a tab has opened.
 * @param {number} tabId
 */
async function isAdopted(tabId) {
  const isNew = !logs.has(tabId) && (await browser.tabs.get(tabId).catch(() => null))?.url === "about:blank";
  return poll(async () => logs.has(tabId), Boolean, isNew ? ADOPTION_MS : 0, new AbortController().signal);
}
