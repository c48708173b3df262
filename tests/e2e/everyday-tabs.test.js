// The user's own tabs stay theirs, and they can see and stop what a client does in its own. The tests build on each other.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { storedByExtension } from "../support/everyday.js";
import { useEverydayFirefox } from "../support/everyday-user.js";
import { has, lacks, until } from "../support/index.js";

const settings = `allow_all_sites = true\nchange_without_asking = ["127.0.0.1"]\n`;
const ownPage = `<h1>Diary</h1><p id="day">It rained all Tuesday.</p><a href="/other">Other day</a>
  <script>getSelection().selectAllChildren(day)</script>`;
const browsing = useEverydayFirefox({ settings, ownPage });
const { call } = browsing;
const fails = (...args) => browsing.client.fails(...args);
const tabs = async () => (await browsing.client.json("browser_status")).tabs;
const tabTitled = async (wanted) => (await tabs()).find(({ title }) => title === wanted);

test("a blank tab of the user's is not taken", async () => {
  await browsing.firefox.keys("ctrl+t", "h", "a", "l", "f");
  const blank = await until(async () => (await tabs()).find(({ inFront, title }) => inFront && title !== "My own tab"));
  lacks(await browsing.show("<title>First</title>"), `Tab: ${blank.tabId}\n`);
  await browsing.firefox.keys("ctrl+w");
  await browsing.firefox.keys("alt+1");
  await browsing.firefox.showsTitle("My own tab");
});

test("their tab is read with its selection, and is left only if the call names it and they agree", async () => {
  const { tabId } = await tabTitled("My own tab");
  await call("browser_tabs", { action: "select", tabId });
  has(await call("browser_read"), /has selected:\n<<page.*\nIt rained all Tuesday\.\n<<end/);
  has(await fails("browser_navigate", { reload: true }, "not_allowed"), "user's own");
  for (const [tool, args] of [
    ["browser_navigate", { tabId, reload: true }],
    ["browser_navigate", { tabId, url: browsing.page("Elsewhere") }],
    ["browser_act", { action: "click", label: "Other day" }],
  ]) {
    const [, { reason }] = await Promise.all([fails(tool, args, "not_allowed"), browsing.app.answer("action", "deny")]);
    assert.match(reason, /tab of the user's own/);
  }
  has(await browsing.show("<h1>Mine</h1>"), "stays as it is", "# Mine");
  assert.equal(await browsing.firefox.title(), "My own tab");
});

test("the button's menu sets the site's rule, lends the tab and keeps the switch", async () => {
  const { firefox, foxhand } = browsing;
  await firefox.useMenu("Down", "Right", "Down", "Down", "Return");
  await until(async () => /diary\.test.*private/.test(await readFile(join(foxhand.home, "settings.toml"), "utf8")));
  await firefox.useMenu("Down", "Down", "Return");
  await until(async () => /My own tab.*lent to you/.test(await call("browser_tabs")));
  await call("browser_navigate", { tabId: (await tabTitled("My own tab")).tabId, reload: true });
  await firefox.useMenu("Down", "Down", "Down", "Return");
  await until(async () => (await storedByExtension(foxhand)).staysOn);
});

test("the button's menu records a routine in their tab", async () => {
  const { firefox, foxhand } = browsing;
  await firefox.open(
    browsing.page(`<title>Week plan</title><button style="width:90vw;height:50vh">Start</button>`),
    "Week plan",
  );
  await firefox.useMenu("Down", "Down", "Down", "Down", "Return");
  const stop = await until(() => firefox.stopButton());
  await firefox.clickPage(300, 200);
  await firefox.clickPage(stop.x + 12, stop.y + 8);
  has(await until(() => foxhand.succeeds(["routine", "show", "Week plan"])), "1 Click “Start”");
  await firefox.keys("ctrl+w", "alt+1");
  await firefox.showsTitle("My own tab");
});

test("a tab that Firefox has unloaded is loaded again, not read as empty", async () => {
  const { firefox, site } = browsing;
  site.routes["/recipe"] = `<title>Recipe</title>Two eggs<script>fetch("/loaded", { cache: "no-store" })</script>`;
  await firefox.open(site.url("/recipe"), "Recipe");
  await firefox.open("about:unloads", "Tab Unloading");
  const { tabId } = await tabTitled("Recipe");
  // Each press of that page's button unloads one more tab.
  await firefox.keys("Tab", "Tab");
  await until(async () => {
    await firefox.keys("space");
    const text = await call("browser_read", { tabId });
    return site.hits("/loaded") > 1 && text;
  }).then((text) => has(text, "Two eggs"));
  await firefox.keys("ctrl+w", "alt+1");
  await firefox.showsTitle("My own tab");
});

test("a new tab keeps the working tab's container, or takes the one that is named", async () => {
  const url = browsing.page(
    `<title>Jar</title><script>document.write("Cookie: " + document.cookie + "."); document.cookie = "in=1"</script>`,
  );
  has(await call("browser_navigate", { newTab: true, container: "work", url }), "Cookie: .");
  has(await call("browser_navigate", { newTab: true, url }), "Cookie: in=1.");
  has(await call("browser_navigate", { newTab: true, container: "Personal", url }), "Cookie: .");
  has(await call("browser_tabs"), 'container "Work"');
  has(await fails("browser_navigate", { newTab: true, container: "Nowhere", url }, "not_found"), '"Work"');
});

test("a client's tabs close when it has gone, but for one that was looked at or typed into", async () => {
  const other = await browsing.foxhand.connect();
  const open = (title, more) =>
    other.call("browser_navigate", {
      newTab: true,
      url: browsing.page(`<title>${title}</title><input aria-label="Note">`),
      ...more,
    });
  await open("Seen", { activate: true });
  await browsing.firefox.keys("alt+1");
  await browsing.firefox.showsTitle("My own tab");
  await open("Typed");
  await other.call("browser_act", { action: "type", label: "Note", text: "half a thought" });
  await open("Spare");
  await other.close();
  await until(async () => !(await tabTitled("Spare")));
  assert.ok((await tabTitled("Seen")) && (await tabTitled("Typed")));
});

/** Starts a plan that clicks and then waits, in a tab that the user sees, and returns its failure to come. */
async function startWaitingPlan() {
  const url = browsing.page(`<title>Busy</title><button onclick="fetch('/begun')">Begin</button>`);
  await call("browser_navigate", { newTab: true, activate: true, url });
  const begun = browsing.site.hits("/begun");
  const steps = [{ action: "click", label: "Begin" }, ...Array(3).fill({ action: "wait", text: "never" })];
  const ending = fails("browser_batch", { steps }, "cancelled");
  await until(() => browsing.site.hits("/begun") > begun);
  return { ending };
}

test("a click of the user's ends the call, and the next one runs", async () => {
  const { ending } = await startWaitingPlan();
  await browsing.firefox.clickPage(400, 400);
  has(await ending, "The user took over");
  lacks(await call("browser_snapshot"), "Claude is", "Stop");
});

test("the tab's Stop button ends the call, and the next one is told to ask first", async () => {
  const { ending } = await startWaitingPlan();
  const { x, y } = await until(() => browsing.firefox.stopButton(), "the Stop button");
  await browsing.firefox.clickPage(x + 5, y + 8);
  has(await ending, "The user stopped");
  has(await fails("browser_snapshot", {}, "cancelled"), "Ask them whether to go on");
  has(await call("browser_snapshot"), "Begin");
});

test("one tab is the one in front, whatever the windows, and a private window is not listed", async () => {
  const { firefox } = browsing;
  await firefox.openWindow("--new-window", browsing.page("<title>Second window</title>"), "Second window");
  const listed = await call("browser_tabs");
  assert.equal(listed.match(/the user is looking at it/g).length, 1, listed);
  has(listed, /Second window.*window 2/);
  const count = (await tabs()).length;
  await firefox.openWindow("--private-window", browsing.page("<title>Gift ideas</title>"), "Private Browsing");
  assert.equal((await tabs()).length, count);
  const highest = Math.max(...(await tabs()).map(({ tabId }) => tabId));
  for (const tabId of [highest + 1, highest + 2]) await fails("browser_read", { tabId }, "page_gone");
});
