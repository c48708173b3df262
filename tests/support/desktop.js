// A desktop of the test's own: a screen, a session bus, and on request a keychain.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

import { userPrefs } from "./firefox.js";
import { FOXHAND } from "./foxhand.js";
import { until } from "./until.js";

export const FOXHAND_TRAY = join(dirname(FOXHAND), "foxhand-tray");

/** It names no service folders, so nothing starts by itself: no keyring, no portal. */
const busConfiguration = (socket) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy>
</busconfig>`;

/** Gives a user from `startFoxhand` a desktop, by adding it to their environment. `theme` is "light" or "dark". */
export async function startDesktop({ env, home }, { theme = "light" } = {}) {
  const runtime = env.XDG_RUNTIME_DIR;
  await writeFile(join(runtime, "bus.conf"), busConfiguration(join(runtime, "bus")));
  env.FOXHAND_UI_DIR = process.env.FOXHAND_UI_DIR;
  env.GTK_THEME = theme === "dark" ? "Adwaita:dark" : "Adwaita";
  env.NO_AT_BRIDGE = "1";
  // The app passes no launch options, so the profile itself must keep Firefox off the network.
  const profile = join(home, "profiles/dedicated");
  await mkdir(profile, { recursive: true });
  await writeFile(join(profile, "prefs.js"), userPrefs());
  const children = [];

  /** Starts a program that ends with the desktop. */
  function start(command, args, options = {}) {
    const child = spawn(command, args, { env, stdio: ["pipe", "pipe", "ignore"], ...options });
    children.push(child);
    return child;
  }

  async function run(command, ...args) {
    return (await promisify(execFile)(command, args, { env })).stdout;
  }

  /** The id of a visible window whose title matches, or null. */
  const windowNamed = (title) =>
    run("xdotool", "search", "--onlyvisible", "--name", title).then(
      (ids) => ids.split("\n")[0],
      () => null,
    );

  [env.DISPLAY, env.DBUS_SESSION_BUS_ADDRESS] = await Promise.all([
    firstLine(start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"])).then(
      (number) => `:${number}`,
    ),
    firstLine(start("dbus-daemon", [`--config-file=${join(runtime, "bus.conf")}`, "--nofork", "--print-address"])),
  ]);

  return {
    env,
    start,
    run,
    windowNamed,

    /** Starts a real, unlocked GNOME Keyring. */
    async startKeyring() {
      start("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"]).stdin.end("password");
      await run("gdbus", "wait", "--session", "--timeout", "30", "org.freedesktop.secrets");
    },

    async lockKeyring() {
      const service = ["--session", "-d", "org.freedesktop.secrets", "-o", "/org/freedesktop/secrets"];
      const collections = "[objectpath '/org/freedesktop/secrets/aliases/default']";
      await run("gdbus", "call", ...service, "-m", "org.freedesktop.Secret.Service.Lock", collections);
    },

    /** What the keychain holds under a key's name, or null. */
    storedKey: (name) => run("secret-tool", "lookup", "service", "foxhand", "username", name).catch(() => null),

    /** Types a path into the GTK file dialog with this title, and confirms it. */
    async chooseFile(title, path) {
      const dialog = await until(() => windowNamed(title), `the dialog "${title}"`);
      await run("xdotool", "windowfocus", "--sync", dialog, "key", "ctrl+l", "ctrl+a", "type", path);
      // Enter does nothing until the dialog has looked the path up.
      await until(
        () => run("xdotool", "key", "Return").then(async () => !(await windowNamed(title))),
        "the dialog to close",
      );
    },

    /** Returns a function that gives the text of every notification raised since. */
    async watchNotifications() {
      const monitor = start("dbus-monitor", ["--session", "interface='org.freedesktop.Notifications'"]);
      let seen = "";
      monitor.stdout.on("data", (chunk) => (seen += chunk));
      await once(monitor.stdout, "data");
      return () => seen;
    },

    async close() {
      for (const child of children.reverse()) await end(child);
    },
  };
}

export async function end(child) {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, "exit");
}

function firstLine(child) {
  return new Promise((resolve, reject) => {
    createInterface(child.stdout).once("line", resolve);
    child.once("error", reject).once("exit", (code) => reject(new Error(`${child.spawnfile} exited with ${code}`)));
  });
}
