// What Firefox and the clients do on macOS and Windows, imitated with a real Firefox on Linux.

import assert from "node:assert/strict";
import { chmod, copyFile, mkdir, readFile, realpath, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";

import { answering, attach } from "../support/control.js";
import { startDesktop } from "../support/desktop.js";
import { everydayFirefoxPath } from "../support/everyday.js";
import { findFirefoxWindow } from "../support/firefox-window.js";
import { FOXHAND, firefoxPath, has, isRunning, lacks, startFoxhand, startSite, until } from "../support/index.js";

async function setUp(t, { window = true } = {}) {
  const foxhand = await startFoxhand({ env: window ? { FIREFOX_HEADLESS: undefined } : {} });
  const [desktop, site] = [
    window && (await startDesktop(foxhand)),
    await startSite({ "/": "<title>Start</title><button>Go</button>" }),
  ];
  t.after(async () => {
    await Promise.all([foxhand.close(), site.close()]);
    if (desktop) await desktop.close();
  });
  return { foxhand, desktop, site };
}
const firefoxPid = async (foxhand) => (await foxhand.status()).browsers[0].pid;

test("a Firefox that outlives its last window is ended, and the next call starts another", async (t) => {
  const { foxhand, desktop, site } = await setUp(t);
  // A copy with a configuration script, which has it stay without windows as it does on macOS.
  const [real, system] = [
    await realpath(await desktop.run("sh", "-c", `printf %s "$(command -v "$0")"`, everydayFirefoxPath())),
    join(foxhand.cwd, "firefox"),
  ];
  await desktop.run("cp", "-rL", dirname(real), system);
  await mkdir(join(system, "defaults/pref"), { recursive: true });
  const prefs = { filename: "stay.cfg", obscure_value: 0, sandbox_enabled: false };
  await writeFile(
    join(system, "defaults/pref/stay.js"),
    Object.entries(prefs)
      .map(([name, value]) => `pref("general.config.${name}", ${JSON.stringify(value)});`)
      .join("\n"),
  );
  await writeFile(
    join(system, "stay.cfg"),
    `//\nServices.startup.enterLastWindowClosingSurvivalArea();\npref("intl.accept_languages", "sv");`,
  );
  const client = await foxhand.connect({ env: { FIREFOX_PATH: join(system, basename(real)) } });
  await client.open(site.url());
  has(await client.call("browser_evaluate", { script: "navigator.language" }), `"sv"`);
  const pid = await firefoxPid(foxhand);
  await (await findFirefoxWindow(desktop, "Start")).keys("ctrl+shift+w");
  await until(() => !isRunning(pid), "Firefox to be ended");
  has(await client.open(site.url()), "Firefox was restarted", `button "Go"`);
});

test("a private window is in nobody's way, and a tab that no client opened is the user's", async (t) => {
  const { foxhand, desktop, site } = await setUp(t);
  const client = await foxhand.connect();
  await client.open(site.url());
  const firefox = await findFirefoxWindow(desktop, "Start");
  await firefox.keys("ctrl+t");
  await until(async () => (await firefox.title()) !== "Start");
  await firefox.clickPage(500, 62);
  await desktop.run(
    "xdotool",
    "type",
    "--delay",
    "40",
    site.page("<title>From the mail</title>Reset link", "mail.test"),
  );
  await firefox.keys("Return");
  await firefox.showsTitle("From the mail");
  await firefox.keys("ctrl+shift+p");
  await until(() => desktop.windowNamed("Private Browsing"));

  const other = await foxhand.connect();
  await other.open(site.url());
  has(await other.click("Go"), "Clicked");
  const { tabs } = await other.json("browser_status");
  assert.deepEqual(
    tabs.map(({ url, title }) => title || url),
    ["Start", "mail.test", "Start"],
  );
  const app = await attach(foxhand);
  t.after(app.close);
  const read = (answer) => answering(app, answer, other.attempt("browser_read", { tabId: tabs[1].tabId }));
  lacks((await read("deny")).text, "Reset link");
  has((await read("once")).text, "Reset link");
  has(await other.call("browser_read", { tabId: tabs[0].tabId }), "Go");
});

test("the window for signing in by hand has no automation, and what it signed in to is kept", async (t) => {
  const { foxhand, desktop, site } = await setUp(t);
  const page = site.page(
    `<script>document.title = "Robot " + navigator.webdriver + document.cookie; document.cookie = "in=1; max-age=999"</script>`,
  );
  const client = await foxhand.connect();
  await client.open(site.url());
  await foxhand.succeeds(["firefox", "sign-in", page]);
  const firefox = await findFirefoxWindow(desktop, "Robot false");
  has(await client.fails("browser_snapshot", {}, "no_browser"), "sign-in");
  await firefox.keys("ctrl+shift+w");
  has(await until(() => client.open(page)), "Robot truein=1");
});

test("an updater that restarts Firefox leaves one Firefox, which is supervised", async (t) => {
  const { foxhand, site } = await setUp(t, { window: false });
  const [wrapper, updater, pidFile] = ["firefox", "updater", "restarted"].map((name) => join(foxhand.cwd, name));
  await writeFile(updater, `#!/bin/sh\necho $$ > '${pidFile}'\nsleep 1\nexec '${firefoxPath()}' "$@"\n`);
  await writeFile(
    wrapper,
    `#!/bin/sh\nif [ "$1" = --version ] || [ -e '${pidFile}' ]; then exec '${firefoxPath()}' "$@"; fi\n'${updater}' "$@" &\n`,
  );
  await Promise.all([wrapper, updater].map((file) => chmod(file, 0o755)));
  const client = await foxhand.connect({ args: ["--firefox-path", wrapper] });
  has(await client.open(site.url()), `button "Go"`);
  const [restarted, supervised] = [Number(await readFile(pidFile, "utf8")), await firefoxPid(foxhand)];
  assert.deepEqual([isRunning(restarted), isRunning(supervised)], [false, true]);
});

test("a bridge that is confined to a client's package exits with its last client", async (t) => {
  const { foxhand } = await setUp(t, { window: false });
  const bridge = foxhand.start(["bridge", "run", "--confined"]);
  await until(async () => (await foxhand.status()).bridge === "running");
  const clients = [await foxhand.connect(), await foxhand.connect()];
  for (const client of clients) await client.call("browser_status");
  await clients[0].close();
  lacks(await clients[1].call("browser_status"), "restarted");
  await clients[1].close();
  assert.equal((await bridge.ended).code, 0);
});

test("the installer ends the processes of its own copy, and no others", async (t) => {
  const [{ foxhand }, { foxhand: bystander }] = [await setUp(t, { window: false }), await setUp(t, { window: false })];
  const copy = join(foxhand.cwd, "installed/foxhand");
  await mkdir(join(foxhand.cwd, "installed"));
  await copyFile(FOXHAND, copy);
  const [own, other] = [await foxhand.connect({ program: copy }), await bystander.connect()];
  await own.call("browser_status");
  const { pid } = await foxhand.status();
  await foxhand.succeeds(["installer", "stop"], { program: copy });
  assert.deepEqual([own.pid, pid, other.pid].map(isRunning), [false, false, true]);
  assert.equal((await foxhand.status()).bridge, "stopped");
});
