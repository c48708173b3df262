// The page engine: the commands that see and act on pages, and the listeners that they rest on.

import { report } from "../happenings.js";
import { act } from "./actions.js";
import { onAuthRequired } from "./authentication.js";
import { TOP } from "./frames.js";
import { locate } from "./locate.js";
import { navigate } from "./navigate.js";
import { outline } from "./outline.js";
import { beginLoad, endLoad, noteProgress } from "./progress.js";
import { read } from "./reading.js";
import { findPageLink, rows, turnPage } from "./rows.js";
import { screenshot } from "./screenshot.js";
import { inject, registerEverywhere } from "./scripts.js";
import { scroll } from "./scroll.js";
import { find, passages, seek } from "./search.js";
import { settle } from "./settle.js";
import { survey } from "./survey.js";
import { waitFor } from "./wait-for.js";
import { watchOf, watches } from "./watch.js";
/** @import { PageNotice } from "../../content/base/notices.js" */

/** @import { Handlers } from "../commands.js" */
/** @import { TabWatch } from "./watch.js" */

/** @type {Handlers<Protocol.PageCommands>} */
const commands = {
  navigate,
  settle: async (_, call) => (await settle(call)).page,
  outline,
  find,
  seek,
  passages,
  locate,
  read,
  rows,
  findPageLink,
  turnPage,
  survey,
  screenshot,
  waitFor,
  act,
  scroll,
  async setDialogAnswer(answer, call) {
    watchOf(call.tabId).dialogAnswer = answer;
  },
};

/** @type {import("../features.js").Feature} */
export const pages = { commands, start: startPages, stop: stopPages, watchTab: watchOf, forgetTab };

/** @type {(() => unknown)[]} */
const removals = [];

/**
 * @template {(...args: never[]) => unknown} Listener
 * @param {{addListener(listener: Listener): void, removeListener(listener: Listener): void}} event
 * @param {Listener} listener
 */
function listen(event, listener) {
  event.addListener(listener);
  removals.push(() => event.removeListener(listener));
}

/**
 * A listener for the top frame of watched tabs.
 * @param {(watch: TabWatch, details: {tabId: number, url: string, error?: string}) => unknown} handle
 */
function inWatchedTab(handle) {
  return (/** @type {{tabId: number, frameId: number, url: string}} */ details) => {
    const watch = watches.get(details.tabId);
    if (watch && details.frameId === TOP) handle(watch, details);
  };
}

/** @param {{trusted: boolean}} options In the everyday profile, scripts enter only the tabs that clients work in. */
async function startPages({ trusted }) {
  stopPages();
  const events = browser.webNavigation;
  listen(
    events.onBeforeNavigate,
    inWatchedTab((watch, { url }) => watch.navigations.onBeforeNavigate(url)),
  );
  listen(
    events.onCommitted,
    inWatchedTab((watch, { tabId, url }) => {
      watch.onCommitted(url);
      beginLoad(tabId);
      // The scripts load while the page does.
      if (!trusted) inject(tabId, TOP).catch(() => {});
    }),
  );
  listen(
    events.onDOMContentLoaded,
    inWatchedTab((watch) => watch.onParsed()),
  );
  listen(
    events.onCompleted,
    inWatchedTab((watch, { tabId, url }) => {
      watch.navigations.onCompleted(url);
      endLoad(tabId);
      watch.wake();
    }),
  );
  listen(events.onBeforeNavigate, noteProgress);
  listen(events.onDOMContentLoaded, noteProgress);
  listen(
    events.onErrorOccurred,
    inWatchedTab((watch, { url, error }) => watch.navigations.onError(url, error ?? "")),
  );
  listen(
    events.onHistoryStateUpdated,
    inWatchedTab((watch) => watch.navigations.onMovedWithinDocument()),
  );
  listen(
    events.onReferenceFragmentUpdated,
    inWatchedTab((watch) => watch.navigations.onMovedWithinDocument()),
  );
  listen(
    events.onCreatedNavigationTarget,
    (/** @type {{sourceTabId: number, tabId: number}} */ { sourceTabId, tabId }) => {
      const watch = watches.get(sourceTabId);
      watch?.openedTabs.push(tabId);
      watch?.announce();
    },
  );
  listen(browser.downloads.onCreated, (/** @type {{url: string}} */ { url }) =>
    watches.forEach((watch) => watch.navigations.onDownload(url)),
  );
  listen(browser.runtime.onMessage, takeNotice);
  browser.webRequest.onAuthRequired.addListener(onAuthRequired, { urls: ["<all_urls>"] }, ["blocking"]);
  removals.push(() => browser.webRequest.onAuthRequired.removeListener(onAuthRequired));
  if (!trusted) return;
  const registering = registerEverywhere();
  removals.push(async () => (await registering).unregister());
  await registering;
}

function stopPages() {
  for (const remove of removals.splice(0)) remove();
  for (const tabId of watches.keys()) forgetTab(tabId);
}

/** @param {number} tabId */
function forgetTab(tabId) {
  watches.get(tabId)?.stop();
  watches.delete(tabId);
  endLoad(tabId);
  // With no frame named, every document of the tab hears it.
  browser.tabs.sendMessage(tabId, { pageRequest: "rest" }).catch(() => {});
}

/**
 * @param {{pageNotice?: PageNotice}} message
 * @param {browser.runtime.MessageSender} sender
 */
function takeNotice({ pageNotice }, { tab, frameId, url = "" }) {
  const watch = watches.get(tab?.id ?? browser.tabs.TAB_ID_NONE);
  if (!pageNotice || "user" in pageNotice || "recorded" in pageNotice || !watch || tab?.id === undefined) return;
  if ("messages" in pageNotice) {
    // Other frames are mostly advertisements.
    if (frameId !== TOP && frameId !== watch.lastActedIn) return;
    for (const message of pageNotice.messages)
      if (watch.banners.isNews(message))
        report(tab.id, { kind: "message", text: message.text, isError: message.isError }, url);
    watch.noticed ||= pageNotice.messages.some(({ onArrival }) => !onArrival);
    return;
  }
  watch.noticed = true;
  if ("happening" in pageNotice) report(tab.id, pageNotice.happening);
  else if ("answerUsed" in pageNotice) watch.dialogAnswer = null;
  else if (watch.actingIn !== null && /^https?:/.test(pageNotice.follow))
    browser.tabs.update(tab.id, { url: pageNotice.follow });
}
