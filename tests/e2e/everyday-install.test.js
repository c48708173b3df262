// From one click in the app to browsing in the user's own Firefox, doing by hand all that the user does.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { cp, link, mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";

import { WebSocket } from "ws";

import { startAmo } from "../doubles/amo.js";
import { attach } from "../support/control.js";
import { openApp } from "../support/desktop-window.js";
import { FOXHAND_TRAY, startDesktop } from "../support/desktop.js";
import {
  UNSIGNED_ID,
  everydayFirefoxPath,
  makeProfile,
  presetPort,
  startEverydayFirefox,
} from "../support/everyday.js";
import { FOXHAND, startFoxhand, startSite, until } from "../support/index.js";

async function newDesktopUser(t, env = {}) {
  const foxhand = await startFoxhand({
    env: { FIREFOX_HEADLESS: undefined, FIREFOX_PATH: everydayFirefoxPath(), ...env },
  });
  const desktop = await startDesktop(foxhand);
  t.after(() => desktop.close().then(foxhand.close));
  return { foxhand, desktop, profile: await makeProfile(foxhand) };
}

/** Foxhand's two programs as an installer leaves them, with the extension that their packager had signed. */
async function installWithSignedExtension(t, amo, folder) {
  const packager = await startFoxhand({ env: amo.env });
  t.after(packager.close);
  await packager.succeeds(["extension", "sign"]);
  await mkdir(join(folder, "bin"));
  await cp(join(packager.home, "signing/foxhand.xpi"), join(folder, "lib/Foxhand/foxhand.xpi"));
  for (const program of [FOXHAND, FOXHAND_TRAY]) await link(program, join(folder, "bin", basename(program)));
  return join(folder, "bin", basename(FOXHAND_TRAY));
}

test("with no keys, a first errand takes seven clicks", async (t) => {
  const [amo, site] = await Promise.all([startAmo(), startSite()]);
  const folder = await mkdtemp(join(dirname(FOXHAND), "installed-"));
  t.after(() => Promise.all([amo.close(), site.close(), rm(folder, { recursive: true })]));
  const program = await installWithSignedExtension(t, amo, folder);
  const { foxhand, desktop, profile } = await newDesktopUser(t);
  const firefox = await startEverydayFirefox(
    desktop,
    profile,
    site.page("<title>My own tab</title>", "diary.test"),
    "My own tab",
  );
  const notifications = await desktop.watchNotifications();
  const app = await openApp(desktop, program);

  await app.click("Install in Firefox");
  await until(() => firefox.showsPanel(), "Firefox's Add prompt", 60_000);
  const [id] = amo.addons.keys();
  const installed = join(profile, "extensions", `${id}.xpi`);
  assert.equal(existsSync(installed), false);
  await presetPort(profile, id, foxhand.port);
  // Firefox ignores the button for a moment, against clickjacking.
  await until(async () => existsSync(installed) || void (await firefox.keys("alt+a")), "the extension to be added");

  await firefox.clickButton();
  await app.click("Pair");
  await firefox.answer("Pair this Firefox");
  await firefox.showsBadge("on");
  await app.loses("Firefox is asking");

  const client = await foxhand.connect();
  const opening = client.open(
    site.page(
      "<h1>Orders</h1><p id=driven></p><script>driven.append(`webdriver ${navigator.webdriver}`)</script>",
      "shop.test",
    ),
  );
  await app.tray.shows("Needs your answer");
  assert.equal((await app.tray.item("Answer the question…")).enabled, true);
  await until(() => notifications().includes("Allow shop.test?"));
  await app.click("Always allow");
  assert.match(await opening, /# Orders\nwebdriver false/);
  assert.equal((await client.json("browser_status")).profile, "everyday");

  await client.open(site.page(`<button onclick="this.after('Paid')">Pay now</button>`, "shop.test"));
  const paying = client.click("Pay now");
  await app.sees('click button "Pay now"');
  await app.click("Approve");
  assert.match(await paying, /Paid/);

  await app.click("Revoke");
  await app.click("Revoke pairing");
  await firefox.showsBadge("off");
  await app.quit();
});

test("whoever signs it themselves enters the keys in the same view", async (t) => {
  const amo = await startAmo();
  t.after(amo.close);
  const { desktop } = await newDesktopUser(t, { ...amo.env, WEB_EXT_API_SECRET: undefined });
  await desktop.startKeyring();
  const app = await openApp(desktop);
  await app.open("Extension");
  await app.sees("Signing needs two keys");
  await app.type("JWT secret", amo.env.WEB_EXT_API_SECRET);
  await app.click("Save", "JWT secret");
  await app.sees("Validate");
  await app.quit();
});

test("loaded temporarily, it switches itself on, and the command line pairs it", async (t) => {
  const { foxhand, desktop, profile } = await newDesktopUser(t);
  const path = join(foxhand.cwd, "foxhand.xpi");
  await foxhand.succeeds(["extension", "pack", path]);
  await presetPort(profile, UNSIGNED_ID, foxhand.port);
  await foxhand.succeeds(["bridge", "start"]);
  const firefox = await startEverydayFirefox(desktop, profile, "about:blank", "Mozilla Firefox", [
    "--remote-debugging-port",
    "0",
  ]);

  // The same call that the button in about:debugging makes.
  const { ws_port: port } = await until(async () =>
    JSON.parse(await readFile(join(profile, "WebDriverBiDiServer.json"), "utf8")),
  );
  const bidi = new WebSocket(`ws://127.0.0.1:${port}/session`);
  t.after(() => bidi.terminate());
  await once(bidi, "open");
  for (const [method, params] of [
    ["session.new", { capabilities: {} }],
    ["webExtension.install", { extensionData: { type: "archivePath", path } }],
  ]) {
    bidi.send(JSON.stringify({ id: 1, method, params }));
    assert.equal(JSON.parse((await once(bidi, "message"))[0]).type, "success");
  }

  const observer = await attach(foxhand, "observer");
  t.after(observer.close);
  const { question } = await observer.prompt("pair");
  await foxhand.succeeds(["extension", "pair", question.code]);
  await firefox.answer("Pair this Firefox");
  await until(async () => (await observer.status()).browsers[0]?.profile === "everyday");
});
