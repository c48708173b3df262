// Accessible names, after https://www.w3.org/TR/accname-1.2/, and what a person would call a control that has none.

import { queryInside, textIn } from "../base/queries.js";
import { hasWords, NAME_LIMIT, tidy } from "../base/text.js";
import { holds, parentOf, referencedBy, walkTree } from "../base/tree.js";
import { captionOf, sharedCaptionOf } from "./captions.js";
import { hiddenListOf } from "./dressed-lists.js";
import { labelsOf } from "./forms.js";
import { iconNameIn, isNamedAfterItsIcon, nameOfIcon, tooltipOf } from "./icons.js";
import { meaningfulWords } from "./identifiers.js";
import { extend, generatedText, ownMark, Prose } from "./prose.js";
import { componentOf, INFERRED_ROLES, isToggleRole, NAMED_BY_CONTENT, OPAQUE_TAGS } from "./roles.js";
import { isSecret } from "./secrets.js";
import { NEVER_DRAWN, visibleText } from "./sight.js";
import { headersOf } from "./tables.js";
/** @import { Mark } from "./prose.js" */
/** @import { Sight } from "./sight.js" */

/** What icon sets call the button for further actions. */
const THREE_DOTS = /^(?:kebab|meatballs?|ellipsis|three dots|dots|more)(?: (?:horizontal|vertical|horiz|vert))?$/;

/**
 * @param {Element} element
 * @param {string} role
 * @param {Sight} sight
 */
export function nameOf(element, role, sight) {
  const list = role === "link" ? null : hiddenListOf(element, sight);
  const given = (list && givenName(list, "combobox")) || givenName(element, role);
  if (hasWords(given)) return unmarked(given);
  const isField = !NAMED_BY_CONTENT.has(role);
  const own = isField || OPAQUE_TAGS.has(element.localName) ? "" : ownName(element, role, sight);
  // The stars of a rating differ by their place alone.
  if (role === "radio" && element.ariaPosInSet && element.ariaSetSize && own && own === iconNameIn(element))
    return tidy(`${element.ariaPosInSet} of ${element.ariaSetSize}`, NAME_LIMIT);
  if (hasWords(own) && !(isToggleRole(role) && /^o(?:n|ff)$/i.test(own))) return own;
  const component = componentOf(element);
  const passedOn = component ? givenName(component, role) : "";
  if (hasWords(passedOn)) return passedOn;
  if (isField || isToggleRole(role)) return nameOfField(element, role, sight) || given;
  // A lone symbol, such as × or ¶, says less than a tooltip does.
  return (
    tooltipOf(element) ||
    (component && tooltipOf(component)) ||
    given ||
    own.replace(/\p{Co}/gu, "").trim() ||
    nameOfIcon(element).replace(THREE_DOTS, "more") ||
    (element.hasAttribute("aria-expanded") ? "expand or collapse" : "") ||
    nameFromMarkup(component ?? element, ["name", "data-testid", "class"])
  );
}

/**
 * The other words that a field answers to: its column header, row header, caption, placeholder, tooltip and `name`.
 * @param {Element} field
 * @param {string} role
 * @param {Sight} sight
 * @returns {string[]}
 */
export function otherNamesOf(field, role, sight) {
  const list = hiddenListOf(field, sight);
  const { column, row } = headersOf(field, sight);
  const names = [column, row, captionOf(field, role, sight).text];
  for (const part of list ? [field, list] : [field])
    names.push(
      givenName(part, role),
      nativeName(part, part.localName),
      placeholderOf(part),
      tooltipOf(part),
      tidy(part.getAttribute("name"), NAME_LIMIT),
    );
  return [...new Set(names)].filter(hasWords);
}

/**
 * The name that ARIA or a label gives.
 * @param {Element} element
 * @param {string} role
 */
export function givenName(element, role) {
  const tag = element.localName;
  // A list that names itself after its own face would be called by its value.
  const labelling = referencedBy(element, "aria-labelledby").filter(
    (label) => role !== "combobox" || !holds(element, label),
  );
  return (
    joinNames(
      labelling.map((label) => tidy(label.getAttribute("aria-label"), NAME_LIMIT) || contentName(label, null)),
    ) ||
    tidy(element.getAttribute("aria-label"), NAME_LIMIT) ||
    (role && tag.includes("-") ? tidy(element.getAttribute("label"), NAME_LIMIT) : "") ||
    (tag === "a" ? "" : nativeName(element, tag))
  );
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {Sight} sight
 */
function ownName(element, role, sight) {
  return unmarked((INFERRED_ROLES.has(role) && visibleText(element, sight, NAME_LIMIT)) || contentName(element, null));
}

/**
 * A finished task keeps its name. Only a part that is struck out, such as an old price, is marked in it.
 * @param {string} name
 */
function unmarked(name) {
  return name.replace(/^(~~|\+\+)((?:(?!\1).)+)\1$/, "$2");
}

/**
 * What a person would call a field that has no label. Its classes and its icon say nothing of what it is for.
 * @param {Element} field
 * @param {string} role
 * @param {Sight} sight
 */
function nameOfField(field, role, sight) {
  const caption = captionOf(field, role, sight);
  if (caption.sure) return caption.text;
  const { column, row } = headersOf(field, sight);
  if (column) return row ? tidy(`${row}: ${column}`, NAME_LIMIT) : column;
  const isDrawnList = role === "combobox" && !OPAQUE_TAGS.has(field.localName);
  const face = isDrawnList && !row ? contentName(field, null) : "";
  return (
    (hasWords(face) ? face : "") ||
    row ||
    tidy(field.getAttribute("title"), NAME_LIMIT) ||
    // "dd/mm/yyyy" says how to write it, and not what it is.
    placeholderOf(field).replace(/^[dmy]+([-/.])[dmy]+\1[dmy]+$/i, "") ||
    tooltipOf(field) ||
    caption.text ||
    (isToggleRole(role) ? rowTitleOf(field, sight) : sharedCaptionOf(field, sight)) ||
    nameFromMarkup(hiddenListOf(field, sight) ?? componentOf(field) ?? field, ["name", "id", "data-testid"])
  );
}

/**
 * The first words of the row that a box selects.
 * @param {Element} box
 * @param {Sight} sight
 */
function rowTitleOf(box, sight) {
  let around = parentOf(box);
  for (let depth = 0; around && depth < 4; depth++, around = parentOf(around)) {
    if (queryInside(around, "input[type=checkbox], input[type=radio]").length > 1) break;
    const title = queryInside(around, "a[href], h1, h2, h3, h4").find((part) => hasWords(visibleText(part, sight, 60)));
    if (title) return visibleText(title, sight, 60);
  }
  return "";
}

/** @param {Element} field */
function placeholderOf(field) {
  const told = ["placeholder", "aria-placeholder", "data-placeholder"].map((name) => field.getAttribute(name));
  return tidy(told.find(Boolean), NAME_LIMIT);
}

/**
 * @param {Element} element
 * @param {string[]} attributes
 */
function nameFromMarkup(element, attributes) {
  const identifiers = attributes.map((attribute) => element.getAttribute(attribute));
  if (attributes.includes("class")) identifiers.push(element.firstElementChild?.getAttribute("class") ?? "");
  return identifiers.map(meaningfulWords).find(Boolean) ?? "";
}

/** @param {string[]} names */
function joinNames(names) {
  return names.length === 0 ? "" : tidy(names.join(" "), NAME_LIMIT);
}

/**
 * @param {Element} element
 * @param {string} tag
 */
export function nativeName(element, tag) {
  const input = /** @type {HTMLInputElement} */ (element);
  const labelled = joinNames(labelsOf(element).map((label) => contentName(label, element)));
  if (labelled) return labelled;
  if (tag === "img" || tag === "area" || (tag === "input" && input.type === "image")) {
    return tidy(element.getAttribute("alt"), NAME_LIMIT);
  }
  if (tag !== "input" || !["button", "submit", "reset"].includes(input.type)) return "";
  return tidy(input.value, NAME_LIMIT) || { submit: "Submit", reset: "Reset" }[input.type] || "";
}

/** Lists that open from an item are not part of its name. */
export const NESTED_LISTS = "[role=menu], [role=group], [role=listbox], [role=menuitem], [role=option]";

/**
 * The name that an element's content gives. Text meant for screen readers counts; what is not rendered counts only
 * when the whole of `root` is not, as for a hidden label.
 * @param {Element} root
 * @param {Element | null} named The control that `root` labels.
 */
function contentName(root, named) {
  const rendered = root.checkVisibility({ visibilityProperty: true });
  const prose = new Prose();
  let text = "";
  let icon = "";
  let budget = 300;
  const add = (/** @type {string} */ apart) => {
    text += apart;
    if (apart) prose.pause();
  };
  walkTree(
    root,
    { gap: "", mark: /** @type {Mark} */ ("") },
    {
      enter(element, tag, outer) {
        budget--;
        if (element === root) return outer;
        if (element === named || (NEVER_DRAWN.has(tag) && tag !== "title")) return null;
        if (element.getAttribute("aria-hidden") === "true" || element.matches(NESTED_LISTS)) return null;
        // The cross in a tab, or the question mark in a label, is a control of its own.
        if (hasWords(text) && element.matches("button, [role=button]") && !hasWords(textIn(element))) return null;
        const style = getComputedStyle(element);
        const { display } = style;
        if (rendered && tag !== "title" && (display === "none" || style.visibility !== "visible")) return null;
        if (isNamedAfterItsIcon(element)) {
          icon ||= `${element.ariaLabel?.replaceAll("-", " ")} `;
          return null;
        }
        const whole = embeddedName(element, tag);
        // A portrait beside a name says it again.
        if (tag === "img" && whole && whole === root.textContent?.trim()) return null;
        const gap = (display === "inline" || display === "contents") && tag !== "br" && tag !== "title" ? "" : " ";
        add(whole === null ? gap : ` ${whole} `);
        return whole === null ? { gap, mark: ownMark(element, tag, style) || outer.mark } : null;
      },
      text(node, { mark }) {
        const data = node.data.slice(0, 2000).replace(/\s+/g, " ");
        if (data.trim()) text = extend(text, prose.say(node, data, mark));
        else add(data);
      },
      leave: ({ gap }) => add(gap),
      done: () => budget < 0 || text.length > NAME_LIMIT * 3,
    },
  );
  if (icon && !/\p{L}/u.test(text)) text = icon + text;
  return (
    tidy(text.replace(/\p{Co}/gu, ""), NAME_LIMIT) ||
    joinNames([generatedText(root, "::before"), generatedText(root, "::after")])
  );
}

/**
 * What an element inside a name stands for as a whole, or null if its content speaks for it.
 * @param {Element} element
 * @param {string} tag
 */
function embeddedName(element, tag) {
  if (element instanceof HTMLSelectElement) return isSecret(element) ? "" : (element.selectedOptions[0]?.label ?? "");
  if (tag === "input" || tag === "textarea") {
    const field = /** @type {HTMLInputElement} */ (element);
    return isSecret(field) || ["checkbox", "radio", "file", "hidden"].includes(field.type)
      ? ""
      : tidy(field.value, NAME_LIMIT);
  }
  const label = tidy(element.getAttribute("aria-label"), NAME_LIMIT);
  if (label) return label;
  return tag === "img" ? tidy(element.getAttribute("alt") || element.getAttribute("title"), NAME_LIMIT) : null;
}
