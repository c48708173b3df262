// The menus, header and footer that a site puts around each page's own content.

import { dom } from "../base/dom.js";
import { closest } from "../base/queries.js";
import { parentOf } from "../base/tree.js";
import { inherited } from "./sight.js";
/** @import { Look } from "./sight.js" */

const MAIN = "main, [role=main]";
const OWN_CONTENT = `${MAIN}, article, form, dialog, [role=dialog], [role=alertdialog]`;
const MENU_TAGS = ["nav", "header", "footer", "aside"];
const MENU_ROLES = ["navigation", "banner", "contentinfo", "complementary"];
const MENUS = [...MENU_TAGS, ...MENU_ROLES.map((role) => `[role=${role}]`)].join();

/**
 * The outermost such part decides: an article has a header and a footer too.
 * @param {Element} element
 */
export function isInSiteMenus(element) {
  let menu = null;
  for (let part = closest(element, MENUS); part; part = closest(parentOf(part), MENUS) ?? null) menu = part;
  return menu !== null && !closest(parentOf(menu), OWN_CONTENT) && !menu.querySelector(MAIN);
}

/**
 * The same for a walk, which asks once for each menu.
 * @param {Look} look
 */
export function showsInSiteMenus(look) {
  const menu = inherited(look, "menu", outermostMenu);
  return menu ? look.sight.once(isInSiteMenus, menu) : false;
}

/**
 * @param {Look} look
 * @param {Element | null} [outer]
 */
function outermostMenu({ element, tag }, outer) {
  const isMenu = !outer && (MENU_TAGS.includes(tag) || MENU_ROLES.includes(dom.attribute(element, "role") ?? ""));
  return isMenu ? element : (outer ?? null);
}
