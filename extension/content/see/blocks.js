// Reads a page as blocks: each a line of text, a heading or a table row, with the controls that stand in it.
// Snapshots, searches and surveys are all made from these, so they agree on what the page holds.

import { dom } from "../base/dom.js";
import { areasOf } from "../base/image-maps.js";
import { closest } from "../base/queries.js";
import { hasWords, tidy, tidyLines } from "../base/text.js";
import { closestWhere, parentOf, walkTree } from "../base/tree.js";
import { Arrangement, isSpareCopy } from "./arrangement.js";
import { diffSign } from "./diffs.js";
import { isPartOf, LIST_FRAME, listedRole } from "./duplicates.js";
import { isLineNumbering } from "./editors.js";
import { describeGauge } from "./gauges.js";
import { describePicture } from "./icons.js";
import { drawnText, extend, Prose } from "./prose.js";
import { declaredRole, drawnAs, INFERRED_ROLES, OPAQUE_TAGS, semanticRole, standIn } from "./roles.js";
import { keepsSpaces, markOf, showsText } from "./sight.js";
import { isDataRow, isUnderHeaders, Row, ROW_TEXT } from "./tables.js";
/** @import { Look, Sight } from "./sight.js" */

const BLOCK_CONTROLS = 12;
export const BLOCK_TEXT = 200_000;

/** In a block's text these stand for a space, a tab and a line end that are drawn as written. All three count as spaces. */
const KEPT_SPACES = /** @type {Record<string, string>} */ ({ " ": "\u2007", "\t": "\u2003", "\n": "\u2028" });

/** `end` is where its text ends in the block's. @typedef {{element: Element, role: string, look: Look, text: string, end: number}} Sighting */

export class Block {
  /** All its text, that of its controls included. */
  text = "";
  /** Whether any words stand outside controls and labels. */
  worded = false;
  /** A heading's level, or 0. */
  level = 0;
  /** @type {string[] | null} */
  cells = null;
  /** Whether it is a row of controls that needs its line to keep them under their headers. */
  tabular = false;
  /** What Foxhand has to say at this place, such as that a list is only partly drawn. */
  note = "";
  /** @type {Sighting[]} */
  controls = [];
  /** @type {Element | null} */
  frame = null;
  /** The look of whatever comes first in it. @type {Look | null} */
  look = null;
  /** @type {Node | null} */
  firstNode = null;
  /** Whether it holds or follows the reader's mark. */
  marked = false;

  /**
   * @param {Look} look
   * @param {Node} node
   */
  startWith(look, node) {
    this.look ??= look;
    this.firstNode ??= node;
  }
}

/**
 * @typedef {object} Place Where in the page the reader is.
 * @property {Look | null} look
 * @property {Sighting | null} control The control whose name the text here belongs to.
 * @property {boolean} labelling
 * @property {boolean} muted Whether its text is given as a list's value.
 * @property {boolean} inert
 * @property {boolean} joined Whether everything here stays in one block.
 * @property {"" | "block" | "space" | "cell" | "row"} ends What the element's end does.
 */

export class BlockReader {
  #sight;
  #take;
  #block = new Block();
  #stopped = false;
  #marked = false;
  #prose = new Prose();
  #arrangement;
  /** @type {Row | null} */
  #row = null;
  /** The cell that is being read, and how much the block held before it. @type {{element: Element, start: number, controls: number} | null} */
  #cell = null;
  #startsLine = true;
  /** Blocks from this node on are `marked`. @type {Node | null} */
  mark = null;
  /** Parts of the page that are read apart. @type {Element[]} */
  omitted = [];

  /**
   * @param {Sight} sight
   * @param {(block: Block) => boolean | void} take Returns false to stop the reading.
   */
  constructor(sight, take) {
    this.#sight = sight;
    this.#take = take;
    this.#arrangement = new Arrangement(sight);
  }

  /**
   * @param {Element} root
   * @returns {Node | null} Where the reading stopped, or null at the end.
   */
  read(root) {
    const parent = parentOf(root);
    const look = this.#sight.of(parent);
    if (parent && !look) return null;
    const inert = !root.matches(":modal") && closestWhere(parent, (element) => element.hasAttribute("inert")) !== null;
    /** @type {Place} */
    const outside = { look, control: null, labelling: false, muted: false, inert, joined: false, ends: "" };
    const stop = walkTree(root, outside, {
      enter: (element, tag, outer) =>
        element !== root && this.omitted.includes(element) ? null : this.#enter(element, tag, outer),
      text: (node, place) => this.#addText(node, place),
      children: ({ look }) => this.#arrangement.childrenOf(look),
      leave: (place) => this.#leave(place),
      done: () => this.#stopped,
    });
    this.#flush();
    return stop;
  }

  #flush() {
    const block = this.#block;
    this.#prose.pause();
    this.#startsLine = true;
    if (!block.look) {
      block.text = "";
      block.level = 0;
      block.cells = null;
      return;
    }
    this.#block = new Block();
    block.marked = this.#marked;
    if (!this.#stopped && this.#take(block) === false) this.#stopped = true;
  }

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {Place} outer
   * @returns {Place | null}
   */
  #enter(element, tag, outer) {
    if (this.#arrangement.continuesRow(element))
      return this.#row && { ...outer, look: this.#sight.of(element), ends: "" };
    const look = this.#sight.inside(element, tag, outer.look);
    const declared = look ? declaredRole(element, tag) : "";
    const breaks =
      look !== null && (!look.inline || tag === "br" || declared === "row" || this.#startsCell(element, tag, declared));
    if (breaks && !outer.joined) this.#flush();
    else if (breaks) this.#addSpace(outer);
    if (element === this.mark) this.#marked = true;
    if (OPAQUE_TAGS.has(tag)) return this.#addField(element, tag, look, outer);
    if (!look || isLineNumbering(element) || isSpareCopy(look)) return null;
    if (tag === "iframe" || tag === "frame") return this.#addFrame(look, outer);

    /** @type {Place} */
    const place = {
      look,
      control: outer.control,
      labelling: outer.labelling,
      muted: outer.muted && declared !== "listbox" && declared !== "menu",
      inert: outer.inert || dom.hasAttribute(element, "inert"),
      joined: outer.joined,
      ends: !breaks ? "" : outer.joined ? "space" : "block",
    };
    const note = this.#arrangement.enter(look, declared);
    if (note && !outer.joined) this.#addApart(look, { note });
    if (breaks) this.#shapeBlock(element, tag, declared, place);
    if (tag === "label") place.labelling = this.#labelsListedControl(/** @type {HTMLLabelElement} */ (element));
    const gauge = place.control ? "" : describeGauge(look, declared);
    if (gauge) this.#addWords(` [${gauge}] `, look, element, place);
    else if (look.shown && (tag === "img" || tag === "svg" || declared === "img")) this.#addPicture(look, place);
    else if (look.shown && !dom.firstChild(element)) this.#addDrawnText(look, place);
    const role = place.inert || !look.shown ? "" : listedRole(look, tag, declared, outer);
    // What it shows is the value of the list in it.
    if (role === LIST_FRAME) return { ...place, muted: true };
    if (
      !role &&
      declared === "listbox" &&
      look.shown &&
      look.box.width > 0 &&
      !place.inert &&
      element.matches("[aria-label], [aria-labelledby]")
    )
      this.#addControl(element, declared, look);
    // A menu that opens inside its button is no part of the button's text.
    if (outer.control && (declared === "menu" || declared === "listbox")) place.control = null;
    if (!role) return place;

    if (!place.joined && this.#block.controls.length >= BLOCK_CONTROLS) this.#flush();
    const control = this.#addControl(element, role, look);
    if (role === "textbox" && !element.querySelector("input, textarea")) return null;
    // A large clickable area keeps its own lines.
    if (INFERRED_ROLES.has(role) && (element.textContent?.length ?? 0) > ROW_TEXT) return place;
    place.control = control;
    place.joined = true;
    return place;
  }

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {string} declared
   * @param {Place} place
   */
  #shapeBlock(element, tag, declared, place) {
    const block = this.#block;
    if (this.#startsCell(element, tag, declared)) {
      this.#cell = { element, start: block.text.length, controls: block.controls.length };
      place.ends = "cell";
    } else if (place.joined) return;
    else if (/^h[1-6]$/.test(tag) || declared === "heading") {
      block.level = Math.min(6, Math.max(1, parseInt(element.getAttribute("aria-level") ?? tag.slice(1)) || 2));
      place.joined = true;
    } else if (isDataRow(element, tag, declared, this.#sight)) {
      this.#row = new Row(element, this.#sight);
      place.joined = true;
      place.ends = "row";
    }
  }

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {string} declared
   */
  #startsCell(element, tag, declared) {
    return this.#row !== null && !this.#cell && this.#row.isCell(element, tag, declared);
  }

  /** @param {HTMLLabelElement} label */
  #labelsListedControl({ control }) {
    if (
      !control ||
      control.matches("[aria-label], [aria-labelledby], meter, output, progress") ||
      closest(control, "[inert]")
    )
      return false;
    return drawnAs(control, this.#sight) !== null;
  }

  /**
   * @param {Element} element
   * @param {string} role
   * @param {Look} look
   */
  #addControl(element, role, look) {
    const control = { element, role, look, text: "", end: 0 };
    this.#block.controls.push(control);
    this.#block.startWith(look, element);
    return control;
  }

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {Look | null} look
   * @param {Place} outer
   */
  #addField(element, tag, look, outer) {
    const drawn = look?.shown ? look : this.#sight.of(standIn(element, this.#sight));
    const role = drawn && !outer.inert && !element.hasAttribute("inert") ? semanticRole(element, tag) : "";
    if (!drawn || !role || isPartOf(outer.control, element, role)) return null;
    if (!outer.joined && this.#block.controls.length >= BLOCK_CONTROLS) this.#flush();
    this.#addControl(element, role, drawn);
    this.#addSpace(outer);
    return null;
  }

  /**
   * @param {Look} look
   * @param {Place} outer
   */
  #addFrame(look, outer) {
    if (look.shown && !outer.inert && look.box.width >= 3 && look.box.height >= 3)
      this.#addApart(look, { frame: look.element });
    return null;
  }

  /**
   * @param {Look} look
   * @param {Partial<Block>} content
   */
  #addApart(look, content) {
    this.#flush();
    Object.assign(this.#block, content).startWith(look, look.element);
    this.#flush();
  }

  /**
   * @param {Look} look
   * @param {Place} place
   */
  #addPicture(look, place) {
    const told = place.control && place.control.role !== "gridcell" ? "" : describePicture(look, this.#cell !== null);
    if (told) {
      this.#addWords(` [image: ${told}] `, look, look.element, place);
      this.#prose.pause();
    }
    if (look.tag === "img" && !place.inert)
      for (const area of areasOf(look.element)) this.#addControl(area, "link", look);
  }

  /**
   * @param {Look} look
   * @param {Place} place
   */
  #addDrawnText(look, place) {
    const text = place.control || look.box.width < 2 || !showsText(look) ? "" : drawnText(look.element);
    if (text) this.#addWords(text, look, look.element, place);
  }

  /** @param {Place} place */
  #addSpace(place, space = " ") {
    this.#block.text += space;
    if (place.control) place.control.text += " ";
    this.#prose.pause();
  }

  /**
   * @param {Text} node
   * @param {Place} place
   */
  #addText(node, place) {
    const { look } = place;
    const data = dom.data(node);
    if (node === this.mark) this.#marked = true;
    // Editors indent with spaces that do not break.
    const isIndent = this.#startsLine && data.startsWith("\u00a0\u00a0");
    const isSpaced = data !== " " && /^ |[\n\t]| {2}/.test(data);
    const isKept = look !== null && (isIndent || (isSpaced && keepsSpaces(look))) && showsText(look);
    const kept = (/** @type {string} */ text) =>
      isKept ? text.replace(/[ \u00a0\t\n]/g, (space) => KEPT_SPACES[space] ?? KEPT_SPACES[" "]) : text;
    if (!/\S/.test(data)) this.#addSpace(place, isKept ? kept(data) : " ");
    else if (look && showsText(look)) {
      if (!place.joined && this.#block.text.length > BLOCK_TEXT) this.#flush();
      const sign = this.#startsLine && !place.control ? diffSign(look, data) : "";
      this.#addWords(sign + kept(this.#prose.say(node, data, markOf(look), look.inPhrase)), look, node, place);
    }
    if (isKept && /\n\s*$/.test(data.slice(-40))) this.#startsLine = true;
  }

  /**
   * @param {string} text
   * @param {Look} look
   * @param {Node} node
   * @param {Place} place
   */
  #addWords(text, look, node, { control, labelling, muted }) {
    const block = this.#block;
    block.startWith(look, node);
    block.text = extend(block.text, text);
    this.#startsLine = false;
    if (control) Object.assign(control, { text: extend(control.text, text), end: block.text.length });
    else if (!labelling && !muted) block.worded ||= hasWords(text) || /^\s*[-−+]$|[✓✔✗✘]/.test(text);
  }

  /** @param {Place} place */
  #leave(place) {
    const block = this.#block;
    if (place.ends === "cell" && this.#cell) {
      const { element, start, controls } = this.#cell;
      // A cell that holds only a field or an icon keeps its place, so that the others stay under their headers.
      const role = block.controls[controls]?.role;
      this.#row?.add(
        element,
        asDrawn(block.text.slice(start), ROW_TEXT).replace(/\n\s*/g, " ") || (role ? `[${role}]` : ""),
      );
      this.#cell = null;
    } else if (place.ends === "row" && this.#row) {
      const cells = this.#row.cells();
      block.cells = cells.length > 0 ? cells : null;
      block.tabular = !block.worded && cells.length > 1 && isUnderHeaders(this.#row.element, this.#sight);
      this.#row = null;
    }
    if (place.ends === "block" || place.ends === "row") this.#flush();
    else if (place.ends) this.#addSpace(place);
  }
}

/**
 * A block's text with the line ends and the indentation that are drawn.
 * @param {string} text
 * @param {number} limit
 */
export function asDrawn(text, limit) {
  if (!/[\u2003\u2007\u2028]/.test(text)) return tidy(text, limit);
  const collapsed = text.replace(/[^\S\u2003\u2007\u2028]+/g, " ").replace(/^ /, "");
  return tidyLines(collapsed.replaceAll("\u2007", " ").replaceAll("\u2003", "\t").replaceAll("\u2028", "\n"), limit);
}
