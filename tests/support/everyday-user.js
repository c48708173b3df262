// A paired everyday Firefox with a client and an app, for a whole test file.

import { startEveryday, useBrowser } from "./browsing.js";
import { attach } from "./control.js";

/**
 * Serves `routes`, and allows the `allowed` sites and changes on them. `ownPage` is the HTML in the user's own tab. The
 * returned user also has `desktop`, `firefox` and `app` once the tests run.
 */
export function useEverydayFirefox({ routes, allowed = [], ownPage, settings = allowing(allowed) }) {
  return useBrowser(async (site, onClose) => {
    Object.assign(site.routes, routes);
    const user = await startEveryday(site, onClose, { settings, ownPage });
    const app = await attach(user.foxhand);
    onClose(app.close);
    return { ...user, app };
  });
}

function allowing(sites) {
  const rules = sites.map((site) => `"${site}" = "allow"`);
  return [`change_without_asking = ${JSON.stringify(sites)}`, "[sites]", ...rules, ""].join("\n");
}
