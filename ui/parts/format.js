/** @param {number} ms */
export function duration(ms) {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}

/**
 * A step costs a fraction of a cent, so small sums keep two significant digits.
 * @param {number} amount
 */
export function dollars(amount) {
  const digits = amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

/**
 * @param {number} number
 * @param {string} noun In the singular.
 */
export function count(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

const TIME = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {number} epochMs */
export function moment(epochMs) {
  const isToday = new Date(epochMs).toDateString() === new Date().toDateString();
  return (isToday ? TIME : DAY_AND_TIME).format(epochMs);
}

/** @param {string[]} names */
export function list(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {string} words */
export function sentence(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
