// Reading the page, as light Markdown unless its markup is asked for.

import { dom } from "../base/dom.js";
import { elementFor, markFrame } from "../base/handles.js";
import { UNSEEN_CHARACTERS } from "../base/text.js";
import { isFrame, pageRoot, parentOf, rootElement, walkTree } from "../base/tree.js";
import { Arrangement, isSpareCopy } from "./arrangement.js";
import { checkedState, currentValue } from "./controls.js";
import { diffSign } from "./diffs.js";
import { describeGauge } from "./gauges.js";
import { describePicture } from "./icons.js";
import { liveMarkup, sourceOfXml } from "./markup.js";
import { nativeName } from "./names.js";
import { openModal } from "./overlays.js";
import { anchorTarget } from "./panes.js";
import { drawnText, extend, Prose } from "./prose.js";
import { declaredRole, isEditingHost, isToggleRole, OPAQUE_TAGS, semanticRole } from "./roles.js";
import { isSecret } from "./secrets.js";
import { keepsSpaces, markOf, showsText, Sight } from "./sight.js";
import { isDataRow, Row } from "./tables.js";
/** @import { TextPiece } from "./markup.js" */
/** @import { Look } from "./sight.js" */

/**
 * @typedef {object} Passage
 * @property {Look | null} look
 * @property {number} listDepth
 * @property {{next: number} | null} numbering
 * @property {"" | "cell" | "row" | "code"} ends
 * @property {number} breaks The line ends that follow it.
 */

const PARAGRAPH_TAGS = new Set("p h1 h2 h3 h4 h5 h6 pre table blockquote dl section article hr".split(" "));

export class MarkdownWriter {
  /** @type {TextPiece[]} */
  #pieces = [];
  #text = "";
  /** The characters written since the anchor, or since the top. */
  #written = 0;
  /** Line ends, a prefix and a space are held back until there is something to put after them. */
  #breaks = 0;
  #prefix = "";
  #space = false;
  #begun = false;
  #startsLine = true;
  #prose = new Prose();
  #arrangement;
  /** @type {Row | null} */
  #row = null;
  /** The text of the cell that is being read. @type {string | null} */
  #cell = null;
  #sight;
  #options;

  /**
   * @param {Sight} sight
   * @param {{length: number, anchor: Element | null, values: boolean}} options It stops `length` after the anchor.
   */
  constructor(sight, options) {
    this.#sight = sight;
    this.#arrangement = new Arrangement(sight);
    this.#options = { ...options };
  }

  /**
   * @param {Element} root
   * @param {Element | null} [omitted]
   */
  write(root, omitted = null) {
    if (!this.#sight.of(root)) return;
    if (this.#options.anchor && !this.#sight.of(this.#options.anchor)) this.#options.anchor = null;
    /** @type {Passage} */
    const outside = { look: this.#sight.of(parentOf(root)), listDepth: 0, numbering: null, ends: "", breaks: 0 };
    walkTree(root, outside, {
      enter: (element, tag, outer) => (element === omitted ? null : this.#enter(element, tag, outer)),
      text: (node, passage) => this.#addText(node, passage),
      children: ({ look }) => this.#arrangement.childrenOf(look),
      leave: (passage) => this.#leave(passage),
      done: () => !this.#options.anchor && this.#written > this.#options.length,
    });
    this.#breaks = 2;
  }

  finish() {
    return [...this.#pieces, this.#text];
  }

  /** @param {Exclude<TextPiece, string>} mark */
  #addMark(mark) {
    this.#pieces.push(this.#text, mark);
    this.#text = "";
  }

  /** @param {string} text */
  #put(text) {
    this.#startsLine = false;
    if (this.#cell !== null) {
      this.#cell = extend(this.#cell, (this.#space && this.#cell ? " " : "") + text);
      this.#space = false;
      return;
    }
    const gap = !this.#begun
      ? ""
      : this.#breaks > 0
        ? "\n".repeat(this.#breaks)
        : this.#space && !this.#prefix
          ? " "
          : "";
    const whole = gap + this.#prefix + text;
    this.#text = extend(this.#text, whole);
    this.#written += whole.length;
    this.#begun = true;
    this.#breaks = 0;
    this.#prefix = "";
    this.#space = false;
  }

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {Passage} outer
   * @returns {Passage | null}
   */
  #enter(element, tag, outer) {
    if (element === this.#options.anchor) {
      this.#addMark({ kind: "anchor" });
      this.#options.anchor = null;
      this.#written = 0;
    }
    if (this.#arrangement.continuesRow(element))
      return this.#row && { ...outer, look: this.#sight.of(element), ends: "", breaks: 0 };
    const look = this.#sight.inside(element, tag, outer.look);
    if (!look || isSpareCopy(look)) return null;
    if (isFrame(element)) {
      if (look.shown && look.box.width > 2 && look.box.height > 2) this.#addMark(markFrame(element));
      this.#breaks = 2;
      return null;
    }
    const declared = declaredRole(element, tag);
    const note = this.#arrangement.enter(look, declared);
    if (note && !this.#row) this.#putLine(`[${note}]`);
    /** @type {Passage} */
    const passage = { ...outer, look, ends: "", breaks: 0 };
    if (this.#row && this.#cell === null && this.#row.isCell(element, tag, declared)) {
      this.#cell = "";
      passage.ends = "cell";
    } else if (!this.#row && (!look.inline || tag === "br" || declared === "row"))
      this.#beginBlock(look, declared, passage);
    if (isApart(look)) this.#addSpace();
    if (OPAQUE_TAGS.has(tag) || tag === "img" || (!this.#options.values && isEditingHost(element, tag))) {
      const text = look.shown ? this.#standingFor(element, look) : "";
      if (text) this.#put(text);
      this.#addSpace();
      this.#leave(passage);
      return null;
    }
    if (!look.shown) return passage;
    const gauge = describeGauge(look, declared);
    if (gauge) this.#put(`[${gauge}]`);
    const picture = tag === "svg" || declared === "img" ? describePicture(look, this.#cell !== null) : "";
    const drawn = !element.firstChild && look.box.width >= 2 && showsText(look) ? drawnText(element) : "";
    if (picture || drawn) this.#put(picture ? `![${picture}]` : drawn);
    return passage;
  }

  #addSpace() {
    this.#space = true;
    this.#prose.pause();
  }

  /** @param {string} line */
  #putLine(line) {
    this.#breaks = Math.max(this.#breaks, 1);
    this.#put(line);
    this.#breaks = 1;
  }

  /**
   * @param {Look} look
   * @param {string} declared
   * @param {Passage} passage
   */
  #beginBlock({ element, tag, shown }, declared, passage) {
    const isList = tag === "ul" || tag === "ol";
    const spaced = (PARAGRAPH_TAGS.has(tag) || isList) && passage.listDepth === 0;
    passage.breaks = spaced ? 2 : 1;
    this.#breaks = Math.max(this.#breaks, passage.breaks);
    this.#startsLine = true;
    if (!shown) return;
    if (isList) {
      passage.listDepth++;
      passage.numbering = element instanceof HTMLOListElement ? { next: element.start } : null;
    } else if (isDataRow(element, tag, declared, this.#sight)) {
      this.#row = new Row(element, this.#sight);
      passage.ends = "row";
    } else if (tag === "li") {
      const indent = "  ".repeat(Math.min(8, Math.max(0, passage.listDepth - 1)));
      this.#prefix = `${indent}${passage.numbering ? `${passage.numbering.next++}.` : "-"} `;
    } else if (/^h[1-6]$/.test(tag)) this.#prefix = `${"#".repeat(Number(tag[1]))} `;
    else if (tag === "blockquote") this.#prefix = "> ";
    else if (tag === "pre") {
      this.#prefix = "```\n";
      passage.ends = "code";
    }
  }

  /**
   * @param {Element} element
   * @param {Look} look
   */
  #standingFor(element, look) {
    if (look.tag === "img") {
      const told = describePicture(look, this.#cell !== null);
      return told && `![${told}]`;
    }
    const role = semanticRole(element);
    if (role === "button") return nativeName(element, element.localName);
    if (!this.#options.values) return "";
    if (isToggleRole(role)) return checkedState(element) ? "[x]" : "[ ]";
    const value = currentValue(element, this.#sight);
    return value && `[${isSecret(element) ? "hidden" : value}]`;
  }

  /**
   * @param {Text} node
   * @param {Passage} passage
   */
  #addText(node, { look }) {
    const data = dom.data(node).replace(UNSEEN_CHARACTERS, "");
    const isBlank = !/\S/.test(data);
    if (!data || !look) return;
    const isKept = /\s/.test(data) && keepsSpaces(look);
    if (isBlank && !isKept) return this.#addSpace();
    if (!showsText(look)) return;
    if (isBlank) this.#prose.pause();
    const startsLine = this.#startsLine;
    const sign = startsLine && !isBlank ? diffSign(look, data) : "";
    const text = isBlank ? data : sign + this.#prose.say(node, data, markOf(look), look.inPhrase);
    if (isKept) {
      this.#put(text);
      this.#startsLine = /\n\s*$/.test(data.slice(-40)) || (isBlank && startsLine);
      return;
    }
    this.#space ||= /^\s/.test(text);
    if (text.trim()) this.#put(text.replace(/\s+/g, " ").trim());
    this.#space = /\s/.test(text.at(-1) ?? "");
  }

  /** @param {Passage} passage */
  #leave({ ends, breaks, look }) {
    if (ends === "cell" && look) {
      this.#row?.add(look.element, (this.#cell ?? "").trimEnd().replace(/\n/g, "<br>"));
      this.#cell = null;
    } else if (ends === "row" && this.#row) {
      const cells = this.#row.cells();
      if (cells.some(Boolean)) this.#putLine(`|${cells.map((cell) => (cell ? ` ${cell} |` : " |")).join("")}`);
      if (this.#row.endsHeader) this.#putLine(`|${" --- |".repeat(cells.length)}`);
      this.#row = null;
    } else if (ends === "code" && !this.#prefix) {
      this.#breaks = 0;
      this.#space = false;
      this.#put(this.#text.endsWith("\n") ? "```" : "\n```");
    }
    if (breaks > 0) {
      this.#prefix = "";
      this.#startsLine = true;
    }
    this.#breaks = Math.max(this.#breaks, breaks);
    if (look && isApart(look)) this.#addSpace();
  }
}

/**
 * Whether a space stands between the element and the text around it.
 * @param {Look} look
 */
function isApart({ display, tag, inPhrase }) {
  return tag === "br" || (display !== "inline" && display !== "contents" && !inPhrase);
}

/**
 * At least `length` characters of this document, if it has as many.
 * @param {{scope: Protocol.NodeId | null, format: Protocol.ReadFormat, length: number, fromAnchor: boolean}} request
 * @returns {TextPiece[]}
 */
export function readDocument({ scope, format, length, fromAnchor }) {
  if (format === "html") return liveMarkup(scope ? elementFor(scope) : rootElement(), length);
  const source = sourceOfXml(rootElement());
  if (source) return [source];
  const sight = new Sight();
  const modal = scope ? null : openModal(sight);
  const writer = new MarkdownWriter(sight, {
    length,
    anchor: fromAnchor && !scope && !modal ? anchorTarget() : null,
    values: true,
  });
  if (modal) writer.write(modal);
  writer.write(scope ? elementFor(scope) : pageRoot(), modal);
  return writer.finish();
}
