// Which of a page's lists is meant: the main one, the one at a target, or the one that an earlier page had.

import { dom } from "../../base/dom.js";
import { closest } from "../../base/queries.js";
import { closestWhere, hasMoreElementsThan, holds, pageRoot, parentOf, precedes, walkTree } from "../../base/tree.js";
import { holdsWords } from "../../base/words.js";
import { openModal } from "../overlays.js";
import { NEVER_DRAWN } from "../sight.js";
import { TABLES } from "../tables.js";
import { Grid, laysOutPage } from "./grid.js";
import { drawnChildren, itemsAmong, lineageOf, patternsAmong, Series } from "./series.js";
/** @import { Sight } from "../sight.js" */
/** @import { Item } from "./grid.js" */

/** @typedef {Grid | Series} List */
/** @typedef {{list: List, score: number}} RatedList */

const SITE_FURNITURE = `nav, aside, footer, body > header, [role=navigation], [role=complementary], [role=contentinfo], [role=banner], [role=menu], [role=menubar], [role=tablist], [role=toolbar], [class*=pagina i]`;
const LIST_MARKUP = "ul, ol, dl, tbody, [role=list], [role=feed], [role=listbox], [role=rowgroup]";
const SAMPLED_ITEMS = 7;
/** In elements. Anything larger is a part of the page, and no item. */
const LARGEST_CARD = 400;

/**
 * @param {Element} root
 * @param {Sight} sight
 * @param {string} [signature] Only the lists that have it, even those of one item.
 * @returns {List[]}
 */
function listsIn(root, sight, signature) {
  /** @type {List[]} */
  const lists = [];
  /** @type {Map<string, Item[]>} */
  const runs = new Map();
  const [wantedLineage, wantedPattern] = signature?.split("\n") ?? [];
  walkTree(root, true, {
    enter(element, tag) {
      if (NEVER_DRAWN.has(tag) || tag === "svg" || tag === "select") return null;
      const parts = dom.shadowRoot(element) ?? element;
      if (!parts.firstElementChild && tag !== "slot") return null;
      if (!dom.isVisible(element) && dom.style(element).display !== "contents") return null;
      if (dom.matches(element, TABLES) && !laysOutPage(element)) {
        const grid = new Grid(element, sight);
        if (!signature || grid.signature === signature) lists.push(grid);
        if (grid.headings.length > 1) return null;
      }
      if (signature ? !wantedPattern || lineageOf(element) !== wantedLineage : parts.childElementCount < 2) return true;
      const children = drawnChildren(parts);
      for (const pattern of signature ? [wantedPattern] : patternsAmong(children)) {
        // The rows of a table are a series only where each goes on in the next.
        const items = itemsAmong(children, pattern);
        if (pattern.startsWith("tr") && !items[0]?.[1] && !signature) continue;
        const key = `${lineageOf(element)}\n${pattern}`;
        if (items.length > 0) runs.set(key, (runs.get(key) ?? []).concat(items));
      }
      // What lies inside a list's items is not that list again.
      return signature ? null : true;
    },
  });
  return [...lists, ...[...runs].map(([key, items]) => new Series(key, items, sight))];
}

/**
 * Many items, each with several texts, and all built alike, make a list the main one.
 * @param {List} list
 * @param {Sight} sight
 * @returns {RatedList}
 */
function rateList(list, sight) {
  const { items, holder } = list;
  const step = Math.max(1, items.length / SAMPLED_ITEMS);
  const sample = Array.from({ length: Math.min(items.length, SAMPLED_ITEMS) }, (_, at) => items[Math.floor(at * step)]);
  const rows = sample.map((item) =>
    list.read(item, LARGEST_CARD).filter(({ text, place }) => text && !place.endsWith("@")),
  );
  const weights = rows.map((fields) => {
    const length = fields.reduce((sum, { text }) => sum + text.length, 0);
    const isLinked = fields.some(({ links }) => links.length > 0);
    return Math.sqrt(Math.min(length, 300)) * Math.min(fields.length + (isLinked ? 0.5 : 0), 4);
  });
  let score = (items.length * weights.reduce((sum, weight) => sum + weight, 0)) / (rows.length || 1);
  if (list instanceof Grid) score = list.headings.length > 1 ? score * 3 + 10 : score;
  else {
    const places = rows.map((fields) => new Set(fields.map(({ place }) => place)));
    const alike = places
      .slice(1)
      .map((one, at) => one.intersection(places[at]).size / (one.union(places[at]).size || 1));
    score *= (0.1 + alike.reduce((sum, share) => sum + share, 0) / (alike.length || 1)) ** 2;
    if (sample.some(isSection)) score /= 10;
    if (items[0][0].localName === "p") score /= 10;
    if (dom.matches(holder, LIST_MARKUP) || items[0][0].localName === "article") score *= 1.3;
  }
  if (closestWhere(holder, (around) => dom.matches(around, SITE_FURNITURE))) score /= 30;
  if (closestWhere(holder, (around) => dom.matches(around, "main, [role=main]"))) score *= 2;
  // A column at the side is narrow.
  return { list, score: score * Math.min(1, 0.1 + ((sight.of(holder)?.box.width || innerWidth) / innerWidth) * 2) };
}

/**
 * Whether it is a part of the page, and no item.
 * @param {Item} item
 */
function isSection(item) {
  return item.some(
    (part) => hasMoreElementsThan(part, LARGEST_CARD) || dom.matches(part, "table") || dom.holdsAny(part, "table, h1"),
  );
}

/**
 * The best first.
 * @param {Element} root
 * @param {Sight} sight
 */
function ratedLists(root, sight) {
  const rated = listsIn(root, sight).map((list) => rateList(list, sight));
  return rated.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}

/**
 * How to find a list again, in this document or the next.
 * @param {List} list
 * @param {Element} root Where it was sought.
 * @param {Sight} sight
 * @returns {Protocol.ListMark}
 */
function markOfList(list, root, sight) {
  const { signature } = list;
  const twins = listsIn(pageRoot(), sight, signature);
  if (list instanceof Grid) return { signature, nth: twins.findIndex(({ holder }) => holder === list.holder) };
  const parents = parentsOfItems(twins[0]?.items ?? []);
  const inside = parents.filter((parent) => holds(root, parent));
  return { signature, nth: inside.length === 1 && root !== pageRoot() ? parents.indexOf(inside[0]) : null };
}

/** @param {Item[]} items */
function parentsOfItems(items) {
  return [...new Set(items.flatMap(([first]) => parentOf(first) ?? []))];
}

/**
 * @param {Protocol.ListMark} mark
 * @param {Sight} sight
 * @returns {List | undefined}
 */
export function listMarked({ signature, nth }, sight) {
  const lists = listsIn(pageRoot(), sight, signature);
  const [first] = lists;
  if (nth === null || !first) return first;
  if (first instanceof Grid) return lists[nth];
  const parent = parentsOfItems(first.items)[nth];
  first.items = first.items.filter(([element]) => parentOf(element) === parent);
  return parent && Object.assign(first, { holder: parent });
}

/**
 * @param {Element | null} target The list, something around it, its heading, or a part of one of its items.
 * @param {string | null} within Words of the section that holds it.
 * @param {Sight} sight
 * @returns {{mark: Protocol.ListMark, score: number} | null}
 */
export function chooseList(target, within, sight) {
  const modal = openModal(sight);
  const places = target ? [target] : within ? holdersOfWords(within, sight) : [];
  const found = (
    target || within
      ? places.map((place) => listAt(place, sight))
      : [modal, pageRoot()].map((root) => {
          const [best] = root ? ratedLists(root, sight) : [];
          return root && best && { ...best, root };
        })
  ).find(Boolean);
  return found ? { mark: markOfList(found.list, found.root, sight), score: found.score } : null;
}

/**
 * @param {Element} target
 * @param {Sight} sight
 * @returns {RatedList & {root: Element} | undefined}
 */
function listAt(target, sight) {
  const isTitle = dom.matches(target, "h1, h2, h3, h4, caption, legend, summary, [role=heading]");
  const [inside] = ratedLists(target, sight);
  if (inside && dom.matches(target, `${TABLES}, ${LIST_MARKUP}`)) return { ...inside, root: target };
  const isWorthy = (/** @type {RatedList} */ { list }) =>
    list instanceof Grid || list.items.length > 2 || dom.matches(list.holder, LIST_MARKUP);
  const lengthOf = (/** @type {Element[]} */ parts) => parts.map(dom.textContent).join("").replace(/\s/g, "").length;
  if (inside && isWorthy(inside) && !dom.matches(target, "li, tr, article, [role=row], [role=listitem]")) {
    const isOfParts =
      inside.list instanceof Series &&
      inside.list.read(inside.list.items[0]).length < 2 &&
      !dom.matches(inside.list.holder, LIST_MARKUP);
    if (!isOfParts && lengthOf(inside.list.items.flat()) > lengthOf([target]) / 2) return { ...inside, root: target };
  }
  /** @type {RatedList & {root: Element} | undefined} */
  let fallback = inside && { ...inside, root: target };
  for (let root = parentOf(target); root; root = parentOf(root)) {
    // Headings with their tables look like a list too.
    const rated = ratedLists(root, sight).filter(({ list }) => !isTitle || !list.items.some(isSection));
    const around = rated.find(({ list }) => list.items.some((item) => item.some((part) => holds(part, target))));
    const after = rated.filter(
      (one) => isWorthy(one) && one !== around && one.list.items.some(([first]) => precedes(target, first)),
    );
    const good = after.filter(({ score }) => score > after[0].score / 20);
    const [next] = good.sort((a, b) => (precedes(a.list.items[0][0], b.list.items[0][0]) ? -1 : 1));
    const isGrid = around?.list instanceof Grid;
    if (around && (isGrid || (isWorthy(around) && !(isTitle && next && next.score > around.score / 3)))) {
      // The parts of one card can look like a list too, but the cards make a far better one.
      const outer = isGrid
        ? undefined
        : ratedLists(pageRoot(), sight).find(({ list }) =>
            list.items.some((item) => item.some((part) => holds(part, target))),
          );
      const holder =
        outer && outer.list.signature !== around.list.signature && outer.list.items.length > 2 ? outer : around;
      const isMarkedList = dom.matches(holder.list.holder, LIST_MARKUP) && holder === around;
      return { ...holder, root: isMarkedList ? root : pageRoot() };
    }
    const first = next?.list.items.find(([element]) => precedes(target, element))?.[0];
    if (first && (isTitle || !around)) {
      // A card's own tags follow its title too.
      const [main] = ratedLists(pageRoot(), sight);
      const card = main.list.items.find((item) => item.some((part) => holds(part, target)));
      if (card && !isSection(card) && main.list.items.length > 2 && main.score > next.score * 10)
        return { ...main, root: pageRoot() };
      const parent = parentOf(first) ?? root;
      return { ...next, root: dom.matches(parent, LIST_MARKUP) ? parent : root };
    }
    fallback ??= around && { ...around, root };
  }
  return fallback;
}

/**
 * The smallest elements that show the words, headings first.
 * @param {string} words
 * @param {Sight} sight
 */
function holdersOfWords(words, sight) {
  /** @type {Element[]} */
  const found = [];
  walkTree(pageRoot(), true, {
    enter(element) {
      const text = `${element.getAttribute("aria-label") ?? ""} ${dom.textContent(element)}`;
      if (!holdsWords(text, words) && !holdsWords(element.innerHTML.replace(/<[^>]*>/g, " "), words)) return null;
      if (!sight.of(element)) return null;
      if (holds(found.at(-1), element)) found.pop();
      found.push(element);
      return true;
    },
  });
  const rank = (/** @type {Element} */ element) =>
    closest(element, SITE_FURNITURE) ? 2 : closest(element, "h1, h2, h3, h4, caption, legend") ? 0 : 1;
  return found
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, 3)
    .map((element) => closest(element, "h1, h2, h3, h4, caption, legend") ?? element);
}
