// Opening, listing and closing tabs, and knowing which of them clients work in.

import { Failure } from "./failure.js";
import { features } from "./features.js";
import { forgetHappenings } from "./happenings.js";

const GROUP_TITLE = "Claude";
const BLANK_PAGES = ["about:blank", "about:newtab", "about:home"];

/** @type {Set<number>} */
const watched = new Set();

/** @param {browser.tabs.Tab} tab @returns {Protocol.TabInfo} */
function describe({ id, url, title, active }) {
  return { tabId: id ?? 0, url: url ?? "", title: title ?? "", active };
}

export async function listTabs() {
  return (await browser.tabs.query({})).map(describe);
}

/** @param {number} tabId */
export async function useTab(tabId) {
  const tab = await browser.tabs.get(tabId).catch(() => {
    throw new Failure("page_gone", `There is no tab ${tabId}.`, "List the tabs with browser_tabs.");
  });
  if (!watched.has(tabId)) {
    watched.add(tabId);
    await Promise.all(features.map((feature) => feature.watchTab(tabId)));
    // Firefox unloads idle tabs of its own accord, and an unloaded tab has no page to read.
    if (tab.discarded) await browser.tabs.reload(tabId);
  }
  return describe(tab);
}

/** @param {number} tabId */
export function releaseTab(tabId) {
  forgetHappenings(tabId);
  if (watched.delete(tabId)) features.forEach((feature) => feature.forgetTab(tabId));
}

export function releaseAllTabs() {
  watched.forEach(releaseTab);
}

/** @param {number[]} taken Tabs that other clients work in. */
export async function openTab(taken) {
  const windows = await browser.windows.getAll({ populate: true, windowTypes: ["normal"] });
  const usable = windows.filter((window) => !window.incognito);
  const window = usable.find(({ focused }) => focused) ?? usable.at(-1) ?? (await browser.windows.create({}));
  const shown = window.tabs?.find(({ active }) => active);
  const isFree = shown?.status === "complete" && BLANK_PAGES.includes(shown.url ?? "") && !taken.includes(shown.id ?? 0);
  const tab = isFree ? shown : await browser.tabs.create({ windowId: window.id, url: "about:blank", active: false });
  const { tabId } = describe(tab);
  await joinGroup(tabId, tab.windowId ?? 0);
  return useTab(tabId);
}

/**
 * @param {number} tabId
 * @param {number} windowId
 */
async function joinGroup(tabId, windowId) {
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
