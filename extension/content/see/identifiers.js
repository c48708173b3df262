// The words in ids, classes and file names.

import { NAME_LIMIT, tidy } from "../base/text.js";

/** Words in ids and classes that tell how something is built or drawn, not what it does. */
const STYLING_WORDS = new Set(
  `a active bi block btn button center clickable col control css default disabled el fa fab far fas flex float
  handler i ico img inline inner item js large lg link lucide material md mdi outline outlined pointer primary
  pull regular root round rounded sc secondary sm small solid span sprite state svg symbols ui widget wrap wrapper xl xs
  corner all element oo only`.split(/\s+/),
);

/**
 * The words of an identifier, in lower case.
 * @param {string | null | undefined} identifier
 */
export function wordsIn(identifier) {
  return (identifier ?? "")
    .slice(0, 300)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);
}

/** @param {string | null | undefined} identifier */
export function meaningfulWords(identifier) {
  const kept = wordsIn(identifier?.replace(/(?<=icon-)x\b/, "cross")).filter(
    (word) => /^\p{L}{2,}$/u.test(word) && !STYLING_WORDS.has(word) && !/icons?$/.test(word),
  );
  return tidy([...new Set(kept)].slice(0, 4).join(" "), NAME_LIMIT);
}

/**
 * Whether one of the classes ends in one of the words, as `is-active` and `tab--active` do. One that denies the word,
 * or that applies it only under a condition, such as `hover:active`, does not count.
 * @param {string | null} classes
 * @param {RegExp} words
 */
export function endsInWord(classes, words) {
  return (classes ?? "")
    .slice(0, 1000)
    .split(/\s+/)
    .some((name) => {
      // Style modules append a hash: `tab_active__3xKz9`, `_active_1h2k3_12`.
      const parts = wordsIn(name.replace(/(?<=[a-z])(?:_{1,3}(?=[\w-]*\d)[\w-]{5}(?:_\d+)?)$/, ""));
      const isDenied = /^(?:not|non|no|un|in|de|has|add)$/.test(parts.at(-2) ?? "");
      return !name.includes(":") && words.test(parts.at(-1) ?? "") && !isDenied;
    });
}

/**
 * The direction that the classes of a column's header say it is sorted in. `desc` alone may be a description.
 * @param {string | null} classes
 */
export function sortedByClass(classes) {
  const words = wordsIn(classes).join(" ");
  if (/\b(?:asc|ascending|sort(?:ed)? up)\b/.test(words)) return "ascending";
  return /\b(?:descending|sort(?:ed)? down)\b|\b(?:sort|order).* desc\b/.test(words) ? "descending" : "";
}
