// Where the order or the extent of a list on the screen is not that of its markup.

import { dom } from "../base/dom.js";
import { closest } from "../base/queries.js";
import { hasWords } from "../base/text.js";
import { childElements, hasMoreElementsThan, holds, pageRoot, shadowOf } from "../base/tree.js";
import { ROWS } from "./tables.js";
/** @import { Look, Sight } from "./sight.js" */

/** More children than this are read in the order of the markup. */
const MOST_ARRANGED = 2000;

/** Tells one walk of the page how lists are drawn. */
export class Arrangement {
  #sight;
  /** The parts of each row that lie in other containers, as with pinned columns. @type {Map<Element, Element[]>} */
  #laterParts = new Map();
  /** @type {Set<Element>} */
  #allLaterParts = new Set();
  /** The lists that have been said to be partly drawn. @type {Element[]} */
  #partial = [];

  /** @param {Sight} sight */
  constructor(sight) {
    this.#sight = sight;
  }

  /**
   * Whether the element is read with the row that it continues, and not in its own place.
   * @param {Element} element
   */
  continuesRow(element) {
    return this.#allLaterParts.size > 0 && this.#allLaterParts.has(element);
  }

  /**
   * What is inside an element in the order shown, or null where that is the order of the markup.
   * @param {Look | null} look
   * @returns {Node[] | null}
   */
  childrenOf(look) {
    if (!look || look.display === "inline") return null;
    const { element } = look;
    const parts = this.#laterParts.size > 0 && this.#laterParts.get(element);
    if (parts) return [...(this.#sorted(look) ?? element.childNodes), ...parts];
    return this.#sorted(look);
  }

  /** @param {Look} look */
  #sorted({ element, display, style }) {
    const count = dom.childElementCount(element);
    if (count < 2 || count > MOST_ARRANGED) return null;
    const isLaidOut = display.endsWith("flex") || display.endsWith("grid");
    const isReversed = isLaidOut && style.flexDirection === "column-reverse";
    if (!isLaidOut && !isPlacedByScript(element)) return null;
    const items = [...element.children];
    const areAlike = items.every((item) => item.localName === items[0].localName);
    if (!isReversed && !areAlike) return null;
    if (shadowOf(element) || [...element.childNodes].some((node) => node instanceof Text && node.data.trim()))
      return null;
    if (!isReversed && !isPlacedByScript(element)) {
      const orders = new Map(items.map((item) => [item, Number(dom.style(item).order)]));
      return new Set(orders.values()).size > 1
        ? items.sort((a, b) => Number(orders.get(a)) - Number(orders.get(b)))
        : null;
    }
    const across = style.direction === "rtl" ? -1 : 1;
    const boxes = items.map((item) => ({ item, box: dom.box(item) }));
    return boxes
      .sort((a, b) => Math.round(a.box.top - b.box.top) || (a.box.left - b.box.left) * across)
      .map(({ item }) => item);
  }

  /**
   * Call it for each element that is entered. Returns what a reader must be told about it, or "".
   * @param {Look} look
   * @param {string} declared
   */
  enter(look, declared) {
    const { element, outer, box } = look;
    if (look.faded && !outer?.faded)
      return awaitsScrolling(look) ? "a part that is transparent until it is scrolled to" : "";
    if (!look.shown || look.display === "inline") return "";
    const isTable = look.tag === "table" || /^(?:grid|treegrid|table)$/.test(declared);
    if (isTable && declared) this.#joinRows(element);
    const overflows = outer !== null && box.height > outer.box.height + 100;
    const declares = isTable || /^(?:list|listbox|tree|feed)$/.test(declared);
    if ((!overflows && !declares) || this.#partial.some((list) => holds(list, element))) return "";
    const counted = declares ? countedRows(element) : null;
    const extent = counted ?? (outer && overflows ? measuredRows(outer) : null);
    if (!extent) return "";
    this.#partial.push(counted || !outer ? element : outer.element);
    return `only ${extent.drawn} of ${counted ? "" : "about "}${extent.all} rows are drawn here; scroll for the others`;
  }

  /** @param {Element} grid */
  #joinRows(grid) {
    const rows = [...grid.querySelectorAll("[role=row]")];
    if (rows.length > MOST_ARRANGED) return;
    const placed = rows.map((row) => ({ row, box: dom.box(row) })).filter(({ box }) => box.height > 0 && box.width > 0);
    const lines = Map.groupBy(placed, ({ row, box }) => `${Math.round(box.top)} ${row.getAttribute("aria-rowindex")}`);
    const across = getComputedStyle(grid).direction === "rtl" ? -1 : 1;
    for (const line of lines.values()) {
      const column = (/** @type {Element} */ row) =>
        Number(row.querySelector("[aria-colindex]")?.getAttribute("aria-colindex"));
      const [first, ...later] = line
        .filter(({ row }) => line.length > 1 && this.#sight.shows(row))
        .sort((a, b) => column(a.row) - column(b.row) || (a.box.left - b.box.left) * across)
        .map(({ row }) => row);
      // Two months of a calendar stand side by side too, each under headers of its own.
      if (later.length === 0 || later.some((row) => row.parentElement === first.parentElement)) continue;
      if (!first.hasAttribute("aria-rowindex") && closest(first, "table") !== closest(later[0], "table")) continue;
      this.#laterParts.set(first, later);
      for (const row of later) this.#allLaterParts.add(row);
    }
  }
}

/**
 * Whether the children are rows that a script moves about, as a virtual list does.
 * @param {Element} list
 */
function isPlacedByScript(list) {
  const first = dom.firstElementChild(list);
  if (!first || !dom.hasAttribute(first, "style")) return false;
  return [first, list.lastElementChild].every((row) => {
    const style = row && dom.style(row);
    return style && (style.position === "absolute" || style.transform !== "none");
  });
}

/**
 * A carousel that loops puts copies of its first and last slides beyond the ends, and hides them from screen readers.
 * @param {Look} look
 */
export function isSpareCopy({ element, box, inline }) {
  if (inline || box.height < 40 || !dom.matches(element, "[aria-hidden=true], [inert]")) return false;
  const track = element.parentElement;
  if (!track || track.childElementCount > 100 || !element.firstElementChild || hasMoreElementsThan(element, 200))
    return false;
  const slides = childElements(track);
  const offCentre = (/** @type {Element} */ slide) => Math.abs(slides.indexOf(slide) - (slides.length - 1) / 2);
  const isOriginal = (/** @type {Element} */ slide) =>
    slide !== element &&
    Math.abs(dom.box(slide).width - box.width) < 2 &&
    Math.abs(dom.box(slide).top - box.top) < 2 &&
    (!slide.matches("[aria-hidden=true], [inert]") || offCentre(slide) < offCentre(element)) &&
    slide.innerHTML === element.innerHTML;
  return slides.some(isOriginal);
}

/** @param {Look} look */
function awaitsScrolling({ element, box, inline, style }) {
  const isSection = !inline && box.height > 40 && /static|relative/.test(style.position);
  return isSection && box.top >= innerHeight && hasWords(element.textContent ?? "");
}

/**
 * How many rows a list has by its own account, if that is more than it holds.
 * @param {Element} list
 */
function countedRows(list) {
  const told = list.getAttribute("aria-rowcount");
  const item = told ? null : list.querySelector("[aria-setsize]");
  const all = Number(told ?? item?.getAttribute("aria-setsize"));
  if (!(all > 0)) return null;
  const rows = [...list.querySelectorAll(told ? ROWS : "[aria-setsize]")];
  const drawn = new Set(rows.map((row) => row.getAttribute("aria-rowindex") ?? row)).size;
  // Some grids count their header, and some do not.
  return all > drawn + 1 ? { drawn, all } : null;
}

/**
 * How many rows a pane has room for, if most of that room is blank.
 * @param {Look} pane
 */
function measuredRows({ element: pane, style }) {
  if (!/auto|scroll/.test(style.overflowY) || pane === pageRoot() || hasMoreElementsThan(pane, 5000)) return null;
  const lengthOf = (/** @type {Element} */ part) => dom.textContent(part)?.trim().length ?? 0;
  const whole = lengthOf(pane);
  let list = pane;
  for (let inner; (inner = [...list.children].find((child) => lengthOf(child) > whole * 0.7));) list = inner;
  const rows = [...list.children].filter((row) => lengthOf(row) > 0 && row.checkVisibility());
  if (rows.length < 3 || rows.some((row) => row.localName !== rows[0].localName)) return null;
  if (
    [...pane.querySelectorAll("img, canvas, video, iframe")].some((picture) => !rows.some((row) => holds(row, picture)))
  )
    return null;
  const boxes = rows.map(dom.box);
  const height = Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
  const isMostlyBlank =
    height > pane.clientHeight * 0.7 && pane.scrollHeight - height > Math.max(pane.clientHeight, height / 2);
  return isMostlyBlank ? { drawn: rows.length, all: Math.round((rows.length * pane.scrollHeight) / height) } : null;
}
