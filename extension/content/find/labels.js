// How well a label fits a name.

import { fold } from "../base/text.js";
import { beginsWord, holdsWords } from "../base/words.js";

/** Lower is better. `start` ends inside a word, or differs by a plural. */
export const NAME_FIT = { whole: 0, words: 1, start: 2, none: 3 };

const DECORATION_BEFORE = /^[^\p{L}\p{N}]+/u;
const CLOSING_SIGN = /[\s:*….!?\p{So}\p{Sm}\p{Co}\p{Variation_Selector}›»]/u.source;
/** Tried only where a run of signs begins: from each sign, a long run would take quadratic time. */
const DECORATION_AFTER = new RegExp(`(?<!${CLOSING_SIGN})${CLOSING_SIGN}+$`, "u");
const COUNT = /\s(?:\d[\d.,]*[km+]?|\(\d[\d.,]*[km+]?\))$/;
const SHORTCUT = /\s*(?:\[[^\]]{1,20}\]|\((?:\w+\+)*\w\)|\s(?:(?:ctrl|alt|shift|cmd|meta)\s?\+\s?)+\w+|[⌘⌥⇧]+\s?\w)$/;

/**
 * Without case, accents, icons and closing signs.
 * @param {string} name
 */
export function bare(name) {
  const folded = fold(name);
  if (/^[a-z\d].*[a-z\d]$/.test(folded)) return folded;
  return folded.replace(DECORATION_BEFORE, "").replace(DECORATION_AFTER, "") || folded;
}

/** @param {string} label */
export function fitterOf(label) {
  const wanted = bare(label);
  const singular = wanted.length > 3 ? wanted.replace(/s$/, "") : wanted;
  const [firstWord] = singular.split(" ");
  // A sign that the label has, as in "C++" or "+1", is meant.
  const signs = fold(label).match(/[+#<>=$€£%]|-(?=\d)/g) ?? [];
  return (/** @type {string} */ name) => {
    const folded = fold(name);
    if (!folded.includes(firstWord) || !signs.every((sign) => folded.includes(sign))) return NAME_FIT.none;
    const own = bare(folded);
    const plain = bare(own.replace(SHORTCUT, ""));
    if ([own, plain, bare(plain.replace(COUNT, "")), own.replaceAll("_", " ")].includes(wanted)) return NAME_FIT.whole;
    if (holdsWords(folded, wanted)) return NAME_FIT.words;
    return beginsWord(name, label) || own === singular ? NAME_FIT.start : NAME_FIT.none;
  };
}
