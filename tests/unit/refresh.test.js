import assert from "node:assert/strict";
import { test } from "node:test";

import { delayOfRedirect } from "../../extension/background/page/refresh.js";

test("a refresh that leads elsewhere has a delay, and one that reloads the page has none", () => {
  const delay = (instruction) => delayOfRedirect(instruction, "https://shop.test/a");
  assert.deepEqual(["0;url=b", " 1.5 , URL = 'b'", "2 b"].map(delay), [0, 1000, 2000]);
  assert.deepEqual(["5", "5;", "5; url=/a", "soon; url=b", undefined].map(delay), [null, null, null, null, null]);
});
