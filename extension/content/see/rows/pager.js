// The control that leads to a list's next rows: by the pager's structure and markup first, and by its words last.

import { dom } from "../../base/dom.js";
import { closest } from "../../base/queries.js";
import { tidy } from "../../base/text.js";
import { closestWhere, holds, pageRoot, parentOf, walkTree } from "../../base/tree.js";
import { pageTurners } from "../conduct.js";
import { isDisabled } from "../controls.js";
import { wordsIn } from "../identifiers.js";
import { NEVER_DRAWN, visibleText } from "../sight.js";
import { linkOf } from "./cell.js";
import { saysMore, saysNext } from "./paging-words.js";
/** @import { Sight } from "../sight.js" */
/** @import { List } from "./choice.js" */

const PRESSABLE = "a, button, [role=button], [role=link], input[type=button], input[type=submit], [onclick]";
const PAGER_MARKUP =
  "nav, [role=navigation], [class*=pagin i], [class*=pager i], [class*=paging i], [id*=pagin i], [id*=pager i], [class~=pages]";
const NO_PAGER =
  "[class*=carousel i], [class*=slider i], [class*=swiper i], [class*=wizard i], [class*=stepper i], [class*=calendar i], [class*=datepicker i], [class*=rating i], thead";
const CURRENT_PAGE =
  "[aria-current]:not([aria-current=false]), [aria-selected=true], [aria-pressed=true], [class*=active i]:not([class*=inactive i]), [class*=current i], [class*=selected i]";
const PAGE_PARAMETER = /^(?:.*[-_[])?(?:p|pg|page|paged|pagenum|pageno|offset|start|skip|seite|pagina)]?$/i;

/** @typedef {{control: Element | null, isSure: boolean}} Way No control is sure where the pager shows its last page. */

/**
 * @param {List} list
 * @param {Sight} sight
 * @returns {Way}
 */
export function wayOnFrom(list, sight) {
  const items = new Set(list.items.flat());
  const last = list.items.at(-1)?.at(-1) ?? list.holder;
  const isBelow = (/** @type {Element} */ control) => dom.box(control).top >= dom.box(last).bottom - 2;
  /** @type {Element[]} */
  const controls = [];
  /** @type {Element[]} */
  const numbers = [];
  /** @type {Element | null} */
  let searched = null;
  // The nearest pager is the list's own, and one beyond another table is that table's.
  for (let around = /** @type {Element | null} */ (list.holder); around; searched = around, around = parentOf(around)) {
    let hasPassedList = searched === null;
    let isForeign = false;
    walkTree(around, true, {
      enter(element, tag) {
        hasPassedList ||= element === searched;
        if (element === searched || items.has(element) || NEVER_DRAWN.has(tag) || dom.matches(element, NO_PAGER))
          return null;
        if (tag === "table" && element !== around && dom.holdsAny(element, "th") && dom.isVisible(element)) {
          if (hasPassedList) isForeign = true;
          else controls.length = numbers.length = 0;
          return null;
        }
        const isControl = dom.matches(element, PRESSABLE);
        if (!isControl && dom.firstElementChild(element)) return true;
        const isNumber = pageNumberOf(element) !== null;
        if ((isControl || isNumber) && sight.shows(element)) {
          if (isControl) controls.push(element);
          if (isNumber) numbers.push(element);
        }
        return isControl ? null : true;
      },
      done: () => isForeign,
    });
    const numbered = afterCurrentNumber(numbers);
    const next =
      numbered ??
      controls.find((control) => dom.matches(control, "[rel~=next]")) ??
      controls.find((control) => countsOn(control, list.items.length)) ??
      controls.findLast((control) => isNextControl(control, around ?? pageRoot(), sight)) ??
      controls.find((control) => isBelow(control) && isMoreControl(control, sight));
    if (next) {
      const isOff = isDisabled(next) || closest(next, "[class*=disabled i]:is(a, button, li)") !== null;
      if (!isOff) pageTurners.add(next);
      return { control: isOff ? null : next, isSure: true };
    }
    if (numbered === null) return { control: null, isSure: true };
    if (around === pageRoot() || isForeign) break;
  }
  const gapTo = (/** @type {Element} */ control) => dom.box(control).top - dom.box(last).bottom;
  const below = controls.filter((control) => isBelow(control) && gapTo(control) < 100 && !isDisabled(control));
  return { control: below.length === 1 ? below[0] : null, isSure: false };
}

/**
 * The number that is all of an element's text, in the digits of any script.
 * @param {Element} element
 */
function pageNumberOf(element) {
  const digits = /^\s*(?:\p{L}+ )?\[?(\p{Nd}{1,6})\]?\s*(?:\(\p{L}+\)\s*)?$/u.exec(dom.textContent(element) ?? "")?.[1];
  const valueOf = (/** @type {string} */ digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (code - zero < 9 && /\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return code - zero;
  };
  return digits ? Number([...digits].map(valueOf).join("")) : null;
}

/**
 * In a row of page numbers, the one after the current one. Null if the current one is the last.
 * @param {Element[]} numbers
 * @returns {Element | null | undefined}
 */
function afterCurrentNumber(numbers) {
  const rowOf = (/** @type {Element} */ number) =>
    closestWhere(parentOf(number), (around) => numbers.some((other) => other !== number && holds(around, other)));
  for (const [holder, row] of Map.groupBy(numbers.slice(-60), rowOf)) {
    const values = row.map((number) => Number(pageNumberOf(number)));
    if (!holder || row.length < 2 || values.some((value, at) => at > 0 && value <= values[at - 1])) continue;
    const isPressable = (/** @type {Element} */ number) =>
      dom.matches(number, PRESSABLE)
        ? !dom.matches(number, "a:not([href], [onclick], [tabindex]), :disabled")
        : dom.style(number).cursor === "pointer";
    const isMarked = (/** @type {Element} */ number) =>
      closestWhere(number, (around) => around === holder || dom.matches(around, CURRENT_PAGE)) !== holder;
    const current = [
      isMarked,
      (/** @type {Element} */ number) => !isPressable(number),
      (/** @type {Element} */ number) => linkOf(number) === location.href,
    ]
      .map((test) => row.filter(test))
      .find((found) => found.length === 1)?.[0];
    if (!current) continue;
    // Buttons from 1 to 5 may as well be a rating, and links from 2023 to 2025 an archive.
    const isMarkedUp = closest(holder, PAGER_MARKUP) !== null || dom.holdsAny(holder, "[aria-current=page]");
    const hasArrows = [...holder.querySelectorAll(PRESSABLE)].some(
      (one) => saysNext(one.textContent ?? "") || /[›»>→]/.test(one.textContent ?? ""),
    );
    if (!isMarkedUp && !hasArrows && !(values[0] === 1 && row.some(linkOf))) continue;
    const at = row.indexOf(current);
    if (values[at] >= 1900 && values[0] >= 1900 && values[0] < 2100) continue;
    if (values[at + 1] === values[at] + 1 && isPressable(row[at + 1])) return row[at + 1];
    if (at === row.length - 1 && values[at - 1] === values[at] - 1) return null;
  }
  return undefined;
}

/**
 * Whether a link's address is this page's but for a page number one higher, or an offset one page further.
 * @param {Element} link
 * @param {number} rows
 */
function countsOn(link, rows) {
  const there = URL.parse(linkOf(link));
  if (!there || there.origin !== location.origin) return false;
  const partsOf = (/** @type {URL | Location} */ { pathname, search }) => {
    const [, path, page] = /^(.*?)(?:\/page[/-](\d+))?\/?$/.exec(pathname) ?? [];
    const parts = new Map([...new URLSearchParams(search)].filter(([, value]) => value)).set("/", path);
    return page ? parts.set("page", page) : parts;
  };
  const [now, then] = [partsOf(location), partsOf(there)];
  const [changed, other] = [...new Set([...now.keys(), ...then.keys()])].filter(
    (name) => now.get(name) !== then.get(name),
  );
  if (!changed || other || !PAGE_PARAMETER.test(changed)) return false;
  const value = Number(then.get(changed));
  const isOffset = /offset|start|skip/i.test(changed);
  return value === Number(now.get(changed) ?? (isOffset ? 0 : 1)) + (isOffset ? rows : 1);
}

/**
 * Programmers name things in English, whatever the page's language.
 * @param {Element} control
 */
function codeWordsOf(control) {
  const wrapper = control.parentElement?.childElementCount === 1 ? control.parentElement : null;
  const named = [control, wrapper, control.firstElementChild].flatMap((part) =>
    ["id", "class", "data-testid", "data-action", "data-icon"].map((name) => part?.getAttribute(name)),
  );
  return ` ${named.flatMap(wordsIn).join(" ")} `;
}

/**
 * @param {Element} control
 * @param {Sight} sight
 */
function labelsOfTurner(control, sight) {
  const told = ["aria-label", "title", "value"].map((name) => tidy(control.getAttribute(name), 60));
  return [visibleText(control, sight, 60), ...told, control.querySelector("img")?.alt ?? ""].filter(Boolean);
}

/**
 * @param {Element} control
 * @param {Element} region What holds both it and the list.
 * @param {Sight} sight
 */
function isNextControl(control, region, sight) {
  const labels = labelsOfTurner(control, sight);
  const code = codeWordsOf(control);
  const isInPager = closest(control, PAGER_MARKUP) !== null || / (?:page|pagination) /.test(code);
  const isCalledSo =
    labels.some(saysNext) || (/ next /.test(code) && !/ step /.test(code) && (isInPager || linkOf(control) !== ""));
  if (!isCalledSo) {
    const siblings = [
      ...(closest(control, PAGER_MARKUP) ?? control.parentElement ?? control).querySelectorAll(PRESSABLE),
    ];
    const isArrow = (/** @type {Element} */ one) => /^[^‹«<←]*[›>→❯]\s*$/u.test(one.textContent ?? "");
    const isDouble = /^\s*»\s*$/.test(control.textContent ?? "") && !siblings.some(isArrow);
    const isDrawn =
      / (?:chevron|arrow|angle|caret) right /.test(code) && !/ (?:double|last) /.test(code) && labels.length === 0;
    const hasTwin = siblings.some((one) => /[‹«<←❮]/.test(one.textContent ?? ""));
    const isBare = /^\s*[›>→❯]\s*$/u.test(control.textContent ?? "");
    const isPaired = hasTwin && siblings.length <= 3 && (isArrow(control) || /»\s*$/.test(control.textContent ?? ""));
    if (!((isBare || isDouble || isDrawn) && (isInPager || hasTwin)) && !isPaired) return false;
  }
  // Under a form's fields, "Next" sends them.
  const entries = "textarea, input:is([type=text], [type=email], [type=tel], [type=radio], :not([type]))";
  return (
    isInPager ||
    linkOf(control) !== "" ||
    !(
      closest(control, "form") ||
      dom.holdsAny(region, `:is(${entries}):required`) ||
      dom.holdsAny(region, "textarea, [type=radio]")
    )
  );
}

/**
 * @param {Element} control
 * @param {Sight} sight
 */
function isMoreControl(control, sight) {
  if (dom.matches(control, "[aria-haspopup]:not([aria-haspopup=false])")) return false;
  // A link to another part of the site says "See more" too.
  const there = URL.parse(linkOf(control));
  if (there && there.pathname !== location.pathname && !there.search && !/\d/.test(there.pathname)) return false;
  return (
    / (?:load|show) ?more | more (?:link|button|btn) /.test(codeWordsOf(control)) ||
    labelsOfTurner(control, sight).some(saysMore)
  );
}
