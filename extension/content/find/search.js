// Finding elements by their text, name, role or selector, in the whole document.

import { elementFor, markFrame, Refusal } from "../base/handles.js";
import { closest, queryEverywhere, queryPage, textIn } from "../base/queries.js";
import { cut, fold, NAME_LIMIT, tidy } from "../base/text.js";
import { closestWhere, holds, pageRoot, parentOf } from "../base/tree.js";
import { BLOCK_TEXT, BlockReader } from "../see/blocks.js";
import { describeElement } from "../see/controls.js";
import { textOf } from "../see/listing.js";
import { nameOf, nativeName } from "../see/names.js";
import { drawnAs, semanticRole } from "../see/roles.js";
import { isSecret } from "../see/secrets.js";
import { Sight, visibleText } from "../see/sight.js";
import { HEADINGS } from "./parts.js";
/** @import { FrameMark } from "../base/handles.js" */
/** @import { Block } from "../see/blocks.js" */

/** How well something matches; lower is better. */
const RANK = { name: 0, foldedName: 1, wholeText: 2, partOfName: 3, partOfText: 4, unseen: 5 };

/** @typedef {{element: Element, rank: number, block?: Block}} Hit */

/**
 * @typedef {object} SearchRequest
 * @property {string | null} [text]
 * @property {string | null} [selector]
 * @property {Protocol.NodeId | null} [node]
 * @property {string | null} [role]
 * @property {number} limit
 */

/** @param {SearchRequest} request */
export function searchDocument({ text, selector, node, role, limit }) {
  const sight = new Sight();
  /** @type {Hit[]} */
  let hits;
  /** @type {FrameMark[]} */
  let frames = [];
  if (node) hits = [{ element: elementFor(node), rank: RANK.name }];
  else if (selector) {
    hits = matching(selector).map((element) => ({ element, rank: drawnAs(element, sight) ? RANK.name : RANK.unseen }));
    if (text) hits = hits.filter(({ element }) => fold(describeElement(element, sight).name).includes(fold(text)));
    frames = framesInSight(sight).map(markFrame);
  } else ({ hits, frames } = searchText(text ?? "", role, sight));
  if (role) hits = hits.filter(({ element }) => hasRole(element, role.toLowerCase(), sight));

  hits.sort((a, b) => a.rank - b.rank);
  const matches = hits
    .slice(0, limit)
    .map(({ element, rank, block }) => ({
      rank,
      control: describeElement(element, sight),
      context: contextOf(element, block, text ?? "", sight),
      selector: selectorFor(element),
    }));
  return { matches, total: hits.length, frames };
}

/** @param {Sight} sight */
export function framesInSight(sight) {
  return queryEverywhere("iframe, frame").filter((frame) => sight.shows(frame));
}

/** @param {string} selector */
export function matching(selector) {
  try {
    document.createDocumentFragment().querySelector(selector);
  } catch {
    throw new Refusal(
      "bad_argument",
      `${JSON.stringify(cut(selector, 200))} is not a CSS selector.`,
      "Correct it, or use `label` or `text` to go by what the page says.",
    );
  }
  // Some frameworks copy a field's value into its attribute, where a selector could guess it a letter at a time.
  if (
    selector.includes("=") &&
    /value|\\/i.test(selector) &&
    queryEverywhere("input[value]:not([value=''])").some(isSecret)
  ) {
    throw new Refusal(
      "not_allowed",
      "A selector may not test values on a page that holds a password or a card number.",
      "Use `label`, `text` or another attribute.",
    );
  }
  return queryEverywhere(selector);
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {Sight} sight
 */
function hasRole(element, role, sight) {
  return (semanticRole(element) || describeElement(element, sight).role) === role;
}

/**
 * @param {string} text
 * @param {string | null | undefined} role
 * @param {Sight} sight
 */
function searchText(text, role, sight) {
  const wanted = fold(text);
  /** @type {Map<Element, Hit>} */
  const hits = new Map();
  /** @type {FrameMark[]} */
  const frames = [];
  /** @param {Hit} hit */
  const note = (hit) => {
    if ((hits.get(hit.element)?.rank ?? Infinity) > hit.rank) hits.set(hit.element, hit);
  };
  /** The end of the text so far, for a match that runs across blocks. */
  let tail = "";
  /** @type {Block | null} */
  let previous = null;

  new BlockReader(sight, (block) => {
    if (block.frame) frames.push(markFrame(block.frame));
    let inControl = false;
    for (const control of block.controls) {
      const name = nameOf(control.element, control.role, sight);
      const folded = fold(name);
      const rank = name === text ? RANK.name : folded === wanted ? RANK.foldedName : RANK.partOfName;
      if (!folded.includes(wanted) && !fold(control.text).includes(wanted)) continue;
      note({ element: control.element, rank, block });
      inControl = true;
    }
    if (!block.look || (!wanted && !(role === "heading" && block.level))) return;
    const folded = fold(block.text);
    const holder = block.look.element;
    if (folded.includes(wanted)) {
      const element = role === "heading" ? (closest(holder, HEADINGS) ?? holder) : holderOf(wanted, holder, sight);
      const whole = folded === wanted || fold(textIn(element).slice(0, 5000)) === wanted;
      const labelled = closest(element, "label")?.control;
      if (!inControl || role === "heading")
        note({ element: labelled ?? element, rank: whole ? RANK.wholeText : RANK.partOfText, block });
    } else if (previous?.look && `${tail} ${folded.slice(0, wanted.length)}`.includes(wanted)) {
      const before = previous.look.element;
      note({ element: closestWhere(holder, (element) => holds(element, before)) ?? holder, rank: RANK.partOfText });
    }
    if (!folded) return;
    tail = wanted.length > 1 ? `${tail} ${folded.slice(-wanted.length)}`.slice(1 - wanted.length) : "";
    previous = block;
  }).read(pageRoot());
  // Regions, groups and drop zones have names without being controls.
  for (const element of wanted ? queryPage("[aria-label]") : []) {
    if (fold(tidy(element.getAttribute("aria-label"), NAME_LIMIT)) === wanted && sight.shows(element))
      note({ element, rank: RANK.wholeText });
  }
  return { hits: [...hits.values()], frames };
}

/**
 * The innermost element around `near` that holds the text.
 * @param {string} wanted
 * @param {Element} near
 * @param {Sight} sight
 */
export function holderOf(wanted, near, sight) {
  const has = (/** @type {Element} */ element) => fold(textIn(element)).includes(wanted);
  const isLine = (/** @type {Element} */ element) => !sight.of(element)?.inline && closest(element, "tr") === null;
  let holder = closestWhere(near, (element) => has(element) || element.localName === "tr" || isLine(element)) ?? near;
  while (holder.childElementCount < 50) {
    const inner = [...holder.children].filter((child) => has(child) && sight.shows(child));
    if (inner.length !== 1) break;
    [holder] = inner;
  }
  return holder;
}

/**
 * @param {Element} element
 * @param {Block | undefined} block
 * @param {string} text
 * @param {Sight} sight
 */
function contextOf(element, block, text, sight) {
  const around = closest(parentOf(element), "tr, li, p, dd, dt");
  if (!block?.worded) return around ? visibleText(around, sight, 200) : "";
  if (block.cells) return textOf(block);
  const line = tidy(block.text, BLOCK_TEXT * 5);
  const from = Math.max(0, fold(line).indexOf(fold(text)) - 100);
  return `${from > 0 ? "…" : ""}${cut(line.slice(from), 240 + Math.min(text.length, 200))}`;
}

/**
 * A selector that picks the element within its own document or shadow root.
 * @param {Element} element
 */
function selectorFor(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const steps = [];
  for (let step = /** @type {Element | null} */ (element); step && steps.length < 40; step = step.parentElement) {
    const tag = CSS.escape(step.localName);
    const own = step;
    const unique = ["id", "data-testid", "name", "href"]
      .flatMap((attribute) => {
        const value = own.getAttribute(attribute);
        if (!value || value.length > 80 || !/^[^\n\r\f"\\]+$/.test(value)) return [];
        return attribute === "id" ? `#${CSS.escape(value)}` : `${tag}[${attribute}="${value}"]`;
      })
      .find((selector) => root.querySelectorAll(selector).length === 1);
    let place = 1;
    for (let sibling = unique ? null : step.previousElementSibling; sibling; sibling = sibling.previousElementSibling)
      place++;
    const isOnly = tag === "body" || tag === "html" || step.parentElement?.childElementCount === 1;
    steps.unshift(unique ?? (isOnly ? tag : `${tag}:nth-child(${place})`));
    if (unique || tag === "body") break;
  }
  return steps.join(" > ").toWellFormed();
}

/**
 * Whether this document shows the text, or an element that matches the selector.
 * @param {{text: string | null, selector: string | null}} request
 */
export function checkPresence({ text, selector }) {
  const sight = new Sight();
  const roots = selector ? matching(selector).filter((element) => sight.shows(element)) : [pageRoot()];
  const wanted = fold(text ?? "");
  let present = !wanted && roots.length > 0;
  for (const root of wanted ? roots : []) {
    let tail = "";
    new BlockReader(sight, (block) => {
      const buttons = block.controls.map(({ element, role }) =>
        element.localName === "input" && role === "button" ? nativeName(element, "input") : "",
      );
      tail = `${tail.slice(-wanted.length)} ${fold([block.text, ...buttons].join(" "))}`.trimEnd();
      present ||= tail.includes(wanted);
      return !present;
    }).read(root);
  }
  return { present, frames: present ? [] : framesInSight(sight).map(markFrame) };
}
