// Which pane scrolls, where the reader is in it, and scrolling it.

/** The element that the address points at. */
function anchorTarget() {
  if (location.hash.length < 2) return null;
  const id = location.hash.slice(1);
  return document.getElementById(id) ?? document.querySelector(":target");
}

/**
 * @param {Element} element
 * @param {boolean} sideways
 */
function canScroll(element, sideways) {
  const room = sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (room < 2) return false;
  const overflow = (/** @type {Element} */ box) => getComputedStyle(box)[sideways ? "overflowX" : "overflowY"];
  if (element === document.scrollingElement) {
    const own = overflow(rootElement());
    return !/hidden|clip/.test(own === "visible" ? overflow(pageRoot()) : own);
  }
  // The body hands its overflow to the viewport, unless the root has one of its own.
  if (element === document.body && overflow(rootElement()) === "visible") return false;
  return /auto|scroll/.test(overflow(element));
}

/**
 * @param {Element | null} element
 * @param {boolean} sideways
 */
function paneAround(element, sideways) {
  return closestWhere(element, (candidate) => canScroll(candidate, sideways));
}

/**
 * The pane that scrolls most of what is in view.
 * @param {boolean} sideways
 * @returns {Element}
 */
function mainPane(sideways) {
  const page = pageScroller();
  /** @type {Map<Element, number>} */
  const votes = new Map();
  for (const [x, y] of [[0.5, 0.5], [0.5, 0.2], [0.5, 0.8], [0.75, 0.5], [0.25, 0.5]]) {
    const pane = paneAround(elementAt(innerWidth * x, innerHeight * y), sideways);
    if (pane) votes.set(pane, (votes.get(pane) ?? 0) + 1);
  }
  const [winner] = [...votes].sort((a, b) => b[1] - a[1]);
  if (winner) return winner[0];
  if (canScroll(page, sideways)) return page;
  const area = (/** @type {Element} */ pane) => pane.clientWidth * pane.clientHeight;
  return queryEverywhere("div, main, section, article, ul, ol, pre, textarea, tbody").filter((pane) => canScroll(pane, sideways)).sort((a, b) => area(b) - area(a))[0] ?? page;
}

/** What Foxhand last scrolled in this document, and at which address. @type {{pane: Element, url: string} | null} */
let lastScroll = null;

/**
 * Where a person would be reading: at the anchor, or at the top of the pane that has been scrolled.
 * @returns {{anchor: Element} | {pane: Element} | null} Null at the top of the page.
 */
function readingPosition() {
  const scrolled = lastScroll?.url === location.href && lastScroll.pane.isConnected ? lastScroll.pane : null;
  const anchor = scrolled ? null : anchorTarget();
  if (anchor?.checkVisibility()) {
    const { top } = anchor.getBoundingClientRect();
    if (scrollY === 0 || (top > -50 && top < innerHeight)) return { anchor };
  }
  if (scrolled?.scrollTop) return { pane: scrolled };
  const page = pageScroller();
  if (scrollY > 0) return { pane: page };
  const pane = page.scrollHeight > innerHeight + 1 ? null : paneAround(elementAt(innerWidth / 2, innerHeight / 2), false);
  return pane?.scrollTop ? { pane } : null;
}

/**
 * @param {{direction: Protocol.Direction, node: Protocol.NodeId | null}} request
 * @returns {{distance: number, leftToGo: number} | FrameMark} A frame, if that is what should scroll.
 */
function scrollOneScreen({ direction, node }) {
  const sideways = direction === "left" || direction === "right";
  const sign = direction === "down" || direction === "right" ? 1 : -1;
  const target = node && elementFor(node);
  if (target && isFrame(target)) return markFrame(target);
  const modal = target ? null : openModal(new Sight());
  const inModal = modal && [modal, ...modal.querySelectorAll("*")].find((element) => canScroll(element, sideways));
  const pane = inModal ?? paneAround(target, sideways) ?? mainPane(sideways);
  if (!target && !inModal) {
    const frames = [...document.querySelectorAll("iframe, frame")].filter((frame) => isInViewport(frame.getBoundingClientRect())).map(markFrame);
    const frame = frames.find(({ dominant }) => dominant) ?? frames[0];
    if (frame && !canScroll(pane, sideways)) return frame;
  }
  const position = () => (sideways ? pane.scrollLeft : pane.scrollTop);
  const before = position();
  const screen = sideways ? Math.min(pane.clientWidth, innerWidth) : Math.min(pane.clientHeight, innerHeight);
  activity.beginAction(pane);
  pane.scrollBy({ [sideways ? "left" : "top"]: sign * screen * 0.9, behavior: "instant" });
  // A hidden tab holds scroll events back until it is drawn.
  if (document.hidden && position() !== before) {
    (pane === document.scrollingElement ? document : pane).dispatchEvent(new Event("scroll", { bubbles: pane === document.scrollingElement }));
  }
  lastScroll = { pane, url: location.href };
  return { distance: Math.round(Math.abs(position() - before)), leftToGo: roomToScroll({ direction }) };
}

/**
 * How much further the pane that was last scrolled can go.
 * @param {{direction: Protocol.Direction}} request
 */
function roomToScroll({ direction }) {
  if (!lastScroll) return 0;
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = lastScroll.pane;
  // Right to left, a pane starts at its right edge and scrolls through negative positions.
  const fromLeft = getComputedStyle(lastScroll.pane).direction === "rtl" ? scrollWidth - clientWidth + scrollLeft : scrollLeft;
  const room = { up: scrollTop, down: scrollHeight - clientHeight - scrollTop, left: fromLeft, right: scrollWidth - clientWidth - fromLeft };
  return Math.max(0, Math.floor(room[direction]));
}
