// Hands the bridge what is too large for one message.

/** @import { Call } from "../call.js" */

const PART_BYTES = 2 << 20;

/**
 * @param {Uint8Array} bytes
 * @param {Call} call
 */
function store(bytes, call) {
  return call.askBridge({ kind: "store", base64: bytes.toBase64() });
}

/**
 * @param {Protocol.CapturedRequest | Protocol.FileHead} value
 * @param {Call} call
 */
export function storeJson(value, call) {
  const mend = (/** @type {string} */ _, /** @type {unknown} */ part) =>
    typeof part === "string" ? part.toWellFormed() : part;
  return store(new TextEncoder().encode(JSON.stringify(value, mend)), call);
}

/**
 * Reads on only as fast as the bridge writes.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {Call} call
 */
export async function storeStream(stream, call) {
  const part = new Uint8Array(PART_BYTES);
  let filled = 0;
  for await (let chunk of stream) {
    while (chunk.length > 0) {
      const taken = chunk.subarray(0, PART_BYTES - filled);
      part.set(taken, filled);
      filled += taken.length;
      chunk = chunk.subarray(taken.length);
      if (filled < PART_BYTES) continue;
      await store(part, call);
      filled = 0;
    }
  }
  if (filled > 0) await store(part.subarray(0, filled), call);
}
