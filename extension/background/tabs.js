// Opening, listing and closing tabs, and knowing which of them clients work in.

import { Failure } from "./failure.js";
import { features } from "./features.js";
import { forgetHappenings } from "./happenings.js";
import { makerOf } from "./makers.js";
import { TIMED_OUT, poll, within } from "./time.js";

const GROUP_TITLE = "Claude";
const RELOADING_MS = 10_000;

/** @type {Set<number>} */
const watched = new Set();
/** Those of them that the user has selected since. @type {Set<number>} */
export const lookedAt = new Set();
/** The user's tabs that clients may use as their own. @type {Set<number>} */
export const lent = new Set();
/** The tabs that clients have ever worked in, and those that these opened. @type {Set<number>} */
const used = new Set();

/** @param {{sourceTabId: number, tabId: number}} opening */
export function noteOpened({ sourceTabId, tabId }) {
  if (used.has(sourceTabId)) used.add(tabId);
}

/** @param {{tabId: number}} selection */
export function noteSelected({ tabId }) {
  if (watched.has(tabId)) lookedAt.add(tabId);
}

/** @param {number} tabId */
export function noteClosed(tabId) {
  releaseTab(tabId);
  lent.delete(tabId);
  used.delete(tabId);
}

/** There are none where the user has switched them off. */
function containers() {
  return browser.contextualIdentities.query({}).catch(() => []);
}

/** @param {browser.tabs.Tab} tab */
function describe({ id = 0, url = "", title = "", active }) {
  return { tabId: id, url, title, active, maker: makerOf(id, url), isLent: lent.has(id), wasUsed: used.has(id) };
}

/** @returns {Promise<Protocol.TabInfo[]>} */
export async function listTabs() {
  const [tabs, [front], named] = await Promise.all([
    browser.tabs.query({}),
    browser.tabs.query({ active: true, lastFocusedWindow: true }),
    containers(),
  ]);
  const windows = [...new Set(tabs.map(({ windowId }) => windowId))];
  return tabs.map((tab) => ({
    ...describe(tab),
    window: windows.indexOf(tab.windowId) + 1,
    isInFront: tab.id === front?.id,
    container: named.find(({ cookieStoreId }) => cookieStoreId === tab.cookieStoreId)?.name,
  }));
}

/**
 * @param {number} tabId
 * @param {AbortSignal} signal
 * @returns {Promise<Protocol.TabInfo>} Only a listing tells a tab's window and container.
 */
export async function useTab(tabId, signal) {
  const tab = await browser.tabs.get(tabId).catch(() => {
    throw new Failure("page_gone", `There is no tab ${tabId}.`, "List the tabs with browser_tabs.");
  });
  if (!watched.has(tabId)) {
    watched.add(tabId);
    used.add(tabId);
    await Promise.all(features.map((feature) => feature.watchTab(tabId)));
  }
  // Firefox unloads idle tabs of its own accord, and an unloaded tab has no page to read.
  if (tab.discarded) {
    await browser.tabs.reload(tabId);
    const frame = () => browser.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => null);
    await poll(frame, (now) => Boolean(now && now.url !== "about:blank"), RELOADING_MS, signal);
  }
  return { ...describe(tab), window: 0, isInFront: false };
}

/** @param {number} tabId */
export function releaseTab(tabId) {
  forgetHappenings(tabId);
  lookedAt.delete(tabId);
  if (watched.delete(tabId)) features.forEach((feature) => feature.forgetTab(tabId));
}

export function releaseAllTabs() {
  watched.forEach(releaseTab);
  lent.clear();
}

/**
 * Always a tab of its own: the user may be typing into the address bar of a blank one.
 * @param {Protocol.OpenTab} request
 * @param {AbortSignal} signal
 */
export async function openTab({ container, like }, signal) {
  const model = like === null ? null : await browser.tabs.get(like).catch(() => null);
  const cookieStoreId = container === null ? model?.cookieStoreId : await storeOf(container);
  const windows = await browser.windows.getAll({ windowTypes: ["normal"] });
  const window = windows.find(({ focused }) => focused) ?? windows.at(-1) ?? (await browser.windows.create({}));
  const { id = 0 } = await browser.tabs.create({
    windowId: window.id,
    url: "about:blank",
    active: false,
    cookieStoreId,
  });
  await joinGroup(id, window.id ?? 0);
  return useTab(id, signal);
}

/** @param {string} container */
async function storeOf(container) {
  const all = await containers();
  const found = all.find(({ name }) => name.toLowerCase() === container.trim().toLowerCase());
  if (found) return found.cookieStoreId;
  const names = all.map(({ name }) => JSON.stringify(name)).join(", ");
  throw new Failure("not_found", "There is no container of that name.", `Use one of: ${names || "none"}.`);
}

/**
 * @param {number} tabId
 * @param {number} windowId
 */
export async function joinGroup(tabId, windowId) {
  const [group] = await browser.tabGroups.query({ windowId, title: GROUP_TITLE });
  const place = group ? { groupId: group.id } : { createProperties: { windowId } };
  const groupId = await browser.tabs.group({ tabIds: [tabId], ...place });
  if (!group) await browser.tabGroups.update(groupId, { title: GROUP_TITLE, color: "orange" });
}

/**
 * @param {number} tabId
 * @param {boolean} raise
 */
export async function selectTab(tabId, raise) {
  const { windowId = 0 } = await browser.tabs.update(tabId, { active: true });
  if (raise) await browser.windows.update(windowId, { focused: true });
}

/** @param {number} tabId */
export async function closeTab(tabId) {
  // Closing the last tab would close Firefox itself.
  if ((await browser.tabs.query({})).length === 1) await browser.tabs.create({ url: "about:blank" });
  await browser.tabs.remove(tabId);
}

/**
 * Firefox prints for an extension only the tab in front, and only through its dialog.
 * @param {number} tabId
 * @param {Protocol.OfferPdf} request
 */
export async function offerPdf(tabId, { name, waitMs }) {
  await selectTab(tabId, true);
  const status = await within(waitMs, browser.tabs.saveAsPDF({ toFileName: name }));
  return status === TIMED_OUT ? null : status === "saved" || status === "replaced";
}
