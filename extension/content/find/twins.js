// Controls that do the same, so that it does not matter which of them is used.

import { standApart } from "./parts.js";

/**
 * Links to one address, and equal buttons of one form.
 * @param {Element} one
 * @param {Element} other
 */
export function areTwins(one, other) {
  const agree = (/** @type {string[]} */ names) =>
    names.every((name) => one.getAttribute(name) === other.getAttribute(name));
  if (one instanceof HTMLAnchorElement && other instanceof HTMLAnchorElement) {
    if (one.href !== other.href || /^(?:#?$|#!$|javascript:)/.test(one.getAttribute("href") ?? "")) return false;
    // In rows, a script may tell them apart by any of their data.
    const data = standApart(one, other) ? one.getAttributeNames().filter((name) => name.startsWith("data-")) : [];
    return agree(["onclick", "data-method", "data-turbo-method", "download", ...data]);
  }
  const formOf = (/** @type {Element} */ button) =>
    (button instanceof HTMLButtonElement || button instanceof HTMLInputElement) && button.type === "submit"
      ? button.form
      : null;
  return (
    formOf(one) !== null &&
    formOf(one) === formOf(other) &&
    one.textContent?.trim() === other.textContent?.trim() &&
    agree(["name", "value", "formaction", "formmethod", "onclick", "aria-label"]) &&
    JSON.stringify(Reflect.get(one, "dataset")) === JSON.stringify(Reflect.get(other, "dataset")) &&
    !standApart(one, other)
  );
}
