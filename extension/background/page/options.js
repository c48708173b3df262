// Which option a text means. Every kind of list goes by this.

import { fold } from "../../content/base/text.js";
import { holdsWords } from "../../content/base/words.js";
import { Failure } from "../failure.js";
/** @import { ListOption } from "../../content/input/lists.js" */

const OPTIONS_NAMED = 40;

/**
 * The options that match best: by their whole label, by their value, by their title, or by whole words of the label.
 * @param {ListOption[]} options
 * @param {string} text
 * @returns {{matches: ListOption[], exact: boolean}} `exact` says that no option further on could match better.
 */
export function bestMatches(options, text) {
  const wanted = fold(text);
  /** @type {((option: ListOption) => boolean)[]} */
  const tests = [
    ({ label }) => label === text,
    ({ label }) => fold(label) === wanted,
    ({ title }) => fold(title) === wanted,
    ({ value }) => value !== "" && value === text,
    ({ label }) => holdsWords(label, text),
  ];
  const level = tests.findIndex((test) => options.some(test));
  return { matches: level < 0 ? [] : options.filter(tests[level]), exact: level >= 0 && level < tests.length - 1 };
}

export function noOptions() {
  return new Failure("not_found", "The element shows no options.", "Click it, or type into it, and see what appears.");
}

/** @param {string[]} labels */
function named(labels) {
  const more = labels.length > OPTIONS_NAMED ? ` and ${labels.length - OPTIONS_NAMED} more` : "";
  const quoted = labels.slice(0, OPTIONS_NAMED).map((label) => JSON.stringify(label));
  return quoted.join(", ") + more;
}

/**
 * @param {ListOption[]} options
 * @param {string} text
 */
export function pick(options, text) {
  const { matches } = bestMatches(options, text);
  const asked = JSON.stringify(text.slice(0, 200).toWellFormed());
  if (matches.length === 0) {
    const offered =
      options.length > 0 ? `The options are ${named(options.map(({ label }) => label))}.` : "The element shows none.";
    throw new Failure("not_found", `No option matches ${asked}. ${offered}`, "Give the text of an option.");
  }
  const usable = matches.filter(({ disabled }) => !disabled);
  const labels = [...new Set((usable.length > 0 ? usable : matches).map(({ label }) => label))];
  if (labels.length > 1) throw new Failure("ambiguous", `${asked} matches ${named(labels)}.`, "Give the whole label.");
  if (usable.length === 0)
    throw new Failure("not_actionable", `The option ${named(labels)} is disabled.`, "Choose another.");
  // A list may repeat its most used options at the top. Two customers of one name are not such twins.
  const values = [...new Set(usable.map(({ value }) => value).filter(Boolean))];
  if (values.length > 1)
    throw new Failure(
      "ambiguous",
      `Several options are called ${asked}, with the values ${named(values)}.`,
      "Give the value.",
    );
  return usable[0];
}

/**
 * @param {string} text One option a line.
 */
export function linesOf(text) {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean);
}
