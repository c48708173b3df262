// The numbers by which the bridge knows elements. They live here, so the page carries no trace of them.

const DOCUMENT_NUMBER = (crypto.getRandomValues(new Uint32Array(1))[0] >>> 1) + 1;
const FRAME_ID = browser.runtime.getFrameId(window);

/** Why a request cannot be met. The background script turns it into the client's error. */
class Refusal extends Error {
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

const handles = {
  /** @type {Map<Element, number>} */
  indexes: new Map(),
  /** @type {Map<number, Element>} */
  elements: new Map(),
  /** @type {Map<number, Element>} The element of each child frame that has been met. */
  frames: new Map(),
  last: 0,
  sweepAt: 5000,
};

/**
 * @param {Element} element
 * @returns {Protocol.NodeId}
 */
function nodeFor(element) {
  let index = handles.indexes.get(element);
  if (index === undefined) {
    if (handles.elements.size >= handles.sweepAt) dropRemovedElements();
    index = ++handles.last;
    handles.indexes.set(element, index);
    handles.elements.set(index, element);
  }
  return { frame: FRAME_ID, document: DOCUMENT_NUMBER, index };
}

function dropRemovedElements() {
  for (const [index, element] of handles.elements) {
    if (element.isConnected) continue;
    handles.elements.delete(index);
    handles.indexes.delete(element);
  }
  handles.sweepAt = Math.max(5000, handles.elements.size * 2);
}

/** @param {Protocol.NodeId} node */
function elementIfPresent(node) {
  const element = node.document === DOCUMENT_NUMBER ? handles.elements.get(node.index) : null;
  return element?.isConnected && element.ownerDocument === document ? element : null;
}

/** @param {Protocol.NodeId} node */
function elementFor(node) {
  const element = elementIfPresent(node);
  if (element) return element;
  const cause = node.document === DOCUMENT_NUMBER ? "The element is no longer on the page." : "The element belongs to a page that has been left.";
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
function markFrame(element) {
  const frame = browser.runtime.getFrameId(element);
  handles.frames.set(frame, element);
  const { width, height } = element.getBoundingClientRect();
  const name = tidy(["title", "aria-label", "name"].map((attribute) => element.getAttribute(attribute)).find(Boolean), 80);
  return { kind: "frame", frame, name, dominant: width * height > innerWidth * innerHeight * 0.5 };
}

/** @param {number} frame */
function frameElementFor(frame) {
  if (!handles.frames.get(frame)?.isConnected) queryEverywhere("iframe, frame").forEach(markFrame);
  const element = handles.frames.get(frame);
  if (element?.isConnected) return element;
  throw new Refusal("stale_ref", "The element's frame is no longer on the page.", "Take a new browser_snapshot and use a ref from it.");
}
