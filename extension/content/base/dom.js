// The DOM calls that a walk makes for every node.
// An extension sees each node through a wrapper that looks a member up anew, which costs several times what the call
// itself does. These are looked up once.

/**
 * @template {object} Self
 * @template {keyof Self} Name
 * @param {Self} prototype
 * @param {Name} name
 * @returns {(self: Self) => Self[Name]}
 */
function getterOf(prototype, name) {
  const get = /** @type {() => Self[Name]} */ (Object.getOwnPropertyDescriptor(prototype, name)?.get);
  return (self) => get.call(self);
}

const { getRootNode } = Node.prototype;
const {
  checkVisibility,
  closest: nativeClosest,
  getAttribute,
  getBoundingClientRect,
  hasAttribute,
  matches,
  querySelector,
} = Element.prototype;
const { getComputedStyle: styleInWindow } = window;
const ownWindow = window;

export const dom = {
  nodeType: getterOf(Node.prototype, "nodeType"),
  isConnected: getterOf(Node.prototype, "isConnected"),
  parentNode: getterOf(Node.prototype, "parentNode"),
  firstChild: getterOf(Node.prototype, "firstChild"),
  firstElementChild: getterOf(Element.prototype, "firstElementChild"),
  childElementCount: getterOf(Element.prototype, "childElementCount"),
  nextSibling: getterOf(Node.prototype, "nextSibling"),
  nextElementSibling: getterOf(Element.prototype, "nextElementSibling"),
  textContent: getterOf(Node.prototype, "textContent"),
  data: getterOf(CharacterData.prototype, "data"),
  localName: getterOf(Element.prototype, "localName"),
  shadowRoot: getterOf(Element.prototype, "openOrClosedShadowRoot"),
  /** @param {Node} node */
  root: (node) => /** @type {Document | ShadowRoot} */ (getRootNode.call(node)),
  /** @param {Element} element @param {string} selector */
  closestInTree: (element, selector) => nativeClosest.call(element, selector),
  /** @param {Element} element @param {string} name */
  attribute: (element, name) => getAttribute.call(element, name),
  /** @param {Element} element @param {string} name */
  hasAttribute: (element, name) => hasAttribute.call(element, name),
  /** @param {Element} element @param {string} selector */
  matches: (element, selector) => matches.call(element, selector),
  /** @param {Element} element @param {string} selector */
  holdsAny: (element, selector) => querySelector.call(element, selector) !== null,
  /** @param {Element} element @param {CheckVisibilityOptions} [options] */
  isVisible: (element, options) => checkVisibility.call(element, options),
  /** @param {Element} element */
  box: (element) => getBoundingClientRect.call(element),
  /** @param {Element} element */
  style: (element) => styleInWindow.call(ownWindow, element),
};
