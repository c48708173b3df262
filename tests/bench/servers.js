// How each server is started, and its words for opening a page, listing its elements and clicking one.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

import { firefoxPath, freePort, quietFlags, quietPrefs } from "../support/index.js";

export const VIEWPORT = { width: 1280, height: 720 };
const SIZE = `${VIEWPORT.width}x${VIEWPORT.height}`;
const QUIET_CHROMIUM = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // Chromium refuses to run as root otherwise, and it sees nothing but the benchmark's own pages.
  "--no-sandbox",
];

function onPath(names, folders = []) {
  const places = [...folders, ...process.env.PATH.split(delimiter)];
  return names.flatMap((name) => places.map((folder) => join(folder, name))).find(existsSync);
}

const chromium = () => process.env.CHROMIUM_PATH || onPath(["chromium", "chromium-browser", "google-chrome"]);

function foxhand(binary) {
  const run = (args, env) => execFileSync(binary, args, { env, encoding: "utf8", timeout: 30_000 });
  return {
    id: "foxhand",
    title: "Foxhand",
    lacks: existsSync(binary) ? null : binary,
    version: () => run(["--version"]).trim().split(" ").at(-1),
    launch: async (home) => ({
      command: binary,
      args: ["mcp", "--headless", "--viewport", SIZE, "--firefox-path", firefoxPath(), ...quietFlags],
      env: {
        DBUS_SESSION_BUS_ADDRESS: `unix:path=${home}/no-bus`,
        FOXHAND_EXTENSION_DIR: process.env.FOXHAND_EXTENSION_DIR,
        FOXHAND_HOME: join(home, "foxhand"),
        JEV_BRIDGE_PORT: String(await freePort()),
      },
    }),
    otherProcesses: (env) => [JSON.parse(run(["status", "--json"], env)).pid],
    stop: (env) => run(["bridge", "stop"], env),
    ref: /^\s*(e\d+) link /,
    open: (url) => ["browser_navigate", { url }],
    snapshot: () => ["browser_snapshot", {}],
    search: (text) => ["browser_find", { text }],
    click: (ref) => ["browser_act", { action: "click", ref }],
    plan: (label) => ["browser_batch", { steps: [{ action: "click", label }], reply: "brief" }],
    goal: (url, labels) => ["browse_goal", { url, via: labels.slice(0, -1), goal: labels.at(-1) }],
  };
}

/** `needs` maps each program that the server drives to where it was found. */
function npmServer(folder, name, program, needs) {
  const command = join(folder, "node_modules/.bin", program);
  return {
    command,
    lacks: existsSync(command) ? Object.keys(needs).find((need) => !needs[need]) : `${name} in ${folder}`,
    version: () => JSON.parse(readFileSync(join(folder, "node_modules", name, "package.json"))).version,
  };
}

function mozilla(folder) {
  const geckodriver = onPath(["geckodriver"], [join(folder, "gecko/bin")]);
  const { command, ...installed } = npmServer(folder, "@mozilla/firefox-devtools-mcp", "firefox-devtools-mcp", {
    geckodriver,
  });
  const prefs = Object.entries(quietPrefs).flatMap(([name, value]) => ["--pref", `${name}=${value}`]);
  return {
    id: "mozilla",
    title: "firefox-devtools-mcp",
    ...installed,
    launch: () => ({
      command,
      args: ["--headless", "--viewport", SIZE, "--firefox-path", firefoxPath(), ...prefs],
      env: { PATH: [join(geckodriver, ".."), process.env.PATH].join(delimiter) },
    }),
    // A link whose text lies in a child has no name, so the child is clicked.
    ref: /uid=(\S+) (?:a|span) /,
    open: (url) => ["navigate_page", { url }],
    snapshot: () => ["take_snapshot", {}],
    search: () => ["take_snapshot", { maxLines: 500 }],
    click: (uid) => ["click_by_uid", { uid }],
  };
}

function chrome(folder) {
  const { command, ...installed } = npmServer(folder, "chrome-devtools-mcp", "chrome-devtools-mcp", {
    Chromium: chromium(),
  });
  const unreported = ["--no-usage-statistics", "--no-performance-crux"];
  return {
    id: "chrome",
    title: "chrome-devtools-mcp",
    ...installed,
    launch: () => ({
      command,
      args: [
        ...["--headless", "--isolated", "--no-page-id-routing", "--viewport", SIZE, "--executable-path", chromium()],
        ...unreported,
        ...QUIET_CHROMIUM.map((flag) => `--chrome-arg=${flag}`),
      ],
      env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1", CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1" },
    }),
    ref: /uid=(\S+) link /,
    open: (url) => ["navigate_page", { url }],
    snapshot: () => ["take_snapshot", {}],
    click: (uid) => ["click", { uid }],
  };
}

function playwright(folder) {
  const { command, ...installed } = npmServer(folder, "@playwright/mcp", "playwright-mcp", { Chromium: chromium() });
  return {
    id: "playwright",
    title: "Playwright MCP",
    ...installed,
    launch(home) {
      const configuration = join(home, "playwright.json");
      const launchOptions = { executablePath: chromium(), headless: true, args: QUIET_CHROMIUM };
      const browser = {
        browserName: "chromium",
        isolated: true,
        launchOptions,
        contextOptions: { viewport: VIEWPORT },
      };
      writeFileSync(configuration, JSON.stringify({ browser }));
      return { command, args: ["--config", configuration] };
    },
    ref: /- '?link .*\[ref=(\w+)\]/,
    open: (url) => ["browser_navigate", { url }],
    snapshot: () => ["browser_snapshot", {}],
    click: (target) => ["browser_click", { target }],
  };
}

/** Every server that the benchmark knows. `lacks` names what keeps one from running here. */
export function servers({ binary, peers }) {
  return [foxhand(binary), mozilla(peers), chrome(peers), playwright(peers)];
}
