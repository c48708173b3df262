// A paired everyday Firefox with a client in it, for a whole test file.

import { after, before } from "node:test";

import { attach } from "./control.js";
import { startDesktop } from "./desktop.js";
import { startWithExtension, switchOnAndPair } from "./everyday.js";
import { startFoxhand } from "./foxhand.js";
import { startSite } from "./site.js";

/**
 * Serves `routes`, and allows the `allowed` sites. `ownPage` is the HTML in the user's own tab. The returned user has
 * `foxhand`, `site`, `firefox`, `app` and `client` once the tests run.
 */
export function useEverydayFirefox({ routes, allowed, ownPage }) {
  const user = {};
  let desktop;
  before(async () => {
    const foxhand = (user.foxhand = await startFoxhand({ env: { FIREFOX_HEADLESS: undefined } }));
    desktop = await startDesktop(foxhand);
    user.site = await startSite(routes);
    user.firefox = await startWithExtension(foxhand, desktop, user.site, { ownPage });
    for (const site of allowed) await foxhand.succeeds(["sites", "allow", site]);
    await foxhand.succeeds(["bridge", "start"]);
    user.app = await attach(foxhand);
    await switchOnAndPair(user.firefox, user.app);
    user.client = await foxhand.connect();
  });
  after(async () => {
    user.app?.close();
    await desktop.close();
    await Promise.all([user.foxhand.close(), user.site.close()]);
  });
  return user;
}
