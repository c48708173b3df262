// Like items that are no table, such as cards and the entries of a feed, as rows of their separate texts.

import { dom } from "../../base/dom.js";
import { hasWords, isAmount, NAME_LIMIT, tidy } from "../../base/text.js";
import { parentOf, shadowOf, walkTree } from "../../base/tree.js";
import { meaningfulWords } from "../identifiers.js";
import { OPAQUE_TAGS } from "../roles.js";
import { showsText } from "../sight.js";
import { linkOf, readCell } from "./cell.js";
/** @import { Look, Sight } from "../sight.js" */
/** @import { Item } from "./grid.js" */

/** They act on an item, and say nothing about it. */
const ITEM_COMMANDS = "button:not(:has(h2, h3, h4, p, div)), [role=menu], [role=tooltip], input[type=checkbox]";
const BLOCK_PARTS = "div, p, ul, ol, dl, table, h1, h2, h3, h4, h5, h6, button";
const TITLE_PARTS = "h1, h2, h3, h4, h5, h6, [role=heading]";
/** Classes that say how a part is laid out or painted. */
const LAYOUT_CLASS =
  /^(?:[mp][trblxyse]?|[whd]|tw|gt|css|sc|jsx|svelte|ng|text|font|bg|border|gap|grid|items|justify|leading|space|is|has|u|fw|fs)-|[:[\d]|^(?:ui|truncate|muted|relative|absolute|hidden|row|cell|bold|left|right|odd|even)$/;

/**
 * What an element is, as far as its markup tells: its tag and its first class that is no serial number.
 * @param {Element} element
 */
export function kindOfPart(element, tag = dom.localName(element)) {
  const name = (dom.attribute(element, "class") ?? "").split(/\s+/, 8).find((one) => one && !/[-_]\d+$/.test(one));
  return name ? `${tag}.${name.slice(0, 60).replaceAll(/[>.]/g, "")}` : tag;
}

/**
 * @param {Item} item
 * @param {Sight} sight
 * @param {number} [budget] The most elements to look at.
 * @returns {Protocol.Field[]}
 */
export function readCard(item, sight, budget = Infinity) {
  /** @type {Protocol.Field[]} */
  const fields = [];
  /** @type {Protocol.Field[]} */
  const wordless = [];
  /** @type {Set<string>} */
  const linked = new Set();
  let caption = "";
  /** @type {(look: Look, place: string, text: string, links: string[]) => void} */
  const add = (look, place, text, links) => {
    if (!hasWords(text) && !/\p{So}/u.test(text)) return;
    if (text.length < 40 && (look.tag === "dt" || /[:：]$/.test(text)) && !item.includes(look.element))
      return void (caption = text.replace(/\s*[:：]$/, ""));
    const own = ownCaption(look.element, text);
    const name = own || caption;
    const fresh = [...new Set(links)].filter((link) => link && !linked.has(link));
    for (const link of fresh) linked.add(link);
    fields.push({
      place: name ? `:${name}` : place,
      name: name || nameOfPart(look, item, text),
      text: own ? text.slice(own.length).replace(/^\s*[:：]\s*/, "") : text,
      links: fresh,
    });
    caption = "";
  };
  for (const [index, root] of item.entries()) {
    const outside = { look: sight.of(parentOf(root)), place: index ? `+${index}` : "", link: "" };
    walkTree(root, outside, {
      enter(element, tag, outer) {
        budget--;
        const look = sight.of(element);
        if (!look || (element !== root && dom.matches(element, ITEM_COMMANDS))) return null;
        const place = element === root ? outer.place : `${outer.place}>${kindOfPart(element, tag)}`;
        const link = (tag === "a" && look.shown && linkOf(element)) || outer.link;
        if (link !== outer.link) wordless.push({ place: `${place}>@`, name: "link", text: link, links: [] });
        if (tag === "svg" || tag === "img") return null;
        if (!isOneText(look)) return { look, place, link };
        const { text, links } = readCell(look);
        add(look, place, text, [link, ...links]);
        return null;
      },
      text(node, { look, place, link }) {
        if (look && hasWords(node.data) && showsText(look)) add(look, `${place}>#`, tidy(node.data, 32_000), [link]);
      },
      done: () => budget < 0,
    });
  }
  if (caption) fields.push({ place: ":", name: "text", text: caption, links: [] });
  return [...fields, ...wordless.filter(({ text }) => !linked.has(text)).slice(0, 1)];
}

/**
 * Whether all that is in the element reads as one text, as a sentence with a link in it does.
 * @param {Look} look
 */
function isOneText({ element, tag, display, holdsPhrase }) {
  if (holdsPhrase || OPAQUE_TAGS.has(tag) || tag === "pre") return true;
  if (shadowOf(element, tag)) return false;
  if (dom.childElementCount(element) === 0) return tag !== "slot";
  if (/flex|grid/.test(display) || dom.holdsAny(element, BLOCK_PARTS)) return false;
  const text = dom.textContent(element)?.trim() ?? "";
  if (text.length < 20 && /\p{Sc}/u.test(text) && isAmount(text)) return true;
  return [...element.childNodes].some((node) => node instanceof Text && hasWords(node.data));
}

/**
 * The "Price" of "<b>Price:</b> 12".
 * @param {Element} element
 * @param {string} text
 */
function ownCaption(element, text) {
  const first = dom.firstElementChild(element);
  const caption = first && tidy(first.textContent, 40).replace(/\s*[:：]$/, "");
  return caption && text.startsWith(caption) && /^\s*[:：]/.test(text.slice(caption.length)) ? caption : "";
}

/**
 * @param {Look} look
 * @param {Item} item
 * @param {string} text
 */
function nameOfPart(look, item, text) {
  let byClass = "";
  let around = /** @type {Look | null} */ (look);
  for (let level = 0; around && level < 3 && !item.includes(around.element); level++, around = around.outer) {
    const { element, tag } = around;
    const told = dom.attribute(element, "data-label") ?? dom.attribute(element, "itemprop");
    if (told) return tidy(told, NAME_LIMIT);
    if (dom.matches(element, TITLE_PARTS)) return byClass || "title";
    if (/(?:^|-)time$/.test(tag)) return byClass || "date";
    if (level < 2) byClass ||= wordOfClasses(element);
  }
  return byClass || (text.length < 20 && /\p{Sc}/u.test(text) && isAmount(text) ? "price" : "text");
}

/**
 * The "price" of `product-card__price`.
 * @param {Element} element
 */
function wordOfClasses(element) {
  const names = (dom.attribute(element, "class") ?? "").split(/\s+/, 12).map((name) => name.replace(/--.*/, ""));
  const words = names.map((name) => (LAYOUT_CLASS.test(name) ? "" : meaningfulWords(name.split("__").at(-1))));
  return words.find((word) => word.length > 2) ?? "";
}
