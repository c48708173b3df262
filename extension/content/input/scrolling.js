// Scrolling a pane by one screen.

import { activity } from "../base/activity.js";
import { elementFor, markFrame } from "../base/handles.js";
import { isFrame, rootElement } from "../base/tree.js";
import { openModal } from "../see/overlays.js";
import { canScroll, lastScroll, mainPane, paneAround } from "../see/panes.js";
import { isInViewport, Sight } from "../see/sight.js";
import { wheelPaneAround } from "./wheel.js";
/** @import { FrameMark } from "../base/handles.js" */

/**
 * @param {{direction: Protocol.Direction, node: Protocol.NodeId | null, natively?: boolean}} request
 * @returns {{distance: number, leftToGo: number} | {wheelPane: Protocol.NodeId} | FrameMark} A frame, if that is what should
 *   scroll, or a pane that may want the wheel.
 */
export function scrollOneScreen({ direction, node, natively }) {
  const sideways = direction === "left" || direction === "right";
  const sign = direction === "down" || direction === "right" ? 1 : -1;
  const target = node && elementFor(node);
  if (target && isFrame(target)) return markFrame(target);
  const modal = target ? null : openModal(new Sight());
  const inModal = modal && [modal, ...modal.querySelectorAll("*")].find((element) => canScroll(element, sideways));
  const pane = inModal ?? paneAround(target, sideways) ?? mainPane(sideways);
  if (!target && !inModal) {
    const frames = [...document.querySelectorAll("iframe, frame")]
      .filter((frame) => isInViewport(frame.getBoundingClientRect()))
      .map(markFrame);
    const frame = frames.find(({ dominant }) => dominant) ?? frames[0];
    if (frame && !canScroll(pane, sideways)) return frame;
  }
  const wheelPane = !natively && (target || !canScroll(pane, sideways)) && wheelPaneAround(target, sideways);
  if (wheelPane) return { wheelPane };
  const position = () => (sideways ? pane.scrollLeft : pane.scrollTop);
  const before = position();
  const screen = sideways ? Math.min(pane.clientWidth, innerWidth) : Math.min(pane.clientHeight, innerHeight);
  activity.beginAction(pane);
  pane.scrollBy({ [sideways ? "left" : "top"]: sign * screen * 0.9, behavior: "instant" });
  if (position() !== before) announceScroll(pane);
  Object.assign(lastScroll, { pane, url: location.href });
  return { distance: Math.round(Math.abs(position() - before)), leftToGo: roomToScroll({ direction }) };
}

/**
 * A hidden tab holds scroll events back until it is drawn.
 * @param {Element} pane
 */
export function announceScroll(pane) {
  const isPage = pane === document.scrollingElement;
  if (document.hidden) (isPage ? document : pane).dispatchEvent(new Event("scroll", { bubbles: isPage }));
}

/**
 * How much further the pane that was last scrolled can go.
 * @param {{direction: Protocol.Direction}} request
 */
export function roomToScroll({ direction }) {
  if (!lastScroll.pane) return 0;
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = lastScroll.pane;
  // Right to left, or anchored at the bottom, a pane starts at its far edge and scrolls through negative positions.
  const { scrollLeftMax, scrollTopMax } = lastScroll.pane;
  const [wide, high] = [scrollWidth - clientWidth, scrollHeight - clientHeight];
  const [right, down] = [scrollLeftMax - scrollLeft, scrollTopMax - scrollTop];
  const room = { up: high - down, down, left: wide - right, right };
  return Math.max(0, Math.floor(room[direction]));
}

/** A hidden tab learns only about once a second what has come into view, which is what makes a feed load more. */
export async function letObserversLook() {
  if (!document.hidden || document.scripts.length === 0) return;
  await new Promise((resolve) =>
    new IntersectionObserver((_, observer) => resolve(observer.disconnect())).observe(rootElement()),
  );
}
