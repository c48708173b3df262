import assert from "node:assert/strict";
import { test } from "node:test";

import { Failure } from "../../extension/background/failure.js";
import { fetchFile } from "../../extension/background/network/fetching.js";

const event = { addListener() {}, removeListener() {} };
globalThis.browser = {
  runtime: { getPlatformInfo() {} },
  tabs: { get: () => ({ cookieStoreId: "firefox-default" }) },
  webRequest: { onBeforeRequest: event, onBeforeSendHeaders: event },
};

test("an answer is cancelled if it comes from a refused address, and only then", async (t) => {
  const cancel = t.mock.fn();
  const refusal = new Failure("not_allowed", "It is blocked.", "Ask the user.");
  const admit = async (url) => {
    if (url.includes("closed.test")) throw refusal;
  };
  const fetchEndingAt = (url) => {
    t.mock.method(globalThis, "fetch", async () => ({ url, headers: [], body: new ReadableStream({ cancel }) }));
    return fetchFile("http://shop.test/bill", { admit });
  };
  await fetchEndingAt("http://open.test/bill");
  assert.equal(cancel.mock.callCount(), 0);
  await assert.rejects(fetchEndingAt("http://closed.test/bill"), refusal);
  assert.equal(cancel.mock.callCount(), 1);
});
