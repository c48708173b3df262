// Pictures of a tab.

import { Failure } from "../failure.js";
import { TIMED_OUT, within } from "../time.js";
import { TOP, ask, framePath, inTopViewport, placeFrame } from "./frames.js";
import { readSettled } from "./settle.js";
/** @import { Area } from "../../content/find/aim.js" */

/** @import { Call } from "../call.js" */

const INLINE_SIDE = 1568;
/** 700 kB once in base64. */
const INLINE_BYTES = 520_000;
/** Firefox draws no larger picture. */
const LARGEST_SIDE = 32_000;
const LARGEST_AREA = 120_000_000;
const FRAME_MS = 3000;

/**
 * @param {Protocol.TakeScreenshot} request
 * @param {Call} call
 * @returns {Promise<Protocol.Screenshot>}
 */
export function screenshot({ node, fullPage, marks, fullSize }, call) {
  return readSettled(call, async (page) => {
    const { rect, viewport } = page.document === 0 ? await viewportOnly(call) : await chooseArea(call, node, fullPage);
    const longest = Math.max(rect.width, rect.height);
    const scale = Math.min(
      1,
      (fullSize ? LARGEST_SIDE : INLINE_SIDE) / longest,
      Math.sqrt(LARGEST_AREA / (rect.width * rect.height)),
    );
    const captured = await browser.tabs.captureTab(call.tabId, {
      format: "png",
      scale,
      ...(page.document !== 0 && { rect }),
    });
    let picture = decodePicture(captured);
    const bitmap = await createImageBitmap(picture);
    const { width, height } = bitmap;
    const trueScale = width / rect.width;

    const tooLarge = () => !fullSize && picture.size > INLINE_BYTES;
    const barred = page.document === 0 ? [] : (await Promise.all([barredFrames(call), secretFields(call)])).flat();
    const isDrawnOn = marks.length > 0 || barred.length > 0;
    if (isDrawnOn || tooLarge()) {
      const canvas = new OffscreenCanvas(width, height);
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
      pen.drawImage(bitmap, 0, 0);
      const origin = { x: (viewport.x - rect.x) * trueScale, y: (viewport.y - rect.y) * trueScale, scale: trueScale };
      for (const area of barred) blankOut(pen, inTopViewport(area, origin));
      for (const { label, area } of await placeMarks(call, marks)) drawMark(pen, label, inTopViewport(area, origin));
      if (isDrawnOn) picture = await canvas.convertToBlob({ type: "image/png" });
      for (let quality = 0.85; tooLarge() && quality > 0; quality -= 0.2)
        picture = await canvas.convertToBlob({ type: "image/jpeg", quality });
    }
    bitmap.close();
    const image = { mimeType: picture.type, base64: (await picture.bytes()).toBase64() };
    return { page, image, width, height, scale: Math.round(trueScale * 1000) / 1000 };
  });
}

/** @param {string} dataUrl Of a PNG. */
export function decodePicture(dataUrl) {
  return new Blob([Uint8Array.fromBase64(dataUrl.slice(dataUrl.indexOf(",") + 1))], { type: "image/png" });
}

/** @param {Call} call */
async function viewportOnly({ tabId }) {
  const { width = 1280, height = 720 } = await browser.tabs.get(tabId);
  const viewport = { x: 0, y: 0, width, height };
  return { rect: viewport, viewport };
}

/**
 * The part of the top document to draw, and where its viewport is.
 * @param {Call} call
 * @param {Protocol.NodeId | null} node
 * @param {boolean} fullPage
 */
async function chooseArea(call, node, fullPage) {
  const own = node && (await ask(call, node.frame, "measure", { nodes: [node], reveal: true })).areas[0];
  if (node && !own)
    throw new Failure("not_actionable", "The element is not visible.", "Take the picture without a target.");
  const area = node && own && inTopViewport(own, await placeFrame(call, node.frame, null));
  const { viewport, whole } = await ask(call, TOP, "measure", { nodes: [], reveal: false });
  if (!area) return { rect: fullPage ? whole : viewport, viewport };
  const rect = {
    x: Math.floor(area.x + viewport.x),
    y: Math.floor(area.y + viewport.y),
    width: Math.ceil(area.width),
    height: Math.ceil(area.height),
  };
  return { rect, viewport };
}

/**
 * @param {Call} call
 * @param {Protocol.Mark[]} marks
 */
async function placeMarks(call, marks) {
  const placed = await Promise.all(
    [...Map.groupBy(marks, ({ node }) => node.frame)].map(async ([frame, own]) => {
      const place = await placeFrame(call, frame, null);
      const { areas, viewport } = await ask(call, frame, "measure", {
        nodes: own.map(({ node }) => node),
        reveal: false,
      });
      return own.flatMap(({ label }, index) => {
        const area = areas[index];
        const isCutOff = area && frame !== TOP && (area.y > viewport.height || area.y + area.height < 0);
        return area && !isCutOff ? { label, area: inTopViewport(area, place) } : [];
      });
    }),
  );
  return placed.flat();
}

/**
 * Where the frames lie that the site rules keep a client out of.
 * @param {Call} call
 */
async function barredFrames(call) {
  const frames = (await browser.webNavigation.getAllFrames({ tabId: call.tabId })) ?? [];
  const closed = await call.barred(frames.map(({ url }) => url));
  const barred = frames.filter(({ frameId, url }) => frameId !== TOP && closed.has(url));
  const areas = await Promise.allSettled(
    barred.map(async ({ frameId, parentFrameId }) => {
      const place = await placeFrame(call, parentFrameId, null);
      return inTopViewport(await ask(call, parentFrameId, "frameArea", { frame: frameId }), place);
    }),
  );
  // One that cannot be placed has gone, or lies inside another that is barred.
  return areas.flatMap((area) => (area.status === "fulfilled" ? area.value : []));
}

/**
 * Where a card number or the like can be read, in any frame.
 * @param {Call} call
 */
export async function secretFields(call) {
  const frames = (await browser.webNavigation.getAllFrames({ tabId: call.tabId })) ?? [];
  const inFrame = async (/** @type {number} */ frameId) => {
    await framePath(call, frameId);
    const areas = await ask(call, frameId, "areasToCover", { stored: false });
    const place = areas.length > 0 && (await placeFrame(call, frameId, null));
    return place ? areas.map((area) => inTopViewport(area, place)) : [];
  };
  // A frame that is barred is covered whole, and one that does not answer has taken no input.
  const found = await Promise.all(frames.map(({ frameId }) => within(FRAME_MS, inFrame(frameId)).catch(() => [])));
  return found.flatMap((areas) => (areas === TIMED_OUT ? [] : areas));
}

/**
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {Area} area
 */
export function blankOut(pen, { x, y, width, height }, colour = "#888") {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

/**
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {string} label
 * @param {Area} area
 */
function drawMark(pen, label, { x, y, width, height }) {
  if (y + height < 0 || x + width < 0) return;
  const tag = 13;
  pen.font = "bold 11px sans-serif";
  pen.strokeStyle = pen.fillStyle = "#c2185b";
  pen.strokeRect(Math.round(x) + 0.5, Math.round(y) + 0.5, Math.round(width), Math.round(height));
  const [left, top] = [Math.max(0, Math.round(x)), Math.max(0, Math.round(y) - tag + 3)];
  pen.fillRect(left, top, pen.measureText(label).width + 4, tag);
  pen.fillStyle = "white";
  pen.fillText(label, left + 2, top + tag - 3);
}
