// Which elements of a document a target means: the best of its candidates, by the order that docs/plans.md gives.

import { elementFor, markFrame } from "../base/handles.js";
import { closest, queryInside, textIn } from "../base/queries.js";
import { fold } from "../base/text.js";
import { closestWhere, elementAt, holds, pageRoot, parentOf, precedes } from "../base/tree.js";
import { describeElement, isDisabled } from "../see/controls.js";
import { hiddenListOf } from "../see/dressed-lists.js";
import { takesText } from "../see/forms.js";
import { floats, openModal } from "../see/overlays.js";
import { drawnAs, semanticRole } from "../see/roles.js";
import { Sight, visibleText } from "../see/sight.js";
import { isInSiteMenus } from "../see/site-menus.js";
import { gather } from "./candidates.js";
import { bare, NAME_FIT } from "./labels.js";
import { openerOf, partHolding, partNamedBy, POPUPS, rowHolding, standApart } from "./parts.js";
import { mayShowByChance } from "./pointer-rest.js";
import { framesInSight, matching } from "./search.js";
import { isFieldRole, suitability, SUITS } from "./suitability.js";
import { areTwins } from "./twins.js";
import { waysTo } from "./ways.js";
import { isWholeName, isWholePlace } from "./wholeness.js";
/** @import { Candidate } from "./candidates.js" */
/** @import { Anchor } from "./parts.js" */

/** @typedef {Candidate & {suits: number, part?: Element, isWholeAnchor?: boolean, anchors?: Anchor[]}} Contender */

const ROLE_FAMILIES = /** @type {Record<string, string[]>} */ ({
  textbox: ["searchbox", "spinbutton"],
  checkbox: ["switch", "menuitemcheckbox"],
  combobox: ["listbox"],
  button: ["clickable"],
});

/**
 * `rank` lets the answers of several frames be compared; lower is better, place by place.
 * @param {Protocol.Seek} request
 */
export function seekDocument({ search, verb, all, limit }) {
  const sight = new Sight();
  const modal = openModal(sight);
  const { candidates, anchors, frames } = candidatesFor(search, verb, sight);
  /** @type {Contender[]} */
  let field = candidates.map((candidate) => ({
    ...candidate,
    suits: search.selector ? SUITS.well : suitability(candidate.element, candidate.role, verb, !candidate.fit),
  }));
  if (search.within && (search.label || search.selector || search.role)) field = belonging(field, anchors, all);
  if (search.whole?.label) field = field.filter((contender) => isWholeName(contender, search.label));
  if (search.whole?.within) field = field.filter(isWholePlace);

  /** @type {number[]} */
  const rank = [];
  /** @param {(contender: Contender) => number | boolean} demerit */
  const narrow = (demerit) => {
    const scores = field.map((contender) => Number(demerit(contender)));
    const least = scores.reduce((a, b) => Math.min(a, b), Infinity);
    field = field.filter((_, index) => scores[index] === least);
    rank.push(field.length > 0 ? least : 9);
  };
  narrow(({ role, fit, suits }) => suits === SUITS.not || (!role && fit > NAME_FIT.whole));
  narrow(({ element }) => Boolean(search.selector) && !drawnAs(element, sight));
  narrow(({ element }) => (modal ? !holds(modal, element) : field.length <= 20 && isCoveredByRival(element, field)));
  narrow(({ suits }) => suits);
  narrow(({ fit }) => fit === NAME_FIT.start);
  const parts = new Set(field.map(({ part }) => part));
  /** @type {Set<Element>} */
  const outer = new Set([...parts].flatMap((part) => (part ? [...ancestorsOf(part)] : [])));
  narrow(({ part }) => part !== undefined && outer.has(part));
  narrow(({ isWholeAnchor }) => !all && isWholeAnchor === false);
  narrow(({ fit }) => fit);
  // A label may belong to an unseen field that only carries the value of the one beside it.
  narrow(({ element }) => verb?.action === "set" && field.length <= 20 && !drawnAs(element, sight));
  let isGuess = false;
  if (!search.selector) {
    narrow(({ element }) => isDisabled(element));
    narrow(({ element }) => !isInOpenPopup(element));
    const inMenus = distinct(
      field.filter(({ element }) => isInSiteMenus(element)),
      verb,
    );
    narrow(({ element }) => isInSiteMenus(element));
    narrow(({ role }) => !role || (verb?.action === "click" && isFieldRole(role)));
    // "Issue 1" and "Issue 12" differ by more than a count.
    narrow(({ name }) => !all && search.label !== null && bare(name) !== bare(search.label));
    narrow(({ name }) => !all && search.label !== null && fold(name) !== fold(search.label));
    narrow(({ name }) => !all && search.label !== null && name !== search.label);
    // Each section has an "Edit" of its own, and the one in the site's menus is the page's.
    isGuess = !all && !search.within && !search.nth && inMenus.length === 1 && distinct(field, verb).length > 1;
    if (isGuess) field = inMenus;
  }

  // A hidden list and what is drawn in its place are one control.
  const dressed = field.length > 300 ? [] : field.map(({ element }) => hiddenListOf(element, sight));
  field = field.filter(({ element }) => !dressed.some((list) => list === element));
  const best = distinct(field, verb).sort((a, b) => (precedes(a.element, b.element) ? -1 : 1));
  const fit = isGuess ? "guess" : fitOf(best[0], rank, verb, search);
  const isByChance = verb && !search.within && !search.selector && best.some(({ element }) => mayShowByChance(element));
  const ways = verb && fit !== "sure" && !isGuess ? waysTo(search, anchors, modal, sight) : [];
  const describe = (/** @type {Element} */ element) => describeElement(element, sight);
  const wordsAround = (/** @type {Element} */ element) => {
    const [near, far] = [whereItStands(element, sight), all ? "" : ownPartOf(element, best, sight)];
    return far && !near.includes(far.slice(0, 15)) ? `${far} ${near}`.trim() : near;
  };
  return {
    rank,
    fit,
    total: best.length,
    matches: best.slice(0, limit).map(({ element }) => ({ control: describe(element), place: wordsAround(element) })),
    ways: ways.map(({ kind, element, back }) => ({
      kind,
      control: describe(element),
      back: back ? describe(back) : null,
    })),
    isByChance: Boolean(isByChance),
    hasAnchor: anchors.length > 0,
    whole: {
      label: best.every((one) => isWholeName(one, search.label)),
      within: best.slice(0, 20).every(isWholePlace),
    },
    frames: frames
      .filter(({ element }) => !modal || best.length === 0 || holds(modal, element))
      .map(({ mark }) => mark),
  };
}

/**
 * @param {Protocol.Search} search
 * @param {Protocol.Verb | null} verb
 * @param {Sight} sight
 */
function candidatesFor(search, verb, sight) {
  const { selector, node, role, label, within } = search;
  const isBySelector = selector && !within;
  const found = isBySelector
    ? { candidates: [], anchors: [], frames: framesInSight(sight) }
    : gather(search, (verb?.action === "set" || verb?.action === "select") && !within && !role, sight);
  /** @type {(element: Element) => Candidate} */
  const itself = (element) => ({ element, role: "region", name: "", fit: NAME_FIT.whole });
  /** @type {Candidate[]} */
  let candidates = found.candidates;
  if (selector) candidates = matching(selector).map(itself);
  else if (!label && !role) {
    const whole = found.anchors.filter(({ isWhole }) => isWhole);
    candidates = [
      ...new Set((whole.length > 0 ? whole : found.anchors).map(({ element }) => partNamedBy(element))),
    ].map(itself);
  }
  if (node) candidates = candidates.filter(({ element }) => element === elementFor(node));
  if (role) candidates = candidates.filter((candidate) => answersToRole(candidate, role.toLowerCase()));
  return { ...found, candidates, frames: found.frames.map((element) => ({ element, mark: markFrame(element) })) };
}

/**
 * @param {Candidate} candidate
 * @param {string} wanted
 */
function answersToRole({ element, role }, wanted) {
  const roles = [role, semanticRole(element)];
  if (wanted === "textbox" && takesText(element)) return true;
  return [wanted, ...(ROLE_FAMILIES[wanted] ?? [])].some((kin) => roles.includes(kin));
}

/** @param {Element} element */
function* ancestorsOf(element) {
  for (let around = parentOf(element); around; around = parentOf(around)) yield around;
}

/**
 * Those that share a part with the words, each with the smallest such part.
 * @param {Contender[]} field
 * @param {Anchor[]} anchors
 * @param {boolean} all
 */
function belonging(field, anchors, all) {
  /** The anchors inside each element. @type {Map<Element, Anchor[]>} */
  const inside = new Map();
  for (const anchor of anchors) {
    closestWhere(anchor.element, (around) => {
      inside.get(around)?.push(anchor) ?? inside.set(around, [anchor]);
      return false;
    });
  }
  /** @type {(place: Element | null, ownRowOnly: boolean) => {part: Element, isWholeAnchor: boolean, anchors: Anchor[]} | null} */
  const partAt = (place, ownRowOnly) => {
    const part = closestWhere(place, (around) => inside.has(around));
    if (!part || !place) return null;
    const owning =
      inside
        .get(part)
        ?.slice(0, 20)
        .filter(({ element }) => partHolding(element, place, ownRowOnly)) ?? [];
    if (owning.length === 0) return null;
    // A control's own name may repeat its row's among other words, so the row says whether they stand alone.
    const named = (part === place && inside.get(rowHolding(place) ?? place)) || owning;
    return { part, isWholeAnchor: named.some(({ isWhole }) => isWhole), anchors: named };
  };
  // Where other rows have such a control and this one has none, the one above the list is not meant.
  const isPerRow = field.some(
    ({ element, role }) =>
      role &&
      anchors.some((anchor) => standApart(anchor.element, element) && closest(anchor.element, "tr, li, [role=row]")),
  );
  return field.flatMap((contender) => {
    const found = partAt(openerOf(contender.element), true) ?? partAt(contender.element, all || isPerRow);
    return found ? { ...contender, ...found } : [];
  });
}

/** @param {Element} element */
function isInOpenPopup(element) {
  const popup = closest(parentOf(element), POPUPS);
  return Boolean(popup && closestWhere(popup, floats));
}

/**
 * Whether a box that holds another candidate lies over it.
 * @param {Element} element
 * @param {Contender[]} field
 */
function isCoveredByRival(element, field) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const top = field.length > 1 ? elementAt(x + width / 2, y + height / 2) : null;
  const cover = closestWhere(top, floats);
  if (!cover || holds(cover, element) || isInSiteMenus(cover)) return false;
  return field.some((rival) => holds(cover, rival.element));
}

/**
 * Without twins, and without a control's wrapper.
 * @param {Contender[]} field
 * @param {Protocol.Verb | null} verb
 */
function distinct(field, verb) {
  if (field.length > 300) return field;
  const prefersList = verb?.action === "set" || verb?.action === "select";
  /** @type {(outer: Contender, inner: Contender) => boolean} */
  const wraps = (outer, inner) => outer !== inner && outer.name === inner.name && holds(outer.element, inner.element);
  const isKeptWhole = (/** @type {Contender} */ { role }) => prefersList && isFieldRole(role);
  const single = field.filter((own) =>
    field.every((other) => !(wraps(own, other) && !isKeptWhole(own)) && !(wraps(other, own) && isKeptWhole(other))),
  );
  return single.filter((own, index) => !single.slice(0, index).some((other) => areTwins(other.element, own.element)));
}

/**
 * @param {Contender | undefined} best
 * @param {number[]} rank
 * @param {Protocol.Verb | null} verb
 * @param {Protocol.Search} search
 * @returns {Protocol.Fit}
 */
function fitOf(best, [isUnfit], verb, { label }) {
  if (!best || isUnfit) return "poor";
  if (!best.role && verb) return "text";
  return label && best.fit === NAME_FIT.start ? "guess" : "sure";
}

/**
 * The words by which a client can tell this match from the others.
 * @param {Element} element
 * @param {Sight} sight
 */
function whereItStands(element, sight) {
  const row = rowHolding(element);
  if (row) return visibleText(row, sight, 100);
  const headings = queryInside(pageRoot(), "h1, h2, h3, h4, legend, [role=heading]").slice(0, 500);
  const heading = headings.findLast((before) => precedes(before, element) && sight.shows(before));
  return heading ? visibleText(heading, sight, 100) : "";
}

/**
 * The first words of the largest part that holds this match and none of the others, such as one month of a calendar.
 * @param {Element} element
 * @param {Contender[]} matches
 * @param {Sight} sight
 */
function ownPartOf(element, matches, sight) {
  const others = matches.slice(0, 50).filter((other) => other.element !== element);
  const isShared = (/** @type {Element | null} */ part) => others.some((other) => holds(part, other.element));
  const part = others.length > 0 ? closestWhere(element, (around) => isShared(parentOf(around))) : null;
  return part && textIn(part) !== textIn(element) ? visibleText(part, sight, 30) : "";
}
