import assert from "node:assert/strict";
import { test } from "node:test";

import { NAME_FIT, bare, fitterOf } from "../../extension/content/find/labels.js";

for (const [label, name, fit] of [
  ["Issues", "Issues 58", "whole"],
  ["Edit", "Edit [e]", "whole"],
  ["prenom", "Prénom *", "whole"],
  ["Save", "Save and continue", "words"],
  ["Sub", "Subscribe", "start"],
  ["Subscribe", "Unsubscribe", "none"],
  ["C++", "C", "none"],
]) {
  test(`"${label}" fits "${name}": ${fit}`, () => assert.equal(fitterOf(label)(name), NAME_FIT[fit]));
}

test("a long run of signs goes from the end of a name, and stays within it, at once", () => {
  const dots = ".".repeat(100_000);
  const began = performance.now();
  assert.equal(bare(`Index ${dots} 🔒`), "index");
  assert.equal(bare(`Index ${dots} 7`), `index ${dots} 7`);
  assert.ok(performance.now() - began < 2000);
});
