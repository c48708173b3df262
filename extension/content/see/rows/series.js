// Runs of like elements among the children of one parent, or of several like parents.

import { dom } from "../../base/dom.js";
import { parentOf } from "../../base/tree.js";
import { kindOfPart, readCard } from "./cards.js";
/** @import { Sight } from "../sight.js" */
/** @import { Item } from "./grid.js" */

const NEVER_ITEMS = new Set(
  "script style template br hr option td th input label button svg img span b i code".split(" "),
);
/** The most elements that follow an item's first one and belong to it. */
const LONGEST_TAIL = 4;

export class Series {
  /** @type {string[]} */
  headings = [];
  #sight;

  /**
   * @param {string} signature The same on every page of the list.
   * @param {Item[]} items
   * @param {Sight} sight
   */
  constructor(signature, items, sight) {
    this.signature = signature;
    this.items = items;
    this.#sight = sight;
    this.holder = parentOf(items[0][0]) ?? items[0][0];
    const isHeading = (/** @type {Element | null | undefined} */ element) =>
      element && /head/i.test(element.getAttribute("class") ?? "") && !element.querySelector("h1, h2, h3");
    const isFirst = items.length > 1 && isHeading(items[0][0]) && !isHeading(items[1][0]);
    const head = isFirst
      ? items.shift()?.[0]
      : [items[0][0].previousElementSibling, this.holder.previousElementSibling].find(isHeading);
    if (head) this.headings = readCard([head], sight, 100).map(({ text }) => text);
  }

  /**
   * @param {Item} item
   * @param {number} [budget]
   */
  read(item, budget) {
    const fields = readCard(item, this.#sight, budget);
    if (fields.length < 2 || fields.length !== this.headings.length) return fields;
    return fields.map((field, column) => ({ ...field, name: this.headings[column] }));
  }
}

/**
 * What a parent is, by its own markup and that of its ancestors.
 * @param {Element} holder
 */
export function lineageOf(holder) {
  const kinds = [];
  for (let around = /** @type {Element | null} */ (holder); around && kinds.length < 3; around = parentOf(around))
    kinds.push(around === document.body || around === document.documentElement ? "page" : kindOfPart(around));
  return kinds.join("<");
}

/**
 * The patterns that two children or more share: a tag, with the class that most of them have.
 * @param {Element[]} children
 */
export function patternsAmong(children) {
  const patterns = [];
  for (const [tag, all] of Map.groupBy(children, dom.localName)) {
    if (all.length < 2 || NEVER_ITEMS.has(tag)) continue;
    /** @type {Map<string, number>} */
    const counts = new Map();
    const sample = all.slice(0, 200);
    for (const name of sample.flatMap((child) => [...child.classList])) counts.set(name, (counts.get(name) ?? 0) + 1);
    const [name, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? ["", 0];
    if (count > 1) patterns.push(`${tag} ${name}`);
    if (count < sample.length * 0.8 || count < 2) patterns.push(tag);
  }
  return patterns;
}

/**
 * The children that fit a pattern or are built like those that do, each with the elements that regularly follow it.
 * @param {Element[]} children
 * @param {string} pattern
 * @returns {Item[]}
 */
export function itemsAmong(children, pattern) {
  const [tag, name] = pattern.split(" ");
  const fits = (/** @type {Element} */ child) =>
    dom.localName(child) === tag && (!name || child.classList.contains(name));
  const build = (/** @type {Element} */ child) =>
    [child.localName, ...[...child.children].map((part) => kindOfPart(part))].join();
  const model = children.find(fits);
  if (!model) return [];
  const usual = model.childElementCount > 1 ? build(model) : "";
  /** @type {Item[]} */
  const items = [];
  for (const child of children) {
    if (fits(child) || (usual && build(child) === usual)) items.push([child]);
    else items.at(-1)?.push(child);
  }
  const inner = items.length > 1 ? items.slice(0, -1) : items;
  const tailed = inner.filter((item) => item.length > 1);
  const longest = tailed.reduce((most, item) => Math.max(most, item.length), 1);
  const isRegular = items.length > 1 && tailed.length >= inner.length * 0.8 && longest <= LONGEST_TAIL + 1;
  return items.map((item) => item.slice(0, isRegular ? longest : 1));
}

/**
 * The children that are drawn, in the order shown.
 * @param {ParentNode} holder
 */
export function drawnChildren(holder) {
  const children = [...holder.children].filter(
    (child) => dom.isVisible(child) || dom.style(child).display === "contents",
  );
  if (children.length < 2) return children;
  const style = dom.style(children[1]);
  const isReversed = holder instanceof Element && dom.style(holder).flexDirection === "column-reverse";
  if (!isReversed && style.position !== "absolute" && style.transform === "none") return children;
  const across = style.direction === "rtl" ? -1 : 1;
  return children
    .map((child) => ({ child, box: dom.box(child) }))
    .sort((a, b) => Math.round(a.box.top - b.box.top) || (a.box.left - b.box.left) * across)
    .map(({ child }) => child);
}
