// What a person can see. An element's look is worked out once, from its parent's.

import { dom } from "../base/dom.js";
import { seekComponents } from "../base/queries.js";
import { hasWords, isAmount, tidy } from "../base/text.js";
import { holds, NOTICE_TAG, pageScroller, parentOf, rootElement, walkTree } from "../base/tree.js";
import { extend, ownMark, Prose } from "./prose.js";
/** @import { Mark } from "./prose.js" */

export const NEVER_DRAWN = new Set(
  `head script style template noscript link meta title datalist defs symbol desc metadata source track ${NOTICE_TAG}`.split(
    " ",
  ),
);

/** How an element is drawn. */
export class Look {
  /** Fully transparent, along with everything inside. */
  faded = false;
  inPhrase = false;
  /** @type {Look | null} The ancestor that has been folded or clipped to nothing. */
  clippedBy = null;

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {CSSStyleDeclaration} style
   * @param {string} display
   * @param {Look | null} outer
   * @param {Sight} sight
   */
  constructor(element, tag, style, display, outer, sight) {
    this.sight = sight;
    this.element = element;
    this.tag = tag;
    this.style = style;
    this.display = display;
    this.outer = outer;
    this.box = dom.box(element);
    /** Whether it lays the parts of one phrase side by side, such as a sign, a price and its cents. */
    this.holdsPhrase = display.endsWith("flex") && (isAmountInParts(this) || isSentenceInParts(this));
    if (outer) this.inPhrase = outer.holdsPhrase || outer.inPhrase;
    /** Whether it continues the line that it is on. @type {boolean} */
    this.inline =
      display.startsWith("inline") ||
      display === "contents" ||
      display.startsWith("ruby") ||
      Boolean(outer?.holdsPhrase);
    this.faded = outer?.faded ?? false;
    this.clippedBy = outer?.clippedBy ?? null;
    this.shown = false;
    /** @type {boolean | undefined} */
    this.legible = undefined;
    /** @type {string | undefined} */
    this.cursor = undefined;
    /** The plain colour behind it, or "" where that cannot be told. @type {string | undefined} */
    this.backdrop = undefined;
    /** @type {Mark | undefined} */
    this.mark = undefined;
    /** @type {boolean | undefined} */
    this.keepsSpaces = undefined;
    /** @type {Element | null | undefined} */
    this.diffLine = undefined;
    /** @type {Element | null | undefined} */
    this.menu = undefined;
  }
}

/** @param {{element: Element, style: CSSStyleDeclaration, box: DOMRect}} look */
function isAmountInParts({ element, style, box }) {
  if (box.height > 120 || dom.childElementCount(element) > 6 || style.flexDirection !== "row") return false;
  const text = dom.textContent(element)?.replace(/\s+/g, "") ?? "";
  if (text.length > 60 || !/\d/.test(text) || dom.holdsAny(element, "a, button, input, [role]")) return false;
  const isSigned = [...element.children].some((part) => /^\s*[-−+\p{Sc}]\s*$/u.test(part.textContent ?? ""));
  return isSigned || (isAmount(text) && /\p{Sc}/u.test(text));
}

/**
 * "Opened <time> by <link>" is one line, though each part of it is a box.
 * @param {{element: Element, style: CSSStyleDeclaration, box: DOMRect}} look
 */
function isSentenceInParts({ element, style, box }) {
  if (box.height > 40 || dom.childElementCount(element) === 0 || style.flexDirection !== "row") return false;
  return [...element.childNodes].some((node) => node instanceof Text && hasWords(node.data));
}

/** Looks at the page as it is now. Make a new one after anything may have changed. */
export class Sight {
  /** @type {Map<Element, Look | null>} */
  #known = new Map();
  /** @type {Map<Function, Map<Node, any>>} */
  #workedOut = new Map();
  #left = -scrollX;
  #top = -scrollY;
  #width = innerWidth;

  constructor() {
    seekComponents();
  }

  /**
   * The look of a child of `outer`, or null when nothing in it is drawn.
   * @param {Element} element
   * @param {string} tag
   * @param {Look | null} outer
   */
  inside(element, tag, outer) {
    if (NEVER_DRAWN.has(tag)) return null;
    const style = dom.style(element);
    const display = style.display;
    if (display === "none" || display === "") return null;
    const look = new Look(element, tag, style, display, outer, this);
    if (display === "contents") {
      look.shown = (outer?.shown ?? true) && style.visibility === "visible";
      return look;
    }

    let visible = dom.isVisible(element, FULLY_VISIBLE);
    if (!visible) {
      if (!element.checkVisibility()) return null;
      look.faded ||= style.opacity === "0" && !isAnimating(element) && !fadesInOnScrolling(look);
      visible = !look.faded && style.visibility === "visible";
    }
    if (look.clippedBy && escapesClip(look, look.clippedBy)) look.clippedBy = null;
    if (display !== "inline" && !look.clippedBy && isClippedAway(look, tag)) look.clippedBy = look;
    look.shown = visible && !look.clippedBy && !this.#isOutOfReach(look);
    return look;
  }

  /**
   * The look of any element.
   * @param {Element | null} element
   */
  of(element) {
    const unknown = [];
    while (element && !this.#known.has(element)) {
      unknown.push(element);
      element = parentOf(element);
    }
    let look = element ? (this.#known.get(element) ?? null) : null;
    let drawn = !element || look !== null;
    for (const inner of unknown.reverse()) {
      look = drawn ? this.inside(inner, inner.localName, look) : null;
      drawn = look !== null;
      this.#known.set(inner, look);
    }
    return look;
  }

  /** @param {Element} element */
  shows(element) {
    return this.of(element)?.shown ?? false;
  }

  /**
   * Works something out about a node, once for as long as this sight lasts.
   * @template {Node} Subject
   * @template Value
   * @param {(node: Subject, sight: Sight) => Value} workOut
   * @param {Subject} node
   * @returns {Value}
   */
  once(workOut, node) {
    const known = this.#workedOut.get(workOut) ?? new Map();
    this.#workedOut.set(workOut, known);
    if (!known.has(node)) known.set(node, workOut(node, this));
    return known.get(node);
  }

  /**
   * Whether it lies where no scrolling can bring it into view.
   * @param {Look} look
   */
  #isOutOfReach(look) {
    const { box } = look;
    const before = box.right <= this.#left || box.bottom <= this.#top;
    if (!before && box.left < this.#width) return false;
    if (box.width === 0 && box.height === 0) return look.outer ? !look.outer.shown : false;

    let { left, right, bottom } = box;
    for (let around = /** @type {Look | null} */ (look); around?.outer; around = around.outer) {
      if (around.style.position === "fixed") return right <= 0 || bottom <= 0 || left >= this.#width;
      const pane = around.outer.element;
      if (pane === document.scrollingElement) break;
      if (canScrollTo(box, around.outer)) return !around.outer.shown;
      left += pane.scrollLeft;
      right += pane.scrollLeft;
      bottom += pane.scrollTop;
      // An ancestor in plain view that has not been scrolled past settles the matter for what is below the top.
      if (right > this.#left && bottom > this.#top && left < this.#width) return false;
    }
    const page = pageScroller();
    const leftmost =
      this.#left - (getComputedStyle(page).direction === "rtl" ? page.scrollWidth - page.clientWidth : 0);
    return (
      right <= leftmost || bottom <= this.#top || left >= leftmost + page.scrollWidth || left - this.#left > FAR_AWAY
    );
  }
}

/**
 * Whether the box lies in what a pane scrolls over. Right to left, or anchored at the bottom, that is before its origin.
 * @param {DOMRect} box
 * @param {Look} pane
 */
function canScrollTo(box, { element, style, box: frame }) {
  const [wide, high] = [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
  if ((wide <= 0 && high <= 0) || !/auto|scroll/.test(style.overflow) || element === document.body) return false;
  const startsRight = style.direction === "rtl" || style.flexDirection === "row-reverse";
  const left = frame.left - element.scrollLeft - (startsRight ? wide : 0);
  const top = frame.top - element.scrollTop - (style.flexDirection === "column-reverse" ? high : 0);
  return box.right > left && box.left < left + frame.width + wide && box.bottom > top;
}

const FULLY_VISIBLE = { opacityProperty: true, visibilityProperty: true };

/** Nobody scrolls this many pixels sideways to read. */
const FAR_AWAY = 8000;

/**
 * Something that is fading in counts as seen: in a hidden tab the fade may never be played.
 * @param {Element} element
 */
function isAnimating(element) {
  return element.getAnimations().some((animation) => {
    if (animation.playState !== "running" || !(animation.effect instanceof KeyframeEffect)) return false;
    const { endTime } = animation.effect.getComputedTiming();
    return Number(endTime) < 5000 && Number(animation.effect.getKeyframes().at(-1)?.opacity ?? 0) > 0;
  });
}

/**
 * A section out of view that is set to fade or slide in will be seen by whoever scrolls to it. A hidden tab never
 * tells the page that it has come into view.
 * @param {Look} look
 */
function fadesInOnScrolling({ element, box, style, display }) {
  if (display === "inline" || box.width < 100 || !/static|relative/.test(style.position)) return false;
  // What is folded away fades in when it is opened.
  const room = element.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
  if ((room < 2 && style.overflowY !== "visible") || element.hasAttribute("inert")) return false;
  if (style.pointerEvents === "none" && !element.hasAttribute("data-aos")) return false;
  if (!document.hidden && box.top < innerHeight * 0.75 && box.bottom > 0) return false;
  const fades = /opacity|all/.test(style.transitionProperty) && parseFloat(style.transitionDuration) >= 0.25;
  return fades || style.transform !== "none" || style.translate !== "none" || style.animationName !== "none";
}

/**
 * @param {Look} look
 * @param {string} tag
 */
function isClippedAway({ box, style }, tag) {
  if (tag === "html" || tag === "body") return false;
  if (box.height <= 1 || box.width <= 1) {
    if (box.height <= 1 && style.overflowY !== "visible") return true;
    if (box.width <= 1 && style.overflowX !== "visible") return true;
    if (style.transform !== "none" && new DOMMatrix(style.transform).a === 0) return true;
  }
  const { clip, clipPath } = style;
  if (clip !== "auto" && /^rect\((?:[01]px,? ?){4}\)$/.test(clip) && /absolute|fixed/.test(style.position)) return true;
  return clipPath !== "none" && /^(?:inset\((?:[5-9]\d|100)%\)|circle\(0(?:px|%)[ )])/.test(clipPath);
}

/**
 * `overflow` does not cut off what is positioned against something further out.
 * @param {Look} look
 * @param {Look} clipper
 */
function escapesClip(look, clipper) {
  const { position } = look.style;
  if (position !== "fixed" && position !== "absolute") return false;
  const { clip, clipPath, transform } = clipper.style;
  if (clip !== "auto" || clipPath !== "none" || transform !== "none") return false;
  if (position === "fixed") return true;
  const anchor = /** @type {HTMLElement} */ (look.element).offsetParent;
  return !anchor || !holds(clipper.element, anchor);
}

/**
 * Whether text set directly in this element can be read.
 * @param {Look} look
 */
export function showsText(look) {
  return (look.legible ??= look.shown && isLegible(look));
}

/** @param {Look} look */
function isLegible(look) {
  const { style, element } = look;
  if (parseFloat(style.fontSize) < 2) return false;
  if (parseFloat(style.textIndent) < -500) return false;
  if (!look.inline && style.contentVisibility === "hidden") return false;
  if (look.tag === "details" && !element.hasAttribute("open")) return false;
  const { color } = style;
  if (color.endsWith(", 0)") && color.startsWith("rgba")) {
    return element instanceof SVGElement || style.textShadow !== "none" || paintsThroughText(look);
  }
  return color !== backdropOf(look) || !isOnPlainBackdrop(look);
}

/** @param {Look | null} look */
function paintsThroughText(look) {
  while (look && look.style.backgroundClip !== "text") look = look.outer;
  return look !== null;
}

/** @param {Look} look */
function backdropOf(look) {
  const unknown = [];
  let around = /** @type {Look | null} */ (look);
  for (; around && around.backdrop === undefined; around = around.outer) {
    const color = around.style.backgroundColor;
    if (color !== "rgba(0, 0, 0, 0)") {
      around.backdrop = color;
      break;
    }
    unknown.push(around);
  }
  const color = around?.backdrop ?? canvasColor();
  for (const inner of unknown) inner.backdrop = color;
  return color;
}

function canvasColor() {
  return getComputedStyle(rootElement()).colorScheme.includes("dark") ? "" : "rgb(255, 255, 255)";
}

/**
 * Text in the colour of its background may still be seen on a picture, or on a layer that lies between the two.
 * @param {Look} look
 */
function isOnPlainBackdrop(look) {
  if (look.style.textShadow !== "none" || look.element instanceof SVGElement) return false;
  for (let around = /** @type {Look | null} */ (look); around; around = around.outer) {
    const { style, element } = around;
    if (style.backgroundImage !== "none" || style.mixBlendMode !== "normal" || style.filter !== "none") return false;
    if (["::before", "::after"].some((part) => getComputedStyle(element, part).position === "absolute")) return false;
    if (style.backgroundColor !== "rgba(0, 0, 0, 0)") return true;
    if (style.position !== "static" || around.display.includes("grid") || parseFloat(style.marginTop) < 0) return false;
  }
  return true;
}

/**
 * A value that follows from that of the look around it, worked out once for each.
 * @template {"mark" | "diffLine" | "menu"} Name
 * @param {Look} look
 * @param {Name} name
 * @param {(look: Look, outer: Look[Name] | undefined) => Look[Name]} workOut
 */
export function inherited(look, name, workOut) {
  const unknown = [];
  let around = /** @type {Look | null} */ (look);
  for (; around && around[name] === undefined; around = around.outer) unknown.push(around);
  let value = around?.[name];
  for (let inner; (inner = unknown.pop());) value = inner[name] = workOut(inner, value);
  return value;
}

/**
 * @param {Look} look
 * @returns {Mark}
 */
export function markOf(look) {
  return inherited(look, "mark", ({ element, tag, style }, outer) => ownMark(element, tag, style) || outer || "") ?? "";
}

/**
 * Whether spaces and line ends are drawn as they are written, as in code.
 * @param {Look} look
 */
export function keepsSpaces(look) {
  return (look.keepsSpaces ??= look.style.whiteSpaceCollapse !== "collapse");
}

/** @param {DOMRect} box */
export function isInViewport(box) {
  return box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
}

/**
 * The text that a person sees in an element, on one line.
 * @param {Element} root
 * @param {Sight} sight
 * @param {number} limit
 * @param {string} [omitted] A selector for parts to leave out.
 */
export function visibleText(root, sight, limit, omitted) {
  let text = "";
  let budget = limit * 5 + 200;
  if (!sight.of(root)) return "";
  const prose = new Prose();
  const addSpace = () => {
    text += " ";
    prose.pause();
  };
  walkTree(root, sight.of(parentOf(root)), {
    enter(element, tag, outer) {
      budget--;
      if (omitted && element !== root && element.matches(omitted)) return null;
      const look = tag === "select" || tag === "textarea" ? null : sight.inside(element, tag, outer);
      if (look && (!look.inline || tag === "br")) addSpace();
      return look;
    },
    text(node, look) {
      if (!look || !showsText(look)) return;
      const data = node.data.slice(0, limit * 8 + 2000).replace(/\s+/g, " ");
      if (data.trim()) text = extend(text, prose.say(node, data, markOf(look), look.inPhrase));
      else if (data) addSpace();
    },
    leave(look) {
      if (!look?.inline) addSpace();
    },
    done: () => budget < 0 || text.length > limit * 3,
  });
  return tidy(text, limit);
}
