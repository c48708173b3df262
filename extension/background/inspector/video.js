// Films a tab: pictures of it, covered as screenshots are, go through Firefox's own encoder.

import { Call } from "../call.js";
import { Failure } from "../failure.js";
import { blankOut, decodePicture, secretFields } from "../page/screenshot.js";
import { pause } from "../time.js";

const FRAME_MS = 100;
/** A WebM cluster begins at each key frame, and may span 32 s. */
const KEY_FRAME_MS = 5000;
const LONGEST_MS = 600_000;
const MOST_BYTES = 50_000_000;
const LONGEST_SIDE = 1920;

/** @type {Map<number, { stop: () => void, video: Promise<Protocol.Video> }>} */
const running = new Map();

/** @param {number} tabId */
export async function startVideo(tabId) {
  if (running.has(tabId))
    throw new Failure("bad_argument", "This tab is being recorded already.", `End that with "video": "stop".`);
  // It outlasts the command that began it.
  const call = new Call(tabId, null, () => Promise.resolve(), false);
  const first = await capture(call);
  const stopping = new AbortController();
  running.set(tabId, { stop: () => stopping.abort(), video: film(call, first, stopping.signal) });
}

/** @param {number} tabId */
export async function stopVideo(tabId) {
  const recording = running.get(tabId);
  if (!recording) throw new Failure("not_found", "This tab is not being recorded.", `Begin with "video": "start".`);
  dropVideo(tabId);
  return recording.video;
}

/** @param {number} tabId */
export function dropVideo(tabId) {
  running.get(tabId)?.stop();
  running.delete(tabId);
}

/**
 * A field may move meanwhile, so it is sought before and after.
 * @param {Call} call
 */
async function capture(call) {
  const before = await secretFields(call);
  const [png, at] = [await browser.tabs.captureTab(call.tabId, { format: "png", scale: 1 }), Date.now()];
  return {
    picture: await createImageBitmap(decodePicture(png)),
    at,
    secrets: [...before, ...(await secretFields(call))],
  };
}

/**
 * @param {Call} call
 * @param {Awaited<ReturnType<typeof capture>>} first
 * @param {AbortSignal} stopped
 * @returns {Promise<Protocol.Video>}
 */
async function film(call, first, stopped) {
  const shrink = Math.min(1, LONGEST_SIDE / Math.max(first.picture.width, first.picture.height));
  const [width, height] = [first.picture.width, first.picture.height].map((side) => 2 * Math.ceil((side * shrink) / 2));
  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {Protocol.VideoFrame[]} */
  const frames = [];
  let [bytes, keyAt] = [0, -Infinity];
  const encoder = new VideoEncoder({
    output(chunk) {
      const data = new Uint8Array(chunk.byteLength);
      chunk.copyTo(data);
      bytes += data.length;
      frames.push({ ms: Math.round(chunk.timestamp / 1000), isKey: chunk.type === "key", base64: data.toBase64() });
    },
    error: console.error,
  });
  encoder.configure({ codec: "vp8", width, height, bitrate: 1_500_000, framerate: 10, latencyMode: "realtime" });
  const add = (/** @type {typeof first | null} */ shot) => {
    const at = shot?.at ?? Date.now();
    if (shot) {
      const scale = Math.min(1, width / shot.picture.width, height / shot.picture.height);
      pen.reset();
      pen.scale(scale, scale);
      pen.drawImage(shot.picture, 0, 0);
      shot.secrets.forEach((area) => blankOut(pen, area));
      shot.picture.close();
    }
    const frame = new VideoFrame(canvas, { timestamp: (at - first.at) * 1000 });
    const keyFrame = at - keyAt >= KEY_FRAME_MS;
    if (keyFrame) keyAt = at;
    encoder.encode(frame, { keyFrame });
    frame.close();
  };

  add(first);
  do {
    await pause(FRAME_MS, call.signal);
    // Between two pages there is nothing to capture, and the last picture stays.
    add(await capture(call).catch(() => null));
  } while (!stopped.aborted && bytes < MOST_BYTES && Date.now() - first.at < LONGEST_MS);
  const isCut = !stopped.aborted;
  // A player gives the last frame no time, so it comes twice.
  await pause(FRAME_MS, call.signal);
  add(null);
  await encoder.flush();
  encoder.close();
  return { width, height, frames, isCut };
}
