// Words that will find an element again on another day, for one that was reached by a ref, a point or a person's hand.

import { dom } from "../base/dom.js";
import { elementFor } from "../base/handles.js";
import { closest, queryInside, textIn, visitTexts } from "../base/queries.js";
import { hasWords, tidy } from "../base/text.js";
import { hasMoreElementsThan, holds, isDrawn, pageRoot, parentOf, precedes } from "../base/tree.js";
import { holdsWords } from "../base/words.js";
import { openerOf, rowHolding } from "./parts.js";
import { seekDocument } from "./seek.js";
import { isFieldRole, isValueRole } from "./suitability.js";
import { mayEndInCount } from "./wholeness.js";

/** In elements. On a larger page the words are not tried out, since that walks it. */
const TRIED_OUT = 8000;
const NO_PLACE = "button, select, textarea, time, script, style, [role=button], [role=menu], [role=combobox]";

/**
 * @param {Element} element
 * @param {Protocol.Control} control Its description.
 * @param {Protocol.Verb | null} verb
 * @returns {Protocol.Naming}
 */
export function nameAgain(element, { name, role, href }, verb) {
  const isCut = name.length > 100 && name.endsWith("…");
  const steady = isCut
    ? name.replace(/\s*\S*…$/, "")
    : name.replace(
        mayEndInCount(element) && !rowHolding(element) ? /(?<=\p{L}) \(?\d+\)?$/u : /(?<=\p{L}) \(\d+\)$/u,
        "",
      );
  const label = hasWords(steady) || steady.length === 1 ? steady.replace(/(?<=\S)[\s:*]+$/, "") : null;
  const { places, isNeeded } = placesOf(openerOf(element) ?? element, label, isValueRole(role));
  /** @type {Protocol.Naming} */
  const plain = {
    label,
    role: label || (!isFieldRole(role) && role !== "button" && role !== "link") ? null : role,
    places: isNeeded ? places : [],
    nth: null,
    whole: { label: !isCut, within: true },
  };
  if (element === pageRoot() || (!label && !plain.role)) return { ...plain, label: null, role: null };
  if (hasMoreElementsThan(document, TRIED_OUT) || (href && !hasNamesake(element))) return plain;

  const title = titleAbove(element);
  const elsewhere = [...places.map((_, index) => places.slice(index)), ...(title ? [[title]] : [])].slice(0, 4);
  const tries = [plain, ...elsewhere.map((others) => ({ ...plain, places: others })), { ...plain, role }];
  /** @type {Protocol.Naming | undefined} */
  let counted;
  for (const naming of tries) {
    const search = {
      label,
      role: naming.role,
      within: naming.places[0] ?? null,
      selector: null,
      nth: null,
      node: null,
      whole: null,
    };
    const { matches, total, whole } = seekDocument({
      search,
      verb: verb?.action === "drag" ? null : verb,
      all: false,
      limit: 50,
    });
    const at = matches.findIndex(
      ({ control }) => isSameControl(elementFor(control.node), element) || (href && control.href === href),
    );
    if (at >= 0 && total === 1) return { ...naming, whole };
    if (at >= 0) counted ??= { ...naming, whole, nth: at + 1 };
  }
  return counted ?? { ...plain, label: null, role: null };
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function isSameControl(one, other) {
  return holds(one, other) || holds(other, one);
}

/** @param {Element} link */
function hasNamesake(link) {
  const [words, address] = [link.textContent, link.getAttribute("href")];
  return [...document.querySelectorAll("a[href]")].some(
    (other) => dom.textContent(other) === words && dom.attribute(other, "href") !== address,
  );
}

/**
 * The texts of its row that no row beside it has. They are needed unless its own name says which row it is in, or the
 * row is only a form's layout.
 * @param {Element} element
 * @param {string | null} label
 * @param {boolean} isField
 */
function placesOf(element, label, isField) {
  const row = rowHolding(element) ?? closest(parentOf(element), "li, article");
  if (!row) return { places: [], isNeeded: false };
  const others = [...(row.parentElement?.children ?? [])].filter((other) => other !== row).slice(0, 100);
  const elsewhere = new Set(others.flatMap((other) => textsIn(other, null)));
  const own = textsIn(row, element).filter((text) => !elsewhere.has(text) && text !== label);
  // A name outlasts a number or a date.
  const places = own.toSorted((a, b) => Number(!/\p{L}/u.test(a)) - Number(!/\p{L}/u.test(b))).slice(0, 6);
  const [first] = textsIn(row, null);
  const saysRow = label !== null && first !== undefined && !elsewhere.has(first) && holdsWords(label, first);
  const isRepeated = others.some((other) => queryInside(other, element.localName).length > 0);
  const isLayout =
    isField &&
    !closest(row, "table:has(thead, tr > th + th), [role=grid]") &&
    !(isRepeated && elsewhere.has(label ?? ""));
  const isOwnLink =
    element.matches("a[href]") &&
    label !== null &&
    isRepeated &&
    elsewhere.size > 0 &&
    !elsewhere.has(label) &&
    hasWords(element.textContent ?? "");
  return { places, isNeeded: places.length > 0 && !saysRow && !isLayout && !isOwnLink };
}

/**
 * @param {Element} row
 * @param {Element | null} without
 */
function textsIn(row, without) {
  /** @type {string[]} */
  const texts = [];
  let steps = 0;
  visitTexts(row, (node) => {
    const holder = parentOf(node);
    const text = tidy(node.data, 100);
    const isPlace =
      hasWords(text) && !text.endsWith("…") && !holds(without, holder) && !holds(row, closest(holder, NO_PLACE));
    if (isPlace && isDrawn(node)) texts.push(text);
    return ++steps < 200 && texts.length < 12;
  });
  return texts;
}

/** @param {Element} element */
function titleAbove(element) {
  const titles = queryInside(pageRoot(), "h1, h2, h3, h4, legend, caption, summary, [role=heading]").slice(0, 500);
  return tidy(textIn(titles.findLast((title) => precedes(title, element) && title.checkVisibility())), 100);
}
