// The menus, header and footer that a site puts around each page's own content.

const MAIN = "main, [role=main]";
const OWN_CONTENT = `${MAIN}, article, form, dialog, [role=dialog], [role=alertdialog]`;
const AROUND = "nav, header, footer, aside, [role=navigation], [role=banner], [role=contentinfo], [role=complementary]";

/**
 * The outermost such part decides: an article has a header and a footer too.
 * @param {Element} element
 */
export function isInSiteMenus(element) {
  let menu = null;
  for (let part = element.closest(AROUND); part; part = part.parentElement?.closest(AROUND) ?? null) menu = part;
  return menu !== null && !menu.parentElement?.closest(OWN_CONTENT) && !menu.querySelector(MAIN);
}
