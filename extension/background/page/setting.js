// Gives any field a value, whatever it is made of. A value that it does not then hold is an error.

import { inPlaceholderFormat, parseDay } from "../../content/input/dates.js";
import { Failure } from "../failure.js";
import { closeCalendar, pickDay } from "./calendar.js";
import { choose } from "./choosing.js";
import { closePopup } from "./closing.js";
import { bestMatches } from "./options.js";
import { check } from "./toggling.js";
import { enter, mismatch, refuseUnlessText } from "./typing.js";
/** @import { Day } from "../../content/input/dates.js" */
/** @import { FieldFacts } from "../../content/input/fields.js" */

/** @import { Action } from "./action.js" */
/** @import { Held } from "./typing.js" */

const YES = /^(?:yes|true|on|checked|1)$/i;
const NO = /^(?:no|false|off|unchecked|0)$/i;
/** A day that is further away is typed, where it can be. */
const MOST_MONTHS_TURNED = 12;

/**
 * @param {Action} action
 * @param {{text: string}} verb
 */
export async function set(action, { text }) {
  const field = await action.ask("examineField", { node: action.node, text });
  if (field.way === "list") return choose(action, text, { only: true });
  if (field.way === "toggle") return setToggle(action, text);
  if (field.way !== "keys" && field.way !== "other") return expectValue(action, await enter(action, field, text));
  const date = field.oneLine || !field.takesText ? parseDay(text) : null;
  if (date) return setDay(action, field, date, text);
  if (!field.takesText) return setList(action, field, text);
  if (field.isCombobox && field.oneLine && !field.searches && text !== "") return setCombobox(action, field, text);
  return setText(action, field, text);
}

/**
 * @param {Action} action
 * @param {() => Promise<Held | null>} read
 */
function expectValue(action, read) {
  action.verify = async () => checkValue(action, await read());
}

/**
 * @param {Action} action
 * @param {Held | null} held
 */
function checkValue(action, held) {
  action.value = held?.value;
  if (!held || held.agrees) return;
  const holds = held.value ? ` It holds ${JSON.stringify(held.value)}.` : "";
  throw new Failure("not_actionable", mismatch(held) + holds, "Give the value in the form that the field expects.");
}

/**
 * @param {Action} action
 * @param {string} text
 */
async function setToggle(action, text) {
  const { node } = action;
  const isYesOrNo = YES.test(text.trim()) || NO.test(text.trim());
  if ((await action.ask("examineToggle", { node }))?.radio) {
    const { options } = await action.ask("examineList", { node });
    if (!isYesOrNo || bestMatches(options, text).exact) return choose(action, text);
  }
  if (!isYesOrNo) throw new Failure("bad_argument", "A box or switch is on or off.", "Give yes or no as text.");
  return check(action, { checked: YES.test(text.trim()) });
}

/**
 * A field that takes no keys may open a list.
 * @param {Action} action
 * @param {FieldFacts} field
 * @param {string} text
 * @param {boolean} [clicked]
 */
async function setList(action, field, text, clicked) {
  await choose(action, text, { only: true, clicked }).catch(async (thrown) => {
    const isBare = field.readOnly && !field.isCombobox && (await action.ask("pulse", { now: true })).mutated === false;
    if (isBare) await refuseUnlessText(action, field);
    throw thrown;
  });
}

/**
 * Some take only their options, and others any text. Which it is shows when the focus leaves.
 * @param {Action} action
 * @param {FieldFacts} field
 * @param {string} text
 */
async function setCombobox(action, field, text) {
  try {
    await choose(action, text, { only: true });
  } catch (thrown) {
    if (!(thrown instanceof Failure) || thrown.code !== "not_found" || text.includes("\n")) throw thrown;
    const read = await enter(action, field, text);
    await action.ask("leaveField");
    await action.settle();
    await closeSuggestions(action);
    if ((await read())?.agrees === false) throw thrown;
    action.advise("No option matches, so the field holds the text as it was typed.");
    expectValue(action, read);
  }
}

/**
 * A suggestion of just this text is clicked, since the page may keep more behind it than the text.
 * @param {Action} action
 * @param {FieldFacts} field
 * @param {string} text
 */
async function setText(action, field, text) {
  const read = await enter(action, field, text);
  expectValue(action, read);
  // A search keeps the focus and its suggestions, for the Enter that follows.
  if (!field.oneLine || field.searches || action.hasLeft) return;
  await action.settle();
  if (action.hasLeft) return;
  const suggestions = await action.ask("openOptions", { node: action.node, floating: true });
  if (suggestions.length === 0) return;
  const { matches, exact } = bestMatches(suggestions, text);
  if (exact && matches.length === 1 && !matches[0].leaves && !matches[0].disabled) {
    await action.click(matches[0].node);
    action.verify = async () => {
      const face = await action.ask("listFace", { node: action.node });
      // The text may have moved out of the field, into a chip beside it.
      if (face?.text.includes(matches[0].title)) action.value = matches[0].title;
      else checkValue(action, await read());
    };
  }
  await closeSuggestions(action);
}

/** @param {Action} action */
async function closeSuggestions(action) {
  const isOpen = async () => (await action.ask("openOptions", { node: action.node, floating: true })).length > 1;
  await closePopup(action, isOpen, { way: "leave" });
}

/**
 * A calendar is used where one opens, since it knows the field's format.
 * @param {Action} action
 * @param {FieldFacts} field
 * @param {Day} date
 * @param {string} text
 */
async function setDay(action, field, date, text) {
  const { node } = action;
  if (!field.takesText) {
    const list = await action.ask("examineList", { node });
    if (list.options.length > 0) return choose(action, text, { only: true });
  }
  await action.begin(node);
  await action.ask("noteSurroundings", { node });
  await action.prepare(() => action.click(node));
  await action.settle();
  const way = await action.ask("wayToDay", { node, date }).catch(async (thrown) => {
    await closeCalendar(action, date, false);
    throw thrown;
  });
  if (!way && !field.takesText) return setList(action, field, text, true);
  const formatted = inPlaceholderFormat(date, field.placeholder);
  if (!way && !formatted) return field.isCombobox ? setCombobox(action, field, text) : setText(action, field, text);

  const read = () =>
    action.ask("readDay", { node, date }).then((held) => held && { ...held, empty: held.value === "" });
  expectValue(action, read);
  if (field.takesText && (!way?.node || Math.abs(way.monthsAway) > MOST_MONTHS_TURNED)) {
    await enter(action, field, formatted ?? text);
    if (!way) return;
    await closeCalendar(action, date, false);
    await action.settle();
    if ((await read())?.agrees !== false) return;
    await action.click(node);
    await action.settle();
  }
  await pickDay(action, date);
}
