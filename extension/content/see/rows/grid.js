// A table or an ARIA grid as rows under its headings.

import { dom } from "../../base/dom.js";
import { isAmount, NAME_LIMIT, tidy } from "../../base/text.js";
import { childElements, parentOf, walkTree } from "../../base/tree.js";
import { nameOf } from "../names.js";
import { visibleText } from "../sight.js";
import { CELLS, placeCells, ROWS } from "../tables.js";
import { readCell } from "./cell.js";
/** @import { Look, Sight } from "../sight.js" */
/** @import { Slot } from "../tables.js" */

const HEADING_CELL = "th:not([scope=row]), [role=columnheader]";
const FOOTER_ROW = "tfoot > tr";
const OUT_OF_LINE = "[colspan], [rowspan], [aria-colspan], [aria-colindex], tr > :not(td, th)";
const MOST_HEADING_ROWS = 5;

/** The elements of one row: the parts of a row with pinned columns, or a card and what belongs to it. @typedef {Element[]} Item */

export class Grid {
  /** @type {Item[]} */
  items = [];
  /** By column. @type {string[]} */
  headings = [];
  /** The heading that stands across the table above an item. @type {Map<Element, Element>} */
  #groups = new Map();
  /** What stands across the table under an item. @type {Map<Element, Element>} */
  #details = new Map();
  /** @type {Map<Element, Slot[]>} */
  #spanning = new Map();
  /** Whether each child of a row is the next column, which is read much faster. */
  #isPlain;
  #sight;

  /**
   * @param {Element} table
   * @param {Sight} sight
   */
  constructor(table, sight) {
    this.#sight = sight;
    this.holder = table;
    const rows = rowsOfGrid(table);
    const count = rows.slice(0, MOST_HEADING_ROWS + 1).findIndex((row) => !isHeadingRow(row));
    const heads = rows.splice(0, count < 0 ? MOST_HEADING_ROWS : count);
    if (heads.length === 0) heads.push(...(headingsApart(table) ?? (looksLikeHeadings(rows) ? rows.splice(0, 1) : [])));
    this.#name(heads);
    this.#isPlain = table.localName === "table" && !dom.holdsAny(table, OUT_OF_LINE);
    this.#sort(rows, dom.holdsAny(table, "[colspan], [aria-colspan]"));
    if (dom.holdsAny(table, "[rowspan]")) this.#placeSpans();
  }

  /** The same on every page of the list. */
  get signature() {
    const named = this.headings.map((heading) => heading.replace(/[\d\s]/g, "")).join("|");
    return `table ${named || this.holder.classList[0] || ""}`;
  }

  /** @param {Item[]} heads */
  #name(heads) {
    /** @type {Set<string>[]} */
    const names = [];
    /** @type {Slot[]} */
    let slots = [];
    for (const row of heads) {
      const cells = cellsOfRow(row);
      slots = placeCells(cells, slots);
      // A title across the whole table, or a row of filters, names no column.
      if (heads.length > 1 && cells.length === 1) continue;
      slots.forEach((slot, column) => slot && (names[column] ??= new Set()).add(headingText(slot.cell, this.#sight)));
    }
    this.headings = Array.from(names, (parts) => tidy([...(parts ?? [])].join(" "), NAME_LIMIT));
  }

  /**
   * @param {Item[]} rows
   * @param {boolean} hasSpans Whether a row may stand across the table.
   */
  #sort(rows, hasSpans) {
    const data = rows.filter((row) => !dom.matches(row[0], FOOTER_ROW) && !this.#repeatsHeadings(row));
    if (!hasSpans) return void (this.items = data);
    /** @type {Element | undefined} */
    let group;
    for (const row of data) {
      const [first, second] = cellsOfRow(row);
      if (!first) continue;
      const span = Number(first.getAttribute("colspan") ?? first.getAttribute("aria-colspan"));
      const last = this.items.at(-1);
      if (second || span < Math.max(2, this.headings.length - 1)) {
        this.items.push(row);
        if (group) this.#groups.set(row[0], group);
      } else if (!/\S/.test(first.textContent ?? "") || dom.holdsAny(first, "button, nav, [class*=pagin i]")) continue;
      else if (group || !last || first.localName === "th") group = first;
      else this.#details.set(last[0], first);
    }
  }

  /** @param {Item} row */
  #repeatsHeadings(row) {
    if (!dom.holdsAny(row[0], "th + th, [role=columnheader]") && !dom.matches(row[0], "thead > tr")) return false;
    const isHeading = (/** @type {Element} */ cell) => this.headings.includes(headingText(cell, this.#sight));
    return isHeadingRow(row) && cellsOfRow(row).every(isHeading);
  }

  #placeSpans() {
    /** @type {Slot[]} */
    let slots = [];
    let section = null;
    for (const item of this.items) {
      slots = placeCells(cellsOfRow(item), section === item[0].parentNode ? slots : []);
      section = item[0].parentNode;
      this.#spanning.set(item[0], slots);
    }
  }

  /**
   * @param {Item} item
   * @returns {Protocol.Field[]}
   */
  read(item) {
    /** @type {Protocol.Field[]} */
    const fields = [];
    const add = (/** @type {Element | undefined} */ cell, /** @type {string} */ place, /** @type {string} */ name) => {
      const look = cell && this.#sight.of(cell);
      if (look) fields.push(fieldOf(look, place, name));
    };
    add(this.#groups.get(item[0]), "group", "group");
    if (this.#isPlain) {
      const row = this.#sight.of(item[0]);
      const looks = childElements(item[0]).map((cell) => row && this.#sight.inside(cell, dom.localName(cell), row));
      return looks
        .filter((look) => look !== null)
        .map((look, column) => fieldOf(look, String(column), this.headings[column] ?? ""));
    }
    const slots = this.#spanning.get(item[0]) ?? placeCells(cellsOfRow(item), []);
    slots.forEach((slot, column) => slot?.leads && add(slot.cell, String(column), this.headings[column] ?? ""));
    add(this.#details.get(item[0]), "details", "details");
    return fields;
  }
}

/**
 * @param {Look} cell
 * @param {string} place
 * @param {string} name
 * @returns {Protocol.Field}
 */
function fieldOf(cell, place, name) {
  const { text, links } = readCell(cell, name !== "");
  return { place, name, text, links };
}

/**
 * Whether the table lays out a page, and its cells hold the real lists.
 * @param {Element} table
 */
export function laysOutPage(table) {
  if (dom.matches(table, "[role=presentation], [role=none]")) return true;
  return dom.holdsAny(table, "table, h1, h2") && !dom.holdsAny(table, ":scope > thead, :scope > * > tr > th + th");
}

/**
 * @param {Element} table
 * @returns {Item[]}
 */
function rowsOfGrid(table) {
  if (table instanceof HTMLTableElement) {
    const place = (/** @type {Element} */ part) => Number(part === table.tFoot) - Number(part === table.tHead);
    const sections = childElements(table).sort((a, b) => place(a) - place(b));
    const rows = sections.flatMap((part) => (dom.localName(part) === "tr" ? part : childElements(part)));
    return rows.filter((row) => dom.localName(row) === "tr" && dom.isVisible(row)).map((row) => [row]);
  }
  const rows = partsMatching(table, ROWS).map((row) => ({ row, box: dom.box(row) }));
  const drawn = rows.filter(({ box }) => box.height > 0);
  // Rows that are `display: contents` have no box.
  if (drawn.length === 0) return rows.map(({ row }) => [row]);
  const across = dom.style(table).direction === "rtl" ? -1 : 1;
  const lines = Map.groupBy(drawn, ({ row, box }) => `${isHeadingRow([row])} ${Math.round(box.top)}`);
  return [...lines.values()]
    .map((line) => ({ line, heads: Number(isHeadingRow([line[0].row])) }))
    .sort((a, b) => b.heads - a.heads || a.line[0].box.top - b.line[0].box.top)
    .map(({ line }) => line.sort((a, b) => (a.box.left - b.box.left) * across).map(({ row }) => row));
}

/**
 * The outermost matches inside an element, through shadow roots.
 * @param {Element} root
 * @param {string} selector
 */
function partsMatching(root, selector) {
  /** @type {Element[]} */
  const found = [];
  walkTree(root, true, {
    enter(element) {
      if (element === root || !dom.matches(element, selector)) return true;
      if (dom.isVisible(element) || dom.style(element).display === "contents") found.push(element);
      return null;
    },
  });
  return found;
}

/** @param {Item} row */
function cellsOfRow(row) {
  const cells = row.flatMap((part) => {
    const declared = partsMatching(part, CELLS);
    return declared.length > 0 ? declared : [...part.children].filter((child) => dom.isVisible(child));
  });
  const indexOf = (/** @type {Element} */ cell) => Number(dom.attribute(cell, "aria-colindex"));
  return cells.every(indexOf) ? cells.sort((a, b) => indexOf(a) - indexOf(b)) : cells;
}

/** @param {Item} row */
function isHeadingRow(row) {
  if (parentOf(row[0])?.localName === "thead") return true;
  const cells = cellsOfRow(row);
  const isHeading = (/** @type {Element} */ cell) => dom.matches(cell, HEADING_CELL);
  const isBlank = (/** @type {Element} */ cell) => !/\S/.test(cell.textContent ?? "");
  return (
    cells.some((cell) => isHeading(cell) && (cells.length > 1 || cell.localName !== "th")) &&
    cells.every((cell, column) => isHeading(cell) || (isBlank(cell) && (column === 0 || cells.length > 2)))
  );
}

/**
 * Headings that stay in place while the rows scroll are often a table of their own, just before that of the rows.
 * @param {Element} table
 */
function headingsApart(table) {
  let around = /** @type {Element | null} */ (table);
  for (let level = 0; around && level < 5; level++, around = around.parentElement) {
    const before = around.previousElementSibling;
    const head = before?.matches("table") ? before : before?.querySelector("table");
    const rows = head ? rowsOfGrid(head) : [];
    if (rows.length > 0) return rows.every(isHeadingRow) ? rows : null;
  }
  return null;
}

/**
 * A first row of plain cells holds headings if it alone is bold, or if it has words above a column of amounts.
 * @param {Item[]} rows
 */
function looksLikeHeadings(rows) {
  if (rows.length < 2) return false;
  const [first, ...others] = rows.slice(0, 6).map(cellsOfRow);
  const holdsAmount = (/** @type {Element | undefined} */ cell) => isAmount(cell?.textContent?.trim() ?? "");
  const isBold = (/** @type {Element} */ cell) => Number(dom.style(cell.firstElementChild ?? cell).fontWeight) >= 600;
  if (first.length < 2 || first.some((cell) => holdsAmount(cell) || dom.holdsAny(cell, "input, a"))) return false;
  if (first.every(isBold)) return !others[0].every(isBold);
  const headsAmounts = (/** @type {Element} */ cell, /** @type {number} */ column) =>
    /\p{L}/u.test(cell.textContent ?? "") && others.every((row) => holdsAmount(row[column]));
  return first.filter(headsAmounts).length > 1;
}

/**
 * @param {Element} cell
 * @param {Sight} sight
 */
function headingText(cell, sight) {
  const seen = visibleText(cell, sight, NAME_LIMIT, "[class*=sortoptions], [role=tooltip], [role=menu]");
  const text = seen.replace(/^[\s▲▼△▽↑↓⇅↕]+|[\s▲▼△▽↑↓⇅↕:*]+$/g, "");
  return text || (dom.holdsAny(cell, "input, select") ? "" : nameOf(cell, "columnheader", sight));
}
