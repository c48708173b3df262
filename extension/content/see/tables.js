// Tables and grids as they are drawn: which column a cell stands in, and under which header.

import { dom } from "../base/dom.js";
import { closest } from "../base/queries.js";
import { isAmount, NAME_LIMIT, tidy } from "../base/text.js";
import { closestWhere, parentOf, precedes } from "../base/tree.js";
import { FIELDS } from "./forms.js";
import { sortedByClass } from "./identifiers.js";
import { OPAQUE_TAGS } from "./roles.js";
import { visibleText } from "./sight.js";
/** @import { Sight } from "./sight.js" */

export const CELLS = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
export const ROWS = "tr, [role=row]";
export const TABLES = "table, [role=table], [role=grid], [role=treegrid]";
export const ROW_TEXT = 600;
const MOST_COLUMNS = 100;

/**
 * Tells a row of data from a table that lays out the page.
 * @param {Element} element
 * @param {string} tag
 * @param {string} declared
 * @param {Sight} sight
 */
export function isDataRow(element, tag, declared, sight) {
  if ((tag !== "tr" && declared !== "row") || element.querySelector("table, iframe, h1, h2, h3")) return false;
  const text = element.textContent ?? "";
  if (text.length <= ROW_TEXT || isUnderHeaders(element, sight)) return true;
  return text.length < ROW_TEXT * 10 && text.replace(/\s+/g, " ").length <= ROW_TEXT;
}

/**
 * @param {Element} row
 * @param {Sight} sight
 */
export function isUnderHeaders(row, sight) {
  const table = closest(row, TABLES);
  return table !== null && sight.once(headerCells, table).length > 1;
}

/** Takes the texts of a row's cells as they are read, and puts each in its column. */
export class Row {
  /** @type {Map<Element, string>} */
  #texts = new Map();

  /**
   * @param {Element} element
   * @param {Sight} sight
   */
  constructor(element, sight) {
    this.element = element;
    this.sight = sight;
  }

  /**
   * Whether an element in the row is one of its cells. In a row that declares none, its children are.
   * @param {Element} element
   * @param {string} tag
   * @param {string} declared
   */
  isCell(element, tag, declared) {
    if (tag === "td" || tag === "th" || /cell$|header$/.test(declared)) return true;
    return element.parentElement === this.element && !OPAQUE_TAGS.has(tag) && !element.querySelector(CELLS);
  }

  /**
   * @param {Element} cell
   * @param {string} text
   */
  add(cell, text) {
    const sorted = cell.matches("th, [role=columnheader], thead td") ? sortOf(cell) : "";
    const level = this.#texts.size === 0 && dom.hasAttribute(this.element, "aria-level") && levelOf(this.element);
    const notes = (sorted && ` (sorted ${sorted})`) + (level ? ` (level ${level})` : "");
    this.#texts.set(cell, text.replaceAll("|", "\\|") + notes);
  }

  /** A cell that spans rows is repeated in each, and one that spans columns is followed by empty ones. */
  cells() {
    const { element, sight } = this;
    const table = closest(element, TABLES);
    if (!table || !sight.once(hasSpans, table) || this.#texts.size === 0) return [...this.#texts.values()];
    const slots = element.localName === "tr" ? slotsOf(element, sight) : placeCells([...this.#texts.keys()], []);
    return Array.from(slots, (slot) =>
      slot?.leads ? (this.#texts.get(slot.cell) ?? visibleText(slot.cell, sight, 60).replaceAll("|", "\\|")) : "",
    );
  }

  /** Whether the rule of a Markdown table belongs under it. */
  get endsHeader() {
    const table = closest(this.element, TABLES);
    const last = table && this.sight.once(headerCells, table).at(-1);
    return Boolean(last && this.#texts.has(last));
  }
}

/**
 * How far an item or a row of a tree is indented. Undefined at the top level.
 * @param {Element} item
 */
export function levelOf(item) {
  const around = (/** @type {string} */ role) => {
    let count = 0;
    const tree = closestWhere(parentOf(item), (outer) => {
      if (outer.role === role) count++;
      return outer.role === "tree";
    });
    return tree ? count : 0;
  };
  // The items below one stand either inside it, or in a group beside it.
  const level = Math.min(parseInt(item.ariaLevel ?? "") || 1 + Math.max(around("treeitem"), around("group")), 99);
  return level > 1 ? level : undefined;
}

/** @param {Element} header */
function sortOf(header) {
  const told = header.getAttribute("aria-sort");
  if (told) return /^(?:a|de)scending$/.test(told) ? told : "";
  return (
    sortedByClass(header.getAttribute("class")) ||
    sortedByClass(header.firstElementChild?.getAttribute("class") ?? "") ||
    sortedByArrow(header)
  );
}

/**
 * An arrow counts if the header is one for sorting, and no other in its row has one.
 * @param {Element} header
 */
function sortedByArrow(header) {
  const arrowsIn = (/** @type {Element} */ part) =>
    [...part.querySelectorAll("svg, i")].flatMap(
      (icon) => /(?:triangle|caret|arrow|chevron)-?(up|down)\b/.exec(icon.getAttribute("class") ?? "")?.[1] ?? [],
    );
  const [arrow] = arrowsIn(header);
  if (
    !arrow ||
    arrowsIn(header.parentElement ?? header).length > 1 ||
    !/sort|order/i.test(header.outerHTML.slice(0, 500))
  )
    return "";
  return arrow === "up" ? "ascending" : "descending";
}

/** @param {Element} table */
function hasSpans(table) {
  return table.querySelector("[rowspan], [colspan], [aria-colspan], [aria-colindex]") !== null;
}

/** One column of one row. @typedef {{cell: Element, leads: boolean, rowsLeft: number} | undefined} Slot */

/**
 * @param {Element} row
 * @param {Sight} sight
 */
function slotsOf(row, sight) {
  const { known, spansRows } = sight.once(slotsInSection, row.parentElement ?? row);
  const unknown = [];
  let above = /** @type {Element | null} */ (row);
  for (; above && !known.has(above); above = spansRows ? above.previousElementSibling : null) unknown.push(above);
  let slots = (above && known.get(above)) ?? [];
  for (const next of unknown.reverse()) {
    const cells = [...next.children].filter((cell) => cell.matches(CELLS) && cell.checkVisibility());
    slots = placeCells(cells, slots);
    known.set(next, slots);
  }
  return slots;
}

/** @param {Element} section */
function slotsInSection(section) {
  return {
    known: /** @type {Map<Element, Slot[]>} */ (new Map()),
    spansRows: section.querySelector("[rowspan]") !== null,
  };
}

/**
 * @param {Element[]} cells
 * @param {Slot[]} above
 */
export function placeCells(cells, above) {
  const slots = Array.from(above, (slot) => (slot?.rowsLeft ? { ...slot, rowsLeft: slot.rowsLeft - 1 } : undefined));
  while (slots.length > 0 && !slots.at(-1)) slots.pop();
  let column = 0;
  let lastIndex = 0;
  for (const cell of cells) {
    const index = Number(cell.getAttribute("aria-colindex"));
    // A wide grid draws only some of its columns, so only a short gap stands for empty cells.
    if (index > lastIndex + 1 && index - lastIndex < 10) column += index - lastIndex - 1;
    while (slots[column]) column++;
    const { colSpan = Number(cell.getAttribute("aria-colspan")), rowSpan = 1 } = /** @type {HTMLTableCellElement} */ (
      cell
    );
    const width = Math.min(colSpan || 1, MOST_COLUMNS);
    for (let part = 0; part < width; part++)
      slots[column++] = { cell, leads: part === 0, rowsLeft: (rowSpan || Infinity) - 1 };
    lastIndex = (index || lastIndex + 1) + width - 1;
  }
  return slots;
}

/**
 * The cells of the rows that head a table.
 * @param {Element} table
 * @returns {Element[]}
 */
function headerCells(table) {
  if (!(table instanceof HTMLTableElement))
    return [...table.querySelectorAll("[role=columnheader], thead th")].slice(0, 300);
  const cells = [];
  for (let index = 0, row; index < 5 && (row = table.rows.item(index)); index++) {
    const own = [...row.cells];
    const heads =
      own.some(isHeader) &&
      own.every((cell) => isHeader(cell) || cell.matches(":empty") || (cell === own[0] && !cell.textContent?.trim()));
    if (!heads && row.parentElement !== table.tHead) break;
    if (own.length > 1) cells.push(...own);
  }
  return cells;
}

/** @param {Element} cell */
function isHeader(cell) {
  return cell.matches("th:not([scope=row]), [role=columnheader]");
}

/**
 * The headers of the cell that an element stands in.
 * @param {Element} element
 * @param {Sight} sight
 */
export function headersOf(element, sight) {
  const cell = closestWhere(element, (around) => around.matches(CELLS));
  const table = closest(cell, TABLES);
  const row = closest(cell, ROWS);
  if (!cell || !table || !row || row.querySelector("table")) return { column: "", row: "" };
  const { x, width } = cell.getBoundingClientRect();
  const over = sight
    .once(columnHeaders, table)
    .filter(({ header, left, right }) => header !== cell && left <= x + width / 2 && x + width / 2 < right);
  // A form may put two pairs of a header and a field into one row.
  const titles = [...row.querySelectorAll("th, [role=rowheader]")];
  const title = titles.findLast((one) => precedes(one, cell)) ?? titles[0];
  const isTitle = title && title !== cell && !sight.once(headerCells, table).includes(title);
  return {
    column: tidy(over.map(({ text }) => text).join(" "), NAME_LIMIT),
    row: isTitle ? visibleText(title, sight, 60).replace(/\s*[:*]+$/, "") : "",
  };
}

/**
 * Each header with its place. Going by place serves spans, pinned columns and a header in a table of its own alike.
 * @param {Element} table
 * @param {Sight} sight
 */
function columnHeaders(table, sight) {
  let headers = sight.once(headerCells, table);
  if (headers.length === 0) headers = headersApart(table, sight) ?? plainHeaders(table);
  return headers.map((header) => {
    const { left, right } = header.getBoundingClientRect();
    return { header, left, right, text: visibleText(header, sight, 60).replace(/[\s▲▼↑↓⇅:*]+$/, "") };
  });
}

/**
 * A header that stays in place while the rows scroll is often a table of its own, just before theirs.
 * @param {Element} table
 * @param {Sight} sight
 */
function headersApart(table, sight) {
  const before = table.previousElementSibling ?? table.parentElement?.previousElementSibling;
  const head = before?.matches("table") ? before : before?.querySelector("table");
  return head && !head.querySelector("tbody td") ? sight.once(headerCells, head) : null;
}

/**
 * A first row of plain cells heads a table of three columns or more if it has words in it, and no fields.
 * @param {Element} table
 */
function plainHeaders(table) {
  const cells = [...(table.querySelector(ROWS)?.children ?? [])];
  const isWorded = (/** @type {Element} */ cell) =>
    !cell.querySelector(FIELDS) && !isAmount(cell.textContent?.trim() ?? "");
  return cells.length > 2 && cells.every(isWorded) ? cells : [];
}
