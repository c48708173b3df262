// What lies over the page.

const MODAL = "dialog:modal, [aria-modal=true], [role=alertdialog]";

/** A page with fewer elements is listed whole, so nothing in it needs to be moved up front. */
const LONG_PAGE = 400;

function isLongPage() {
  return hasMoreElementsThan(document, LONG_PAGE);
}

/**
 * The topmost open modal.
 * @param {Sight} sight
 */
function openModal(sight) {
  const focused = closestWhere(focusedElement(), (element) => element.matches(MODAL));
  const open = [...(focused ? [focused] : []), ...[...document.querySelectorAll(MODAL)].reverse()].filter((modal) => {
    const look = sight.of(modal);
    return look?.shown && isInViewport(look.box) && !modal.closest("[inert], [aria-hidden=true]");
  });
  if (open.length < 2) return open[0] ?? null;
  const onTop = (/** @type {Element} */ modal) => {
    const { x, y, width, height } = modal.getBoundingClientRect();
    return holds(modal, elementAt(x + width / 2, y + height / 2));
  };
  return open.find(onTop) ?? open[0];
}

/**
 * Banners, menus and notices in view. Pages put them at the end of the body, which a long page's listing never reaches.
 * @param {Sight} sight
 */
function floatingParts(sight) {
  if (!isLongPage()) return [];
  const candidates = new Set(document.querySelectorAll("dialog[open], [role=dialog], :popover-open, [role=listbox], [role=alert]"));
  let last = pageRoot().lastElementChild;
  for (let count = 0; last && count < 12; last = last.previousElementSibling) {
    if (NEVER_DRAWN.has(last.localName)) continue;
    count++;
    candidates.add(last);
    if (last.childElementCount <= 3) for (const child of last.children) candidates.add(child);
  }
  const floating = [...candidates].slice(0, 80).filter((element) => {
    if (!element.checkVisibility() || !/fixed|absolute/.test(getComputedStyle(element).position)) return false;
    const look = sight.of(element);
    return look?.shown && isInViewport(look.box) && !hasMoreElementsThan(element, LONG_PAGE / 2);
  });
  return floating.filter((element) => !floating.some((other) => other !== element && other.contains(element)));
}
