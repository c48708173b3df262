// One Firefox, one client and one site for a whole test file.

import { after, before } from "node:test";

import { attach } from "./control.js";
import { startDesktop } from "./desktop.js";
import { startWithExtension, switchOnAndPair } from "./everyday.js";
import { startFoxhand } from "./foxhand.js";
import { startSite } from "./site.js";

/** Shows its argument at the end of the page, where a reply picks it up. */
const OUT = `<script>function out(text) { (document.getElementById("out") ?? document.body.appendChild(Object.assign(document.createElement("p"), { id: "out" }))).textContent = "Result: " + text; }</script>`;

/**
 * `start(site, onClose)` gives `{ foxhand, client }`; the default is a dedicated Firefox. The returned object has `foxhand`,
 * `client` and `site` once the tests run.
 */
export function useBrowser(start = startDedicated, { root } = {}) {
  const closers = [];
  const browsing = {
    /** Opens some HTML, which may call `out(text)`, and returns the snapshot. */
    show: (html) => browsing.client.open(browsing.page(html)),
    page: (html, host) => browsing.site.page(`<meta charset="utf-8">${OUT}${html}`, host),
    call: (tool, args) => browsing.client.call(tool, args),
    act: (action, label, more) => browsing.client.call("browser_act", { action, label, ...more }),
    refuses: (code, action, label, more) => browsing.client.fails("browser_act", { action, label, ...more }, code),
  };
  before(async () => {
    browsing.site = await startSite({}, { root });
    closers.push(browsing.site.close);
    Object.assign(browsing, await start(browsing.site, (close) => closers.unshift(close)));
  });
  after(async () => {
    for (const close of closers) await close();
  });
  return browsing;
}

async function startDedicated(_, onClose) {
  const foxhand = await startFoxhand();
  onClose(foxhand.close);
  return { foxhand, client: await foxhand.connect({ args: ["--viewport", "1280x720"] }) };
}

const NEVER_ASKING = `allow_all_sites = true\nchange_without_asking = ["clinic.test"]\n[sites]\n"127.0.0.1" = { access = "allow", ask_before_sensitive = false }\n`;

/** The user's own Firefox. By default every site is allowed, and nothing on 127.0.0.1 is asked about. */
export async function startEveryday(site, onClose, { settings = NEVER_ASKING, ownPage } = {}) {
  const foxhand = await startFoxhand({ env: { FIREFOX_HEADLESS: undefined }, settings });
  onClose(foxhand.close);
  const desktop = await startDesktop(foxhand);
  onClose(desktop.close);
  await foxhand.succeeds(["bridge", "start"]);
  const firefox = await startWithExtension(foxhand, desktop, site, { ownPage });
  const app = await attach(foxhand);
  await switchOnAndPair(firefox, app);
  app.close();
  return { foxhand, desktop, firefox, client: await foxhand.connect({ name: "Claude" }) };
}
