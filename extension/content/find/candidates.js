// Everything in a document that a target may mean, and the places where the words of its `within` stand.

import { dom } from "../base/dom.js";
import { closest, queryInside, queryPage, textIn } from "../base/queries.js";
import { fold, NAME_LIMIT, tidy } from "../base/text.js";
import { closestWhere, holds, pageRoot, referencedBy } from "../base/tree.js";
import { holdsWords } from "../base/words.js";
import { BlockReader } from "../see/blocks.js";
import { currentValue, nameOfPlainLink } from "../see/controls.js";
import { labelsOf, radioGroupOf } from "../see/forms.js";
import { nameOf, otherNamesOf } from "../see/names.js";
import { semanticRole } from "../see/roles.js";
import { isSecret } from "../see/secrets.js";
import { bare, fitterOf, NAME_FIT } from "./labels.js";
import { HEADINGS } from "./parts.js";
import { holderOf } from "./search.js";
import { isFieldRole } from "./suitability.js";
/** @import { Block, Sighting } from "../see/blocks.js" */
/** @import { Sight } from "../see/sight.js" */
/** @import { Anchor } from "./parts.js" */

/**
 * @typedef {object} Candidate
 * @property {Element} element
 * @property {string} role Empty for plain text.
 * @property {string} name
 * @property {number} fit One of `NAME_FIT`.
 */

const GROUPS = "fieldset, [role=radiogroup], [role=group]";
const CHOICES = "input[type=radio], input[type=checkbox], [role=radio]";

/**
 * @param {Protocol.Search} search Without a label, every control is a candidate.
 * @param {boolean} wantsGroups Whether radio buttons that share the label as their `name` count as one.
 * @param {Sight} sight
 */
export function gather({ label, within }, wantsGroups, sight) {
  const fitOf = label ? fitterOf(label) : () => NAME_FIT.whole;
  /** @type {Map<Element, Candidate>} */
  const found = new Map();
  /** @type {Anchor[]} */
  const anchors = [];
  /** @type {Element[]} */
  const frames = [];
  /** @type {Map<Element, Element | null>} */
  const groups = new Map();
  /** The `name` of a radio button is that of its whole group. @param {Element} radio */
  const groupOf = (radio) => {
    if (!(radio instanceof HTMLInputElement) || radio.type !== "radio" || fitOf(radio.name) !== NAME_FIT.whole)
      return null;
    if (!groups.has(radio)) {
      const radios = radioGroupOf(radio);
      const group = holderOfOnly(radios);
      for (const other of radios) groups.set(other, group);
    }
    return groups.get(radio);
  };
  /** @param {Candidate} candidate */
  const note = (candidate) => {
    const known = found.get(candidate.element);
    if (candidate.fit < (known?.fit ?? NAME_FIT.none))
      found.set(candidate.element, { ...candidate, role: known?.role || candidate.role });
  };

  new BlockReader(sight, (block) => {
    if (block.frame) frames.push(block.frame);
    const names = block.controls.map(
      ({ element, role, text }) => nameOfPlainLink(element, role, text) || nameOf(element, role, sight),
    );
    let isInControl = false;
    for (const [index, { element, role, text }] of block.controls.entries()) {
      // What a field holds is no name of it.
      const others = !label ? [] : isFieldRole(role) ? otherNamesOf(element, role, sight) : [text];
      const fit = Math.min(...[names[index], ...others].map(fitOf));
      const group = wantsGroups && fit < fitOf(names[index]) ? groupOf(element) : null;
      note(
        group ? { element: group, role: "group", name: label ?? "", fit } : { element, role, name: names[index], fit },
      );
      isInControl ||= fit < NAME_FIT.none && fitOf(text) < NAME_FIT.none;
    }
    if (within) anchors.push(...anchorsIn(block, names, within, sight));
    if (label && block.look && !isInControl && fitOf(block.text) < NAME_FIT.none)
      note(textCandidate(holderOf(bare(label), block.look.element, sight), block, fitOf));
    else if (!label && block.level && block.look) note(textCandidate(block.look.element, block, fitOf));
  }).read(pageRoot());

  // Regions, groups and drop zones have names without being controls.
  for (const element of queryPage("[aria-label], [aria-labelledby]")) {
    const name = tidy(element.ariaLabel ?? textIn(element.ariaLabelledByElements?.[0]), NAME_LIMIT);
    const isLabel = label && !found.has(element) && fitOf(name) === NAME_FIT.whole;
    const isAnchor = within && bare(name) === bare(within);
    if (!(isLabel || isAnchor) || !sight.shows(element)) continue;
    if (isLabel) note({ element, role: isGroupOfChoices(element) ? "group" : "", name, fit: NAME_FIT.whole });
    if (isAnchor) anchors.push({ element, isWhole: true });
  }
  return { candidates: [...found.values()], anchors, frames };
}

/** @param {Element | null} element */
function isGroupOfChoices(element) {
  return Boolean(element?.matches(GROUPS) && queryInside(element, CHOICES).length > 0);
}

/**
 * The smallest part that holds these choices, unless it holds others too.
 * @param {Element[]} radios
 */
function holderOfOnly(radios) {
  const group = closestWhere(radios[0], (around) => holds(around, radios.at(-1)));
  return radios.length > 1 && queryInside(group, CHOICES).length === radios.length ? group : null;
}

/**
 * A label stands for its field, and a legend for its group of choices.
 * @param {Element} holder
 * @param {Block} block
 * @param {(name: string) => number} fitOf
 * @returns {Candidate}
 */
function textCandidate(holder, block, fitOf) {
  const name = tidy(textIn(holder), NAME_LIMIT);
  const fit = Math.min(fitOf(block.text), fitOf(name));
  const label = closest(holder, "label");
  const field = label?.control;
  if (field && labelsOf(field).includes(label))
    return { element: field, role: field.matches("[type=file]") ? "file" : semanticRole(field), name, fit };
  const around = closest(holder, GROUPS);
  const isNaming = around && referencedBy(around, "aria-labelledby").some((naming) => holds(naming, holder));
  const labelled = label?.htmlFor ? dom.root(label).getElementById(label.htmlFor) : null;
  const group = labelled ?? (isNaming ? around : closest(holder, "legend")?.parentElement);
  if (group && isGroupOfChoices(group)) return { element: group, role: "group", name, fit };
  return { element: closest(holder, HEADINGS) ?? holder, role: "", name, fit };
}

/**
 * @param {Block} block
 * @param {string[]} names Those of its controls.
 * @param {string} words
 * @param {Sight} sight
 * @returns {Anchor[]}
 */
function anchorsIn(block, names, words, sight) {
  const isWhole = (/** @type {string} */ text) => bare(text) === bare(words);
  /** @param {Sighting} control */
  const valueOf = ({ element, role }) =>
    isFieldRole(role) && !isSecret(element) ? (currentValue(element, sight) ?? "") : "";
  /** @type {Anchor[]} */
  const anchors = block.controls.flatMap((control, index) => {
    const texts = [names[index], control.text, valueOf(control)].filter((text) => holdsWords(text, words));
    return texts.length > 0 ? { element: control.element, isWhole: texts.some(isWhole) } : [];
  });
  if (!block.look || !holdsWords(block.cells?.join(" ") ?? block.text, words)) return anchors;
  const element = holderOf(fold(words), block.look.element, sight);
  const texts = [block.text, textIn(element), ...(block.cells ?? [])];
  return [...anchors, { element, isWhole: texts.some(isWhole) }];
}
