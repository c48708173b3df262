// The tray menu, read and clicked over D-Bus as a desktop's panel does it.

import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { isRunning } from "./processes.js";
import { until } from "./until.js";

const ITEM = "/org/ayatana/NotificationItem/tray_icon_tray_app_foxhand";
const BUS = ["org.freedesktop.DBus", "/org/freedesktop/DBus"];

/** Waits for the app's tray icon on `desktop`. */
export async function findTray(desktop) {
  const call = (name, path, method, ...args) =>
    desktop.run("gdbus", "call", "--session", "-t", "5", "-d", name, "-o", path, "-m", method, "--", ...args);
  const pidOf = async (name) =>
    Number((await call(...BUS, `${BUS[0]}.GetConnectionUnixProcessID`, name)).match(/ (\d+),/)[1]);
  const layout = (name) => call(name, `${ITEM}/Menu`, "com.canonical.dbusmenu.GetLayout", "0", "-1", "[]");

  const pid = await until(() => pidOf("dev.foxhand.tray.SingleInstance").catch(() => null), "the app on the bus");
  const owner = await until(async () => {
    for (const name of (await call(...BUS, `${BUS[0]}.ListNames`)).match(/:\d+\.\d+/g)) {
      if ((await pidOf(name).catch(() => null)) !== pid) continue;
      if ((await layout(name).catch(() => "")).includes("Quit")) return name;
    }
  }, "the tray menu");

  async function items() {
    return [...(await layout(owner)).matchAll(/<\((\d+), \{([^}]*'label': <'([^']*)'>[^}]*)\}/g)].map(
      ([, id, properties, label]) => ({
        id,
        label,
        checked: properties.includes("'toggle-state': <1>"),
        enabled: !properties.includes("'enabled': <false>"),
      }),
    );
  }
  const item = async (label) => (await items()).find((candidate) => candidate.label === label);

  async function click(label) {
    const { id } = await until(
      async () => (await items()).find((found) => found.label === label && found.enabled),
      label,
    );
    await call(owner, `${ITEM}/Menu`, "com.canonical.dbusmenu.Event", id, "clicked", "<0>", "0");
  }

  return {
    pid,
    items,
    item,
    click,
    shows: (summary) => until(async () => (await items())[0].label === summary, `the tray to say "${summary}"`),

    async quit() {
      // The app may be gone before it has answered the click.
      await click("Quit").catch((error) => error.stderr?.includes("Error.NoReply") || Promise.reject(error));
      await until(() => !isRunning(pid), "the app to quit");
    },

    /** The bytes of the icon that is shown now. */
    async icon() {
      const get = (name) =>
        call(owner, ITEM, "org.freedesktop.DBus.Properties.Get", "org.kde.StatusNotifierItem", name);
      const [folder, name] = [await get("IconThemePath"), await get("IconName")].map(
        (reply) => reply.match(/'(.*)'/)[1],
      );
      return readFile(join(folder, `${name}.png`));
    },
  };
}
