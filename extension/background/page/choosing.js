// Chooses from a list, native or drawn by the page, and closes what it opened.

import { Failure } from "../failure.js";
import { pause, poll } from "../time.js";
import { Action } from "./action.js";
import { framePath } from "./frames.js";
import { strokeFor } from "./keys.js";

/** @import { Call } from "../call.js" */

/** How long a list may take to draw its options. A background tab's timers alone take a second. */
const OPENING_MS = 2000;
const CLOSING_MS = 400;
const OPTIONS_NAMED = 40;
const MOST_SCREENS = 200;

/** @param {string} text */
function comparable(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/\s+/g, " ").trim().toLowerCase();
}

/**
 * The options that match best: by their whole label, by their value, or by a part of the label.
 * @param {ListOption[]} options
 * @param {string} text
 */
function bestMatches(options, text) {
  const wanted = comparable(text);
  /** @type {((option: ListOption) => boolean)[]} */
  const tests = [
    ({ label }) => label === text,
    ({ label }) => comparable(label) === wanted,
    ({ value }) => value !== "" && value === text,
    ({ label }) => wanted !== "" && comparable(label).includes(wanted),
  ];
  const level = tests.findIndex((test) => options.some(test));
  return { matches: level < 0 ? [] : options.filter(tests[level]), exact: level >= 0 && level < 3 };
}

/** @param {ListOption[]} options */
function named(options) {
  const more = options.length > OPTIONS_NAMED ? ` and ${options.length - OPTIONS_NAMED} more` : "";
  return options.slice(0, OPTIONS_NAMED).map(({ label }) => JSON.stringify(label)).join(", ") + more;
}

/**
 * @param {ListOption[]} options
 * @param {string} text
 */
function pick(options, text) {
  const { matches, exact } = bestMatches(options, text);
  const asked = JSON.stringify(text.slice(0, 200).toWellFormed());
  if (options.length === 0) throw new Failure("not_found", "The element shows no options.", "Click it, or type into it, and see what appears.");
  if (matches.length === 0) throw new Failure("not_found", `No option matches ${asked}. The options are ${named(options)}.`, "Give one of them as text.");
  if (matches.length > 1 && !exact) throw new Failure("ambiguous", `${asked} matches ${named(matches)}.`, "Give the whole label.");
  const usable = matches.find(({ disabled }) => !disabled);
  if (!usable) throw new Failure("not_actionable", `The option ${named(matches)} is disabled.`, "Choose another.");
  return usable;
}

/**
 * @param {Action} action
 * @param {Protocol.NodeId} target
 * @param {string} text One option a line.
 */
export async function choose(action, target, text) {
  const list = await action.ask("examineList", { node: target });
  const { node } = list;
  const lines = text.split("\n").map((line) => line.trim()).filter(Boolean);
  const wanted = lines.length > 0 || list.multiple ? lines : [""];
  if (list.native) {
    if (wanted.length > 1 && !list.multiple) throw new Failure("bad_argument", "The list takes one option.", "Give a single line as text.");
    const chosen = wanted.map((label) => pick(list.options, label));
    await action.aim(node);
    await action.ask("chooseNatively", { node, options: chosen.map((option) => option.node) });
    action.verify = async () => {
      const held = await action.ask("readBack", { node, expected: chosen.toSorted((a, b) => a.node.index - b.node.index).map(({ label }) => label).join(", ") });
      action.value = held?.value;
      if (held && !held.agrees) action.advise("The page changed the choice afterwards.");
    };
    return;
  }

  const drawn = new DrawnList(action, list);
  const faceBefore = await action.ask("listFace", { node });
  try {
    for (const label of wanted) await drawn.choose(label);
  } finally {
    if (!action.hasLeft && !action.call.signal.aborted) await drawn.close();
  }
  action.verify = async () => {
    action.value = (await action.ask("readBack", { node, expected: "" }))?.value || undefined;
    const isUnmoved = faceBefore !== null && faceBefore === (await action.ask("listFace", { node }));
    if (isUnmoved && !comparable(faceBefore).includes(comparable(wanted[0]))) {
      throw new Failure("not_actionable", "The option was clicked, but the list does not show it.", "See with browser_snapshot whether the page says why.");
    }
  };
}

class DrawnList {
  #action;
  #node;
  #searchable;
  /** Whether its options show without its being opened. */
  #standing;
  #filter = "";
  #hasChosen = false;
  /** @type {ListOption[]} */
  #lastShown = [];

  /**
   * @param {Action} action
   * @param {ReturnType<typeof examineList>} list
   */
  constructor(action, { node, searchable, options, standing }) {
    this.#action = action;
    this.#node = node;
    this.#searchable = searchable;
    this.#standing = standing && options.length > 0;
  }

  async #options() {
    return (this.#lastShown = await this.#action.ask("openOptions", { node: this.#node }));
  }

  /** @param {(options: ListOption[]) => boolean} isGood @param {number} ms */
  #await(isGood, ms) {
    return poll(() => this.#options(), isGood, ms, this.#action.call.signal);
  }

  async open() {
    const action = this.#action;
    const node = this.#node;
    await action.begin(node);
    const { options } = await action.ask("examineList", { node });
    if (options.length > 0) return options;
    await action.ask("noteSurroundings", { node });
    await action.click(node);
    const opened = await this.#await((shown) => shown.length > 0, this.#searchable ? 300 : OPENING_MS);
    if (opened.length > 0 || this.#searchable) return opened;
    await action.press("ArrowDown");
    return this.#await((shown) => shown.length > 0, 300);
  }

  /**
   * Goes through a list that draws only what is in view.
   * @param {ListOption[]} shown
   * @param {(options: ListOption[]) => boolean} isEnough
   */
  async scrollThrough(shown, isEnough) {
    const seen = new Map(shown.map((option) => [option.label, option]));
    const scrollOn = (/** @type {boolean} */ toTop) => this.#action.ask("scrollOptions", { node: shown[0].node, toTop });
    for (let screens = 0; screens < MOST_SCREENS && shown.length > 0 && !isEnough(shown); screens++) {
      if (!(await scrollOn(screens === 0))) {
        if (screens > 0) break;
        continue;
      }
      const last = shown.at(-1)?.label;
      shown = await this.#await((now) => now.length > 0 && now.at(-1)?.label !== last, 200);
      for (const option of shown) seen.set(option.label, option);
    }
    return { shown, seen: [...seen.values()] };
  }

  /** @param {string} text */
  async choose(text) {
    const action = this.#action;
    const hasMatch = (/** @type {ListOption[]} */ options) => bestMatches(options, text).matches.length > 0;
    let shown = await this.open();
    let seen = shown;
    if (this.#searchable && !bestMatches(shown, text).exact) {
      await action.ask("selectField", { node: this.#node });
      await action.hands.press([...text].map((character) => strokeFor(character)));
      this.#filter = text;
      await pause(30, action.call.signal);
      shown = await this.#await(hasMatch, OPENING_MS);
      if (hasMatch(shown) || seen.length === 0) seen = shown;
    } else ({ shown, seen } = await this.scrollThrough(shown, (options) => bestMatches(options, text).exact));

    const { label } = pick(seen, text);
    const isShown = (/** @type {ListOption[]} */ options) => options.some((option) => option.label === label);
    const option = pick((await this.scrollThrough(shown, isShown)).shown, label);
    // In a list of several choices, a second click would take the choice back.
    if (!(option.selected && option.toggles)) await action.click(option.node);
    this.#filter = "";
    this.#hasChosen = true;
  }

  async close() {
    if (this.#standing) return;
    const action = this.#action;
    const isOpen = () => action.ask("isListOpen", { node: this.#node, options: this.#lastShown.slice(0, 20).map(({ node }) => node) });
    const closes = async (/** @type {number} */ ms) => !(await poll(isOpen, (open) => !open, ms, action.call.signal));
    if (this.#filter) await action.hands.press([...this.#filter].map(() => strokeFor("Backspace")));
    // Escape on a list that has closed by itself would close the dialog around it.
    if (await closes(this.#hasChosen ? CLOSING_MS : 0)) return;
    await action.press("Escape");
    if (!(await closes(CLOSING_MS))) await action.click(this.#node).catch(() => action.advise("The list is still open."));
  }
}

/**
 * @param {Protocol.ListOptions} request
 * @param {Call} call
 */
export async function listOptions({ node }, call) {
  await framePath(call, node.frame);
  const action = new Action(call, node, false);
  const list = await action.ask("examineList", { node });
  let { options } = list;
  if (!list.native) {
    const drawn = new DrawnList(action, list);
    await action.run(async () => {
      ({ seen: options } = await drawn.scrollThrough(await drawn.open(), () => false));
      await drawn.close();
    });
  }
  return options.filter(({ disabled }) => !disabled).map(({ label }) => label);
}
