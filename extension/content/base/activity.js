// Follows the changes to the document, and tells those that matter from tickers.

import { closestWhere, NOTICE_TAG, shadowOf, shadowRoots } from "./tree.js";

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

export const activity = {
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
  inputAt: -Infinity,
  changedAt: -Infinity,
  bursts: 0,
  mutated: false,
  /** Whether the document is one that never ends, as a stream or `document.open` makes it. */
  staysOpen: false,
  /** Hears of each change that is no noise. @type {((element: Element, hasNewContent: boolean) => void) | null} */
  onChange: null,

  watch() {
    this.askedAt = performance.now();
    if (this.observer) return this.take(this.observer.takeRecords());
    this.observer = new MutationObserver((records) =>
      performance.now() - this.askedAt > WATCH_MS ? this.rest() : this.take(records),
    );
    this.observer.observe(document, WATCHED_CHANGES);
    shadowRoots.onFound = (root) => this.follow(root);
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

  isAnsweringInput() {
    return performance.now() - this.inputAt < 30;
  },

  /** @param {MutationRecord[]} records */
  take(records) {
    const now = performance.now();
    let structural = false;
    // A page can make a million changes at once; the ends of the list tell enough.
    for (const record of records.length > 400 ? [...records.slice(0, 200), ...records.slice(-200)] : records) {
      const target = record.type === "characterData" ? (record.target.parentNode ?? record.target) : record.target;
      if (record.attributeName === "style") this.restyled.set(target, now);
      if ((record.addedNodes[0] ?? record.removedNodes[0])?.nodeName.toLowerCase() === NOTICE_TAG) continue;
      if (this.isNoise(target, now) || document.head?.contains(target)) continue;
      this.mutated = true;
      const added = [...record.addedNodes].slice(0, 200).filter((node) => node instanceof Element);
      structural ||= record.type === "attributes" || added.length > 0 || record.removedNodes[0] instanceof Element;
      for (const element of added.length > 0 ? added : [target]) {
        if (!(element instanceof Element)) continue;
        if (this.touched.size <= 1000) this.touched.add(element);
        this.onChange?.(element, record.addedNodes.length > 0);
      }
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
    if (this.isAnsweringInput() && !history.noise) Object.assign(history, { first: now, bursts: 1 });
    else if (now - history.last > 5) history.bursts++;
    history.last = now;
    history.noise ||= history.bursts >= 3 && now - history.first > TICKER_MS;
    return history.noise;
  },

  /** Takes whatever is still changing for a ticker. */
  giveUp() {
    this.staysOpen = document.readyState !== "complete";
    for (const element of this.touched) {
      for (const history of [
        this.histories.get(element),
        element.parentNode && this.histories.get(element.parentNode),
      ]) {
        if (history && performance.now() - history.last < RUN_MS) history.noise = true;
      }
    }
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
