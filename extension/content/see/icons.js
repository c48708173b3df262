// What a control with no words of its own is called: its tooltip, or failing that its picture.

import { dom } from "../base/dom.js";
import { closest, queryInside, textIn } from "../base/queries.js";
import { hasWords, NAME_LIMIT, tidy } from "../base/text.js";
import { referencedBy } from "../base/tree.js";
import { meaningfulWords } from "./identifiers.js";
/** @import { Look } from "./sight.js" */

const ICON_CLASS = /icon|^(?:fa|bi|mdi|lucide)-/i;
/** Such as `SvgIcon-fontSizeMedium`: a setting of the icon's component, and not its picture. */
const ICON_STYLE_CLASS = /[a-z]Icon-/;
const TOOLTIP_ATTRIBUTE =
  /^(?:data-|mat|uk-|p|ngb)?(?:\w+-){0,2}(?:tooltip|tippy|tip|title|hint|balloon)(?:-(?:content|text|title))?$/;

/**
 * The tooltip of an element, of its picture, or of a wrapper that holds nothing else.
 * @param {Element} element
 */
export function tooltipOf(element) {
  const wrapper = element.parentElement;
  const isAlone = wrapper?.childElementCount === 1 && wrapper.textContent?.trim() === element.textContent?.trim();
  for (const part of [...partsOf(element), ...(wrapper && isAlone ? [wrapper] : [])]) {
    for (const name of part.getAttributeNames()) {
      const isContent = part.localName.endsWith("-tooltip") && /^(?:content|text|label)$/.test(name);
      const text =
        TOOLTIP_ATTRIBUTE.test(name) || name === "alt" || isContent ? tidy(part.getAttribute(name), NAME_LIMIT) : "";
      if (hasWords(text) && (isContent || !/^(?:true|false|top|bottom|left|right)$/.test(text))) return text;
    }
  }
  const described = referencedBy(element, "aria-describedby").find((tip) => tip.matches("[role=tooltip]"));
  return tidy(described?.textContent, NAME_LIMIT);
}

/** @param {Element} element */
function partsOf(element) {
  return [element, ...queryInside(element, "i, svg, use, img, span, [title], [name], [icon]").slice(0, 8)];
}

/**
 * Some icon sets label each picture with its name in the set, such as "caret-down", which its class repeats.
 * @param {Element} element
 */
export function isNamedAfterItsIcon(element) {
  const label = dom.attribute(element, "role") === "img" && dom.attribute(element, "aria-label");
  return Boolean(label) && [...element.classList].some((name) => name.endsWith(`-${label}`));
}

/**
 * The name that a control's icon has in its set, where the markup gives it outright.
 * @param {Element} control
 */
export function iconNameIn(control) {
  const told = (/** @type {Element} */ part) =>
    isNamedAfterItsIcon(part) ? part.ariaLabel : dom.localName(part).endsWith("-icon") && part.getAttribute("name");
  return tidy((partsOf(control).map(told).find(Boolean) || "").replaceAll("-", " "), NAME_LIMIT);
}

/**
 * What the picture on an icon-only control is called.
 * @param {Element} element
 */
export function nameOfIcon(element) {
  const ligature = tidy(textIn(element), NAME_LIMIT);
  if (/^[a-z][a-z\d_]{1,30}$/.test(ligature)) return ligature.replaceAll("_", " ");
  const own = iconNameIn(element) || meaningfulWords(element.id);
  if (own) return own;
  for (const part of partsOf(element)) {
    const classes = (part.getAttribute("class") ?? "").slice(0, 300).split(/\s+/);
    const picture =
      part.getAttribute("src") ??
      (part.localName === "use" ? (part.getAttribute("href") ?? part.getAttribute("xlink:href")) : null);
    const file =
      picture && !picture.startsWith("data:") ? /([^/#]+?)(?:\.\w+)?(?:\?.*)?$/.exec(picture.slice(-200))?.[1] : "";
    const words =
      meaningfulWords(part.getAttribute("data-icon") ?? part.getAttribute("icon")) ||
      meaningfulWords(classes.filter((name) => ICON_CLASS.test(name) && !ICON_STYLE_CLASS.test(name)).join(" ")) ||
      meaningfulWords(file);
    if (words) return words;
  }
  return "";
}

/**
 * What a picture outside any control shows, by the page's account.
 * @param {Look} look
 * @param {boolean} isInCell There an icon is often the value, so its tooltip counts too.
 */
export function describePicture({ element, box, tag }, isInCell) {
  if (box.width < 8 || box.height < 8) return "";
  const told = element.getAttribute(tag === "img" ? "alt" : "aria-label");
  if (told) return tidy(told, NAME_LIMIT);
  const isTitled = isInCell || closest(element, "a[href]") !== null;
  const title =
    isTitled && (tidy(element.querySelector(":scope > title")?.textContent, NAME_LIMIT) || tooltipOf(element));
  const isWholeCell = isInCell && !hasWords(closest(element, "td, [role$=cell]")?.textContent ?? "x");
  return title || (isWholeCell ? nameOfIcon(element) : "");
}
