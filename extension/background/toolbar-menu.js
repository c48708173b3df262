// The toolbar button's menu: the present site's rule, lending the present tab, staying on, and recording.

import { isRecording, stopRecording } from "./recording.js";
import { storeSwitch, storedSwitch } from "./settings.js";
import { siteOf } from "./sites.js";
import { joinGroup, lent } from "./tabs.js";

const RULES = { ask: "Ask me first", allow: "Allow", private: "Allow, but keep private", block: "Block" };

/** Null while no bridge is connected. @type {((wish: Protocol.Wish) => void) | null} */
let tellBridge = null;
/** @type {Record<string, string | undefined>} */
let rules = {};

/** @param {typeof tellBridge} tell */
export function connectMenu(tell) {
  tellBridge = tell;
}

/** @param {typeof rules} known */
export function setRules(known) {
  rules = known;
}

export function createMenu() {
  /** @param {browser.menus._CreateCreateProperties} item */
  const add = (item) => browser.menus.create({ contexts: ["browser_action"], ...item });
  add({ id: "site", title: "This site" });
  for (const [id, title] of Object.entries(RULES)) add({ id, title, type: "radio", parentId: "site" });
  add({ id: "lend", title: "Let Claude use this tab", type: "checkbox" });
  add({ id: "stay", title: "Stay on after a restart", type: "checkbox" });
  add({ id: "record", title: "Record a routine in this tab", type: "checkbox" });
  browser.menus.onShown.addListener(({ contexts }, tab) => void (contexts.includes("browser_action") && update(tab)));
  browser.menus.onClicked.addListener((item, tab) => void choose(item, tab));
}

/** @param {browser.tabs.Tab | undefined} tab */
async function siteIn(tab) {
  return tellBridge && tab?.url ? siteOf(tab.url) : "";
}

/** @param {browser.tabs.Tab | undefined} tab */
async function update(tab) {
  const site = await siteIn(tab);
  await Promise.all([
    browser.menus.update("site", { title: site ? `Claude on ${site}` : "This site", enabled: site !== "" }),
    browser.menus.update((Object.hasOwn(rules, site) && rules[site]) || "ask", { checked: true }),
    browser.menus.update("lend", { checked: lent.has(tab?.id ?? 0), enabled: tellBridge !== null }),
    browser.menus.update("record", { checked: isRecording(), enabled: isRecording() || tellBridge !== null }),
    browser.menus.update("stay", { checked: (await storedSwitch()).staysOn }),
  ]);
  await browser.menus.refresh();
}

/**
 * @param {browser.menus.OnClickData} item
 * @param {browser.tabs.Tab | undefined} tab
 */
async function choose({ menuItemId, checked = false }, tab) {
  const { id = 0, windowId = 0 } = tab ?? {};
  if (menuItemId === "stay") await storeSwitch({ staysOn: checked });
  else if (menuItemId === "record" && isRecording()) await stopRecording();
  else if (menuItemId === "record") tellBridge?.({ kind: "record", tabId: id });
  else if (menuItemId !== "lend")
    tellBridge?.({ kind: "rule", site: await siteIn(tab), access: menuItemId === "ask" ? null : String(menuItemId) });
  else if (checked) await joinGroup(id, windowId).finally(() => lent.add(id));
  else await browser.tabs.ungroup(id).finally(() => lent.delete(id));
}
