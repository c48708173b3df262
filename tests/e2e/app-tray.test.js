// The tray menu and its badge, clicked as a panel clicks them. The tests build on each other.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { findTray } from "../support/desktop-tray.js";
import { FOXHAND_TRAY, startDesktop } from "../support/desktop.js";
import { descendants, hang, isRunning, processName, startFoxhand, startSite, until } from "../support/index.js";

let foxhand, desktop, site, app, tray, notifications;
before(async () => {
  foxhand = await startFoxhand();
  desktop = await startDesktop(foxhand);
  site = await startSite({ "/hang": hang });
  notifications = await desktop.watchNotifications();
  await startApp();
});
after(async () => {
  await Promise.all([foxhand.close(), site.close()]);
  await desktop.close();
});

async function startApp(...args) {
  app = desktop.start(FOXHAND_TRAY, args, { stdio: "ignore" });
  tray = await findTray(desktop);
}
const isChecked = async (label) => (await tray.item(label)).checked;
const window = () => desktop.windowNamed("^Foxhand$");
const hasWebview = () => descendants(app.pid).some((pid) => processName(pid).startsWith("WebKitWebProc"));

const badges = new Map();
/** Waits for the status line, and for an icon that no other state has had. */
async function showsBadge(summary) {
  await tray.shows(summary);
  const isAnother = (icon) => [...badges].some(([other, itsIcon]) => other !== summary && itsIcon.equals(icon));
  badges.set(
    summary,
    await until(() => tray.icon().then((icon) => !isAnother(icon) && icon), `an icon of its own for "${summary}"`),
  );
}

test("it opens with its menu, and starts the bridge", async () => {
  await showsBadge("Ready");
  const labels = (await tray.items()).map(({ label }) => label);
  assert.deepEqual(labels.slice(1), [
    "Bridge",
    "Firefox",
    "Run a routine",
    "Stop current run",
    "Answer the question…",
    "Open Foxhand",
    "Start at login",
    "Quit",
  ]);
  assert.deepEqual([await isChecked("Bridge"), await isChecked("Firefox")], [true, false]);
  assert.ok(isRunning((await foxhand.status()).pid));
});

test("the Firefox toggle starts and ends Firefox", async () => {
  await tray.click("Firefox");
  await showsBadge("Ready, in its own Firefox");
  const [{ pid }] = (await foxhand.status()).browsers;
  assert.ok(isRunning(pid) && (await isChecked("Firefox")));
  await tray.click("Firefox");
  await tray.shows("Ready");
  await until(() => !isRunning(pid));
});

test("a client's call shows as work, and the menu stops it", async () => {
  const client = await foxhand.connect();
  const stopped = client.fails("browser_navigate", { url: site.url("/hang") }, "cancelled");
  await until(() => site.requests.length > 0);
  await showsBadge("Working");
  await tray.click("Stop current run");
  await stopped;
  assert.match(await client.fails("browser_snapshot", {}, "cancelled"), /Ask them whether to go on/);
  await tray.shows("Ready, in its own Firefox");
});

test("with the bridge switched off, a call says so and starts nothing, even after the app restarts", async () => {
  const { pid, browsers } = await foxhand.status();
  await tray.click("Bridge");
  await showsBadge("Switched off");
  await until(() => !isRunning(pid) && !isRunning(browsers[0].pid));
  await tray.quit();
  await startApp();
  await tray.shows("Switched off");

  const client = await foxhand.connect();
  assert.match(await client.fails("browser_navigate", { url: site.url() }, "switched_off"), /switch/i);
  assert.deepEqual([(await foxhand.status()).bridge, descendants(client.pid)], ["off", []]);
  await client.close();
  await tray.click("Bridge");
  await tray.shows("Ready");
  assert.ok(isRunning((await foxhand.status()).pid));
});

test("a toggle that fails flips back, and says why", async () => {
  await tray.quit();
  const { FIREFOX_PATH } = foxhand.env;
  foxhand.env.FIREFOX_PATH = join(foxhand.cwd, "no-firefox");
  await startApp();
  foxhand.env.FIREFOX_PATH = FIREFOX_PATH;
  await tray.shows("Ready");
  await tray.click("Firefox");
  await until(() => /could not be started[^]*no-firefox/.test(notifications()));
  await until(async () => !(await isChecked("Firefox")));
});

test("Start at login writes an entry that starts it hidden, and takes it out again", async () => {
  const folder = join(foxhand.userHome, ".config/autostart");
  const entries = () => (existsSync(folder) ? readdirSync(folder) : []);
  await tray.click("Start at login");
  await until(() => readFileSync(join(folder, entries()[0]), "utf8").includes(`${FOXHAND_TRAY} --hidden`));
  await until(() => isChecked("Start at login"));
  await tray.click("Start at login");
  await until(() => entries().length === 0);
});

test("closing the window frees the webview, and a second start shows the window of the first, at its size", async () => {
  await until(async () => (await window()) && hasWebview());
  const size = async () => /Geometry: (.*)/.exec(await desktop.run("xdotool", "getwindowgeometry", await window()))[1];
  await desktop.run("xdotool", "windowsize", "--sync", await window(), "900", "600");
  await until(
    async () =>
      !(await window()) ||
      void (await desktop.run("xdotool", "windowfocus", "--sync", await window(), "key", "ctrl+w")),
  );
  await until(() => !hasWebview(), "the webview to end");

  await desktop.run(FOXHAND_TRAY);
  await until(async () => (await window()) && hasWebview());
  assert.equal((await findTray(desktop)).pid, app.pid);
  await until(async () => (await size()) === "900x600", "the earlier size");
});

test("quitting leaves the bridge available, and the app attaches to the one that a client started", async () => {
  await tray.quit();
  assert.equal((await foxhand.status()).bridge, "stopped");
  await (await foxhand.connect()).open(site.page("<h1>On demand</h1>"));
  const { pid } = await foxhand.status();
  await startApp("--hidden");
  await tray.shows("Ready, in its own Firefox");
  assert.deepEqual([(await foxhand.status()).pid, await window()], [pid, null]);
  await tray.quit();
});
