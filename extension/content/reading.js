// Reading the page, as light Markdown unless its markup is asked for.

/** @typedef {string | FrameMark | {kind: "anchor"}} TextPiece */

/**
 * @typedef {object} Passage
 * @property {Look | null} look
 * @property {boolean} preformatted
 * @property {boolean} inRow
 * @property {number} listDepth
 * @property {{next: number} | null} numbering
 * @property {string} closing
 * @property {number} breaks The line ends that follow it.
 */

const PARAGRAPH_TAGS = new Set("p h1 h2 h3 h4 h5 h6 pre table blockquote dl section article hr".split(" "));

class MarkdownWriter {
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
  #sight;
  #options;

  /**
   * @param {Sight} sight
   * @param {{length: number, anchor: Element | null, values: boolean}} options It stops `length` after the anchor.
   */
  constructor(sight, options) {
    this.#sight = sight;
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
    const outside = { look: this.#sight.of(parentOf(root)), preformatted: false, inRow: false, listDepth: 0, numbering: null, closing: "", breaks: 0 };
    walkTree(root, outside, {
      enter: (element, tag, outer) => (element === omitted ? null : this.#enter(element, tag, outer)),
      text: (node, passage) => this.#addText(node, passage),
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
    const gap = !this.#begun ? "" : this.#breaks > 0 ? "\n".repeat(this.#breaks) : this.#space && !this.#prefix ? " " : "";
    const whole = gap + this.#prefix + text;
    this.#text += whole;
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
    const look = this.#sight.inside(element, tag, outer.look);
    if (!look) return null;
    if (isFrame(element)) {
      if (look.shown && look.box.width > 2 && look.box.height > 2) this.#addMark(markFrame(element));
      this.#breaks = 2;
      return null;
    }
    const passage = { ...outer, look, closing: "", breaks: 0 };
    if (!look.inline || tag === "br") this.#beginBlock(element, tag, passage);
    else if (look.display !== "inline" && look.display !== "contents") this.#space = true;
    if (OPAQUE_TAGS.has(tag) || tag === "img" || (!this.#options.values && isEditingHost(element, tag))) {
      const text = look.shown ? this.#standingFor(element, look) : "";
      if (text) this.#put(text);
      this.#space = true;
      this.#leave(passage);
      return null;
    }
    return passage;
  }

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {Passage} passage
   */
  #beginBlock(element, tag, passage) {
    const role = declaredRole(element);
    if (passage.inRow) {
      this.#space = true;
      if ((tag === "td" || tag === "th" || /cell$|header$/.test(role)) && passage.look?.shown) passage.closing = "|";
      return;
    }
    const isList = tag === "ul" || tag === "ol";
    const spaced = (PARAGRAPH_TAGS.has(tag) || isList) && passage.listDepth === 0;
    passage.breaks = spaced ? 2 : 1;
    this.#breaks = Math.max(this.#breaks, passage.breaks);
    if (!passage.look?.shown) return;
    if (isList) {
      passage.listDepth++;
      passage.numbering = element instanceof HTMLOListElement ? { next: element.start } : null;
    } else if (tag === "li") {
      const indent = "  ".repeat(Math.min(8, Math.max(0, passage.listDepth - 1)));
      this.#prefix = `${indent}${passage.numbering ? `${passage.numbering.next++}.` : "-"} `;
    } else if (/^h[1-6]$/.test(tag)) this.#prefix = `${"#".repeat(Number(tag[1]))} `;
    else if (tag === "blockquote") this.#prefix = "> ";
    else if ((tag === "tr" || role === "row") && isDataRow(element)) {
      this.#prefix = "| ";
      passage.inRow = true;
      const { cells, rowIndex } = /** @type {HTMLTableRowElement} */ (element);
      if (rowIndex === 0 && [...cells].every((cell) => cell.localName === "th")) passage.closing = `\n|${" --- |".repeat(cells.length)}`;
    } else if (tag === "pre") {
      this.#prefix = "```\n";
      passage.closing = "\n```";
      passage.preformatted = true;
    } else passage.preformatted = /^(?:pre|break-spaces)/.test(passage.look.style.whiteSpace);
  }

  /**
   * @param {Element} element
   * @param {Look} look
   */
  #standingFor(element, look) {
    if (element.localName === "img") {
      const told = look.box.width >= 8 && look.box.height >= 8 ? tidy(element.getAttribute("alt"), 300) : "";
      return told && `![${told}]`;
    }
    const role = semanticRole(element);
    if (role === "button") return nativeName(element, element.localName);
    if (!this.#options.values) return "";
    if (role === "checkbox" || role === "radio" || role === "switch") return checkedState(element) ? "[x]" : "[ ]";
    const value = currentValue(element, this.#sight);
    return value && `[${isSecret(element) ? "hidden" : value}]`;
  }

  /**
   * @param {Text} node
   * @param {Passage} passage
   */
  #addText(node, { look, preformatted }) {
    const { data } = node;
    if (!preformatted && !/\S/.test(data)) this.#space = true;
    else if (look && showsText(look)) {
      const seen = data.replace(UNSEEN_CHARACTERS, "");
      if (preformatted) return this.#put(seen);
      this.#space ||= /^\s/.test(seen);
      this.#put(seen.replace(/\s+/g, " ").trim());
      this.#space = /\s/.test(seen.at(-1) ?? "");
    }
  }

  /** @param {Passage} passage */
  #leave({ closing, breaks, look }) {
    if (closing === "|") {
      this.#space = true;
      this.#put(closing);
    } else if (closing && !this.#prefix) {
      this.#breaks = 0;
      this.#space = false;
      this.#put(this.#text.endsWith("\n") ? closing.slice(1) : closing);
    }
    if (breaks > 0) this.#prefix = "";
    this.#breaks = Math.max(this.#breaks, breaks);
    if (look?.display !== "inline" && look?.display !== "contents") this.#space = true;
  }
}

/**
 * At least `length` characters of this document, if it has as many.
 * @param {{scope: Protocol.NodeId | null, format: Protocol.ReadFormat, length: number, fromAnchor: boolean}} request
 * @returns {TextPiece[]}
 */
function readDocument({ scope, format, length, fromAnchor }) {
  if (format === "html") return liveMarkup(scope ? elementFor(scope) : rootElement(), length);
  const sight = new Sight();
  const modal = scope ? null : openModal(sight);
  const writer = new MarkdownWriter(sight, { length, anchor: fromAnchor && !scope && !modal ? anchorTarget() : null, values: true });
  if (modal) writer.write(modal);
  writer.write(scope ? elementFor(scope) : pageRoot(), modal);
  return writer.finish();
}
