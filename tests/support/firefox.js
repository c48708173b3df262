// Keeps a test's Firefox quiet and off the network.

import { execFileSync } from "node:child_process";

const all = (value, names) => Object.fromEntries(names.map((name) => [name, value]));

export const quietPrefs = {
  ...all(false, [
    "app.normandy.enabled",
    "app.shield.optoutstudies.enabled",
    "browser.aboutwelcome.enabled",
    "browser.newtab.preload",
    "browser.newtabpage.activity-stream.feeds.system.topsites",
    "browser.newtabpage.activity-stream.feeds.system.topstories",
    "browser.newtabpage.activity-stream.showSponsored",
    "browser.newtabpage.activity-stream.showSponsoredTopSites",
    "browser.newtabpage.enabled",
    "browser.preonboarding.enabled",
    "browser.region.update.enabled",
    "browser.safebrowsing.downloads.remote.enabled",
    "browser.search.update",
    "browser.shell.checkDefaultBrowser",
    "browser.topsites.contile.enabled",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "datareporting.usage.uploadEnabled",
    "dom.push.connection.enabled",
    "dom.security.https_first",
    "extensions.getAddons.cache.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
  ]),
  ...all(true, ["app.update.disabledForTesting", "network.dns.disablePrefetch", "termsofuse.bypassNotification"]),
  ...all("", [
    "browser.region.network.url",
    "browser.safebrowsing.provider.google4.updateURL",
    "browser.safebrowsing.provider.google5.updateURL",
    "browser.safebrowsing.provider.mozilla.updateURL",
    "extensions.getAddons.browserMappings.url",
    "extensions.getAddons.get.url",
  ]),
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.startup.page": 0,
  "extensions.getAddons.discovery.api_url": "data:,",
  // Every name leads to this machine, so one test server can stand for many sites.
  "network.dns.forceResolve": "127.0.0.1",
  "network.http.speculative-parallel-limit": 0,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "telemetry.fog.test.localhost_port": -1,
};

/** As launch options. */
export const quietFlags = Object.entries(quietPrefs).flatMap(([name, value]) => [
  "--pref",
  `${name}=${JSON.stringify(value)}`,
]);

/** The text of a `user.js`, for a Firefox that the test starts itself. */
export function userPrefs(extra = {}) {
  const line = ([name, value]) => `user_pref(${JSON.stringify(name)}, ${JSON.stringify(value)});\n`;
  return Object.entries({ ...quietPrefs, ...extra })
    .map(line)
    .join("");
}

/** Debian's ESR, unless FIREFOX_PATH picks another. */
export function firefoxPath() {
  return (
    process.env.FIREFOX_PATH ||
    execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" }).trim()
  );
}

/** Whether the Firefox under test is older than this, and so has a limit that the manual names. */
export function isFirefoxBefore(version) {
  return Number(/\d+/.exec(execFileSync(firefoxPath(), ["--version"], { encoding: "utf8" }))[0]) < version;
}
