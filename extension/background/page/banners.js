// Tells what a page says about what was just done from the banners that always stand on it.

/** @import { PageMessage } from "../../content/base/notices.js" */

const MOST_BANNERS = 200;

export class Banners {
  /** What pages have shown on arrival, when nothing had been sent. @type {Set<string>} */
  #known = new Set();
  /** What this page and the one before it showed on arrival. @type {Set<string>} */
  #onThisPage = new Set();
  /** @type {Set<string>} */
  #onLastPage = new Set();
  #hasSent = false;
  /** Whether this page came after something was sent, so that it may say how that went. */
  #isAnswer = false;

  /** @param {string} method */
  onRequest(method) {
    this.#hasSent ||= !["GET", "HEAD", "OPTIONS"].includes(method);
  }

  /** What was sent before a new step has had its answer. */
  onStep() {
    this.#hasSent = false;
  }

  onCommitted() {
    this.#onLastPage = this.#onThisPage;
    this.#onThisPage = new Set();
    this.#isAnswer = this.#hasSent;
  }

  /** @param {PageMessage} message */
  isNews({ text, urgent, onArrival }) {
    if (!onArrival) return true;
    this.#onThisPage.add(text);
    if (this.#isAnswer) return !this.#known.has(text);
    if (this.#known.size < MOST_BANNERS) this.#known.add(text);
    return urgent && !this.#onLastPage.has(text);
  }
}
