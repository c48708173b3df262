import { betweenClicks } from "./press.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Builds an element. Strings become text nodes, so nothing from a page can turn into markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class. `false` and `null` leave an attribute out.
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value === false || value === null || value === undefined) continue;
    node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...present(children));
  return node;
}

/**
 * Replaces the children of `parent`, and gives the keyboard focus back to the control that had it.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...present(children));
  if (!focused) return;
  const group = focused.closest("[data-key]")?.getAttribute("data-key");
  const scope = [...parent.querySelectorAll("[data-key]")].find((node) => node.getAttribute("data-key") === group);
  const controls = [...(scope ?? parent).querySelectorAll("button, input, select")];
  const successor = controls.find((control) => nameOf(control) === nameOf(focused)) ?? (scope && controls[0]);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * A part of the window that is drawn again only when its data changes, so that a selection survives unrelated news.
 * @template Data
 * @param {HTMLElement} node
 * @param {(data: Data) => Child[]} draw
 */
export function region(node, draw) {
  let drawn = "";
  return {
    node,
    /** @param {Data} data */
    show(data) {
      const fingerprint = JSON.stringify(data);
      if (fingerprint === drawn) return;
      drawn = fingerprint;
      betweenClicks(() => fill(node, ...draw(data)));
    },
  };
}

/** @param {string} id An element of index.html. */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`index.html has no #${id}`);
  return node;
}

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => child !== false && child !== null && child !== undefined);
}

/** @param {Element} control */
function nameOf(control) {
  return control.getAttribute("aria-label") ?? control.getAttribute("name") ?? control.textContent;
}
