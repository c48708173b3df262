// The flat tree: the page as it is drawn, through open and closed shadow roots and slots.
// Nothing here recurses, since a page may nest thousands of levels deep.

import { dom } from "./dom.js";
import { areaAt } from "./image-maps.js";

/** @typedef {{x: number, y: number}} Point */

/** Foxhand's own notice to the user, which is no part of the page. */
export const NOTICE_TAG = "foxhand-notice";

const ownDocument = document;

/** The built-in elements that may carry a shadow root of the page's own. */
const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

export const shadowRoots = {
  /** A selector for the kinds of element that have been found to carry one. Most pages have none. */
  hosts: "",
  /** Changes inside a shadow root are seen only by an observer that has been told of it. */
  onFound(/** @type {ShadowRoot} */ _root) {},
};

/** @type {Set<string>} */
const hostKinds = new Set();
const MOST_NAMED_HOSTS = 100;

/**
 * One `div` with a shadow root says nothing of the others, so it goes by its id or its class.
 * @param {Element} host
 * @param {string} tag
 */
function noteHost(host, tag) {
  if (hostKinds.has(tag)) return;
  const [name] = tag.includes("-") || hostKinds.size > MOST_NAMED_HOSTS ? [] : host.id ? [host.id] : host.classList;
  const kind = CSS.escape(tag) + (name ? (host.id ? "#" : ".") + CSS.escape(name) : "");
  if (!hostKinds.has(kind)) shadowRoots.hosts = [...hostKinds.add(kind)].join();
}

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
  if (!root) return null;
  noteHost(element, tag);
  shadowRoots.onFound(root);
  return root;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = dom.parentNode(node);
  if (parent && dom.nodeType(parent) === 1) {
    const holder = /** @type {Element} */ (parent);
    const shadow = shadowOf(holder, dom.localName(holder));
    return (shadow && slotOf(node, shadow)) ?? holder;
  }
  if (!(parent instanceof ShadowRoot)) return null;
  noteHost(parent.host, parent.host.localName);
  return parent.host;
}

/**
 * The parent as the page's author wrote it, without the wrappers that a component draws around its slot. A row counts.
 * @param {Element} element
 */
export function writtenParentOf(element) {
  const written = element.parentElement;
  if (!written) return parentOf(element);
  if (!shadowRoots.hosts) return written;
  return closestWhere(parentOf(element), (around) => around === written || dom.matches(around, "tr, li, [role=row]"));
}

/**
 * A node does not tell its slot in a closed shadow root, even to an extension.
 * @param {Node} node
 * @param {ShadowRoot} shadow That of its parent.
 */
function slotOf(node, shadow) {
  if (shadow.mode === "open") return /** @type {Element} */ (node).assignedSlot;
  const name = node instanceof Element ? node.slot : "";
  const takes = (/** @type {HTMLSlotElement} */ slot) =>
    shadow.slotAssignment === "manual" ? slot.assignedNodes?.().includes(node) : slot.name === name;
  return [...shadow.querySelectorAll("slot")].find(takes);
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
 * The nodes that are drawn directly inside an element.
 * @param {Element} element
 * @returns {Node[]}
 */
export function drawnNodes(element) {
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return slotted.length > 0 ? slotted : [...(shadowOf(element) ?? element).childNodes];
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
  return elements.filter((element) => !elements.some((other) => other !== element && holds(other, element)));
}

/**
 * @param {Element | null | undefined} ancestor
 * @param {Element | null | undefined} element
 */
export function holds(ancestor, element) {
  if (!ancestor || !element) return false;
  if (ancestor.contains(element)) return true;
  if (isInDocumentTree(ancestor) && isInDocumentTree(element)) return false;
  return closestWhere(element, (candidate) => candidate === ancestor) !== null;
}

/**
 * Whether it lies in no shadow root.
 * @param {Node} node
 */
export function isInDocumentTree(node) {
  return dom.root(node) === ownDocument;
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

/**
 * Whether a text takes part in the layout. A slot has no box of its own to ask.
 * @param {Text} node
 */
export function isDrawn(node) {
  return closestWhere(parentOf(node), (holder) => holder.localName !== "slot")?.checkVisibility() ?? false;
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
  if (dom.root(first) !== dom.root(second)) {
    // The browser orders only the nodes of one tree, as the children of their nearest common ancestor are.
    const [one, other] = [pathTo(first), pathTo(second)];
    const parting = one.findIndex((step, depth) => step !== other[depth]);
    if (parting < 0 || !other[parting]) return false;
    [first, second] = [one[parting], other[parting]];
  }
  return first.compareDocumentPosition(second) === Node.DOCUMENT_POSITION_FOLLOWING;
}

/** @param {Node} node */
function pathTo(node) {
  const path = [node];
  for (let around = parentOf(node); around; around = parentOf(around)) path.push(around);
  return path.reverse();
}
