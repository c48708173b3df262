// Text whose meaning lies in how it is drawn: struck out, raised, set apart by a margin, or signed by a style sheet.

import { dom } from "../base/dom.js";
import { closest } from "../base/queries.js";
import { NAME_LIMIT, tidy } from "../base/text.js";

/** What stands around text that is struck out or inserted. @typedef {"" | "~~" | "++"} Mark */

/** Scripts that put spaces between their words. */
const SPACED_SCRIPT = /[\d\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]/u;
const AMOUNT = /^\s*\p{Sc}?\d[\d\s.,]{0,20}[\p{Sc}%]?\s*$/u;
const SIGNS = /^[-−–+±%()\p{Sc}\s]+$/u;

/** Follows the text nodes of a line, to say each as a person would read it. */
export class Prose {
  /** The text that the next one would run into. @type {Text | null} */
  #last = null;
  #lastCharacter = "";
  #lastWasPlaced = false;

  /** Call it wherever a space is written. */
  pause() {
    this.#last = null;
  }

  /**
   * @param {Text} node
   * @param {string} data Its text, which is not blank.
   * @param {Mark} mark
   * @param {boolean} [isPlaced] Whether layout, and not the text, decides if a space stands beside it.
   */
  say(node, data, mark, isPlaced = false) {
    const last = this.#last;
    const mayBeApart =
      last &&
      (isPlaced ||
        this.#lastWasPlaced ||
        ((SPACED_SCRIPT.test(this.#lastCharacter) || this.#lastCharacter === ":") &&
          (SPACED_SCRIPT.test(data[0]) || /^[-−]\d/.test(data))));
    this.#lastCharacter = data[data.length - 1];
    this.#last = this.#lastCharacter > " " ? node : null;
    this.#lastWasPlaced = isPlaced;
    if (data.length <= 40 && isLigature(node, data)) return " ";
    let text = data.length < 30 && AMOUNT.test(data) ? withSigns(node, data) : data;
    if (mark) text = text.replace(/\S(?:[^]*\S)?/, (words) => mark + words + mark);
    return mayBeApart ? jointBetween(last, node) + text : text;
  }
}

/**
 * @param {Element} element
 * @param {string} tag
 * @param {CSSStyleDeclaration} style
 * @returns {Mark}
 */
export function ownMark(element, tag, style) {
  if (style.textDecorationLine.includes("line-through")) return "~~";
  // A diff in a table has a column for its marks, and these tags only highlight words in it.
  if ((tag !== "del" && tag !== "ins") || closest(element, "table[class*=diff]")) return "";
  return tag === "del" ? "~~" : "++";
}

/**
 * Adds to a text. Two marked parts that touch become one.
 * @param {string} text
 * @param {string} more
 */
export function extend(text, more) {
  const mark = more.startsWith("~~") ? "~~" : more.startsWith("++") ? "++" : "";
  return mark && more.length > 4 && more.trimEnd().endsWith(mark) && text.endsWith(mark)
    ? text.slice(0, -2) + more.slice(2)
    : text + more;
}

/**
 * What is drawn between two texts with no space between them: nothing, a gap, or a step up.
 * @param {Text} first
 * @param {Text} second
 */
function jointBetween(first, second) {
  if (dom.nextSibling(first) === second) return "";
  const range = new Range();
  const boxOf = (/** @type {Text} */ node, /** @type {number} */ at) => {
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const [end, start] = [boxOf(first, first.length - 1), boxOf(second, 0)];
  if (end.height === 0 || start.height === 0) return "";
  const gap = Math.max(start.left - end.right, end.left - start.right);
  const isNumber = /^[-−]?\d/.test(second.data);
  const follows = SPACED_SCRIPT.test(first.data.slice(-1));
  if (isNumber && follows && gap < end.height / 2 && start.bottom < end.bottom - end.height / 5) return "^";
  const isOtherNumber = isNumber && /\d$/.test(first.data) && Math.abs(start.height - end.height) > end.height / 8;
  return isOtherNumber || gap > end.height / 5 ? " " : "";
}

/**
 * The text that a style sheet draws before or after an element.
 * @param {Element} element
 * @param {"::before" | "::after"} side
 */
export function generatedText(element, side) {
  const style = getComputedStyle(element, side);
  const { content } = style;
  if (content === "none" || style.display === "none" || style.visibility !== "visible" || style.opacity === "0")
    return "";
  const parts = [...content.replace(/url\("[^"]*"\)| \/ .*/g, "").matchAll(/"((?:[^"\\]|\\.)*)"|attr\(([\w-]+)\)/g)];
  const text = parts.map(([, quoted, name]) => quoted?.replace(/\\a ?|\\/g, "") ?? element.getAttribute(name) ?? "");
  return tidy(text.join("").replace(/\p{Co}/gu, ""), NAME_LIMIT);
}

/**
 * An amount with the minus, currency or brackets that a style sheet gives it.
 * @param {Text} node
 * @param {string} data
 */
function withSigns(node, data) {
  let signed = data.trim();
  let holder = node.parentElement;
  for (let depth = 0; holder && depth < 2; depth++, holder = holder.parentElement) {
    if (depth > 0 && holder.childElementCount > 1) break;
    const mayBeStyled = holder.getAttributeNames().some((name) => name !== "href");
    if (!mayBeStyled || dom.textContent(holder)?.trim() !== data.trim()) continue;
    const [before, after] = [generatedText(holder, "::before"), generatedText(holder, "::after")];
    signed = (SIGNS.test(before) ? before : "") + signed + (SIGNS.test(after) ? after : "");
  }
  return data.replace(data.trim(), () => signed);
}

/**
 * What an empty element shows through its style sheet, if that says something: a diff's mark, a tick, a word.
 * @param {Element} element
 */
export function drawnText(element) {
  const text = generatedText(element, "::before") + generatedText(element, "::after");
  const isIcon = text !== "" && isIconFont(getComputedStyle(element, "::before"));
  return !isIcon && /[-−+✓✔✗✘★☆\p{L}\p{N}\p{Sc}]/u.test(text) ? text : "";
}

/**
 * Icon fonts draw a word such as `delete_forever` as a picture.
 * @param {Text} node
 * @param {string} data
 */
function isLigature(node, data) {
  const holder = /^\s*[a-z][a-z\d_]+\s*$/.test(data) && !dom.nextSibling(node) ? node.parentElement : null;
  return holder !== null && (isIconFont(dom.style(holder)) || dom.matches(holder, ICON_FONT_CLASSES));
}

const ICON_FONT_CLASSES = "[class*=material-icons], [class*=material-symbols]";

/** @param {CSSStyleDeclaration} style */
function isIconFont({ fontFamily }) {
  return /^[^,]*(?:icon|symbols|awesome)/i.test(fontFamily);
}
