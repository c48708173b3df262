// One look at whether the document is ready to be read. The background script keeps the time and decides.

/**
 * @typedef {object} Pulse
 * @property {{url: string, title: string, document: number}} page
 * @property {string[]} pending What is under way, by name.
 * @property {boolean} starting Whether scripts or frames may be about to draw the page. It is worth only a short wait.
 * @property {boolean} blank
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
 * @param {{afterInput?: boolean, now?: boolean}} request `afterInput` marks the end of the input. `now` does not wait.
 * @returns {Promise<Pulse>}
 */
async function takePulse({ afterInput, now }) {
  if (!now && !activity.staysOpen) await whenParsed().then(letReadyHandlersRun);
  const parsing = document.readyState === "loading" && !activity.staysOpen;
  guard.catchUp();
  if (!parsing) activity.watch();
  if (afterInput) activity.bursts = Math.min(activity.bursts, 1);
  const leaving = guard.isLeaving();
  const pending = parsing ? ["the document itself"] : [];
  const examined = !parsing && !leaving;
  if (examined && loadingIndicators().length > 0) pending.push("a loading indicator");
  if (examined && guard.awaitsTimer()) pending.push("a timer that the action started");
  if (examined && guard.active && isInTransition()) pending.push("an animation");
  return {
    page: { url: cut(location.href, 8000), title: tidy(document.title, 300), document: DOCUMENT_NUMBER },
    pending,
    starting: examined && (awaitsScripts() || awaitsFrame()),
    blank: examined && isBlank(),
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
  if (document.readyState === "complete" || (document.readyState === "interactive" && timing?.domContentLoadedEventStart !== 0)) return;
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

/** A page can clear timers that are not its own. */
function stopAwaitingReadyHandlers() {
  readyHandlersRan = Promise.resolve();
}

/** @type {WeakSet<Element>} */
const permanentIndicators = new WeakSet();

const LOADING_TEXT = /^(?:loading|please wait|chargement|cargando|wird geladen|lädt|(?:loading|fetching|searching|saving|processing)\b.{0,30}(?=\.\.\.|…))[.…\s]*$/i;

function loadingIndicators() {
  const found = [...document.querySelectorAll("[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])")];
  for (const { effect, playState } of document.getAnimations()) {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.getTiming().iterations !== Infinity) continue;
    const named = effect.target?.closest("[class*=spin i], [class*=load i], [class*=skeleton i], [id*=spin i], [id*=load i]");
    if (effect.target && named && named !== document.body && named !== document.documentElement) found.push(effect.target);
  }
  const recent = [...activity.touched].slice(-30).filter((element) => element.childElementCount < 10);
  for (const root of isLongPage() ? recent : [pageRoot()]) {
    if (!/load|wait|charg|carg|laden|lädt|\.\.\.|…/i.test(root.textContent ?? "")) continue;
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let count = 0, text; count < 2000 && (text = texts.nextNode()); count++) {
      const data = dom.data(/** @type {Text} */ (text));
      const holder = data.length < 200 && LOADING_TEXT.test(data.trim()) ? text.parentElement : null;
      if (holder && !holder.closest("a, code, pre, th, option")) found.push(holder);
    }
  }
  if (found.length === 0) return found;
  const sight = new Sight();
  return found.slice(0, 100).filter((element) => {
    const look = permanentIndicators.has(element) ? null : sight.of(element);
    return look?.shown && isInViewport(look.box);
  });
}

/** Whether something is sliding or fading to a new place, and will soon be there. */
function isInTransition() {
  return !document.hidden && document.getAnimations().some(({ playState, effect }) => {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
    const { endTime, localTime } = effect.getComputedTiming();
    if (!(Number(endTime) - Number(localTime) < 1000) || !movesThings(effect, /opacity|visibility|transform|translate|height|width|left|right|top|bottom|rows/i)) return false;
    return Boolean(effect.target?.textContent?.trim());
  });
}

/** Whether scripts may be about to draw the page. */
function awaitsScripts() {
  if (document.readyState === "complete" || document.scripts.length === 0) return false;
  return Boolean(window.onload) || !hasMoreElementsThan(document, 60);
}

/** Whether a frame still holds the empty document that it starts with. */
function awaitsFrame() {
  if (document.readyState === "complete") return false;
  const frames = [...document.getElementsByTagName("iframe")].slice(0, 20);
  return frames.some((frame) => frame.src.startsWith("http") && frame.loading !== "lazy" && frame.contentDocument?.URL === "about:blank" && frame.checkVisibility());
}

function isBlank() {
  const root = pageRoot();
  if (document.scripts.length === 0 || !(root instanceof HTMLElement) || hasMoreElementsThan(root, 60)) return false;
  if (root.innerText.trim() || root.querySelector("input, textarea, select, button, img, canvas, svg, video, iframe, frame")) return false;
  return visibleText(root, new Sight(), 10) === "";
}
