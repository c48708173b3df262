// Finds the way to a day in a calendar that the page draws.

import { elementIfPresent, nodeFor } from "../base/handles.js";
import { closest, queryInside, textIn, visitTexts } from "../base/queries.js";
import { closestWhere, parentOf } from "../base/tree.js";
import { currentValue } from "../see/controls.js";
import { Sight, visibleText } from "../see/sight.js";
import { notActionable } from "../find/aim.js";
import { monthIn, showsDay } from "./dates.js";
import { popupsOf } from "./popups.js";
/** @import { Day } from "./dates.js" */

const DAY_LABELS = ["aria-label", "title", "data-date", "data-day", "data-value", "datetime"];

function pageLanguage() {
  return document.documentElement.lang || navigator.language;
}

/**
 * The cells of each month: numbers that run from 1 to at least 28, without the days of the months around it.
 * @param {Element} popup
 * @param {Sight} sight
 */
function monthGrids(popup, sight) {
  /** @type {Element[][]} */
  const runs = [];
  visitTexts(popup, (node) => {
    const number = Number(/^\s*(\d\d?)\s*$/.exec(node.data)?.[1]);
    const cell = number ? (node.parentElement ?? parentOf(node)) : null;
    if (!cell || closest(cell, "th, [role=rowheader], option, .cw") || !sight.shows(cell)) return true;
    if (/week-?num/i.test(cell.className)) return true;
    if (number === 1) runs.push([]);
    if (runs.at(-1)?.length === number - 1) runs.at(-1)?.push(cell);
    return true;
  });
  return runs.filter((run) => run.length >= 28);
}

/**
 * @param {Element} cell
 * @param {number} levels
 */
function cellAndAround(cell, levels) {
  /** @type {Element[]} */
  const elements = [];
  closestWhere(cell, (around) => elements.push(around) >= levels);
  return elements;
}

/**
 * Which month each grid shows: as its days are labelled, or else counting on from the first heading.
 * @param {Element} popup
 * @param {Element[][]} grids
 * @param {Sight} sight
 */
function monthsShown(popup, grids, sight) {
  const entries = queryInside(popup, "select, input").map((field) => currentValue(field, sight));
  const headed = monthIn([...entries, visibleText(popup, sight, 1000)].join(" "), pageLanguage());
  return grids.map((grid, index) => {
    const labels = cellAndAround(grid[14], 3).flatMap((part) =>
      DAY_LABELS.map((name) => part.getAttribute(name) ?? ""),
    );
    const labelled = labels.map((label) => monthIn(label, pageLanguage())).find((month) => month !== null);
    return labelled ?? (headed === null ? null : headed + index);
  });
}

/**
 * The button above the days that leads some months on, or back.
 * @param {Element} popup
 * @param {Element} firstDay
 * @param {number} months
 * @param {Sight} sight
 */
function turnerFor(popup, firstDay, months, sight) {
  const [named, drawn] = months > 0 ? [/next|forward/i, /^[›>→❯»]$/] : [/prev|backward/i, /^[‹<←❮«]$/];
  const wordsOf = (/** @type {Element} */ element) =>
    ["aria-label", "title", "class", "name", "data-action"].map((name) => element.getAttribute(name)).join(" ");
  const { top } = firstDay.getBoundingClientRect();
  const turners = queryInside(popup, ":not(svg *)").filter(
    (element) =>
      (named.test(wordsOf(element)) || drawn.test(textIn(element))) &&
      !/\d/.test(textIn(element)) &&
      element.getBoundingClientRect().bottom <= top &&
      sight.shows(element),
  );
  const turnsYear = (/** @type {Element} */ element) =>
    cellAndAround(element, 2).some((part) => turners.includes(part) && /year|super/i.test(wordsOf(part)));
  const byMonth = turners.filter((element) => !turnsYear(element));
  const byYear = Math.abs(months) >= 12 ? turners.find(turnsYear) : undefined;
  return byYear ?? byMonth.find((element) => !/[«»]/.test(textIn(element))) ?? byMonth[0];
}

/**
 * What to click next in the field's open calendar.
 * @param {{node: Protocol.NodeId, date: Day}} request
 * @returns {{node: Protocol.NodeId | null, monthsAway: number} | null} Null if no calendar is open. The node is the day, or
 *   what leads toward its month.
 */
export function wayToDay({ node, date }) {
  const field = elementIfPresent(node);
  const sight = new Sight();
  for (const popup of field ? popupsOf(field, sight) : []) {
    const grids = monthGrids(popup, sight);
    const months = grids.length > 0 ? monthsShown(popup, grids, sight) : [];
    if (typeof months[0] !== "number") continue;
    const wanted = date.year * 12 + date.month - 1;
    const cell = grids[months.indexOf(wanted)]?.[date.day - 1];
    if (
      cell &&
      cellAndAround(cell, 2).some((part) =>
        part.matches(":disabled, [aria-disabled=true], [class$=disabled], [class*='disabled ']"),
      )
    )
      throw notActionable(cell, "The calendar does not offer that day.", "Choose another.");
    if (cell) return { node: nodeFor(cell), monthsAway: 0 };
    const turner = turnerFor(popup, grids[0][0], wanted - months[0], sight);
    return { node: turner ? nodeFor(turner) : null, monthsAway: wanted - months[0] };
  }
  return null;
}

/**
 * @param {{node: Protocol.NodeId, date: Day}} request
 * @returns {{value: string, agrees: boolean} | null} Null if the field is gone.
 */
export function readDay({ node, date }) {
  const field = elementIfPresent(node);
  if (!field) return null;
  const sight = new Sight();
  const value = currentValue(field, sight) || visibleText(field, sight, 100);
  return { value, agrees: showsDay(value, date, pageLanguage()) };
}
