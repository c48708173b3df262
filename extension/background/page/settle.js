// Waits for what is really under way in a tab, and for nothing else.

import { advise } from "../happenings.js";
import { makerOf, noteMaker } from "../makers.js";
import { showsPdf } from "../network/log.js";
import { TIMED_OUT, within } from "../time.js";
import { unlessHung } from "../watchdog.js";
import { TOP, Unreachable, ask, unlessGone } from "./frames.js";
import { withinOrWhileLoading } from "./progress.js";
import { SHORT_REFRESH_MS, delayOfRedirect } from "./refresh.js";
import { watchOf } from "./watch.js";
/** @import { Pulse } from "../../content/requests/pulse.js" */

/** @import { Call } from "../call.js" */
/** @import { TabWatch } from "./watch.js" */

const SETTLE_MS = 4000;
/** The quiet spell after a structure that kept changing, after data came in, and after input. */
const CHANGING_QUIET_MS = 200;
const DATA_QUIET_MS = 80;
const INPUT_QUIET_MS = 30;
/** A request that a cache or a service worker answers is never reported, and a page's first ones may go unobserved. */
const UNHEARD_MS = 250;
const UNOBSERVED_QUIET_MS = 80;
/** How long a navigation that the page has announced may take to begin. */
const LEAVING_MS = 500;
/** How long after it was parsed a page may be waited for, when only its scripts or its blankness suggest it. */
const STARTING_MS = 1500;
/** A later redirect is the end of a session, which is no news. */
const LONGEST_NAMED_REFRESH_MS = 60_000;
const POLL_MS = 25;
/** A settling holds for the read that follows it at once. */
const FRESH_MS = 40;

/**
 * @typedef {object} SettleOptions
 * @property {number} [inputFrame] The frame that has just had input.
 * @property {number} [begun] The tab's count of navigations before that input.
 * @property {boolean} [hurry] Waits only for a navigation's document.
 * @property {() => Promise<Pulse>} [firstPulse] Takes the top document's pulse for the first look, with an errand of its own.
 */

/**
 * @param {Call} call
 * @param {SettleOptions} [options]
 * @returns {Promise<{page: Protocol.PageState, mutated?: boolean, heeded?: boolean, hidden?: boolean, atOnce?: boolean}>}
 *   `atOnce` says that the first look found the page settled.
 */
export async function settle(call, { inputFrame, begun, hurry = false, firstPulse } = {}) {
  const watch = watchOf(call.tabId);
  const start = performance.now();
  const hadInput = inputFrame !== undefined;
  if (!hadInput && watch.settled && start - watch.settled.at < FRESH_MS) return { page: watch.settled.page };
  let afterInput = hadInput;
  let commits = watch.navigations.commits;
  let answeredCommits = -1;
  let deadline = start + SETTLE_MS;
  /** @type {Pulse[]} */
  let pulses = [];

  for (let looks = 0; ;) {
    if (commits !== watch.navigations.commits) {
      // A new document gets time of its own, within reason.
      deadline = Math.min(start + SETTLE_MS * 2, performance.now() + SETTLE_MS);
      commits = watch.navigations.commits;
      inputFrame = undefined;
    }
    if (call.isAsking) deadline = performance.now() + SETTLE_MS;
    const left = deadline - performance.now();
    if (left <= 0) return giveUp(call, watch, pulses);
    if (watch.navigations.pending) {
      await watch.news(left, call.signal);
      continue;
    }

    looks++;
    const taking = takePulses(call, watch, inputFrame, afterInput, looks === 1 ? firstPulse : undefined);
    const isFirstAnswer = answeredCommits !== commits;
    const taken = await (isFirstAnswer ? withinOrWhileLoading(call.tabId, left, taking) : within(left, taking));
    afterInput = false;
    if (taken === TIMED_OUT || watch.navigations.pending || commits !== watch.navigations.commits) continue;
    if (taken === "closed") return { page: await stateWithoutScripts(call, watch) };
    if (taken === "gone") {
      await watch.news(POLL_MS, call.signal);
      continue;
    }
    pulses = taken;

    const now = performance.now();
    answeredCommits = commits;
    // The time that a document took to be parsed is not taken from what it then sets off.
    if (isFirstAnswer && deadline - now < SETTLE_MS / 2) deadline = now + SETTLE_MS / 2;
    const awaitsNavigation =
      pulses.some(({ leaving }) => leaving) &&
      watch.navigations.begun === begun &&
      watch.openedTabs.length === 0 &&
      now - start < LEAVING_MS;
    const inputQuiet =
      inputFrame === undefined ? 0 : INPUT_QUIET_MS - Math.min(now - start, pulses[0].sinceChange ?? Infinity);
    const pending = pendingIn(watch, pulses);
    const wait =
      awaitsNavigation || pending.length > 0
        ? POLL_MS
        : Math.max(inputQuiet, quietLeft(watch, pulses, inputFrame !== undefined));
    if (wait <= 0 || (hurry && !awaitsNavigation)) {
      const page = stateFrom(call, pulses[0], wait > 0 && pending.length === 0 ? ["changes to the page"] : pending);
      if (pulses[0].blank && pulses[0].hidden && !call.trustedInput)
        advise(
          call,
          "The page is blank. Some pages draw nothing in a background tab: browser_navigate with activate shows it to the user.",
        );
      const delay = redirectDelay(watch, pulses[0]) ?? 0;
      if (delay > SHORT_REFRESH_MS && delay <= LONGEST_NAMED_REFRESH_MS)
        advise(call, `The page redirects by itself, ${delay / 1000} s after it has loaded.`);
      watch.settled = wait <= 0 ? { at: now, page } : null;
      return {
        page,
        mutated: pulses.some(({ mutated }) => mutated),
        heeded: pulses.some(({ heeded }) => heeded),
        hidden: pulses[0].hidden,
        atOnce: looks === 1,
      };
    }
    await watch.news(Math.min(wait, POLL_MS * 2), call.signal);
  }
}

/**
 * The top document's pulse, and that of the frame that had input.
 * @param {Call} call
 * @param {TabWatch} watch
 * @param {number | undefined} inputFrame
 * @param {boolean} afterInput
 * @param {() => Promise<Pulse>} [topPulse]
 * @returns {Promise<Pulse[] | "closed" | "gone">}
 */
async function takePulses(
  call,
  watch,
  inputFrame,
  afterInput,
  topPulse = () => ask(call, TOP, "pulse", { afterInput, answersForm: watch.navigations.answersForm }),
) {
  try {
    const inFrame = inputFrame ? unlessGone(ask(call, inputFrame, "pulse", { afterInput }), null) : null;
    const [top, inner] = await Promise.all([topPulse(), inFrame]);
    watch.onParsed();
    return inner ? [top, inner] : [top];
  } catch (thrown) {
    if (!(thrown instanceof Unreachable)) throw thrown;
    // Scripts are also refused for a moment while one document makes way for the next.
    const isInTransit =
      !thrown.closed ||
      (!watch.navigations.shown?.pdf && !watch.navigations.shown?.error && (await call.tab()).status === "loading");
    return isInTransit ? "gone" : "closed";
  }
}

/**
 * @param {TabWatch} watch
 * @param {Pulse[]} pulses
 */
function pendingIn(watch, pulses) {
  const requests = watch.requests
    .awaited()
    .slice(0, 3)
    .map((url) => `a request for ${url.split(/[?#]/)[0].slice(0, 150)}`);
  const isYoung = Date.now() - watch.parsedAt < STARTING_MS && watch.navigations.commits > 0;
  const starting = isYoung && (pulses[0]?.starting || pulses[0]?.blank) ? ["the page's scripts or frames"] : [];
  const navigation = watch.navigations.pending
    ? [`a navigation to ${watch.navigations.pending.url.slice(0, 150)}`]
    : [];
  const delay = pulses[0] ? redirectDelay(watch, pulses[0]) : null;
  // Its delay counts from the page's load, and Firefox may be set to block it.
  const isDue = delay !== null && delay <= SHORT_REFRESH_MS && Date.now() - watch.parsedAt < delay + STARTING_MS;
  const redirect = isDue && !watch.navigations.failed ? ["a redirect"] : [];
  const inPage = pulses.flatMap(({ pending }) => pending);
  return [...new Set([...navigation, ...requests, ...inPage, ...starting, ...redirect])];
}

/**
 * @param {TabWatch} watch
 * @param {Pulse} pulse
 */
function redirectDelay(watch, { refresh, page }) {
  return delayOfRedirect(watch.navigations.shown?.refresh || refresh, page.url);
}

/**
 * How much of a quiet spell is still to come. A page that fetched nothing needs none after one change in answer to
 * input, or after the two that go with loading: one when it is parsed, and one when it has loaded.
 * @param {TabWatch} watch
 * @param {Pulse[]} pulses
 * @param {boolean} hadInput
 */
function quietLeft(watch, pulses, hadInput) {
  const burstsAllowed = hadInput ? 1 : 2;
  const afterChanges = pulses.map(({ bursts, sinceChange }) =>
    bursts > burstsAllowed ? CHANGING_QUIET_MS - (sinceChange ?? Infinity) : 0,
  );
  const untold = pulses.map((pulse) => untilRequestIsHeard(watch, pulse));
  return Math.max(DATA_QUIET_MS - (performance.now() - watch.requests.dataAt), ...afterChanges, ...untold);
}

/**
 * How long a request that the page has made may still take to be reported by Firefox.
 * @param {TabWatch} watch
 * @param {Pulse} pulse
 */
function untilRequestIsHeard({ requests, parsedAt }, { requestedAt }) {
  if (requestedAt === null) return UNOBSERVED_QUIET_MS - (Date.now() - parsedAt);
  return requestedAt > requests.heardAt ? UNHEARD_MS - (Date.now() - requestedAt) : 0;
}

/**
 * @param {Call} call
 * @param {TabWatch} watch
 * @param {Pulse[]} earlier
 */
async function giveUp(call, watch, earlier) {
  const pulse = await unlessHung(call, unlessGone(ask(call, TOP, "pulse", { now: true }), null));
  const pulses = pulse ? [pulse, ...earlier.slice(1)] : [];
  const named = pendingIn(watch, pulses);
  const pending = named.length > 0 ? named : ["changes to the page"];
  /** @type {Protocol.PageState} */
  const page = pulse ? stateFrom(call, pulse, pending) : { ...(await stateWithoutScripts(call, watch)), pending };
  if (watch.navigations.pending?.requestId) page.unanswered = "navigation";
  else if (watch.requests.awaited().length > 0) page.unanswered = "request";
  if (!call.trustedInput && (await call.tab()).attention) {
    advise(
      call,
      "The page has opened a dialog that only the user can answer. browser_navigate with activate shows it; going to another page closes it.",
    );
  }
  watch.requests.giveUp();
  if (!watch.navigations.pending?.requestId) watch.navigations.pending = null;
  await unlessGone(ask(call, TOP, "giveUp"), null);
  watch.settled = { at: performance.now(), page };
  return { page, mutated: pulses.some(({ mutated }) => mutated), hidden: pulse?.hidden ?? false };
}

/**
 * @param {Call} call
 * @param {Pulse} pulse
 * @param {string[]} pending
 * @returns {Protocol.PageState}
 */
function stateFrom({ tabId }, { page, origin }, pending) {
  // A window may have been opened before the extension was switched on.
  noteMaker(tabId, origin);
  const { shown } = watchOf(tabId).navigations;
  return { ...page, maker: makerOf(tabId, page.url), status: shown?.status, pdf: false, pending };
}

/**
 * @param {Call} call
 * @param {TabWatch} watch
 * @returns {Promise<Protocol.PageState>}
 */
async function stateWithoutScripts(call, watch) {
  const { url = "", title = "" } = await call.tab();
  // Nothing else that comes from a blob or a file is closed to scripts.
  const pdf =
    watch.navigations.shown?.pdf ||
    showsPdf(call.tabId, url) ||
    url.startsWith("blob:") ||
    /^(?:file|https?):[^?#]*\.pdf(?:[?#]|$)/i.test(watch.navigations.failed ? "" : url);
  return { url, title: title.toWellFormed(), document: 0, status: watch.navigations.shown?.status, pdf, pending: [] };
}

/**
 * Settles and then reads, again if the document is replaced in between.
 * @template T
 * @param {Call} call
 * @param {(page: Protocol.PageState, atOnce: boolean) => Promise<T>} read
 * @param {SettleOptions} [options]
 * @returns {Promise<T>}
 */
export async function readSettled(call, read, options) {
  for (let tries = 1; ; tries++) {
    const { page, atOnce = false } = await settle(call, options);
    const watch = watchOf(call.tabId);
    const { commits } = watch.navigations;
    watch.settled = null;
    try {
      const value = await read(page, atOnce && tries === 1);
      if (commits === watch.navigations.commits || tries === 3) return value;
    } catch (thrown) {
      if (!(thrown instanceof Unreachable) || tries === 3) throw thrown;
    }
  }
}
