// Reading and comparing what is typed into fields.

import { fold } from "../base/text.js";

/**
 * Takes dates and times as people write them, where only one reading is possible.
 * @param {string} type
 * @param {string} text
 */
export function inFormatOf(type, text) {
  const pad = (/** @type {number} */ number) => String(number).padStart(2, "0");
  const clock = /^(\d{1,2})(?::(\d\d))? ?(?:([ap])\.?m\.?)?$/i.exec(text);
  if (type === "time" && clock) {
    if (clock[3] && Number(clock[1]) > (/p/i.test(clock[3]) ? 23 : 12)) return text;
    const hour = clock[3] ? (Number(clock[1]) % 12) + (/p/i.test(clock[3]) ? 12 : 0) : Number(clock[1]);
    return `${pad(hour)}:${clock[2] ?? "00"}`;
  }
  const date = type === "date" && /[a-z]{3}/i.test(text) && /\d{4}/.test(text) ? new Date(text) : null;
  const isSameDay = date && new RegExp(`\\b0?${date.getDate()}\\b`).test(text);
  return date && isSameDay ? `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}` : text;
}

/**
 * The numbers that an amount may stand for: "1,250" is a thousand and more, or little more than one. Empty for other text.
 * @param {string} text
 */
function readingsOf(text) {
  const [, before, digits] = /^([^\d]*?)([.,]?\d[\d.,]*)[^\d]*$/.exec(text.replace(/[\s'’]/g, "")) ?? [];
  if (!digits) return [];
  const sign = /[-−]/.test(before) ? -1 : 1;
  const styles = [
    [/^(?:\d*|\d{1,3}(?:,\d\d)*(?:,\d{3})+)(?:\.\d*)?$/, digits.replaceAll(",", "")],
    [/^(?:\d*|\d{1,3}(?:\.\d{3})+)(?:,\d*)?$/, digits.replaceAll(".", "").replace(",", ".")],
  ];
  return styles.filter(([style]) => digits.match(style)).map(([, plain]) => sign * Number(plain));
}

/**
 * A mask may add punctuation, and regroup digits. It may not move or drop a decimal point, a minus or the dot in an address.
 * @param {string} held
 * @param {string} typed
 */
export function isSameEntry(held, typed) {
  const essence = (/** @type {string} */ text) => fold(text).replace(/[^\p{L}\p{N}]/gu, "");
  const [meant] = /^\p{Sc}?-?\p{Sc}?(?!0\d)[\d.,]{1,15}$/u.test(typed) ? readingsOf(typed) : [];
  const shown = readingsOf(held);
  if (meant !== undefined && shown.length > 0) return shown.includes(meant);
  if (essence(held) !== essence(typed) || (held === "" && typed !== "")) return false;
  const isGroupedDigits = /^[\d\s()+./-]*$/.test(typed) && !/^-\d+$|^-?\d+\.\d+$/.test(typed);
  const marks = (/** @type {string} */ text) => [
    ...(text
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .match(/[.,@'"_\p{S}]|^-/gu) ?? []),
  ];
  const kept = marks(held);
  return isGroupedDigits || marks(typed).every((mark) => kept.includes(mark));
}
