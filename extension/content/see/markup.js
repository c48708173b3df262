// The page as its live markup.

import { markFrame } from "../base/handles.js";
import { cut } from "../base/text.js";
import { isFrame, NOTICE_TAG, walkTree } from "../base/tree.js";
import { isSecret } from "./secrets.js";
/** @import { FrameMark } from "../base/handles.js" */

/** @typedef {string | FrameMark | {kind: "anchor"}} TextPiece */

const VOID_TAGS = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
const ATTRIBUTE_LIMIT = 2000;

/** @param {string} text */
function escapeMarkup(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/**
 * The source of an XML document that Firefox shows as a tree, in a part that no script can enter.
 * @param {Element} root
 */
export function sourceOfXml(root) {
  const isDrawn = !(document instanceof XMLDocument) || root instanceof HTMLElement || root instanceof SVGElement;
  const isTree = !isDrawn && root === document.documentElement && document.styleSheets.length === 0;
  return isTree ? new XMLSerializer().serializeToString(root) : null;
}

/**
 * Markup as it is now: shadow roots in place, fields with their present values, and no scripts or style sheets.
 * @param {Element} root
 * @param {number} length
 */
export function liveMarkup(root, length) {
  /** @type {TextPiece[]} */
  const pieces = [];
  let text = "";
  let earlier = 0;
  walkTree(root, "", {
    enter(element, tag) {
      if (tag === NOTICE_TAG) return null;
      text += openingTag(element, tag);
      if (VOID_TAGS.has(tag)) return null;
      if (isFrame(element) && element.checkVisibility()) {
        pieces.push(text, markFrame(element));
        earlier += text.length;
        text = "";
      } else if (element instanceof HTMLTextAreaElement)
        text += isSecret(element) ? "[hidden]" : escapeMarkup(element.value.slice(0, length));
      else if (tag !== "script" && tag !== "style" && !(tag === "select" && isSecret(element))) return tag;
      text += `</${tag}>`;
      return null;
    },
    text(node) {
      text += escapeMarkup(node.data.slice(0, length + 1));
    },
    leave(tag) {
      text += `</${tag}>`;
    },
    done: () => earlier + text.length > length,
  });
  return [...pieces, text];
}

/**
 * @param {Element} element
 * @param {string} tag
 */
function openingTag(element, tag) {
  const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
  if (element instanceof HTMLInputElement) {
    if (element.type === "checkbox" || element.type === "radio") {
      attributes.delete("checked");
      if (element.checked) attributes.set("checked", "");
    } else if (isSecret(element)) {
      // Frameworks copy a field's value into attributes of their own.
      const secrets = [element.value, element.defaultValue].filter(Boolean);
      for (const [name, value] of attributes)
        if (name.startsWith("data-") && secrets.some((secret) => value.includes(secret)))
          attributes.set(name, "[hidden]");
      if (secrets.length > 0) attributes.set("value", "[hidden]");
    } else if (element.value || attributes.has("value")) attributes.set("value", element.value);
  }
  attributes.delete("srcdoc");
  const listed = [...attributes].map(
    ([name, value]) => ` ${name}="${escapeMarkup(cut(value, ATTRIBUTE_LIMIT)).replaceAll('"', "&quot;")}"`,
  );
  return `<${tag}${listed.join("")}>`;
}
