// Orders of Firefox's navigation events that only a busy machine brings about.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Navigations } from "../../extension/background/page/navigations.js";

const [BARRED, REFUSED] = ["Error code 2147500036", "Error code 2152398861"];

function errorOfSecond(secondUrl, lateUrl, lateError) {
  const navigations = new Navigations(() => {});
  navigations.onBeforeNavigate("http://first.test/");
  navigations.onRequest({ requestId: "1", url: "http://first.test/" });
  navigations.onRequestFailed({ requestId: "1", error: "NS_ERROR_ABORT" });
  navigations.onBeforeNavigate(secondUrl);
  navigations.onRequest({ requestId: "2", url: secondUrl });
  navigations.onError(lateUrl, lateError);
  navigations.onCommitted(secondUrl);
  return navigations.failed?.error;
}

test("the late error of one navigation is not taken for that of the next", () => {
  assert.equal(errorOfSecond("http://second.test/", "http://first.test/", BARRED), undefined);
  assert.equal(errorOfSecond("http://second.test/", "http://first.test/", REFUSED), undefined);
  assert.equal(errorOfSecond("http://first.test/", "http://first.test/", BARRED), undefined);
  assert.equal(errorOfSecond("http://second.test/", "http://second.test/", REFUSED), REFUSED);
});
