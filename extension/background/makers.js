// Who made the document in a tab, if it has no site of its own: a blank window belongs to the page that filled it.

import { framesOf } from "./frame-tree.js";
import { hostOf } from "./sites.js";

/** The last address with a site that each tab showed, or was opened from. @type {Map<number, string>} */
const makers = new Map();

/** @param {"addListener" | "removeListener"} change */
export function followMakers(change) {
  browser.webNavigation.onCreatedNavigationTarget[change](onOpened);
  browser.webNavigation.onCommitted[change](onCommitted);
  browser.tabs.onRemoved[change](forgetMaker);
  makers.clear();
}

/** @param {{sourceTabId: number, sourceFrameId: number, tabId: number}} details */
async function onOpened({ sourceTabId, sourceFrameId, tabId }) {
  // Until the very frame is known, its page stands for it.
  const ofPage = makers.get(sourceTabId);
  if (ofPage) makers.set(tabId, ofPage);
  const frames = await framesOf(sourceTabId);
  const withId = (/** @type {number} */ id) => frames.find(({ frameId }) => frameId === id);
  let frame = withId(sourceFrameId);
  while (frame && !hostOf(frame.url)) frame = withId(frame.parentFrameId);
  if (frame && makers.get(tabId) === ofPage) makers.set(tabId, frame.url);
}

/** @param {{tabId: number, frameId: number, url: string}} details */
function onCommitted({ tabId, frameId, url }) {
  if (frameId === 0) noteMaker(tabId, url);
}

/**
 * @param {number} tabId
 * @param {string} url
 */
export function noteMaker(tabId, url) {
  if (hostOf(url)) makers.set(tabId, url);
}

/** @param {number} tabId */
export function forgetMaker(tabId) {
  makers.delete(tabId);
}

/**
 * @param {number} tabId
 * @param {string} url What it shows.
 */
export function makerOf(tabId, url) {
  const maker = /^(?:about:(?:blank|srcdoc)|data:|blob:null)/.test(url) ? makers.get(tabId) : undefined;
  return maker && `${URL.parse(maker.replace(/^blob:/, ""))?.origin}/`;
}

/**
 * The address whose site's rule holds for a tab.
 * @param {browser.tabs.Tab} tab
 */
export function ownerOf({ id = 0, url = "" }) {
  return makerOf(id, url) ?? url;
}
