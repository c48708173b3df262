import { element } from "./element.js";
import { icon } from "./icon.js";

/** @import { Child } from "./element.js" */
/** @import { IconName } from "./icon.js" */

/**
 * @param {{ title: string, lead: Child, action?: Child }} header
 * @param {...Child} children
 */
export function page({ title, lead, action }, ...children) {
  const text = element("div", {}, element("h1", { tabindex: -1 }, title), element("p", {}, lead));
  return element("div", "page", element("header", "page-header", text, action), ...children);
}

/**
 * @param {{ title: string, lead?: Child, action?: Child }} header
 * @param {...Child} children
 */
export function card({ title, lead, action }, ...children) {
  const text = element("div", {}, element("h2", {}, title), lead && element("p", {}, lead));
  const header = element("header", "card-header", text, action);
  return bareCard(title, header, ...children);
}

/**
 * A card without a heading.
 * @param {string} label What a screen reader says for it.
 * @param {...Child} children
 */
export function bareCard(label, ...children) {
  return element("section", { class: "card", "aria-label": label }, ...children);
}

/** @param {...Child} children */
export function cardBody(...children) {
  return element("div", "card-body", ...children);
}

/**
 * A line of a card: what it is about on the left, its controls on the right.
 * @param {{ title: string, detail?: Child, before?: Child, badge?: Child }} subject
 * @param {...Child} controls
 */
export function row({ title, detail, before, badge }, ...controls) {
  const heading = element("div", "row-title", element("span", {}, title), badge);
  const text = element("div", "row-text", heading, detail && element("div", "row-detail", detail));
  return element(
    "div",
    { class: "row", role: "group", "aria-label": title, "data-key": title },
    before,
    text,
    ...controls,
  );
}

/**
 * @param {IconName} picture
 * @param {string} headline
 * @param {string} explanation
 * @param {Child} [action]
 */
export function emptyState(picture, headline, explanation, action) {
  return element("div", "empty", icon(picture), element("h2", {}, headline), element("p", {}, explanation), action);
}

/** @param {Record<string, string | false | null | undefined>} values Those without a value are left out. */
export function facts(values) {
  const pairs = Object.entries(values).filter(([, value]) => value);
  return element(
    "dl",
    "facts",
    ...pairs.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))),
  );
}

/**
 * @param {"ul" | "ol"} tag
 * @param {...(Child | Child[])} items
 */
export function bullets(tag, ...items) {
  return element(tag, "bullets", ...items.map((item) => element("li", {}, ...[item].flat())));
}
