// Dates as clients give them and as calendars show them.

import { fold } from "../base/text.js";

/** @typedef {{year: number, month: number, day: number}} Day The month counts from 1. */

/** @type {Map<string, string[][]>} */
const monthNames = new Map();

/**
 * The months' names in a language and in English, the long ones first.
 * @param {string} language
 */
function monthNamesIn(language) {
  const locales = /^[a-z]{2,3}(?:-[A-Z]{2})?$/.test(language) ? [language, "en"] : ["en"];
  /** @type {Intl.DateTimeFormatOptions[]} Some languages decline a month's name after a day. */
  const styles = [{ month: "long" }, { month: "long", day: "numeric" }, { month: "short" }];
  const namesIn = (/** @type {Intl.DateTimeFormat} */ format) =>
    Array.from({ length: 12 }, (_, month) => {
      const name = format.formatToParts(new Date(2026, month, 15)).find(({ type }) => type === "month")?.value ?? "";
      return fold(name).replace(/[^\p{L} ]/gu, "");
    });
  const names =
    monthNames.get(language) ??
    styles.flatMap((style) => locales.map((locale) => namesIn(new Intl.DateTimeFormat(locale, style))));
  monthNames.set(language, names);
  return names;
}

/**
 * The first month that a text names, or 0.
 * @param {string} text
 * @param {string} language
 */
function monthNamedIn(text, language) {
  const words = ` ${fold(text).replace(/\P{L}+/gu, " ")} `;
  for (const names of monthNamesIn(language)) {
    const places = names.map((name) => (name.length > 2 ? words.indexOf(` ${name} `) : -1));
    const first = Math.min(...places.filter((place) => place >= 0));
    if (Number.isFinite(first)) return places.indexOf(first) + 1;
  }
  return 0;
}

const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/;
const YEAR_FIRST = /(?<!\d)((?:19|20)\d\d) ?[-/.年년] ?(\d\d?)(?: ?[-/.月월] ?(\d\d?))?(?!\d)/;

/**
 * The month that a calendar's heading or a day's label is about.
 * @param {string} text
 * @param {string} language
 * @returns {number | null} In months since the year 0.
 */
export function monthIn(text, language) {
  const named = monthNamedIn(text, language);
  const [year, month] = named ? [YEAR.exec(text)?.[0], named] : (YEAR_FIRST.exec(text)?.slice(1) ?? []);
  return year && Number(month) <= 12 ? Number(year) * 12 + Number(month) - 1 : null;
}

/**
 * Reads a text that is a date and nothing else, where only one reading is possible.
 * @param {string} text
 * @returns {Day | null}
 */
export function parseDay(text) {
  const iso = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text.trim());
  const worded = /^(?:(\d\d?)(?:st|nd|rd|th|\.)? (\p{L}+)\.?|(\p{L}+)\.? (\d\d?)(?:st|nd|rd|th)?),? (\d{4})$/u.exec(
    text.trim(),
  );
  const parts =
    iso?.slice(1) ?? (worded && [worded[5], monthNamedIn(worded[2] ?? worded[3], "en"), worded[1] ?? worded[4]]);
  if (!parts) return null;
  const [year, month, day] = parts.map(Number);
  return new Date(year, month - 1, day).getMonth() === month - 1 ? { year, month, day } : null;
}

/**
 * Writes a day as a field's placeholder asks for it, such as "DD.MM.YYYY".
 * @param {Day} date
 * @param {string} placeholder
 * @returns {string | null} Null if the placeholder gives no format.
 */
export function inPlaceholderFormat({ year, month, day }, placeholder) {
  const [format] = /\b(?:dd|mm|yyyy)([-/.])(?:dd|mm)\1(?:dd|mm|yyyy)\b/i.exec(placeholder) ?? [];
  const pad = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return format?.replace(/yyyy/i, String(year)).replace(/mm/i, pad(month)).replace(/dd/i, pad(day)) ?? null;
}

/**
 * Whether a field's text shows this day, in any order of its parts. It may leave the year out.
 * @param {string} text
 * @param {Day} date
 * @param {string} language
 */
export function showsDay(text, { year, month, day }, language) {
  const numbers = (text.replace(/\d\d?:\d\d(?::\d\d)?/g, "").match(/\d+/g) ?? []).map(Number);
  const named = monthNamedIn(text, language);
  if (named && named !== month) return false;
  const sorted = (/** @type {number[]} */ parts) => String(parts.toSorted((a, b) => a - b));
  const rest = named ? [day] : [day, month];
  return [[year, ...rest], [year % 100, ...rest], rest].some((parts) => sorted(parts) === sorted(numbers));
}
