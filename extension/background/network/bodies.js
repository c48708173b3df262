// The bodies of requests and responses, within one budget for all tabs.

import { header, mimeTypeOf } from "./headers.js";
import { maskBody } from "./masking.js";

/** @import { HeaderList } from "./headers.js" */

const LARGEST_BODY = 1_000_000;
const ALL_BODIES = 50_000_000;

/** @type {Set<Body>} Oldest first. */
const held = new Set();
let heldBytes = 0;

export class Body {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  chunks = [];
  size = 0;
  /** Whether the chunks are all of it. */
  whole = false;
  dropped = false;
  #overflowed = false;

  /** @param {Uint8Array<ArrayBuffer>} chunk */
  append(chunk) {
    const room = this.dropped ? 0 : LARGEST_BODY - this.size;
    this.#overflowed ||= chunk.length > room;
    if (room === 0) return;
    const kept = chunk.length > room ? chunk.slice(0, room) : chunk;
    this.chunks.push(kept);
    this.size += kept.length;
    heldBytes += kept.length;
    held.add(this);
    for (const oldest of held) {
      if (heldBytes <= ALL_BODIES) break;
      oldest.drop();
    }
  }

  get wantsMore() {
    return !this.#overflowed && !this.dropped;
  }

  end() {
    this.whole = this.wantsMore;
  }

  drop() {
    if (held.delete(this)) heldBytes -= this.size;
    this.chunks = [];
    this.dropped = true;
    this.whole = false;
  }

  /** @param {number} most */
  start(most) {
    const bytes = new Uint8Array(Math.min(most, this.dropped ? 0 : this.size));
    let filled = 0;
    for (const chunk of this.chunks) {
      if (filled >= bytes.length) break;
      bytes.set(chunk.subarray(0, bytes.length - filled), filled);
      filled += chunk.length;
    }
    return bytes;
  }

  /**
   * @param {HeaderList} headers
   * @param {number} most In bytes.
   * @returns {Protocol.CapturedBody}
   */
  masked(headers, most) {
    if (this.dropped) return { form: "dropped" };
    const bytes = this.start(most);
    const cut = !this.whole || this.size > most;
    const mimeType = mimeTypeOf(headers);
    const text = decoderFor(headers).decode(bytes, { stream: cut });
    const isText = /^(text|multipart)\/|json|xml$|urlencoded/.test(mimeType) || !/[\0\ufffd]|^%PDF-/.test(text);
    return isText
      ? { form: "text", text: maskBody(text, mimeType), cut }
      : { form: "binary", base64: bytes.toBase64(), cut };
  }
}

/** @param {HeaderList} headers */
function decoderFor(headers) {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(header(headers, "content-type"))?.[1]);
  } catch {
    return new TextDecoder();
  }
}

/**
 * Firefox hands a form over as its fields, so the body is put together again, in the encoding that it was sent in.
 * @param {browser.webRequest._OnBeforeRequestDetailsRequestBody} sent
 * @param {HeaderList} headers
 */
export function sentBody({ formData, raw = [] }, headers) {
  const body = new Body();
  /** @type {[string, string][]} */
  const fields = Object.entries(formData ?? {}).flatMap(([name, values]) =>
    values.map((/** @type {string} */ value) => [name, value]),
  );
  const boundary = /boundary="?([^";]+)/.exec(header(headers, "content-type"))?.[1];
  const parts = fields.map(
    ([name, value]) => `--${boundary}\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`,
  );
  const form = boundary ? `${parts.join("")}--${boundary}--\r\n` : new URLSearchParams(fields).toString();
  if (formData) body.append(new TextEncoder().encode(form));
  for (const { bytes } of raw) if (bytes) body.append(new Uint8Array(bytes));
  if (raw.every((part) => part.bytes && !("truncated" in part))) body.end();
  return body;
}
