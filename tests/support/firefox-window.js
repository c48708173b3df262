// A Firefox window, worked by looking at the screen and moving the mouse.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

import { until } from "./until.js";

const COLOURS = { fox: "f5873a", on: "1a7f4b", waiting: "a15c00", fault: "c0262d", firstAnswer: "c2410c" };
const WIDTH = 1280;
/** The toolbar, right of the address. */
const TOOLBAR = { left: 700, top: 40, right: WIDTH, bottom: 90 };

/** Waits for a Firefox window that shows the page titled `title`. */
export async function findFirefoxWindow(desktop, title) {
  const xdotool = (...args) => desktop.run("xdotool", ...args.map(String));
  const main = await until(() => desktop.windowNamed(title), "Firefox's window", 60_000);

  /** The first pixel of a colour within an area of a window. */
  async function spot(window, colour, { left, top, right, bottom }) {
    const area = `${right - left}x${bottom - top}+${left}+${top}`;
    const options = { env: desktop.env, encoding: "buffer", maxBuffer: Infinity };
    const { stdout } = await promisify(execFile)(
      "import",
      ["-silent", "-window", window, "-crop", area, "-depth", "8", "ppm:-"],
      options,
    );
    const [header, width] = stdout.toString("latin1", 0, 200).match(/^P6\s+(?:#.*\s+)?(\d+) \d+\s+255\s/);
    const pixels = stdout.subarray(header.length);
    const wanted = Buffer.from(colour, "hex");
    for (let at = 0; at < pixels.length; at += 3) {
      const isClose = wanted.every((value, channel) => Math.abs(pixels[at + channel] - value) < 10);
      if (isClose) return { x: left + ((at / 3) % width), y: top + Math.floor(at / 3 / width) };
    }
    return null;
  }
  const click = (window, { x, y }, mouseButton = 1) =>
    xdotool(
      "windowraise",
      window,
      "windowfocus",
      "--sync",
      window,
      "mousemove",
      "--window",
      window,
      x + 1,
      y + 1,
      "click",
      mouseButton,
    );
  let button;

  const firefox = {
    /** The title of the tab that the user sees. */
    title: async () => (await xdotool("getwindowname", main)).replace(/( — )?Mozilla Firefox\s*$/, ""),
    showsTitle: (wanted) => until(async () => (await firefox.title()) === wanted, `the tab "${wanted}"`),
    keys: (...keys) => xdotool("windowraise", main, "windowfocus", "--sync", main, "key", ...keys),

    /** Whether a panel, such as the Add prompt, hangs from the toolbar. */
    async showsPanel() {
      const ids = (await xdotool("search", "--onlyvisible", "--class", "firefox")).trim().split("\n");
      return ids.some((id) => id !== main);
    },

    findButton: async () => (button ??= await until(() => spot(main, COLOURS.fox, TOOLBAR), "the toolbar button")),
    clickButton: async () => click(main, await firefox.findButton()),

    /** Opens the button's menu, and presses these keys in it. */
    async useMenu(...keys) {
      await click(main, await firefox.findButton(), 3);
      await until(() => firefox.showsPanel(), "the menu");
      await xdotool("key", "--delay", 150, ...keys);
      await until(async () => !(await firefox.showsPanel()), "the menu to close");
    },

    clickPage: (x, y) => click(main, { x, y }),
    /** Where the Stop button of Foxhand's notice is, if the page shows one. */
    stopButton: () => spot(main, COLOURS.firstAnswer, { left: 700, top: 500, right: WIDTH, bottom: 900 }),

    /** "on", "waiting", "fault" or "off". */
    async badge() {
      for (const state of ["on", "waiting", "fault"]) if (await spot(main, COLOURS[state], TOOLBAR)) return state;
      return "off";
    },
    showsBadge: (state) => until(async () => (await firefox.badge()) === state, `the badge to show ${state}`),

    asks: desktop.windowNamed,

    /** Waits for the extension's own prompt, and presses its button at `position`. */
    async answer(question, position = 0) {
      const prompt = await until(() => desktop.windowNamed(question), `the prompt "${question}"`);
      const isClosed = async () => (await desktop.windowNamed(question)) !== prompt;
      // The window moves and resizes as it opens, and its buttons come to life a moment later.
      await until(async () => {
        if (await isClosed()) return true;
        await xdotool("windowraise", prompt);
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
