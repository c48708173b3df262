// Reads a list's rows once each, while it grows, is replaced or scrolls past.

import { activity } from "../base/activity.js";
import { dom } from "../base/dom.js";
import { elementFor, markFrame, nodeFor } from "../base/handles.js";
import { queryEverywhere } from "../base/queries.js";
import { pageScroller, parentOf } from "../base/tree.js";
import { describeElement } from "../see/controls.js";
import { paneAround } from "../see/panes.js";
import { chooseList, listMarked } from "../see/rows/choice.js";
import { wayOnFrom } from "../see/rows/pager.js";
import { Sight } from "../see/sight.js";
import { locate } from "../find/receiver.js";
import { compareWith } from "../find/stamp.js";
import { announceScroll } from "./scrolling.js";
/** @import { List } from "../see/rows/choice.js" */
/** @import { Item } from "../see/rows/grid.js" */

/** How a row is known again. `top` is its place in all that its pane scrolls over. @typedef {{element: Element, text: string, top: number, left: number}} RowTrace */

/** How many of the last rows must be found again, to know where the new ones begin. */
const TRACED_ROWS = 3;

/** @type {{traces: RowTrace[], count: number, first: string, last: Element | null, isWindowed: boolean}} */
const rowsRead = { traces: [], count: 0, first: "", last: null, isWindowed: false };

/** @param {{scope: Protocol.NodeId | null, selector: string | null, within: string | null, mark: Protocol.ListMark | null}} request */
export function findList({ scope, selector, within, mark }) {
  const sight = new Sight();
  const frames = [...document.querySelectorAll("iframe, frame")].filter((frame) => sight.shows(frame)).map(markFrame);
  if (mark) return { frames, found: listMarked(mark, sight) ? { mark, score: 1 } : null };
  const target = scope
    ? elementFor(scope)
    : selector
      ? queryEverywhere(selector).find((one) => sight.shows(one))
      : null;
  return { frames, found: selector && !target ? null : chooseList(target ?? null, within, sight) };
}

/**
 * @param {{mark: Protocol.ListMark, after: Protocol.Advance}} request
 * @returns {Omit<Protocol.Rows, "page" | "frame"> | null}
 */
export function readRows({ mark, after }) {
  const sight = new Sight();
  const list = listMarked(mark, sight);
  if (!list) return null;
  const { items } = list;
  const last = items.at(-1)?.at(-1) ?? null;
  const pane = paneAround(last && parentOf(last), false) ?? pageScroller();
  const origin = (pane === pageScroller() ? 0 : dom.box(pane).top) - pane.scrollTop;
  const traceOf = (/** @type {Item} */ [element]) => {
    const { top, left } = dom.box(element);
    return { element, text: dom.textContent(element) ?? "", top: top - origin, left };
  };
  if (after === "start") Object.assign(rowsRead, { traces: [], isWindowed: false });
  const known = rowsRead.traces.length === 0 ? 0 : countKnown(items, traceOf, after);
  const rows = items
    .slice(known)
    .map((item) => list.read(item))
    .filter((fields) => fields.some(({ text }) => text));
  const first = items[0] ? traceOf(items[0]).text : "";
  const hasDropped = after === "scroll" && (first !== rowsRead.first || known < rowsRead.count);
  rowsRead.isWindowed = (after !== "press" && rowsRead.isWindowed) || hasDropped;
  Object.assign(rowsRead, { count: items.length, first, last });
  if (known < items.length) rowsRead.traces = items.slice(-TRACED_ROWS).map(traceOf);

  const room = pane.scrollTopMax - pane.scrollTop;
  const hasUndrawn = last !== null && room > 1 && (rowsRead.isWindowed || isBlankBeside(last, pane, "after"));
  const way = hasUndrawn ? null : wayOnFrom(list, sight);
  return {
    mark,
    rows,
    isWhole: known === 0,
    hasUndrawn,
    extent: Math.round(pane.scrollHeight),
    total: declaredTotal(list),
    next: way?.control ? describeElement(way.control, sight) : null,
    isNextSure: way?.isSure ?? false,
  };
}

/**
 * @param {Protocol.FindPageLink} request
 * @returns {Protocol.Located | null}
 */
export function findPageLink({ mark }) {
  const sight = new Sight();
  const list = listMarked(mark, sight);
  const item = list?.items.at(-1);
  if (!list || !item || !list.read(item).some(({ text }) => text)) return null;
  const last = item[item.length - 1];
  const pane = paneAround(parentOf(last), false) ?? pageScroller();
  if (pane.scrollTopMax - pane.scrollTop > 1 && isBlankBeside(last, pane, "after")) return null;
  const { control, isSure } = wayOnFrom(list, sight);
  return isSure && control instanceof HTMLAnchorElement ? locate({ node: nodeFor(control), verb: null }) : null;
}

/** @param {Protocol.TurnPage} request */
export async function turnPage({ mark, stamp }) {
  if (stamp.identities.some((identity) => compareWith(identity) !== "same")) return { hasTurned: false, read: null };
  const { href, rel, referrerPolicy } = /** @type {HTMLAnchorElement} */ (elementFor(stamp.aim));
  // A copy has no listener that could change the rows, and the site gets the link's own referrer and cookies.
  Object.assign(document.createElement("a"), { href, rel, referrerPolicy, target: "_self" }).click();
  // The load begins in a task of its own. A timer would be held back in a hidden tab.
  await scheduler.postTask(() => {});
  return { hasTurned: true, read: readRows({ mark, after: "press" }) };
}

/**
 * How many of the items have been read. Equal rows are told apart by where they stand.
 * @param {Item[]} items
 * @param {(item: Item) => RowTrace} traceOf
 * @param {Protocol.Advance} after
 */
function countKnown(items, traceOf, after) {
  const { traces, count } = rowsRead;
  const final = traces[traces.length - 1];
  const distance = (/** @type {RowTrace} */ a, /** @type {RowTrace} */ b) =>
    Math.abs(a.top - b.top) + Math.abs(a.left - b.left);
  const endsAt = (/** @type {number} */ end) =>
    traces.every(({ text }, at) => {
      const item = items[end - traces.length + at];
      return !item || dom.textContent(item[0]) === text;
    });
  const kept = items[count - 1] && traceOf(items[count - 1]);
  // A list that only grew may have rewritten its old rows, as with "2 minutes ago".
  const hasGrown =
    kept?.element === final.element &&
    items.length > count &&
    !rowsRead.isWindowed &&
    dom.textContent(items[0][0]) === rowsRead.first;
  if (hasGrown || (kept && endsAt(count) && (after === "press" || distance(kept, final) < 1))) return count;
  if (after === "press" && !rowsRead.isWindowed) return 0;
  const all = items.map(traceOf);
  const [nearest] = all
    .map((trace, at) => ({ end: at + 1, away: distance(trace, final) }))
    .filter(({ end }) => endsAt(end))
    .sort((a, b) => a.away - b.away);
  if (after === "press") return nearest?.away < 1 ? nearest.end : 0;
  if (nearest && (nearest.away < 1 || all[0].top <= final.top || all[0].element === final.element)) return nearest.end;
  return all.findLastIndex(({ top }) => top < final.top + 1) + 1;
}

/**
 * Whether the list keeps empty room on that side of a row, beyond what is in view, as one does that draws only some rows.
 * @param {Element} row
 * @param {Element} pane
 * @param {"before" | "after"} side
 */
function isBlankBeside(row, pane, side) {
  const isAfter = side === "after";
  const box = dom.box(row);
  const top = (pane === pageScroller() ? 0 : dom.box(pane).top) - pane.scrollTop;
  let edge = isAfter ? top + pane.scrollHeight : top;
  const beside = (/** @type {Element} */ one) => (isAfter ? one.nextElementSibling : one.previousElementSibling);
  search: for (
    let around = parentOf(row), inner = row;
    around && inner !== pane;
    inner = around, around = parentOf(around)
  ) {
    for (let other = beside(inner); other; other = beside(other)) {
      const its = dom.box(other);
      if (
        its.height === 0 ||
        !/\S/.test(other.textContent ?? "") ||
        dom.matches(other, "thead, :has([role=columnheader])")
      )
        continue;
      if (isAfter ? its.top < box.bottom - 1 : its.bottom > box.top + 1) continue;
      edge = isAfter ? its.top : its.bottom;
      break search;
    }
  }
  const gap = isAfter ? edge - box.bottom : box.top - edge;
  return gap > (pane === pageScroller() ? Math.max(box.height, innerHeight / 2) : box.height * (isAfter ? 0.9 : 0.5));
}

/** @param {List} list */
function declaredTotal({ holder, items, headings }) {
  const rows = Number(holder.getAttribute("aria-rowcount")) - (headings.length > 0 ? 1 : 0);
  const total = rows > 0 ? rows : Number(items[0]?.[0].getAttribute("aria-setsize"));
  return Number.isInteger(total) && total > 0 && total < 2 ** 31 ? total : null;
}

/**
 * Scrolls to the top of a list that has not drawn its first rows. Returns whether it did.
 * @param {{mark: Protocol.ListMark}} request
 */
export async function rewindList({ mark }) {
  const first = listMarked(mark, new Sight())?.items[0]?.[0];
  const pane = first && paneAround(parentOf(first), false);
  if (!first || !pane || pane.scrollTop <= 0 || !isBlankBeside(first, pane, "before")) return false;
  await scrollPaneBy(pane, -pane.scrollTop);
  return true;
}

/** Brings the last row that was read to the top of its pane, so that it is still drawn beside those that follow. */
export async function scrollPastRows() {
  const { last } = rowsRead;
  if (!last?.isConnected) return;
  const pane = paneAround(parentOf(last), false) ?? pageScroller();
  const box = dom.box(last);
  const offset = box.top - (pane === pageScroller() ? 0 : dom.box(pane).top);
  // Where that has been done and nothing came, what loads more lies further down.
  await scrollPaneBy(pane, offset > box.height * 2 ? offset - box.height : pane.clientHeight * 0.8);
}

/**
 * @param {Element} pane
 * @param {number} distance
 */
async function scrollPaneBy(pane, distance) {
  activity.beginAction(pane);
  pane.scrollBy({ top: distance, behavior: "instant" });
  announceScroll(pane);
  if (!document.hidden) await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}
