// Matching by words, so that "male" is not "Female" and "1" is not "10".

import { fold } from "./text.js";

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/**
 * Whether a word begins or ends between two characters. A number such as 1.5 is one word.
 * @param {string} text
 * @param {number} at
 */
function isBetweenWords(text, at) {
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at, at + 2)];
  if ((/\d$/.test(before) && /^[.,]\d/.test(after)) || (/\d[.,]$/.test(before) && /^\d/.test(after))) return false;
  return [before.slice(-1), after.slice(0, 1)].some((side) => !WORD_CHARACTER.test(side) || WITHOUT_SPACES.test(side));
}

/**
 * @param {string} text
 * @param {string} wanted
 * @param {(start: number, end: number) => boolean} isGood
 */
function occurs(text, wanted, isGood) {
  for (let at = wanted ? text.indexOf(wanted) : -1; at >= 0; at = text.indexOf(wanted, at + 1)) {
    if (isGood(at, at + wanted.length)) return true;
  }
  return false;
}

/**
 * Whether the text holds these whole words in a row, whatever their case and accents.
 * @param {string} text
 * @param {string} words
 */
export function holdsWords(text, words) {
  const folded = fold(text);
  return occurs(folded, fold(words), (start, end) => isBetweenWords(folded, start) && isBetweenWords(folded, end));
}

/**
 * Whether a word of the name begins with the label. Here a capital or a digit begins a word too. A number is never cut.
 * @param {string} name
 * @param {string} label
 */
export function beginsWord(name, label) {
  const parted = (/** @type {string} */ text) => text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, " ");
  return [name, parted(name)].map(fold).some((folded) => {
    const isGood = (/** @type {number} */ start, /** @type {number} */ end) =>
      isBetweenWords(folded, start) && (isBetweenWords(folded, end) || !/\d/.test(folded[end - 1]));
    return occurs(folded, fold(label), isGood) || occurs(folded, fold(parted(label)), isGood);
  });
}
