// What an element stands for, beyond being that element. Pages reuse a row's elements for another row, and draw the same
// row anew with other elements. A ref follows the row in both cases.

import { dom } from "./dom.js";
import { closest, textIn, visitTexts } from "./queries.js";
import { parentOf, writtenParentOf } from "./tree.js";

const ITEMS = "tr, li, [role=row], [role=listitem], [role=option], [role=treeitem], [role=article]";
const PLACE_ATTRIBUTES = ["aria-rowindex", "aria-posinset", "data-index", "data-key", "data-id"];

/**
 * A row as it was when a ref was given to something in it.
 * @typedef {object} RowRecord
 * @property {Element} element
 * @property {string[]} texts Its first texts, outside buttons and fields.
 * @property {string[]} key Those that set it apart from its neighbour.
 * @property {string} place Its position by its own account, which a virtual list changes when it reuses the row.
 * @property {{element: Element, texts: string[]} | null} neighbour
 */

/**
 * @typedef {object} Identity
 * @property {string} signature Equal for an element and the twin that is drawn in its place.
 * @property {string | null} href
 * @property {RowRecord | null} row
 */

/** Remembers the rows of one reading of the page, which must not change meanwhile. */
export class Identifier {
  /** @type {Map<Element, RowRecord>} */
  #rows = new Map();
  /** @type {Map<Element, string[]>} */
  #texts = new Map();

  /**
   * @param {Element} element
   * @returns {Identity}
   */
  identify(element) {
    const href = dom.attribute(element, "href");
    const text = textIn(element).slice(0, 200);
    // An address says what a link is for.
    if (href && !/^(?:#!?$|javascript:)/.test(href))
      return { signature: `${href.slice(0, 500)} ${text}`, href, row: null };
    const row = this.#rowOf(element);
    let around = row?.element ?? writtenParentOf(element);
    for (let depth = 0; around && depth < 6 && this.#textsOf(around).length === 0; depth++)
      around = writtenParentOf(around);
    const own = ["role", "type", "name", "aria-label", "title"].map((name) =>
      dom.attribute(element, name)?.slice(0, 100),
    );
    const parts = [location.href, dom.localName(element), text, own, around && this.#textsOf(around)];
    return { signature: JSON.stringify(parts), href: null, row };
  }

  /**
   * Whether the element has come to stand for something else.
   * @param {Element} element
   * @param {Identity} was
   */
  isRecycled(element, { signature, href, row }) {
    if (href) {
      const isSame = dom.attribute(element, "href") === href;
      return !isSame && closest(element, ITEMS) !== null && !signature.endsWith(` ${textIn(element).slice(0, 200)}`);
    }
    if (!row) return false;
    const texts = this.#textsOf(row.element);
    if (placeOf(row.element) !== row.place)
      return row.texts.length === 0 ? this.identify(element).signature !== signature : `${texts}` !== `${row.texts}`;
    if (holdsAll(texts, row.key) || !row.neighbour) return false;
    // One row that changes by itself has been edited. Rows that change together have been refilled.
    const beside = [row.element.previousElementSibling, row.element.nextElementSibling];
    const { element: neighbour, texts: before } = row.neighbour;
    return (
      !neighbour.isConnected ||
      !holdsAll(this.#textsOf(neighbour), keyAgainst(before, row.texts)) ||
      beside.some((other) => other && holdsAll(this.#textsOf(other), row.key))
    );
  }

  /** @param {Element} element */
  #rowOf(element) {
    for (
      let row = /** @type {Element | null} */ (element), depth = 0;
      row && depth < 8;
      row = writtenParentOf(row), depth++
    ) {
      const known = this.#rows.get(row);
      if (known) return known;
      const twin = [row.nextElementSibling, row.previousElementSibling].find((other) => other && isAlike(other, row));
      const isItem = dom.matches(row, ITEMS);
      // Lists of one form look alike, and each shows its choice as text.
      if (!isItem && dom.matches(element, "[role=combobox]")) continue;
      if (!isItem && (!twin || dom.matches(row, "td, th, [role$=cell]"))) continue;
      const texts = this.#textsOf(row);
      const place = placeOf(row);
      if (!place && (texts.length === 0 || (row === element && !isItem && !dom.firstElementChild(row)))) continue;
      const neighbour = twin ? { element: twin, texts: this.#textsOf(twin) } : null;
      const record = { element: row, texts, key: keyAgainst(texts, neighbour?.texts ?? []), place, neighbour };
      this.#rows.set(row, record);
      return record;
    }
    return null;
  }

  /** @param {Element} element */
  #textsOf(element) {
    const known = this.#texts.get(element);
    if (known) return known;
    /** @type {string[]} */
    const texts = [];
    this.#texts.set(element, texts);
    let count = 0;
    visitTexts(element, (node) => {
      const text = dom.data(node).slice(0, 200).trim();
      if (text && !closest(parentOf(node), CHANGING_PARTS)) texts.push(text);
      return ++count < 80 && texts.length < 8;
    });
    return texts;
  }
}

const CHANGING_PARTS =
  "button, select, textarea, script, style, [role=button], [role=combobox], [contenteditable=true]";

/**
 * @param {Element} one
 * @param {Element} other
 */
function isAlike(one, other) {
  const kind = (/** @type {Element} */ row) => /^\s*[^\s\d]*/.exec(dom.attribute(row, "class") ?? "")?.[0];
  return dom.localName(one) === dom.localName(other) && (dom.matches(one, ITEMS) || kind(one) === kind(other));
}

/** @param {Element} row */
function placeOf(row) {
  const offset = /(?:^|[\s;])(?:top|transform):[^;]*/.exec(dom.attribute(row, "style") ?? "")?.[0];
  return PLACE_ATTRIBUTES.map((name) => dom.attribute(row, name)).join("") + (offset ?? "");
}

/**
 * The first text that differs from the neighbour's. A small number may only count the rows, so the next one goes with it.
 * @param {string[]} texts
 * @param {string[]} others
 */
function keyAgainst(texts, others) {
  const own = texts.filter((text, index) => text !== others[index]);
  return own.slice(0, /^\W*\d{1,3}\W*$/.test(own[0] ?? "") ? 2 : 1);
}

/**
 * @param {string[]} texts
 * @param {string[]} key
 */
function holdsAll(texts, key) {
  return key.every((text) => texts.includes(text));
}
