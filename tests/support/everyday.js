// The user's own Firefox: a window with no automation flag, worked by looking at the screen and moving the mouse.

import { execFile } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

import { firefoxPath, userPrefs } from "./firefox.js";
import { until } from "./until.js";

export const UNSIGNED_ID = "foxhand@foxhand.invalid";
const UUID = "0f0c5a4d-0000-4000-8000-000000000000";
export const OPTIONS_PAGE = `moz-extension://${UUID}/pages/options.html`;

const COLOURS = { fox: "f5873a", on: "1a7f4b", waiting: "a15c00", fault: "c0262d", firstAnswer: "c2410c" };
const WIDTH = 1280;
/** The toolbar, right of the address. */
const TOOLBAR = { left: 700, top: 40, right: WIDTH, bottom: 90 };

/** Makes the user's default profile. It takes unsigned extensions, which only ESR and the developer builds allow. */
export async function makeProfile(foxhand, prefs = {}) {
  const root = join(foxhand.userHome, ".mozilla/firefox");
  const profile = join(root, "mine");
  await mkdir(profile, { recursive: true });
  await writeFile(join(root, "profiles.ini"), "[Profile0]\nName=mine\nIsRelative=1\nPath=mine\nDefault=1\n\n[General]\nVersion=2\n");
  await writeFile(
    join(profile, "user.js"),
    userPrefs({
      "browser.translations.automaticallyPopup": false,
      "extensions.autoDisableScopes": 0,
      "extensions.webextensions.ExtensionStorageIDB.enabled": false,
      "extensions.webextensions.uuids": JSON.stringify({ [UNSIGNED_ID]: UUID }),
      "xpinstall.signatures.required": false,
      ...prefs,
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

/** The port that the unsigned extension has stored. */
export async function storedPort(foxhand) {
  return JSON.parse(await readFile(join(foxhand.userHome, ".mozilla/firefox/mine/browser-extension-data", UNSIGNED_ID, "storage.js"), "utf8")).port;
}

/** Release Firefox refuses unsigned extensions, so this one is ESR whatever FIREFOX_PATH says. */
export const everydayFirefoxPath = () => process.env.FIREFOX_ESR_PATH ?? (process.env.FIREFOX_PATH ? "firefox-esr" : firefoxPath());

/** Starts Firefox on `desktop`, which must be 1280 pixels wide, and waits for the page titled `title`. */
export async function startEverydayFirefox(desktop, profile, url, title, flags = []) {
  desktop.start(everydayFirefoxPath(), [...flags, "--profile", profile, url], { stdio: "ignore" });
  const firefox = await findFirefoxWindow(desktop, title);
  /** Opens a tab, and waits for its title. */
  async function open(address, itsTitle) {
    await desktop.run(everydayFirefoxPath(), "--profile", profile, address);
    await until(async () => (await firefox.title()) === itsTitle, itsTitle);
  }
  return { ...firefox, open };
}

/** Waits for a Firefox window that shows the page titled `title`. */
export async function findFirefoxWindow(desktop, title) {
  const xdotool = (...args) => desktop.run("xdotool", ...args.map(String));
  const windowNamed = (name) => xdotool("search", "--onlyvisible", "--name", name).then((ids) => ids.split("\n")[0], () => null);
  const main = await until(() => windowNamed(title), "Firefox's window", 60_000);

  /** The first pixel of a colour within an area of a window. */
  async function spot(window, colour, { left, top, right, bottom }) {
    const area = `${right - left}x${bottom - top}+${left}+${top}`;
    const options = { env: desktop.env, encoding: "buffer", maxBuffer: Infinity };
    const { stdout } = await promisify(execFile)("import", ["-silent", "-window", window, "-crop", area, "-depth", "8", "ppm:-"], options);
    const [header, width] = stdout.toString("latin1", 0, 200).match(/^P6\s+(?:#.*\s+)?(\d+) \d+\s+255\s/);
    const pixels = stdout.subarray(header.length);
    const wanted = Buffer.from(colour, "hex");
    for (let at = 0; at < pixels.length; at += 3) {
      const isClose = wanted.every((value, channel) => Math.abs(pixels[at + channel] - value) < 10);
      if (isClose) return { x: left + ((at / 3) % width), y: top + Math.floor(at / 3 / width) };
    }
    return null;
  }
  const click = (window, { x, y }) => xdotool("windowraise", window, "windowfocus", "--sync", window, "mousemove", "--window", window, x + 1, y + 1, "click", 1);
  let button;

  const firefox = {
    spot: (colour, area) => spot(main, colour, area),
    /** The title of the tab that the user sees. */
    title: async () => (await xdotool("getwindowname", main)).replace(/( — )?Mozilla Firefox\s*$/, ""),
    keys: (...keys) => xdotool("windowraise", main, "windowfocus", "--sync", main, "key", ...keys),

    /** Whether a panel, such as the Add prompt, hangs from the toolbar. */
    async showsPanel() {
      const ids = (await xdotool("search", "--onlyvisible", "--class", "firefox")).trim().split("\n");
      return ids.some((id) => id !== main);
    },

    findButton: async () => (button ??= await until(() => spot(main, COLOURS.fox, TOOLBAR), "the toolbar button")),
    clickButton: async () => click(main, await firefox.findButton()),

    /** "on", "waiting", "fault" or "off". */
    async badge() {
      for (const state of ["on", "waiting", "fault"]) if (await spot(main, COLOURS[state], TOOLBAR)) return state;
      return "off";
    },
    showsBadge: (state) => until(async () => (await firefox.badge()) === state, `the badge to show ${state}`),

    asks: (question) => windowNamed(question),

    /** Waits for the extension's own prompt, and presses its button at `position`. */
    async answer(question, position = 0) {
      const prompt = await until(() => windowNamed(question), `the prompt "${question}"`);
      const isClosed = async () => (await windowNamed(question)) !== prompt;
      // The window moves and resizes as it opens, and its buttons come to life a moment later.
      await until(async () => {
        if (await isClosed()) return true;
        const first = await spot(prompt, COLOURS.firstAnswer, { left: 0, top: 120, right: 200, bottom: 430 });
        if (!first) return false;
        await click(prompt, { x: first.x + 10, y: position === 0 ? first.y + 10 : 10 });
        if (position > 0) await xdotool("key", ...Array(position + 1).fill("Tab"), "Return");
        return until(isClosed, "it to close", 3000);
      }, "the prompt to take its answer");
    },
  };
  return firefox;
}

/** An everyday Firefox with the extension installed and off, showing a page of the user's own. */
export async function startWithExtension(foxhand, desktop, site, { port = foxhand.port, ownPage = "<h1>Diary</h1>" } = {}) {
  const profile = await makeProfile(foxhand);
  await mkdir(join(profile, "extensions"));
  await foxhand.succeeds(["extension", "pack", join(profile, "extensions", `${UNSIGNED_ID}.xpi`)]);
  await presetPort(profile, UNSIGNED_ID, port);
  return startEverydayFirefox(desktop, profile, site.page(`<title>My own tab</title>${ownPage}`, "diary.test"), "My own tab");
}

/** Switches the extension on, and confirms the code on both sides. */
export async function switchOnAndPair(firefox, app) {
  await firefox.clickButton();
  await app.answer("pair", "once");
  await firefox.answer("Pair this Firefox");
  await firefox.showsBadge("on");
}
