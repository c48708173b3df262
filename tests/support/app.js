// The tray app on a desktop of its own, for a whole test file.

import { after, before } from "node:test";

import { openApp } from "./desktop-window.js";
import { startDesktop } from "./desktop.js";
import { startFoxhand } from "./foxhand.js";
import { startSite } from "./site.js";

/** `prepare(user)` runs before the app opens. The returned user has `foxhand`, `desktop`, `site` and `app` once the tests run. */
export function useApp(prepare = () => {}) {
  const user = {};
  before(async () => {
    // Clients must ask for the Firefox that the app starts, which the desktop has made quiet.
    user.foxhand = await startFoxhand({ launchFlags: [] });
    user.desktop = await startDesktop(user.foxhand);
    user.site = await startSite();
    await prepare(user);
    user.app = await openApp(user.desktop);
  });
  after(async () => {
    try {
      await user.app?.quit();
    } finally {
      await Promise.all([user.foxhand.close(), user.site.close()]);
      await user.desktop.close();
    }
  });
  return user;
}
