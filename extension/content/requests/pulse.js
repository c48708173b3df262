// One look at whether the document is ready to be read. The background script keeps the time and decides.

import { activity } from "../base/activity.js";
import { DOCUMENT_NUMBER } from "../base/handles.js";
import { requestedAt } from "../base/page-functions.js";
import { runningAnimations, textIn } from "../base/queries.js";
import { cut, tidy } from "../base/text.js";
import { hasMoreElementsThan, pageRoot } from "../base/tree.js";
import { Sight, visibleText } from "../see/sight.js";
import { movesThings } from "../find/aim.js";
import { guard } from "../input/guard.js";
import { holdBackPrintingWhileLoading, promptsNamed } from "../input/prompts.js";
import { isButtonAtWork, loadingIndicators, stopAwaitingIndicators } from "./indicators.js";
import { awaitsLateScript } from "./late-scripts.js";
import { messageWatch } from "./message-watch.js";
import { holdBackResending } from "./resending.js";

/**
 * @typedef {object} Pulse
 * @property {{url: string, title: string, document: number}} page
 * @property {string} origin
 * @property {string[]} pending What is under way, by name.
 * @property {boolean} starting Whether scripts or frames may be about to draw the page. It is worth only a short wait.
 * @property {boolean} blank
 * @property {string} [refresh] What its meta refresh says.
 * @property {number | null} requestedAt When it last asked for data; null if it may have done so unobserved.
 * @property {boolean} leaving Whether the action has set off a navigation.
 * @property {number | null} sinceChange
 * @property {number} bursts
 * @property {boolean} mutated
 * @property {boolean} heeded
 * @property {boolean} hidden
 */

/**
 * Answers once the document is parsed.
 * @param {{afterInput?: boolean, now?: boolean, answersForm?: boolean}} request `afterInput` marks the end of the input.
 *   `now` does not wait. `answersForm` says that the document came from a POST.
 * @returns {Promise<Pulse>}
 */
export async function takePulse({ afterInput, now, answersForm }) {
  if (answersForm) holdBackResending();
  holdBackPrintingWhileLoading();
  if (!now && !activity.staysOpen) await whenParsed().then(letReadyHandlersRun);
  const parsing = document.readyState === "loading" && !activity.staysOpen;
  guard.catchUp();
  if (!parsing) {
    activity.watch();
    await Promise.all([messageWatch.look(), promptsNamed()]);
  }
  if (afterInput) activity.bursts = Math.min(activity.bursts, 1);
  const leaving = guard.isLeaving();
  const pending = parsing ? ["the document itself"] : [];
  const examined = !parsing && !leaving;
  if (examined && loadingIndicators().length > 0) pending.push("a loading indicator");
  if (examined && awaitsLateScript()) pending.push("a script");
  if (examined && isButtonAtWork()) pending.push("a button that is at work");
  if (examined && guard.awaitsTimer()) pending.push("a timer that the action started");
  if (examined && guard.active && isInTransition()) pending.push("an animation");
  return {
    page: { url: cut(location.href, 8000), title: tidy(document.title, 300), document: DOCUMENT_NUMBER },
    origin: window.origin,
    pending,
    starting: examined && (awaitsScripts() || awaitsFrame()),
    blank: examined && isBlank(),
    refresh: document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content")?.slice(0, 2000),
    requestedAt: requestedAt || ("isDedicated" in globalThis || document.scripts.length === 0 ? 0 : null),
    leaving,
    sinceChange: Number.isFinite(activity.changedAt) ? performance.now() - activity.changedAt : null,
    bursts: activity.bursts,
    mutated: activity.mutated,
    heeded: guard.heeded,
    hidden: document.hidden,
  };
}

/** Resolves after `DOMContentLoaded`, which follows the deferred scripts, or when loading is given up. */
async function whenParsed() {
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (
    document.readyState === "complete" ||
    (document.readyState === "interactive" && timing?.domContentLoadedEventStart !== 0)
  )
    return;
  await new Promise((resolve) => {
    addEventListener("DOMContentLoaded", resolve, { once: true });
    document.addEventListener("readystatechange", () => document.readyState === "complete" && resolve(null));
  });
}

/** @type {Promise<unknown> | undefined} */
let readyHandlersRan;

/**
 * Libraries such as jQuery run their "ready" handlers one or two timers after the document is parsed, and a message from
 * the extension would overtake those. A hidden tab holds each timer back for a second, which is too long to wait.
 */
async function letReadyHandlersRun() {
  if (document.hidden || document.scripts.length === 0) return;
  await (readyHandlersRan ??= new Promise((resolve) => setTimeout(() => setTimeout(resolve))));
}

/** Takes whatever is still changing or loading for part of the page's nature. */
export function giveUp() {
  activity.giveUp();
  stopAwaitingIndicators();
  // A page can clear timers that are not its own.
  readyHandlersRan = Promise.resolve();
}

/** Whether something is sliding or fading to a new place, and will soon be there. */
function isInTransition() {
  return (
    !document.hidden &&
    runningAnimations().some(({ effect }) => {
      if (!(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
      const { endTime, localTime } = effect.getComputedTiming();
      if (
        !(Number(endTime) - Number(localTime) < 1000) ||
        !movesThings(effect, /opacity|visibility|transform|translate|height|width|left|right|top|bottom|rows/i)
      )
        return false;
      return textIn(effect.target) !== "";
    })
  );
}

/** Whether scripts may be about to draw the page. */
function awaitsScripts() {
  if (document.readyState === "complete" || document.scripts.length === 0) return false;
  return Boolean(window.onload) || !hasMoreElementsThan(document, 60);
}

/** Whether a frame still holds the empty document that it starts with. */
function awaitsFrame() {
  if (document.readyState === "complete") return false;
  // Firefox lays a frameset out some time after it is parsed, and until then its frames have no size.
  if (document.body?.localName === "frameset") return true;
  const frames = [...document.getElementsByTagName("iframe")].slice(0, 20);
  return frames.some(
    (frame) =>
      frame.src.startsWith("http") &&
      frame.loading !== "lazy" &&
      frame.contentDocument?.URL === "about:blank" &&
      frame.checkVisibility(),
  );
}

function isBlank() {
  const root = pageRoot();
  if (document.scripts.length === 0 || !(root instanceof HTMLElement) || hasMoreElementsThan(root, 60)) return false;
  if (
    root.innerText.trim() ||
    root.querySelector("input, textarea, select, button, img, canvas, svg, video, iframe, frame")
  )
    return false;
  return visibleText(root, new Sight(), 10) === "";
}
