// The numbers by which the bridge knows elements. They live here, so the page carries no trace of them.

import { dom } from "./dom.js";
import { Identifier } from "./identity.js";
import { queryEverywhere } from "./queries.js";
import { tidy } from "./text.js";
/** @import { Identity } from "./identity.js" */

export const DOCUMENT_NUMBER = (crypto.getRandomValues(new Uint32Array(1))[0] >>> 1) + 1;
export const FRAME_ID = browser.runtime.getFrameId(window);

/** Why a request cannot be met. The background script turns it into the client's error. */
export class Refusal extends Error {
  /**
   * @param {Protocol.Code} code
   * @param {string} message
   * @param {string} next
   * @param {Protocol.Control[]} [controls]
   */
  constructor(code, message, next, controls = []) {
    super(message);
    this.failure = { code, message, next, controls };
  }
}

export const handles = {
  /** @type {Map<Element, number>} */
  indexes: new Map(),
  /** @type {Map<number, Element>} */
  elements: new Map(),
  /** @type {Map<number, Identity>} What each element stood for when it was last listed. */
  identities: new Map(),
  /** @type {Map<number, Element>} The element of each child frame that has been met. */
  frames: new Map(),
  last: 0,
  sweepAt: 5000,
};

/**
 * What is known only for as long as the page's scripts cannot run: who is who, and which elements have gone.
 * @type {{identifier: Identifier, gone?: Map<string, number | null>} | null}
 */
let moment = null;

function thisMoment() {
  if (!moment) queueMicrotask(() => (moment = null));
  return (moment ??= { identifier: new Identifier() });
}

/**
 * @param {Element} element
 * @returns {Protocol.NodeId}
 */
export function nodeFor(element) {
  let index = handles.indexes.get(element);
  if (index !== undefined && isRecycled(index)) {
    forget(index);
    index = undefined;
  }
  const identity = thisMoment().identifier.identify(element);
  if (index === undefined) {
    if (handles.elements.size >= handles.sweepAt) dropRemovedElements();
    index = takeOverFromTwin(identity.signature) ?? ++handles.last;
    handles.indexes.set(element, index);
    handles.elements.set(index, element);
  }
  handles.identities.set(index, identity);
  return { frame: FRAME_ID, document: DOCUMENT_NUMBER, index };
}

/** @param {number} index */
function isRecycled(index) {
  const [element, identity] = [handles.elements.get(index), handles.identities.get(index)];
  return Boolean(element && identity && thisMoment().identifier.isRecycled(element, identity));
}

/**
 * The number of the one element with this signature that has gone since the page was last listed.
 * @param {string} signature
 */
function takeOverFromTwin(signature) {
  const now = thisMoment();
  if (!now.gone) {
    now.gone = new Map();
    for (const [index, element] of handles.elements) {
      const known = dom.isConnected(element) ? null : handles.identities.get(index)?.signature;
      if (known) now.gone.set(known, now.gone.has(known) ? null : index);
    }
  }
  const index = now.gone.size > 0 ? now.gone.get(signature) : null;
  if (!index) return null;
  now.gone.delete(signature);
  forget(index);
  return index;
}

/** @param {number} index */
function forget(index) {
  const element = handles.elements.get(index);
  if (element) handles.indexes.delete(element);
  handles.elements.delete(index);
  handles.identities.delete(index);
}

function dropRemovedElements() {
  for (const [index, element] of handles.elements) if (!dom.isConnected(element)) forget(index);
  handles.sweepAt = Math.max(5000, handles.elements.size * 2);
}

/** What a listing has shown to be gone has no twin later: a box that opens again may be about something else. */
export function endTwinning() {
  for (const [index, element] of handles.elements) if (!dom.isConnected(element)) handles.identities.delete(index);
}

/**
 * Hands the number of an element that has gone to its twin, if there is exactly one.
 * @param {number} index
 */
function findTwin(index) {
  const [element, identity] = [handles.elements.get(index), handles.identities.get(index)];
  if (!element || !identity) return;
  const twins = [...document.getElementsByTagName(element.localName)].filter(
    (other) =>
      dom.textContent(other) === element.textContent &&
      !handles.indexes.has(other) &&
      thisMoment().identifier.identify(other).signature === identity.signature,
  );
  if (twins.length === 1) nodeFor(twins[0]);
}

/** @param {Protocol.NodeId} node */
export function elementIfPresent(node) {
  if (node.document !== DOCUMENT_NUMBER) return null;
  if (!handles.elements.get(node.index)?.isConnected) findTwin(node.index);
  const element = handles.elements.get(node.index);
  return element?.isConnected && element.ownerDocument === document ? element : null;
}

/** @param {Protocol.NodeId} node */
export function elementFor(node) {
  const element = elementIfPresent(node);
  if (element && !isRecycled(node.index)) return element;
  const cause = element
    ? "The page has reused the element for another row."
    : node.document === DOCUMENT_NUMBER
      ? "The element is no longer on the page."
      : "The element belongs to a page that has been left.";
  throw new Refusal("stale_ref", cause, "Take a new browser_snapshot and use a ref from it.");
}

/**
 * A child frame, for the background script to enter.
 * @typedef {object} FrameMark
 * @property {"frame"} kind
 * @property {number} frame
 * @property {string} name
 * @property {boolean} dominant Whether it fills most of the viewport.
 * @property {boolean} [floating] In a survey, whether it lies over the page.
 */

/**
 * @param {Element} element
 * @returns {FrameMark}
 */
export function markFrame(element) {
  const frame = browser.runtime.getFrameId(element);
  handles.frames.set(frame, element);
  const { width, height } = element.getBoundingClientRect();
  const name = tidy(
    ["title", "aria-label", "name"].map((attribute) => element.getAttribute(attribute)).find(Boolean),
    80,
  );
  return { kind: "frame", frame, name, dominant: width * height > innerWidth * innerHeight * 0.5 };
}

/** @param {number} frame */
export function frameElementFor(frame) {
  if (!handles.frames.get(frame)?.isConnected) queryEverywhere("iframe, frame, object, embed").forEach(markFrame);
  const element = handles.frames.get(frame);
  if (element?.isConnected) return element;
  throw new Refusal(
    "stale_ref",
    "The element's frame is no longer on the page.",
    "Take a new browser_snapshot and use a ref from it.",
  );
}
