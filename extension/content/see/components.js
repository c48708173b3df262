// What a web component says about itself, apart from the elements in it.

import { dom } from "../base/dom.js";

/** @type {WeakMap<Element, ElementInternals>} */
const knownInternals = new WeakMap();

/**
 * A component may declare its role and states to the browser alone, through an object that it keeps on its element.
 * @param {Element} element
 * @param {string} [tag]
 */
export function internalsOf(element, tag = dom.localName(element)) {
  if (!tag.includes("-")) return null;
  const known = knownInternals.get(element);
  if (known) return known;
  const own = element.wrappedJSObject;
  for (const key of Reflect.ownKeys(own).slice(0, 100)) {
    // By its descriptor, so that no getter of the page runs.
    const value = Object.getOwnPropertyDescriptor(own, key)?.value;
    const plain = typeof value === "object" && value !== null ? XPCNativeWrapper(value) : null;
    if (plain instanceof ElementInternals) return knownInternals.set(element, plain).get(element);
  }
  return null;
}

/**
 * An ARIA state, from the element's attribute or else from its internals.
 * @param {Element} element
 * @param {"ariaChecked" | "ariaSelected" | "ariaExpanded" | "ariaPressed"} name
 */
export function stateOf(element, name) {
  return element[name] ?? internalsOf(element)?.[name] ?? null;
}
