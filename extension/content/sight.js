// What a person can see. An element's look is worked out once, from its parent's.

const NEVER_DRAWN = new Set(
  "head script style template noscript link meta title datalist defs symbol desc metadata source track".split(" "),
);

/** How an element is drawn. */
class Look {
  /** Fully transparent, along with everything inside. */
  faded = false;
  /** @type {Look | null} The ancestor that has been folded or clipped to nothing. */
  clippedBy = null;

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {string} display
   * @param {Look | null} outer
   */
  constructor(element, style, display, outer) {
    this.element = element;
    this.style = style;
    this.display = display;
    this.outer = outer;
    /** Whether it continues the line that it is on. */
    this.inline = display.startsWith("inline") || display === "contents" || display.startsWith("ruby");
    this.box = dom.box(element);
    this.faded = outer?.faded ?? false;
    this.clippedBy = outer?.clippedBy ?? null;
    this.shown = false;
    /** @type {boolean | undefined} */
    this.legible = undefined;
    /** @type {string | undefined} */
    this.cursor = undefined;
    /** The plain colour behind it, or "" where that cannot be told. @type {string | undefined} */
    this.backdrop = undefined;
  }
}

/** Looks at the page as it is now. Make a new one after anything may have changed. */
class Sight {
  /** @type {Map<Element, Look | null>} */
  #known = new Map();
  #left = -scrollX;
  #top = -scrollY;
  #width = innerWidth;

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
    const look = new Look(element, style, display, outer);
    if (display === "contents") {
      look.shown = (outer?.shown ?? true) && style.visibility === "visible";
      return look;
    }

    let visible = dom.isVisible(element, FULLY_VISIBLE);
    if (!visible) {
      if (!element.checkVisibility()) return null;
      look.faded ||= style.opacity === "0" && !isAnimating(element);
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
      if (left >= this.#width && pane.scrollWidth > pane.clientWidth && /auto|scroll/.test(around.outer.style.overflowX)) {
        return !around.outer.shown;
      }
      left += pane.scrollLeft;
      right += pane.scrollLeft;
      bottom += pane.scrollTop;
      // An ancestor in plain view that has not been scrolled past settles the matter for what is below the top.
      if (right > this.#left && bottom > this.#top && left < this.#width) return false;
    }
    const page = pageScroller();
    const leftmost = this.#left - (getComputedStyle(page).direction === "rtl" ? page.scrollWidth - page.clientWidth : 0);
    return right <= leftmost || bottom <= this.#top || left >= leftmost + page.scrollWidth || left - this.#left > FAR_AWAY;
  }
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
function showsText(look) {
  return (look.legible ??= look.shown && isLegible(look));
}

/** @param {Look} look */
function isLegible(look) {
  const { style, element } = look;
  if (parseFloat(style.fontSize) < 2) return false;
  if (parseFloat(style.textIndent) < -500) return false;
  if (!look.inline && style.contentVisibility === "hidden") return false;
  if (dom.localName(element) === "details" && !element.hasAttribute("open")) return false;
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

/** @param {DOMRect} box */
function isInViewport(box) {
  return box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
}

/**
 * The text that a person sees in an element, on one line.
 * @param {Element} root
 * @param {Sight} sight
 * @param {number} limit
 */
function visibleText(root, sight, limit) {
  let text = "";
  let budget = limit * 5 + 200;
  if (!sight.of(root)) return "";
  walkTree(root, sight.of(parentOf(root)), {
    enter(element, tag, outer) {
      budget--;
      const look = tag === "select" || tag === "textarea" ? null : sight.inside(element, tag, outer);
      if (look && (!look.inline || tag === "br")) text += " ";
      return look;
    },
    text(node, look) {
      if (look && showsText(look)) text += node.data.slice(0, limit * 8 + 2000).replace(/\s+/g, " ");
    },
    leave(look) {
      if (!look?.inline) text += " ";
    },
    done: () => budget < 0 || text.length > limit * 3,
  });
  return tidy(text, limit);
}
