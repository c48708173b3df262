// Tells the user that a client is at work in their tab, and hears if they stop it or take over.

import { tellBackground } from "../base/notices.js";
import { queryEverywhere } from "../base/queries.js";
import { NOTICE_TAG, rootElement } from "../base/tree.js";
import { isTextField } from "../see/forms.js";

const NOTICE_STYLE = `all: initial; position: fixed; inset: auto 16px 16px auto; z-index: 2147483647; display: flex;
  align-items: center; gap: 12px; padding: 8px 8px 8px 16px; border: 2px solid #f0620f; border-radius: 24px;
  background: #1f1e1c; color: #f1efec; font: 14px system-ui, sans-serif; box-shadow: 0 4px 16px #0005`;
const STOP_STYLE = `all: initial; padding: 5px 14px; border-radius: 16px; background: #c2410c; color: white;
  font: 600 14px system-ui, sans-serif; cursor: pointer`;

/** @type {{text: string, isActing: boolean, button?: string} | null} */
let work = null;
/** @type {{host: HTMLElement, words: HTMLElement, stop: HTMLElement} | undefined} */
let notice;
let expiry = 0;

/** @param {{text: string, isActing: boolean, ms: number, button?: string}} request A `button` only closes it. */
export function showNotice({ ms, ...now }) {
  work = now;
  clearTimeout(expiry);
  expiry = setTimeout(hideNotice, ms);
  addEventListener("pointerdown", noticeUser, true);
  addEventListener("keydown", noticeUser, true);
  document.addEventListener("visibilitychange", drawNotice);
  drawNotice();
}

export function hideNotice() {
  work = null;
  notice?.host.remove();
  removeEventListener("pointerdown", noticeUser, true);
  removeEventListener("keydown", noticeUser, true);
  document.removeEventListener("visibilitychange", drawNotice);
}

/** A page that nobody sees is left untouched. */
function drawNotice() {
  if (!work || document.hidden || !(rootElement() instanceof HTMLElement)) return;
  notice ??= createNotice();
  notice.words.textContent = work.text;
  notice.stop.textContent = work.button ?? "Stop";
  if (!notice.host.isConnected) rootElement().append(notice.host);
}

function createNotice() {
  const [host, words, stop] = [NOTICE_TAG, "span", "button"].map((tag) => document.createElement(tag));
  host.style.cssText = NOTICE_STYLE;
  host.role = "status";
  stop.style.cssText = STOP_STYLE;
  stop.addEventListener("click", ({ isTrusted }) => {
    if (!isTrusted) return;
    if (!work?.button) void tellBackground({ user: "stop" });
    hideNotice();
  });
  host.attachShadow({ mode: "closed" }).append(words, stop);
  return { host, words, stop };
}

/**
 * In the everyday Firefox only the user's input is trusted. A shortcut, such as one that changes tabs, is not for the page.
 * @param {PointerEvent | KeyboardEvent} event
 */
function noticeUser(event) {
  const isShortcut =
    event instanceof KeyboardEvent && (event.ctrlKey || event.altKey || event.metaKey || event.key === "Shift");
  if (!event.isTrusted || isShortcut || !work?.isActing || event.target === notice?.host) return;
  void tellBackground({ user: "takeOver" });
  hideNotice();
}

/** Whether closing the tab would lose something that was typed. */
export function holdsEntries() {
  const isEntered = (/** @type {Element} */ field) =>
    isTextField(field)
      ? field.value !== field.defaultValue
      : field.matches("[contenteditable]") && /\S/.test(field.textContent ?? "");
  return queryEverywhere("input, textarea, [contenteditable]:not([contenteditable=false])").some(isEntered);
}
