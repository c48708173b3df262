// What a cell or a field of a card says, and where its links lead.

import { dom } from "../../base/dom.js";
import { cut, UNSEEN_CHARACTERS } from "../../base/text.js";
import { walkTree } from "../../base/tree.js";
import { checkedState, currentValue } from "../controls.js";
import { describePicture } from "../icons.js";
import { extend, Prose } from "../prose.js";
import { isToggleRole, OPAQUE_TAGS, semanticRole } from "../roles.js";
import { isSecret } from "../secrets.js";
import { keepsSpaces, markOf, showsText } from "../sight.js";
/** @import { Look } from "../sight.js" */

/** What a cell of a spreadsheet holds. */
const CELL_LIMIT = 32_000;

/**
 * @param {Look} root
 * @param {boolean} [withToggles] A box in a column without a heading only selects its row.
 * @returns {{text: string, links: string[]}}
 */
export function readCell(root, withToggles = true) {
  const prose = new Prose();
  /** @type {Set<string>} */
  const links = new Set();
  let text = "";
  let pictures = "";
  const part = () => {
    if (/\S$/.test(text.slice(-1))) text += " ";
    prose.pause();
  };
  walkTree(root.element, root, {
    enter(element, tag, outer) {
      const look = element === root.element ? root : root.sight.inside(element, tag, outer);
      if (!look) return null;
      if (tag === "br") text = `${text.trimEnd()}\n`;
      if (look.display !== "inline" && !look.inPhrase) part();
      if (!look.shown) return look;
      if (tag === "a") links.add(linkOf(element));
      if (tag === "img" || tag === "svg") pictures += ` ${describePicture(look, true)}`;
      else if (OPAQUE_TAGS.has(tag)) text += valueInCell(look, withToggles);
      else return look;
      part();
      return null;
    },
    text(node, look) {
      const data = dom.data(node).replace(UNSEEN_CHARACTERS, "");
      if (!/\S/.test(data)) return part();
      if (!showsText(look)) return;
      const said = prose.say(node, data, markOf(look), look.inPhrase);
      if (/\s\s|\n/.test(said) && keepsSpaces(look)) text += said;
      else text = extend(text, (/\S$/.test(text.slice(-1)) ? said : said.trimStart()).replace(/\s+/g, " "));
    },
    leave(look) {
      if (look.display !== "inline" && !look.inPhrase) part();
    },
    done: () => text.length > CELL_LIMIT,
  });
  links.delete("");
  // A picture beside words adorns them, and one that stands alone is the value.
  return { text: cut(text.trim() || pictures.trim(), CELL_LIMIT), links: [...links] };
}

/**
 * Where a link leads, or "" if it only runs a script.
 * @param {Element} link
 */
export function linkOf(link) {
  const { href } = /** @type {HTMLAnchorElement} */ (link);
  const leads = typeof href === "string" && !href.endsWith("#") && !/^(?:javascript|data|blob):/.test(href);
  return leads ? cut(href, CELL_LIMIT) : "";
}

/**
 * @param {Look} look
 * @param {boolean} withToggles
 */
function valueInCell({ element, sight }, withToggles) {
  const role = semanticRole(element);
  if (role === "button") return "";
  if (isToggleRole(role)) return !withToggles ? "" : checkedState(element) ? "yes" : "no";
  const value = currentValue(element, sight);
  return value && isSecret(element) ? "[hidden]" : value;
}
