import { byId, element } from "./element.js";
import { icon } from "./icon.js";

/** @import { Child } from "./element.js" */
/** @import { IconName } from "./icon.js" */
/** @typedef {"good" | "warn" | "bad" | "busy" | "idle"} Tone */

const TOAST_MS = 5000;

/**
 * Each tone has a shape too, for those who cannot tell the colours apart.
 * @type {Record<Tone, IconName>}
 */
const TONE_ICONS = { good: "check", warn: "alert", bad: "cross", busy: "play", idle: "dash" };

/**
 * @param {Tone} tone
 * @param {string} text
 */
export function badge(tone, text) {
  return element("span", { class: "badge", "data-tone": tone }, icon(TONE_ICONS[tone]), text);
}

/**
 * A round sign before a row.
 * @param {Tone} tone
 * @param {string} meaning What a screen reader says for it.
 * @param {Child} [content]
 */
export function mark(tone, meaning, content = icon(TONE_ICONS[tone])) {
  return element("span", { class: "mark", "data-tone": tone, role: "img", "aria-label": meaning }, content);
}

/**
 * @param {Tone} tone
 * @param {string} headline
 * @param {Child} [detail]
 * @param {...Child} actions
 */
export function notice(tone, headline, detail, ...actions) {
  return element(
    "div",
    { class: "notice", "data-tone": tone, role: tone === "bad" ? "alert" : "status" },
    icon(tone === "good" ? "check" : tone === "bad" || tone === "warn" ? "alert" : "info"),
    element("div", "grows", element("strong", {}, headline), detail),
    ...actions,
  );
}

/**
 * What went wrong and what to do next.
 * @param {unknown} error An error from the app, or anything else that was thrown.
 * @param {...Child} actions
 */
export function errorNotice(error, ...actions) {
  if (typeof error === "object" && error && "next" in error && "message" in error) {
    return notice("bad", String(error.message), String(error.next), ...actions);
  }
  return notice("bad", "Something went wrong in Foxhand.", String(error), ...actions);
}

/**
 * @param {string} headline
 * @param {string} [detail]
 */
export function toast(headline, detail) {
  const node = notice("good", headline, detail);
  byId("toasts").replaceChildren(node);
  setTimeout(() => node.remove(), TOAST_MS);
}

/**
 * Stays until it is dismissed, since it says what to do.
 * @param {unknown} error
 */
export function toastError(error) {
  const dismiss = element("button", { class: "button quiet", type: "button", "aria-label": "Dismiss" }, icon("cross"));
  const node = errorNotice(error, dismiss);
  dismiss.addEventListener("click", () => node.remove());
  byId("toasts").replaceChildren(node);
}
