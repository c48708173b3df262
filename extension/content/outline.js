// One document's share of a snapshot. The walk stops as soon as the listing is full.

const LINE_LIMIT = 300;

/** @typedef {Protocol.Line | FrameMark} OutlineItem */

/**
 * @typedef {object} OutlinePart
 * @property {OutlineItem[]} front A modal, or what floats over the page.
 * @property {OutlineItem[]} items
 * @property {number} skipped The controls left out before `items`.
 * @property {FrameMark[]} skippedFrames
 * @property {number | null} remaining
 */

/** Turns blocks into lines until a limit is reached. */
class Listing {
  /** @type {OutlineItem[]} */
  items = [];
  controls = 0;
  characters = 0;
  /** The controls that were read and did not fit. */
  overflow = 0;
  full = false;
  #here = { origin: location.origin, anchors: `${location.origin}${location.pathname}#` };

  /**
   * @param {Sight} sight
   * @param {number} limit
   * @param {number} maxChars
   */
  constructor(sight, limit, maxChars) {
    this.sight = sight;
    this.limit = limit;
    this.maxChars = maxChars;
  }

  /**
   * @param {Block} block
   * @param {number} [from] How many of its controls to leave out.
   */
  add(block, from = 0) {
    if (this.characters >= this.maxChars || (this.controls >= this.limit && block.controls.length > 0)) this.full = true;
    const sightings = this.full ? [] : block.controls.slice(from, from + this.limit - this.controls);
    this.overflow += block.controls.length - from - sightings.length;
    if (this.full) return false;
    if (block.frame) this.items.push(markFrame(block.frame));

    const controls = sightings.map(({ element, role, text }) => describeControl(element, role, this.sight, text));
    const text = block.level || saysMoreThan(block, sightings, controls) ? textOf(block) : "";
    const previous = this.items.at(-1);
    if (!text && previous?.kind === "text" && controls.length > 0 && isLabelOf(previous.text, controls[0])) this.items.pop();
    if (text) this.items.push(block.level ? { kind: "heading", level: block.level, text } : { kind: "text", text });
    this.characters += text.length + 1;
    for (const control of controls) {
      this.items.push({ kind: "control", control, nested: text !== "" && !block.level });
      this.characters += renderedLength(control, this.#here);
    }
    this.controls += controls.length;
    this.full = this.overflow > 0;
    return !this.full;
  }
}

/** @param {Block} block */
function textOf(block) {
  if (block.cells?.length) return cut(block.cells.join(" | ").replace(/(?: \| )+$/, ""), ROW_TEXT);
  // A heading's permalink sign is no part of it.
  return block.level ? tidy(block.text, LINE_LIMIT).replace(/\s*[¶§]$/, "") : tidy(block.text, LINE_LIMIT);
}

/**
 * @param {string} text
 * @param {Protocol.Control} control
 */
function isLabelOf(text, { role, name }) {
  return role !== "link" && role !== "button" && !INFERRED_ROLES.has(role) && text.replace(/\s*[:*]+$/, "") === name;
}

/**
 * Whether the block's text holds anything that the lines of its controls do not.
 * @param {Block} block
 * @param {Sighting[]} sightings
 * @param {Protocol.Control[]} controls
 */
function saysMoreThan(block, sightings, controls) {
  if (block.worded) return controls.length !== 1 || !isLabelOf(tidy(block.text, LINE_LIMIT), controls[0]);
  return sightings.some(({ text }, index) => {
    const { name, value } = controls[index];
    if (text === name || !hasWords(text)) return false;
    const shown = fold(text.slice(0, 2000)).replaceAll(" ", "");
    const told = fold(`${name}${value ?? ""}`).replaceAll(" ", "");
    return name.endsWith("…") ? shown.length > NAME_LIMIT * 1.5 && shown.length < 1900 : !told.includes(shown) && !shown.includes(told.replace("×", ""));
  });
}

/**
 * @param {Protocol.Control} control
 * @param {{origin: string, anchors: string}} here How the addresses begin that are shown shortened.
 */
function renderedLength({ role, name, href = "", value, options, states, problem }, { origin, anchors }) {
  const address = href.length - (href.startsWith(anchors) ? anchors.length - 1 : href.startsWith(origin) ? origin.length : 0);
  return 12 + role.length + name.length + Math.min(address, 200) + (value?.length ?? 0) + (problem?.length ?? 0) + `${options}${states}`.length;
}

/**
 * @typedef {object} OutlineRequest
 * @property {Protocol.NodeId | null} scope
 * @property {Protocol.Start | {at: "frame", frame: number, again: boolean}} start
 * @property {number} limit
 * @property {number} maxChars
 */

/**
 * @param {OutlineRequest} request
 * @returns {OutlinePart}
 */
function outlineDocument({ scope, start, limit, maxChars }) {
  const sight = new Sight();
  const modal = scope ? null : openModal(sight);
  const layers = scope ? [] : modal ? [modal] : floatingParts(sight);
  const root = scope ? elementFor(scope) : pageRoot();
  if (start.at === "offset") return outlineFrom(start.offset, { layers, modal, root }, new Listing(sight, limit, maxChars));

  const listing = new Listing(sight, limit, maxChars);
  const frontStop = readLayers(layers, modal, listing, (block) => listing.add(block));
  const front = listing.items.splice(0);
  if (listing.full) return { front, items: [], skipped: 0, skippedFrames: [], remaining: listing.overflow + controlsFrom(frontStop, modal ?? root) + controlsFrom(root, root) };

  const options = { root, layers, sight, limit: limit - listing.controls, maxChars: maxChars - listing.characters };
  if (start.at === "reader") return { front, ...outlineAt(scope ? null : readingPosition(), { ...options, lead: false }).part };

  const again = start.at === "again" || (start.at === "frame" && start.again);
  const target = start.at === "frame" ? handles.frames.get(start.frame) : elementIfPresent(start.node);
  const isListed = target?.isConnected && !layers.some((layer) => holds(layer, target)) && sight.of(target);
  const resumes = again && (comparedFrom === null || comparedFrom.isConnected);
  const anchor = resumes ? comparedFrom : isListed ? target : null;
  const { part, from, stop } = outlineAt(anchor ? { anchor } : resumes ? null : readingPosition(), { ...options, lead: !resumes && anchor !== null });
  if (again) front.push(...changesOutside(from, stop, layers, sight));
  else comparedFrom = from;
  return { front, ...part };
}

/** Where the listing before an action began; null at the top. @type {Node | null} */
let comparedFrom = null;

/**
 * What the action changed before or after the listed part of a long page.
 * @param {Node | null} from
 * @param {Node | null} stop
 * @param {Element[]} layers
 * @param {Sight} sight
 * @returns {OutlineItem[]}
 */
function changesOutside(from, stop, layers, sight) {
  const listing = new Listing(sight, 20, 1500);
  const precedes = (/** @type {Node} */ first, /** @type {Node} */ second) => first.compareDocumentPosition(second) === Node.DOCUMENT_POSITION_FOLLOWING;
  /** @type {Element[]} */
  const listed = [...layers];
  for (const element of [...activity.touched].slice(0, 50)) {
    const isOutside = element.isConnected && ((from && precedes(element, from)) || (stop && (element === stop || precedes(stop, element))));
    if (!isOutside || listed.some((other) => holds(other, element)) || hasMoreElementsThan(element, 100)) continue;
    listed.push(element);
    new BlockReader(sight, (block) => block.frame !== null || listing.add(block)).read(element);
  }
  return listing.items.length > 0 ? [{ kind: "boundary", text: "far from the element" }, ...listing.items] : [];
}

/**
 * @param {Element[]} layers
 * @param {Element | null} modal
 * @param {Listing} listing
 * @param {(block: Block) => boolean | void} take
 */
function readLayers(layers, modal, listing, take) {
  const before = listing.items.length;
  for (const layer of layers) {
    const stop = new BlockReader(listing.sight, take).read(layer);
    if (listing.full) {
      listing.items.splice(before, 0, { kind: "boundary", text: modal ? "modal dialog" : "floating over the page" });
      return stop;
    }
  }
  if (listing.items.length === before) return null;
  listing.items.splice(before, 0, { kind: "boundary", text: modal ? "modal dialog" : "floating over the page" });
  listing.items.push({ kind: "boundary", text: modal ? "the page behind it, out of reach until the dialog closes" : "the page" });
  return null;
}

/**
 * @param {number} offset
 * @param {{layers: Element[], modal: Element | null, root: Element}} parts
 * @param {Listing} listing
 * @returns {OutlinePart}
 */
function outlineFrom(offset, { layers, modal, root }, listing) {
  let skipped = 0;
  let listingBegun = offset === 0;
  /** @param {Block} block */
  const take = (block) => {
    if (listingBegun) return listing.add(block);
    if (block.frame) {
      // Only the background script can count what a frame holds, so from here on it does the skipping.
      listing.limit += offset - skipped;
      listing.maxChars = Infinity;
    }
    const from = Math.min(block.controls.length, offset - skipped);
    skipped += from;
    listingBegun = block.frame !== null || skipped === offset;
    return block.frame || from < block.controls.length ? listing.add(block, from) : true;
  };
  let stop = readLayers(layers, modal, listing, take);
  let behind = 0;
  if (listing.full) behind = layers.length > 0 ? controlsFrom(root, root) : 0;
  else stop = Object.assign(new BlockReader(listing.sight, take), { omitted: layers }).read(root);
  const remaining = listing.full ? listing.overflow + controlsFrom(stop, root) + behind : null;
  return { front: [], items: listing.items, skipped, skippedFrames: [], remaining };
}

/**
 * Lists from the reader's position, or from the top if the whole page fits.
 * @param {{anchor: Node} | {pane: Element} | null} position
 * @param {{root: Element, layers: Element[], sight: Sight, lead: boolean, limit: number, maxChars: number}} options
 *   `lead` begins a little before the position.
 */
function outlineAt(position, { root, layers, sight, lead, limit, maxChars }) {
  /** @type {Block[]} */
  const blocks = [];
  let listing = new Listing(sight, limit, maxChars);
  let first = position ? -1 : 0;
  const reader = new BlockReader(sight, (block) => {
    blocks.push(block);
    if (first >= 0) return listing.add(block);
    if (!(position && "pane" in position ? isInViewOf(position.pane, block) : block.marked)) return true;
    first = lead ? stepBack(blocks, limit / 3, maxChars / 3) : blocks.length - 1;
    return blocks.slice(first).map((earlier) => listing.add(earlier)).every(Boolean);
  });
  reader.omitted = layers;
  reader.mark = position && "anchor" in position ? position.anchor : null;
  const stop = reader.read(root);

  if (first !== 0 && !listing.full) {
    const whole = new Listing(sight, limit, maxChars);
    if (blocks.every((block) => whole.add(block))) [listing, first] = [whole, 0];
    else if (first < 0) {
      first = stepBack(blocks, limit / 2, maxChars / 2);
      blocks.slice(first).forEach((block) => listing.add(block));
    }
  }
  const passed = blocks.slice(0, first);
  const part = {
    items: listing.items,
    skipped: passed.reduce((sum, block) => sum + block.controls.length, 0),
    skippedFrames: passed.flatMap(({ frame }) => (frame ? markFrame(frame) : [])),
    remaining: listing.full ? listing.overflow + controlsFrom(stop, root) : null,
  };
  return { part, from: first > 0 ? blocks[first].firstNode : null, stop };
}

/**
 * The index of the earliest block from which the rest stays within about these limits.
 * @param {Block[]} blocks
 * @param {number} controls
 * @param {number} characters
 */
function stepBack(blocks, controls, characters) {
  let index = blocks.length - 1;
  for (; index > 0; index--) {
    const block = blocks[index - 1];
    controls -= block.controls.length;
    characters -= Math.min(block.text.length, LINE_LIMIT) + block.controls.length * 60;
    if (controls < 0 || characters < 0) break;
  }
  return Math.max(index, 0);
}

/**
 * Whether the block scrolls with the pane and has not yet left it at the top.
 * @param {Element} pane
 * @param {Block} block
 */
function isInViewOf(pane, { look, firstNode }) {
  if (!look) return false;
  const isPage = pane === document.scrollingElement;
  const top = isPage ? 0 : pane.getBoundingClientRect().top;
  if (look.box.bottom <= top) return false;
  if (firstNode?.nodeType === Node.TEXT_NODE && look.box.top < top) {
    const range = new Range();
    range.selectNode(firstNode);
    if (range.getBoundingClientRect().bottom <= top) return false;
  }
  for (let around = /** @type {Look | null} */ (look); around; around = around.outer) {
    if (around.element === pane) return true;
    if (/fixed|sticky/.test(around.style.position)) return false;
  }
  return isPage;
}

/**
 * About how many controls there are from a node on. It asks nothing of layout, so hidden ones count too.
 * @param {Node | null} node
 * @param {Element} root
 */
function controlsFrom(node, root) {
  if (!node) return 0;
  for (let tree = node.getRootNode(); tree instanceof ShadowRoot && tree !== root.getRootNode(); tree = node.getRootNode()) node = tree.host;
  const all = root.querySelectorAll("a[href], button, input:not([type=hidden]), select, textarea, summary, [tabindex]");
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (node.compareDocumentPosition(all[middle]) & Node.DOCUMENT_POSITION_PRECEDING) low = middle + 1;
    else high = middle;
  }
  return all.length - low;
}
