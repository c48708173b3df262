// What travels in a DataTransfer: HTML5 drag and drop, which pointer input cannot finish, and files.

import { elementFor, elementIfPresent, Refusal } from "../base/handles.js";
import { advise } from "../base/notices.js";
import { closestWhere, elementAt, holds, pageRoot } from "../base/tree.js";
import { isInViewport, Sight } from "../see/sight.js";
import { notActionable } from "../find/aim.js";
import { announceValue } from "./editing.js";
import { refuseIfDisabled } from "./fields.js";
import { guard } from "./guard.js";
/** @import { Point } from "../base/tree.js" */

/** The page can read only a transfer of its own making. @returns {DataTransfer} */
export function newTransfer() {
  return new window.wrappedJSObject.DataTransfer();
}

/**
 * @param {Element} target
 * @param {string} type
 * @param {DataTransfer} dataTransfer
 * @param {Point} point
 * @returns {boolean} Whether the page cancelled the event, which is how it says yes.
 */
function fireDrag(target, type, dataTransfer, { x, y }) {
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    dataTransfer,
  };
  return !target.dispatchEvent(new DragEvent(type, init));
}

/** @type {{source: Element, transfer: DataTransfer, over: Element | null} | null} */
let dragUnderWay = null;

/**
 * Starts an HTML5 drag, if that is how the thing at this point is dragged.
 * @param {{point: Point}} request
 */
export function beginDrag({ point }) {
  const source = closestWhere(elementAt(point.x, point.y), (element) => element.matches("[draggable=true]"));
  if (!source) return false;
  const transfer = newTransfer();
  transfer.effectAllowed = "all";
  if (fireDrag(source, "dragstart", transfer, point)) return false;
  dragUnderWay = { source, transfer, over: null };
  return true;
}

/**
 * Moves the drag over a point, and with `drop` lets go there.
 * @param {{point: Point, drop: boolean}} request
 * @returns {boolean} Whether the place takes it.
 */
export function continueDrag({ point, drop }) {
  if (!dragUnderWay) return false;
  guard.catchUp();
  const { source, transfer, over } = dragUnderWay;
  const target = elementAt(point.x, point.y) ?? pageRoot();
  fireDrag(source, "drag", transfer, point);
  if (target !== over) {
    fireDrag(target, "dragenter", transfer, point);
    if (over) fireDrag(over, "dragleave", transfer, point);
    dragUnderWay.over = target;
  }
  const accepted = fireDrag(target, "dragover", transfer, point);
  if (!drop) return accepted;
  fireDrag(target, accepted ? "drop" : "dragleave", transfer, point);
  fireDrag(source, "dragend", transfer, point);
  dragUnderWay = null;
  return accepted;
}

/**
 * Where to let go. An item dropped on one of its siblings goes a little past the middle, to take that one's place.
 * @param {{node: Protocol.NodeId, from: Protocol.NodeId, reveal: boolean}} request
 * @returns {Point | null} Null if it is out of view and was not to be revealed.
 */
export function dropPoint({ node, from, reveal }) {
  const target = elementFor(node);
  if (!new Sight().shows(target))
    throw notActionable(target, "The place to drop on is not visible.", "Take a new browser_snapshot.");
  if (reveal) target.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = target.getBoundingClientRect();
  const point = {
    x: (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2,
    y: (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2,
  };
  if (!reveal && (!isInViewport(box) || !holds(target, elementAt(point.x, point.y)))) return null;
  const source = elementIfPresent(from);
  if (
    source?.parentElement === target.parentElement &&
    source?.localName === target.localName &&
    source.className === target.className
  ) {
    const origin = source.getBoundingClientRect();
    if (Math.abs(box.y - origin.y) > Math.abs(box.x - origin.x))
      point.y += (Math.sign(box.y - origin.y) * box.height) / 4;
    else point.x += (Math.sign(box.x - origin.x) * box.width) / 4;
  }
  return { x: Math.floor(point.x), y: Math.floor(point.y) };
}

/**
 * How an element takes files.
 * @param {{node: Protocol.NodeId}} request
 */
export function examineUploadTarget({ node }) {
  const element = elementFor(node);
  return { isInput: element.matches("input[type=file]"), isButton: element.matches("a, button, input") };
}

/** @param {Protocol.UploadFile[]} files */
function transferOf(files) {
  const transfer = newTransfer();
  for (const { name, mimeType, base64 } of files)
    transfer.items.add(new File([Uint8Array.fromBase64(base64)], name, { type: mimeType }));
  return transfer;
}

/**
 * Fills a file input: the given one, or the one whose picker was held back.
 * @param {{node: Protocol.NodeId | null, files: Protocol.UploadFile[]}} request
 */
export function giveFiles({ node, files }) {
  const input = /** @type {HTMLInputElement} */ (node ? elementFor(node) : guard.picker);
  guard.picker = null;
  refuseIfDisabled(input);
  if (files.length > 1 && !input.multiple) {
    throw new Refusal("bad_argument", `The field takes one file, not ${files.length}.`, "Upload them one at a time.");
  }
  const accepted = input.accept
    .toLowerCase()
    .split(",")
    .map((kind) => kind.trim())
    .filter(Boolean);
  const isAccepted = (/** @type {Protocol.UploadFile} */ { name, mimeType }) =>
    accepted.some((kind) =>
      kind.startsWith(".") ? name.toLowerCase().endsWith(kind) : mimeType.startsWith(kind.replace(/\*.*/, "")),
    );
  if (accepted.length > 0 && !files.every(isAccepted))
    advise("The field asks for another kind of file, so the site may turn this one down.");
  input.files = transferOf(files).files;
  announceValue(input);
}

/**
 * @param {{point: Point, files: Protocol.UploadFile[]}} request
 * @returns {boolean} Whether the place takes files.
 */
export function dropFiles({ point, files }) {
  const target = elementAt(point.x, point.y) ?? pageRoot();
  const transfer = transferOf(files);
  fireDrag(target, "dragenter", transfer, point);
  const accepted = fireDrag(target, "dragover", transfer, point);
  fireDrag(target, accepted ? "drop" : "dragleave", transfer, point);
  return accepted;
}
