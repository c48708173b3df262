// Names the downloads of watched tabs. Firefox does not say which tab a download came from, so they are matched by address.

import { holdReply, report } from "../happenings.js";
import { withoutFragment } from "./headers.js";
import { logs, openers } from "./log.js";
import { maskFileUrl } from "./masking.js";

const BEGIN_MS = 3000;
/** The user may be asked where to put the file, and take their time. */
const MATCH_MS = 120_000;

/** @type {Set<{ tabId: number, url: string, since: number, begun: () => void }>} */
const expected = new Set();

/**
 * Holds the tab's next reply until Firefox has chosen the file's path.
 * @param {number} source The tab that it begins in.
 * @param {string} url
 * @param {string | null} name Null if it is only likely that this is a download.
 */
export function expectDownload(source, url, name) {
  // A tab that was opened for a download closes at once, so its opener is told.
  const tabId = openers.get(source) ?? source;
  const address = withoutFragment(url);
  if ([...expected].some((other) => other.url === address && Date.now() - other.since < BEGIN_MS)) return;
  /** @type {PromiseWithResolvers<void>} */
  const { promise, resolve } = Promise.withResolvers();
  const patience = setTimeout(() => {
    if (name !== null && logs.has(tabId)) report(tabId, { kind: "download", url: maskFileUrl(address), name, path: null }, url);
    resolve();
  }, BEGIN_MS);
  const begun = () => {
    clearTimeout(patience);
    resolve();
  };
  const download = { tabId, url: address, since: Date.now(), begun };
  expected.add(download);
  setTimeout(() => expected.delete(download), MATCH_MS);
  holdReply(tabId, promise, 2 * BEGIN_MS);
}

/** @param {browser.downloads.DownloadItem} item */
export function onDownload({ url, filename }) {
  const address = withoutFragment(url);
  const request = [...logs.values()]
    .flatMap((log) => log.entries())
    .filter(({ type, last }) => type.endsWith("_frame") && Date.now() - last.started < MATCH_MS)
    .findLast(({ redirects, last }) => [...redirects, last].some((hop) => withoutFragment(hop.url) === address));
  const addresses = [address, ...(request ? [...request.redirects, request.last] : []).map((hop) => withoutFragment(hop.url))];
  const matches = [...expected].filter((download) => addresses.includes(download.url));
  const tabId = matches.at(-1)?.tabId ?? request?.tabId;
  if (tabId !== undefined && logs.has(tabId)) {
    report(tabId, { kind: "download", url: maskFileUrl(address), name: filename.replace(/.*[\\/]/s, ""), path: filename }, url);
  }
  for (const download of matches) {
    expected.delete(download);
    download.begun();
  }
}
