// Works a list that the page draws: opens it, searches it or scrolls through it, clicks options and closes it.

import { Failure } from "../failure.js";
import { poll } from "../time.js";
import { CLICK } from "./action.js";
import { closePopup } from "./closing.js";
import { typeOver } from "./entering.js";
import { SHORTCUT } from "./keys.js";
import { bestMatches, noOptions, pick } from "./options.js";
/** @import { ListOption } from "../../content/input/lists.js" */

/** @import { Action } from "./action.js" */

/** How long a list may take to draw its options. A background tab's timers alone take a second. */
const OPENING_MS = 2000;
/** How long results may still take once nothing is known to be under way. */
const RESULTS_MS = 1000;
const MOST_SCREENS = 200;
const MOST_REDRAWS = 3;

export class DrawnList {
  /** Every option that it has shown, by its label. @type {Map<string, ListOption>} */
  seen = new Map();

  #action;
  #node;
  /** Whether its options show without its being opened. */
  #standing;
  /** The field that holds a search of ours. @type {Protocol.NodeId | null} */
  #searchedIn = null;
  #hasOpened = false;
  #hasClicked = false;
  /** Whether it was still open when the page had settled after a click. */
  #staysOpen = false;
  /** @type {ListOption[]} */
  #lastShown = [];

  /**
   * @param {Action} action Its receiver is the list.
   * @param {boolean} standing
   */
  constructor(action, standing) {
    this.#action = action;
    this.#node = action.node;
    this.#standing = standing;
  }

  async #options() {
    const shown = await this.#action.ask("openOptions", { node: this.#node });
    if (shown.length > 0) this.#lastShown = shown;
    for (const option of shown) this.seen.set(option.label, option);
    return shown;
  }

  /** @param {(options: ListOption[]) => boolean} isGood @param {number} ms */
  #await(isGood, ms) {
    return poll(() => this.#options(), isGood, ms, this.#action.call.signal);
  }

  #isOpen() {
    const options = this.#lastShown.slice(0, 20).map(({ node }) => node);
    return this.#action.ask("isListOpen", { node: this.#node, options });
  }

  /** @param {{clicked?: boolean}} [state] Whether the action has clicked the list already. */
  async open({ clicked = false } = {}) {
    const action = this.#action;
    const node = this.#node;
    await action.begin(node);
    // A list that closes after each choice must have done so before it is opened again.
    if (this.#hasClicked) await action.settle();
    const isOpen = this.#hasOpened
      ? await this.#isOpen()
      : (await action.ask("examineList", { node })).options.length > 0;
    this.#hasOpened = true;
    if (isOpen) return this.#options();
    if (!clicked) {
      await action.ask("noteSurroundings", { node });
      await action.click(node);
    }
    const look = async () => ({ shown: await this.#options(), search: await action.ask("searchFieldOf", { node }) });
    const { shown, search } = await poll(
      look,
      (now) => now.shown.length > 0 || now.search !== null,
      OPENING_MS,
      action.call.signal,
    );
    if (shown.length > 0) return shown;
    if (!search) await action.press("ArrowDown");
    const late = await this.#await((now) => now.length > 0, 300);
    // Thrown from here, so that the click counts as sent: what opens no list may have done something else.
    if (late.length === 0 && !search) throw noOptions();
    return late;
  }

  /**
   * Goes through a list that draws only what is in view.
   * @param {ListOption[]} shown
   * @param {(options: ListOption[]) => boolean} isEnough
   */
  async scrollThrough(shown, isEnough) {
    const seen = new Map(shown.map((option) => [`${option.label} ${option.value}`, option]));
    const scrollOn = (/** @type {boolean} */ toTop) =>
      this.#action.ask("scrollOptions", { node: shown[0].node, toTop });
    for (let screens = 0; screens < MOST_SCREENS && shown.length > 0 && !isEnough(shown); screens++) {
      if (!(await scrollOn(screens === 0))) {
        if (screens > 0) break;
        continue;
      }
      const last = shown.at(-1)?.label;
      shown = await this.#await((now) => now.length > 0 && now.at(-1)?.label !== last, 200);
      for (const option of shown) seen.set(`${option.label} ${option.value}`, option);
    }
    return { shown, seen: [...seen.values()] };
  }

  /**
   * Types a query, and waits for an exact match or else for all the results.
   * @param {Protocol.NodeId} field
   * @param {string} query
   * @param {string} text
   */
  async #search(field, query, text) {
    const action = this.#action;
    await action.prepare(async () => {
      await action.ask("focus", { node: field });
      this.#searchedIn = await typeOver(action, field, query);
    });
    await action.settle();
    return this.#await((shown) => bestMatches(shown, text).matches.length > 0, RESULTS_MS);
  }

  /**
   * The option that a text means, in view.
   * @param {string} text
   * @param {{clicked?: boolean}} [state]
   */
  async find(text, state) {
    const action = this.#action;
    const isExact = (/** @type {ListOption[]} */ options) => bestMatches(options, text).exact;
    const hasMatch = (/** @type {ListOption[]} */ options) => bestMatches(options, text).matches.length > 0;
    let shown = await action.prepare(() => this.open(state));
    const field = isExact(shown) ? null : await action.ask("searchFieldOf", { node: this.#node });
    // A search may know only the first of an option's words, or none that were asked for.
    const queries = new Set([text, text.split(/[\s,(]+/)[0], ...(hasMatch(shown) ? [""] : [])]);
    for (const query of field ? queries : []) {
      shown = await this.#search(/** @type {Protocol.NodeId} */ (field), query, text);
      if (hasMatch(shown)) break;
    }
    if (!field && !isExact(shown)) {
      await action.settle();
      shown = await this.#options();
    }
    const all = await this.scrollThrough(shown, isExact);
    const { label } = pick(hasMatch(all.seen) ? all.seen : [...this.seen.values()], text);
    const isShown = (/** @type {ListOption[]} */ options) => options.some((option) => option.label === label);
    const inView = (await this.scrollThrough(all.shown, isShown)).shown;
    return pick(
      inView.filter((option) => option.label === label),
      text,
    );
  }

  /**
   * Chooses an option, unless it is chosen already: a second click would often take the choice back.
   * @param {string} text
   * @param {{clicked?: boolean, adding?: boolean}} [state] `adding` holds down the key that adds to a choice.
   */
  async choose(text, { clicked, adding = false } = {}) {
    for (let tries = 1; ; tries++) {
      const option = await this.find(text, { clicked: clicked && tries === 1 });
      if (option.selected) return option;
      try {
        await this.click(option, adding);
      } catch (thrown) {
        // Results that came late have replaced it.
        if (thrown instanceof Failure && thrown.code === "stale_ref" && tries < MOST_REDRAWS && !this.#action.hasLeft)
          continue;
        throw thrown;
      }
      if (option.marked) await this.#restoreIfTakenBack(option);
      return option;
    }
  }

  /**
   * @param {ListOption} option
   * @param {boolean} adding
   */
  async click(option, adding) {
    await this.#action.click(option.node, { ...CLICK, modifiers: adding ? [SHORTCUT] : [] });
    this.#hasClicked = true;
    this.#staysOpen = false;
    if (this.#searchedIn?.index === this.#node.index) this.#searchedIn = null;
  }

  /** @param {ListOption} option Its mark may have meant "chosen" after all. */
  async #restoreIfTakenBack(option) {
    const now = (await this.shownAfterClick()).find(({ label }) => label === option.label);
    if (now && !now.marked && !now.selected && !(await this.#isOnFace(option))) await this.click(now, false);
  }

  /** @param {ListOption} option */
  async #isOnFace({ title }) {
    return (await this.#action.ask("listFace", { node: this.#node }))?.text.includes(title);
  }

  /** All its options if it has stayed open, as lists of several values do. */
  async shownAfterClick() {
    const action = this.#action;
    await action.settle();
    if (action.hasLeft || !(this.#standing || (await this.#isOpen()))) return [];
    this.#staysOpen = true;
    if (await this.#clearSearch()) await action.settle();
    return this.#options();
  }

  async #clearSearch() {
    const action = this.#action;
    const field = this.#searchedIn;
    this.#searchedIn = null;
    if (!field || !(await action.ask("fieldText", { node: field }))) return false;
    await action.prepare(async () => {
      await action.ask("focus", { node: field });
      await typeOver(action, field, "");
    });
    return true;
  }

  async close() {
    const action = this.#action;
    if (this.#standing || action.hasLeft || action.call.signal.aborted) return;
    if (!this.#hasClicked) await this.#clearSearch();
    await closePopup(action, () => this.#isOpen(), { way: "escape", byItself: this.#hasClicked && !this.#staysOpen });
  }
}
