// Goes to an address, or back, forward or again, and says why if that fails.

import { Failure } from "../failure.js";
import { advise } from "../happenings.js";
import { forgetMaker } from "../makers.js";
import { noteNavigation } from "../network/download-causes.js";
import { settle } from "./settle.js";
import { watchOf } from "./watch.js";

/** @import { Call } from "../call.js" */
/** @import { Navigation } from "./navigations.js" */

const RESPONSE_MS = 30_000;
/** Going back or forward where there is nowhere to go raises no event at all. */
const HISTORY_MS = 1000;

/** @type {[RegExp, string, string][]} Firefox's names and numbers for network errors. */
const CAUSES = [
  [/UNKNOWN_HOST|2152398878/, "its host name is not known", "Check the spelling, and the network."],
  [
    /CONNECTION_REFUSED|2152398861/,
    "the server refused the connection",
    "Check the port, and that the server is running.",
  ],
  [/NET_TIMEOUT|2152398862/, "the server did not answer in time", "Try again later."],
  [/NET_(?:RESET|INTERRUPT|EMPTY)|21523988(?:68|84)|2152398919/, "the server closed the connection", "Try again."],
  [/REDIRECT_LOOP|2152398879/, "it redirects in a loop", "The site may need cookies or a login."],
  [/PORT_ACCESS|2152398867/, "Firefox does not allow that port", "Serve it on another port."],
  [/OFFLINE|2152398864/, "Firefox is offline", "Go online, or end the emulation with browser_emulate."],
  [
    /DOCUMENT_NOT_CACHED|2152398918/,
    "it was the answer to a form, and Firefox would have to send the form again",
    "Go back to the form, and submit it if that is wanted.",
  ],
  [/UNKNOWN_PROTOCOL|2152398866/, "its address is for another program", "Give an http or https address."],
  [/PROXY/, "the proxy could not be reached", "Check Firefox's proxy settings."],
  [/FILE_NOT_FOUND|2152857618/, "there is no such file", "Check the path."],
  [
    /SSL|SEC_ERROR|PKIX|certificate|secur|21533\d{5}|21534\d{5}/i,
    "its secure connection or certificate is faulty",
    "For a development server, launch with --accept-insecure-certs, or use http.",
  ],
];

/** @param {Navigation} navigation */
export function explainFailure({ url, error = "" }) {
  const [, cause, next] = CAUSES.find(([pattern]) => pattern.test(error)) ?? [
    null,
    `Firefox reports ${error}`,
    "Check the address.",
  ];
  return new Failure("navigation_failed", `${url.slice(0, 300)} could not be loaded: ${cause}.`, next);
}

/**
 * @param {Protocol.Navigate} destination
 * @param {Call} call
 */
export async function navigate(destination, call) {
  const watch = watchOf(call.tabId);
  const { begun } = watch.navigations;
  if (destination.to === "reload" && watch.navigations.answersForm) {
    throw new Failure(
      "navigation_failed",
      "The page is the answer to a form, so reloading it would send the form again. Nothing was sent.",
      "Open its url to load it without the form, or go back and submit the form if that is wanted.",
    );
  }
  let start = performance.now();
  watch.banners.onStep();
  watch.navigations.failed = watch.navigations.pending = watch.settled = null;
  noteNavigation(call.tabId);
  await setOff(destination, call);

  const throughHistory = destination.to === "back" || destination.to === "forward";
  while (watch.navigations.begun === begun || watch.navigations.pending) {
    if (call.isAsking) start = performance.now();
    const waited = performance.now() - start;
    if (
      watch.navigations.begun === begun &&
      throughHistory &&
      waited > HISTORY_MS &&
      (await call.tab()).status === "complete"
    ) {
      throw new Failure("navigation_failed", `There is no page to go ${destination.to} to.`, "Give a url instead.");
    }
    if (waited > (watch.navigations.begun === begun ? RESPONSE_MS / 3 : RESPONSE_MS)) {
      const cause =
        watch.navigations.begun === begun
          ? "The page did not let the navigation begin."
          : `The server did not answer within ${RESPONSE_MS / 1000} s.`;
      throw new Failure("navigation_failed", cause, "Try again, or use newTab.");
    }
    await watch.news(100, call.signal);
  }
  // If the blank page has not arrived, settling finds the old maker again.
  if (destination.to === "url") forgetMaker(call.tabId);
  const { page } = await settle(call);
  const failed = /** @type {Navigation | null} */ (watch.navigations.failed);
  // Firefox draws a page of its own for an error status that comes with no body.
  if (failed?.error && !(Number(failed.status) >= 400)) throw explainFailure(failed);
  if (failed?.status === 401 && failed !== watch.navigations.shown) {
    const next = "Give the credentials in the address, or ask the user to sign in.";
    throw new Failure(
      "navigation_failed",
      "The site asks for HTTP authentication, so the tab stays on its page.",
      next,
    );
  }
  if (failed?.status === 204) advise(call, "The server answered with no content, so the tab stays on its page.");
  return page;
}

/**
 * @param {Protocol.Navigate} destination
 * @param {Call} call
 */
async function setOff(destination, call) {
  const { tabId } = call;
  if (destination.to === "back") return browser.tabs.goBack(tabId);
  if (destination.to === "forward") return browser.tabs.goForward(tabId);
  if (destination.to === "reload") return browser.tabs.reload(tabId);
  await browser.tabs.update(tabId, { url: destination.url }).catch(async () => {
    await call.tab();
    throw new Failure(
      "navigation_failed",
      "Firefox does not let an extension open that address.",
      "Give an http or https address.",
    );
  });
}
