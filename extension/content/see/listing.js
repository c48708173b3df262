// Turns blocks into a snapshot's lines.

import { markFrame } from "../base/handles.js";
import { cut, fold, hasWords, NAME_LIMIT, tidy, withoutColon } from "../base/text.js";
import { asDrawn } from "./blocks.js";
import { describeControl } from "./controls.js";
import { INFERRED_ROLES } from "./roles.js";
import { showsInSiteMenus } from "./site-menus.js";
import { ROW_TEXT } from "./tables.js";
/** @import { FrameMark } from "../base/handles.js" */
/** @import { Block, Sighting } from "./blocks.js" */
/** @import { Sight } from "./sight.js" */

export const LINE_LIMIT = 300;

/** @typedef {Protocol.Line | FrameMark} OutlineItem */

/** Takes blocks until a limit is reached. */
export class Listing {
  /** @type {OutlineItem[]} */
  items = [];
  controls = 0;
  characters = 0;
  /** The controls that were read and did not fit. */
  overflow = 0;
  full = false;
  #isInMenus = false;
  #ownCharsLeft;
  #here = { origin: location.origin, anchors: `${location.origin}${location.pathname}#` };

  /**
   * @param {Sight} sight
   * @param {number} limit
   * @param {number} maxChars
   * @param {number} [ownChars] A limit for what stands outside the site's menus.
   */
  constructor(sight, limit, maxChars, ownChars = Infinity) {
    this.#ownCharsLeft = ownChars;
    this.sight = sight;
    this.limit = limit;
    this.maxChars = maxChars;
  }

  /**
   * @param {Block} block
   * @param {number} [from] How many of its controls to leave out.
   */
  add(block, from = 0) {
    const { characters } = this;
    if (
      characters >= this.maxChars ||
      this.#ownCharsLeft <= 0 ||
      (this.controls >= this.limit && block.controls.length > 0)
    )
      this.full = true;
    const sightings = this.full ? [] : block.controls.slice(from, from + this.limit - this.controls);
    this.overflow += block.controls.length - from - sightings.length;
    if (this.full) return false;
    const begin = block.look !== null && showsInSiteMenus(block.look);
    if (begin !== this.#isInMenus) this.items.push({ kind: "menus", begin });
    this.#isInMenus = begin;
    if (block.frame) this.items.push(markFrame(block.frame));

    if (block.note) this.items.push({ kind: "boundary", text: block.note });

    const controls = sightings.map(({ element, role, text }) => describeControl(element, role, this.sight, text));
    const rest = restOfName(block, controls);
    const text =
      !rest && (block.level || block.tabular || saysMoreThan(block, sightings, controls)) ? textOf(block) : "";
    const previous = this.items.at(-1);
    if (!text && previous?.kind === "text" && controls.length > 0 && isLabelOf(previous.text, controls[0]))
      this.items.pop();
    if (text) this.items.push(block.level ? { kind: "heading", level: block.level, text } : { kind: "text", text });
    this.characters += text.length + rest.length + 1;
    for (const control of controls) {
      if (repeatsLink(this.items.at(-1), control)) continue;
      this.items.push({ kind: "control", control, nested: text !== "" && !block.level });
      if (rest && control === controls[0]) this.items.push({ kind: "text", text: rest });
      this.characters += renderedLength(control, this.#here);
    }
    if (!this.#isInMenus) this.#ownCharsLeft -= this.characters - characters;
    this.controls += controls.length;
    this.full = this.overflow > 0;
    return !this.full;
  }
}

/**
 * A portrait and a name often lead to the same place.
 * @param {OutlineItem | undefined} item
 * @param {Protocol.Control} link
 */
function repeatsLink(item, { name, href }) {
  const isAddress = /^https?:[^#]*$/.test(href ?? "");
  return isAddress && item?.kind === "control" && item.control.href === href && item.control.name === name;
}

/** @param {Block} block */
export function textOf(block) {
  if (block.cells) return rowLine(block.cells);
  // A heading's permalink sign is no part of it.
  if (block.level) return tidy(block.text, LINE_LIMIT).replace(/\s*[¶§]$/, "");
  // Buttons at the end of a line are no part of its sentence, and follow on lines of their own.
  let { text } = block;
  for (const { role, text: own, end } of block.worded ? block.controls.toReversed() : []) {
    if (role !== "button" || (own && text.slice(end).trim())) break;
    if (own) text = text.slice(0, text.lastIndexOf(own.trim(), end));
  }
  return asDrawn(text, LINE_LIMIT);
}

/**
 * A row that is too long loses the ends of its longest cells, and none of its columns.
 * @param {string[]} cells
 */
function rowLine(cells) {
  const filled = cells.slice(0, cells.findLastIndex(Boolean) + 1);
  const long = filled.filter((cell) => cell.length > 40).length;
  const short = filled.reduce((sum, cell) => sum + (cell.length > 40 ? 0 : cell.length), 0);
  const share = Math.max(40, Math.floor((ROW_TEXT - short) / long));
  const spaced = filled.map((cell) => (cell ? ` ${cut(cell, share)} ` : " "));
  return cut(spaced.join("|").trim(), ROW_TEXT * 3);
}

/**
 * Where a control holds all of a long text, its name is the start of that, and this is the rest.
 * @param {Block} block
 * @param {Protocol.Control[]} controls
 */
function restOfName(block, [first]) {
  if (block.worded || block.level || block.cells || !first?.name.endsWith("…")) return "";
  const text = tidy(block.text, NAME_LIMIT + LINE_LIMIT);
  const start = first.name.slice(0, -1);
  return text.length > first.name.length && text.startsWith(start)
    ? `…${text.slice(start.lastIndexOf(" ") + 1 || start.length)}`
    : "";
}

/**
 * @param {string} text
 * @param {Protocol.Control} control
 */
function isLabelOf(text, { role, name }) {
  return role !== "link" && role !== "button" && !INFERRED_ROLES.has(role) && withoutColon(text) === withoutColon(name);
}

/**
 * Whether the block's text holds anything that the lines of its controls do not.
 * @param {Block} block
 * @param {Sighting[]} sightings
 * @param {Protocol.Control[]} controls
 */
function saysMoreThan(block, sightings, controls) {
  if (block.worded) return controls.length !== 1 || !isLabelOf(tidy(block.text, LINE_LIMIT), controls[0]);
  return sightings.some(({ text }, index) => {
    const { name, value } = controls[index];
    if (text === name || !hasWords(text)) return false;
    const shown = fold(text.slice(0, 2000)).replaceAll(" ", "");
    const told = fold(`${name}${value ?? ""}`).replaceAll(" ", "");
    if (name.endsWith("…") || value?.endsWith("…")) return shown.length > told.length * 1.5 && shown.length < 1900;
    if (told.includes(shown)) return false;
    const rest = shown.replace(told.replace("×", ""), "");
    return hasWords(rest) || rest.includes("~~");
  });
}

/**
 * @param {Protocol.Control} control
 * @param {{origin: string, anchors: string}} here How the addresses begin that are shown shortened.
 */
function renderedLength({ role, name, href = "", value, options, states, problem }, { origin, anchors }) {
  const address =
    href.length - (href.startsWith(anchors) ? anchors.length - 1 : href.startsWith(origin) ? origin.length : 0);
  return (
    12 +
    role.length +
    name.length +
    Math.min(address, 200) +
    (value?.length ?? 0) +
    (problem?.length ?? 0) +
    `${options}${states}`.length
  );
}
