// The user's own Firefox: its profile, its start with no automation flag, and its pairing.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { findFirefoxWindow } from "./firefox-window.js";
import { firefoxPath, userPrefs } from "./firefox.js";
import { until } from "./until.js";

export const UNSIGNED_ID = "foxhand@foxhand.invalid";
const UUID = "0f0c5a4d-0000-4000-8000-000000000000";
export const OPTIONS_PAGE = `moz-extension://${UUID}/pages/options.html`;

/** Makes the user's default profile. It takes unsigned extensions, which only ESR and the developer builds allow. */
export async function makeProfile(foxhand) {
  const root = join(foxhand.userHome, ".mozilla/firefox");
  const profile = join(root, "mine");
  await mkdir(profile, { recursive: true });
  await writeFile(
    join(root, "profiles.ini"),
    "[Profile0]\nName=mine\nIsRelative=1\nPath=mine\nDefault=1\n\n[General]\nVersion=2\n",
  );
  await writeFile(
    join(profile, "user.js"),
    userPrefs({
      "browser.tabs.min_inactive_duration_before_unload": 0,
      "browser.translations.automaticallyPopup": false,
      "extensions.autoDisableScopes": 0,
      "extensions.webextensions.ExtensionStorageIDB.enabled": false,
      "extensions.webextensions.uuids": JSON.stringify({ [UNSIGNED_ID]: UUID }),
      "xpinstall.signatures.required": false,
    }),
  );
  return profile;
}

/** Stores the test's own port for the extension with this ID, before it first runs. */
export async function presetPort(profile, id, port) {
  const folder = join(profile, "browser-extension-data", id);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "storage.js"), JSON.stringify({ port }));
}

/** What the unsigned extension has stored. */
export async function storedByExtension(foxhand) {
  const file = join(foxhand.userHome, ".mozilla/firefox/mine/browser-extension-data", UNSIGNED_ID, "storage.js");
  return JSON.parse(await readFile(file, "utf8"));
}

/** Release Firefox refuses unsigned extensions, so this one is ESR whatever FIREFOX_PATH says. */
export const everydayFirefoxPath = () =>
  process.env.FIREFOX_ESR_PATH ?? (process.env.FIREFOX_PATH ? "firefox-esr" : firefoxPath());

/** Starts Firefox on `desktop`, which must be 1280 pixels wide, and waits for the page titled `title`. */
export async function startEverydayFirefox(desktop, profile, url, title, flags = []) {
  desktop.start(everydayFirefoxPath(), [...flags, "--profile", profile, url], { stdio: "ignore" });
  const firefox = await findFirefoxWindow(desktop, title);
  const handOver = (...args) => desktop.run(everydayFirefoxPath(), "--profile", profile, ...args);
  /** Opens a tab, and waits for its title. */
  async function open(address, itsTitle) {
    await handOver(address);
    await firefox.showsTitle(itsTitle);
  }
  /** `flag` is --new-window or --private-window. */
  async function openWindow(flag, address, itsTitle) {
    await handOver(flag, address);
    return until(() => desktop.windowNamed(itsTitle), itsTitle);
  }
  return { ...firefox, open, openWindow };
}

/** An everyday Firefox with the extension installed and off, showing a page of the user's own. */
export async function startWithExtension(
  foxhand,
  desktop,
  site,
  { port = foxhand.port, ownPage = "<h1>Diary</h1>" } = {},
) {
  const profile = await makeProfile(foxhand);
  await mkdir(join(profile, "extensions"));
  await foxhand.succeeds(["extension", "pack", join(profile, "extensions", `${UNSIGNED_ID}.xpi`)]);
  await presetPort(profile, UNSIGNED_ID, port);
  return startEverydayFirefox(
    desktop,
    profile,
    site.page(`<title>My own tab</title>${ownPage}`, "diary.test"),
    "My own tab",
  );
}

/** Switches the extension on, and confirms the code on both sides. */
export async function switchOnAndPair(firefox, app) {
  await firefox.clickButton();
  await app.answer("pair", "once");
  await firefox.answer("Pair this Firefox");
  await firefox.showsBadge("on");
}
