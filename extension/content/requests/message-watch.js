// Tells the background script of each message as it appears, since a toast may be gone by the time of the reply.

import { activity } from "../base/activity.js";
import { tellBackground } from "../base/notices.js";
import { closest, queryInside, queryPage } from "../base/queries.js";
import { cut } from "../base/text.js";
import { focusedElement, outermostOf, shadowOf } from "../base/tree.js";
import { MESSAGE_MARKS, URGENT_MARKS } from "../see/message-marks.js";
import {
  isMarkedAsError,
  MESSAGE_LIMIT,
  passagesOf,
  reasonsOf,
  refusedFieldOf,
  unmarkedMessageAt,
  withFieldName,
} from "../see/messages.js";
import { Sight } from "../see/sight.js";
import { guard } from "../input/guard.js";
import { isLoadingText } from "./indicators.js";
/** @import { PageMessage } from "../base/notices.js" */
/** @import { Passage } from "../see/messages.js" */

const MOST_FOLLOWED = 100;
/** No toast is shown for less than this. */
const LOOK_AFTER_MS = 100;
const SOUGHT = `${MESSAGE_MARKS}, [aria-invalid=true]`;

export const messageWatch = {
  /** What holds a message, or may come to. @type {Set<Element>} */
  followed: new Set(),
  /** What changed since the last look, and whether it gained content. @type {Map<Element, boolean>} */
  changed: new Map(),
  /** What was shown at the last look, by its text. @type {Map<string, Passage>} */
  shown: new Map(),
  /** Clocks and counters. @type {WeakSet<Element>} */
  tickers: new WeakSet(),
  /** Firefox's own validation has refused these. @type {Set<HTMLInputElement>} */
  refused: new Set(),
  /** Whether the last input was typing, rather than a click or Enter. */
  typing: false,
  /** Whether an action has been made in this document. */
  acted: false,
  /** The observer that has been reporting changes. Without one, the whole document is searched. @type {MutationObserver | null} */
  observer: null,
  timer: 0,

  /** Called when an action begins, before its input. What is shown by then is no answer to it. */
  beginAction() {
    this.look();
    this.acted = true;
    guard.listen(window, "input", () => (this.typing = true));
    guard.listen(window, "click", () => (this.typing = false));
    guard.listen(window, "invalid", ({ target }) => {
      if (!this.typing) this.refused.add(/** @type {HTMLInputElement} */ (target));
    });
    guard.listen(window, "keydown", (event) => (this.typing &&= /** @type {KeyboardEvent} */ (event).key !== "Enter"));
  },

  /**
   * @param {Element} element
   * @param {boolean} hasNewContent
   */
  noteChange(element, hasNewContent) {
    if (this.changed.size < 300) this.changed.set(element, hasNewContent || this.changed.get(element) === true);
    this.timer ||= setTimeout(() => this.look(), LOOK_AFTER_MS);
  },

  /** Resolves when the background script has heard of what is new. */
  async look() {
    clearTimeout(this.timer);
    this.timer = 0;
    const sight = new Sight();
    this.findCandidates(sight);
    const messages = [...this.newMessages(sight), ...this.refusals(sight)];
    if (messages.length > 0) await tellBackground({ messages });
  },

  /** @param {Sight} sight */
  findCandidates(sight) {
    for (const element of this.followed) if (!element.isConnected) this.followed.delete(element);
    if (this.observer !== activity.observer) {
      this.observer = activity.observer;
      activity.onChange = (element, hasNewContent) => this.noteChange(element, hasNewContent);
      this.follow(queryPage(SOUGHT));
    }
    for (const [element, hasNewContent] of this.changed) {
      if (!element.isConnected) continue;
      const marked = closest(element, SOUGHT);
      const unmarked = hasNewContent && this.acted ? unmarkedMessageAt(element, sight) : null;
      this.follow([marked, unmarked].filter((found) => found !== null));
      if (hasNewContent || shadowOf(element)) this.follow(queryInside(element, SOUGHT));
    }
    this.changed.clear();
  },

  /** @param {Iterable<Element>} elements */
  follow(elements) {
    let count = 0;
    for (const element of elements) {
      if (++count > MOST_FOLLOWED / 2) break;
      for (const root of element.matches("[aria-invalid=true]") ? reasonsOf(element) : [element])
        this.followed.add(root);
    }
    for (const oldest of this.followed) if (this.followed.size > MOST_FOLLOWED) this.followed.delete(oldest);
  },

  /**
   * @param {Sight} sight
   * @returns {PageMessage[]}
   */
  newMessages(sight) {
    const found = [...this.followed].map((root) => passagesOf(root, sight)).filter((passages) => passages.length > 0);
    const roots = outermostOf(found.map(([{ root }]) => root));
    const before = this.shown;
    this.shown = new Map();
    return found.flatMap((passages) => {
      const [{ root }] = passages;
      if (!roots.includes(root)) return [];
      const field = refusedFieldOf(root, sight);
      const named = (/** @type {string} */ text) => (field ? withFieldName(field, text, sight) : text);
      const fresh = passages.filter((passage) => this.isNew(passage, before.get(named(passage.text)), before));
      for (const passage of passages) this.shown.set(named(passage.text), passage);
      if (fresh.length === 0) return [];
      const text = cut(named(fresh.map((passage) => passage.text).join(" ")), MESSAGE_LIMIT);
      const urgent = Boolean(field || root.matches(URGENT_MARKS) || root.querySelector(URGENT_MARKS));
      const isError = field !== null || fresh.some(({ node }) => isMarkedAsError(node, root));
      return [{ text, urgent, isError, onArrival: !this.acted }];
    });
  },

  /**
   * @param {Passage} passage
   * @param {Passage | undefined} twin What showed the same words at the last look.
   * @param {Map<string, Passage>} before
   */
  isNew({ text, node, root }, twin, before) {
    if (isLoadingText(text)) return false;
    // Words that are written anew answer a second action, unless the page has only been drawn again around them.
    if (twin) {
      const isRewritten = twin.node !== node && ![...before.values()].some((other) => other.node === node);
      return guard.active && !this.typing && isRewritten && twin.root === root && !twin.node.isConnected;
    }
    const wording = (/** @type {string} */ words) => words.replace(/\d+/g, "");
    const counts = [...before.values()].some((other) => other.root === root && wording(other.text) === wording(text));
    if (counts && (!guard.active || this.typing || /\d:\d\d/.test(text))) this.tickers.add(root);
    return !(counts && this.tickers.has(root));
  },

  /**
   * Firefox shows its reason in a bubble that is no part of the page. A script's own check of a field shows nothing.
   * @param {Sight} sight
   * @returns {PageMessage[]}
   */
  refusals(sight) {
    const fields = [...this.refused].filter((field) => field.matches(":user-invalid") || field === focusedElement());
    this.refused.clear();
    return fields.map((field) => {
      const text = cut(withFieldName(field, field.validationMessage, sight), MESSAGE_LIMIT);
      return { text, urgent: true, isError: true, onArrival: false };
    });
  },
};
