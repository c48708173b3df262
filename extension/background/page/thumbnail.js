// A small picture of the viewport for the history, with all that was entered covered.

import { TOP, ask } from "./frames.js";
import { blankOut, decodePicture } from "./screenshot.js";
/** @import { Area } from "../../content/find/aim.js" */

/** @import { Call } from "../call.js" */

const WIDTH = 400;

/**
 * An action does not fail for want of one.
 * @param {Call} call
 * @param {Area | null} area The target.
 * @returns {Promise<Protocol.Thumbnail | undefined>}
 */
export function captureThumbnail(call, area) {
  return capture(call, area).catch(() => undefined);
}

/**
 * @param {Call} call
 * @param {Area | null} area
 */
async function capture(call, area) {
  const [{ viewport }, covers] = await Promise.all([
    ask(call, TOP, "measure", { nodes: [], reveal: false }),
    ask(call, TOP, "areasToCover", { stored: true }),
  ]);
  const captured = await browser.tabs.captureTab(call.tabId, {
    rect: viewport,
    scale: Math.min(1, WIDTH / viewport.width),
  });
  const bitmap = await createImageBitmap(decodePicture(captured));
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { width, height } = viewport;
  pen.drawImage(bitmap, 0, 0);
  pen.scale(bitmap.width / width, bitmap.height / height);
  // In so small a picture, the letters at a cover's edge bleed into the next pixels.
  const bleed = (2 * width) / bitmap.width;
  for (const { x, y, ...size } of covers) {
    const wider = { x: x - bleed, y: y - bleed, width: size.width + 2 * bleed, height: size.height + 2 * bleed };
    blankOut(pen, wider, "#d4d4d4");
  }
  bitmap.close();
  const picture = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.6 });
  const target = area && {
    x: area.x / width,
    y: area.y / height,
    width: area.width / width,
    height: area.height / height,
  };
  return { jpeg: (await picture.bytes()).toBase64(), target };
}
