// Asks a site for a file, with the cookies of the command's tab and within the site rules.

import { Failure } from "../failure.js";
import { withoutFragment } from "./headers.js";

/** @import { Call } from "../call.js" */
/** @import { HeaderList } from "./headers.js" */

/** @typedef {{ url: string, status: number, headers: HeaderList, stream: ReadableStream<Uint8Array> }} Fetched */

/** @type {Set<string>} Requests that a save has taken for its own. */
const claimed = new Set();

/**
 * @param {string} url
 * @param {Call} call
 * @returns {Promise<Fetched>}
 */
export async function fetchFile(url, call) {
  await call.admit(url);
  const tab = await browser.tabs.get(call.tabId);
  // The background has only the default cookie jar, and cannot reach a page's blobs.
  const needsTab = url.startsWith("blob:") || tab.cookieStoreId !== "firefox-default";
  const guard = guardRequest(
    withoutFragment(url),
    tab.url ?? "",
    needsTab ? call.tabId : browser.tabs.TAB_ID_NONE,
    call,
  );
  try {
    const fetched = await (needsTab ? fetchInTab(url, call) : fetchHere(url, call));
    await call.admit(fetched.url).catch((refusal) => {
      fetched.stream.cancel().catch(() => {});
      throw refusal;
    });
    return fetched;
  } catch (thrown) {
    if (guard.refusal ?? thrown instanceof Failure) throw guard.refusal ?? thrown;
    throw url.startsWith("blob:")
      ? new Failure("not_found", "The page no longer holds that file.", "Repeat the step that made it.")
      : new Failure(
          "navigation_failed",
          `${new URL(url).host} could not be reached.`,
          "Check the address, and try again.",
        );
  } finally {
    guard.stop();
  }
}

/**
 * Holds each redirect until its site is admitted, and names the page as the referrer to its own origin.
 * @param {string} url
 * @param {string} pageUrl
 * @param {number} tabId
 * @param {Call} call
 */
function guardRequest(url, pageUrl, tabId, call) {
  const { onBeforeRequest, onBeforeSendHeaders } = browser.webRequest;
  let ours = "";

  /** @param {browser.webRequest._OnBeforeRequestDetails} request */
  const hold = async (request) => {
    if (!ours && !claimed.has(request.requestId) && withoutFragment(request.url) === url) {
      claimed.add((ours = request.requestId));
    }
    if (request.requestId !== ours) return {};
    await call.admit(request.url).catch((refusal) => (guard.refusal = Failure.from(refusal)));
    return { cancel: guard.refusal !== null };
  };

  /** @param {browser.webRequest._OnBeforeSendHeadersDetails} request */
  const refer = ({ requestId, url, requestHeaders = [] }) => {
    if (requestId !== ours || new URL(url).origin !== URL.parse(pageUrl)?.origin) return {};
    const others = requestHeaders.filter(({ name }) => !/^referer$/i.test(name));
    return { requestHeaders: [...others, { name: "Referer", value: withoutFragment(pageUrl) }] };
  };

  const guard = {
    refusal: /** @type {Failure | null} */ (null),
    stop() {
      claimed.delete(ours);
      onBeforeRequest.removeListener(hold);
      onBeforeSendHeaders.removeListener(refer);
    },
  };
  /** @type {browser.webRequest.RequestFilter} */
  const fetches = { urls: ["<all_urls>"], types: ["xmlhttprequest"], tabId };
  onBeforeRequest.addListener(hold, fetches, ["blocking"]);
  onBeforeSendHeaders.addListener(refer, fetches, ["blocking", "requestHeaders"]);
  return guard;
}

/**
 * @param {string} url
 * @param {Call} call
 * @returns {Promise<Fetched>}
 */
async function fetchHere(url, call) {
  // Listeners are installed in another process. An answer from there means that they are in place.
  await browser.runtime.getPlatformInfo();
  const response = await fetch(url, { credentials: "include", cache: "no-cache", signal: call.signal });
  const headers = [...response.headers].map(([name, value]) => ({ name, value }));
  return { url: response.url, status: response.status, headers, stream: response.body ?? new Blob().stream() };
}

/**
 * Runs in the page's frame, as a content script.
 * @param {string} url
 */
async function fetchWhole(url) {
  const response = await fetch(url, { credentials: "include", cache: "no-cache" });
  /** @type {HeaderList} */
  const headers = [];
  response.headers.forEach((value, name) => headers.push({ name, value }));
  return { url: response.url, status: response.status, headers, blob: await response.blob() };
}

/**
 * @param {string} url
 * @param {Call} call
 * @returns {Promise<Fetched>}
 */
async function fetchInTab(url, call) {
  const target = { tabId: call.tabId, allFrames: url.startsWith("blob:") };
  const func = /** @type {(...args: unknown[]) => void} */ (fetchWhole);
  const answers = await browser.scripting.executeScript({ target, func, args: [url], injectImmediately: true });
  /** @type {unknown} */
  const answer = answers.find((answer) => answer?.result)?.result;
  if (!answer) throw new Error("no frame could fetch it");
  const { blob, ...fetched } = /** @type {Awaited<ReturnType<typeof fetchWhole>>} */ (answer);
  return { ...fetched, stream: blob.stream() };
}
