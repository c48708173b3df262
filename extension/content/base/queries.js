// The DOM's own queries stop at the edge of a web component. These follow the page as it is drawn, and leave the work to
// the browser wherever no component is involved.

import { dom } from "./dom.js";
import { closestWhere, hasMoreElementsThan, isInDocumentTree, shadowOf, shadowRoots, walkTree } from "./tree.js";

/** A part with no more elements than this is always walked, which finds the components that were not met before. */
const SMALL_PART = 12;
const TEXT_LIMIT = 5000;

/**
 * @template {string} Selector
 * @typedef {Selector extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Selector] : Element} Matching
 */

/**
 * As `element.closest(selector)`.
 * @template {string} Selector
 * @param {Element | null | undefined} element
 * @param {Selector} selector
 * @returns {Matching<Selector> | null}
 */
export function closest(element, selector) {
  if (!element) return null;
  const { hosts } = shadowRoots;
  const isPlain = !hosts || (isInDocumentTree(element) && !dom.closestInTree(element, hosts));
  const found = isPlain
    ? dom.closestInTree(element, selector)
    : closestWhere(element, (around) => dom.matches(around, selector));
  return /** @type {any} */ (found);
}

let hasSoughtComponents = false;

/** Meets the page's custom elements ahead of the first walk, so that what comes early in it is read like the rest. */
export function seekComponents() {
  if (hasSoughtComponents || document.readyState === "loading") return;
  hasSoughtComponents = true;
  const { ORDERED_NODE_SNAPSHOT_TYPE: inOrder } = XPathResult;
  const found = document.evaluate("/descendant::*[contains(local-name(), '-')]", document, null, inOrder);
  /** @type {Set<string>} */
  const met = new Set();
  for (let index = 0; index < Math.min(found.snapshotLength, 2000); index++) {
    const element = /** @type {Element} */ (found.snapshotItem(index));
    const tag = dom.localName(element);
    // The first of a kind shows which others it is built from.
    if (!met.has(tag) && shadowOf(element, tag)) queryInside(element, "slot");
    met.add(tag);
  }
}

/** @param {Element} element */
function holdsComponents(element) {
  const edges = shadowRoots.hosts && `${shadowRoots.hosts},slot`;
  return edges !== "" && (dom.matches(element, edges) || dom.holdsAny(element, edges));
}

/**
 * As `root.querySelectorAll(selector)`.
 * @template {string} Selector
 * @param {Element | null | undefined} root
 * @param {Selector} selector
 */
export function queryInside(root, selector) {
  /** @type {Element[]} */
  const found = [];
  const enter = (/** @type {Element} */ element) => {
    if (element !== root && dom.matches(element, selector)) found.push(element);
    if (!hasMoreElementsThan(element, SMALL_PART) || holdsComponents(element)) return true;
    for (const inner of element.querySelectorAll(selector)) found.push(inner);
    return null;
  };
  if (root) walkTree(root, true, { enter });
  return /** @type {Matching<Selector>[]} */ (found);
}

/**
 * The document and the shadow roots in it.
 * @param {string} [hosts] Where to look for them. By default, on the kinds of element that are known to have one.
 */
export function treesOfPage(hosts = shadowRoots.hosts) {
  /** @type {(Document | ShadowRoot)[]} */
  const trees = [document];
  for (const tree of hosts ? trees : []) {
    for (const element of tree.querySelectorAll(hosts)) {
      const shadow = shadowOf(element);
      if (shadow) trees.push(shadow);
    }
  }
  return trees;
}

/**
 * As `document.querySelectorAll(selector)`, tree by tree and so not in reading order.
 * @param {string} selector
 * @param {string} [hosts]
 */
export function queryPage(selector, hosts) {
  return treesOfPage(hosts).flatMap((tree) => [...tree.querySelectorAll(selector)]);
}

/**
 * The same, and it tries every element for a shadow root, which takes longer.
 * @param {string} selector
 */
export function queryEverywhere(selector) {
  return queryPage(selector, ":not(a, li, td, tr, path, option)");
}

export function runningAnimations() {
  return treesOfPage().flatMap((tree) => tree.getAnimations().filter(({ playState }) => playState === "running"));
}

/**
 * Visits the text nodes in an element, shown or not, until `visit` returns false.
 * @param {Element} root
 * @param {(node: Text) => boolean} visit
 * @param {string} [omitted] What components bring along that is no text of the page's.
 */
export function visitTexts(root, visit, omitted = "style, [role=tooltip]") {
  let goesOn = true;
  if (holdsComponents(root)) {
    walkTree(root, true, {
      enter: (part) => (part !== root && dom.matches(part, omitted) ? null : true),
      text: (node) => void (goesOn = visit(node)),
      done: () => !goesOn,
    });
    return;
  }
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; goesOn && (node = walker.nextNode());) goesOn = visit(/** @type {Text} */ (node));
}

/**
 * As `element.textContent.trim()`. Across components it gives only the first few thousand characters, and no tooltips.
 * @param {Element | null | undefined} element
 */
export function textIn(element) {
  if (!element) return "";
  if (!holdsComponents(element)) return dom.textContent(element)?.trim() ?? "";
  let text = "";
  visitTexts(element, (node) => (text += dom.data(node).replace(/\s+/g, " ")).length < TEXT_LIMIT);
  return text.trim();
}
