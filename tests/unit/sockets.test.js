import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(new URL("../../extension/content/inspector/sockets.js", import.meta.url), "utf8");

/** A page whose `WebSocket.prototype.send` is being overheard. */
function overheard() {
  const original = () => {};
  const prototype = { send: original };
  const window = { wrappedJSObject: { WebSocket: { prototype } } };
  const recording = new AbortController();
  runInNewContext(`${SOURCE}\nsocketLog`, { window, exportFunction: (own) => own }).overhearSending(recording.signal);
  assert.notEqual(prototype.send, original);
  return { prototype, original, recording };
}

test("a page gets its own send back when recording ends", () => {
  const { prototype, original, recording } = overheard();
  recording.abort();
  assert.equal(prototype.send, original);
});

test("a send that the page has put in place meanwhile stays", () => {
  const { prototype, recording } = overheard();
  const later = (prototype.send = () => {});
  recording.abort();
  assert.equal(prototype.send, later);
});
