// Follows the downloads of watched tabs to their end. Firefox does not say which tab a download came from, so they are matched by address.

import { holdReply, queuedOfKind, report } from "../happenings.js";
import { pause, whenAborted, within } from "../time.js";
import { takeCause } from "./download-causes.js";
import { withoutFragment } from "./headers.js";
import { logs, openers } from "./log.js";
import { maskFileUrl } from "./masking.js";

const BEGIN_MS = 3000;
/** The user may be asked where to put the file, and take their time. */
const MATCH_MS = 120_000;
/** A page's word of a file that it made may come after Firefox's. */
const NOTICE_MS = 300;
/** A small file's end is told in the same reply. */
const END_MS = 500;

/** @type {Map<number, { tabId: number, path: string } & PromiseWithResolvers<Protocol.Happening>>} */
const underWay = new Map();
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
    if (name !== null && logs.has(tabId))
      report(tabId, { kind: "download", url: maskFileUrl(address), name, path: null }, url);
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

/** @param {string} address */
function sourceOf(address) {
  const request = [...logs.values()]
    .flatMap((log) => log.entries())
    .filter(({ type, last }) => /_frame$|^object$/.test(type) && Date.now() - last.started < MATCH_MS)
    .findLast(({ redirects, last }) => [...redirects, last].some((hop) => withoutFragment(hop.url) === address));
  const hops = request ? [...request.redirects, request.last] : [];
  const addresses = [address, ...hops.map((hop) => withoutFragment(hop.url))];
  const matches = [...expected].filter((download) => addresses.includes(download.url));
  return { matches, tabId: matches.at(-1)?.tabId ?? request?.tabId, isDocument: request?.type === "main_frame" };
}

/**
 * A page may make a file before the script that tells of it has come in. Its address still names the origin.
 * @param {string} address
 */
async function onlyMakerOf(address) {
  if (!address.startsWith("blob:")) return undefined;
  const tabs = (await browser.tabs.query({})).filter(
    ({ url = "" }) => URL.parse(url)?.origin === new URL(address).origin,
  );
  return tabs.every(({ id = 0 }) => logs.has(id)) ? tabs.at(-1)?.id : undefined;
}

/** @param {browser.downloads.DownloadItem} item */
export async function onDownload({ id, url, filename: path }) {
  const address = withoutFragment(url);
  if (sourceOf(address).tabId === undefined) await pause(NOTICE_MS, new AbortController().signal);
  const { matches, isDocument, tabId = await onlyMakerOf(address) } = sourceOf(address);
  for (const download of matches) expected.delete(download);
  if (tabId !== undefined && logs.has(tabId)) {
    const download = {
      tabId,
      path,
      .../** @type {PromiseWithResolvers<Protocol.Happening>} */ (Promise.withResolvers()),
    };
    const told = download.promise.then((ending) => logs.has(tabId) && report(tabId, ending, url));
    holdReply(tabId, told, END_MS);
    if (await takeCause(tabId, isDocument)) {
      underWay.set(id, download);
      report(tabId, { kind: "download", url: maskFileUrl(address), name: path.replace(/.*[\\/]/s, ""), path }, url);
      await onDownloadChanged({ id });
    } else {
      await discard(id);
      download.resolve({ kind: "downloadEnded", path, end: { is: "unasked", url: maskFileUrl(address) } });
    }
  }
  for (const download of matches) download.begun();
}

/** @param {{id: number}} change */
export async function onDownloadChanged({ id }) {
  if (!underWay.has(id)) return;
  const [item] = await browser.downloads.search({ id });
  if (item?.state === "in_progress" || (item?.paused && item.error === "USER_CANCELED")) return;
  if (item?.state === "complete")
    return finish(id, { is: "complete", bytes: Math.max(item.fileSize, item.bytesReceived) });
  return finish(id, { is: "failed", cause: item?.error ?? "USER_CANCELED" });
}

/**
 * @param {number} id
 * @param {Protocol.DownloadEnd} end
 */
async function finish(id, end) {
  const download = underWay.get(id);
  if (!download) return;
  underWay.delete(id);
  if (end.is !== "complete") await discard(id);
  download.resolve({ kind: "downloadEnded", path: download.path, end });
}

/**
 * Leaves no file of a download, whether it is under way, has failed or has just ended.
 * @param {number} id
 */
async function discard(id) {
  await browser.downloads.cancel(id).catch(() => {});
  await browser.downloads.removeFile(id).catch(() => {});
  await browser.downloads.erase({ id }).catch(() => {});
}

/**
 * @param {Protocol.AwaitDownloads} request
 * @param {AbortSignal} signal
 * @returns {Promise<Protocol.Happening[]>}
 */
export async function awaitDownloads({ tabs, waitMs, cancelRest }, signal) {
  const own = [...underWay].filter(([, { tabId }]) => tabs?.includes(tabId) ?? true);
  const untold = [...(tabs ?? logs.keys())].flatMap((tabId) => queuedOfKind(tabId, "downloadEnded"));
  await within(waitMs, Promise.race([Promise.all(own.map(([, { promise }]) => promise)), whenAborted(signal)]));
  const ends = own.map(async ([id, { path, promise }]) => {
    if (cancelRest) await finish(id, { is: "cancelled" });
    return underWay.has(id)
      ? /** @type {const} */ ({ kind: "downloadEnded", path, end: { is: "stillRunning" } })
      : promise;
  });
  return [...untold, ...(await Promise.all(ends))];
}
