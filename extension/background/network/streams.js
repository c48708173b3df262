// The messages of WebSockets and event streams.

import { TIMED_OUT, within } from "../time.js";
import { mimeTypeOf } from "./headers.js";
import { maskBody } from "./masking.js";

/** @import { Entry } from "./log.js" */

const FRAME_MS = 3000;
const MOST_EVENTS = 200;
const LONGEST_EVENT = 2000;

/**
 * @param {Entry} entry
 * @returns {Promise<Protocol.StreamMessages | null>} Null for any other request.
 */
export async function streamOf(entry) {
  if (entry.type === "websocket") return socketMessages(entry);
  const { responseBody, responseHeaders } = entry.last;
  if (mimeTypeOf(responseHeaders) !== "text/event-stream") return null;
  const body = responseBody?.masked(responseHeaders, Infinity);
  if (body?.form !== "text") return null;
  // What follows the last empty line is no whole event yet.
  const events = body.text
    .split(/\r\n\r\n|\n\n|\r\r/)
    .slice(0, -1)
    .filter((event) => /^data/m.test(event));
  const messages = events
    .slice(-MOST_EVENTS)
    .map((event) => ({
      kind: "received",
      text: event.length > LONGEST_EVENT ? `${event.slice(0, LONGEST_EVENT)}…`.toWellFormed() : event.trim(),
    }));
  if (!responseBody?.wantsMore)
    messages.push({ kind: "closed", text: "to Foxhand, which keeps a stream's first megabyte" });
  return { messages, total: events.length };
}

/** @param {Entry} entry */
async function socketMessages({ tabId, frameId, last: { url, started } }) {
  const request = { inspectorRequest: "readSocket", params: { url, started } };
  const answer = await within(
    FRAME_MS,
    browser.tabs.sendMessage(tabId, request, { frameId }).catch(() => "null"),
  );
  /** @type {Protocol.StreamMessages | null} */
  const log = answer === TIMED_OUT || !answer ? null : JSON.parse(answer);
  // Protocols such as Socket.IO put a code before their JSON.
  const masked = (/** @type {string} */ text) => maskBody(text, /[[{]/.test(text) ? "application/json" : "text/plain");
  return (
    log && {
      total: log.total,
      messages: log.messages.map(({ kind, text }) => ({ kind, text: masked(text).toWellFormed() })),
    }
  );
}
