// Finds the messages that a page shows now: alerts, status lines, toasts and the reasons for refused fields.

import { closest, queryInside } from "../base/queries.js";
import { tidy, withoutColon } from "../base/text.js";
import {
  closestWithin,
  focusedElement,
  hasMoreElementsThan,
  holds,
  parentOf,
  referencedBy,
  walkTree,
} from "../base/tree.js";
import { describeElement } from "./controls.js";
import { ERROR_MARKS, NEVER_MESSAGES, URGENT_MARKS } from "./message-marks.js";
import { showsText } from "./sight.js";
/** @import { Sight } from "./sight.js" */

/** Anything larger is a part of the page that happens to be marked. */
const MESSAGE_ELEMENTS = 60;
export const MESSAGE_LIMIT = 500;
/** More than this many of one class are the items of a list, such as a chat's messages. */
const MOST_ALIKE = 3;

const ENTRY_FIELDS = "input:not([type=hidden], [type=submit], [type=button]), select, textarea";

/**
 * @typedef {object} Passage One block of a message's text.
 * @property {string} text
 * @property {Text} node Where it begins.
 * @property {Element} root The message.
 */

/**
 * The visible text of an element that is marked as a message, or nothing if it is none after all.
 * @param {Element} root
 * @param {Sight} sight
 * @returns {Passage[]}
 */
export function passagesOf(root, sight) {
  if (hasMoreElementsThan(root, MESSAGE_ELEMENTS) || closest(root, NEVER_MESSAGES)) return [];
  if (root.matches(ENTRY_FIELDS) || queryInside(root, `${ENTRY_FIELDS}, label[for]`)[0] || !sight.of(root)) return [];
  /** @type {Passage[]} */
  const passages = [];
  /** @type {Text[]} */
  let run = [];
  const endRun = () => {
    const text = tidy(run.map(({ data }) => data.slice(0, MESSAGE_LIMIT * 4)).join(""), MESSAGE_LIMIT);
    if (/\p{L}/u.test(text)) passages.push({ text, node: run.find(({ data }) => data.trim()) ?? run[0], root });
    run = [];
  };
  walkTree(root, sight.of(parentOf(root)), {
    enter(element, tag, outer) {
      const look = element.matches("button, [role=button]") ? null : sight.inside(element, tag, outer);
      if (look && (!look.inline || tag === "br")) endRun();
      return look;
    },
    text: (node, look) => void (look && showsText(look) && run.push(node)),
    leave: (look) => void (look?.inline || endRun()),
  });
  endRun();
  const length = passages.reduce((sum, { text }) => sum + text.length, 0);
  return length > MESSAGE_LIMIT * 2 || (passages.length > 0 && isContent(root, sight)) ? [] : passages;
}

/**
 * Whether a class name alone has made an item of a list or a table look like a message.
 * @param {Element} root
 * @param {Sight} sight
 */
function isContent(root, sight) {
  if (root.matches("[role=alert], [role=status], [aria-live]") || refusedFieldOf(root, sight)) return false;
  const alike = root.className ? [...document.getElementsByClassName(root.getAttribute("class") ?? "")] : [];
  const isRepeated = alike.slice(0, 50).filter((other) => other.checkVisibility()).length > MOST_ALIKE;
  return isRepeated || (!root.matches(URGENT_MARKS) && closest(root, "td, th, [role=row]") !== null);
}

/**
 * The nearest mark counts, since one box may hold errors and successes in turn.
 * @param {Text} words
 * @param {Element} root The message that holds them.
 */
export function isMarkedAsError(words, root) {
  const marked = closest(parentOf(words), `${ERROR_MARKS}, [class*=danger i], [class*=success i]`);
  return Boolean(marked && holds(root, marked) && !marked.matches("[class*=success i]"));
}

/**
 * The field that a message gives the reason for, if it does.
 * @param {Element} root
 * @param {Sight} sight
 */
export function refusedFieldOf(root, sight) {
  const id = root.id && CSS.escape(root.id);
  const naming = id && document.querySelector(`[aria-errormessage~=${id}], [aria-invalid][aria-describedby~=${id}]`);
  if (naming) return naming;
  if (!root.matches(ERROR_MARKS) && !isRed(root)) return null;
  let around = root.parentElement;
  for (let level = 0; level < 3 && around && !around.matches("form, main, body"); level++) {
    const fields = queryInside(around, ENTRY_FIELDS).filter((field) => sight.shows(field));
    if (fields.length > 0) return fields.length === 1 ? fields[0] : null;
    around = around.parentElement;
  }
  return null;
}

/**
 * The elements in which a field that is marked as invalid says why. Its description may hold a mere hint too.
 * @param {Element} field
 */
export function reasonsOf(field) {
  const named = referencedBy(field, "aria-errormessage");
  if (named.length > 0) return named;
  const described = referencedBy(field, "aria-describedby");
  const marked = described.filter((part) => part.matches(URGENT_MARKS) || isRed(part));
  return marked.length > 0 ? marked : described.slice(-1);
}

/**
 * @param {Element} field
 * @param {string} reason
 * @param {Sight} sight
 */
export function withFieldName(field, reason, sight) {
  const name = withoutColon(describeElement(field, sight).name);
  return name ? `${name}: ${reason}` : reason;
}

/** @param {Element} element */
function isRed(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red > 150 && green < red * 0.5 && blue < red * 0.5;
}

/**
 * The message with no mark that new content belongs to: a small note that floats, or red words beside a field.
 * @param {Element} added
 * @param {Sight} sight
 */
export function unmarkedMessageAt(added, sight) {
  if (hasMoreElementsThan(added, 12) || !added.textContent?.trim()) return null;
  if (isRed(added) && refusedFieldOf(added, sight)) return added;
  const layer = closestWithin(added, 3, (around) => getComputedStyle(around).position === "fixed");
  if (!layer || hasMoreElementsThan(layer, 12) || holds(layer, focusedElement())) return null;
  const otherwise = "header, nav, footer, ul, dialog, [role]:not([role=presentation], [role=img]), [popover]";
  if (layer.matches(otherwise) || layer.querySelector(otherwise)) return null;
  const { width, height } = layer.getBoundingClientRect();
  return width * height < innerWidth * innerHeight * 0.15 && passagesOf(layer, sight).length <= 2 ? layer : null;
}
