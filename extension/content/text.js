// Bounded, well-formed text. Pages can hold megabytes in one attribute, and half of a surrogate pair.

/** Characters that take no room and carry no meaning. Joiners stay: emoji and some scripts need them. */
const UNSEEN_CHARACTERS = /[\u00ad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]|(?![\t-\r])\p{Cc}/gu;

/**
 * One line of at most `limit` characters, with an ellipsis where it was cut.
 * @param {string | null | undefined} text
 * @param {number} limit
 */
function tidy(text, limit) {
  if (!text) return "";
  const bounded = text.length > limit * 8 ? text.trimStart().slice(0, limit * 8 + 2000) : text;
  return cut(bounded.replace(UNSEEN_CHARACTERS, "").replace(/\s+/g, " ").trim(), limit);
}

/**
 * @param {string} text
 * @param {number} limit
 */
function cut(text, limit) {
  if (text.length <= limit) return text.toWellFormed();
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "").trimEnd().toWellFormed()}…`;
}

/**
 * The form in which two texts are compared: no case, no accents, plain quotes and single spaces.
 * @param {string} text
 */
function fold(text) {
  const spaced = text.replace(UNSEEN_CHARACTERS, "").replace(/\s+/g, " ").trim().toLowerCase();
  if (/^[ -~]*$/.test(spaced)) return spaced;
  return spaced.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/**
 * Whether the text says anything, as punctuation between two links does not.
 * @param {string} text
 */
function hasWords(text) {
  return /[\p{L}\p{N}]/u.test(text);
}
