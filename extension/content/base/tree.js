// The flat tree: the page as it is drawn, through open and closed shadow roots and slots.
// Nothing here recurses, since a page may nest thousands of levels deep.

import { dom } from "./dom.js";
import { areaAt } from "./image-maps.js";

/** @typedef {{x: number, y: number}} Point */

/** Foxhand's own notice to the user, which is no part of the page. */
export const NOTICE_TAG = "foxhand-notice";

/** The built-in elements that may carry a shadow root of the page's own. */
const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

/** Changes inside a shadow root are seen only by an observer that has been told of it. */
export const shadowRoots = { onFound(/** @type {ShadowRoot} */ _root) {} };

/** A script can leave a document with no element at all. It then reads as an empty one. */
export function rootElement() {
  return document.documentElement ?? document.createElement("html");
}

export function pageRoot() {
  return document.body ?? rootElement();
}

export function pageScroller() {
  return document.scrollingElement ?? rootElement();
}

/**
 * @param {Element} element
 * @param {string} [tag]
 * @returns {ShadowRoot | null}
 */
export function shadowOf(element, tag = element.localName) {
  const root = SHADOW_HOSTS.has(tag) || tag.includes("-") ? (dom.shadowRoot(element) ?? null) : null;
  if (root) shadowRoots.onFound(root);
  return root;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = /** @type {Element} */ (node).openOrClosedAssignedSlot ?? node.parentNode;
  if (parent?.nodeType === Node.ELEMENT_NODE) return /** @type {Element} */ (parent);
  return parent instanceof ShadowRoot ? parent.host : null;
}

/**
 * As `[...element.children]`, in a fraction of the time.
 * @param {Element} element
 */
export function childElements(element) {
  const children = [];
  for (let child = dom.firstElementChild(element); child; child = dom.nextElementSibling(child)) children.push(child);
  return children;
}

/**
 * The element itself or its nearest ancestor that passes the test.
 * @param {Element | null} element
 * @param {(candidate: Element) => unknown} test
 */
export function closestWhere(element, test) {
  while (element && !test(element)) element = parentOf(element);
  return element;
}

/**
 * Like `closestWhere`, but it tries no more than `levels` elements.
 * @param {Element | null} element
 * @param {number} levels
 * @param {(candidate: Element) => unknown} test
 */
export function closestWithin(element, levels, test) {
  for (; element && levels > 0; element = parentOf(element), levels--) if (test(element)) return element;
  return null;
}

/**
 * Those that lie in none of the others.
 * @param {Element[]} elements
 */
export function outermostOf(elements) {
  return elements.filter((element) => !elements.some((other) => other !== element && other.contains(element)));
}

/**
 * @param {Element} ancestor
 * @param {Element | null} element
 */
export function holds(ancestor, element) {
  return ancestor.contains(element) || closestWhere(element, (candidate) => candidate === ancestor) !== null;
}

/**
 * @template State
 * @typedef {object} TreeVisitor
 * @property {(element: Element, tag: string, outer: State) => State | null} enter Null skips what is inside.
 * @property {(node: Text, state: State) => void} [text]
 * @property {(state: State) => void} [leave] Called for each element that was entered.
 * @property {(state: State) => Node[] | null} [children] What is inside the element just entered, if not in its own order.
 * @property {() => boolean} [done] Ends the walk early.
 */

/**
 * Visits `root` and everything drawn inside it, in reading order.
 * @template State
 * @param {Element} root
 * @param {State} outer
 * @param {TreeVisitor<State>} visitor
 * @returns {Node | null} The first node that was not visited, if the walk ended early.
 */
export function walkTree(root, outer, visitor) {
  /** @type {{state: State, next: Node | null, slotted: Node[] | null}[]} */
  const levels = [{ state: outer, next: null, slotted: [root] }];
  while (levels.length > 0) {
    const level = levels[levels.length - 1];
    const node = level.slotted ? level.slotted.pop() : level.next;
    if (!node) {
      levels.pop();
      if (levels.length > 0) visitor.leave?.(level.state);
      continue;
    }
    if (visitor.done?.()) return node;
    if (!level.slotted) level.next = dom.nextSibling(node);

    const type = dom.nodeType(node);
    if (type === 3) visitor.text?.(/** @type {Text} */ (node), level.state);
    if (type !== 1) continue;
    const element = /** @type {Element} */ (node);
    const tag = dom.localName(element);
    const state = visitor.enter(element, tag, level.state);
    if (state === null) continue;
    const slotted =
      tag === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : visitor.children?.(state);
    if (slotted?.length) levels.push({ state, next: null, slotted: slotted.reverse() });
    else levels.push({ state, next: dom.firstChild(shadowOf(element, tag) ?? element), slotted: null });
  }
  return null;
}

/**
 * `querySelectorAll` over the document and every shadow root in it.
 * @param {string} selector
 */
export function queryEverywhere(selector) {
  /** @type {Element[]} */
  const found = [];
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll(selector)) found.push(element);
    for (const element of root.querySelectorAll(":not(a, li, td, tr, path, option)")) {
      const shadow = shadowOf(element);
      if (shadow) roots.push(shadow);
    }
  }
  return found;
}

/**
 * `querySelectorAll` over what is drawn inside an element, through shadow roots and slots.
 * @param {Element | null} root
 * @param {string} selector
 */
export function queryInside(root, selector) {
  /** @type {Element[]} */
  const found = [];
  const enter = (/** @type {Element} */ element) => {
    if (element !== root && dom.matches(element, selector)) found.push(element);
    return true;
  };
  if (root) walkTree(root, true, { enter });
  return found;
}

/**
 * The elements that an attribute such as `aria-labelledby` names.
 * @param {Element} element
 * @param {string} attribute
 */
export function referencedBy(element, attribute) {
  const ids = element.getAttribute(attribute);
  if (!ids) return [];
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return ids
    .slice(0, 1000)
    .split(/\s+/)
    .flatMap((id) => root.getElementById?.(id) ?? []);
}

export function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}

/**
 * What a click at this point of the viewport would land on.
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  if (element?.localName === NOTICE_TAG) element = document.elementsFromPoint(x, y)[1] ?? null;
  while (element) {
    const inner = shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element || !holds(element, inner)) break;
    element = inner;
  }
  return (element instanceof HTMLImageElement && areaAt(element, x, y)) || element;
}

/**
 * It counts no further than it has to.
 * @param {Element | Document} root
 * @param {number} count
 */
export function hasMoreElementsThan(root, count) {
  return root.getElementsByTagName("*").item(count) !== null;
}

/** @param {Element} element */
export function isFrame(element) {
  return element.localName === "iframe" || element.localName === "frame";
}

/**
 * Whether `first` ends before `second` begins.
 * @param {Node} first
 * @param {Node} second
 */
export function precedes(first, second) {
  return first.compareDocumentPosition(second) === Node.DOCUMENT_POSITION_FOLLOWING;
}
