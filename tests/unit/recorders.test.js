import assert from "node:assert/strict";
import { test } from "node:test";

import { Recorders } from "../../extension/background/inspector/recorders.js";

/** A tab that has moved on to another document by the time of each injection. Gives the files that each one got. */
function restlessTab({ hasRecorder }) {
  const documents = [];
  const executeScript = async ({ files }) => void documents.push(files);
  const sendMessage = async () => (hasRecorder || documents.length > 0 ? "true" : undefined);
  globalThis.browser = { scripting: { executeScript }, tabs: { sendMessage } };
  return documents;
}

test("a document gets all of the recorder's files or none", async () => {
  const documents = restlessTab({ hasRecorder: false });
  assert.equal(await new Recorders(false).ask(1, 0, "startRecording"), true);
  assert.equal(documents.length, 1);
  assert.match(documents[0].join(), /previews\.js,.*log\.js,.*recorder\.js,.*only-if-watched\.js$/);
});

test("one that has the recorder gets no second", async () => {
  const documents = restlessTab({ hasRecorder: true });
  assert.equal(await new Recorders(false).ask(1, 0, "startRecording"), true);
  assert.deepEqual(documents, []);
});
