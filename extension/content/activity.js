// Evidence of whether the document is still changing. The background script keeps the time and decides.

const WATCHED_CHANGES = { childList: true, subtree: true, attributes: true, characterData: true };

/** Changes this close together are one burst, and a pause this long ends a run of bursts. */
const BURST_MS = 25;
const RUN_MS = 300;
/** What keeps changing for this long, without growing, is a ticker. */
const TICKER_MS = 700;
const TICKER_GAP_MS = 2500;
/** Watching ends by itself when nobody has asked for this long. */
const WATCH_MS = 60_000;

/** @typedef {{first: number, last: number, bursts: number, size: number, noise: boolean}} ChangeHistory */

const activity = {
  /** @type {MutationObserver | null} */
  observer: null,
  /** @type {WeakSet<ShadowRoot>} */
  followed: new WeakSet(),
  /** @type {WeakMap<Node, ChangeHistory>} */
  histories: new WeakMap(),
  /** @type {WeakMap<Node, number>} When each element's style attribute last changed. */
  restyled: new WeakMap(),
  /** The elements that changed or appeared since the action began. @type {Set<Element>} */
  touched: new Set(),
  askedAt: 0,
  changedAt: -Infinity,
  bursts: 0,
  mutated: false,
  /** Whether the document is one that never ends, as a stream or `document.open` makes it. */
  staysOpen: false,

  watch() {
    this.askedAt = performance.now();
    if (this.observer) return this.take(this.observer.takeRecords());
    this.observer = new MutationObserver((records) => (performance.now() - this.askedAt > WATCH_MS ? this.rest() : this.take(records)));
    this.observer.observe(document, WATCHED_CHANGES);
  },

  /** @param {ShadowRoot} root */
  follow(root) {
    if (!this.observer || this.followed.has(root)) return;
    this.followed.add(root);
    this.observer.observe(root, WATCHED_CHANGES);
  },

  rest() {
    this.observer?.disconnect();
    this.observer = null;
    this.followed = new WeakSet();
    this.touched.clear();
  },

  /** @param {Element} target */
  beginAction(target) {
    this.watch();
    closestWhere(target, (element) => void shadowOf(element));
    this.touched.clear();
    this.mutated = false;
  },

  /** @param {MutationRecord[]} records */
  take(records) {
    const now = performance.now();
    let structural = false;
    // A page can make a million changes at once; the ends of the list tell enough.
    for (const record of records.length > 400 ? [...records.slice(0, 200), ...records.slice(-200)] : records) {
      const target = record.type === "characterData" ? (record.target.parentNode ?? record.target) : record.target;
      if (record.attributeName === "style") this.restyled.set(target, now);
      if (this.isNoise(target, now) || document.head?.contains(target)) continue;
      this.mutated = true;
      const added = [...record.addedNodes].slice(0, 200).filter((node) => node instanceof Element);
      structural ||= record.type === "attributes" || added.length > 0 || record.removedNodes[0] instanceof Element;
      if (this.touched.size > 1000) continue;
      for (const element of added.length > 0 ? added : [target]) if (element instanceof Element) this.touched.add(element);
    }
    if (!structural) return;
    const pause = now - this.changedAt;
    if (pause > RUN_MS) this.bursts = 1;
    else if (pause > BURST_MS || this.bursts === 0) this.bursts++;
    this.changedAt = now;
  },

  /**
   * @param {Node} target
   * @param {number} now
   */
  isNoise(target, now) {
    const size = /** @type {Element} */ (target).childElementCount ?? 0;
    const history = this.histories.get(target);
    if (!history || now - history.last > TICKER_GAP_MS || (size > history.size && !history.noise)) {
      this.histories.set(target, { first: now, last: now, bursts: 1, size, noise: false });
      return false;
    }
    // What answers an action is no ticker, however often the action is repeated.
    if (guard.isAnsweringInput() && !history.noise) Object.assign(history, { first: now, bursts: 1 });
    else if (now - history.last > 5) history.bursts++;
    history.last = now;
    history.noise ||= history.bursts >= 3 && now - history.first > TICKER_MS;
    return history.noise;
  },

  /** Takes whatever is still changing or loading for part of the page's nature. */
  giveUp() {
    this.staysOpen = document.readyState !== "complete";
    for (const element of this.touched) {
      for (const history of [this.histories.get(element), element.parentNode && this.histories.get(element.parentNode)]) {
        if (history && performance.now() - history.last < RUN_MS) history.noise = true;
      }
    }
    for (const indicator of loadingIndicators()) permanentIndicators.add(indicator);
  },

  /**
   * Whether a script is moving the element, as far as its ancestors' style attributes tell.
   * @param {Element} element
   */
  isRestyling(element) {
    const now = performance.now();
    return closestWhere(element, (around) => now - (this.restyled.get(around) ?? -Infinity) < 50) !== null;
  },
};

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

let readyHandlersRan = false;

/**
 * Libraries such as jQuery run their "ready" handlers from a timer, which a message from the extension would overtake.
 * A hidden tab holds timers back for a second, which is too long to wait.
 */
async function letReadyHandlersRun() {
  if (readyHandlersRan || document.hidden || document.scripts.length === 0) return;
  readyHandlersRan = true;
  await new Promise((resolve) => setTimeout(resolve));
}
