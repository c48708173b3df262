// Bounded, well-formed text. Pages can hold megabytes in one attribute, and half of a surrogate pair.

export const NAME_LIMIT = 120;

/** Characters that take no room and carry no meaning. Joiners stay: emoji and some scripts need them. */
export const UNSEEN_CHARACTERS = /[\u00ad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]|(?![\t-\r])\p{Cc}/gu;

/** Most texts are such, and spare each new page the compiling of the patterns for all scripts. */
const PLAIN_WORDS = /^[!-~]+(?: [!-~]+)*$/;

/**
 * One line of at most `limit` characters, with an ellipsis where it was cut.
 * @param {string | null | undefined} text
 * @param {number} limit
 */
export function tidy(text, limit) {
  if (!text) return "";
  if (text.length <= limit && PLAIN_WORDS.test(text)) return text;
  const bounded = text.length > limit * 8 ? text.trimStart().slice(0, limit * 8 + 2000) : text;
  return cut(bounded.replace(UNSEEN_CHARACTERS, "").replace(/\s+/g, " ").trim(), limit);
}

/**
 * @param {string} text
 * @param {number} limit
 */
export function cut(text, limit) {
  if (text.length <= limit) return text.toWellFormed();
  return `${text
    .slice(0, limit - 1)
    .replace(/[\ud800-\udbff]$/, "")
    .trimEnd()
    .toWellFormed()}…`;
}

/**
 * The form in which two texts are compared: no case, no accents, plain quotes and single spaces.
 * @param {string} text
 */
export function fold(text) {
  if (text.length <= NAME_LIMIT && PLAIN_WORDS.test(text)) return text.toLowerCase();
  const spaced = text.replace(UNSEEN_CHARACTERS, "").replace(/\s+/g, " ").trim().toLowerCase();
  if (/^[ -~]*$/.test(spaced)) return spaced;
  return spaced
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/**
 * A field's label without the colon after it, or the star that marks it as required.
 * @param {string} label
 */
export function withoutColon(label) {
  return label.replace(/(?<![\s:*])[\s:*]+$/, "");
}

/**
 * Whether the text says anything, as punctuation between two links does not.
 * @param {string} text
 */
export function hasWords(text) {
  return /[a-z\d]/i.test(text) || (/[^\s!-~]/.test(text) && /[\p{L}\p{N}]/u.test(text));
}

/**
 * Whether the text has the prefix, length and Luhn check digit of a payment card.
 * @param {string} text
 */
export function isCardNumber(text) {
  if (text.length > 25) return false;
  const digits = text.replace(/[ -]/g, "");
  if (!/^(?:3[47]\d{13}|[2-6]\d{15}(?:\d{3})?)$/.test(digits)) return false;
  const terms = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 === 0 ? 1 : 2));
  return terms.reduce((sum, term) => sum + (term > 9 ? term - 9 : term), 0) % 10 === 0;
}

/**
 * Whether the text is a price, a count or a date, and so no name for anything.
 * @param {string} text
 */
export function isAmount(text) {
  return /^(?:\p{Lu}{3} ?)?[^\p{L}\d]*\d[^\p{L}]*\p{L}{0,3}\.?$/u.test(text);
}

/**
 * Whether a toggle's text has a tick, or ends in the word "on". The texts of two elements may touch, as in "AlertsOn".
 * @param {string} text
 */
export function saysOn(text) {
  return /(?:\bon|On|\bON)\W*$|[✓✔]/.test(text);
}

/**
 * Like `tidy`, but line ends and indentation stay.
 * @param {string} text
 * @param {number} limit
 */
export function tidyLines(text, limit) {
  const lines = text.slice(0, limit * 8).replace(UNSEEN_CHARACTERS, "");
  return cut(lines.replace(/^\s*\n/, "").trimEnd(), limit);
}
