// Picks a day in a calendar that the page draws.

import { Failure } from "../failure.js";
import { poll } from "../time.js";
import { closePopup } from "./closing.js";
/** @import { Day } from "../../content/input/dates.js" */

/** @import { Action } from "./action.js" */

const MOST_TURNS = 400;
const TURNING_MS = 1000;

/**
 * @param {Action} action
 * @param {Day} date
 * @param {boolean} byItself Whether it is likely to close by itself.
 */
export function closeCalendar(action, date, byItself) {
  const isOpen = () => action.ask("wayToDay", { node: action.node, date }).then(Boolean, () => true);
  return closePopup(action, isOpen, { way: "leave", byItself });
}

/**
 * Turns the open calendar to the day's month, clicks the day and closes the calendar.
 * @param {Action} action
 * @param {Day} date
 */
export async function pickDay(action, date) {
  const look = () => action.ask("wayToDay", { node: action.node, date });
  let isPicked = false;
  try {
    let way = await look();
    for (let turns = 0; way?.node && way.monthsAway !== 0 && turns < MOST_TURNS; turns++) {
      const { node, monthsAway } = way;
      await action.prepare(() => action.click(node));
      // While one month slides out and the next one in, both are there.
      if (Math.abs(monthsAway) <= 2) await action.settle();
      way = await poll(look, (now) => now !== null && now.monthsAway !== monthsAway, TURNING_MS, action.call.signal);
      if (way?.monthsAway === monthsAway) break;
    }
    if (!way?.node || way.monthsAway !== 0)
      throw new Failure(
        "not_actionable",
        "The calendar does not go to that month.",
        "Click the field, and see what it offers.",
      );
    await action.click(way.node);
    isPicked = true;
  } finally {
    if (!action.call.signal.aborted) await closeCalendar(action, date, isPicked);
  }
}
