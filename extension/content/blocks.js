// Reads a page as blocks: each a line of text, a heading or a table row, with the controls that stand in it.
// Snapshots, searches and surveys are all made from these, so they agree on what the page holds.

const BLOCK_CONTROLS = 12;
const BLOCK_TEXT = 200_000;
const ROW_TEXT = 600;
const CONTROL_SELECTOR = `a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable=true],
  ${[...CONTROL_ROLES].map((role) => `[role=${role}]`).join()}`;

/** @typedef {{element: Element, role: string, look: Look, text: string}} Sighting */

class Block {
  /** All its text, that of its controls included. */
  text = "";
  /** Whether any words stand outside controls and labels. */
  worded = false;
  /** A heading's level, or 0. */
  level = 0;
  /** @type {string[] | null} */
  cells = null;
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
 * @property {boolean} inert
 * @property {boolean} joined Whether everything here stays in one block.
 * @property {"" | "block" | "space" | "cell"} ends What the element's end does.
 */

class BlockReader {
  #sight;
  #take;
  #block = new Block();
  #stopped = false;
  #marked = false;
  #cell = { start: 0, controls: 0, worded: false };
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
    const outside = { look, control: null, labelling: false, inert, joined: false, ends: "" };
    const stop = walkTree(root, outside, {
      enter: (element, tag, outer) => (element !== root && this.omitted.includes(element) ? null : this.#enter(element, tag, outer)),
      text: (node, place) => this.#addText(node, place),
      leave: (place) => this.#leave(place),
      done: () => this.#stopped,
    });
    this.#flush();
    return stop;
  }

  #flush() {
    const block = this.#block;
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
    const look = this.#sight.inside(element, tag, outer.look);
    const breaks = look !== null && (!look.inline || tag === "br");
    if (breaks && !outer.joined) this.#flush();
    else if (breaks) this.#addSpace(outer);
    if (element === this.mark) this.#marked = true;
    if (OPAQUE_TAGS.has(tag)) return this.#addField(element, tag, look, outer);
    if (!look) return null;
    if (tag === "iframe" || tag === "frame") return this.#addFrame(look, outer);

    /** @type {Place} */
    const place = {
      look,
      control: outer.control,
      labelling: outer.labelling,
      inert: outer.inert || dom.hasAttribute(element, "inert"),
      joined: outer.joined,
      ends: !breaks ? "" : outer.joined ? "space" : "block",
    };
    const declared = declaredRole(element);
    if (breaks) this.#shapeBlock(element, tag, declared, place);
    if (tag === "label") place.labelling = this.#labelsListedControl(/** @type {HTMLLabelElement} */ (element));
    if (tag === "img" && look.shown) this.#addPicture(look, place);
    if (declared === "listbox" && look.shown && !place.inert && element.matches("[aria-label], [aria-labelledby]")) this.#addControl(element, declared, look);
    const role = place.inert || !look.shown ? "" : this.#roleIn(look, tag, declared, outer);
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
    if (block.cells && (tag === "td" || tag === "th" || /cell$|header$/.test(declared))) {
      this.#cell = { start: block.text.length, controls: block.controls.length, worded: false };
      place.ends = "cell";
    } else if (place.joined) return;
    else if (/^h[1-6]$/.test(tag) || declared === "heading") {
      block.level = Math.min(6, Math.max(1, parseInt(element.getAttribute("aria-level") ?? tag.slice(1)) || 2));
      place.joined = true;
    } else if ((tag === "tr" || declared === "row") && isDataRow(element)) {
      block.cells = [];
      place.joined = true;
    }
  }

  /**
   * @param {Look} look
   * @param {string} tag
   * @param {string} declared
   * @param {Place} outer
   */
  #roleIn(look, tag, declared, outer) {
    const { element } = look;
    if (outer.labelling || (outer.control && !INFERRED_ROLES.has(outer.control.role))) return semanticRole(element, tag, declared);
    const role = controlRole(look, tag, declared);
    if (role !== "clickable" && role !== "gridcell") return role;
    // Of two controls that are one thing to a person, the real one or the outer one is enough.
    const text = element.textContent?.trim();
    if (text && outer.control?.element.textContent?.trim() === text) return "";
    const inner = element.querySelector(CONTROL_SELECTOR);
    return inner && inner.textContent?.trim() === text && this.#sight.shows(inner) ? "" : role;
  }

  /** @param {HTMLLabelElement} label */
  #labelsListedControl({ control }) {
    if (!control || control.matches("[aria-label], [aria-labelledby], meter, output, progress") || control.closest("[inert]")) return false;
    return drawnAs(control, this.#sight) !== null;
  }

  /**
   * @param {Element} element
   * @param {string} role
   * @param {Look} look
   */
  #addControl(element, role, look) {
    const control = { element, role, look, text: "" };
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
    if (!drawn || !role) return null;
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
    if (!look.shown || outer.inert || look.box.width < 3 || look.box.height < 3) return null;
    this.#flush();
    this.#block.frame = look.element;
    this.#block.startWith(look, look.element);
    this.#flush();
    return null;
  }

  /**
   * @param {Look} look
   * @param {Place} place
   */
  #addPicture(look, place) {
    const told = place.control || look.box.width < 8 || look.box.height < 8 ? "" : tidy(look.element.getAttribute("alt"), NAME_LIMIT);
    if (!told) return;
    this.#block.text += ` [image: ${told}] `;
    this.#block.startWith(look, look.element);
    this.#block.worded = this.#cell.worded = true;
  }

  /** @param {Place} place */
  #addSpace(place) {
    this.#block.text += " ";
    if (place.control) place.control.text += " ";
  }

  /**
   * @param {Text} node
   * @param {Place} place
   */
  #addText(node, place) {
    const data = dom.data(node);
    if (node === this.mark) this.#marked = true;
    if (!/\S/.test(data)) return this.#addSpace(place);
    if (!place.look || !showsText(place.look)) return;
    if (!place.joined && this.#block.text.length > BLOCK_TEXT) this.#flush();
    const block = this.#block;
    block.startWith(place.look, node);
    block.text += data;
    if (place.control) place.control.text += data;
    else if (!place.labelling) {
      block.worded ||= hasWords(data);
      this.#cell.worded = true;
    }
  }

  /** @param {Place} place */
  #leave(place) {
    const block = this.#block;
    if (place.ends === "block") this.#flush();
    else if (place.ends) this.#addSpace(place);
    if (place.ends !== "cell") return;
    const { start, controls, worded } = this.#cell;
    if (worded || block.controls.length === controls) block.cells?.push(tidy(block.text.slice(start), ROW_TEXT));
  }
}

/**
 * Tells a row of data from a table that lays out the page.
 * @param {Element} row
 */
function isDataRow(row) {
  if (row.querySelector("table, iframe, h1, h2, h3")) return false;
  const text = row.textContent ?? "";
  return text.length <= ROW_TEXT || (text.length < ROW_TEXT * 10 && text.replace(/\s+/g, " ").length <= ROW_TEXT);
}
