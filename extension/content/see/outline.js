// One document's share of a snapshot. The walk stops as soon as the listing is full.

import { activity } from "../base/activity.js";
import { elementFor, elementIfPresent, endTwinning, handles, markFrame } from "../base/handles.js";
import { cut } from "../base/text.js";
import { hasMoreElementsThan, holds, pageRoot, pageScroller, precedes } from "../base/tree.js";
import { BlockReader } from "./blocks.js";
import { LINE_LIMIT, Listing } from "./listing.js";
import { sourceOfXml } from "./markup.js";
import { floatingParts, LONG_PAGE, openModal } from "./overlays.js";
import { readingPosition } from "./panes.js";
import { Sight } from "./sight.js";
/** @import { FrameMark } from "../base/handles.js" */
/** @import { Block } from "./blocks.js" */
/** @import { OutlineItem } from "./listing.js" */
/** @import { Look } from "./sight.js" */

/**
 * @typedef {object} OutlinePart
 * @property {OutlineItem[]} front A modal, or what floats over the page.
 * @property {OutlineItem[]} items
 * @property {number} skipped The controls left out before `items`.
 * @property {FrameMark[]} skippedFrames
 * @property {number | null} remaining
 */

/**
 * @typedef {object} OutlineRequest
 * @property {Protocol.NodeId | null} scope
 * @property {Protocol.Start | {at: "frame", frame: number, again: boolean}} start
 * @property {number} limit
 * @property {number} maxChars
 * @property {number | null} [longPageChars]
 */

/**
 * @param {OutlineRequest} request
 * @returns {OutlinePart}
 */
export function outlineDocument(request) {
  const part = listDocument(request);
  if (!request.scope) endTwinning();
  return part;
}

/**
 * @param {OutlineRequest} request
 * @returns {OutlinePart}
 */
function listDocument({ scope, start, limit, maxChars, longPageChars }) {
  const sight = new Sight();
  const modal = scope ? null : openModal(sight);
  const layers = scope ? [] : modal ? [modal] : floatingParts(sight);
  const root = scope ? elementFor(scope) : pageRoot();
  const source = sourceOfXml(root);
  if (source) {
    const items = [{ kind: /** @type {const} */ ("text"), text: cut(source, maxChars) }];
    return { front: [], items, skipped: 0, skippedFrames: [], remaining: null };
  }
  if (start.at === "offset")
    return outlineFrom(start.offset, { layers, modal, root }, new Listing(sight, limit, maxChars));

  const listing = new Listing(sight, limit, maxChars);
  const frontStop = readLayers(layers, modal, listing, (block) => listing.add(block));
  const front = listing.items.splice(0);
  if (listing.full)
    return {
      front,
      items: [],
      skipped: 0,
      skippedFrames: [],
      remaining: listing.overflow + controlsFrom(frontStop, modal ?? root) + controlsFrom(root, root),
    };

  const options = { root, layers, sight, limit: limit - listing.controls, maxChars: maxChars - listing.characters };
  if (start.at === "reader") {
    // A little more, since the lines are only reckoned here.
    const ownChars = longPageChars && goesOnAndOn(maxChars) ? longPageChars * 1.2 : Infinity;
    return { front, ...outlineAt(scope ? null : readingPosition(), { ...options, lead: false, ownChars }).part };
  }

  const again = start.at === "again" || (start.at === "frame" && start.again);
  const target = start.at === "frame" ? handles.frames.get(start.frame) : elementIfPresent(start.node);
  const isListed = target?.isConnected && !layers.some((layer) => holds(layer, target)) && sight.of(target);
  const resumes = again && (comparedFrom === null || comparedFrom.isConnected);
  const anchor = resumes ? comparedFrom : isListed ? target : null;
  const { part, from, stop } = outlineAt(anchor ? { anchor } : resumes ? null : readingPosition(), {
    ...options,
    lead: !resumes && anchor !== null,
  });
  if (again) front.push(...changesOutside(from, stop, layers, sight));
  else comparedFrom = from;
  return { front, ...part };
}

/**
 * Whether the page is so long that it need not be read to know that a listing cannot hold it.
 * @param {number} maxChars
 */
function goesOnAndOn(maxChars) {
  const { scrollHeight, scrollTop } = pageScroller();
  if (scrollHeight - scrollTop < innerHeight * MANY_SCREENS || !hasMoreElementsThan(document, LONG_PAGE * 2))
    return false;
  return hasMoreElementsThan(document, 5000) || (pageRoot().textContent?.length ?? 0) > maxChars;
}

const MANY_SCREENS = 10;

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
  /** @type {Element[]} */
  const listed = [...layers];
  for (const element of [...activity.touched].slice(0, 50)) {
    const isOutside =
      element.isConnected &&
      ((from && precedes(element, from)) || (stop && (element === stop || precedes(stop, element))));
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
  const addTitle = () =>
    listing.items.splice(before, 0, { kind: "boundary", text: modal ? "modal dialog" : "floating over the page" });
  for (const layer of layers) {
    const stop = new BlockReader(listing.sight, take).read(layer);
    if (listing.full) {
      addTitle();
      return stop;
    }
  }
  if (listing.items.length === before) return null;
  addTitle();
  listing.items.push({
    kind: "boundary",
    text: modal ? "the page behind it, out of reach until the dialog closes" : "the page",
  });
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
 * @param {{root: Element, layers: Element[], sight: Sight, lead: boolean, limit: number, maxChars: number, ownChars?: number}} options
 *   `lead` begins a little before the position.
 */
function outlineAt(position, { root, layers, sight, lead, limit, maxChars, ownChars }) {
  /** @type {Block[]} */
  const blocks = [];
  let listing = new Listing(sight, limit, maxChars, ownChars);
  let first = position ? -1 : 0;
  const reader = new BlockReader(sight, (block) => {
    blocks.push(block);
    if (first >= 0) return listing.add(block);
    if (!(position && "pane" in position ? isInViewOf(position.pane, block) : block.marked)) return true;
    first = lead ? stepBack(blocks, limit / 3, maxChars / 3) : blocks.length - 1;
    return blocks
      .slice(first)
      .map((earlier) => listing.add(earlier))
      .every(Boolean);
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
  for (
    let tree = node.getRootNode();
    tree instanceof ShadowRoot && tree !== root.getRootNode();
    tree = node.getRootNode()
  )
    node = tree.host;
  const all = root.querySelectorAll("a[href], button, input:not([type=hidden]), select, textarea, summary, [tabindex]");
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (node.compareDocumentPosition(all[middle]) & Node.DOCUMENT_POSITION_PRECEDING) low = middle + 1;
    else high = middle;
  }
  return all.length - low;
}
